"""The score sheet."""

from rich import box
from rich.table import Table
from rich.text import Text

from milesolver._screens.saved_games import SavedGame
from milesolver._text.story import SCORE_LINES, side_names


def score_sheet(table: SavedGame) -> Table:
    assert table.series
    scores, earlier = table.state.scores, table.series.totals
    sheet = Table(box=box.SIMPLE_HEAD, header_style="key", show_edge=False)
    sheet.add_column(f"Hand {table.series.hands_played + 1}")
    for name in side_names(table.state, table.deal.record.names):
        sheet.add_column(Text(name), justify="right", min_width=10)
    for line, label in SCORE_LINES.items():
        sheet.add_row(label, *(f"{points:,}" if (points := getattr(score, line)) else "·" for score in scores))
    sheet.add_row()
    sheet.add_row("This hand", *(f"{score.total:,}" for score in scores), style="strong")
    sheet.add_row("Earlier hands", *(f"{total:,}" for total in earlier))
    totals = (f"{total + score.total:,}" for total, score in zip(earlier, scores, strict=True))
    sheet.add_row(f"Game to {table.series.target:,}", *totals, style="key")
    return sheet
