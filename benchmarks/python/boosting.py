"""Fits LightGBM.

boosting.py tables FILE...
    Tunes and fits each CSV, whose target is y, on one thread. Prints the CPU seconds of all, without the reading.
boosting.py TRAIN.npy TEST.npy default|stopped
    Fits on all cores: 100 trees, or as many as a tenth of the rows supports. Prints the seconds of the call, its
    threads, and 1 - R^2 on the test rows.
"""

import os
import sys
import time

import lightgbm
import numpy as np
import pandas as pd

MOST_TREES = 3000
TUNED = {
    "learning_rate": 0.04,
    "bagging_fraction": 0.8,
    "bagging_freq": 1,
    "feature_fraction": 0.7,
    "min_data_in_leaf": 10,
    "num_threads": 1,
    "verbose": -1,
}


def stopped(settings: dict[str, object], x: pd.DataFrame, y: pd.Series, every: int, patience: int) -> lightgbm.Booster:
    """Boosts until the loss on one row in `every` has not fallen for `patience` trees."""
    aside = np.arange(len(y)) % every == 0
    rows = lightgbm.Dataset(x[~aside], y[~aside])
    watched = [rows.create_valid(x[aside], y[aside])]
    stopping = lightgbm.early_stopping(patience, verbose=False)
    return lightgbm.train(settings, rows, MOST_TREES, watched, callbacks=[stopping])


def tuning_seconds(file: str) -> float:
    """Chooses 6 or 31 leaves and the number of trees on a fifth of the rows, and then fits all."""
    x = pd.read_csv(file, keep_default_na=False)
    y = x.pop("y")
    x.columns = [f"x{k}" for k in range(x.shape[1])]
    x = x.astype({name: "category" for name in x.select_dtypes(exclude="number")})
    objective = "binary" if y.nunique() == 2 else "regression"
    choices: list[dict[str, object]] = [{**TUNED, "objective": objective, "num_leaves": n} for n in (6, 31)]
    start = time.process_time()
    trials = [stopped(settings, x, y, 5, 50) for settings in choices]
    best = int(np.argmin([min(trial.best_score["valid_0"].values()) for trial in trials]))
    lightgbm.train(choices[best], lightgbm.Dataset(x, y), round(1.1 * trials[best].best_iteration) + 1)
    return time.process_time() - start


def fit_arrays(train_file: str, test_file: str, mode: str) -> None:
    train, test = np.load(train_file), np.load(test_file)
    x, y = pd.DataFrame(train[:, :-1]), pd.Series(train[:, -1])
    threads = os.cpu_count() or 1
    settings: dict[str, object] = {"objective": "regression", "num_threads": threads, "verbose": -1}
    start = time.perf_counter()
    model = stopped(settings, x, y, 10, 20) if mode == "stopped" else lightgbm.train(settings, lightgbm.Dataset(x, y))
    seconds = time.perf_counter() - start
    print(seconds, threads, np.mean((model.predict(test[:, :-1]) - test[:, -1]) ** 2) / test[:, -1].var())


if __name__ == "__main__":
    if sys.argv[1] == "tables":
        print(sum(map(tuning_seconds, sys.argv[2:])))
    else:
        fit_arrays(*sys.argv[1:])
