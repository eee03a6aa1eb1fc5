"""What hdsim writes is whole, belongs to one study and replaces nothing of the user's."""

import os
import re
import resource
import subprocess
import unittest

from harness import PROGRAM, SMALL, ProgramTest

RUN = ("run", "input.yaml", "-o", "out")


class Outputs(ProgramTest):
    def test_a_users_study_beside_a_store_is_kept(self):
        self.results(SMALL)
        for name in ("out/study.yaml", "out/best.yaml"):
            ours = self.read(name)
            for theirs in (SMALL, ours.replace("epochs: 3", "epochs: 4")):
                self.write(name, theirs)
                for command in (RUN, ["report", "out"]):
                    self.assertIn(name, self.hdsim(*command, status=2).stderr)
                self.assertEqual(self.read(name), theirs)
            self.write(name, ours)
        self.write("out/study.yaml", SMALL)
        self.hdsim("run", "out/study.yaml", "-o", "out", status=2)

    def test_the_folders_own_study_can_be_edited_and_run(self):
        self.results(SMALL)
        self.write("out/study.yaml", self.read("out/study.yaml").replace("epochs: 3", "epochs: 4"))
        self.hdsim("run", "out/study.yaml", "-o", "out")
        self.assertIn("epochs: 4", self.read("out/study.yaml"))

    def test_a_full_standard_output_is_a_failure(self):
        self.write("input.yaml", SMALL)
        for command in (RUN, ["check", "input.yaml"], ["schema"], ["--help"]):
            with open("/dev/full", "w") as full:
                done = subprocess.run(
                    [PROGRAM, *command],
                    cwd=self.folder,
                    stdout=full,
                    stderr=subprocess.PIPE,
                    check=False,
                )
            self.assertEqual(done.returncode, 1, command)
            self.assertIn(b"cannot write", done.stderr)

    def test_nothing_of_an_earlier_study_stays(self):
        self.write("input.yaml", SMALL)
        self.hdsim(*RUN, "--trace")
        self.hdsim("report", "out")
        self.assertTrue((self.folder / "out/trace-infer.vcd").exists())

        def leave_no_room_for_the_report():
            resource.setrlimit(resource.RLIMIT_FSIZE, (300_000, 300_000))

        failed = self.hdsim(
            *RUN, "--set=model.bits=2", status=1, preexec_fn=leave_no_room_for_the_report
        )
        self.assertRegex(failed.stderr, "report.html: File too large")
        self.assertEqual([*self.folder.glob("out/trace*"), *self.folder.glob("out/report*")], [])

    def test_the_estimate_of_memory_covers_the_trials(self):
        self.write(
            "input.yaml",
            SMALL
            + "dataset.test_limit: 5\nmemory.voltage: 0.42\ntrials: 100000\ngoal.fresh_seeds: 0",
        )
        printed = self.hdsim("check", "input.yaml", "--jobs=1").stdout
        estimate = 1e6 * float(re.search(r"about ([\d.]+) MB", printed)[1])
        process = subprocess.Popen(
            [PROGRAM, *RUN, "--jobs=1"], cwd=self.folder, stdout=subprocess.DEVNULL
        )
        _, process.returncode, usage = os.wait4(process.pid, 0)
        self.assertEqual(process.returncode, 0)
        self.assertTrue(1 < estimate / (1024 * usage.ru_maxrss) < 2, (estimate, usage.ru_maxrss))


if __name__ == "__main__":
    unittest.main()
