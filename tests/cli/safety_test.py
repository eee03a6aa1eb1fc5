"""Alarms, sites, defects, upsets, replay and vulnerability, as a reliability engineer uses them."""

import math
import os
import unittest

import numpy as np
from harness import SOURCE, ProgramTest

HARD = """\
dataset: {synthetic: {features: 12, classes: 4, samples: 400}}
model: {dimensions: 64, epochs: 3}
goal: {fresh_seeds: 0}
"""
PROTECTIONS = "memory.protection=[none, word-mask, bit-mask, parity, secded]"
UPSETS = HARD + "memory: {faults: upset, upset: {rate_per_bit_s: 1e-3, scrub_s: 10}}\n"


def column(rows, name):
    return [float(row[name]) for row in rows]


class Outcomes(ProgramTest):
    def test_each_changed_answer_is_flagged_or_silent(self):
        rows = self.results(HARD, PROTECTIONS, "memory.ber=0.03")
        none, word_mask, _, parity, _ = rows
        for row in rows:
            changed = int(row["changed_flagged"]) + int(row["changed_silent"])
            self.assertEqual(changed, int(row["predictions_changed"]))
            self.assertAlmostEqual(
                float(row["silent_rate"]), int(row["changed_silent"]) / int(row["inferences"])
            )
        self.assertEqual(none["alarms"], "0")
        self.assertGreater(int(none["changed_silent"]), 0)
        self.assertGreater(int(parity["changed_flagged"]), 0)
        self.assertEqual(word_mask["changed_silent"], "0")
        # None of n leaves about 3.84 / n open.
        self.assertAlmostEqual(
            float(word_mask["silent_rate_high"]) * int(word_mask["inferences"]), 3.83, 1
        )

    def test_a_goal_is_met_only_with_enough_trials(self):
        settings = "memory.protection=[none, word-mask]", "memory.ber=0.002", "goal.max_loss=20%"
        rows = self.results(HARD, *settings, "goal.max_silent_rate=1e-4")
        self.assertEqual(column(rows, "meets_goal"), [0, 1])
        self.assertGreater(int(rows[1]["inferences"]), 38_400)
        rows = self.results(HARD, *settings, "goal.max_silent_rate=1e-4", "trials=10")
        self.assertEqual(column(rows, "meets_goal"), [0, 0])

    def test_a_searched_voltage_meets_the_silent_rate(self):
        study = HARD + "memory: {voltage: vmin}\n"
        (loose,) = self.results(study, "goal.max_loss=20%")
        (strict,) = self.results(study, "goal.max_loss=20%", "goal.max_silent_rate=0.002")
        self.assertGreater(float(strict["voltage_v"]), float(loose["voltage_v"]))
        self.assertLessEqual(float(strict["silent_rate_high"]), 0.002)

    def test_a_choice_is_judged_under_the_conditions_where_it_is_idle(self):
        sweep = "sweep: {memory.faults: [transient, upset], memory.upset.scrub_s: [1e3, 1e4]}\n"
        self.assertEqual(len(self.results(UPSETS + sweep, "trials=20")), 4)
        self.assertFalse((self.folder / "out/best.yaml").exists())


