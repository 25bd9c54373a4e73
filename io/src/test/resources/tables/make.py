"""Writes the binary tables in this folder with the tools that users have: python make.py

Row i, from 0, has x = i / 4, n = 3 i - 7, colour = red, green or blue in turn, ok = (i is even) and y = i * i / 8.
"""

import datetime
import decimal
from pathlib import Path

import duckdb
import numpy as np
import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

HERE = Path(__file__).resolve().parent
ROWS = range(12)
PLAIN: dict[str, list[object]] = {
    "x": [i / 4 for i in ROWS],
    "n": [3 * i - 7 for i in ROWS],
    "colour": [("red", "green", "blue")[i % 3] for i in ROWS],
    "ok": [i % 2 == 0 for i in ROWS],
    "y": [i * i / 8 for i in ROWS],
}
DAYS = [datetime.date(2024, 1, 1 + i) for i in ROWS]
TIMES = [datetime.datetime(2024, 1, 1, i, 30) for i in ROWS]


def save(table: pa.Table, name: str, **options: object) -> None:
    pq.write_table(table, HERE / name, store_schema=False, write_statistics=False, **options)


def parquet() -> None:
    plain = pa.table(PLAIN)
    for codec in "none", "snappy", "gzip", "zstd", "lz4", "brotli":
        save(plain, f"plain-{codec}.parquet", compression=codec)
    encodings = {"x": "BYTE_STREAM_SPLIT", "n": "DELTA_BINARY_PACKED", "colour": "DELTA_BYTE_ARRAY"}
    save(
        plain,
        "plain-pages.parquet",
        data_page_version="2.0",
        row_group_size=7,
        write_batch_size=3,
        data_page_size=1,
        use_dictionary=False,
        column_encoding=encodings,
        write_page_checksum=True,
    )
    duckdb.from_arrow(plain).write_parquet(str(HERE / "plain-duckdb.parquet"))
    pd.DataFrame(PLAIN, index=[i * i for i in ROWS]).to_parquet(HERE / "plain-pandas.parquet")
    (HERE / "parts").mkdir(exist_ok=True)
    save(plain.slice(0, 5), "parts/part-00000.snappy.parquet")
    save(plain.slice(5), "parts/part-00001.snappy.parquet")
    kinds = {
        "day": DAYS,
        "time": TIMES,
        "money": pa.array([decimal.Decimal(-i) / 100 for i in ROWS], pa.decimal128(20, 2)),
        "half": np.array(PLAIN["x"], np.float16),
        "big": pa.array([2**32 - 1 - i for i in ROWS], pa.uint32()),
        "key": [2**62 + i // 2 for i in ROWS],
        "point": [{"a": i, "b": -i} for i in ROWS],
        "list": [None if i == 0 else [i, None if i == 1 else 2.0 * i] for i in ROWS],
        "vector": [vector(i) for i in ROWS],
        "ragged": [[1.0] * (1 + i // 6) for i in ROWS],
        "nested": [[[i]] for i in ROWS],
        "y": PLAIN["y"],
    }
    save(pa.table(kinds), "kinds.parquet", use_deprecated_int96_timestamps=True)


def vector(i: int) -> dict[str, object]:
    """(0, i, 0) in the layout of Spark's vectors, sparse and dense in turn."""
    if i % 2 == 0:
        return {"type": 0, "size": 3, "indices": [1] if i else [], "values": [float(i)] if i else []}
    return {"type": 1, "size": None, "indices": None, "values": [0.0, float(i), 0.0]}


def workbooks() -> None:
    book = openpyxl.Workbook()
    book.active.title = "Notes"
    book.active.append(["Version", 2])
    sheet = book.create_sheet("Data")
    sheet.append([None, "Trial results"])
    sheet.append([])
    sheet.append([None, "day", *PLAIN])
    for i in ROWS:
        if i == 6:
            sheet.append([])
        sheet.append([None, DAYS[i], *(column[i] for column in PLAIN.values())])
        sheet.cell(sheet.max_row, 3).number_format = '0.00 "days"'
    sheet.append([None, "Total", "=SUM(C4:C16)"])
    formulas = book.create_sheet("Formulas")
    for row in ["a", "b", "y"], [1, "=A2*2", 3], [2, "=A3*2", 5]:
        formulas.append(row)
    book.save(HERE / "book.xlsx")


def arrays() -> None:
    array = np.array([PLAIN["x"], PLAIN["n"], PLAIN["y"]]).T
    np.save(HERE / "numpy-f8.npy", np.ascontiguousarray(array))
    np.save(HERE / "numpy-f2-fortran.npy", np.asfortranarray(array.astype(">f2")))


if __name__ == "__main__":
    parquet()
    workbooks()
    arrays()
