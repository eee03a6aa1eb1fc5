"""The RTL judges the platform, and leaves hdsim as a folder that works alone."""

import importlib.util
import os
import shutil
import subprocess
import sys
import unittest

import numpy as np
from harness import PROGRAM, SMALL, SOURCE, ProgramTest, skip_all

STUDY = SMALL + "goal: {fresh_seeds: 0}\ntrials: 2\n"


class RtlTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.environment = {**os.environ, "HDSIM_CACHE": str(self.folder / "a cache")}

    def execute(self, *command, **variables):
        return subprocess.run(
            command,
            cwd=self.folder,
            env=self.environment | variables,
            capture_output=True,
            text=True,
            check=False,
        )

    def compare(self, *options, **variables):
        return self.execute(
            sys.executable, "-B", SOURCE / "bench/rtl.py", "--hdsim", PROGRAM, *options, **variables
        )


class Engine(RtlTest):
    def test_five_random_designs_agree_to_the_cycle(self):
        done = self.compare("--first=8", "--designs=5")
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_one_more_register_stage_is_found(self):
        guard = shutil.copytree(SOURCE / "rtl", self.folder / "edited") / "razor_guard.sv"
        guard.write_text(
            guard.read_text().replace(", LATENCY) u_registers", ", LATENCY + 1) u_registers")
        )
        done = self.compare("--first=8", "--designs=1", HDSIM_RTL=str(guard.parent))
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stdout, "design 8: latency_s")

    def test_an_import_runs_behind_the_ddr_and_is_built_once(self):
        self.write("train.yaml", STUDY)
        self.hdsim("export", "train.yaml", "-o", "model.npz", "--set=model.bits=3")
        strip = (
            "import numpy; m = numpy.load('model.npz'); "
            "numpy.savez('bare.npz', **{k: m[k] for k in ('classes', 'queries', 'labels')})"
        )
        self.execute(sys.executable, "-c", strip)
        self.write(
            "study.yaml",
            "model: {import: bare.npz, bits: 3}\nengine: rtl\ntrials: 2\ngoal: {fresh_seeds: 0}\n",
        )
        built = []
        for ber in "0.01", "0.1":
            self.hdsim(
                "run",
                "study.yaml",
                "-o",
                "out",
                f"--set=memory.ber={ber}",
                "--set=engine=[fast, rtl]",
                env=self.environment,
            )
            fast, rtl = self.rows("out/results.csv")
            self.assertEqual(fast["predictions_hash"], rtl["predictions_hash"])
            built.append(
                [
                    (file, file.stat().st_mtime_ns)
                    for file in self.folder.glob("a cache/rtl/*/model.so")
                ]
            )
        self.assertEqual(len(built[0]), 1)
        self.assertEqual(*built)

    def test_what_cannot_run_is_refused(self):
        self.write("study.yaml", STUDY + "engine: rtl\n")
        for setting, cause in (
            ("model.encoder=dense", "no dense encoder"),
            ("platform.memory.latency_cycles=0", "latency_cycles of at least 1"),
        ):
            self.assertIn(cause, self.hdsim("run", "study.yaml", "--set", setting, status=2).stderr)
            self.assertIn(
                cause,
                self.hdsim(
                    "export", "study.yaml", "--rtl", "chip", "--set", setting, status=2
                ).stderr,
            )
        refusal = self.hdsim("run", "study.yaml", status=2, env={"PATH": ""})
        self.assertIn("needs the program verilator", refusal.stderr)


class Learned(RtlTest):
    def test_a_model_from_pytorch_keeps_its_answers_in_the_rtl(self):
        """The record's training, on a little of Fashion-MNIST."""
        if not importlib.util.find_spec("torch"):
            self.skipTest("needs PyTorch")
        example = SOURCE / "examples/record"
        images = "--data=/usr/share/datasets/fashion-mnist"
        tiny = "--limit=1000", "--epochs=2", "--per-corner=1", "--window=3", "--output=tiny.npz"
        done = self.execute(sys.executable, "-B", example / "train.py", images, *tiny)
        self.assertEqual(done.returncode, 0, done.stderr)
        self.hdsim("check", example / "study.yaml", "--set=model.import=tiny.npz")
        self.write(
            "study.yaml",
            "model: {import: tiny.npz}\nmemory: {ber: 1e-3, sites: [classes, items]}\ntrials: 1\n"
            "platform: {preset: fdx22-edge}\ngoal: {fresh_seeds: 0}\n",
        )
        self.hdsim("export", "study.yaml", "-o", "again.npz")
        model = dict(np.load(self.folder / "again.npz"))
        theirs = np.load(self.folder / "tiny.npz")["predictions"]
        np.testing.assert_array_equal(model["predictions"], theirs)
        self.assertGreater(np.mean(theirs == model["labels"]), 0.4)
        self.assertTrue(model["bias"].any())
        for name in "features", "queries", "labels", "predictions":
            model[name] = model[name][:40]
        np.savez(self.folder / "tiny.npz", **model)
        self.hdsim(
            "run", "study.yaml", "-o", "out", "--set=engine=[fast, rtl]", env=self.environment
        )
        fast, rtl = self.rows("out/results.csv")
        for column in "predictions_hash", "flips", "latency_s":
            self.assertEqual(fast[column], rtl[column])


class Export(RtlTest):
    def export(self, *settings):
        self.write("study.yaml", STUDY)
        self.hdsim(
            "export", "study.yaml", "--rtl", "my chip", *(f"--set={one}" for one in settings)
        )
        return self.folder / "my chip"

    def test_the_bench_passes_until_a_stored_word_changes(self):
        chip = self.export("memory.protection=secded", "model.prune.fraction=0.5")
        done = self.execute("make", "-C", chip)
        self.assertEqual(done.returncode, 0, done.stdout + done.stderr)
        self.assertRegex(done.stdout, "PASS: 64 vectors, 320 scores, [1-9]")
        words = (chip / "classes.hex").read_text().split()
        # The code puts one bit right, and the bench must notice even that.
        for change in 1, 3:
            changed = [*words[:700], f"{int(words[700], 16) ^ change:02x}", *words[701:]]
            (chip / "classes.hex").write_text("\n".join(changed) + "\n")
            self.assertNotEqual(self.execute("make", "-C", chip).returncode, 0)

    @unittest.skipUnless(shutil.which("yosys"), "needs Yosys")
    def test_yosys_synthesizes_it_without_a_latch(self):
        chip = self.export(
            "model.dimensions=20",
            "model.bits=2",
            "dataset.synthetic.features=8",
            "memory.protection=secded",
            "platform.encoder.lanes=4",
            "platform.search.lanes=3",
            "platform.memory.banks=2",
            "platform.memory.port_bits=8",
            "platform.stream.width_bits=8",
        )
        done = self.execute("make", "-s", "-C", chip, "synth")
        self.assertEqual((done.returncode, done.stdout + done.stderr), (0, ""))

    def test_it_spares_a_folder_that_is_not_its_own(self):
        self.export()
        edited = self.export("model.bits=2", "workload.rate_hz=[50, 100]") / "rtl/search.sv"
        edited.write_text(edited.read_text() + "// Mine.\n")
        self.assertIn(
            "was edited", self.hdsim("export", "study.yaml", "--rtl", "my chip", status=2).stderr
        )
        self.write("Makefile", "mine\n")
        self.assertIn(
            "would overwrite", self.hdsim("export", "study.yaml", "--rtl", ".", status=2).stderr
        )
        self.assertEqual(self.read("Makefile"), "mine\n")


if __name__ == "__main__":
    if not shutil.which("verilator"):
        skip_all("needs Verilator")
    unittest.main()
