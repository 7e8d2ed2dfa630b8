"""The only place that writes HTML. Every piece of text is escaped on its way in."""

import re
from base64 import b64encode
from collections.abc import Iterable, Sequence
from functools import cache
from html import escape
from importlib.resources import files

from ..text import say
from ..views.palette import shape_rules


@cache
def page_setup() -> str:
    """The style sheet, whose load event runs the few lines of access.js."""
    css, script = (
        re.sub(r"\s+", " ", re.sub(r"/\*.*?\*/", "", text, flags=re.S))
        for text in (_source("style.css"), _source("access.js"))
    )
    return f'<style onload="{escape(script)}">{css}{shape_rules()}</style>'


def _source(name: str) -> str:
    return (files("kmeans_widgets.widgets") / name).read_text(encoding="utf-8")


def paragraph(text: str, classes: str = "") -> str:
    return f'<p class="{classes}">{escape(text)}</p>' if text else ""


def narration(text: str, line: int = 0, fault: str = "") -> str:
    """A sentence that also lights line `line` of the pseudocode, through the style sheet."""
    return paragraph(text, f"km-at-{line}") + paragraph(fault, "km-fault")


def pseudocode(lines: Iterable[str]) -> str:
    return f"<ol>{''.join(f'<li>{escape(line)}</li>' for line in lines)}</ol>"


def ramp(colours: Sequence[str], low: str, high: str) -> str:
    """The key to a scale of shades."""
    dots = "".join(f'<i style="background:{colour}"></i>' for colour in colours)
    return f"<p>{escape(low)} {dots} {escape(high)}</p>"


def swatches(colours: Sequence[str]) -> str:
    return "".join(f'<i style="background:{colour}" title="{colour}"></i>' for colour in colours)


def notes(sentences: Sequence[str]) -> str:
    return f'<div tabindex="0">{paragraph(" ".join(sentences))}</div>' if sentences else ""


def upload_notice(text: str, most_bytes: int) -> str:
    return f'<p data-most="{most_bytes}" hidden>{escape(text)}</p>'


def download(label: str, name: str, content: bytes) -> str:
    address = f"data:application/octet-stream;base64,{b64encode(content).decode()}"
    return f'<a download="{escape(name)}" href="{address}">{escape(label)}</a>'


def progress(done: float | None) -> str:
    value, classes = ("", "km-soon") if done is None else (f' value="{done:.3f}"', "")
    return (
        f'<label class="{classes}">{escape(say("ui.working"))}<progress{value}></progress></label>'
    )


def table(caption: str, header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def row(cells: Sequence[str], tag: str) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    body = row(header, "th") + "".join(row(cells, "td") for cells in rows)
    return f'<div tabindex="0"><table><caption>{escape(caption)}</caption>{body}</table></div>'
