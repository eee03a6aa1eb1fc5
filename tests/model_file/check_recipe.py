"""Runs the manual's NumPy code on an export: check_recipe.py MANUAL MODEL.npz SAMPLES.csv."""

import re
import sys
from pathlib import Path
from typing import Any

import numpy as np

manual, model_file, samples_file = sys.argv[1:]
recipe: dict[str, Any] = {}
exec(re.findall(r"```python\n(.*?)```", Path(manual).read_text("utf-8"), re.DOTALL)[-1], recipe)

model = np.load(model_file)
rows = np.loadtxt(samples_file, delimiter=",", dtype=str, encoding="utf-8")
features = recipe["scale"](model, rows[:, :-1].astype(float))
queries = recipe["encode"](model, features)
np.testing.assert_array_equal(features, model["features"])
np.testing.assert_array_equal(queries, model["queries"])
np.testing.assert_array_equal(recipe["predict"](model, queries), model["predictions"])
np.testing.assert_array_equal(model["class_names"][model["labels"]], rows[:, -1])
