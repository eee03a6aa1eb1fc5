"""The Python package gives what the command gives."""

import contextlib
import gc
import importlib.util
import io
import os
import re
import unittest
from pathlib import Path
from unittest import mock

import numpy as np
import pandas as pd
from harness import SOURCE, ProgramTest, package

hdsim = package()

STUDY = {"model": {"dimensions": 300, "bits": 2}, "memory.ber": 0.01, "goal": {"fresh_seeds": 0}}


def clouds(seed, rows):
    labels = np.arange(rows) % 3
    noise = np.random.default_rng(seed).normal(size=(rows, 12))
    return noise + np.eye(3).repeat(4, axis=1)[labels], np.array(["=a", "NA", "né"])[labels]


class Package(ProgramTest):
    def setUp(self):
        super().setUp()
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.folder)
        self.train, self.test = clouds(1, 90), clouds(2, 60)

    def test_arrays_frames_and_files_give_the_commands_hash(self):
        names = [f"sensor {index}" for index in range(12)]
        frames = [
            (pd.DataFrame(x, columns=names), pd.Series(y)) for x, y in (self.train, self.test)
        ]
        for file, (x, y) in zip(("train.csv", "test.csv"), frames, strict=True):
            x.assign(label=y).to_csv(file, index=False)
        (expected,) = self.results(
            "dataset: {train: train.csv, test: test.csv}\nmodel: {dimensions: 300, bits: 2}\n"
            "memory.ber: 0.01\ngoal: {fresh_seeds: 0}\n"
        )
        files = {"dataset": {"train": Path("train.csv"), "test": "test.csv"}}
        for results in (
            hdsim.run(STUDY, train=self.train, test=self.test),
            hdsim.run(STUDY, train=[part.tolist() for part in self.train], test=self.test),
            hdsim.run(STUDY, train=frames[0], test=(frames[1][0][names[::-1]], frames[1][1])),
            hdsim.run(STUDY | files),
            hdsim.run("input.yaml"),
            hdsim.Results("out"),
        ):
            self.assertEqual(results.points.predictions_hash[0], expected["predictions_hash"])
            self.assertEqual(results.points.energy_j[0], float(expected["energy_j"]))
            self.assertEqual(list(results.table("classes")["class"]), ["=a", "NA", "né"])

    def test_the_best_design_runs_again(self):
        sweep = {"model.bits": range(1, 3), "memory.voltage": np.float32([0.6, 0.45])}
        study = {"model.dimensions": 300, "sweep": sweep, "goal.max_latency_s": 1e-5}
        results = hdsim.run(study, train=self.train, settings={"goal.fresh_seeds": 0}, jobs=1)
        self.assertEqual(list(results.points["memory.voltage"]), [0.6, 0.45] * 2)
        self.assertEqual(len(results.vmin), 2)
        self.assertEqual(results.best["goal"]["max_latency_s"], 1e-5)
        again = hdsim.run(results.best)
        self.assertIn(again.points.energy_j[0], list(results.points.query("meets_goal").energy_j))
        self.assertTrue(again.vmin.empty)
        self.assertIsNone(hdsim.run(results.best, settings={"goal.max_latency_s": 1e-12}).best)

    def test_only_a_named_folder_outlasts_the_results(self):
        folders = [hdsim.run(STUDY, train=self.train, output=out).folder for out in (None, "a b")]
        gc.collect()
        self.assertEqual([folder.exists() for folder in folders], [False, True])
        self.hdsim("check", "a b/study.yaml")

    def test_an_export_is_a_model(self):
        model = hdsim.export(STUDY, train=self.train, test=self.test)
        self.assertEqual(model["classes"].shape, (3, 300))
        self.assertEqual(hdsim.run({}, model=model).points.agreement[0], 1)

    def test_bad_input_raises_the_programs_message(self):
        x, y = self.train
        for study, train, message in (
            ({"model": {"bitz": 2}}, (x, y), "model.bitz.*bits"),
            ({}, (x, y[1:]), "89 labels for the 90 samples"),
            ({}, (np.where(x > 3, np.nan, x), y), "train.*(NaN|missing|finite)"),
            ({}, (x, [None, *y[1:]]), "train_labels: a value is missing"),
            ({}, x, "a pair"),
            ({"seed": object()}, (x, y), "cannot hold"),
            ("absent.yaml", None, "absent.yaml"),
        ):
            with self.assertRaisesRegex(hdsim.InputError, message):
                hdsim.run(study, train=train)
        with mock.patch.dict(os.environ, {"HDSIM": "", "PATH": ""}):
            self.assertRaisesRegex(hdsim.ProgramNotFoundError, "PATH", hdsim.run, STUDY)

    def test_warnings_and_progress_reach_the_caller(self):
        for progress in True, None:
            shown = io.StringIO()
            with contextlib.redirect_stderr(shown), self.assertWarnsRegex(UserWarning, "no effect"):
                hdsim.run(STUDY | {"model.levels": 4}, train=self.train, progress=progress)
            self.assertEqual("% " in shown.getvalue(), bool(progress))

    def test_the_package_has_the_programs_version(self):
        version = re.search('^version = "(.*)"', (SOURCE / "pyproject.toml").read_text(), re.M)[1]
        self.assertEqual(self.hdsim("--version").stdout, f"hdsim {version}\n")

    @unittest.skipUnless(importlib.util.find_spec("sklearn"), "needs scikit-learn")
    def test_the_manual_goes_from_scikit_learn_to_a_voltage_curve(self):
        page = (SOURCE / "docs/python.md").read_text()
        (code,) = [b for b in re.findall(r"```python\n(.*?)```", page, re.S) if "sklearn" in b]
        self.assertLessEqual(code.count("\n"), 15)
        names = {}
        exec(code, names)
        points = names["results"].points
        own = names["fit"].score(names["test_x"], names["test_y"])
        self.assertAlmostEqual(points.accuracy_clean[0], own)
        self.assertLess(points.accuracy.iloc[-1], points.accuracy[0] - 0.03)


if __name__ == "__main__":
    unittest.main()
