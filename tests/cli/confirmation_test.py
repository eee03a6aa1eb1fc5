"""Conditions, seeds and classes: what keeps a decision from being luck."""

import re
import statistics
import unittest
from collections import Counter

import numpy as np
from harness import ProgramTest

FILES = "dataset: {train: train.csv, test: test.csv}\nmodel: {dimensions: 400, epochs: 3}\n"


def numbers(rows, column):
    return [float(row[column]) for row in rows]


class DecisionTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.random = np.random.default_rng(1)
        self.centres = self.random.normal(0, 0.55, (4, 30))
        self.write_rows("train.csv", 1200)
        self.write_rows("test.csv", 1200)

    def write_rows(self, name, count, shares=(0.25,) * 4, noise=1.0):
        labels = self.random.choice(len(shares), count, p=shares)
        features = self.centres[labels] + self.random.normal(0, noise, (count, 30))
        lines = (
            ",".join([*(f"{value:.3f}" for value in row), "abcd"[label]])
            for row, label in zip(features, labels, strict=True)
        )
        self.write(name, "\n".join(lines))

    def decision(self, folder="out"):
        return " ".join(self.hdsim("report", folder).stdout.split())

    def has_best(self):
        return (self.folder / "out/best.yaml").exists()

    def rerun_best(self, *settings):
        self.hdsim("run", "out/best.yaml", "-o", "best", *(f"--set={one}" for one in settings))
        return self.rows("best/results.csv")


class Conditions(DecisionTest):
    def test_a_design_must_pass_under_every_condition(self):
        rows = self.results(FILES, "memory.ber=[1e-6, 0.1]", "memory.safe_bits=[0, 8]")
        self.assertEqual([row["meets_goal"] for row in rows], ["1", "1", "0", "1"])
        self.assertIn("under both conditions has memory.safe_bits=8.", self.decision())

    def test_a_study_of_conditions_has_one_design(self):
        self.write_rows("noisy.csv", 600, noise=3)
        for kind, hard, settings in [
            ("memory.ber=0", "memory.ber=0.2", ["memory.ber=[0, 0.2]"]),
            (
                "memory.bit_positions=0",
                "memory.bit_positions=7",
                ["memory.ber=0.1", "sweep.memory.bit_positions=[0, 7]"],
            ),
            (
                "dataset.test=test.csv",
                "dataset.test=noisy.csv",
                ["dataset.test=[test.csv, noisy.csv]", "goal.min_accuracy=0.8"],
            ),
            (
                "workload.rate_hz=1000",
                "workload.rate_hz=1000000000",
                ["workload.rate_hz=[1e3, 1e9]"],
            ),
        ]:
            with self.subTest(hard):
                self.results(FILES, *settings)
                decision = self.decision()
                self.assertIn(f"passes under {kind}. It does not under {hard}.", decision)
                self.assertIn(f"What hurts most is {hard}.", decision)
                self.assertIn("The design is not ", decision)
                self.assertFalse(self.has_best())

    def test_the_best_is_written_at_its_hardest_condition(self):
        rows = self.results(FILES, "platform.prices.add_pj=[0.001, 0.1, 0.01]")
        self.assertEqual(self.rerun_best()[0]["energy_j"], rows[1]["energy_j"])

    def test_the_hardest_condition_may_be_the_one_nearest_the_deadline(self):
        delays = "sweep.platform.delay=[none, [[0.5, 3], [0.8, 1]]]"
        _, slow = self.results(FILES, "memory.voltage=0.6", delays)
        limit_s = 1.01 * float(slow["latency_s"])
        goal = f"goal={{max_loss: 0.1, max_latency_s: {limit_s}, minimize: area}}"
        self.results(FILES, "memory.voltage=0.6", delays, goal)
        self.assertEqual(self.rerun_best()[0]["latency_s"], slow["latency_s"])

    def test_designs_on_different_data_are_not_compared(self):
        self.write_rows("easy.csv", 600, noise=0.1)
        cases = "{dataset.test: easy.csv, model.bits: 1}, {dataset.test: test.csv, model.bits: 8}"
        self.results(FILES, f"sweep.cases=[{cases}]")
        self.assertIn("No design was tried on all", self.decision())
        self.assertFalse(self.has_best())

    def test_a_searched_voltage_serves_every_condition(self):
        rows = self.results(FILES, "memory.voltage=vmin", "platform.curve=[fdx22, 40nm]")
        own = numbers(self.rows("out/vmin.csv"), "vmin_high_v")
        self.assertGreater(own[1], own[0] + 0.05)
        (voltage,) = {*numbers(rows, "voltage_v"), *numbers(self.rerun_best(), "voltage_v")}
        self.assertGreaterEqual(voltage, own[1])

    def test_imports_are_held_against_the_best_of_them(self):
        for name, dimensions in [("poor", 4), ("good", 400)]:
            self.write("s.yaml", FILES)
            self.hdsim(
                "export", "s.yaml", "-o", f"{name}.npz", f"--set=model.dimensions={dimensions}"
            )
        poor, good = self.results("sweep: {model.import: [poor.npz, good.npz]}")
        self.assertLess(float(poor["on_chip_energy_j"]), float(good["on_chip_energy_j"]))
        self.assertIn("has model.import=good.npz", self.decision())

        cases = "{model.import: poor.npz}, {dataset: {train: train.csv, test: test.csv}}"
        rows = self.results(f"sweep: {{cases: [{cases}]}}")
        self.assertEqual([row["meets_goal"] for row in rows], ["0", "1"])


