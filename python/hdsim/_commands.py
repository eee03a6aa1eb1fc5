"""The commands of the program, as functions."""

import shutil
import tempfile
import weakref
from collections.abc import Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._inputs import Model, Samples, StrPath, Study, study_arguments
from ._program import execute, is_watched
from ._results import Results


def run(
    study: Study,
    *,
    train: Samples | None = None,
    test: Samples | None = None,
    model: Model | None = None,
    settings: Mapping[str, Any] | None = None,
    output: StrPath | None = None,
    jobs: int | None = None,
    progress: bool | None = None,
) -> Results:
    """Runs a study, which is a dict or the path of a file.

    Args:
        train, test: Pairs of features and labels, in place of the study's data.
        model: The arrays of a model file, in place of the data and of training.
        settings: Values by dotted key, as `--set` takes them.
        output: The results folder. By default it lasts only as long as the results.
        jobs: Worker processes; by default one a core.
        progress: Whether to draw a bar; by default in a terminal or a notebook.

    Raises:
        InputError, RunError: With the program's message.
    """
    with ExitStack() as cleanup:
        if output is None:
            output = tempfile.mkdtemp(prefix="hdsim-")
            cleanup.callback(shutil.rmtree, output, ignore_errors=True)
        folder = Path(output).absolute()
        options = [f"--output={folder}"]
        if jobs is not None:
            options.append(f"--jobs={jobs}")
        if is_watched() if progress is None else progress:
            options.append("--progress")
        arguments, text = study_arguments(study, folder / "arrays", train, test, model, settings)
        results = Results(folder, execute(["run", *options, *arguments], text))
        weakref.finalize(results, cleanup.pop_all().close)
    return results


def export(
    study: Study,
    *,
    train: Samples | None = None,
    test: Samples | None = None,
    model: Model | None = None,
    settings: Mapping[str, Any] | None = None,
    rtl: StrPath | None = None,
) -> dict[str, NDArray[Any]]:
    """Returns the arrays of a study's model, and writes its RTL into the folder `rtl` if given.

    The other arguments are those of `run`, which takes the result as its `model`.
    """
    with tempfile.TemporaryDirectory(prefix="hdsim-") as scratch:
        file = Path(scratch) / "export.npz"
        options = [f"--output={file}"] + ([] if rtl is None else [f"--rtl={Path(rtl)}"])
        arguments, text = study_arguments(study, file.parent, train, test, model, settings)
        execute(["export", *options, *arguments], text)
        with np.load(file) as arrays:
            return dict(arrays)
