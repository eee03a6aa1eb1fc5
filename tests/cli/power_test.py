"""The whole chip: leakage, heat, sleep, small memories, and goals on power and area."""

import re
import unittest

from harness import SMALL, ProgramTest

EDGE = (
    SMALL
    + """\
platform: {preset: fdx22-edge}
trials: 1
goal: {max_loss: 0.3, fresh_seeds: 0}
"""
)
PACED = EDGE + "workload: {rate_hz: 50}\n"
PREFIXES = {"p": 1e-12, "n": 1e-9, "u": 1e-6, "m": 1e-3}


def column(rows, name):
    return [float(row[name]) for row in rows]


class Power(ProgramTest):
    def assert_near(self, value, expected, share=1e-6):
        self.assertAlmostEqual(value / expected, 1, delta=share)

    def total(self, name, **where):
        rows = self.rows("out/blocks.csv")
        return sum(float(row[name]) for row in rows if where.items() <= row.items())

    def decision(self, study, *settings):
        self.write("input.yaml", study)
        done = self.hdsim("run", "input.yaml", "-o", "out", *(f"--set={one}" for one in settings))
        return " ".join(done.stdout.split())

    def test_energy_has_its_minimum_inside_the_range_of_the_supply(self):
        rows = self.results(
            EDGE,
            "platform.clock_mhz=max",
            "sweep.platform.logic_voltage={from: 0.35, to: 0.9, step: 0.05}",
        )
        self.assertEqual([row["status"] for row in rows[:2]], ["infeasible", "ok"])
        energies = column(rows[1:], "on_chip_energy_j")
        least = energies.index(min(energies))
        self.assertGreater(min(energies[0], energies[-1]), 1.3 * energies[least])
        self.assertEqual(energies[: least + 1], sorted(energies[: least + 1], reverse=True))
        self.assertEqual(energies[least:], sorted(energies[least:]))

    def test_heat_and_staying_awake_cost_what_the_laws_say(self):
        awake, hot, asleep, hot_asleep = self.results(
            PACED, "sweep.platform.idle=[awake, sleep]", "sweep.platform.temperature_c=[25, 85 °C]"
        )
        for cool, warm in (awake, hot), (asleep, hot_asleep):
            self.assert_near(float(warm["static_energy_j"]), 2**4 * float(cool["static_energy_j"]))
            self.assertEqual(warm["dynamic_energy_j"], cool["dynamic_energy_j"])

        at = {"platform.idle": "sleep", "platform.temperature_c": "25"}
        leakage_w = self.total("leakage_w", **at)
        self.assert_near(float(awake["static_energy_j"]), leakage_w / 50, 1e-4)
        awake_s = float(asleep["latency_s"])
        self.assertAlmostEqual(awake_s - float(awake["latency_s"]), 207e-9, delta=21e-9)
        rows = [row for row in self.rows("out/blocks.csv") if at.items() <= row.items()]
        sleep_w = sum(float(row["sleep_leakage_w"] or 0) for row in rows)
        self.assert_near(
            float(asleep["static_energy_j"]), leakage_w * awake_s + sleep_w * (0.02 - awake_s), 1e-4
        )
        blocks = {row["module"]: row for row in rows}
        for module, share in ("search", 0.05), ("memory", 2.718282 ** (4.6 * (0.5 - 0.8))):
            block = blocks[module]
            self.assert_near(float(block["sleep_leakage_w"]), share * float(block["leakage_w"]))
        wake_j = float(asleep["dynamic_energy_j"]) - float(awake["dynamic_energy_j"])
        self.assertTrue(0.3 < wake_j / (3e-3 * float(asleep["area_m2"]) * 0.8) < 0.8)

    def test_a_busy_chip_does_not_wake_for_each_query(self):
        def wakes(*settings):
            self.results(PACED, *settings)
            rows = self.rows("out/energy.csv")
            return sum(float(row["count"]) for row in rows if row["action"] == "wake")

        queries = wakes()
        self.assertEqual(queries, float(self.rows("out/results.csv")[0]["inferences"]))
        self.assertEqual(wakes("engine=tlm"), queries)
        self.assertEqual(wakes("workload.rate_hz=1e7"), 1)
        self.assertTrue(1 < wakes("workload.rate_hz=1e5", "workload.arrivals=poisson") < queries)
        scrubbed = "memory.faults=upset", "memory.upset={rate_per_bit_s: 1e-9, scrub_s: 0.01}"
        self.assert_near(wakes(*scrubbed), 3 * queries, 0.01)

    def test_the_blocks_add_up_to_the_chip(self):
        for settings in ["memory.voltage=0.5"], ["platform=fdx22"], ["platform=kc705"]:
            with self.subTest(settings):
                (row,) = self.results(PACED, *settings)
                power_w = self.total("static_power_w") + self.total("dynamic_power_w")
                self.assert_near(power_w, float(row["on_chip_power_w"]))
                self.assert_near(power_w, 50 * float(row["on_chip_energy_j"]), 1e-4)
                self.assertAlmostEqual(self.total("area_m2"), float(row["area_m2"] or 0), 15)

    def test_a_chip_that_learns_online_is_judged_on_that_power(self):
        settings = "platform.trains=true", "workload.online_refresh=10"
        (row,) = self.results(PACED, *settings)
        online = self.rows("out/phases.csv")[-2]
        self.assertEqual(online["phase"], "online")
        power_w = float(online["on_chip_energy_j"]) / float(online["time_s"])
        self.assert_near(float(row["on_chip_power_w"]), power_w)
        self.assert_near(self.total("static_power_w") + self.total("dynamic_power_w"), power_w)
        text = self.decision(PACED, *settings, f"goal.max_power_w={power_w / 2}")
        self.assertIn("100% over the limit", text)

    def test_a_limit_is_given_under_its_worst_condition(self):
        text = self.decision(PACED, "sweep.workload.rate_hz=[50, 5e4]", "goal.max_power_w=1mW")
        self.assertRegex(text, r"Its power is \S+ uW under workload.rate_hz=50000, within")

    def test_the_decision_says_if_level_shifters_eat_the_saving(self):
        remark = "level shifters cost more"
        self.assertIn(remark, self.decision(EDGE, "memory.voltage=0.75"))
        self.assertNotIn(
            remark, self.decision(EDGE, "memory.voltage=0.75", "platform.logic_voltage=0.75")
        )

    def test_a_chip_that_does_not_train_has_no_trainer_and_the_same_answers(self):
        trains, infers = self.results(EDGE, "sweep.platform.trains=[true, false]")
        self.assertEqual(trains["predictions_hash"], infers["predictions_hash"])
        self.assertEqual(infers["training_time_s"], "")
        self.assertGreater(self.total("area_m2", module="trainer"), 0)
        self.assertEqual(self.total("area_m2", module="trainer", **{"platform.trains": "false"}), 0)

    def test_standard_cells_make_no_errors_and_must_meet_their_clock(self):
        lowered = "sweep.memory.voltage=[0.38, 0.42, 0.46]", "memory.cells=latch"
        below, slow, fits = self.results(EDGE, *lowered)
        self.assertIn("below 0.4 V", below["note"])
        self.assertIn("the memory's cells meet", slow["note"])
        self.assertEqual((fits["flips"], fits["meets_goal"]), ("0", "1"))
        (found,) = self.results(EDGE, "memory.cells=flip-flop", "memory.voltage=vmin")
        self.assertEqual(found["voltage_v"], "0.44")  # The law gives 47.9 MHz at 0.435 V.

        _, slow, fits = self.results(EDGE, *lowered, "platform.clock_mhz=max")
        self.assertEqual(slow["clock_hz"], slow["max_clock_hz"])
        self.assert_near(
            float(slow["latency_s"]) * float(slow["clock_hz"]),
            float(fits["latency_s"]) * float(fits["clock_hz"]),
            1e-3,
        )

    def test_automatic_banks_are_not_shallow(self):
        sizes = "sweep.model.dimensions=[200, 1000, 8000]"
        rows = self.results(EDGE, sizes, "platform.memory.auto_banks.max=16")
        self.assertEqual(column(rows, "memory_banks"), [1, 2, 16])  # Of 125, 625 and 5,000 rows.

    def test_each_limit_bars_the_designs_beyond_it(self):
        study = PACED + "sweep: {platform.encoder.lanes: [2, 16, 128]}\n"
        rows = self.results(study)
        for limit, figure, scale, unit in (
            ("max_power_w", "on_chip_power_w", 1e6, "uW"),
            ("max_area_m2", "area_m2", 1e6, "mm²"),
            ("max_edp_j_s", "edp_j_s", 1e12, "pJ s"),
        ):
            values = column(rows, figure)
            bound = sorted(values)[1] * 1.001
            judged = self.results(study, f"goal.{limit}={bound * scale} {unit}")
            self.assertEqual(column(judged, "meets_goal"), [value < bound for value in values])
        for objective, lanes in ("power", 2), ("edp", 16):
            text = self.decision(study, f"goal.minimize={objective}")
            self.assertIn(f"has platform.encoder.lanes={lanes}. It", text)

    def test_the_decision_says_what_the_prices_leave_open(self):
        key = "platform.prices.logic_leakage_w_per_mm2"
        text = self.decision(PACED, "goal.minimize=power")
        watts = r"([\d.]+) (\w)W"
        found = re.search(
            rf"power runs from {watts} to {watts}\. What moves it most is {key}: "
            rf"{watts} at 0.001, and {watts} at 0.04\.",
            text,
        ).groups()
        least, most, low, high = (float(found[at]) * PREFIXES[found[at + 1]] for at in (0, 2, 4, 6))
        self.assertTrue(least < low < high < most)
        rerun = self.results(PACED, f"sweep.{key}=[0.001, 0.04]")
        for said, power_w in zip((low, high), column(rerun, "on_chip_power_w"), strict=True):
            self.assert_near(said, power_w, 0.005)

        limit = f"goal.max_power_w={high * 0.9}"
        self.assertIn(f"At {key}=0.04 no design meets", self.decision(PACED, limit))
        self.assertIn("stays the same", self.decision(PACED, "sweep.platform.trains=[true, false]"))

    def test_the_winner_that_it_names_for_other_prices_wins_there(self):
        supplies = "platform.clock_mhz=max", "sweep.platform.logic_voltage=[0.4, 0.5, 0.6, 0.7]"
        text = self.decision(EDGE, *supplies)
        price, winner = re.search(r"at (\S+), the design with (\S+) saves", text).groups()
        self.assertNotIn(f"has {winner}. It is", text)
        self.assertIn(f"has {winner}. It is", self.decision(EDGE, *supplies, price))

    def test_a_rival_that_needs_two_prices_to_win_is_found(self):
        cells = "workload.rate_hz=1e5", "model.bits=2", "sweep.memory.cells=[sram, latch]"
        self.assertRegex(
            self.decision(PACED, *cells),
            r"has memory.cells=sram\. It .* favour a rival, the design with memory.cells=latch",
        )
        prices = "platform.prices={logic_leakage_w_per_mm2: 0.001, sram_read.reference_pj: 8.1}"
        self.assertIn("has memory.cells=latch. It", self.decision(PACED, *cells, prices))

    def test_what_a_technology_cannot_say_is_refused(self):
        self.write("input.yaml", PACED)
        for settings, cause in (
            (["platform=kc705", "platform.temperature_c=85"], "leakage_doubling_k"),
            (["platform=kc705", "platform.idle=sleep"], "cannot sleep"),
            (["platform=kc705", "memory.cells=latch"], "must be sram"),
            (["platform=kc705", "goal.max_area_m2=1 mm2"], "platform.device"),
            (["workload.online_refresh=4"], "needs a trainer"),
        ):
            done = self.hdsim(
                "check", "input.yaml", *(f"--set={one}" for one in settings), status=2
            )
            self.assertIn(cause, done.stderr)


if __name__ == "__main__":
    unittest.main()
