"""Index models, y ≈ Σ g(w·x), as scikit-learn estimators. The work is done by a Java process, which needs Java 17."""

from importlib.metadata import version

from ._engine import EngineError, IndexfitNote, IndexfitWarning, InvalidInputError
from ._estimators import IndexClassifier, IndexRegressor, load
from ._lab import analyse_link, simulate
from ._phase import phase_retrieval

__version__ = version("indexfit")

__all__ = [
    "EngineError",
    "IndexClassifier",
    "IndexRegressor",
    "IndexfitNote",
    "IndexfitWarning",
    "InvalidInputError",
    "analyse_link",
    "load",
    "phase_retrieval",
    "simulate",
]
