"""The program on the papers' data, against an independent NumPy model of them."""

import os
import unittest
from pathlib import Path

from harness import SOURCE, ProgramTest, skip_all

DATA = Path(os.environ.get("HDSIM_DATA", "absent")).resolve()


class Papers(ProgramTest):
    def test_isolet_safe_voltages(self):
        rows = self.results(
            (SOURCE / "configs/studies/voltage-by-protection.yaml").read_text(), "trials=1"
        )
        self.assertAlmostEqual(float(rows[0]["accuracy_clean"]), 0.929, delta=0.015)
        for row, expected_v in zip(self.rows("out/vmin.csv"), [0.58, 0.42, 0.37], strict=True):
            self.assertAlmostEqual(float(row["vmin_v"]), expected_v, delta=0.0201)

    def test_a_torchhd_model(self):
        (row,) = self.results(
            "model: {bits: 32}", f"model.import={DATA}/samples/torchhd-isolet.npz"
        )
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
            study, f"memory.map.file={DATA}/samples/kc705b_faults.csv"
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
