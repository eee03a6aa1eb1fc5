"""Goals, the Pareto front, lowest safe voltages and yield, worked out again from results.csv."""

import unittest

from harness import ProgramTest

BASE = """\
dataset: {synthetic: {features: 60, classes: 10, samples: 4000}}
model: {dimensions: 1000, epochs: 5}
"""
DESIGNS = (
    BASE
    + """\
sweep:
  model.dimensions: [100, 500, 1000]
  model.bits: [1, 4, 16]
  memory.voltage: [0.8, 0.45, 0.4]
"""
)
GRID = "sweep.memory.voltage={from: 0.6, to: 0.32, step: 0.005}"


def numbers(rows, column):
    return [float(row[column]) for row in rows]


class Decisions(ProgramTest):
    def rerun_best(self):
        self.hdsim("run", "out/best.yaml", "-o", "best")
        return self.rows("best/results.csv")[0]

    def test_the_best_is_the_cheapest_whose_interval_meets_the_goal(self):
        objectives = {
            "memory-energy": "memory_energy_j",
            "energy": "energy_j",
            "latency": "latency_s",
            "area": "area_m2",
        }
        for objective, column in objectives.items():
            rows = self.results(DESIGNS, "goal.max_loss=0.03", f"goal.minimize={objective}")
            floor = max(numbers(rows, "accuracy_clean")) - 0.03 - 1e-12
            meeting = [
                row
                for row in rows
                if float(row["accuracy_clean"]) - float(row["loss_high"]) >= floor
            ]
            self.assertEqual(meeting, [row for row in rows if row["meets_goal"] == "1"])
            self.assertTrue(0 < len(meeting) < len(rows) - 3)
            winner = min(
                (row for row in meeting if row["confirmed"] != "0"),
                key=lambda row, column=column: (float(row[column]), -float(row["accuracy"])),
            )
            best = self.rerun_best()
            for figure in (column, "accuracy", "loss_high"):
                self.assertEqual(best[figure], winner[figure], objective)

    def test_the_front_is_the_undominated_points(self):
        rows = self.results(DESIGNS)
        merits = list(
            zip(numbers(rows, "accuracy"), numbers(rows, "on_chip_energy_j"), strict=True)
        )
        undominated = [
            row
            for row, (accuracy, cost) in zip(rows, merits, strict=True)
            if not any(
                a >= accuracy and c <= cost and (a, c) != (accuracy, cost) for a, c in merits
            )
        ]
        self.assertCountEqual(self.rows("out/pareto.csv"), undominated)

    def test_when_nothing_qualifies_the_nearest_is_shown(self):
        self.results(DESIGNS)
        for goal in ("goal.min_accuracy=1", "goal.max_latency_s=1e-9"):
            printed = self.hdsim("run", "input.yaml", "-o", "out", "--set", goal).stdout
            self.assertRegex(
                " ".join(printed.split()), "No design .* the nearest has model.dimensions="
            )
            self.assertFalse((self.folder / "out/best.yaml").exists())

    def test_the_search_agrees_with_a_grid_on_a_fifth_of_the_inferences(self):
        designs = ["model.bits=16", "memory.protection=[none,word-mask,bit-mask]"]
        grid = self.results(BASE, *designs, GRID, out="grid")
        searched = self.results(BASE, *designs, "memory.voltage=vmin")
        for by_grid, by_search in zip(
            self.rows("grid/vmin.csv"), self.rows("out/vmin.csv"), strict=True
        ):
            self.assertAlmostEqual(
                float(by_grid["vmin_v"]), float(by_search["vmin_v"]), delta=0.00501
            )
        self.assertLessEqual(
            5 * sum(numbers(searched, "search_inferences")), sum(numbers(grid, "inferences"))
        )
        self.assertEqual({row["meets_goal"] for row in searched}, {"1"})
        best = self.rerun_best()
        self.assertIn(
            (best["voltage_v"], best["accuracy"]),
            [(row["voltage_v"], row["accuracy"]) for row in searched],
        )

    def test_a_search_stays_within_the_curve(self):
        self.write("s.yaml", BASE + "memory: {voltage: vmin, safe_bits: 8}")
        self.assertIn("the curve ends at 1 of", self.hdsim("run", "s.yaml", "-o", "out").stderr)
        self.assertEqual(self.rows("out/vmin.csv")[0]["vmin_v"], "0.35")

    def test_a_design_that_cannot_keep_up_does_not_meet_the_goal(self):
        (unpaced,) = self.results(BASE)
        peak = float(unpaced["throughput_hz"])
        within, beyond = self.results(BASE, f"workload.rate_hz=[{0.9 * peak},{1.2 * peak}]")
        self.assertEqual((within["meets_goal"], within["note"]), ("1", ""))
        self.assertEqual(beyond["meets_goal"], "0")
        self.assertIn("overloaded: queries arrive 1.2 times", beyond["note"])

    def test_a_search_stays_within_the_map(self):
        self.write("map.csv", "voltage,bank,row,bit\n0.59,900,0,0\n0.54,900,0,1\n")
        self.write("s.yaml", BASE + "memory: {voltage: vmin, faults: map, map.file: map.csv}")
        warnings = self.hdsim("run", "s.yaml", "-o", "out").stderr
        self.assertRegex(warnings, "(?s)the map ends at 1 of.*flips no bit")
        (row,) = self.rows("out/vmin.csv")
        self.assertEqual((row["vmin_v"], row["ber"], row["found_by"]), ("0.54", "", "search"))

    def test_a_searched_voltage_sets_the_clock(self):
        delay = "platform.delay=[[0.3, 8], [0.8, 1]]"
        (searched,) = self.results(
            BASE, delay, "memory.voltage=vmin", "goal.minimize=memory-energy"
        )
        (fixed,) = self.results(BASE, delay, f"memory.voltage={searched['voltage_v']}", out="fixed")
        self.assertLess(float(searched["clock_hz"]), 100e6)
        self.assertEqual(searched["latency_s"], fixed["latency_s"])

    def test_automatic_trials_go_where_the_verdict_is_close(self):
        rows = self.results(
            BASE,
            "trials=auto",
            "goal.max_loss=0.01",
            "sweep.memory.voltage={from: 0.5, to: 0.32, step: 0.01}",
        )
        trials = numbers(rows, "trials")
        self.assertGreater(max(trials), max(trials[0], trials[-1]))
        for low, high in zip(numbers(rows, "loss_low"), numbers(rows, "loss_high"), strict=True):
            self.assertTrue(high - low <= 0.005 or not low < 0.01 < high)

    def test_the_worst_chip_can_be_replayed_alone(self):
        chips = [
            "memory.faults=permanent",
            "sweep.memory.voltage={from: 0.56, to: 0.32, step: 0.01}",
        ]
        rows = self.results(BASE, *chips, "trials=50")
        (summary,) = self.rows("out/vmin.csv")
        vmins = numbers(self.rows("out/chips.csv"), "vmin_v")
        self.assertEqual(len(vmins), 50)
        self.assertGreater(max(vmins), min(vmins))
        self.assertEqual(vmins[int(summary["worst_chip"])], max(vmins))
        self.assertEqual(rows[0]["yield"], "1")
        self.assertLess(float(rows[-1]["yield"]), 0.5)

        self.results(BASE, *chips, "trials=1", f"first_trial={summary['worst_chip']}", out="chip")
        self.assertEqual(self.rows("chip/vmin.csv")[0]["vmin_v"], summary["chip_vmin_worst_v"])


if __name__ == "__main__":
    unittest.main()
