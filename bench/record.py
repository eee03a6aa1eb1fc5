#!/usr/bin/python3
"""Measures the record on MNIST: chooses hardware on validation rows, then tests it on fresh seeds.

Usage: bench/record.py FOLDER [LIBERTY]. It needs MNIST in the data folder, PyTorch and the package
hdsim. LIBERTY is the typical corner of SKY130. Models in FOLDER are used again.
"""

import os
import subprocess
import sys
import time
from pathlib import Path

import hdsim
import numpy as np
import pandas as pd

SOURCE = Path(__file__).resolve().parents[1]
CHOOSING_SEED = 100
TESTED_SEEDS = 1, 2, 3
RTL_QUERIES = 1000
FIGURES = ["accuracy_clean", "accuracy", "on_chip_energy_j", "latency_s", "area_m2"]


def trained(folder: Path, seed: int, *options: str) -> Path:
    model = folder / f"model-{seed}.npz"
    if not model.exists():
        start = time.monotonic()
        command = [sys.executable, str(SOURCE / "examples/record/train.py"), *options]
        subprocess.run([*command, f"--seed={seed}", f"-o{model}"], check=True, capture_output=True)
        print(f"Trained seed {seed} in {time.monotonic() - start:.0f} s", flush=True)
    return model


def rtl_agrees(design: Path, model: Path) -> bool:
    arrays = dict(np.load(model))
    for name in "features", "labels", "predictions":
        arrays[name] = arrays[name][:RTL_QUERIES]
    settings = {"engine": ["fast", "rtl"], "trials": 1, "goal.fresh_seeds": 0}
    points = hdsim.run(design, model=arrays, settings=settings).points
    compared = points[["engine", "predictions_hash", "flips", "latency_s"]]
    print(compared, flush=True)
    return len(compared.drop(columns="engine").drop_duplicates()) == 1


def main(folder: Path, liberty: str | None) -> int:
    program = os.environ.setdefault("HDSIM", str(SOURCE / "build/hdsim"))
    choice = hdsim.run(
        SOURCE / "examples/record/study.yaml",
        settings={"model.import": str(trained(folder, CHOOSING_SEED, "--validate"))},
        output=folder / "choice",
    )
    print(choice.summary, flush=True)
    design = choice.folder / "best.yaml"
    models = [trained(folder, seed) for seed in TESTED_SEEDS]
    tested = pd.concat(
        hdsim.run(design, settings={"model.import": str(model), "seed": seed}).points[FIGURES]
        for seed, model in zip(TESTED_SEEDS, models, strict=True)
    )
    print(tested, "Mean:", tested.mean(), sep="\n", flush=True)
    if liberty:
        # Gates and platform must be of one process, at its nominal supply.
        keys = [f"model.import={models[0]}", "platform.technology=sky130"]
        keys += ["platform.logic_voltage=nominal", "memory.voltage=nominal"]
        command = [program, "gates", str(design), f"--liberty={liberty}", f"-o{folder}/gates"]
        subprocess.run([*command, *(f"--set={key}" for key in keys)], check=True)
    return 0 if rtl_agrees(design, models[0]) else 1


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    sys.exit(main(Path(sys.argv[1]).resolve(), sys.argv[2] if len(sys.argv) == 3 else None))
