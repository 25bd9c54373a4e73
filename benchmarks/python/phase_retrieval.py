"""Times textbook phase retrieval in numpy, on one thread: phase_retrieval.py OPERATOR.npy MAGNITUDES.npy

It takes an SVD, a spectral start by 300 power iterations, and vector approximate message passing with a damping of one
half, to a relative residual of 1e-5. An operator of three axes is a set of masks of modulus 1. It prints the least CPU
milliseconds of three runs, and the residual.
"""

import os
import sys
import time
from collections.abc import Callable
from typing import Any

os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"  # read when numpy loads

import numpy as np
from numpy.typing import NDArray
from scipy.special import i0e, i1e

Array = NDArray[Any]
Product = Callable[[Array], Array]


def factored(operator: Array) -> tuple[Product, Product, Array]:
    """Products with an orthonormal basis of the measurements and with its adjoint, and the squared singular values."""
    if operator.ndim == 3:
        masks = operator / np.sqrt(len(operator))
        return (
            lambda x: np.fft.fft2(masks * x, norm="ortho"),
            lambda z: np.sum(masks.conj() * np.fft.ifft2(z, norm="ortho"), axis=0),
            np.ones(operator.shape[1:]),
        )
    basis, values, _ = np.linalg.svd(operator, full_matrices=False)
    adjoint = basis.conj().T
    return basis.__matmul__, adjoint.__matmul__, values**2


def residual(operator: Array, magnitudes: Array) -> float:
    forward, backward, spectrum = factored(operator)
    parts = 2 if np.iscomplexobj(operator) else 1
    y = magnitudes / np.sqrt(np.mean(magnitudes**2))
    weights = y**2 / (y**2 + np.sqrt(2 * y.size / (parts * spectrum.size)) - 1)
    cavity = np.random.default_rng(0).standard_normal(y.shape)
    for _ in range(300):
        cavity = forward(backward(weights * cavity))
        cavity /= 2 * cavity.std()

    ridge = np.sum(spectrum) / (y.size * spectrum)
    variance, precision, pulls = 0.75, 0.0, np.zeros_like(cavity)
    for step in range(1000):
        kappa = parts * y * np.abs(cavity) / variance
        length = y * (i1e(kappa) / i0e(kappa) if parts == 2 else np.tanh(kappa))
        left = variance * np.clip(np.mean(y**2 - length**2) / variance, 1e-12, 0.999)
        share = 0.5 if step else 1.0
        pulls += share * (cavity * (length / (np.abs(cavity) * left) - 1 / variance) - pulls)
        precision += share * (1 / left - 1 / variance - precision)
        z = forward(backward(pulls) / (precision + ridge))
        gap = float(np.sqrt(np.mean((np.abs(z) - y) ** 2)))
        if gap < 1e-5:
            break
        leverage = np.sum(precision / (precision + ridge)) / y.size
        variance = leverage / (precision * (1 - leverage))
        cavity = z / (1 - leverage) - variance * pulls
    return gap


def main() -> None:
    operator, magnitudes = np.load(sys.argv[1]), np.load(sys.argv[2])
    times = []
    for _ in range(3):
        start = time.process_time()
        gap = residual(operator, magnitudes)
        times.append(1000 * (time.process_time() - start))
    print(min(times), gap)


if __name__ == "__main__":
    main()
