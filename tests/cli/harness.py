"""What the tests of the hdsim program share."""

import csv
import importlib
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
PROGRAM = str(Path(os.environ.get("HDSIM", SOURCE / "build/hdsim")).resolve())
# Each run does its own work, and leaves nothing in the home folder.
os.environ["HDSIM_CACHE"] = "off"

SMALL = """\
dataset: {synthetic: {features: 40, classes: 5, samples: 300}}
model: {dimensions: 500, epochs: 3}
"""

CAMPAIGN = (
    SMALL
    + """\
trials: 3
sweep:
  model.bits: [2, 8]
  memory.protection: [none, bit-mask, secded]
  memory.voltage: {from: 0.46, to: 0.36, step: 0.02}
"""
)


def package():
    """The checkout's Python package, set to run the program under test."""
    os.environ["HDSIM"] = PROGRAM
    sys.path.insert(0, str(SOURCE / "python"))
    return importlib.import_module("hdsim")


def skip_all(reason):
    print(f"Skipped: {reason}")
    sys.exit(77)


class ProgramTest(unittest.TestCase):
    """Each test has a scratch folder, in which the program runs."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="hdsim-test-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)

    def write(self, name, text):
        (self.folder / name).write_text(text)
        return name

    def read(self, name):
        return (self.folder / name).read_text()

    def rows(self, name):
        with open(self.folder / name, newline="") as file:
            return list(csv.DictReader(file))

    def hdsim(self, *arguments, status=0, program=PROGRAM, **options):
        done = subprocess.run(
            [program, *arguments],
            cwd=self.folder,
            capture_output=True,
            text=True,
            check=False,
            **options,
        )
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done

    def start(self, *arguments):
        process = subprocess.Popen(
            [PROGRAM, *arguments],
            cwd=self.folder,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
        )
        self.addCleanup(process.communicate)
        self.addCleanup(process.kill)
        return process

    def results(self, study, *settings, out="out"):
        """Runs the text of a study with KEY=VALUE settings; returns the rows of results.csv."""
        self.write("input.yaml", study)
        self.hdsim("run", "input.yaml", "-o", out, *(f"--set={setting}" for setting in settings))
        return self.rows(f"{out}/results.csv")
