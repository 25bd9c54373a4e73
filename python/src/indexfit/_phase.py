"""Phase retrieval."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from ._engine import IndexfitWarning, run, warn


class Retrieval(NamedTuple):
    """The signal, whether there is evidence that all of it is right, and each signal's figures as a row."""

    signal: NDArray[Any]
    recovered: bool
    figures: pd.DataFrame


def phase_retrieval(
    operator: ArrayLike, magnitudes: ArrayLike, *, masks: bool = False, squared: bool = False, **options: str | float
) -> Retrieval:
    """Recovers x, up to one phase, from ``abs(operator @ x)``, or with ``masks`` from ``abs(fft(operator * x))``.

    ``squared`` takes intensities. A further last axis of the magnitudes holds several signals. The other options, such
    as ``seed``, are those of ``indexfit phase``.
    """
    with TemporaryDirectory() as folder:
        inputs = {str(Path(folder, "operator.npy")): operator, str(Path(folder, "magnitudes.npy")): magnitudes}
        for path, array in inputs.items():
            np.save(path, array, allow_pickle=False)
        output = Path(folder, "signal.npy")
        options_given = {**options, "masks": masks, "squared": squared, "output": output, "json": True}
        summary = json.loads(run(["phase", *inputs], options_given).output)
        signal = np.load(output)
    warn(summary["warnings"], IndexfitWarning)
    figures = pd.DataFrame(summary["signals"])
    return Retrieval(signal, bool(figures["recovered"].all()), figures)
