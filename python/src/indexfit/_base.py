"""What the regressor and the classifier share."""

import json
import os
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, TransformerMixin, is_classifier
from sklearn.utils import Tags
from sklearn.utils.validation import check_array, check_consistent_length, check_is_fitted, validate_data

from ._display import Report, Summary
from ._engine import IndexfitWarning, InvalidInputError, ModelFile, run, warn
from ._parameters import KEYS, Parameters
from ._table import Column, Table, column, frame_names, is_frame, numbered

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Self = TypeVar("Self", bound="IndexEstimator")
Floats = NDArray[np.float64]

# The keywords of fit that differ from the options of the command line.
_ROLES = {"sample_weight": "weights", "groups": "group"}

# The keywords of predict.
_PER_ROW = ("offset", "groups", "history")


class IndexEstimator(Parameters, TransformerMixin, BaseEstimator, ABC):  # type: ignore[misc]
    summary_: dict[str, Any]
    n_features_in_: int

    _file: ModelFile
    _names: list[str]
    _targets: list[str]
    _roles: dict[str, str]
    _loaded: bool
    # The source of each column that is a lag.
    _lags: dict[str, str]

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.input_tags.allow_nan = self.missing != "refuse"
        return tags

    @abstractmethod
    def _responses(self, y: Any) -> list[Column]:
        """The target's columns."""

    @abstractmethod
    def predict(self, X: Any, *, offset: ArrayLike | None = None, **series: Any) -> NDArray[Any]:
        """One prediction for each row."""

    def _fitted_responses(self, y: Any, present: NDArray[np.bool_]) -> list[Column]:
        """The same for a new fit, given the rows whose weight is not 0."""
        return self._responses(y)

    def _family(self) -> str | None:
        return self.family

    def fit(
        self: Self,
        X: Any,
        y: ArrayLike,
        sample_weight: ArrayLike | None = None,
        *,
        offset: ArrayLike | None = None,
        groups: ArrayLike | None = None,
        counts: ArrayLike | None = None,
        trials: ArrayLike | None = None,
    ) -> Self:
        """Fits the model to an array, a sparse matrix or a data frame.

        Only the ratios of ``sample_weight`` matter, whereas a row stands for ``counts`` equal rows. ``offset`` is a
        known term of the linear predictor. Rows that share one of the ``groups`` depend on each other. With
        ``trials``, a binomial regressor takes y as successes or proportions.
        """
        self.__dict__.pop("summary_", None)
        X = self._checked(X, y, reset=True)
        names = frame_names(X) or numbered(X.shape[1])
        table = Table(X, names)
        given = {"weights": sample_weight, "offset": offset, "group": groups, "counts": counts, "trials": trials}
        named = {
            role: table.add(_name(values, role), _role_column(role, values))
            for role, values in given.items()
            if values is not None
        }
        present = np.ones(table.rows, dtype=bool)
        for role in named.keys() & {"weights", "counts"}:
            present &= table.get(named[role]).values != 0
        if table.rows and not present.any():
            raise InvalidInputError("Every row has a weight or a count of zero. Give some rows a positive one.")
        if trials is not None and is_classifier(self):
            raise InvalidInputError('A classifier takes one class a row. Use IndexRegressor(family="binomial").')
        responses = self._fitted_responses(y, present)
        targets = [table.add(name, response) for name, response in zip(_target_names(y, len(responses)), responses)]
        with TemporaryDirectory() as folder:
            saved = Path(folder, "model.json")
            options = {**self._options(names, Path(folder)), **named, "target": targets}
            summary = json.loads(run(["fit", "X"], {**options, "output": saved, "json": True}, table).output)
            self._file = ModelFile(saved.read_text(encoding="ascii"))
        self._names, self._targets, self._roles, self._loaded = names, targets, named, False
        self._lags = {} if self.lags is None else _lag_sources(json.loads(self._file.text))
        self.summary_ = summary
        warn(summary["warnings"], IndexfitWarning)
        return self

    def __sklearn_is_fitted__(self) -> bool:
        return hasattr(self, "summary_")

    def _options(self, names: Sequence[str], folder: Path) -> dict[str, object]:
        given = {key: getattr(self, name) for name, key in KEYS.items()}
        if np.ndim(given["shape"]) == 1:
            given["shape"] = "x".join(map(str, given["shape"]))
        if np.ndim(given["lags"]) > 0:
            raise InvalidInputError('lags cannot be a list. Give a number, or a dict such as {"light": 12}.')
        options = {key: _option(value, names, folder / key) for key, value in given.items()}
        return {**options, "family": self._family(), "unseen": None}

    def _checked(self, X: Any, y: Any = "no_validation", reset: bool = False) -> Any:
        if isinstance(X, np.ma.MaskedArray):
            X = np.ma.filled(X.astype(float), np.nan)
        if not is_frame(X):
            # A list with text in it would else become text throughout.
            mixed = isinstance(X, list) and np.asarray(X).dtype.kind == "U"
            X = check_array(
                X,
                accept_sparse=True,
                dtype=object if mixed else None,
                ensure_all_finite=False,
                ensure_min_samples=2 if reset else 1,
                estimator=self,
            )
        validate_data(self, X, y, reset=reset, skip_check_array=True)
        return X

    def _table(self, X: Any, **given: ArrayLike | None) -> Table:
        """New rows for the fitted model. A loaded model finds its columns by name, as the command line does."""
        check_is_fitted(self)
        by_name = frame_names(X) if self._loaded else None
        table = Table(X, by_name) if by_name else Table(self._checked(X), self._names)
        for keyword, values in given.items():
            role = _ROLES.get(keyword, keyword)
            if values is not None and role not in self._roles:
                raise InvalidInputError(f"This model was fitted without {keyword}=. Leave it out, or give it to fit.")
            if values is not None:
                table.put(self._roles[role], _role_column(role, values))
            elif role in ("offset", "trials") and role in self._roles and self._roles[role] not in table.names:
                raise InvalidInputError(f"This model was fitted with {keyword}=. Give {keyword}= for these rows too.")
        return table

    def _labelled(self, X: Any, y: ArrayLike, given: Mapping[str, ArrayLike]) -> Table:
        table = self._table(X, **{"offset": None, "trials": None, **given})
        responses = self._responses(y)
        if len(responses) != len(self._targets):
            raise InvalidInputError(f"y has the shape {np.shape(y)}. Give a column for each of {self._targets}.")
        names = frame_names(y) or []
        for name, response in zip(names if set(names) == set(self._targets) else self._targets, responses):
            table.put(name, response)
        return table

    def _has_history(self) -> bool:
        return self._targets[0] in self._lags.values()

    def _predicted(self, X: Any, per_row: Mapping[str, Any], **options: object) -> dict[str, NDArray[Any]]:
        if unknown := sorted(per_row.keys() - _PER_ROW):
            raise TypeError(f"There is no keyword {unknown[0]}=. The choices are {', '.join(_PER_ROW)}.")
        given = {"offset": None, **per_row}
        history = given.pop("history", None)
        table = self._table(X, **given)
        if history is not None and not self._has_history():
            raise InvalidInputError("This model has no lags of its target. Leave out history=.")
        if history is not None:
            table.put(self._targets[0], self._responses(history)[0])
        elif self._has_history() and self._targets[0] not in table.names:
            raise InvalidInputError("This model reads earlier values of its target. Give each row's y as history=.")
        reply = run(["predict", "model", "X"], {"unseen": self.unseen, **options}, table, self._file)
        return {
            name: np.frombuffer(values, dtype="<f8").copy() if isinstance(values, bytes) else np.array(values, object)
            for name, values in reply.columns.items()
        }

    def _added(self, X: Any, per_row: Mapping[str, Any], prefix: str, **options: object) -> dict[str, NDArray[Any]]:
        columns = self._predicted(X, per_row, **options)
        return {name.removeprefix(prefix): values for name, values in columns.items() if name.startswith(prefix)}

    def _score(self, metric: Callable[..., float], X: Any, y: Any, weights: Any, per_row: Mapping[str, Any]) -> float:
        check_is_fitted(self)
        predicted = self.predict(X, **{"history": y if self._has_history() else None, **per_row})
        if self._lags:
            check_consistent_length(predicted, y, weights)
            # The first rows of a series have no prediction.
            kept = ~pd.isna(predicted).reshape(len(predicted), -1).any(axis=1)
            y, predicted = np.asarray(y)[kept], predicted[kept].tolist()
            weights = None if weights is None else np.asarray(weights)[kept]
        return metric(y, predicted, sample_weight=weights)

    @staticmethod
    def _stacked(columns: Mapping[str, NDArray[Any]], prefix: str) -> Floats:
        """The one column that starts so, or else a matrix with a column for each response or class."""
        chosen = [values for name, values in columns.items() if name.startswith(prefix)]
        return chosen[0] if len(chosen) == 1 else np.column_stack(chosen)

    def predict_frame(self, X: Any, **options: object) -> pd.DataFrame:
        """The columns of ``indexfit predict`` under any of its options, such as ``interval=0.9, outside=True``."""
        per_row = {keyword: options.pop(keyword, None) for keyword in _PER_ROW}
        return pd.DataFrame(self._predicted(X, per_row, **options), index=_index(X))

    def predict_interval(
        self,
        X: Any,
        level: float = 0.9,
        *,
        kind: Literal["prediction", "confidence"] = "prediction",
        **per_row: ArrayLike,
    ) -> Floats:
        """Each row's lower and upper end, for a new response or, with ``kind="confidence"``, for its mean.

        The shape is (rows, 2), or (rows, outputs, 2) for several responses or for three or more classes.
        """
        if kind not in ("prediction", "confidence"):
            raise InvalidInputError(f'kind cannot be {kind!r}. Give "prediction" or "confidence".')
        option, ends = ("interval", ("lower", "upper")) if kind == "prediction" else (kind, ("meanLower", "meanUpper"))
        columns = self._predicted(X, per_row, **{option: level})
        return np.stack([self._stacked(columns, end) for end in ends], axis=-1)

    def gradients(self, X: Any, **per_row: ArrayLike) -> pd.DataFrame:
        """The derivative of each row's prediction by each numeric column, as COLUMN_OUTPUT if there are several."""
        return pd.DataFrame(self._added(X, per_row, "d_", gradients=True), index=_index(X))

    def transform(self, X: Any, **series: ArrayLike) -> Floats:
        """Each term's index w·x, as a column. A model that is a constant has none."""
        check_is_fitted(self)
        # No index depends on the offset.
        offset = np.zeros(np.shape(X)[0]) if "offset" in self._roles else None
        indices = list(self._added(X, {"offset": offset, **series}, "index", indices=True).values())
        return np.column_stack(indices) if indices else np.empty((np.shape(X)[0], 0))

    def get_feature_names_out(self, input_features: ArrayLike | None = None) -> NDArray[np.object_]:
        check_is_fitted(self)
        return np.array([f"index{j + 1}" for j in range(len(self.summary_["terms"]))], dtype=object)

    def summary(self) -> str:
        """The text that ``indexfit fit`` prints."""
        check_is_fitted(self)
        return Summary(run(["show", "model"], model=self._file).output)

    @property
    def effects_(self) -> pd.DataFrame:
        """Each column's mean effect on the prediction, with its standard error, 95% interval and p-value."""
        check_is_fitted(self)
        effects = pd.DataFrame(self.summary_["effects"])
        figures = effects.columns.intersection(
            ["estimate", "standardError", "degreesOfFreedom", "lower", "upper", "pValue"]
        )
        return effects.astype(dict.fromkeys(figures, float))

    @property
    def weights_(self) -> pd.DataFrame:
        """Each term's direction, as a column of length 1, in the features' own units."""
        names = self.get_feature_names_out()
        weights = {name: term["weights"] for name, term in zip(names, self.summary_["terms"])}
        return pd.DataFrame(weights, index=self.summary_["features"])

    @property
    def feature_importances_(self) -> Floats:
        """Each column's share of the importance, with that of its lags. A column that was left out has 0."""
        check_is_fitted(self)
        shares = {entry["column"]: entry["importance"] for entry in self.summary_["columns"]}
        for name, source in self._lags.items():
            share = shares.pop(name, 0) or 0
            if source not in self._targets:
                shares[source] = shares.get(source, 0) + share
        if len(shares) == len(self._names) and not self._lags:
            return np.array(list(shares.values()), dtype=float)
        # The engine tidies odd spellings. Which column was left out is then not known.
        absent = 0 if shares and shares.keys() <= set(self._names) else None
        return np.array([shares.get(name, absent) for name in self._names], dtype=float)

    def plot(
        self,
        X: Any = None,
        y: ArrayLike | None = None,
        *,
        which: str | Sequence[str] = ("importance", "links"),
        response: object = None,
        **per_row: ArrayLike,
    ) -> "Figure":
        """Draws the columns' ``importance``, the ``links``, or the ``dependence`` of the prediction on each column.

        With labelled rows, the links get bin means. The dependence is a mean over rows, and so needs them. It is of the
        first of several responses or classes, unless ``response`` names another. The other keywords are those of
        ``fit``, such as ``offset``.
        """
        from ._plot import draw

        check_is_fitted(self)
        if (X is None) != (y is None):
            raise InvalidInputError("Give both X and y, or neither.")
        table = None if y is None else self._labelled(X, y, per_row)
        options = {"which": which, "response": None if response is None else str(response)}
        reply = run(["panels", "model", *(["X"] if table else [])], options, table, self._file)
        return draw(json.loads(reply.output)["panels"])

    def report(self, X: Any, y: ArrayLike, **per_row: ArrayLike) -> Report:
        """The HTML report on these rows, which a notebook shows. The keywords are those of ``fit``."""
        table = self._labelled(X, y, per_row)
        with TemporaryDirectory() as folder:
            page = Path(folder, "report.html")
            run(["report", "model", "X"], {"output": page}, table, self._file)
            return Report(page.read_text(encoding="utf-8"))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the model file, which R, Java and the command line read too."""
        check_is_fitted(self)
        Path(path).write_bytes(self._file.text.encode())

    def to_onnx(self, path: str | os.PathLike[str], *, columns: bool = False, float32: bool = False) -> None:
        """Exports the model. It takes a matrix named ``features``, or with ``columns`` one input for each column."""
        check_is_fitted(self)
        run(
            ["export", "model"],
            {"output": Path(path).absolute(), "columns": columns, "float": float32},
            model=self._file,
        )

    def _open(self: Self, file: ModelFile, summary: dict[str, Any], saved: dict[str, Any]) -> Self:
        """Takes on a model that was fitted elsewhere, given its summary and the content of its file."""
        self._file, self.summary_, self._loaded = file, summary, True
        self._lags = _lag_sources(saved)
        self._names = [entry["name"] for entry in saved["columns"] if entry.get("lag", {"rows": 0})["rows"] == 0]
        self._targets = [target["name"] for target in [saved["target"], *saved.get("otherTargets", [])]]
        keys = {"weights": "weightColumn", "offset": "offsetColumn", "group": "groupColumn", "counts": "countColumn"}
        self._roles = {role: saved[key] for role, key in keys.items() if key in saved}
        if "trials" in saved:
            self._roles["trials"] = saved["trials"]["column"]
        self.n_features_in_ = len(self._names)
        if self._names != numbered(len(self._names)):
            self.feature_names_in_ = np.array(self._names, dtype=object)
        self.lags = dict(Counter(self._lags.values())) or None
        recorded = {"missing": "drop", **summary["options"]}
        # Older files lack the shares of levels that make an average one.
        recorded["unseen"] = self.unseen if "inference" in saved else "empty"
        return self.set_params(**{name: _parameter(recorded[key]) for name, key in KEYS.items() if key in recorded})


def _index(X: Any) -> "pd.Index[Any] | None":
    return X.index if isinstance(X, pd.DataFrame) else None


def _lag_sources(saved: dict[str, Any]) -> dict[str, str]:
    return {entry["name"]: entry["lag"]["of"] for entry in saved["columns"] if "lag" in entry}


def _name(values: object, otherwise: str) -> str:
    name = getattr(values, "name", None)
    return name if isinstance(name, str) and name.strip() else otherwise


def _target_names(y: Any, count: int) -> list[str]:
    return frame_names(y) or ([_name(y, "y")] if count == 1 else [f"y{k + 1}" for k in range(count)])


def _role_column(role: str, values: Any) -> Column:
    # As text, long identifiers keep all their digits.
    labels = pd.Series(np.asarray(values)).astype("string") if role == "group" else values
    added = column(labels, role)
    if added.levels and role != "group":
        # Booleans count as 0 and 1, and other text is an error.
        added = Column(np.asarray(values, dtype=float))
    return added


def _option(value: Any, names: Sequence[str], file: Path) -> object:
    """A parameter as the engine takes it. A number among names is a column's position, and a matrix goes in a file."""

    def named(item: object) -> object:
        if not isinstance(item, (int, np.integer)):
            return item
        if isinstance(item, bool) or not -len(names) <= item < len(names):
            raise InvalidInputError(f"{file.name} holds {item}. Give names, or positions from 0 to {len(names) - 1}.")
        return names[int(item)]

    if isinstance(value, Mapping):
        return [item if key is None else f"{named(key)}={item}" for key, item in value.items()]
    if np.ndim(value) == 2:
        np.savetxt(file, np.asarray(value, dtype=float), fmt="%.17g", delimiter=",")
        return file
    return [named(item) for item in np.asarray(value, dtype=object)] if np.ndim(value) == 1 else value


def _parameter(text: str) -> object:
    return json.loads(text) if re.fullmatch(r"true|-?(0|[1-9]\d*)(\.\d+)?", text) else text
