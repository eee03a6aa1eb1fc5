"""Turns a study and its arrays into the program's arguments and files."""

import hashlib
import io
import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from ._program import InputError

StrPath = str | os.PathLike[str]
Study = Mapping[str, Any] | StrPath
Samples = tuple[ArrayLike, ArrayLike]
Model = Mapping[str, ArrayLike]


def plain(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, np.floating):
        return float(str(value))  # A float32 of 0.4 is meant as 0.4.
    if isinstance(value, np.generic):
        return value.item()
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, range | np.ndarray | pd.Series | pd.Index):
        return list(value)
    raise InputError(f"a study cannot hold {value!r}")


def to_yaml(value: object, indent: int | None = None) -> str:
    """JSON is YAML, and quotes all text."""
    return json.dumps(value, default=plain, ensure_ascii=False, indent=indent)


def to_array(values: object, name: str, other_type: type) -> NDArray[Any]:
    """An array of Python objects is made one of `other_type`."""
    if hasattr(values, "detach"):  # PyTorch
        values = values.detach().cpu()
    if hasattr(values, "toarray"):  # SciPy
        values = values.toarray()
    try:
        array = np.asarray(values)
        if array.dtype == object and pd.isna(array).any():
            raise ValueError("a value is missing")
        return array.astype(other_type) if array.dtype == object else array
    except (TypeError, ValueError) as cause:
        raise InputError(f"{name}: {cause}") from cause


def keep(folder: Path, stem: str, suffix: str, content: bytes) -> str:
    """Names the file by its content, so that it replaces none that an earlier study reads."""
    file = folder / f"{stem}-{hashlib.sha256(content).hexdigest()[:12]}{suffix}"
    folder.mkdir(parents=True, exist_ok=True)
    if not file.exists() or file.stat().st_size != len(content):
        file.write_bytes(content)
    return str(file)


def keep_array(folder: Path, name: str, values: object, other_type: type) -> str:
    content = io.BytesIO()
    np.save(content, to_array(values, name, other_type))
    return keep(folder, name, ".npy", content.getvalue())


def keep_samples(folder: Path, part: str, samples: Samples) -> dict[str, str]:
    if not isinstance(samples, tuple | list) or len(samples) != 2:
        raise InputError(f"{part} is a pair: (features, labels)")
    features: Any = samples[0]
    if isinstance(features, pd.DataFrame) and features.columns.inferred_type == "string":
        # A study may name these columns, and the test set may have them in another order.
        file = keep(folder, part, ".csv", features.to_csv(index=False).encode())
    else:
        file = keep_array(folder, part, features, float)
    labels = keep_array(folder, f"{part}_labels", samples[1], str)
    return {f"dataset.{part}": file, f"dataset.{part}_labels": labels}


def keep_model(folder: Path, model: Model) -> str:
    arrays: dict[str, Any] = {name: to_array(array, name, float) for name, array in model.items()}
    content = io.BytesIO()
    np.savez(content, **arrays)
    return keep(folder, "model", ".npz", content.getvalue())


def study_arguments(
    study: Study,
    folder: Path,
    train: Samples | None,
    test: Samples | None,
    model: Model | None,
    settings: Mapping[str, Any] | None,
) -> tuple[list[str], str]:
    """The last arguments of a command, and its standard input. Arrays are saved in `folder`."""
    keys = dict(settings or {})
    for part, samples in ("train", train), ("test", test):
        if samples is not None:
            keys |= keep_samples(folder, part, samples)
    if model is not None:
        keys["model.import"] = keep_model(folder, model)
    arguments = [f"--set={key}={to_yaml(value)}" for key, value in keys.items()]
    if isinstance(study, Mapping):
        return [*arguments, "-"], to_yaml(study, indent=2)
    return [*arguments, os.path.abspath(study)], ""
