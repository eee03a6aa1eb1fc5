"""Short, natural studies give right numbers, or none."""

import os
import unittest

import numpy as np
from harness import SMALL, ProgramTest

BASE = """\
dataset: {synthetic: {features: 60, classes: 10, samples: 2000}}
model: {dimensions: 1000, epochs: 3}
"""


def unwrapped(done):
    return " ".join(done.stdout.split())


class Defaults(ProgramTest):
    def decision(self):
        return unwrapped(self.hdsim("report", "out"))

    def test_scoring_each_epoch_costs_a_search_of_every_sample(self):
        self.results(SMALL, "model.epochs=2", "model.keep=[best, last]", "engine=[fast, tlm]")
        ranks = [
            float(row["count"])
            for row in self.rows("out/energy.csv")
            if (row["phase"], row["action"]) == ("retrain", "rank")
        ]
        self.assertEqual(ranks, [passes * 240 * 5 for passes in (4, 4, 2, 2)])

    def test_pruning_is_greedy(self):
        (default,) = self.results(SMALL, "model.prune.fraction=0.9")
        greedy, variance = self.results(
            SMALL, "model.prune.fraction=0.9", "model.prune.metric=[greedy, variance]"
        )
        self.assertEqual(default["predictions_hash"], greedy["predictions_hash"])
        self.assertNotEqual(default["predictions_hash"], variance["predictions_hash"])

    def test_a_yield_is_judged_on_enough_chips(self):
        for share in (0.99, 0.999):
            high, low = self.results(BASE, f"goal.min_yield={share}", "memory.voltage=[0.6, 0.35]")
            self.assertGreaterEqual(float(high["yield_low"]), share)
            self.assertLess(float(low["yield"]), share)
            self.assertEqual((high["meets_goal"], low["meets_goal"]), ("1", "0"))
            self.assertGreaterEqual(len(self.rows("out/chips.csv")), 100)

    def test_logic_must_meet_its_clock_at_its_supply(self):
        rows = self.results(
            SMALL,
            "platform.logic_voltage=[0.05, 0.5, 0.575, 0.8]",
            "platform.clock_mhz=[200, 10000, max]",
            "platform.max_clock=[[0.5, 122], [0.65, 347], [0.8, 578]]",
            "platform.paths={gate_ns: 0, select_ns: 0, carry_ns: 0, sum_ns: 0}",
            "goal.minimize=latency",
        )
        clocks = {
            (row["platform.logic_voltage"], row["platform.clock_mhz"]): float(row["clock_hz"])
            for row in rows
            if row["status"] == "ok"
        }
        expected_mhz = {
            ("0.5", "max"): 122,
            ("0.575", "200"): 200,
            ("0.575", "max"): (122 + 347) / 2,
            ("0.8", "200"): 200,
            ("0.8", "max"): 578,
        }
        self.assertEqual({key: round(hz / 1e6, 6) for key, hz in clocks.items()}, expected_mhz)
        self.assertEqual(float(rows[-1]["max_clock_hz"]), 578e6)
        self.assertGreater(float(rows[5]["latency_s"]), 3 * float(rows[-1]["latency_s"]))
        self.assertIn("logic_voltage=0.8, platform.clock_mhz=max", self.decision())

    def test_a_voltage_gets_no_credit_without_evidence(self):
        self.write("map.csv", "voltage,bank,row,bit\n0.6,0,0,0\n0.55,0,0,8\n")
        for setting, feasible in [
            ("memory.ber=1e-9", 1),
            ("memory.map.file=map.csv", 2),
            ("platform.delay=[[0.55, 2], [0.8, 1]]", 2),
        ]:
            with self.subTest(setting):
                rows = self.results(SMALL, setting, "memory.voltage=[0.8, 0.55, 0.1]")
                self.assertEqual(
                    [row["status"] for row in rows],
                    ["ok"] * feasible + ["infeasible"] * (3 - feasible),
                )
                self.assertNotIn("has memory.voltage=0.1", self.decision())
                self.assertEqual(self.rows("out/results.csv"), rows)

    def test_measured_pairs_of_a_voltage_and_a_rate_count(self):
        pairs = "{memory.voltage: 0.6, memory.ber: 1e-9}, {memory.voltage: 0.45, memory.ber: 1e-8}"
        rows = self.results(BASE, f"sweep.cases=[{pairs}]")
        self.assertEqual([row["meets_goal"] for row in rows], ["1", "1"])

    def test_nothing_below_the_curve_is_chosen(self):
        flat = "platform.error_rate.points=[[0.6, 0], [0.8, 0]]"
        rows = self.results(
            SMALL, flat, "memory.voltage=[0.8, 0.6, 0.1]", "goal.minimize=memory-energy"
        )
        self.assertEqual([row["meets_goal"] for row in rows], ["1", "1", "0"])
        self.assertEqual(self.rows("out/vmin.csv")[0]["vmin_v"], "0.6")
        self.assertEqual(self.rows("out/pareto.csv"), [rows[1]])
        self.assertEqual(self.results(SMALL, flat, "memory.voltage=vmin")[0]["voltage_v"], "0.6")

    def test_a_maps_voltages_may_be_in_single_precision(self):
        self.write("map.csv", "voltage,bank,row,bit\n0.5699999928474426,0,0x1,3\n0.5,0,2,3\n")
        rows = self.results(
            SMALL
            + "memory.map.file: map.csv\nmemory.faults: map\nsweep: {memory.voltage: [0.58, 0.57]}"
        )
        self.assertEqual([row["flips"] != "0" for row in rows], [False, True])

    def test_a_map_takes_effect_as_its_rows_say_and_razor_misses_stuck_cells(self):
        def flips(effects, *settings):
            cells = (f"0.8;0;{row};7;{effects[row % len(effects)]}" for row in range(300))
            self.write("map.csv", "Voltage;Bank;Row;Bit;Effect\n" + "\n".join(cells))
            fast, tlm = self.results(
                SMALL,
                "memory={map.file: map.csv, protection: bit-mask}",
                "engine=[fast, tlm]",
                *settings,
            )
            for column in ("predictions_hash", "flips_masked", "flips_silent"):
                self.assertEqual(fast[column], tlm[column])
            return [int(fast[f"flips_{kind}"]) // 600 for kind in ("masked", "silent")]

        self.assertEqual(flips([""]), [300, 0])
        masked, ones = flips(["Stuck at 0", "SA0", "stuck_at_0"])
        self.assertEqual(masked, 0)
        self.assertTrue(100 < ones < 200)
        self.assertEqual(flips([""], "memory.map.effect=stuck-at-0"), [0, ones])
        self.assertEqual(flips(["stuck-at-1"], "memory.map.effect=stuck-at-0"), [0, 300 - ones])
        self.assertEqual(flips(["flip", "stuck-at-1"])[0], 150)

        self.write("map.csv", "voltage,bank,row,bit,effect\n0.8,0,0,0,flip\n0.8,0,0,1,weak\n")
        self.write("s.yaml", SMALL + "memory.map.file: map.csv")
        self.assertRegex(self.hdsim("run", "s.yaml", status=2).stderr, "map.csv:3: .*stuck-at-0")

    def test_an_export_costs_the_same_when_it_is_imported(self):
        for model in [
            "{bits: 1}",
            "{bits: 2, dimensions: 30}",
            "{bits: 5, encoder: banded, dimensions: 30, prune.fraction: 0.5}",
            "{bits: 3, encoder: sparse, density: 0.2, prune.fraction: 0.3}",
            "{bits: 16, encoder: id-level, levels: 7}",
        ]:
            with self.subTest(model):
                (trained,) = self.results(SMALL, f"model={model}")
                self.hdsim("export", "out/study.yaml", "-o", "m.npz")
                self.hdsim("export", self.write("i.yaml", "model.import: m.npz"), "-o", "again.npz")
                for row in self.results("engine: tlm", "model.import=[m.npz, again.npz]"):
                    for column in ("predictions_hash", "latency_s", "dynamic_energy_j"):
                        self.assertEqual(row[column], trained[column], column)
                rows = self.rows("out/results.csv")
                (self.folder / "m.npz").unlink()
                self.assertNotIn("search alone", self.decision())
                self.assertEqual(self.rows("out/results.csv"), rows)

    def test_a_foreign_model_keeps_its_width_and_is_priced_without_an_encoder(self):
        signs = np.random.default_rng(1).choice([-1, 1], (4, 64))
        for classes, bits in [(signs, 1), (signs > 0, 1), (7 * signs, 4), (signs / 3, 8)]:
            np.savez(self.folder / "m.npz", classes=classes, queries=signs, labels=range(4))
            (row,) = self.results("model.import: m.npz")
            self.assertEqual((int(row["memory_bits"]), row["accuracy"]), (4 * 64 * bits, "1"))
            self.assertIn("prices the search alone", self.decision())

    def test_an_imported_encoder_makes_the_queries(self):
        (trained,) = self.results(SMALL)
        self.hdsim("export", "input.yaml", "-o", "m.npz")
        arrays = dict(np.load(self.folder / "m.npz"))
        for change, cause in [
            ({"queries": -arrays["queries"]}, "not what the encoder makes"),
            ({"signs": 2 * arrays["signs"]}, "signs may hold only -1 and \\+1"),
            ({"kept": arrays["kept"][1:]}, "keeps 499 dimensions"),
        ]:
            np.savez(self.folder / "bad.npz", **(arrays | change))
            study = self.write("s.yaml", "model.import: bad.npz")
            self.assertRegex(self.hdsim("check", study, status=2).stderr, f"bad.npz: .*{cause}")
        del arrays["queries"]
        np.savez(self.folder / "m.npz", **arrays)
        (row,) = self.results("model.import: m.npz")
        self.assertEqual(row["predictions_hash"], trained["predictions_hash"])

    def test_latency_at_a_rate_is_judged_by_the_99th_percentile(self):
        peak = float(self.results(BASE)[0]["throughput_hz"])
        workload = f"workload={{rate_hz: {0.7 * peak}, arrivals: poisson}}"
        (row,) = self.results(BASE, workload)
        mean, p99 = float(row["latency_s"]), float(row["latency_p99_s"])
        self.assertGreater(p99, 2 * mean)
        for limit, meets in [(1.5 * mean, "0"), (p99, "1")]:
            (row,) = self.results(BASE, workload, f"goal.max_latency_s={limit}")
            self.assertEqual(row["meets_goal"], meets)

    def test_no_loss_at_all_is_met_where_no_answer_is_expected_to_change(self):
        rows = self.results(BASE, "goal.max_loss=0", "memory.voltage=[0.8, 0.7, 0.45]")
        self.assertEqual([row["meets_goal"] for row in rows], ["1", "1", "0"])
        self.assertEqual(self.rows("out/vmin.csv")[0]["vmin_high_v"], "0.7")
        (row,) = self.results(BASE, "goal.max_loss=0", "memory.voltage=vmin")
        self.assertEqual(row["confirmed"], "1")
        self.assertLess(float(row["voltage_v"]), 0.7)

    def test_reproduce_fails_without_its_data(self):
        bare = os.environ | {"HDSIM_DATA": str(self.folder)}
        done = self.hdsim("reproduce", "voltage", "--quick", status=1, env=bare)
        self.assertIn("hdsim data fetch isolet", done.stdout)

    def test_a_time_too_long_to_count_is_refused(self):
        study = """\
dataset: {synthetic: {features: 2000, samples: 1200}}
model: {encoder: dense, dimensions: 10000}
"""
        slow = "platform.clock_mhz=0.001"
        for settings in [
            [slow, "platform.encoder.lanes=1"],
            [slow, "platform.encoder.lanes=1", "engine=tlm"],
            [slow, "platform.search.lanes=1", "model.epochs=1000"],
            [slow, "engine=tlm", "trials=1000"],
            ["platform.delay=[[0.4, 1e9], [0.8, 1]]", "memory.voltage=0.4"],
            ["workload.rate_hz=0.001", "dataset.synthetic={features: 5, samples: 100000}"],
        ]:
            for command in ("check", "run"):
                arguments = (f"--set={setting}" for setting in settings)
                done = self.hdsim(command, self.write("s.yaml", study), *arguments, status=2)
                self.assertIn("the limit is 104", done.stderr)

    def test_a_long_time_that_can_be_counted_is_right(self):
        settings = ["model.encoder=dense", "platform={encoder.lanes: 1, clock_mhz: 0.001}"]
        self.results(SMALL, *settings, "engine=tlm", "trials=1")
        encode = self.rows("out/phases.csv")[0]
        self.assertAlmostEqual(int(encode["cycles"]) / (240 * 40 * 500), 1, places=3)


if __name__ == "__main__":
    unittest.main()
