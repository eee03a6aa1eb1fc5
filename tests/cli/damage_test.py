"""A damaged store changes no result. HDSIM_FLIPS=1000 makes the long campaign."""

import os
import random
import shutil
import sqlite3
import subprocess
import unittest
from contextlib import closing

from harness import PROGRAM, SMALL, ProgramTest

STUDY = SMALL + "trials: 2\nsweep: {model.bits: [2, 8], memory.voltage: [0.5, 0.4]}\n"
RUN = ("run", "input.yaml", "-o", "out")


class Damage(ProgramTest):
    def setUp(self):
        super().setUp()
        self.results(STUDY, "seed=2", out="whole")
        self.results(STUDY, out="whole")
        self.store = self.folder / "out/results.sqlite"
        self.restore()

    def restore(self):
        shutil.rmtree(self.folder / "out", ignore_errors=True)
        shutil.copytree(self.folder / "whole", self.folder / "out")

    def assert_files_are_whole(self):
        for file in (self.folder / "whole").glob("[a-z]*"):
            if file.suffix != ".sqlite":
                self.assertEqual(self.read(f"out/{file.name}"), file.read_text(), file.name)

    def test_a_damaged_record_is_named_and_computed_again(self):
        with closing(sqlite3.connect(self.store)) as store, store:
            (key,) = store.execute("SELECT trials FROM points WHERE study = 2").fetchone()
            edit = "UPDATE records SET json = replace(json, ?, ?) WHERE key = ?"
            store.execute(edit, ('"broken":', '"mended":', key))
        damaged = self.store.read_bytes()
        for command in (["report", "out"], ["merge", "out", "-o", "merged"]):
            self.assertRegex(self.hdsim(*command, status=2).stderr, f"results.sqlite: .*{key[:20]}")
        said = self.hdsim(*RUN).stderr
        self.assertIn(key[:20], said)
        self.assertIn("Reused 3 of 4", said)
        self.assert_files_are_whole()
        self.assertEqual((self.folder / "out/results.sqlite.old1").read_bytes(), damaged)
        self.hdsim("report", "out", "--study", "1")
        self.assertEqual(len(self.rows("out/results.csv")), 4)

    def test_no_flipped_bit_is_silent(self):
        sound = self.store.read_bytes()
        draw = random.Random(1)
        outcomes = {"harmless": 0, "mended": 0, "refused": 0}
        for _ in range(int(os.environ.get("HDSIM_FLIPS", "100"))):
            bit = draw.randrange(8 * len(sound))
            with self.subTest(bit=bit):
                self.restore()
                damaged = bytearray(sound)
                damaged[bit // 8] ^= 1 << bit % 8
                self.store.write_bytes(damaged)
                outcomes[self.outcome()] += 1
                self.assert_files_are_whole()
        print(outcomes)
        self.assertGreater(outcomes["mended"], 5 * outcomes["refused"])

    def outcome(self):
        for command, outcome in ((("report", "out"), "harmless"), (RUN, "mended")):
            done = subprocess.run(
                [PROGRAM, *command], cwd=self.folder, capture_output=True, check=False
            )
            if done.returncode == 0:
                return outcome
            self.assertIn(done.returncode, (1, 2))
            self.assertIn(b"out/results.sqlite: ", done.stderr)
        return "refused"


if __name__ == "__main__":
    unittest.main()
