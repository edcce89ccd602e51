"""Samples, and the table that reports them."""

from collections import defaultdict
from statistics import median


class Figures:
    """Each row has samples for Etude and, where there is a comparison, for its peers."""

    def __init__(self) -> None:
        self.rows: dict[tuple[str, str, str], dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))

    def add(self, title: str, who: str, value: float, *, unit: str = "ms", goal: str = "") -> None:
        self.rows[title, unit, goal][who].append(value)

    def table(self) -> list[str]:
        lines = []
        for (title, unit, goal), samples in self.rows.items():
            peers = {who: values for who, values in samples.items() if who != "Etude"}
            beside = "; ".join(f"{who} {_spread(values, unit)}" for who, values in peers.items())
            ratio = f"{min(map(median, peers.values())) / median(samples['Etude']):.2f}x" if peers else ""
            lines.append(f"| {title} | {_spread(samples['Etude'], unit)} | {beside} | {ratio} | {goal} |")
        return lines


HEADER = ["| Wait | Etude | Beside it | Ratio | Goal |", "|---|---|---|---|---|"]


def _spread(values: list[float], unit: str) -> str:
    def text(value: float) -> str:
        return f"{value:,.0f}" if unit == "ms" or value >= 100 else f"{value:.3g}"

    low, high = text(min(values)), text(max(values))
    return f"{text(median(values))} {unit}".strip() + (f" ({low}–{high})" if low != high else "")
