"""Arrays and data frames as the engine's binary tables."""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

from ._engine import InvalidInputError

# A chunk stays in the cache, and the engine reads one while the next is filled.
_CHUNK_CELLS = 1 << 15

_NUMBERS = ("floating", "integer", "mixed-integer-float", "decimal", "empty")


@dataclass
class Column:
    """Numbers, or positions among the levels. NaN is a gap. A factor's levels keep their order."""

    values: NDArray[Any]
    levels: list[str] = field(default_factory=list)
    factor: bool = False


def _is_polars(data: object, kind: str) -> bool:
    return "polars" in sys.modules and isinstance(data, getattr(sys.modules["polars"], kind))


def is_frame(data: object) -> bool:
    return isinstance(data, pd.DataFrame) or _is_polars(data, "DataFrame")


def frame_names(data: Any) -> list[str] | None:
    named = is_frame(data) and all(isinstance(name, str) for name in data.columns)
    return list(data.columns) if named else None


def numbered(count: int) -> list[str]:
    return [f"x{k + 1}" for k in range(count)]


def _to_pandas(values: Any) -> "pd.Series[Any]":
    if not _is_polars(values, "Series"):
        return pd.Series(values)
    polars = sys.modules["polars"]
    if values.dtype.is_numeric():
        return pd.Series(values.cast(polars.Float64).to_numpy())
    if values.dtype == polars.Enum:
        return pd.Series(pd.Categorical(values.to_numpy(), categories=values.dtype.categories.to_list()))
    return (
        pd.Series(values.to_numpy()).astype("category")
        if values.dtype == polars.Categorical
        else pd.Series(values.to_numpy())
    )


def column(values: Any, name: str) -> Column:
    if not hasattr(values, "dtype"):
        values = np.asarray(values, dtype=object)
    if len(values.shape) != 1:
        raise InvalidInputError(f"{name} has the shape {values.shape}. Give one value for each row.")
    series = _to_pandas(values)
    kind = pd.api.types.infer_dtype(series, skipna=True)
    if kind in _NUMBERS:
        return Column(series.to_numpy(dtype=float, na_value=np.nan))
    if kind in ("complex", "bytes") or kind.startswith("timedelta"):
        raise InvalidInputError(
            f'The column "{name}" holds values of type {kind}. Turn them into real numbers or text.'
        )
    if kind.startswith("mixed"):
        # This raises TypeError for an object that is neither a text nor a number.
        series.dropna().map(lambda value: value if isinstance(value, str) else float(value))
    codes, levels = pd.factorize(series, sort=kind == "categorical")
    return Column(np.where(codes < 0, np.nan, codes), [str(level) for level in levels], kind == "categorical")


def columns(table: Any, names: Sequence[str]) -> list[Column]:
    series = table.get_columns() if _is_polars(table, "DataFrame") else [v for _, v in pd.DataFrame(table).items()]
    return [column(values, name) for values, name in zip(series, names)]


class Table:
    """A leading matrix of numbers, dense or sparse, and further columns."""

    def __init__(self, features: Any, names: Sequence[str]) -> None:
        self.names = list(names)
        self.rows: int = features.shape[0]
        self.columns: list[Column] = []
        self.dense: NDArray[Any] = np.empty((self.rows, 0))
        self.compressed: Any = None
        if sparse.issparse(features):
            self.compressed = _canonical(features)
        elif isinstance(features, np.ndarray) and features.dtype.kind in "biuf":
            self.dense = features
        else:
            self.columns = columns(features, names)

    def add(self, name: str, added: Column) -> str:
        """Returns the column's name, which is changed if it was taken."""
        while name in self.names:
            name += "_"
        self.put(name, added)
        return name

    def put(self, name: str, added: Column) -> None:
        """Adds a column, in place of a data frame's own of that name."""
        if len(added.values) != self.rows:
            raise InvalidInputError(f"X has {self.rows} rows, but {name} has {len(added.values)}. Give one for each.")
        if name in self.names:
            self.columns[self.names.index(name) - len(self.names)] = added
        else:
            self.names.append(name)
            self.columns.append(added)

    def get(self, name: str) -> Column:
        return self.columns[self.names.index(name) - len(self.names)]

    def layout(self) -> dict[str, Any]:
        first = len(self.names) - len(self.columns)
        return {
            "name": "X",
            "rows": self.rows,
            "names": self.names,
            "coded": [
                {"position": first + k, "levels": coded.levels, "factor": coded.factor}
                for k, coded in enumerate(self.columns)
                if coded.levels
            ],
            "sparseColumns": 0 if self.compressed is None else first,
        }

    def chunks(self) -> Iterator[memoryview]:
        first = self.dense.shape[1]
        width = first + len(self.columns)
        # Each column costs a call for each chunk, so many columns get longer chunks.
        step = max(1, _CHUNK_CELLS // max(1, width), min(len(self.columns), 256))
        buffer = np.empty((min(step, self.rows), width), dtype="<f8")
        for start in range(0, self.rows if width else 0, step):
            chunk = buffer[: self.rows - start]
            chunk[:, :first] = self.dense[start : start + step]
            for k, added in enumerate(self.columns):
                chunk[:, first + k] = added.values[start : start + step]
            yield chunk.data
        if self.compressed is not None:
            yield np.ascontiguousarray(self.compressed.indptr, dtype="<i4").data
            yield np.ascontiguousarray(self.compressed.indices, dtype="<i4").data
            yield np.ascontiguousarray(self.compressed.data, dtype="<f8").data


def _canonical(matrix: Any) -> Any:
    """Compressed rows with sorted columns, none of them twice. The caller's matrix is not changed."""
    rows = sparse.csr_array(matrix)
    if rows.nnz >= np.iinfo(np.int32).max:
        raise InvalidInputError(f"X stores {rows.nnz} values, and the limit is 2³¹. Fit from a file, or on Spark.")
    if not rows.has_canonical_format:
        rows = rows.copy()
        rows.sum_duplicates()
    return rows
