"""The forecast's four pictures."""

from collections import Counter
from collections.abc import Sequence

from judgescreen.forecast.tally import Tally
from judgescreen.gui.widgets.chart import Chart, Ticks
from judgescreen.gui.widgets.fields import percent
from judgescreen.gui.widgets.theme import colour

RISKS_SHOWN, FEWEST_ROWS = 40, 4
MOST_BARS = 24


def _percent_ticks(top: float) -> Ticks:
    step = next(step for step in (0.01, 0.02, 0.05, 0.1, 0.25) if top / step <= 4.4 or step == 0.25)
    return [(step * index, f"{step * index:.0%}") for index in range(int(top / step) + 1)]


def draw_risks(tally: Tally, mortal: bool, chart: Chart) -> None:
    """Those most at risk at the top. By each name is their chance of dying, or where none can, of going down."""
    risks = sorted(tally.risks.values(), key=lambda risk: (-risk.died, -risk.dropped))[:RISKS_SHOWN][::-1]
    rows, top = list(range(len(risks))), max([0.1, *(tally.share(risk.dropped) for risk in risks)])
    for token, counts, height in (
        ("accent", [r.dropped for r in risks], 0.7),
        ("bad", [r.died for r in risks], 0.45),
    ):
        widths = [tally.share(count) for count in counts]
        chart.plot.addItem(
            chart.pg.BarGraphItem(
                x0=0, y=rows, width=widths, height=height, brush=colour(token), pen=chart.pg.mkPen(None)
            )
        )
    figures = [percent(tally.share(risk.died if mortal else risk.dropped)) for risk in risks]
    names = [(row, f"{risks[row].name[:14]}  {figures[row]}") for row in rows]
    lowest = min(len(risks) - FEWEST_ROWS, 0)
    chart.axes((0, top * 1.1), (lowest - 0.6, len(risks) - 0.4), _percent_ticks(top * 1.02), names)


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


def draw_how_many(numbers: Sequence[int], tallies: Sequence[Tally], mortal: bool, chart: Chart) -> None:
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
