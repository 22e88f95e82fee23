"""Draws each ratio that has a floor, beside that floor."""

from _cardkit.harness import Ratio


def draw(ratios: list[Ratio], path: str) -> None:
    from matplotlib.figure import Figure

    rows = [ratio for ratio in reversed(ratios) if ratio.floor is not None and ratio.floor > 1]
    labels = [f"{ratio.name}\nagainst {ratio.peer_name}" for ratio in rows]
    figure = Figure(figsize=(8, 0.9 + 0.42 * len(rows)), layout="constrained")
    axes = figure.subplots()
    bars = axes.barh(labels, [ratio.times for ratio in rows], color="#3b7dbf", height=0.6, log=True)
    axes.bar_label(bars, fmt="{:,.0f}×", padding=4)
    axes.scatter([ratio.floor for ratio in rows], labels, marker="|", s=260, color="black", label="floor", zorder=3)
    axes.set(xlabel="times faster than the peer, on one thread", xlim=(1, 5 * max(ratio.times for ratio in rows)))
    axes.tick_params(axis="y", labelsize=8, length=0)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(loc="lower right", frameon=False)
    figure.savefig(path, dpi=100)
