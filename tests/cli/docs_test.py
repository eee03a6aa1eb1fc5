"""The manual's studies run, the shipped ones are valid, and the manual covers what a run writes."""

import os
import re
import unittest

from harness import SMALL, SOURCE, ProgramTest

PAGES = [SOURCE / "README.md", *sorted((SOURCE / "docs").rglob("*.md"))]
FEW_SAMPLES = ["dataset.train_limit=3000", "dataset.test_limit=200"]
SMALL_DATA = "dataset={synthetic: {features: 30, classes: 3, samples: 60}}"


class Docs(ProgramTest):
    def test_the_manuals_studies_run(self):
        """On their own data if that is Fashion-MNIST, which the build's packages include."""
        blocks = [
            block
            for page in PAGES
            for block in re.findall(r"```yaml\n(.*?)```", page.read_text(), re.S)
        ]
        studies = [block for block in blocks if re.search(r"^dataset:", block, re.M)]
        self.assertGreater(len(studies), 3)
        for study in studies:
            with self.subTest(study):
                smaller = FEW_SAMPLES if "fashion-mnist" in study else [SMALL_DATA]
                self.assertTrue(self.results(study, "goal.fresh_seeds=3", *smaller))

    def test_the_shipped_studies_are_valid(self):
        for study in (SOURCE / "configs/studies").glob("*.yaml"):
            sweeps_sets = "dataset.name:" in study.read_text()
            data = "sweep.dataset.name=[fashion-mnist]" if sweeps_sets else SMALL_DATA
            with self.subTest(study.name):
                self.hdsim("check", study, "--set", data)

    def test_every_column_is_documented(self):
        self.results(SMALL, "memory.faults=permanent", "memory.voltage=[0.5,0.4]")
        documented = set(re.findall(r"`([\w.]+)`", (SOURCE / "docs/results.md").read_text()))
        for table in (self.folder / "out").glob("*.csv"):
            columns = {table.name, *self.rows(table)[0]} - {"memory.voltage"}
            self.assertEqual(columns - documented, set())

    def test_links_lead_to_files(self):
        for page in PAGES:
            for target in re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text()):
                self.assertTrue(os.path.exists(page.parent / target), f"{page.name}: {target}")


if __name__ == "__main__":
    unittest.main()
