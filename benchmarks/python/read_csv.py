"""Reads a CSV once and prints the seconds taken and the sum of its last column: read_csv.py pandas|pyarrow FILE"""

import sys
import time

import pandas as pd
import pyarrow.csv


def main() -> None:
    reader, path = sys.argv[1], sys.argv[2]
    start = time.perf_counter()
    table = pd.read_csv(path) if reader == "pandas" else pyarrow.csv.read_csv(path)
    seconds = time.perf_counter() - start
    print(seconds, table["y"].to_numpy().sum())


if __name__ == "__main__":
    main()
