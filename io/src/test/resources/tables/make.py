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
import xlsxwriter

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


def declared() -> None:
    """Columns whose kind only the writer's own schema tells."""
    frame = pd.DataFrame(
        {
            "zone": [("10", "20")[i % 2] for i in ROWS],
            "region": [None if i == 11 else ("EU", "NA")[i // 6] for i in ROWS],
            "dose": [f"{i}.25" for i in ROWS],
            "grade": pd.Categorical([1 + i % 3 for i in ROWS]),
            "y": PLAIN["y"],
        },
        index=pd.Index([i * i for i in ROWS], name="sample"),
    )
    frame.to_parquet(HERE / "declared.parquet")
    waits = [datetime.timedelta(seconds=90 * i) for i in ROWS]
    for unit in "s", "ns":
        table = pa.table({"wait": pa.array(waits, pa.duration(unit)), "y": PLAIN["y"]})
        pq.write_table(table, HERE / f"waits-{unit}.parquet", write_statistics=False)
    duckdb.from_arrow(table).write_parquet(str(HERE / "waits-duckdb.parquet"))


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


def stacked() -> None:
    """Merged cells as pandas writes them for a MultiIndex, and formulas as XlsxWriter leaves them."""
    with pd.ExcelWriter(HERE / "stacked.xlsx", engine="xlsxwriter") as book:
        rows = pd.DataFrame({"site": ["north"] * 6 + ["south"] * 6, "n": PLAIN["n"], "x": PLAIN["x"], "y": PLAIN["y"]})
        rows.set_index(["site", "n"]).to_excel(book, sheet_name="rows")
        names = pd.MultiIndex.from_tuples([("left", "a"), ("left", "b"), ("right", "a"), ("right", "b"), ("y", "")])
        values = [[i, 2 * i, 3 * i, -i, i * i / 8] for i in ROWS]
        pd.DataFrame(values, columns=names).to_excel(book, sheet_name="columns")
    with xlsxwriter.Workbook(HERE / "formulas.xlsx") as formulas:
        sheet = formulas.add_worksheet()
        sheet.write_row(0, 0, ["a", "given", "pending", "y"])
        for i in ROWS:
            sheet.write_row(i + 1, 0, [i, None, f"=A{i + 2}*3", i * i / 8])
            sheet.write_formula(i + 1, 1, f"=A{i + 2}*2", None, 2 * i)


def arrays() -> None:
    array = np.array([PLAIN["x"], PLAIN["n"], PLAIN["y"]]).T
    np.save(HERE / "numpy-f8.npy", np.ascontiguousarray(array))
    np.save(HERE / "numpy-f2-fortran.npy", np.asfortranarray(array.astype(">f2")))


if __name__ == "__main__":
    parquet()
    declared()
    workbooks()
    stacked()
    arrays()
