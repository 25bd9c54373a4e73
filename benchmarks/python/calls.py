"""The Python side of PythonCalls. For each line of input it times a fit, or predictions of one row."""

import sys
import time
import warnings

import numpy as np
from indexfit import IndexfitWarning, IndexRegressor


def main(path: str) -> None:
    warnings.simplefilter("ignore", IndexfitWarning)
    table = np.load(path)
    X, y = table[:, :-1].copy(), table[:, -1].copy()
    model = IndexRegressor()
    for request in sys.stdin:
        if request.strip() == "fit":
            start = time.perf_counter()
            model.fit(X, y)
            print(time.perf_counter() - start, model.predict(np.zeros_like(X[:1]))[0], flush=True)
        else:
            milliseconds = []
            for row in X[:1100]:
                start = time.perf_counter()
                model.predict(row[np.newaxis])
                milliseconds.append(1e3 * (time.perf_counter() - start))
            print(np.median(milliseconds[:100]), np.median(milliseconds[100:]), flush=True)


if __name__ == "__main__":
    main(sys.argv[1])
