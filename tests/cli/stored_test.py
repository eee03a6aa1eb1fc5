"""What each released format has stored still opens whole. These fixtures are never rewritten."""

import csv
import sqlite3
import unittest
from contextlib import closing

from harness import SOURCE, ProgramTest

FIXTURES = SOURCE / "tests/cli/stores"


class Stored(ProgramTest):
    def test_a_store_of_format_1(self):
        with closing(sqlite3.connect(self.folder / "results.sqlite")) as store:
            store.executescript((FIXTURES / "format-1.sql").read_text())
        self.assertIn("fresh trials it was", " ".join(self.hdsim("report", ".").stdout.split()))

        expected = csv.DictReader((FIXTURES / "format-1.csv").read_text().splitlines())
        for old, new in zip(expected, self.rows("results.csv"), strict=True):
            for column, value in old.items():
                if new[column] != value:
                    self.assertAlmostEqual(float(new[column]) / float(value), 1, msg=column)


if __name__ == "__main__":
    unittest.main()
