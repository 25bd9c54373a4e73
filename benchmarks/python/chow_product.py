"""Times one Lanczos product of the Chow tensor in numpy, on one thread: chow_product.py ROWS COLUMNS DEGREE

Each term of the product's formula is one matrix product over a chunk of rows. It prints the CPU milliseconds of the
fastest chunk size.
"""

import os
import statistics
import sys
import time

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"  # read when numpy loads

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def degree_three(chunks: list[tuple[Array, Array]], v: Array) -> Array:
    """M M' v, up to a factor: C[v] is a matrix V, and C[V] = sum y ((x'Vx - tr V) x - 2 V x)."""
    first = sum(y @ x for x, y in chunks)
    matrix = sum(x.T @ (x * (y * (x @ v))[:, None]) for x, y in chunks)
    matrix = matrix - np.outer(first, v) - np.outer(v, first) - (first @ v) * np.eye(len(v))
    image = -2 * matrix @ first
    for x, y in chunks:
        image += (y * (np.einsum("ij,ij->i", x @ matrix, x) - np.trace(matrix))) @ x
    return image


def degree_four(chunks: list[tuple[Array, Array]], v: Array) -> Array:
    """C[V] = sum y (Q (xx' - I) - 2 x (Vx)' - 2 (Vx) x' + 2 V) with Q = x'Vx - tr V, up to a factor."""
    image = np.zeros_like(v)
    for x, y in chunks:
        vx = x @ v
        q = y * (np.einsum("ij,ij->i", vx, x) - np.trace(v))
        cross = x.T @ (vx * y[:, None])
        image += x.T @ (x * q[:, None]) - q.sum() * np.eye(len(v)) - 2 * (cross + cross.T) + 2 * y.sum() * v
    return image


def median_millis(x: Array, y: Array, v: Array, chunk: int) -> float:
    chunks = [(x[row : row + chunk], y[row : row + chunk]) for row in range(0, len(x), chunk)]
    times = []
    for _ in range(7):
        start = time.process_time()
        (degree_three if v.ndim == 1 else degree_four)(chunks, v)
        times.append(1000 * (time.process_time() - start))
    return statistics.median(times)


def main() -> None:
    rows, columns, degree = map(int, sys.argv[1:])
    rng = np.random.default_rng(0)
    x, y = rng.standard_normal((rows, columns)), rng.standard_normal(rows)
    v = rng.standard_normal(columns)
    print(min(median_millis(x, y, v if degree == 3 else np.outer(v, v), chunk) for chunk in (256, 1024, 4096)))


if __name__ == "__main__":
    main()
