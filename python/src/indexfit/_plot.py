"""Draws the engine's panels with matplotlib."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

_ACROSS = 3


def draw(panels: Sequence[dict[str, Any]]) -> Figure:
    across = min(len(panels), _ACROSS)
    down = -(-len(panels) // across)
    # Users' names may hold dollar signs.
    with plt.rc_context({"text.parse_math": False}):
        figure = plt.figure(figsize=(4.2 * across, 3.2 * down), layout="constrained")
        scales: list[tuple[Axes, str]] = []
        for place, panel in enumerate(panels):
            axes = figure.add_subplot(down, across, place + 1)
            (_dots if panel["labels"] else _curve)(axes, panel)
            axes.set(title=panel["title"], xlabel=panel["across"], ylabel=panel["up"])
            # Fewer ticks leave room for long numbers.
            axes.locator_params(axis="x", nbins=5)
            axes.spines[["top", "right"]].set_visible(False)
            if panel["kind"] == "dependence":
                scales.append((axes, "x" if panel["labels"] else "y"))
    ends = [end for axes, axis in scales for end in getattr(axes, f"get_{axis}lim")()]
    for axes, axis in scales:
        axes.set(**{f"{axis}lim": (min(ends), max(ends))})
    return figure


def _dots(axes: Axes, panel: dict[str, Any]) -> None:
    places = range(len(panel["labels"]))
    values = np.array(panel["values"], dtype=float)
    if panel["kind"] == "importance":
        axes.barh(places, values)
    else:
        axes.plot(values, places, "o")
    axes.set_yticks(places, panel["labels"])
    axes.set_ylim(len(places) - 0.5, -0.5)


def _curve(axes: Axes, panel: dict[str, Any]) -> None:
    curve, means = (
        {key: np.array(values, dtype=float) for key, values in panel[part].items()} for part in ("curve", "means")
    )
    axes.plot(curve["x"], curve["y"])
    if curve["lower"].size:
        axes.fill_between(curve["x"], curve["lower"], curve["upper"], alpha=0.25, linewidth=0, label="95% band")
    if means["x"].size:
        axes.vlines(means["x"], means["lower"], means["upper"], color="black", linewidth=0.8)
        axes.plot(means["x"], means["y"], ".", color="black", label="bin means")
    if curve["lower"].size or means["x"].size:
        axes.legend(frameon=False)
