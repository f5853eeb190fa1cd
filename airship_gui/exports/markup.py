"""The HTML of a printed document. Users' words get into it only through `Text`, which escapes them."""

import html
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from airship_gui.drawing.lettering import font
from airship_gui.drawing.palette import INK
from airship_gui.exports.text import in_order

QUIET, RULE, TINT = "#6b665d", "#d8d1bf", "#f6f2e6"
GOOD, CAUTION, BAD, BLUE = "#23754a", "#b57a06", "#b8382e", "#2b619b"
STYLE_SHEET = f"""
    table {{ border-collapse: collapse }}
    p {{ margin: 0 0 5px 0 }}
    td.cell {{ padding: 2px 5px; border-bottom: 0.7px solid {RULE} }}
    td.heading {{ padding: 12px 0 2px 0; border-bottom: 0.7px solid {INK}; vertical-align: bottom }}
"""
_LONG_RUN = re.compile(r"\S{20}(?=[\w!-~])")
_ZERO_WIDTH_SPACE = "\u200b"


class Text(NamedTuple):
    """Plain text and its style, with `size` in pixels."""

    text: str
    size: int = 10
    color: str = INK
    bold: bool = False
    serif: bool = False

    @property
    def html(self) -> str:
        style = f"font-size: {self.size}px; color: {self.color}; font-weight: {'bold' if self.bold else 'normal'}"
        if self.serif:
            style += "; font-family: " + ", ".join(f"'{name}'" for name in font(self.size, serif=True).families())
        # A word that could not be broken would push its table off the page.
        text = _LONG_RUN.sub(rf"\g<0>{_ZERO_WIDTH_SPACE}", in_order(self.text))
        return f'<span style="{style}">{html.escape(text) or "&nbsp;"}</span>'


def paragraph(text: Text) -> str:
    return f"<p>{text.html}</p>"


def cell(text: Text, attributes: str = "") -> str:
    return f'<td class="cell" {attributes}>{text.html}</td>'


def row(texts: Iterable[Text], widths: Sequence[str] = (), fill: str = "") -> str:
    """A ruled row. `widths` are those of its first columns; the others fit their text."""
    cells = (cell(text, f'width="{widths[at]}"' if at < len(widths) else "") for at, text in enumerate(texts))
    return f'<tr bgcolor="{fill or "transparent"}">{"".join(cells)}</tr>'


def title_row(titles: Iterable[str]) -> str:
    return row(Text(title, 8, QUIET, bold=True) for title in titles)


def heading_row(title: str, columns: int, aside: str = "") -> str:
    """A section's heading. It is a row of the section's first table, so that no page ends between the two."""
    left = f'<td class="heading">{Text(title, 17, bold=True, serif=True).html}</td>'
    right = f'<td class="heading" align="right">{Text(aside, 9, QUIET).html}</td>'
    return f'<tr><td colspan="{columns}" style="padding-bottom: 6px">{table([f"<tr>{left}{right}</tr>"])}</td></tr>'


def table(rows: Iterable[str], header: str = "", space_above: int = 0) -> str:
    """With `header` rows it runs over pages and repeats them on each. Without, it is kept on one page."""
    return f'<table width="100%" style="margin-top: {space_above}px"><thead>{header}</thead>{"".join(rows)}</table>'
