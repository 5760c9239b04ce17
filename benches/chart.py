"""Draws docs/performance.png from the last full run of `cargo bench --bench figures`."""

import json
from pathlib import Path

from matplotlib.axes import Axes
from matplotlib.figure import Figure

Rows = list[tuple[str, list[float]]]
Growth = list[tuple[int, list[float]]]
UNIFORM, FAR = "#2b6cb0", "#dd8a2b"


def draw_peers(axes: Axes, peers: Rows) -> None:
    peers = sorted(peers, key=lambda peer: peer[1][2])
    for shift, case, label, colour in ((0.2, 2, "uniform", UNIFORM), (-0.2, 3, "far", FAR)):
        places = [place + shift for place in range(len(peers))]
        times = [cases[case] for _, cases in peers]
        bars = axes.barh(places, times, height=0.4, label=label, color=colour)
        labels = [f"{time:,.0f}" if time > 100 else f"{time:.3g}" for time in times]
        axes.bar_label(bars, labels, padding=3, fontsize=8)
    axes.set_yticks(range(len(peers)), [name for name, _ in peers])
    axes.set(xscale="log", xlim=(0.1, 1e6), title="Classic rules, 4M pairs: ns per pair")
    axes.legend(loc="lower right")


def draw_growth(axes: Axes, growth: Growth, title: str, column: int) -> None:
    values = [figures[column] for _, figures in growth]
    axes.loglog([last for last, _ in growth], values, "o-", color=UNIFORM)
    axes.set(title=title, xlabel="highest position")
    axes.grid(alpha=0.3)


def main() -> None:
    paths = {name: Path(f"target/tmp/{name}.json") for name in ("peers", "growth")}
    run = {name: json.loads(path.read_text()) for name, path in paths.items()}
    figure = Figure(figsize=(10, 7.5), layout="constrained")
    top, bottom = figure.subfigures(2, 1, height_ratios=[3, 2], squeeze=False).flat
    draw_peers(top.add_subplot(), run["peers"])
    bottom.suptitle("Tiles for +1,-1,*2,-10")
    for column, title in enumerate(["File, MB", "generate, seconds", "Peak memory, MB"]):
        draw_growth(bottom.add_subplot(1, 3, column + 1), run["growth"], title, column)
    figure.savefig("docs/performance.png", dpi=100)


if __name__ == "__main__":
    main()
