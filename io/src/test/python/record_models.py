#!/usr/bin/env python3
"""Has a release write a model of each kind, with its outputs on new rows: record_models.py LAUNCHER

The files go to a new folder of resources/models, named after the release.
"""
import csv
import math
import random
import re
import subprocess
import sys
from pathlib import Path

NUMBERS = "--features a,b,c,d"
COUNTS = "--target count --family poisson --offset log_exposure"
YES_NO = "--target bought --family binomial"
FITS = {
    "single-learned": f"{NUMBERS} --target curved",
    "single-monotone": f"{NUMBERS} --target curved --link monotone",
    "single-given-link": f"{NUMBERS} --target curved --link tanh(z)+z/4",
    "single-binomial": f"{NUMBERS} {YES_NO}",
    "single-poisson": f"{NUMBERS} {COUNTS} --weights weight --group batch",
    "single-robust": f"{NUMBERS} --target spoiled --robust",
    "single-linear-part": f"{NUMBERS} --target kinked --linear d",
    "single-sparse": f"{NUMBERS} --target curved --sparse",
    "single-category-and-gaps": "--features a,b,site,member,patchy --target by_site --missing impute",
    "single-constant": f"{NUMBERS} --target weight",
    "single-paper": f"{NUMBERS} --target squared --method paper --link z^2-1",
    "multi": f"{NUMBERS} --target kinked --model multi",
    "multi-binomial": f"{NUMBERS} {YES_NO} --model multi --terms 2",
    "multi-poisson": f"{NUMBERS} {COUNTS} --model multi --linear d",
    "network-relu": f"{NUMBERS} --target kinked --model network",
    "network-smooth": f"{NUMBERS} --target curved --model network --link tanh",
    "network-binomial": f"{NUMBERS} {YES_NO} --model network",
    "network-poisson": f"{NUMBERS} {COUNTS} --model network",
    "network-paper": f"{NUMBERS} --target rectified --model network --method paper --terms 2 --keep 4",
    "single-transforms": f"{NUMBERS} --target kinked --transform learn",
    "single-smooth": f"{NUMBERS} --target kinked --smooth c",
    "single-grid": f"{NUMBERS} --target curved --shape 4",
    "single-lags": "--features a,b --target curved --lags a=3",
    "single-counts": f"{NUMBERS} --target curved --counts trials",
    "single-trials": f"{NUMBERS} --target successes --family binomial --trials trials",
    "single-gamma": f"{NUMBERS} --target amount --family gamma",
    "single-tweedie": f"{NUMBERS} --target claim --family tweedie --power 1.4",
    "single-negbin": f"{NUMBERS} --target count --family negbin",
    "single-quantile": f"{NUMBERS} --target amount --family quantile --quantile 0.8",
    "multi-joint": f"{NUMBERS} --target product --model multi --link joint",
    "multi-classes": f"{NUMBERS} --target grade --family multinomial --model multi",
    "multi-responses": f"{NUMBERS} --target curved,kinked --model multi",
    "auto-mix": "--features a,b,c,d,site,patchy --target rough --model auto --missing impute",
    "auto-process": f"{NUMBERS} --target exact --model auto",
}
# The options of predict, each with the models that lack it.
EXTRAS = {"--indices": "auto", "--interval 0.9": "paper|quantile|classes", "--confidence 0.9": "paper|auto|joint"}


def poisson(rng: random.Random, mean: float) -> int:
    count, time = 0, rng.expovariate(1)
    while time < mean:
        count, time = count + 1, time + rng.expovariate(1)
    return count


def draw(rng: random.Random, i: int) -> dict[str, object]:
    a, b, c, d, patchy = (rng.gauss(0, 1) for _ in range(5))
    index, noise, log_exposure = 0.8 * a - 0.6 * b, rng.gauss(0, 0.1), rng.uniform(-0.5, 1)
    site, member = rng.choice(["east", "north", "west"]), rng.random() < 0.4
    rectified = (max(index, 0) + max(0.6 * c + 0.8 * d, 0)) / 2
    row = {
        "a": a,
        "b": b,
        "c": c,
        "d": d,
        "site": site,
        "member": str(member).lower(),
        "patchy": "" if i % 7 == 3 else patchy,
        "weight": rng.uniform(0.5, 2),
        "log_exposure": log_exposure,
        "batch": i // 8,
        "curved": math.tanh(2 * index) + noise,
        "spoiled": 15 if i % 17 == 5 else math.tanh(2 * index) + noise,
        "squared": index**2 - 1 + noise,
        "rectified": rectified + noise / 5,
        "kinked": 2 * max(index, 0) - max(c - 0.3, 0) + 0.5 * d + noise,
        "by_site": math.tanh(index + (site == "west") - 0.5 * member + 0.4 * patchy) + noise,
        "bought": "yes" if rng.random() < 1 / (1 + math.exp(2 - 3 * abs(index) - c)) else "no",
        "count": poisson(rng, math.exp(log_exposure + 0.5 + min(abs(index), 2) + 0.3 * d)),
        "trials": 2 + i % 5,
        "successes": sum(rng.random() < 1 / (1 + math.exp(-2 * index)) for _ in range(2 + i % 5)),
        "amount": 0.01 + rng.gammavariate(8, math.exp(math.tanh(2 * index))),
        "claim": sum(rng.gammavariate(2, 1) for _ in range(poisson(rng, math.exp(math.tanh(2 * index))))),
        "grade": ("low", "middle", "high")[(abs(index) + 3 * noise > 0.7) + (c + 3 * noise > 0.5)],
        "product": math.sin(a * b) + noise,
        "rough": (a > 0) * c + abs(b) * (site == "west") + math.sin(2 * d) + noise,
        "exact": math.exp(0.3 * a) * math.cos(0.7 * b) + 0.2 * c * d * a,
    }
    return {name: round(value, 2) if isinstance(value, float) else value for name, value in row.items()}


def write(path: Path, rows: list[dict[str, object]]) -> None:
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]), lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)


def main(launcher: str) -> None:
    version = subprocess.check_output([launcher, "--version"], text=True).split()[1]
    folder = Path(__file__).resolve().parent.parent / "resources" / "models" / version
    folder.mkdir()
    rng = random.Random(1)
    training, new = folder / "training-rows.csv", folder / "new-rows.csv"
    write(training, [draw(rng, i) for i in range(320)])
    rows = [draw(rng, i) for i in range(12)]
    # Beyond both ends of the fitted range.
    rows[0]["a"], rows[1]["a"] = 7, -7
    write(new, rows)
    for name, options in FITS.items():
        model = folder / f"{name}.json"
        subprocess.run([launcher, "fit", training, "-o", model, *options.split()], check=True, capture_output=True)
        extras = [word for extra, lacking in EXTRAS.items() if not re.search(lacking, name) for word in extra.split()]
        subprocess.run([launcher, "predict", model, new, *extras, "--quiet", "-o", folder / f"{name}.csv"], check=True)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(sys.argv[1])
