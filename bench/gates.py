"""Sets the platform beside the gates on 18 designs. Exits with 1 if a figure misses its limit.

It needs the papers' data and the folder liberty/ in $HDSIM_DATA, and Debian's qflow-tech-osu018.
What it has measured stays in the output folder, and is not measured again.
"""

import argparse
import csv
import json
import os
import statistics
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from gates_designs import HELD_OUT, TUNED

DESIGNS = TUNED | HELD_OUT
LIMITS = {"energy_j": 0.25, "area_m2": 0.15, "critical_path_s": 0.25, "luts": 0.25}
CELLS = Path(os.environ.get("HDSIM_DATA", "")).resolve() / "liberty"
# Each library's file, and the platform keys that price it.
LIBRARIES = {
    "sky130": (CELLS / "sky130hd_tt.lib.xz", {"technology": "sky130"}),
    "sg13g2": (CELLS / "sg13g2_stdcell_typ_1p20V_25C.lib.xz", {"technology": "sg13g2"}),
    "osu018": (
        Path("/usr/share/qflow/tech/osu018/osu018_stdcells.lib"),
        {"technology": "osu018.yaml"},
    ),
    "xilinx7": (Path("xilinx7"), {"technology": "kc705"}),
}


def run(folder: Path, *command: str | Path) -> None:
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(done.stderr)


def errors(hdsim: Path, folder: Path, design: str, library: str) -> dict[str, dict[str, float]]:
    """The platform over the gates, less 1, by figure and block."""
    name = f"{design}-{library}"
    liberty, keys = LIBRARIES[library]
    if not (folder / name / "gates.csv").exists():
        platform = {f"platform.{key}": value for key, value in keys.items()}
        (folder / f"{name}.yaml").write_text(json.dumps(DESIGNS[design] | platform))
        run(folder, hdsim, "gates", f"{name}.yaml", "--liberty", liberty, "-o", name)
    rows = list(csv.DictReader((folder / name / "gates.csv").read_text().splitlines()))
    # A guard without protection has a LUT or two, so only the total of those is judged.
    return {
        figure: {
            row["block"]: float(row[f"model_{figure}"]) / float(row[figure]) - 1
            for row in rows
            if (row["block"] == "total") == (figure == "luts")
        }
        for figure in LIMITS
        if figure in rows[0]
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hdsim", default=Path(__file__).parents[1] / "build/hdsim", type=Path)
    parser.add_argument("-o", "--output", default=Path("results/gates"), type=Path)
    parser.add_argument("--designs", nargs="+", default=list(DESIGNS), choices=list(DESIGNS))
    parser.add_argument("--libraries", nargs="+", default=list(LIBRARIES), choices=list(LIBRARIES))
    arguments = parser.parse_args()
    hdsim, folder = arguments.hdsim.resolve(), arguments.output
    folder.mkdir(parents=True, exist_ok=True)
    if "osu018" in arguments.libraries and not (folder / "osu018.yaml").exists():
        run(folder, hdsim, "characterize", "--liberty", LIBRARIES["osu018"][0], "-o", "osu018.yaml")

    jobs = [(design, library) for design in arguments.designs for library in arguments.libraries]
    found: dict[tuple[str, str], list[float]] = {}
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = pool.map(lambda job: errors(hdsim, folder, *job), jobs)
        for (design, library), figures in zip(jobs, results, strict=True):
            print(f"{design:11} {library:8}", end="")
            for figure, blocks in figures.items():
                print(f"  {figure}", *(f"{error:+4.0%}" for error in blocks.values()), end="")
                half = "tuned" if design in TUNED else "held out"
                found.setdefault((figure, half), []).extend(map(abs, blocks.values()))
            print(flush=True)

    for (figure, half), sizes in sorted(found.items()):
        within = sum(size <= LIMITS[figure] for size in sizes)
        print(
            f"{figure}, {half}: mean {statistics.mean(sizes):.1%}, worst {max(sizes):.1%}, "
            f"{within} of {len(sizes)} within {LIMITS[figure]:.0%}"
        )
    return int(any(max(sizes) > LIMITS[figure] for (figure, _), sizes in found.items()))


if __name__ == "__main__":
    sys.exit(main())
