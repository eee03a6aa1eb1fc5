"""hdsim run, check, report and export on small studies."""

import json
import os
import pty
import subprocess
import unittest
from collections import defaultdict

from harness import CAMPAIGN, PROGRAM, SMALL, ProgramTest

TABLES = [
    "results.csv",
    "phases.csv",
    "energy.csv",
    "modules.csv",
    "blocks.csv",
    "vmin.csv",
    "pareto.csv",
]
TRIAL_COLUMNS = [
    "predictions_hash",
    "accuracy",
    "flips",
    "flips_masked",
    "flips_silent",
    "loss_high",
]


class Run(ProgramTest):
    def assert_same_tables(self, first, second):
        for table in TABLES:
            self.assertEqual(self.read(f"{first}/{table}"), self.read(f"{second}/{table}"), table)

    def test_rows_follow_the_sweep_and_the_papers_energy_model(self):
        rows = self.results(CAMPAIGN)
        self.assertEqual(
            ",".join(list(rows[0])[:16]),
            "model.bits,memory.protection,memory.voltage,accuracy,accuracy_clean,loss,loss_low,"
            "loss_high,ber,inferences,flips,latency_s,throughput_hz,energy_j,memory_energy_j,"
            "memory_saving",
        )
        self.assertEqual(len(rows), 36)
        self.assertEqual(
            [row["memory.voltage"] for row in rows[:6]],
            ["0.46", "0.44", "0.42", "0.4", "0.38", "0.36"],
        )
        for row in rows:
            self.assertEqual(row["inferences"], "180")
            self.assertAlmostEqual(
                float(row["accuracy_clean"]) - float(row["loss"]), float(row["accuracy"])
            )
            if razor := {"none": 1, "bit-mask": 1.128}.get(row["memory.protection"]):
                saving = 1 - razor * (float(row["memory.voltage"]) / 0.8) ** 2
                self.assertAlmostEqual(float(row["memory_saving"]), saving)

    def test_the_energy_tables_add_up(self):
        (row,) = self.results(SMALL)
        total_j = defaultdict(float)
        for item in self.rows("out/energy.csv"):
            total_j[item["phase"]] += float(item["count"]) * float(item["price_j"])
        phases = {phase["phase"]: phase for phase in self.rows("out/phases.csv")}
        self.assertEqual(list(phases), ["encode", "train", "retrain", "infer"])
        for name, phase in phases.items():
            self.assertAlmostEqual(total_j[name] / float(phase["energy_j"]), 1)
        self.assertAlmostEqual(total_j["infer"] / 60 / float(row["energy_j"]), 1)

    def test_jobs_the_resolved_study_and_the_store_give_the_same_bytes(self):
        self.write("s.yaml", CAMPAIGN)
        self.hdsim("run", "s.yaml", "-o", "one", "--jobs", "1")
        self.hdsim("run", "one/study.yaml", "-o", "three", "--jobs", "3")
        self.assert_same_tables("one", "three")
        for table in TABLES:
            (self.folder / "three" / table).unlink()
        self.hdsim("report", "three")
        self.assert_same_tables("one", "three")

    def test_jobs_that_share_one_points_trials_give_the_same_bytes(self):
        for index, memory in enumerate(
            ["{voltage: 0.38}", "{voltage: vmin}", "{voltage: 0.38, faults: permanent}"]
        ):
            self.write("s.yaml", f"{SMALL}memory: {memory}\ntrials: 101\ngoal: {{max_loss: 0.2}}")
            for jobs in ("1", "3"):
                self.hdsim("run", "s.yaml", "-o", f"{index}-{jobs}", "--jobs", jobs)
            self.assertEqual(
                self.read(f"{index}-1/results.csv"), self.read(f"{index}-3/results.csv")
            )

    def test_the_engines_agree(self):
        study = (
            SMALL
            + """\
trials: 1
sweep:
  model.bits: [1, 5, 32]
  memory.protection: [none, word-mask, bit-mask, parity, secded]
  cases:
    - {memory.ber: [1e-4, 0.1]}
    - {memory.ber: 0.01, memory.faults: permanent}
  engine: [fast, tlm]
"""
        )
        rows = self.results(study)
        self.assertGreater(len({row["predictions_hash"] for row in rows}), 10)
        for fast, tlm in zip(rows[::2], rows[1::2], strict=True):
            self.assertEqual(
                [fast[name] for name in TRIAL_COLUMNS], [tlm[name] for name in TRIAL_COLUMNS]
            )

    def test_an_infeasible_point_is_marked_and_the_sweep_goes_on(self):
        rows = self.results(
            SMALL,
            "platform.preset=kc705",
            "memory.voltage=[0.5,0.6]",
            "platform.device.bram36=[2,445]",
        )
        self.assertEqual([row["status"] for row in rows], ["infeasible"] * 3 + ["ok"])
        self.assertIn("crashes below 0.53 V", rows[1]["note"])
        self.assertRegex(rows[2]["note"], r"needs \d+ BRAM36, the device has 2")
        self.assertEqual(rows[2]["accuracy"], "")

    def test_an_export_imported_again_gives_the_same_results(self):
        for bits in (1, 2, 8, 32):
            settings = [f"model.bits={bits}", "memory.ber=0.01"]
            (trained,) = self.results(SMALL, *settings)
            self.hdsim("export", "out/study.yaml", "-o", "model.npz")
            (imported,) = self.results("model: {import: model.npz}", *settings)
            self.assertEqual(imported["agreement"], "1")
            for column in [*TRIAL_COLUMNS, "accuracy_clean", "memory_energy_j"]:
                self.assertEqual(trained[column], imported[column], f"{column} at {bits} bits")

    def test_online_learning_is_a_phase_of_its_own(self):
        fast, tlm = self.results(
            SMALL, "workload.online_refresh=8", "engine=[fast,tlm]", "trials=1"
        )
        self.assertEqual(fast["accuracy_online"], tlm["accuracy_online"])
        self.assertGreater(float(fast["accuracy_online"]), 0.4)
        self.assertIn("online", [phase["phase"] for phase in self.rows("out/phases.csv")])

    def test_a_finished_study_can_be_traced(self):
        self.results(SMALL)
        self.hdsim("run", "input.yaml", "-o", "out", "--trace")
        self.assertIn("$enddefinitions", self.read("out/trace-infer.vcd"))
        self.assertTrue(json.loads(self.read("out/trace-infer.json"))["traceEvents"])

    def test_what_check_prints_is_a_study(self):
        printed = self.hdsim("check", self.write("s.yaml", CAMPAIGN)).stdout
        self.assertRegex(printed, r"36 points; needs about .*B of memory")
        self.assertEqual(self.hdsim("check", self.write("again.yaml", printed)).stdout, printed)

    def test_the_terminal_stays_short_and_narrow(self):
        self.write(
            "s.yaml",
            CAMPAIGN + "  model.quantizer: [clip, scale]\n  memory.norms: [read, stored]\n",
        )
        lines = self.hdsim("run", "s.yaml").stdout.splitlines()
        self.assertLess(len(lines), 30)
        self.assertLessEqual(max(map(len, lines)), 100)
        self.assertEqual(lines[-1], "Report: results/s/report.html")

    def test_only_a_terminal_gets_a_progress_bar(self):
        self.assertEqual(self.hdsim("run", self.write("s.yaml", SMALL), "-o", "piped").stderr, "")
        screen, terminal = pty.openpty()
        subprocess.run(
            [PROGRAM, "run", "s.yaml"],
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
            stderr=terminal,
            check=True,
        )
        self.assertRegex(os.read(screen, 4096).decode(), r"\[#+\.*\] +\d+%")
        os.close(screen)
        os.close(terminal)


if __name__ == "__main__":
    unittest.main()