class Seeds(DecisionTest):
    NARROW = ("model.dimensions=24", "model.bits=1")

    def test_swept_seeds_are_pooled(self):
        accuracies = numbers(self.results(FILES, *self.NARROW, "seed={from: 1, to: 6}"), "accuracy")
        mean = statistics.mean(accuracies)
        for goal, meets in [((mean + max(accuracies)) / 2, "0"), (mean - 0.001, "1")]:
            settings = [f"goal.min_accuracy={goal}", "goal.fresh_seeds=0"]
            rows = self.results(FILES, *self.NARROW, "seed={from: 1, to: 6}", *settings)
            self.assertEqual({row["meets_goal"] for row in rows}, {meets})
            self.assertEqual(self.has_best(), meets == "1")
            self.assertIn(f"It is {100 * mean:.2f}% accurate", self.decision())

    def test_a_row_is_the_mean_of_its_replicates(self):
        settings = [*self.NARROW, "memory.ber=0.01", "model.prune.fraction=0.5"]
        seeds = self.results(FILES, *settings, "seed=[4, 5, 6]", out="seeds")
        (row,) = self.results(FILES, *settings, "seed=4", "replicates=3")
        for column in ("accuracy", "accuracy_clean", "loss", "energy_j", "balanced_accuracy"):
            self.assertAlmostEqual(float(row[column]) / statistics.mean(numbers(seeds, column)), 1)
        self.assertAlmostEqual(
            float(row["accuracy_sd"]), statistics.stdev(numbers(seeds, "accuracy"))
        )
        self.assertEqual(int(row["inferences"]), sum(numbers(seeds, "inferences")))
        self.assertEqual(self.rows("out/replicates.csv"), self.rows("seeds/replicates.csv"))

    def test_a_lucky_seed_wins_nothing(self):
        rows = self.results(FILES, *self.NARROW, "seed={from: 1, to: 20}", out="seeds")
        lucky = max(rows, key=lambda row: float(row["accuracy"]))
        settings = [
            f"seed={lucky['seed']}",
            f"goal.min_accuracy={float(lucky['accuracy']) - 0.002}",
        ]
        narrow, wide = self.results(FILES, "model.bits=1", "model.dimensions=[24, 1000]", *settings)
        self.assertEqual(
            (narrow["meets_goal"], narrow["confirmed"], wide["confirmed"]), ("1", "0", "1")
        )
        self.assertRegex(self.decision(), "has model.dimensions=1000.* failed on fresh seeds: 1")

    def test_the_interval_covers_the_draw_of_the_rows(self):
        self.hdsim("export", self.write("s.yaml", FILES), "-o", "m.npz")
        (row,) = self.results("model.import: m.npz\nmemory.ber: 0")
        low, high = re.search(r"interval (\S+) to (\S+?)\)", self.decision()).groups()
        share = float(row["accuracy"])
        width = 2 * 1.96 * (share * (1 - share) / 1200) ** 0.5
        self.assertAlmostEqual((float(high) - float(low)) / 100, width, delta=0.001)

    def test_the_rows_that_test_limit_left_confirm(self):
        for limit, words in [
            (200, "1000 test rows that did not choose it"),
            (1100, "1200 test rows."),
        ]:
            self.results(FILES, f"dataset.test_limit={limit}")
            self.assertIn(f"fresh seeds on {words}", self.decision())

    def test_a_searched_voltage_rises_until_fresh_seeds_pass(self):
        rows = self.results(FILES, "seed={from: 1, to: 12}", out="seeds")
        accuracies = numbers(rows, "accuracy")
        lucky = 1 + accuracies.index(max(accuracies))
        goal = statistics.mean(accuracies) - 0.007
        settings = [f"seed={lucky}", f"goal.min_accuracy={goal}", "memory.voltage=vmin"]
        (hasty,) = self.results(FILES, *settings, "goal.fresh_seeds=0", out="hasty")
        (row,) = self.results(FILES, *settings)
        self.assertGreater(float(row["voltage_v"]), float(hasty["voltage_v"]))
        self.assertGreaterEqual(float(row["accuracy_confirmed"]), goal)
        (best,) = self.rerun_best()
        for column in ("voltage_v", "predictions_hash", "on_chip_energy_j"):
            self.assertEqual(best[column], row[column])

    def test_with_validation_no_test_label_steers(self):
        settings = [
            "dataset.validation=0.25",
            "memory.voltage=vmin",
            "model.dimensions=[16, 100, 400]",
        ]
        steered = ("accuracy_validation", "voltage_v", "meets_goal", "confirmed")
        rows = self.results(FILES, *settings)
        self.assertEqual(self.rows("out/phases.csv")[0]["samples"], "900")
        winner = re.search(r"has model\S+, at \S+ V", self.decision())[0]
        self.write("test.csv", self.read("test.csv").translate(str.maketrans("abcd", "bcda")))
        for row, other in zip(rows, self.results(FILES, *settings), strict=True):
            self.assertEqual([row[name] for name in steered], [other[name] for name in steered])
            self.assertLess(float(other["accuracy"]), 0.3)
        self.assertIn(winner, self.decision())

    def test_a_tie_and_a_small_test_set_are_named(self):
        self.results(FILES, "model.epochs=[3, 4]")
        self.assertRegex(self.decision(), r"runner-up, model.epochs=\d, cannot be told apart")
        self.assertNotIn("too small", self.decision())
        self.write_rows("test.csv", 40)
        self.results(FILES, "model.dimensions=[4, 400]")
        self.assertIn("test set is too small to decide", self.decision())
        self.assertNotIn("runner-up", self.decision())

    def test_a_runner_up_is_held_to_the_whole_goal(self):
        study = FILES + "goal: {max_loss: 0.02, minimize: memory-energy, fresh_seeds: 0}\n"
        sweep = ["model.bits=2", "memory.voltage=[0.5, 0.35]"]
        _, low = self.results(study, *sweep, "trials=1", "goal.max_loss=0.03")
        self.assertTrue(float(low["loss_low"]) < 0.03 < float(low["loss_high"]))
        self.assertIn("runner-up, memory.voltage=0.35, cannot be told apart", self.decision())
        # Its mean could be within the goal, but its yield could not.
        _, low = self.results(study, *sweep, "trials=40", "goal.min_yield=0.8")
        self.assertLess(float(low["loss_low"]), 0.02)
        self.assertLess(float(low["goal_yield_high"]), 0.3)
        self.assertIn("has memory.voltage=0.5.", self.decision())
        self.assertNotIn("runner-up", self.decision())

    def test_shards_of_replicates_merge_to_the_whole(self):
        settings = [
            "replicates=3",
            "memory.voltage=vmin",
            "model.bits=[2, 8]",
            "dataset.validation=0.2",
        ]
        self.results(FILES, *settings)
        for shard in "01":
            self.hdsim("run", "out/study.yaml", "-o", shard, "--shard", f"{shard}/2")
        self.hdsim("merge", "0", "1", "-o", "merged")
        for table in ("results.csv", "replicates.csv", "classes.csv", "confusion.csv"):
            self.assertEqual(self.read(f"merged/{table}"), self.read(f"out/{table}"))


