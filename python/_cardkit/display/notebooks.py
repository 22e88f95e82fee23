"""Results as tables in a notebook."""

from collections.abc import Iterable, Sequence
from html import escape


def html_table(headings: Sequence[str], rows: Iterable[Sequence[object]], caption: str = "") -> str:
    """Makes a table for `_repr_html_`. Every cell is shown as text, and the first column is set to the left."""

    def line(tag: str, cells: Sequence[object]) -> str:
        sides = ["left", *["right"] * (len(cells) - 1)]
        texts = (escape(str(cell)) for cell in cells)
        shown = (f'<{tag} style="text-align: {side}">{text}</{tag}>' for side, text in zip(sides, texts, strict=True))
        return f"<tr>{''.join(shown)}</tr>"

    # The classes keep MathJax from reading dollar signs as a formula.
    return (
        '<table class="tex2jax_ignore mathjax_ignore">'
        + (f"<caption>{escape(caption)}</caption>" if caption else "")
        + f"<thead>{line('th', headings)}</thead><tbody>{''.join(line('td', row) for row in rows)}</tbody></table>"
    )