class Faults(ProgramTest):
    def test_the_engines_agree(self):
        study = UPSETS + "trials: 3\nplatform: {memory: {banks: 2, interleave: 2}}\n"
        settings = (
            "memory.faults=[transient, defect, upset]",
            "memory.ber=0.002",
            "memory.defect.shape=column",
            "memory.sites=[classes, items, query]",
            PROTECTIONS,
        )
        fast, tlm = (self.results(study, *settings, f"engine={name}") for name in ("fast", "tlm"))
        for name in "predictions_hash", "flips", "alarms", "changed_silent", "uncorrectable_words":
            self.assertEqual([row[name] for row in fast], [row[name] for row in tlm])

    def test_a_site_saves_what_its_accesses_cost(self):
        sweep = "sweep: {memory.sites: [[classes], [classes, items, query], [query]]}\n"
        all_sram = "platform.area.latch_um2=none"
        rows = self.results(HARD + sweep, "memory.voltage=0.4", all_sram)
        self.assertLess(*column(rows[:2], "on_chip_energy_j")[::-1])
        self.assertEqual(column(rows, "memory_saving"), [0.75, 0.75, 0])
        items = [item for item in self.rows("out/energy.csv") if item["phase"] == "infer"]
        for name, expected in (
            (("encoder", "item_read"), [1, 0.25, 1]),
            (("search", "fifo_read"), [1, 0.25, 0.25]),
        ):
            prices = column(
                [item for item in items if (item["module"], item["action"]) == name], "price_j"
            )
            np.testing.assert_allclose(np.divide(prices, prices[0]), expected)
        # 2,048 bits of classes, 75 signs and 64 bits of the query.
        per_bit = np.divide(column(rows, "flips_expected"), [2048, 2187, 64])
        np.testing.assert_allclose(per_bit, per_bit[0])

    def test_neither_razor_nor_a_safe_supply_helps_against_a_defect(self):
        study = HARD + "memory: {faults: defect, defect: {shape: row, effect: flip}}\ntrials: 5\n"
        for row in self.results(study, "memory.protection=bit-mask", "memory.safe_bits=[0, 8]"):
            self.assertEqual(int(row["flips_silent"]), 64 * int(row["inferences"]))

    def test_defects_alone_vouch_for_no_lowered_voltage(self):
        nominal, low = self.results(
            HARD, "memory.faults=defect", "memory.voltage=[0.8, 0.4]", "goal.max_loss=20%"
        )
        self.assertEqual(nominal["predictions_hash"], low["predictions_hash"])
        self.assertEqual(column([nominal, low], "meets_goal"), [1, 0])

    def test_other_banks_draw_the_trials_again(self):
        study = (
            HARD + "memory: {faults: defect, defect: {shape: column, effect: flip}}\ntrials: 5\n"
        )
        rows = self.results(study, "platform.memory.banks=[1, 2, 8]")
        self.assertEqual(
            np.divide(column(rows, "flips"), column(rows, "inferences")).tolist(), [32, 16, 4]
        )


class Upsets(ProgramTest):
    def test_uncorrectable_words_follow_poisson(self):
        periods = [1, 3, 10, 30]
        rows = self.results(
            UPSETS, "memory.protection=secded", f"memory.upset.scrub_s={periods}", "trials=20000"
        )
        for period, row in zip(periods, rows, strict=True):
            # Each of 13 cells is wrong after an odd number of strikes.
            wrong = (1 - np.exp(-2e-3 * period * (np.arange(1000) + 0.5) / 1000)) / 2
            expected = 4 * 64 * np.mean(1 - (1 - wrong) ** 13 - 13 * wrong * (1 - wrong) ** 12)
            self.assertLess(float(row["uncorrectable_words_low"]), expected)
            self.assertGreater(float(row["uncorrectable_words_high"]), expected)
            self.assertLess(float(row["uncorrectable_words_high"]), 2 * expected)

    def test_interleaving_saves_secded_from_double_strikes(self):
        settings = "memory.protection=secded", "memory.upset.bits=2", "memory.upset.scrub_s=0.1"
        adjacent, apart = self.results(
            UPSETS, *settings, "platform.memory.interleave=[1, 2]", "trials=1000"
        )
        self.assertEqual(adjacent["flips"], apart["flips"])
        # One strike in 13 straddles two codewords.
        self.assertAlmostEqual(int(adjacent["flips_detected"]) / int(adjacent["flips"]), 12 / 13, 1)
        self.assertGreater(int(apart["flips_corrected"]) / int(apart["flips"]), 0.98)

    def test_a_scrub_costs_time_and_energy(self):
        never, often, always = self.results(
            UPSETS, "memory.upset.scrub_s=[1 day, 1e-5, 1e-8]", "trials=2"
        )
        duty = float(often["scrub_time_s"]) / 1e-5
        self.assertAlmostEqual(
            float(often["throughput_hz"]) / float(never["throughput_hz"]), 1 - duty
        )
        self.assertGreater(float(often["latency_s"]), float(never["latency_s"]))
        extra_j = float(often["dynamic_energy_j"]) - float(never["dynamic_energy_j"])
        self.assertTrue(math.isclose(extra_j, float(often["scrub_energy_j"]), rel_tol=1e-6))
        # Both pay the same for one scrub.
        each_j = [
            float(row["scrub_energy_j"])
            * float(row["throughput_hz"])
            * float(row["memory.upset.scrub_s"])
            for row in (never, often)
        ]
        np.testing.assert_allclose(*each_j)
        self.assertIn("no time to infer", always["note"])

    def test_a_rate_may_be_given_in_fit(self):
        (row,) = self.results(
            UPSETS, "memory.upset.rate_per_bit_s=360 FIT/Mbit", "memory.upset.scrub_s=1 year"
        )
        self.assertAlmostEqual(float(row["upset_fit_per_mbit"]), 360)
        # No trial meets a strike, and the rate itself bounds the harm: 2,048 bits for half a year.
        self.assertAlmostEqual(float(row["silent_rate_high"]) / (1e-16 * 2048 * 15_778_800), 1)

    def test_upsets_need_a_rate_and_a_period(self):
        self.write("bare.yaml", HARD + "memory: {faults: upset}\n")
        self.assertIn("scrub_s", self.hdsim("run", "bare.yaml", status=2).stderr)


