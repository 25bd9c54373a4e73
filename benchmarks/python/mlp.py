"""Fits scikit-learn's MLP: mlp.py TRAIN.npy TEST.npy relu|tanh

Prints the seconds of the call, its threads, and 1 - R^2 on the test rows. The settings favour the MLP's speed over its
defaults: 32 units for 100, larger batches and steps, and a stop after 5 epochs with no gain on held-out rows. It gets
standardised labels, and whichever number of BLAS threads runs an epoch faster. The features are standard already.
"""

import os
import sys
import time
import warnings

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPRegressor
from threadpoolctl import threadpool_limits

Array = NDArray[np.float64]
TRIAL_ROWS = 20_000


def timed_fit(x: Array, y: Array, activation: str, epochs: int, threads: int) -> tuple[float, MLPRegressor]:
    network = MLPRegressor(
        hidden_layer_sizes=(32,),
        activation=activation,
        batch_size=min(512, len(y) // 2),
        learning_rate_init=0.003,
        early_stopping=True,
        n_iter_no_change=5,
        max_iter=epochs,
        random_state=0,
    )
    with threadpool_limits(threads):
        start = time.perf_counter()
        network.fit(x, y)
        return time.perf_counter() - start, network


def main() -> None:
    warnings.simplefilter("ignore", ConvergenceWarning)
    train, test, activation = np.load(sys.argv[1]), np.load(sys.argv[2]), sys.argv[3]
    mean, deviation = train[:, -1].mean(), train[:, -1].std()
    x, y = np.ascontiguousarray(train[:, :-1]), (train[:, -1] - mean) / deviation
    del train
    trials = [(timed_fit(x[:TRIAL_ROWS], y[:TRIAL_ROWS], activation, 1, n)[0], n) for n in (1, os.cpu_count() or 1) * 2]
    threads = min(trials)[1]
    seconds, network = timed_fit(x, y, activation, 200, threads)
    print(seconds, threads, 1 - network.score(test[:, :-1], (test[:, -1] - mean) / deviation))


if __name__ == "__main__":
    main()
