"""The program on the papers' data, against an independent NumPy model of them."""

import os
import unittest
from pathlib import Path

import numpy as np
from harness import SOURCE, ProgramTest, skip_all

DATA = Path(os.environ.get("HDSIM_DATA", "absent")).resolve()
ONCE = "trials=1", "goal.fresh_seeds=0"  # The rows that these tests read need no confirmation.


class Papers(ProgramTest):
    def test_isolet_safe_voltages(self):
        rows = self.results(
            (SOURCE / "configs/studies/voltage-by-protection.yaml").read_text(), *ONCE
        )
        self.assertAlmostEqual(float(rows[0]["accuracy_clean"]), 0.929, delta=0.015)
        for row, expected_v in zip(self.rows("out/vmin.csv"), [0.58, 0.42, 0.37], strict=True):
            self.assertAlmostEqual(float(row["vmin_v"]), expected_v, delta=0.0201)

    def accuracy(self, study, *settings):
        rows = self.results(study, *ONCE, *settings)
        return np.mean([float(row["accuracy_clean"]) for row in rows])

    def queries_of(self, name):
        """The features of a named set's test part, and its labels."""
        self.hdsim("export", self.write("s.yaml", f"dataset: {name}"), "-o", f"{name}.npz")
        arrays = np.load(self.folder / f"{name}.npz")
        return arrays["features"] / 128, arrays["labels"]

    def test_a_wild_row_costs_under_a_point(self):
        x, y = self.queries_of("isolet")
        for rows in (130, 1000):
            chosen = np.random.default_rng(1).permutation(len(y))
            train, test = chosen[:rows], chosen[rows:]
            accuracies = []
            for wild in ([], [np.full(617, -9999.0)]):
                np.savez(
                    self.folder / "set.npz",
                    x_train=np.vstack([x[train], *wild]),
                    y_train=np.append(y[train], [0] * len(wild)),
                    x_test=x[test],
                    y_test=y[test],
                )
                accuracies.append(self.accuracy("dataset.train: set.npz", "seed=[1, 2, 3]"))
            self.assertGreater(accuracies[1], accuracies[0] - 0.01)

    def test_har_as_one_file_does_not_leak_its_subjects(self):
        part = f"{DATA}/har/UCI HAR Dataset.zip/UCI HAR Dataset/train"
        study = f"""\
dataset: {{train: "{part}/X_train.txt", train_labels: "{part}/y_train.txt"}}
sweep: {{seed: [1, 2, 3, 4, 5]}}
"""
        self.assertLess(self.accuracy(study), self.accuracy(study, "dataset.split=random") - 0.02)

    def test_har_pruned_to_a_tenth(self):
        self.assertGreater(self.accuracy("{dataset: har, model.prune.fraction: 0.9}"), 0.915)

    def test_the_lowest_voltage_of_chips(self):
        (row,) = self.results(
            "{dataset: isolet, model.bits: 2, memory: {faults: permanent, voltage: vmin}}"
        )
        self.assertAlmostEqual(float(row["voltage_v"]), 0.395, delta=0.0101)

    def test_a_torchhd_model(self):
        (row,) = self.results(f"model.import: {DATA}/samples/torchhd-isolet.npz")
        self.assertEqual(row["agreement"], "1")

    def test_a_measured_fault_map_defeats_secded_until_it_is_unpaired(self):
        study = """\
dataset: {name: isolet, train_limit: 1000, test_limit: 100}
platform: {preset: kc705}
memory: {voltage: 0.53, faults: map, protection: secded}
model: {bits: 16, epochs: 1}
trials: 1
sweep: {memory.map.unpair: [false, true], engine: [fast, tlm]}
"""
        paired, paired_tlm, single, single_tlm = self.results(
            study, "goal.fresh_seeds=0", f"memory.map.file={DATA}/samples/kc705b_faults.csv"
        )
        self.assertGreater(int(paired["flips_detected"]), int(paired["flips_corrected"]))
        self.assertGreater(int(single["flips_corrected"]), 10 * int(single["flips_detected"]))
        for column in ("flips", "predictions_hash"):
            self.assertEqual(
                (paired[column], single[column]), (paired_tlm[column], single_tlm[column])
            )


if __name__ == "__main__":
    if not DATA.is_dir():
        skip_all("these tests need the papers' data sets in $HDSIM_DATA.")
    os.environ["HDSIM_DATA"] = str(DATA)
    unittest.main()
