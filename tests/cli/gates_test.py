"""The gates judge the platform on one small design, in a library that hdsim does not ship."""

import gzip
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

from harness import SOURCE, ProgramTest, skip_all

LIBRARY = Path("/usr/share/qflow/tech/osu018/osu018_stdcells.lib")
TOY = SOURCE / "tests/gates/toy.lib"
STUDY = """\
dataset: {synthetic: {features: 16, classes: 4, samples: 100}}
model: {dimensions: 96, bits: 1, window: 6, epochs: 1}
memory: {protection: word-mask}
platform: {encoder.lanes: 8, memory.banks: 1, memory.port_bits: 24, stream.width_bits: 16}
goal: {fresh_seeds: 0}
"""


class Gates(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("study.yaml", STUDY)

    def gates(self, liberty, *options, out="out", **more):
        return self.hdsim("gates", "study.yaml", "--liberty", liberty, "-o", out, *options, **more)

    def assert_within(self, row, figure, share):
        self.assertAlmostEqual(
            float(row[f"model_{figure}"]) / float(row[figure]), 1, delta=share, msg=(figure, row)
        )

    def test_a_characterized_library_predicts_its_gates(self):
        odd = 'a "b" $(touch x); [c]'
        (self.folder / odd).mkdir()
        library = f"{odd}/cells.lib.gz"
        (self.folder / library).write_bytes(gzip.compress(LIBRARY.read_bytes()))
        self.hdsim("characterize", "--liberty", library, "-o", "mine.yaml")
        technology = "--set=platform.technology=mine.yaml"
        done = self.gates(library, technology, "--queries=6", out=odd)
        self.assertNotIn("warning", done.stderr)
        *blocks, total = self.rows(f"{odd}/gates.csv")
        self.assertEqual([row["block"] for row in blocks], ["encoder", "guard", "search"])
        for row in blocks:
            self.assert_within(row, "energy_j", 0.25)
            self.assert_within(row, "area_m2", 0.15)
            self.assert_within(row, "critical_path_s", 0.25)

        # Yosys reads the netlist with the library as it is, and finds the same area.
        shutil.copy(self.folder / odd / "netlist.v", self.folder)
        script = f"read_verilog netlist.v; stat -top hdsim_top -liberty {LIBRARY}"
        log = subprocess.check_output(["yosys", "-p", script], cwd=self.folder, text=True)
        area_um2 = float(re.findall(r"Chip area.*: (\S+)", log)[-1])
        self.assertAlmostEqual(area_um2, float(total["area_m2"]) * 1e12, delta=0.01)

        # The critical path sets the top clock, and nothing vouches for a lowered memory.
        settings = "platform.technology=mine.yaml", "platform.clock_mhz=[max, 200]"
        fastest, too_fast = self.results(STUDY, *settings, "memory.voltage=vmin")
        top_hz = 1 / float(total["model_critical_path_s"])
        self.assertAlmostEqual(float(fastest["max_clock_hz"]) / top_hz, 1)
        self.assertEqual((fastest["status"], fastest["voltage_v"]), ("ok", "1.8"))
        self.assertEqual(too_fast["status"], "infeasible")

    def test_a_users_curve_lets_the_memory_of_a_library_be_lowered(self):
        self.write("curve.csv", "voltage,ber\n1.0,1e-1\n1.4,1e-9\n1.8,1e-15\n")
        settings = "platform.technology=sky130", "platform.clock_mhz=max", "memory.voltage=vmin"
        (without,) = self.results(STUDY, *settings)
        (with_curve,) = self.results(STUDY, *settings, "platform.curve=curve.csv")
        self.assertEqual(without["voltage_v"], "1.8")
        self.assertTrue(1 <= float(with_curve["voltage_v"]) < 1.4)

    def test_an_fpga_has_about_the_luts_of_the_platform(self):
        self.gates("Xilinx7", "--set=platform.preset=kc705")
        total = self.rows("out/gates.csv")[-1]
        self.assert_within(total, "luts", 0.25)
        self.assert_within(total, "flip_flops", 0.25)
        self.assertIn("module hdsim_top", self.read("out/netlist.v"))

    def test_a_wrong_answer_fails_and_keeps_the_log(self):
        search = shutil.copytree(SOURCE / "rtl", self.folder / "edited") / "hamming_search.sv"
        search.write_text(search.read_text().replace("words ^ elements", "words | elements"))
        done = self.gates(TOY, status=1, env=os.environ | {"HDSIM_RTL": str(search.parent)})
        self.assertIn("vvp failed; its log is out/vvp.log", done.stderr)
        self.assertIn("vector 0, class 0: dot", self.read("out/vvp.log"))
        self.assertFalse((self.folder / "out/gates.csv").exists())

    def test_what_cannot_be_used_is_refused_at_once(self):
        cut = self.write("cut.lib", TOY.read_text().partition("pin (A)")[0])
        self.write("netlist.v", "mine")
        for done, cause in (
            (self.gates(cut, status=2), "cut.lib:19: this cell has no '}'"),
            (self.gates(TOY, status=2, out="."), "netlist.v"),
            (self.gates(TOY, "--set=model.bits=[1, 2]", status=2), "model.bits is swept"),
            (
                self.gates(
                    TOY,
                    "--set=platform.stream.width_bits=65536",
                    "--set=model.dimensions=400000",
                    status=2,
                ),
                "the limit is 400000",
            ),
            (self.gates(TOY, status=1, env={"PATH": ""}), "install the package yosys"),
        ):
            self.assertIn(cause, done.stderr)
        for options, cause in (
            ([TOY, TOY, "-o", "mine.yaml"], "corners must differ in voltage"),
            ([TOY, "--sram", TOY, "-o", "mine.yaml"], "no cell with a memory"),
            ([TOY, "-o", "study.yaml"], "study.yaml"),
        ):
            self.assertIn(cause, self.hdsim("characterize", "--liberty", *options, status=2).stderr)
        self.assertEqual((self.read("netlist.v"), self.read("study.yaml")), ("mine", STUDY))


if __name__ == "__main__":
    if not (LIBRARY.exists() and all(map(shutil.which, ("yosys", "sta", "iverilog")))):
        skip_all("needs yosys, opensta, iverilog and qflow-tech-osu018")
    unittest.main()
