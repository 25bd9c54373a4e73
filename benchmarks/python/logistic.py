"""Fits a plain logistic regression: logistic.py TRAIN.npy glum|sklearn

Prints the median seconds of the call after a first one, and then the coefficients. Each peer gets the layout and
the number of threads under which it is fastest. Neither is asked for standard errors.
"""

import os
import sys
import time
import warnings

import numpy as np
from glum import GeneralizedLinearRegressor
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

Array = NDArray[np.float64]
REPEATS = 3


def timed_fit(peer: str, x: Array, y: Array, threads: int) -> tuple[float, list[float]]:
    model = (
        GeneralizedLinearRegressor(family="binomial", alpha=0)
        if peer == "glum"
        else LogisticRegression(solver="newton-cholesky", C=np.inf)
    )
    with threadpool_limits(threads):
        start = time.perf_counter()
        model.fit(x, y)
        return time.perf_counter() - start, np.ravel(model.coef_).tolist()


def main() -> None:
    warnings.simplefilter("ignore")
    train, peer = np.load(sys.argv[1]), sys.argv[2]
    y = train[:, -1].copy()
    layouts = np.ascontiguousarray(train[:, :-1]), np.asfortranarray(train[:, :-1])
    settings = [(x, threads) for x in layouts for threads in (1, os.cpu_count() or 1)]
    x, threads = min(settings, key=lambda setting: timed_fit(peer, setting[0], y, setting[1])[0])
    seconds, coefficients = sorted(timed_fit(peer, x, y, threads) for _ in range(REPEATS))[REPEATS // 2]
    print(seconds, *coefficients)


if __name__ == "__main__":
    main()
