"""What each released format has stored still opens whole. These fixtures are never rewritten."""

import csv
import re
import sqlite3
import unittest
from contextlib import closing

from harness import SMALL, SOURCE, ProgramTest

FIXTURES = SOURCE / "tests/cli/stores"


class Stored(ProgramTest):
    def fixture(self, name):
        """Its text, as if the files that it names were among the fixtures."""
        return (FIXTURES / name).read_text().replace("/fixtures/", f"{FIXTURES}/")

    def open_store(self, name):
        with closing(sqlite3.connect(self.folder / "results.sqlite")) as store:
            store.executescript(self.fixture(name))

    def assert_rows_hold(self, name, folder=".", but=()):
        expected = csv.DictReader(self.fixture(name).splitlines())
        for old, new in zip(expected, self.rows(f"{folder}/results.csv"), strict=True):
            for column, value in old.items():
                if new[column] != value and column not in but:
                    self.assertAlmostEqual(float(new[column]) / float(value), 1, msg=column)

    def test_a_store_of_format_1(self):
        self.open_store("format-1.sql")
        self.assertIn("on fresh faults", " ".join(self.hdsim("report", ".").stdout.split()))
        self.assert_rows_hold("format-1.csv")

    def test_a_run_brings_a_store_of_format_1_to_todays(self):
        self.open_store("format-1.sql")
        self.hdsim("report", ".")
        before = {file.name: file.read_text() for file in self.folder.glob("*.csv")}
        self.results(SMALL, out=".")
        self.hdsim("report", ".", "--study", "1")
        self.assertEqual(
            {file.name: file.read_text() for file in self.folder.glob("*.csv")}, before
        )

    def test_a_store_of_studies_that_would_no_longer_run_as_they_did(self):
        """The first has unspread windows, a bare max_loss, a yield without chips and logic at
        0.05 V. The second has an import that was priced without its encoder."""
        self.open_store("format-1-lax.sql")
        self.hdsim("report", ".", "--study", "2")
        self.assert_rows_hold("format-1-import.csv")
        decision = " ".join(self.hdsim("report", ".", "--study", "1").stdout.split())
        self.assert_rows_hold("format-1-lax.csv", but=("meets_goal", "note"))
        self.assertIn("has platform.logic_voltage=0.8", decision)
        self.assertNotIn("of chips", decision)

    def test_a_resolved_study_of_format_1(self):
        self.open_store("format-1-lax.sql")
        self.hdsim("report", ".", "--study", "1")
        warnings = self.hdsim("run", "study.yaml", "-o", "again").stderr
        self.assertIn("an earlier hdsim", warnings)
        self.assertNotIn("other data", warnings)
        self.assertIn("--set platform.technology", warnings)  # Its prices are its own.
        self.assertNotIn("platform.preset", warnings)
        low, nominal = self.rows("again/results.csv")
        self.assertEqual((low["status"], nominal["meets_goal"]), ("infeasible", "1"))
        self.assertGreaterEqual(int(nominal["trials"]), 100)

    def test_a_model_file_of_format_1(self):
        """Its 16 windows slide by one over 24 features."""
        (row,) = self.results(f"model.import: {FIXTURES}/format-1.npz")
        self.assertEqual((row["agreement"], row["item_memory_bits"]), ("1", str(16 + 11)))

    def test_a_baseline_of_format_1(self):
        """The hardware has gained stores since, so its figures are read and found to drift."""
        baseline = FIXTURES / "format-1.json"
        printed = self.hdsim(
            "regress", self.write("s.yaml", SMALL), "--baseline", baseline, status=1
        ).stdout
        self.assertIn("latency_s", printed)
        self.assertLessEqual(
            {"train", "retrain", "infer"}, set(re.findall(r"^  (\w+)\.", printed, re.M))
        )
        self.hdsim("regress", "s.yaml", "--baseline", baseline, "--only=infer.memory.busy_s")


if __name__ == "__main__":
    unittest.main()
