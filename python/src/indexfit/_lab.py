"""The analysis of a link, and data from planted models."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._engine import run
from ._estimators import IndexClassifier, IndexRegressor, load


class Simulation(NamedTuple):
    X: NDArray[np.float64]
    y: NDArray[np.float64]
    truth: IndexRegressor | IndexClassifier


def analyse_link(link: str, features: int | None = None) -> dict[str, Any]:
    """A link's Hermite coefficients, information exponent and rows needed, under the keys of ``indexfit link``."""
    return json.loads(run(["link", link], {"features": features, "json": True}).output)


def simulate(**options: str | float | bool) -> Simulation:
    """Draws rows from a planted model. The options are those of ``indexfit simulate``, such as ``noise_size``."""
    # An .npy file is quicker, but holds one label and nothing else beside the features.
    text = bool(options.keys() & {"outputs", "trials"})
    with TemporaryDirectory() as folder:
        data, truth = Path(folder, "data.csv" if text else "data.npy"), Path(folder, "truth.json")
        run(["simulate"], {**options, "output": data, "truth": truth, "quiet": True})
        table = np.loadtxt(data, delimiter=",", skiprows=1, ndmin=2) if text else np.load(data)
        model = load(truth)
    responses = len(model._targets)
    return Simulation(table[:, : model.n_features_in_], table[:, -responses:] if responses > 1 else table[:, -1], model)
