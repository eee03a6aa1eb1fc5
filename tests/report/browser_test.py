"""Runs small studies and uses their reports in Chromium: browser_test.py HDSIM [TEST...]"""

import csv
import io
import json
import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from browser import Browser

SKIPPED = 77
HOSTILE = ["</script><b>", "=1+1"]
SMALL = {
    "dataset": {"synthetic": {"features": 16, "classes": 4, "samples": 300}},
    "model": {"dimensions": 128, "epochs": 1},
    "trials": 2,
}
VOLTAGES = [0.34, 0.38, 0.42, 0.5, 0.6]
GRID = {
    "model.bits": [1, 4, 16],
    "memory.protection": ["none", "bit-mask"],
    "memory.voltage": VOLTAGES,
}


def read_csv(text):
    return list(csv.DictReader(io.StringIO(text)))


class ReportTest(unittest.TestCase):
    hdsim = ""

    @classmethod
    def setUpClass(cls):
        cls.folder = Path(tempfile.mkdtemp())
        cls.addClassCleanup(shutil.rmtree, cls.folder, ignore_errors=True)
        cls.browser = Browser("chromium", cls.folder)
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        self.browser.problems.clear()
        self.output = self.folder / self.id()

    def tearDown(self):
        self.assertEqual(self.browser.problems, [])

    def open(self, settings, *arguments):
        """Runs SMALL with these settings, opens the report and returns the rows of results.csv."""
        study = self.folder / "study.yaml"
        study.write_text(json.dumps(SMALL | settings))
        command = [self.hdsim, "run", study, "-o", self.output, *arguments]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        self.assertEqual(run.returncode, 0, run.stderr)
        self.browser.open(self.output / "report.html")
        return read_csv((self.output / "results.csv").read_text())

    def each(self, selector, expression):
        nodes = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.browser.evaluate(f"{nodes}.map((node) => {expression})")

    def texts(self, selector):
        return self.each(selector, "node.textContent")

    def enter(self, selector, value):
        events = "['input', 'change'].map((type) => node.dispatchEvent(new Event(type)))"
        self.assertTrue(self.each(selector, f"(node.value = {json.dumps(value)}, {events})"))

    def scroll_to(self, section):
        self.each(f"#{section}", "node.scrollIntoView()")
        self.browser.settle()

    def series(self, section, chart=0):
        self.scroll_to(section)
        datasets = "Chart.getChart(node).data.datasets.map(({ label, data }) => [label, data])"
        return dict(self.each(f"#{section} canvas", datasets)[chart])

    def save(self, section, label):
        self.scroll_to(section)
        buttons = f"[...document.querySelectorAll('#{section} button')]"
        return self.browser.download(f"{buttons}.find((b) => b.textContent == '{label}').click()")

    def column(self, name):
        position = self.texts("#all-points th").index(name) + 1
        return self.texts(f"#all-points td:nth-child({position})")

    def assert_charts_in(self, *sections):
        """Exactly these sections have charts, and in print each chart has coloured marks."""
        self.browser.evaluate("dispatchEvent(new Event('beforeprint'))")
        self.assertEqual(set(self.each("canvas", "node.closest('section').id")), set(sections))
        pixels = "node.getContext('2d').getImageData(0, 0, node.width, node.height).data"
        coloured = "(value, at, all) => at % 4 == 0 && Math.abs(value - all[at + 2]) > 60"
        self.assertTrue(all(self.each("canvas", f"{pixels}.some({coloured})")))

    def test_charts_of_a_voltage_sweep_show_the_tables_figures(self):
        rows = self.open({"sweep": GRID})
        self.assert_charts_in("voltage", "heat-map", "pareto-front", "trade-offs", "energy", "time")
        self.assertRegex(self.texts("#lead")[0], "^The design with the least on-chip energy")

        self.enter(".selector [name='model.bits']", "16")
        self.enter(".selector [name='memory.protection']", "none")
        self.enter(".selector [name='memory.voltage']", "0.42")
        self.enter("#voltage [name=Compare]", "memory.protection")

        def of_design(table):
            return [r for r in table if (r["model.bits"], r["memory.protection"]) == ("16", "none")]

        [safe] = of_design(read_csv((self.output / "vmin.csv").read_text()))
        line = self.series("voltage")[f"protection=none ({safe['vmin_v']} V)"]
        self.assertEqual([point["x"] for point in line], VOLTAGES)
        for point, row in zip(line, of_design(rows), strict=True):
            self.assertEqual(point["y"], float(row["accuracy"]))
            self.assertTrue(point["low"] <= point["y"] <= point["high"])

        [cells] = self.series("heat-map").values()
        self.assertEqual(
            [cell["value"] for cell in cells],
            [float(row["accuracy"]) for row in rows if row["memory.protection"] == "none"],
        )
        front = read_csv((self.output / "pareto.csv").read_text())
        self.assertEqual(
            self.series("pareto-front")["Pareto front"][-1]["x"],
            float(front[-1]["on_chip_energy_j"]),
        )
        for chart, total in enumerate(["on_chip_energy_j", "energy_j"]):
            drawn = sum(map(sum, self.series("energy", chart).values()))
            self.assertAlmostEqual(drawn / float(of_design(rows)[2][total]), 1)

        saved = read_csv(self.save("voltage", "Save data").decode())
        self.assertEqual(
            [float(row["Accuracy (fraction)"]) for row in saved[: len(line)]],
            [point["y"] for point in line],
        )
        self.assertTrue(self.save("voltage", "Save picture").startswith(b"\x89PNG"))

    def test_clicking_a_cell_selects_its_design(self):
        self.open({"sweep": GRID})
        self.scroll_to("heat-map")
        [box] = self.each("#heat-map canvas", "node.getBoundingClientRect().toJSON()")
        [area] = self.each("#heat-map canvas", "Chart.getChart(node).chartArea")
        corner = {"x": box["x"] + area["left"] + 9, "y": box["y"] + area["bottom"] - 9}
        for event in ("mousePressed", "mouseReleased"):
            self.browser.call(
                "Input.dispatchMouseEvent", type=event, button="left", clickCount=1, **corner
            )
        self.browser.settle()
        self.browser.settle()  # Chart.js takes a frame to pass the click on.
        self.assertEqual(self.each(".selector select", "node.value")[::2], ["16", "0.34"])

    def test_table_sorts_filters_and_selects(self):
        rows = self.open({"sweep": GRID})
        sort_by_bits = "#all-points th:first-child button"
        self.each(sort_by_bits, "node.click()")
        self.assertEqual(self.column("model.bits"), ["1"] * 10 + ["4"] * 5)
        self.each(sort_by_bits, "node.click()")
        self.assertEqual(self.column("model.bits"), ["16"] * 10 + ["4"] * 5)

        self.enter("#all-points [type=search]", "BIT-MASK bits < 16 memory.voltage=420mV")
        self.assertEqual(self.column("model.bits"), ["4", "1"])
        self.each("#all-points tbody tr:first-child", "node.click()")
        self.assertEqual(self.each(".selector select", "node.value"), ["4", "bit-mask", "0.42"])

        self.enter("#all-points [type=search]", "loss>1.1%")
        lossy = [row["predictions_hash"] for row in rows if float(row["loss"]) > 0.011]
        saved = read_csv(self.save("all-points", "Save data").decode())
        self.assertTrue(0 < len(lossy) < len(rows))
        self.assertCountEqual([row["predictions_hash"] for row in saved], lossy)

    def test_names_stay_text(self):
        data = self.folder / f"{HOSTILE[0]}.csv"
        data.parent.mkdir()
        lines = [f"{n % 2},{n % 3},{n % 2 + n % 3},{n % 5}" for n in range(90)]
        data.write_text("\n".join([",".join([*HOSTILE, "x", "y"]), *lines]))
        self.open(
            {
                "name": HOSTILE[0],
                "description": HOSTILE[0],
                "dataset": {"train": str(data)},
                "sweep": {"dataset.label": HOSTILE, "memory.voltage": [0.5, 0.4]},
            }
        )
        self.assertEqual(self.texts("h1, h1 + p"), [HOSTILE[0]] * 2)
        self.assertEqual(self.texts("b"), [])
        self.assertIn(str(data), self.texts("pre")[0])
        self.assertCountEqual(self.column("dataset.label"), HOSTILE * 2)
        for section in ("all-points", "heat-map"):
            saved = read_csv(self.save(section, "Save data").decode())
            self.assertEqual({row["dataset.label"] for row in saved}, {HOSTILE[0], "'=1+1"})

    def test_store_alone_gives_the_same_page(self):
        self.open({"sweep": GRID})
        report = self.output / "report.html"
        written = report.read_bytes()
        report.unlink()
        subprocess.run([self.hdsim, "report", self.output], capture_output=True, check=True)
        self.assertTrue(report.read_bytes() == written)

    def test_one_point(self):
        self.open({})
        self.assert_charts_in("energy", "time")
        self.enter("#hardware-constants [type=search]", "platform.clock_mhz")
        self.assertIn("assumed", self.texts("#hardware-constants td"))

    def test_shard(self):
        self.open({"sweep": GRID}, "--shard", "1/4")
        self.assertIn("no decision yet", self.texts("#lead")[0])
        self.assertIn("so far", self.texts(".selector strong")[0])

    def test_yield_with_infeasible_voltages(self):
        memory = {"faults": "permanent"}
        sweep = {"memory.voltage": [0.6, 0.56, 0.54, 0.5]}
        rows = self.open({"platform": "kc705", "memory": memory, "trials": 20, "sweep": sweep})
        [line] = self.series("yield").values()
        self.assertEqual([p["y"] for p in line], [float(row["yield"]) for row in rows[2::-1]])
        [bars] = self.series("yield", 1).values()
        self.assertEqual(sum(bar["y"] for bar in bars), 20)

        self.enter(".selector select", "0.5")
        self.assertIn(rows[-1]["note"], self.texts(".figures + .note")[0])
        self.assertEqual(self.texts("#energy canvas"), [])

    def test_nothing_feasible(self):
        self.open({"platform": "kc705", "sweep": {"memory.voltage": [0.5, 0.4]}})
        self.assertEqual(self.texts("#lead"), ["No design is feasible."])
        self.assert_charts_in()

    def test_searched_voltage_over_cases(self):
        cases = [
            {"model.encoder": "locality", "model.window": [4, 8], "model.bits": [2, 4]},
            {"model.encoder": "id-level", "model.bits": 8},
        ]
        rows = self.open({"memory": {"voltage": "vmin"}, "sweep": {"cases": cases}})
        found = [p["y"] for line in self.series("lowest-safe-voltage").values() for p in line]
        self.assertCountEqual(found, [float(row["voltage_v"]) for row in rows])
        self.enter(".selector [name='model.encoder']", "id-level")
        self.assertEqual(self.each(".selector select", "node.value"), ["id-level", "", "8"])

    def test_error_rate_and_bit_positions(self):
        sweep = {"memory.bit_positions": [[0], [3], [7]], "memory.ber": [0, 0.01, 0.4]}
        rows = self.open({"sweep": sweep})
        self.assertEqual(
            [bar["y"] for bar in self.series("sensitivity-by-bit")["ber=0.4"]],
            [float(row["loss"]) for row in rows[2::3]],
        )
        for line in self.series("error-rate").values():
            self.assertEqual([point["x"] for point in line], [0.01, 0.4])


if __name__ == "__main__":
    if not shutil.which("chromium"):
        print("Skipped: chromium is not on the PATH.")
        sys.exit(SKIPPED)
    ReportTest.hdsim = sys.argv.pop(1)
    unittest.main()
