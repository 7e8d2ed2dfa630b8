"""Reaching a widget's controls without a browser."""

import html
import re

import ipywidgets as w


def parts(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from parts(child)


def control(lab, description):
    return next(p for p in parts(lab) if getattr(p, "description", None) == description)


def text(widget):
    """What a reader sees of the HTML in a widget."""
    markup = " ".join(p.value for p in parts(widget) if isinstance(p, w.HTML))
    return html.unescape(re.sub(r"<style.*?</style>|<[^>]+>", " ", markup))


def models():
    return set(w.widgets.widget._instances)
