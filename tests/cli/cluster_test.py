"""Shards and hdsim merge."""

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


if __name__ == "__main__":
    unittest.main()
