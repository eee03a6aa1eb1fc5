"""Runs small studies and uses their reports in Chromium: browser_test.py HDSIM [TEST...]"""

import base64
import csv
import io
import json
import re
import shlex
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
        self.browser.evaluate("dispatchEvent(new Event('afterprint'))")

    def filtered(self, terms):
        """The number of rows that the filter keeps, and its complaint."""
        self.enter("#all-points [type=search]", terms)
        count = re.search(r"of (\d+)", self.texts("#all-points .pager output")[0])
        return int(count[1]) if count else 0, self.texts("#all-points .complaint")[0]

    def printed(self):
        if not shutil.which("pdftotext"):
            self.skipTest("pdftotext is not on the PATH")
        pdf = base64.b64decode(self.browser.call("Page.printToPDF")["data"])
        command = ["pdftotext", "-layout", "-", "-"]
        return subprocess.run(command, input=pdf, capture_output=True, check=True).stdout.decode()

    def emulate(self, what, **settings):
        self.browser.call(f"Emulation.set{what}", **settings)
        self.browser.settle()

    def test_a_safety_review_shows_silent_rates_and_weak_bits(self):
        rows = self.open(
            {
                "memory": {
                    "faults": "upset",
                    "upset": {"rate_per_bit_s": 0.01},
                    "vulnerability": True,
                },
                "model": {"dimensions": 24, "epochs": 1, "bits": 3},
                "sweep": {"memory.upset.scrub_s": [0.1, 1, 10]},
                "goal": {"max_silent_rate": 0.01},
                "trials": 20,
            }
        )
        for chart, column in enumerate(["silent_rate", "scrub_energy_j"]):
            drawn = [point["y"] for point in self.series("silent-errors", chart)["all points"]]
            self.assertEqual(drawn, [float(row[column]) for row in rows])
        table = read_csv((self.output / "vulnerability.csv").read_text())[: 4 * 3]
        (cells,) = self.series("vulnerability").values()
        self.assertEqual(
            [cell["value"] for cell in cells], [float(row["vulnerability"]) for row in table]
        )
        self.assertGreater(max(cell["value"] for cell in cells), 0)

    def test_charts_of_a_voltage_sweep_show_the_tables_figures(self):
        rows = self.open({"sweep": GRID})
        self.assert_charts_in(
            "voltage",
            "classes",
            "heat-map",
            "pareto-front",
            "trade-offs",
            "energy",
            "power-and-area",
            "time",
        )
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
        for chart, total in enumerate(["on_chip_power_w", "area_m2"]):
            drawn = sum(map(sum, self.series("power-and-area", chart).values()))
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

    def test_the_filter_reads_values_as_the_table_writes_them(self):
        rows = self.open({"sweep": GRID | {"platform.clock_mhz": [100, 200]}})
        self.each("#all-points [type=checkbox]", "node.click()")

        def count(column, holds):
            kept = sum(holds(float(row[column])) for row in rows)
            self.assertTrue(0 < kept < len(rows), column)
            return kept, ""

        cheap = count("on_chip_energy_j", lambda joules: joules < 3e-10)
        for value in ("0.3nj", "0.3 nJ", "300PJ", "3e-10", "0.0003 µJ", "0.0003uj"):
            self.assertEqual(self.filtered(f"on_chip_energy_j<{value}"), cheap, value)
        for term, column, holds in [
            ("Loss ≥ 1.1 points", "loss", lambda loss: loss >= 0.011),
            ("accuracy>60", "accuracy", lambda share: share > 0.6),
            ("clock_mhz>0.15 GHz", "platform.clock_mhz", lambda mhz: mhz > 150),
            ("clock_hz==200mhz", "clock_hz", lambda hz: hz == 2e8),
            ("memory_bits>2,047", "memory_bits", lambda bits: bits > 2047),
        ]:
            self.assertEqual(self.filtered(term), count(column, holds), term)
        self.filtered("")
        for column in ("accuracy", "latency_s", "area_m2", "throughput_hz"):
            self.assertGreater(self.filtered(f"{column} = {self.column(column)[0]}")[0], 0, column)

        for term in ("latency_s<2nJ", "acuracy>0.5", "loss<low", "loss=", "protection<none"):
            kept, complaint = self.filtered(f"bits=4 {term}")
            self.assertEqual(kept, 0)
            self.assertIn(f"“{term}”", complaint)

    def test_print_has_every_row_and_column_and_names_the_design(self):
        rows = self.open({"sweep": GRID})
        self.each("#all-points [type=checkbox]", "node.click()")
        self.each("#all-points tbody tr:first-child", "node.click()")
        columns = self.texts("#all-points th")
        printed = self.printed()
        words = set(printed.split())
        self.assertEqual({*(row["predictions_hash"] for row in rows), *columns} - words, set())
        self.assertIn("platform.trainer.lanes", words)
        self.assertIn("Rows 1 to 30 of 30", printed)
        self.assertIn("not the one decided on: model.bits=1, ", printed)
        self.assertEqual(len(self.column("model.bits")), 15)

    def test_the_dark_theme_and_its_print(self):
        def corners():
            self.scroll_to("energy")
            pixel = "node.getContext('2d').getImageData(0, 0, 1, 1).data[0]"
            body = self.each("body", "getComputedStyle(node).backgroundColor")[0]
            return [*self.each("#energy canvas", pixel), int(re.search(r"\d+", body)[0])]

        self.open({})
        self.assertEqual(set(corners()), {255})
        self.addCleanup(self.emulate, "EmulatedMedia", features=[])
        self.emulate("EmulatedMedia", features=[{"name": "prefers-color-scheme", "value": "dark"}])
        self.assertLess(max(corners()), 40)
        self.browser.evaluate("dispatchEvent(new Event('beforeprint'))")
        self.assertEqual(corners()[:2], [255, 255])

    def test_titles_fit_a_narrow_window(self):
        self.addCleanup(self.browser.call, "Emulation.clearDeviceMetricsOverride")
        self.emulate(
            "DeviceMetricsOverride", width=400, height=800, deviceScaleFactor=1, mobile=False
        )
        self.open({"sweep": GRID})
        for section in ("voltage", "heat-map", "time"):
            self.scroll_to(section)
            overflow = """((chart) => {
                chart.ctx.font = "bold 14px system-ui, sans-serif";
                return chart.titleBlock.options.text.map(
                    (line) => chart.ctx.measureText(line).width - chart.width);
            })(Chart.getChart(node))"""
            self.assertLess(max(self.each(f"#{section} figure:first-child canvas", overflow)[0]), 0)
        self.assertEqual(self.each("html", "node.scrollWidth <= node.clientWidth"), [True])

    def test_enter_on_next_keeps_the_focus(self):
        self.open({"sweep": GRID})
        self.each("#all-points .pager button:nth-child(2)", "node.focus()")
        for _ in range(2):
            self.browser.call("Input.dispatchKeyEvent", type="keyDown", key="Enter", text="\r")
            self.assertEqual(self.browser.evaluate("document.activeElement.textContent"), "Next")
            self.assertEqual(self.texts("#all-points .pager output"), ["Rows 16 to 30 of 30"])

    def test_a_hidden_curve_takes_its_lines_along(self):
        self.open(
            {"sweep": {"memory.protection": ["none", "bit-mask"], "memory.voltage": VOLTAGES}}
        )
        self.scroll_to("voltage")
        drawn = """((chart) => {
            const texts = [];
            chart.ctx.fillText = (text) => texts.push(text);
            chart.update();
            return texts.some((text) => text.includes("safe from"));
        })(Chart.getChart(node))"""
        self.assertTrue(self.each("#voltage canvas", drawn)[0])
        self.each("#voltage canvas", "[0, 1].forEach((at) => Chart.getChart(node).hide(at))")
        self.assertFalse(self.each("#voltage canvas", drawn)[0])

    def test_the_classes_are_those_of_the_tables_and_saved_data_names_its_design(self):
        self.open({"sweep": {"model.bits": [1, 16]}, "memory": {"ber": 0.05}})
        [bits] = self.each(".selector select", "node.value")
        classes = [
            row
            for row in read_csv((self.output / "classes.csv").read_text())
            if row["model.bits"] == bits
        ]
        [cells] = self.series("classes", 1).values()
        for row, cell in zip(
            classes, (cell for cell in cells if cell["x"] == cell["y"]), strict=True
        ):
            self.assertAlmostEqual(cell["value"], float(row["recall"]))
        for section in ("classes", "energy", "power-and-area", "time"):
            saved = read_csv(self.save(section, "Save data").decode())
            self.assertEqual({row["design"] for row in saved}, {f"model.bits={bits}"})

    def test_the_worst_chip_replays(self):
        sweep = {"memory.faults": [["permanent", "transient"]], "model.bits": [4, 16], "seed": [3]}
        self.open({"memory": {"voltage": 0.4}, "trials": 20, "replicates": 2, "sweep": sweep})
        [accuracy] = re.findall(r"It is (\S+) accurate", " ".join(self.texts("#yield .note")))
        command = shlex.split(self.texts("#yield pre")[0])
        subprocess.run([self.hdsim, *command[1:]], cwd=self.output, capture_output=True, check=True)
        [chip] = read_csv((self.output / "chip/results.csv").read_text())
        self.assertEqual(f"{float(chip['accuracy']):.2%}", accuracy)

    def test_a_very_long_axis(self):
        """Its rows are copies, since running so many points takes minutes."""
        self.open({"sweep": {"model.bits": [4, 8], "platform.prices.add_pj": [1, 2]}})
        report = self.output / "report.html"
        before, text, after = re.split(
            r'(?<=application/json">)|(?=</script>\n<script>)', report.read_text()
        )
        page = json.loads(text)
        study = page["study"]
        study["table"]["rows"] += [
            ["4", str(n), *study["table"]["rows"][0][2:]] for n in range(3, 130_000)
        ]
        slim = study["details"][0] | {"answers": None}
        study["details"] += [slim] * (len(study["table"]["rows"]) - 4)
        report.write_text(before + json.dumps(page) + after)
        self.browser.open(report)
        self.enter("#heat-map [name=Across]", "platform.prices.add_pj")
        self.assertGreater(len(*self.series("heat-map").values()), 100)
        self.assertIn("of 130,001", self.texts("#all-points .pager output")[0])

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
        self.assert_charts_in("classes", "energy", "power-and-area", "time")
        self.enter("#hardware-constants [type=search]", "platform.clock_mhz")
        self.assertIn("assumed", self.texts("#hardware-constants td"))
        self.enter("#hardware-constants [type=search]", "read energy")
        self.assertRegex(
            " ".join(self.texts("#hardware-constants td")), "sram_read.*CACTI 7 at 22 nm"
        )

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
        found = [p["y"] for line in self.series("voltage-found").values() for p in line]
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
        self.assertNotIn("Yield", " ".join(self.texts("dt, h2")))


if __name__ == "__main__":
    if not shutil.which("chromium"):
        print("Skipped: chromium is not on the PATH.")
        sys.exit(SKIPPED)
    ReportTest.hdsim = Path(sys.argv.pop(1)).resolve()
    unittest.main()