class Classes(DecisionTest):
    def test_the_tables_equal_numpys_from_an_export(self):
        self.write_rows("test.csv", 500, shares=(0.6, 0.3, 0.1, 0))
        (row,) = self.results(FILES, "memory.ber=0")
        self.hdsim("export", "out/study.yaml", "-o", "m.npz")
        model = np.load(self.folder / "m.npz")
        classes, names = model["classes"].astype(float), model["class_names"]
        answers = np.argmax(model["queries"] @ classes.T / np.linalg.norm(classes, axis=1), axis=1)
        labels = model["labels"]

        expected = Counter(zip(names[labels], names[answers], strict=True))
        for column in ("count_clean", "count"):
            cells = self.rows("out/confusion.csv")
            self.assertEqual(
                {(c["class"], c["predicted"]): int(c[column]) for c in cells}, expected
            )
        recalls = [np.mean(answers[labels == label] == label) for label in range(3)]
        rows = self.rows("out/classes.csv")
        self.assertEqual([one["class"] for one in rows], ["a", "b", "c"])
        self.assertEqual(numbers(rows, "samples"), list(np.bincount(labels)))
        self.assertEqual(numbers(rows, "recall"), recalls)
        self.assertEqual(numbers(rows, "recall_clean"), recalls)
        self.assertAlmostEqual(float(row["balanced_accuracy"]), np.mean(recalls))
        self.assertEqual(float(row["worst_recall"]), min(recalls))

    def test_under_faults_the_tables_add_up_on_both_engines(self):
        rows = self.results(FILES, "memory.ber=0.05", "trials=2", "engine=[fast, tlm]")
        self.assertEqual(rows[0]["balanced_accuracy"], rows[1]["balanced_accuracy"])
        cells = self.rows("out/confusion.csv")
        right = sum(float(cell["count"]) for cell in cells if cell["class"] == cell["predicted"])
        self.assertAlmostEqual(right / 1200, float(rows[0]["accuracy"]))
        self.assertEqual(sum(numbers(cells, "count")), 1200)

    def test_always_answering_no_must_be_beaten(self):
        for name in ("train.csv", "test.csv"):
            self.write_rows(name, 1500, shares=(0.96, 0.04), noise=6)
        rows = self.results(FILES, "model.bits=[1, 8]")
        self.assertEqual({row["meets_goal"] for row in rows}, {"0"})
        self.assertRegex(
            self.decision(),
            "No design is .* better than the commonest class .* Class b suffers most",
        )
        self.assertFalse(self.has_best())

    def test_the_class_named_does_not_depend_on_how_the_seeds_are_given(self):
        named = set()
        for seeds in ("seed=[1, 2, 3]", "seed=[3, 2, 1]", "replicates=3"):
            self.results(FILES, "memory.ber=0.05", "goal.fresh_seeds=0", seeds)
            named.add(re.search(r"Class \w suffers most.*?rows", self.decision())[0])
        self.assertEqual(len(named), 1)

    def test_a_class_without_test_rows_is_named(self):
        self.write_rows("test.csv", 500, shares=(0.6, 0.3, 0.1, 0))
        self.results(FILES, "goal.min_recall=0.5")
        self.assertIn("it has no row of class d", self.decision())

    def test_a_goal_for_the_recall(self):
        for name in ("train.csv", "test.csv"):
            self.write_rows(name, 3000, shares=(0.6, 0.3, 0.08, 0.02), noise=0.7)
        settings = ["goal.min_accuracy=0.7", "memory.voltage=vmin"]
        (lax,) = self.results(FILES, *settings)
        (row,) = self.results(FILES, *settings, "goal.min_recall=0.4")
        self.assertLess(float(lax["worst_recall"]), 0.4)
        self.assertGreaterEqual(round(float(row["worst_recall"]), 9), 0.4)
        self.assertEqual(row["confirmed"], "1")