class Replay(ProgramTest):
    def test_an_exported_map_gives_the_trials_predictions(self):
        study = UPSETS + "trials: 1\nfirst_trial: 7\n"
        for settings in (
            ["memory.faults=permanent", "memory.voltage=0.36", "memory.protection=bit-mask"],
            [
                "memory.faults=[defect, upset]",
                "memory.defect.shape=row",
                "memory.protection=secded",
                "memory.upset.scrub_s=200",
                "memory.sites=[classes, items, query]",
            ],
            ["memory.faults=defect", "memory.defect.count=0"],
        ):
            (drawn,) = self.results(study, *settings)
            self.hdsim(
                "export", "input.yaml", "--faults", "map.csv", *(f"--set={one}" for one in settings)
            )
            self.assertEqual(bool(self.rows("map.csv")), drawn["predictions_changed"] != "0")
            (again,) = self.results(
                study, *settings, "memory.faults=map", "memory.map.file=map.csv"
            )
            for name in "predictions_hash", "flips", "flips_silent", "alarms":
                self.assertEqual(again[name], drawn[name])

    def test_a_named_cell_is_the_same_word_under_any_protection(self):
        self.write("input.yaml", HARD)
        self.hdsim("export", "input.yaml", "-o", "model.npz")
        word = int(np.load(self.folder / "model.npz")["classes"][2, 41])
        lines = [f"2;41;{bit};stuck at one" for bit in range(8)]
        self.write("map.csv", "Chip 3\n\nClass;Dimension;Bit;Effect\n" + "\n".join(lines))
        for row in self.results(HARD, PROTECTIONS, "memory.map.file=map.csv"):
            self.assertEqual(int(row["flips"]), (~word & 255).bit_count() * int(row["inferences"]))

    def test_a_map_is_read_however_it_was_saved(self):
        hashes = set()
        for text in (
            "class,dimension,bit,effect\n2,41,7,stuck-at-1\n",
            "bank,row,class,dim,bit,type\n9,9,2,41,7,SA1\n",
            "class\tdimension\tbit\tstuck_at\n2.0\t41.0\t7.0\t1.0\n",
        ):
            self.write("map.csv", text)
            (row,) = self.results(HARD, "memory.map.file=map.csv", "memory.protection=word-mask")
            hashes.add((row["predictions_hash"], row["flips_silent"], row["flips_masked"]))
        self.assertEqual(len(hashes), 1)
        self.write("map.csv", "# chip 7\nClass,Dimension,Bit\n")
        self.assertEqual(self.results(HARD, "memory.map.file=map.csv")[0]["flips"], "0")

    def test_a_map_vouches_for_the_classes_alone(self):
        self.write("map.csv", "class,dimension,bit,voltage\n0,5,0,0.4\n")
        rows = self.results(
            HARD + "sweep: {memory.sites: [[classes], [classes, items]]}\n",
            "memory.map.file=map.csv",
            "memory.voltage=0.4",
        )
        self.assertEqual(column(rows, "meets_goal"), [1, 0])

    def test_a_cell_that_is_not_there_is_refused_with_its_line(self):
        self.write("input.yaml", HARD + "memory: {map: {file: map.csv}}\n")
        for cell, cause in (
            ("classes,4,0,0", "class counts"),
            ("classes,0,64,0", "dimension counts"),
            ("classes,0,0,8", "bit counts"),
            ("items,0,0,0", "memory.sites"),
        ):
            self.write("map.csv", f"site,class,dimension,bit\nclasses,0,1,1\n{cell}\n")
            self.assertRegex(
                self.hdsim("run", "input.yaml", status=2).stderr, f"map.csv:3: {cause}"
            )

    def test_an_export_needs_one_trial_and_spares_other_files(self):
        self.write("input.yaml", HARD)
        self.write("mine.csv", "voltage,bank,row,bit\n")
        for file, setting, cause in (
            ("map.csv", "memory.faults=transient", "do not last"),
            ("map.csv", "memory.voltage=[0.4, 0.5]", "2 points"),
            ("mine.csv", "memory.faults=defect", "exported map"),
        ):
            done = self.hdsim("export", "input.yaml", "--faults", file, "--set", setting, status=2)
            self.assertIn(cause, done.stderr)


