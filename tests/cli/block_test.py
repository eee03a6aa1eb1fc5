"""The accelerator as other platforms take it."""

import os
import re
import subprocess
import unittest
from collections import Counter

from harness import SOURCE, ProgramTest

HEADER = SOURCE / "models/hdsim_registers.h"


class Block(ProgramTest):
    def test_the_example_reads_from_the_block_what_a_study_writes(self):
        printed = subprocess.check_output([os.environ["HDSIM_ADAPTIVE_SUPPLY"]], text=True)
        supply = re.search(r"at a fixed (\d+ mV)", printed)[1]
        block = {
            name: float(joules) for name, joules in re.findall(r"^  (\w+) +(\S+)$", printed, re.M)
        }
        study = SOURCE / "examples/adaptive_supply/study.yaml"
        self.hdsim("run", study, "-o", "out", f"--set=memory.voltage={supply}")
        table = Counter()
        for row in self.rows("out/energy.csv"):
            if row["phase"] == "infer" and row["module"] != "stream":
                table[row["module"]] += float(row["energy_j"])
        self.assertEqual(block.keys(), table.keys())
        self.assertGreater(len(block), 7)
        for module, joules in table.items():
            self.assertAlmostEqual(block[module] / joules, 1, places=5, msg=module)

    def test_the_drivers_header_is_c(self):
        names = re.findall(r"^#define (\w+) +\S", HEADER.read_text(), re.M)
        self.write("driver.c", f"const unsigned long all[] = {{{', '.join(names)}}};\n")
        strict = ["-std=c89", "-pedantic", "-Wall", "-Werror", "-fsyntax-only"]
        subprocess.run(["cc", *strict, "-include", HEADER, self.folder / "driver.c"], check=True)

    def test_the_manual_gives_each_register_its_offset(self):
        defined = re.findall(r"HDSIM_REG_(\w+) (0x\w\w)u", HEADER.read_text())
        page = (SOURCE / "docs/registers.md").read_text()
        self.assertGreater(len(defined), 25)
        for name, offset in defined:
            self.assertRegex(page, rf"\| [^|]*{offset}[^|]* \| [^|]*`{name.removesuffix('_HIGH')}`")


if __name__ == "__main__":
    unittest.main()
