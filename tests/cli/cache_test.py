"""The cache saves work, and changes no result."""

import os
import subprocess
import unittest

import numpy as np
from harness import PROGRAM, ProgramTest

STUDY = """\
dataset: {train: data.csv, validation: 0.2}
model: {dimensions: 300, epochs: 3}
sweep: {model.prune.fraction: [0, 0.5], model.bits: [1, 4], memory.voltage: [0.4, vmin]}
trials: 2
goal: {max_loss: 0.2, fresh_seeds: 2}
"""


class Cache(ProgramTest):
    def setUp(self):
        super().setUp()
        self.cache = self.folder / "the cache"
        self.environment = {**os.environ, "HDSIM_CACHE": str(self.cache)}
        self.write("study.yaml", STUDY)
        self.write_data("abc")

    def write_data(self, names, seed=1):
        rows = np.random.default_rng(seed).integers(10, 70, (150, 12))
        rows[:, :3] += 25 * np.eye(3, dtype=int)[np.arange(150) % 3]
        lines = (",".join([*map(str, row), names[at % 3]]) for at, row in enumerate(rows))
        self.write("data.csv", "\n".join(lines))

    def files(self, output):
        files = (self.folder / output).iterdir()
        return {f.name: f.read_bytes() for f in files if f.suffix in (".csv", ".yaml", ".html")}

    def results(self, output, **variables):
        self.hdsim("run", "study.yaml", "-o", output, env=self.environment | variables)
        return self.files(output)

    def entries(self):
        return {file.name: file.stat().st_ino for file in self.cache.glob("work/*")}

    def test_results_are_the_same_without_it_and_from_it_even_damaged(self):
        expected = self.results("off", HDSIM_CACHE="off")
        self.assertIn("results.csv", expected)
        self.assertFalse(self.cache.exists())
        self.assertEqual(self.results("first"), expected)
        entries = self.entries()
        self.assertGreater(len(entries), 8)
        self.assertEqual((self.cache / "work").stat().st_mode & 0o77, 0)
        self.assertEqual(self.results("second"), expected)
        self.assertEqual(self.entries(), entries, "something was made again")
        for file in self.cache.glob("work/*"):
            file.write_bytes(file.read_bytes()[:-1] + b"?")
        self.assertEqual(self.results("third"), expected)

    def test_an_edit_is_seen_though_the_file_keeps_its_size_and_time(self):
        before = self.results("first")
        status = (self.folder / "data.csv").stat()
        for names, seed in ("xyz", 1), ("abc", 2):
            self.write_data(names, seed)
            os.utime(self.folder / "data.csv", ns=(status.st_atime_ns, status.st_mtime_ns))
            after = self.results(names)
            self.assertNotEqual(after, before)
            self.assertEqual(after, self.results(f"{names}-off", HDSIM_CACHE="off"))

    def test_runs_may_fill_it_at_once(self):
        options = {"cwd": self.folder, "env": self.environment, "stdout": subprocess.DEVNULL}
        runs = [subprocess.Popen([PROGRAM, "run", "study.yaml", "-o", o], **options) for o in "abc"]
        self.assertEqual([run.wait() for run in runs], [0, 0, 0])
        expected = self.results("off", HDSIM_CACHE="off")
        self.assertEqual([self.files(output) for output in "abc"], [expected] * 3)

    def test_it_follows_xdg_and_regress_leaves_it_alone(self):
        del self.environment["HDSIM_CACHE"]
        self.environment["XDG_CACHE_HOME"] = str(self.cache)
        self.hdsim("regress", "study.yaml", "--baseline=b.json", "--update", env=self.environment)
        self.assertFalse(self.cache.exists())
        self.hdsim("check", "study.yaml", env=self.environment)
        self.assertTrue(list(self.cache.glob("hdsim/work/*")))

    def test_the_instruction_set_changes_nothing_either(self):
        expected = self.results("widest", HDSIM_CACHE="off")
        for simd in "avx2", "portable":
            self.assertEqual(self.results(simd, HDSIM_CACHE="off", HDSIM_SIMD=simd), expected)
        unknown = self.environment | {"HDSIM_SIMD": "mmx"}
        self.assertIn("HDSIM_SIMD", self.hdsim("schema", status=2, env=unknown).stderr)


if __name__ == "__main__":
    unittest.main()