def exact_answers(dots, norms):
    """The best class of each row of dots, in Python's integers. The first wins a tie."""
    scale = math.prod(norm for norm in norms if norm)
    weights = np.array([scale // norm if norm else 0 for norm in norms], dtype=object)
    dots = dots.astype(object)
    return np.argmax(dots * abs(dots) * weights, axis=1)


def brute_force(classes, queries, bits, stored_norms):
    def answers(words):
        norms = ((classes if stored_norms else words).astype(object) ** 2).sum(axis=1)
        return exact_answers(queries @ words.T, norms)

    clean = answers(classes)
    changed = np.zeros((len(classes), bits), dtype=int)
    for label, dimension, bit in np.ndindex(*classes.shape, bits):
        words = classes.copy()
        code = (int(words[label, dimension]) % 2**bits) ^ (1 << bit)
        words[label, dimension] = (
            -words[label, dimension] if bits == 1 else code - (code >> (bits - 1) << bits)
        )
        changed[label, bit] += np.sum(answers(words) != clean)
    return changed


class Vulnerability(ProgramTest):
    def test_the_table_equals_a_brute_force(self):
        for bits, encoder, norms in (
            (1, "locality", "read"),
            (2, "dense", "read"),
            (5, "banded", "stored"),
            (8, "id-level", "read"),
            (32, "locality", "read"),
        ):
            study = HARD.replace("64,", f"16, bits: {bits}, encoder: {encoder},")
            self.results(study + f"memory: {{vulnerability: true, norms: {norms}}}\n")
            self.hdsim("export", "input.yaml", "-o", "model.npz")
            model = np.load(self.folder / "model.npz")
            classes, queries = (model[name].astype(np.int64) for name in ("classes", "queries"))
            expected = brute_force(classes, queries, bits, norms == "stored").ravel()
            table = self.rows("out/vulnerability.csv")
            self.assertGreater(expected.sum(), 0)
            self.assertEqual(column(table, "changed"), expected.tolist())
            np.testing.assert_allclose(column(table, "vulnerability"), expected / queries.size)


@unittest.skipUnless(os.environ.get("HDSIM_DATA"), "needs CARDIO in $HDSIM_DATA")
class ShippedStudies(ProgramTest):
    def test_only_a_code_passes_the_safety_review(self):
        self.hdsim("run", SOURCE / "configs/studies/safety-review.yaml", "-o", "out")
        rows = self.rows("out/results.csv")
        failing = {row["memory.protection"] for row in rows if row["meets_goal"] == "0"}
        self.assertEqual(failing, {"none", "word-mask", "bit-mask"})


if __name__ == "__main__":
    unittest.main()
