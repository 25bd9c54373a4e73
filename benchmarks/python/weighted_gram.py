"""Times numpy's forms of X' diag(y) X on one thread and prints the fastest: weighted_gram.py ROWS COLUMNS"""

import os
import statistics
import sys
import time
from collections.abc import Callable

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"  # read when numpy loads

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Form = Callable[[Array, Array], Array]


def general(x: Array, y: Array) -> Array:
    return (x * y[:, None]).T @ x


def split_by_sign(x: Array, y: Array) -> Array:
    """Two symmetric products, for which BLAS does half the work."""
    gram = np.zeros((x.shape[1], x.shape[1]))
    for sign, chosen in (1, y > 0), (-1, y < 0):
        part = x[chosen]
        part *= np.sqrt(sign * y[chosen])[:, None]
        gram += sign * (part.T @ part)
    return gram


def median_millis(form: Form, x: Array, y: Array, chunk: int) -> float:
    times = []
    for _ in range(3):
        start = time.perf_counter()
        gram = np.zeros((x.shape[1], x.shape[1]))
        for row in range(0, len(x), chunk):
            gram += form(x[row : row + chunk], y[row : row + chunk])
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def main() -> None:
    rows, columns = int(sys.argv[1]), int(sys.argv[2])
    rng = np.random.default_rng(0)
    x, y = rng.uniform(-1, 1, (rows, columns)), rng.uniform(-1, 1, rows)
    millis, name = min(
        (median_millis(form, x, y, chunk), f"{form.__name__} in chunks of {chunk} rows")
        for form in (general, split_by_sign)
        for chunk in (512, 4096, rows)
    )
    print(millis, name)


if __name__ == "__main__":
    main()
