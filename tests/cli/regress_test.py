"""hdsim regress, and hdsim's own timing baselines."""

import json
import unittest
from xml.etree import ElementTree

from harness import SMALL, SOURCE, ProgramTest

# The key that adds a cycle to each module, and the figure that must then move.
CYCLE_KEYS = {
    "encoder.pipeline_cycles": "encoder",
    "memory.latency_cycles": "memory",
    "guard.latency_cycles": "guard",
    "search.pipeline_cycles": "search",
    "trainer.pipeline_cycles": "trainer",
    "controller.access_cycles": "registers",
    "controller.start_cycles": "controller",
    "bus.latency_cycles": "interconnect",
    "ddr.controller_cycles": "ddr",
    "ddr.timing.cl": "ddr",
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
        for key, module in CYCLE_KEYS.items():
            with self.subTest(key):
                self.regress("--update", "--set", f"platform.{key}=12")
                printed = self.regress("--set", f"platform.{key}=13", status=1).stdout
                self.assertRegex(printed, rf"\.{module}\.busy_s: \S+ -> \S+ \(\+")

    def test_tolerance(self):
        self.write("s.yaml", SMALL + "platform.prices.add_pj: 1")
        self.regress("--update")
        self.regress()
        self.regress("--set", "platform.prices.add_pj=1.09", "--tolerance", "10%")
        self.regress("--set", "platform.prices.add_pj=1.5", "--tolerance", "0.1", status=1)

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
