"""The forecast's pictures."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil

from PySide6.QtGui import QColor

from judgescreen.core.model.words import cut_short
from judgescreen.forecast.tally import Risk, Tally
from judgescreen.gui.widgets.chart import Chart, Ticks
from judgescreen.gui.widgets.fields import percent
from judgescreen.gui.widgets.theme import colour

ROWS_SHOWN, FEWEST_ROWS = 40, 4
MOST_BARS, MOST_ROOM_TICKS = 24, 10


def _percent_ticks(top: float) -> Ticks:
    step = next(step for step in (0.01, 0.02, 0.05, 0.1, 0.25) if top / step <= 4.4 or step == 0.25)
    return [(step * index, f"{step * index:.0%}") for index in range(int(top / step) + 1)]


def _draw_chances(chart: Chart, labels: Sequence[str], *bars: tuple[str, Sequence[float]]) -> None:
    """A row each, from the top down, on an axis that is always 0 to 100%. Later bars lie within the first."""
    rows = [-row for row in range(len(labels))]
    for (token, widths), height in zip(bars, (0.7, 0.45), strict=False):
        chart.plot.addItem(
            chart.pg.BarGraphItem(
                x0=0, y=rows, width=widths, height=height, brush=colour(token), pen=chart.pg.mkPen(None)
            )
        )
    lowest = 0.4 - max(len(rows), FEWEST_ROWS)
    chart.axes((0, 1.12), (lowest, 0.6), _percent_ticks(1)[::2], list(zip(rows, labels, strict=True)))


def risk_words(tally: Tally, risk: Risk, mortal: bool) -> str:
    down = f"{percent(tally.share(risk.dropped))} down"
    return f"{down}, {percent(tally.share(risk.died))} dies" if mortal else down


def draw_risks(tally: Tally, mortal: bool, chart: Chart) -> None:
    """Those most at risk at the top. By each name are the figures of both its bars."""
    risks = sorted(tally.risks.values(), key=lambda risk: (-risk.died, -risk.dropped))[:ROWS_SHOWN]
    _draw_chances(
        chart,
        [f"{cut_short(risk.name, 12)}  {risk_words(tally, risk, mortal)}" for risk in risks],
        ("accent", [tally.share(risk.dropped) for risk in risks]),
        ("bad", [tally.share(risk.died) for risk in risks]),
    )


def draw_supplies(tally: Tally, chart: Chart) -> None:
    shares = {name: tally.share(count) for name, count in tally.ran_out.most_common(ROWS_SHOWN)}
    labels = [f"{cut_short(name, 26)}  {percent(share)}" for name, share in shares.items()]
    _draw_chances(chart, labels, ("accent", list(shares.values())))


def _room_ticks(names: Sequence[str]) -> Ticks:
    return [(place, name[:5]) for place, name in enumerate(names, start=1)][
        :: len(names) // MOST_ROOM_TICKS + 1
    ]


def draw_alive(tally: Tally, names: Sequence[str], chart: Chart) -> None:
    size, places = len(tally.risks), list(range(len(names) + 1))
    low, high = (
        chart.pg.PlotCurveItem(places, [size, *(one.quantile(share) for one in tally.stages)])
        for share in (0.25, 0.75)
    )
    wash = QColor(colour("party"))
    wash.setAlpha(60)
    chart.plot.addItem(chart.pg.FillBetweenItem(low, high, brush=wash))
    chart.line(places, [size, *(tally.mean(one.alive) for one in tally.stages)], "party", symbol="o")
    counts = [(count, str(count)) for count in range(0, size + 1, size // 5 + 1)]
    margin = max(len(names) / 14, 0.3)
    ticks = [(0, "start"), *_room_ticks(names)[len(names) >= MOST_ROOM_TICKS :]]
    chart.axes((-margin, len(names) + margin), (-size / 10, size * 1.12), ticks, counts)


def draw_losses(tally: Tally, names: Sequence[str], chart: Chart) -> None:
    losses = [tally.share(stage.lost) for stage in tally.stages]
    top = ceil(max(1, *losses))
    chart.bars(range(1, len(names) + 1), losses, "bad")
    ticks = [(top * half / 2, f"{top * half / 2:g}") for half in range(3)]
    chart.axes((0.4, len(names) + 0.6), (0, top * 1.1), _room_ticks(names), ticks)


def draw_counts(tally: Tally, counts: Counter[int], chart: Chart) -> None:
    """A histogram, with neighbouring values sharing a bar when there are many."""
    low, high = min(counts), max(counts)
    width = (high - low) // MOST_BARS + 1
    bars: Counter[int] = Counter()
    for value, count in counts.items():
        bars[(value - low) // width] += count
    heights = [tally.share(count) for count in bars.values()]
    chart.bars([low + bar * width + (width - 1) / 2 for bar in bars], heights, width=width * 0.85)
    ticks = [(value, str(value)) for value in range(low, high + 1, (high - low) // 8 + 1)]
    chart.axes(
        (low - 0.7, high + width - 0.3), (0, max(heights) * 1.1), ticks, _percent_ticks(max(heights) * 1.05)
    )


def draw_how_many(by_number: Mapping[int, Tally], mortal: bool, chart: Chart) -> None:
    numbers, tallies = list(by_number), by_number.values()
    chart.line(numbers, [one.share(one.wins) for one in tallies], "good", symbol="o")
    if mortal:
        chart.line(numbers, [one.share(one.deaths) for one in tallies], "accent", symbol="d")
        chart.line(numbers, [one.share(one.wipes) for one in tallies], "bad", dashed=True, symbol="s")
    margin = numbers[0] / 2
    chart.axes(
        (numbers[0] - margin, numbers[-1] + margin),
        (-0.05, 1.05),
        [(n, str(n)) for n in numbers],
        _percent_ticks(1),
    )
