"""hdsim regress, and hdsim's own timing baselines."""

import json
import re
import unittest
from xml.etree import ElementTree

from harness import SMALL, SOURCE, ProgramTest

# The key that adds a cycle to each module, and the figure that must then grow.
CYCLE_KEYS = {
    "encoder.pipeline_cycles": "encoder.busy_s",
    "memory.latency_cycles": "memory.busy_s",
    "guard.latency_cycles": "guard.busy_s",
    "search.pipeline_cycles": "search.busy_s",
    "trainer.pipeline_cycles": "trainer.busy_s",
    "controller.access_cycles": "registers.busy_s",
    "controller.start_cycles": "controller.busy_s",
    # A stage of the bus delays a burst, and occupies no channel.
    "bus.latency_cycles": "latency_s",
    "ddr.controller_cycles": "ddr.busy_s",
    "ddr.timing.cl": "ddr.busy_s",
}

TOP = '{"hdsim_baseline": 1, "points": {"p": {\n'


class Regress(ProgramTest):
    def regress(self, *arguments, status=0):
        return self.hdsim("regress", "s.yaml", "--baseline", "b.json", *arguments, status=status)

    def test_both_presets_hold_their_baselines(self):
        for preset in ("fdx22", "kc705"):
            stem = SOURCE / "tests/regress" / preset
            self.hdsim("regress", f"{stem}.yaml", "--baseline", f"{stem}.json")

    def test_one_more_cycle_in_any_module_is_drift(self):
        self.write("s.yaml", SMALL)
        for key, figure in CYCLE_KEYS.items():
            with self.subTest(key):
                self.regress("--update", "--set", f"platform.{key}=12")
                printed = self.regress(
                    f"--set=platform.{key}=13", f"--only=*.{figure}", status=1
                ).stdout
                self.assertRegex(printed, rf"\.{re.escape(figure)}: .* -> .* \(\+")

    def test_tolerance(self):
        self.write("s.yaml", SMALL + "platform.prices.add_pj: 1")
        self.regress("--update")
        self.regress()
        self.regress("--set", "platform.prices.add_pj=1.09", "--tolerance", "10%")
        self.regress("--set", "platform.prices.add_pj=1.5", "--tolerance", "0.1", status=1)

    def test_a_drift_leads_with_its_cause_and_the_figures_of_an_inference(self):
        self.write("s.yaml", SMALL)
        self.regress("--update")
        lines = self.regress("--set=platform.clock_mhz=100", status=1).stdout.splitlines()
        self.assertEqual(lines[0], "Setting platform.clock_mhz: 200 -> 100")
        self.assertRegex(lines[2], r"^  latency_s: \d{3} ns -> \d{3} ns \(\+\d+(\.\d)?%\)$")
        self.assertEqual(
            [line.split(":")[0].strip() for line in lines[3:5]], ["throughput_hz", "energy_j"]
        )
        self.assertLess(len(lines), 25)

    def test_area_and_predictions_are_guarded(self):
        self.write("s.yaml", SMALL + "memory.voltage: 0.36")
        self.regress("--update")
        for setting, figure in [
            ("platform.area.add_um2=9", "area_m2"),
            ("memory.ber=0.3", "predictions_hash"),
        ]:
            self.assertIn(figure, self.regress("--set", setting, "--tolerance=1%", status=1).stdout)

    def test_figures_are_chosen_and_tolerated_by_name(self):
        self.write("s.yaml", SMALL + "platform.prices.add_pj: 1")
        self.regress("--update")
        dearer = "--set=platform.prices.add_pj=1.09"
        self.regress(dearer, "--only=*_s", "--only=*cycles")
        self.regress(dearer, "--only=*_s", "--only=energy_j", status=1)
        self.regress(dearer, "--tolerance=*energy_j=10%", "--tolerance=0")
        self.regress(dearer, "--tolerance=10%", "--tolerance=infer.encoder.*=1%", status=1)
        self.assertIn("'latncy*'", self.regress("--only=latncy*", status=2).stderr)

    def test_points_match_by_their_settings(self):
        bits, voltage = "model.bits: [1, 2]", "memory.voltage: [0.5, 0.6]"
        self.write("s.yaml", SMALL + f"sweep: {{{bits}, {voltage}}}")
        self.regress("--update")
        recorded = json.loads(self.read("b.json"))
        points = {
            name: {key: value for key, value in figures.items() if "." in key or key == "feasible"}
            for name, figures in recorded["points"].items()
        }
        for baseline in (recorded, {"hdsim_baseline": 1, "points": points}):
            self.write("b.json", json.dumps(baseline))
            self.write("s.yaml", SMALL + f"sweep: {{{voltage}, {bits}}}")
            self.regress()
            printed = self.regress("--set=sweep.memory.protection=[bit-mask,none]", status=1).stdout
            self.assertEqual(
                re.findall(r"protection=(.*):\n  (\w+)", printed), [("bit-mask", "added")] * 4
            )
        self.write("b.json", json.dumps(recorded))
        self.write("s.yaml", SMALL + f"memory.voltage: 0.6\nsweep: {{{bits}}}")
        self.assertEqual(
            re.findall(r"voltage=(\S+?)[,:].*\n  (\w+)", self.regress(status=1).stdout),
            [("0.5", "missing")] * 2,
        )

    def test_an_update_says_what_it_changes_and_keeps_another_studys_baseline(self):
        self.write("s.yaml", SMALL)
        self.regress("--update")
        self.assertRegex(
            self.regress("--update", "--set=model.bits=2").stdout,
            "(?s)model.bits: 8 -> 2.*energy_j.*1 changed",
        )
        recorded = self.read("b.json")
        other = ["regress", self.write("other.yaml", SMALL), "--baseline=b.json", "--update"]
        self.assertIn("another study", self.hdsim(*other, status=2).stderr)
        self.assertEqual(self.read("b.json"), recorded)
        self.hdsim(*other, "--set=model.bits=2")  # The same study under another name.
        self.write("b.json", recorded.replace('"points"', '<<<<<<< ours\n"points"'))
        self.regress("--update")

    def test_added_and_missing_points_fail_in_the_junit_report(self):
        self.write("s.yaml", SMALL + 'name: "<a & \\"b\\">"\nsweep: {model.bits: [1, 2]}')
        self.regress("--update")
        self.regress("--set", "model.bits=[2,3]", "--junit", "j.xml", status=1)
        suite = ElementTree.parse(self.folder / "j.xml").getroot()
        self.assertEqual(suite.attrib, {"name": '<a & "b">', "tests": "3", "failures": "2"})
        failures = {case.get("name"): case.findtext("failure", "").split(":")[0] for case in suite}
        self.assertEqual(
            failures, {"model.bits=1": "missing", "model.bits=2": "", "model.bits=3": "added"}
        )

    def test_a_latin_1_file_name_leaves_the_junit_report_well_formed(self):
        study = self.write("caf\udce9.yaml", SMALL)
        self.hdsim("regress", study, "--baseline", "b.json", "--update", "--junit", "j.xml")
        suite = ElementTree.parse(self.folder / "j.xml").getroot()
        self.assertEqual(suite.get("name"), "caf\ufffd")

    def test_a_bad_baseline_is_bad_input(self):
        self.write("s.yaml", SMALL)
        self.assertIn("--update", self.regress(status=2).stderr)
        for text, message in [
            ("{\n[", "b.json:2: the JSON is broken"),
            ("[1]", "not an hdsim baseline"),
            (TOP + '"a": 1,\n"a": 1}}}', 'b.json:3: "a" is given twice'),
            (TOP + '"a": 1},\n"p": {}}}', 'b.json:3: "p" is given twice'),
            (TOP + '"a": "1"}}}', 'b.json:2: "a" is not a number'),
            (TOP + '"a": null}}}', 'b.json:2: "a" is not a number'),
            (TOP + '"a": 1},\n"q": 2\n}}', 'b.json:3: "q" is not a map'),
            (TOP + '"a": 1,\n}}}', "b.json:3: the JSON is broken"),
            (json.dumps({"hdsim_baseline": 99}), "format 99"),
        ]:
            self.write("b.json", text)
            self.assertIn(message, self.regress(status=2).stderr)


if __name__ == "__main__":
    unittest.main()
