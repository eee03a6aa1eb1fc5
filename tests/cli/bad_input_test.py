"""Bad input exits with status 2, names its cause and writes nothing."""

import sqlite3
import unittest
from contextlib import closing

import numpy as np
from harness import CAMPAIGN, SMALL, ProgramTest


class BadInput(ProgramTest):
    def assert_refused(self, study, message):
        self.write("s.yaml", study)
        for command in (["run", "s.yaml", "-o", "out"], ["check", "s.yaml"]):
            self.assertRegex(self.hdsim(*command, status=2).stderr, message)
        self.assertFalse((self.folder / "out").exists())

    def test_bad_keys(self):
        self.assert_refused(SMALL + "memory: {voltag: 0.5}", r"s\.yaml:3: .*voltag.*voltage")
        self.assert_refused(SMALL + "memory: {voltage: -0.5}", r"s\.yaml:3: .*voltage")
        self.assert_refused(SMALL + "model.bits: 0", r"s\.yaml:3: .*bits.*32")
        self.assert_refused(SMALL + "sweep:\n  model.bits: [8, 33]", r"s\.yaml:4: .*bits.*32")

    def test_a_synthetic_set_past_its_limit(self):
        self.assert_refused("dataset.synthetic.samples: 9000000", r"s\.yaml:1: .*3 to 166666")

    def test_bad_data_anywhere_in_the_sweep(self):
        self.write("good.csv", "1,2,a\n3,4,b\n" * 5)
        self.write("ragged.csv", "1,2,a\n3,4,b\n5,a\n7,8,b\n")
        self.assert_refused("dataset: {train: absent.csv}", r"s\.yaml:1: .*absent\.csv")
        self.assert_refused("sweep: {dataset.train: [good.csv, ragged.csv]}", r"ragged\.csv:3: ")

    def test_a_study_too_large_for_memory(self):
        study = (
            "dataset: {synthetic: {features: 2, samples: 400000}}\n"
            "model: {encoder: id-level, dimensions: 1000000}"
        )
        self.assert_refused(study, r"s\.yaml: .*need about \d+\.\d GB of memory")

    def test_what_would_fail_late_is_found_at_once(self):
        many = "dataset: {synthetic: {features: 4, samples: 100000}}\n"
        self.assert_refused(many + "workload.rate_hz: 0.001", "231 days")
        self.assert_refused(SMALL + "platform.prices.add_pj: 1e308", r"s\.yaml:3: .*add_pj.*limit")
        sweep = "sweep: {memory.voltage: {from: 0.4, to: 0.8, step: 0.00001}}"
        self.assert_refused(SMALL + "trials: 1000000\n" + sweep, "the results need .* lower trials")

    def test_a_curve_says_nothing_beyond_an_end_that_does_not_fall(self):
        study = SMALL + "platform.curve: c.csv\n"
        for last in ("0.02", "0.03", "0.0199"):
            self.write(
                "c.csv",
                f"Supply voltage (V),Bit error rate (BER)\n0.4,0.2\n0.5,0.02\n0.52,{last}\n",
            )
            self.assert_refused(study, "0.8 V is beyond the curve")
            self.hdsim("check", "s.yaml", "--set", "memory.voltage=0.51")

    def test_a_map_of_smaller_banks(self):
        cells = (f"0.5,{cell % 3},{cell * 25},{cell % 16}\n" for cell in range(40))
        self.write("map.csv", "voltage,bank,row,bit\n" + "".join(cells))
        self.assert_refused(SMALL + "memory.map.file: map.csv", "map.csv: .*fault_bank")
        for shape in ("platform=kc705", "platform.memory.fault_bank.rows=4096"):
            self.hdsim("check", "s.yaml", "--set", shape)

    def test_imports_that_would_give_wrong_answers(self):
        signs = np.random.default_rng(1).choice([-1, 1], (4, 64))
        labels = np.arange(4)
        for arrays, bits, message in [
            ({"queries": (signs + 1) // 2}, 8, "queries holds only 0 and 1"),
            ({"classes": 5 * (signs + 1)}, 1, "no word .* is negative"),
            ({"predictions": labels[::-1]}, 8, "only 0% of predictions"),
        ]:
            np.savez(
                self.folder / "m.npz",
                **{"classes": signs, "queries": signs, "labels": labels, **arrays},
            )
            self.assert_refused(f"model: {{import: m.npz, bits: {bits}}}", message)

    def test_bad_arguments(self):
        self.write("s.yaml", CAMPAIGN)
        for arguments, message in [
            ([], "Usage"),
            (["run", "absent.yaml"], "absent.yaml"),
            (["run", "s.yaml", "--shard", "4/4"], "count from 0"),
            (["run", "s.yaml", "--shard", "two"], "I/N"),
            (["run", "s.yaml", "--jobs", "0"], "--jobs"),
            (["run", "s.yaml", "--set", "model.bitz=2"], "model.bits"),
            (["run", "s.yaml", "-o", "s.yaml/out"], "cannot create"),
            (["export", "s.yaml", "-o", "m.npz"], "2 models"),
            (["export", "s.yaml", "-o", "."], "is a folder"),
            (["regress", "s.yaml", "--baseline", "b", "--tolerance", "5"], "0.01 or 1%"),
            (["regress", "s.yaml", "--baseline", "b", "--tolerance", "nan"], "0.01 or 1%"),
            (["data", "info", "s.yaml", "--test-labels", "s.yaml"], "requires --test"),
            (["report", "."], "no results.sqlite"),
        ]:
            self.assertIn(message, self.hdsim(*arguments, status=2).stderr)

    def test_a_users_own_files_are_not_overwritten(self):
        self.results(CAMPAIGN + "memory.faults: permanent\ngoal.min_accuracy: 0.01")
        written = {file.name for file in (self.folder / "out").glob("[a-z]*")} - {"results.sqlite"}
        self.assertEqual(len(written), 14)
        run = ["run", "input.yaml", "-o", "."]
        regress = ["regress", self.write("s.yaml", SMALL), "--update", "--baseline"]
        for name, command in [
            *((name, run) for name in written),
            ("claims.csv", ["reproduce", "-o", "."]),
            ("ranges.csv", ["reproduce", "-o", "."]),
            ("mine", [*regress, "mine"]),
            ("mine", [*regress, "b.json", "--junit", "mine"]),
            ("mine", ["export", "s.yaml", "-o", "mine"]),
        ]:
            self.write(name, "precious")
            self.assertRegex(self.hdsim(*command, status=2).stderr, f"{name}: .*overwrite")
            self.assertEqual(self.read(name), "precious")
            (self.folder / name).unlink()

    def test_its_own_files_are(self):
        self.write("s.yaml", SMALL)
        (self.folder / "link.json").symlink_to(self.write("b.json", ""))
        for _ in range(2):
            self.hdsim("export", "s.yaml", "-o", "m.npz")
            self.hdsim("regress", "s.yaml", "--update", "--baseline", "link.json", "--junit", "j")
        self.assertIn("hdsim_baseline", self.read("b.json"))

    def test_a_store_that_is_not_understood_is_left_alone(self):
        self.results(SMALL)
        store = self.folder / "out/results.sqlite"
        with closing(sqlite3.connect(store)) as database:
            database.execute("PRAGMA user_version = 99")
        for content, message in [
            (store.read_bytes(), "format 99"),
            (b"text" * 100, "not a database"),
        ]:
            store.write_bytes(content)
            self.assertIn(message, self.hdsim("run", "input.yaml", "-o", "out", status=2).stderr)
            self.assertEqual(store.read_bytes(), content)


if __name__ == "__main__":
    unittest.main()
