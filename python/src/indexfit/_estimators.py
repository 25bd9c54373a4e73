"""The scikit-learn estimators."""

import json
import os
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import issparse
from sklearn.base import ClassifierMixin, RegressorMixin
from sklearn.metrics import accuracy_score, r2_score
from sklearn.utils import Tags
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import assert_all_finite, column_or_1d

from ._base import Floats, IndexEstimator
from ._engine import InvalidInputError, ModelFile, run
from ._parameters import DOCUMENTATION
from ._table import Column, column, columns, is_frame


class IndexRegressor(RegressorMixin, IndexEstimator):  # type: ignore[misc]
    __doc__ = f"""An index model for a number, a count or several numbers. The family is gaussian unless one is given.

{DOCUMENTATION}
    """

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.target_tags.multi_output = self.family in (None, "gaussian")
        return tags

    def _responses(self, y: Any) -> list[Column]:
        if isinstance(y, np.ma.MaskedArray):
            y = np.ma.filled(y.astype(float), np.nan)
        if not (is_frame(y) or isinstance(y, pd.Series) or issparse(y)):
            y = np.asarray(y)
        if len(y.shape) == 2 and y.shape[1] > 1 and not issparse(y):
            responses = columns(y, ["y"] * y.shape[1])
        else:
            responses = [column(y if isinstance(y, pd.Series) else column_or_1d(y, warn=True), "y")]
        labels = [level for response in responses for level in response.levels if level not in ("False", "True")]
        if labels:
            raise InvalidInputError(f'y holds labels, such as "{labels[0]}". Use IndexClassifier, or numbers.')
        return responses

    def _family(self) -> str | None:
        if self.family == "multinomial":
            raise InvalidInputError('A regressor cannot have the family "multinomial". Use IndexClassifier.')
        return self.family

    def predict(self, X: Any, *, offset: ArrayLike | None = None, **series: Any) -> Floats:
        """Each row's mean response, with a column for each of several. A row that cannot be scored gets NaN.

        A model with ``lags`` also takes each row's series as ``groups``, and its y as ``history``.
        """
        return self._stacked(self._predicted(X, {"offset": offset, **series}), "prediction")

    def score(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None, **per_row: ArrayLike) -> float:
        """R². The keywords are those of ``predict``. With ``lags``, rows that have no prediction are left out."""
        return self._score(r2_score, X, y, sample_weight, per_row)


class IndexClassifier(ClassifierMixin, IndexEstimator):  # type: ignore[misc]
    __doc__ = f"""An index model for classes. The family follows from their number.

{DOCUMENTATION}
    """

    classes_: NDArray[Any]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = self.family != "binomial"
        return tags

    @staticmethod
    def _coded(y: Any) -> tuple[Column, NDArray[Any]]:
        labels = column_or_1d(y, warn=True)
        if pd.isna(labels).any():
            raise InvalidInputError(
                "Input y contains NaN or another gap. Give every row a class, or leave the row out."
            )
        if labels.dtype == object and pd.api.types.infer_dtype(labels) in ("integer", "boolean", "floating"):
            labels = np.array(labels.tolist())
        if labels.dtype.kind == "f":
            assert_all_finite(labels, input_name="y")
            check_classification_targets(labels)
        try:
            classes, codes = np.unique(labels, return_inverse=True)
        except TypeError:
            # Labels that have no order of their own take that of their texts.
            _, first, codes = np.unique(labels.astype(str), return_index=True, return_inverse=True)
            classes = labels[first]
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
        if self.family not in (None, "binomial", "multinomial"):
            raise InvalidInputError(f'A classifier cannot have the family "{self.family}". Use IndexRegressor.')
        if len(self.classes_) < 2:
            raise InvalidInputError(f"y has one class, {self.classes_[0]}. Add rows of another.")
        if len(self.classes_) > 2 and self.family == "binomial":
            raise InvalidInputError('Only binary classification is supported with family="binomial". Leave it out.')
        return "binomial" if len(self.classes_) == 2 else "multinomial"

    def predict_proba(self, X: Any, *, offset: ArrayLike | None = None, **series: Any) -> Floats:
        """Each row's probability of each of ``classes_``."""
        predicted = self._predicted(X, {"offset": offset, **series})
        if len(self.classes_) > 2:
            return self._stacked(predicted, "p_")
        return np.column_stack([1 - predicted["prediction"], predicted["prediction"]])

    def predict(self, X: Any, *, offset: ArrayLike | None = None, **series: Any) -> NDArray[Any]:
        """Each row's likeliest class. With ``lags``, a row that has no prediction gets None."""
        probabilities = self.predict_proba(X, offset=offset, **series)
        unscored = np.flatnonzero(np.isnan(probabilities[:, 0]))
        classes = self.classes_[probabilities.argmax(axis=1)]
        if self._lags:
            classes = classes.astype(object)
            classes[unscored] = None
        elif unscored.size:
            raise InvalidInputError(
                f"X, row {unscored[0] + 1}: a gap or an unseen level leaves it without a class. "
                'Fit with missing="impute" and unseen="average", or call predict_proba, which gives NaN there.'
            )
        return classes

    def score(self, X: Any, y: ArrayLike, sample_weight: ArrayLike | None = None, **per_row: ArrayLike) -> float:
        """Accuracy. The keywords are those of ``predict``. With ``lags``, rows that have no class are left out."""
        return self._score(accuracy_score, X, y, sample_weight, per_row)


def load(path: str | os.PathLike[str]) -> IndexRegressor | IndexClassifier:
    """Opens a model file from Python, R, Java or the command line. It finds a data frame's columns by name."""
    return from_text(Path(path).read_text(encoding="utf-8-sig", errors="replace"), str(Path(path).absolute()))


def from_text(text: str, source: str) -> IndexRegressor | IndexClassifier:
    file = ModelFile(text)
    summary = json.loads(run(["show", source], {"json": True}, model=file).output)
    saved = json.loads(file.text)
    if summary["family"] not in ("binomial", "multinomial") or "trials" in saved:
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
