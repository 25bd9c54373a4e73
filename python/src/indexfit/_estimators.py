"""The scikit-learn estimators."""

import json
import os
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import assert_all_finite, column_or_1d

from ._base import Floats, IndexEstimator
from ._engine import InvalidInputError, ModelFile, run
from ._parameters import DOCUMENTATION
from ._table import Column, column


class IndexRegressor(RegressorMixin, IndexEstimator):  # type: ignore[misc]
    __doc__ = f"""An index model for a number or a count. The family is gaussian unless one is given.

{DOCUMENTATION}
    """

    def _responses(self, y: Any) -> list[Column]:
        response = column(y if isinstance(y, pd.Series) else column_or_1d(y, warn=True), "y")
        if response.levels and set(response.levels) - {"False", "True"}:
            raise InvalidInputError(f'y holds labels, such as "{response.levels[0]}". Use IndexClassifier, or numbers.')
        return [response]

    def predict(self, X: Any, *, offset: ArrayLike | None = None) -> Floats:
        """Each row's mean response. It is NaN, with a warning, for a row that cannot be scored."""
        return self._predicted(X, offset)["prediction"]


class IndexClassifier(ClassifierMixin, IndexEstimator):  # type: ignore[misc]
    __doc__ = f"""An index model for classes. The family follows from their number.

{DOCUMENTATION}
    """

    classes_: NDArray[Any]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    @staticmethod
    def _coded(y: Any) -> tuple[Column, NDArray[Any]]:
        labels = column_or_1d(y, warn=True)
        if pd.isna(labels).any():
            raise InvalidInputError(
                "Input y contains NaN or another gap. Give every row a class, or leave the row out."
            )
        assert_all_finite(labels, input_name="y")
        check_classification_targets(labels)
        classes, codes = np.unique(labels, return_inverse=True)
        return Column(codes, [str(label) for label in classes], factor=True), classes

    def _responses(self, y: Any) -> list[Column]:
        return [self._coded(y)[0]]

    def _fitted_responses(self, y: Any, present: NDArray[np.bool_]) -> list[Column]:
        coded, classes = self._coded(y)
        # The table refuses a y of another length.
        kept = np.unique(coded.values[present] if len(coded.values) == len(present) else coded.values)
        self.classes_ = classes[kept]
        codes = np.where(np.isin(coded.values, kept), np.searchsorted(kept, coded.values), np.nan)
        return [Column(codes, [coded.levels[k] for k in kept], factor=True)]

    def _family(self) -> str:
        if self.family not in (None, "binomial"):
            raise InvalidInputError(f'A classifier cannot have the family "{self.family}". Use IndexRegressor.')
        if len(self.classes_) < 2:
            raise InvalidInputError(f"y has one class, {self.classes_[0]}. Add rows of another.")
        if len(self.classes_) > 2:
            raise InvalidInputError("Only binary classification is supported. Merge some classes.")
        return "binomial"

    def predict_proba(self, X: Any, *, offset: ArrayLike | None = None) -> Floats:
        """Each row's probability of each of ``classes_``."""
        second = self._predicted(X, offset)["prediction"]
        return np.column_stack([1 - second, second])

    def predict(self, X: Any, *, offset: ArrayLike | None = None) -> NDArray[Any]:
        """Each row's likeliest class."""
        probabilities = self.predict_proba(X, offset=offset)
        unscored = np.flatnonzero(np.isnan(probabilities[:, 0]))
        if unscored.size:
            raise InvalidInputError(
                f"X, row {unscored[0] + 1}: a gap or an unseen level leaves it without a class. "
                'Fit with missing="impute" and unseen="average", or call predict_proba, which gives NaN there.'
            )
        return self.classes_[probabilities.argmax(axis=1)]


def load(path: str | os.PathLike[str]) -> IndexRegressor | IndexClassifier:
    """Opens a model file from Python, R, Java or the command line. It finds a data frame's columns by name."""
    return from_text(Path(path).read_text(encoding="utf-8-sig", errors="replace"), str(Path(path).absolute()))


def from_text(text: str, source: str) -> IndexRegressor | IndexClassifier:
    file = ModelFile(text)
    summary = json.loads(run(["show", source], {"json": True}, model=file).output)
    saved = json.loads(file.text)
    if summary["family"] != "binomial" or "trials" in saved:
        return IndexRegressor()._open(file, summary, saved)
    classifier = IndexClassifier()._open(file, summary, saved)
    classifier.classes_ = _labels(saved["target"].get("levels") or ["0", "1"])
    return classifier


def _labels(levels: list[str]) -> NDArray[Any]:
    """A file holds classes as text. They become booleans or numbers again if that loses nothing of their spelling."""
    if [level.lower() for level in levels] == ["false", "true"]:
        return np.array([False, True])
    for kind in (int, float):
        try:
            if all(str(kind(level)) == level for level in levels):
                return np.array([kind(level) for level in levels])
        except ValueError:
            continue
    return np.array(levels, dtype=object)
