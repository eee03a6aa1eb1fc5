"""Shards and hdsim merge."""

import os
import shutil
import unittest

from harness import CAMPAIGN, SMALL, ProgramTest


class Shards(ProgramTest):
    def run_shards(self, count):
        for index in range(count):
            self.hdsim("run", "input.yaml", "-o", f"s{index}", "--shard", f"{index}/{count}")
        return [f"s{index}" for index in range(count)]

    def assert_merges_to_the_whole(self, study, count):
        points = len(self.results(study, out="whole"))
        shards = self.run_shards(count)
        self.assertEqual(sum(len(self.rows(f"{shard}/results.csv")) for shard in shards), points)
        self.hdsim("merge", *reversed(shards), "-o", "merged")
        for file in (self.folder / "whole").iterdir():
            if file.suffix in (".csv", ".yaml", ".html"):
                self.assertEqual(self.read(f"merged/{file.name}"), file.read_text(), file.name)

    def test_four_shards_give_the_same_bytes(self):
        self.assert_merges_to_the_whole(CAMPAIGN, 4)

    def test_a_search_aims_at_the_best_model_of_any_shard(self):
        self.assert_merges_to_the_whole(
            SMALL + "memory.voltage: vmin\nsweep: {model.bits: {from: 1, to: 8}}", 2
        )

    def test_more_shards_than_points(self):
        self.assert_merges_to_the_whole(SMALL, 3)

    def test_missing_shards_are_named_and_foreign_ones_refused(self):
        self.write("input.yaml", CAMPAIGN)
        self.run_shards(4)
        self.assertIn(
            "shards: 1/4, 3/4;",
            self.hdsim("merge", "s0", "s2", "absent", "-o", "m", status=1).stderr,
        )
        self.hdsim("run", "input.yaml", "-o", "other", "--shard", "3/4", "--set", "seed=2")
        refusal = self.hdsim("merge", "s0", "s1", "s2", "other", "-o", "m", status=2).stderr
        self.assertIn("other: this is a shard of another study", refusal)
        self.assertFalse((self.folder / "m").exists())

    def test_a_goal_is_part_of_a_study(self):
        self.write("input.yaml", SMALL + "sweep: {model.bits: [1, 8]}")
        self.run_shards(2)
        self.hdsim("merge", "s0", "s1", "-o", "m", "--jobs", "1")
        self.hdsim("run", "input.yaml", "-o", "s1", "--shard=1/2", "--set=goal.min_accuracy=0.5")
        self.assertIn("goals", self.hdsim("merge", "s0", "s1", "-o", "m", status=2).stderr)
        for number, goal in (("1", "none"), ("2", "0.5")):
            self.hdsim("report", "s1", "--study", number)
            self.assertIn(f"min_accuracy: {goal}", self.read("s1/study.yaml"))

    def test_the_merge_goes_to_the_cluster_that_took_the_shards(self):
        """One Slurm on its own cannot show this, so a script stands in for sbatch."""
        self.write("sbatch", '#!/bin/sh\necho "$@" >>calls\nprintf "Welcome\\n41;north\\n"\n')
        (self.folder / "sbatch").chmod(0o755)
        (self.folder / "env").symlink_to(shutil.which("env"))
        submit = ["submit", self.write("s.yaml", SMALL), "-o", "out", "--shards=2", "--"]
        self.hdsim(
            *submit,
            "-M",
            "south,north",
            "--mem-per-cpu=1G",
            env={"PATH": self.folder, "HOME": self.folder},
        )
        array, merge = (call.split() for call in self.read("calls").splitlines())
        self.assertEqual((array[-1], merge[-1]), ("--clusters=south,north", "--clusters=north"))
        self.assertIn("--dependency=afterany:41", merge)
        self.assertEqual([word for word in array if "--mem" in word], ["--mem-per-cpu=1G"])

    def test_a_file_system_without_locks(self):
        whole = self.results(SMALL, out="whole")
        environment = {
            **os.environ,
            "LD_PRELOAD": os.environ["HDSIM_NO_LOCKS"],
            "ASAN_OPTIONS": "verify_asan_link_order=0",
        }
        said = self.hdsim("run", "input.yaml", "-o", "out", env=environment).stderr
        self.assertIn("out cannot be locked", said)
        self.assertEqual(self.rows("out/results.csv"), whole)


if __name__ == "__main__":
    unittest.main()