class Figures(DecisionTest):
    def test_with_delays_the_search_finds_the_cheapest_voltage(self):
        settings = ["platform.delay=[[0.35, 60], [0.6, 3], [0.8, 1]]", "goal.fresh_seeds=0"]
        grid = self.results(
            FILES, *settings, "memory.voltage={from: 0.8, to: 0.35, step: 0.005}", out="grid"
        )
        limit_s = 1.5 * float(grid[0]["latency_s"])
        for goal, column, most_s in [
            ([], "on_chip_energy_j", 1),
            (
                ["goal.minimize=memory-energy", f"goal.max_latency_s={limit_s}"],
                "memory_energy_j",
                limit_s,
            ),
        ]:
            allowed = [
                row
                for row in grid
                if row["meets_goal"] == "1" and float(row["latency_s"]) <= most_s
            ]
            (row,) = self.results(FILES, *settings, "memory.voltage=vmin", *goal)
            self.assertEqual(row["meets_goal"], "1")
            self.assertEqual(float(row[column]), min(numbers(allowed, column)))
            self.assertGreater(float(row["voltage_v"]), 0.5)

    def test_the_goals_yield_is_a_column(self):
        settings = ["model.dimensions=[8, 400]", "memory.voltage=0.5", "goal.min_yield=0.9"]
        poor, good = self.results(FILES, *settings)
        self.assertGreater(float(poor["yield"]), 0.9)
        self.assertEqual((poor["goal_yield"], good["goal_yield"]), ("0", good["yield"]))

    def test_no_yield_without_chips(self):
        self.assertEqual(
            {row["yield"] for row in self.results(FILES, "memory.ber=[0, 0.01]")}, {""}
        )

    def test_lanes_that_a_code_takes_are_shown(self):
        self.write("s.yaml", FILES + "sweep: {memory.protection: [none, parity]}")
        printed = self.hdsim("run", "s.yaml", "-o", "out").stdout
        # Eight ninths of 256 are 227.6, and the lanes never outrun the port.
        self.assertRegex(printed, r"lanes .*\n +none +256 .*\n +parity +227 ")
        self.assertIn("227 lanes in place of 256", self.rows("out/results.csv")[1]["note"])

    def test_a_plain_miss_is_not_called_unsure(self):
        self.results(FILES, "memory.ber=0.4", "goal.min_accuracy=0.8")
        self.assertIn("The design is not at least 80% accurate.", self.decision())


if __name__ == "__main__":
    unittest.main()
