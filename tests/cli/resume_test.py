"""No finished work is lost, and no stale result is reused."""

import os
import random
import resource
import shutil
import signal
import sqlite3
import time
import unittest
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from harness import CAMPAIGN, SMALL, ProgramTest

LONG = (
    SMALL
    + """\
trials: 40
sweep:
  model.bits: [8, 16]
  memory.voltage: {from: 0.44, to: 0.35, step: 0.0005}
"""
)


class Resume(ProgramTest):
    @contextmanager
    def held_midway(self, *options):
        """Starts a run, and once it has finished a new point keeps it from committing another."""
        store = f"file:{self.folder}/out/results.sqlite?mode=rw"
        before = None if (self.folder / "out/results.sqlite").exists() else 0
        process = self.start("run", "input.yaml", "-o", "out", *options)
        while process.poll() is None:
            with (
                suppress(sqlite3.OperationalError),
                closing(sqlite3.connect(store, uri=True, timeout=0)) as reader,
            ):
                reader.execute("BEGIN")
                (finished,) = reader.execute("SELECT count(*) FROM points").fetchone()
                before = finished if before is None else before
                if finished > before:
                    yield process
                    return
            time.sleep(0.001)
        yield process

    def assert_resumes(self):
        self.hdsim("run", "input.yaml", "-o", "out")
        self.assertEqual(self.read("out/results.csv"), self.read("whole/results.csv"))

    def test_twenty_kills_change_no_byte(self):
        self.results(LONG, out="whole")
        moments = random.Random(1)
        kills = 0
        while kills < 20:
            if kills % 2 == 1:
                with self.held_midway("--jobs", "2") as process:
                    pass
            else:
                process = self.start("run", "input.yaml", "-o", "out", "--jobs", "2")
            time.sleep(moments.uniform(0, 0.02 if kills % 2 == 1 else 0.08))
            process.kill()
            if process.wait() == -signal.SIGKILL:
                kills += 1
            else:  # A fast machine gets through the study between kills, and then starts it anew.
                self.assertEqual(process.returncode, 0)
                self.assert_resumes()
                shutil.rmtree(self.folder / "out")
        self.assert_resumes()

    def test_an_interrupt_says_how_to_resume(self):
        self.results(LONG, out="whole")
        with self.held_midway() as process:
            process.send_signal(signal.SIGINT)
            self.assertIn("resume", process.stderr.read())
        self.assert_resumes()

    def test_a_full_disk(self):
        self.results(CAMPAIGN, out="whole")
        for limit in (4_000, 60_000, 200_000, 300_000):

            def fill_disk(limit=limit):
                resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))

            self.assertIn(
                "out/",
                self.hdsim("run", "input.yaml", "-o", "out", status=1, preexec_fn=fill_disk).stderr,
            )
        self.assert_resumes()

    def test_a_dead_worker_is_reported_with_its_point(self):
        points = len(self.results(LONG, out="whole"))
        with self.held_midway("--jobs", "2") as process:
            workers = Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text().split()
            os.kill(int(workers[0]), signal.SIGKILL)
        self.assertRegex(
            process.stderr.read(), r"model.bits=8, memory.voltage=0\.\d+ failed: its worker died"
        )
        self.assertEqual(process.wait(), 1)
        self.assertEqual(len(self.rows("out/results.csv")), points - 1)
        self.assert_resumes()

    def test_two_runs_on_one_folder(self):
        self.results(CAMPAIGN, out="whole")
        processes = [self.start("run", "input.yaml", "-o", "out") for _ in range(2)]
        self.assertEqual([process.wait() for process in processes], [0, 0])
        self.assertEqual(self.read("out/results.csv"), self.read("whole/results.csv"))

    def test_a_widened_sweep_reuses_its_points(self):
        self.results(CAMPAIGN, out="whole")
        self.results(CAMPAIGN, "sweep.memory.voltage=[0.44,0.4]")
        self.assertIn("Reused 12 of 36", self.hdsim("run", "input.yaml", "-o", "out").stderr)
        self.assert_resumes()

    def test_a_first_run_reuses_nothing_even_for_an_infeasible_search(self):
        self.write("input.yaml", SMALL + "memory: {voltage: vmin}\nplatform: {clock_mhz: 5000}\n")
        self.assertNotIn("Reused", self.hdsim("run", "input.yaml", "-o", "out").stderr)
        self.assertIn("Reused 1 of 1", self.hdsim("run", "input.yaml", "-o", "out").stderr)

    def test_a_change_reuses_nothing_stale_and_destroys_nothing(self):
        def write_data(seed):
            draw = random.Random(seed).gauss
            self.write(
                "d.csv", "".join(f"{draw(i % 2, 1)},{draw(0, 1)},{i % 2}\n" for i in range(200))
            )

        study = (
            "dataset: {train: d.csv}\nmodel: {dimensions: 64, window: 2}\nmemory: {voltage: 0.38}\n"
        )
        write_data(1)
        first = self.results(study)
        changes = [
            "seed=2",
            "trials=3",
            "model.epochs=0",
            "platform.clock_mhz=173",
            "platform.prices.add_pj=1",
        ]
        changes += ["platform.curve=40nm", "memory.protection=parity", "memory.one_to_zero_share=1"]
        for index, change in enumerate(changes):
            fresh = self.results(study, change, out=f"fresh{index}")
            self.assertNotEqual(fresh, first, change)
            self.assertEqual(self.results(study, change), fresh, change)
        write_data(2)
        self.assertEqual(self.results(study), self.results(study, out="fresh"))
        self.assertNotEqual(self.rows("out/results.csv"), first)

        (self.folder / "d.csv").unlink()
        self.hdsim("report", "out", "--study", "1")
        self.assertEqual(self.rows("out/results.csv"), first)


if __name__ == "__main__":
    unittest.main()
