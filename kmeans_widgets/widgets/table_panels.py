"""The tabs beside TableLab's plot."""

from functools import partial
from typing import TYPE_CHECKING, Any

import ipywidgets as w

from ..core.scores import adjusted_rand_index
from ..text import number, say
from . import markup

if TYPE_CHECKING:
    from .table import TableLab

PANELS = ("columns", "k", "steps", "clusters")
MOST_SUMMARY_COLUMNS = 30


class Panels:
    def __init__(self, lab: "TableLab", pseudocode: w.HTML) -> None:
        self.lab, ui = lab, lab.ui
        self._summary, self._score, self._sampled = (
            ui.text(f"km-{c}") for c in ("summary", "score", "hint")
        )
        self._remarks = ui.text("km-hint")
        self._pages = {
            "columns": self._column_controls(),
            "k": [lab.hints.elbow, lab.hints.silhouette, self._sampled],
            "steps": [pseudocode, lab.descent],
            "clusters": [self._summary, self._remarks],
        }
        lab.spares += [part for page in self._pages.values() for part in page]
        names = [(say(f"tablelab.{name}"), name) for name in PANELS]
        self._tabs = ui.row(ui.choice(w.ToggleButtons, "panel", "", names))
        self.box = ui.box("km-side")
        self.choices = ui.row()
        lab.spares += [self._tabs, self._score]
        lab.observe(lambda change: None if change.new else self.offer({}, {}, []), "error")

    def offer(self, refused: dict[str, Any], reading: dict, choices: list[tuple[str, Any]]) -> None:
        """A button for each way to read an ambiguous file, to try the `refused` settings again."""
        lab, old = self.lab, self.choices.children
        self.choices.children = [
            lab.ui.button(
                f"{name}={value!r}",
                partial(lab.configure, **{**refused, "reading": {**reading, name: value}}),
            )
            for name, value in choices
        ]
        for button in old:
            button.close()

    def show(self) -> None:
        lab = self.lab
        self.box.children = [self._tabs, self._score, *self._pages[lab.panel]]
        self._score.value = markup.paragraph(self._verdict(), "km-reading")
        self._sampled.value = markup.paragraph(lab.hints.note)
        if lab.panel == "clusters":
            summary = lab.summary.iloc[:, : 1 + MOST_SUMMARY_COLUMNS]
            # A row for each column: tables have more columns than k has clusters.
            rows = [[say("tablelab.size"), *map(number, summary.iloc[:, 0].tolist())]]
            rows += [[str(n), *map(number, c.tolist())] for n, c in summary.iloc[:, 1:].items()]
            header = [say("tablelab.cluster"), *(f"◆{j}" for j in summary.index)]
            self._summary.value = markup.table(say("tablelab.caption"), header, rows)
            self._remarks.value = markup.paragraph(self._caveats())

    def _verdict(self) -> str:
        truth = self.lab.dataset.truth
        if truth is None or not (known := truth != "").any():
            return ""
        score = adjusted_rand_index(truth[known], self.lab.labels[known])
        return say("shapes.score", score=f"{score:z.2f}")

    def _caveats(self) -> str:
        lab, sentences = self.lab, []
        if len(lab.columns) > MOST_SUMMARY_COLUMNS:
            sentences.append(say("tablelab.more_columns", n=MOST_SUMMARY_COLUMNS))
        if not lab.scatter.plane.faithful:
            sentences.append(say("explorer.hint_flattened"))
        return " ".join(sentences)

    def _column_controls(self) -> list[w.Widget]:
        lab, ui = self.lab, self.lab.ui

        def columns() -> dict[str, Any]:
            return {"options": tuple(lab.table.numeric), "value": tuple(lab.columns)}

        def truths() -> dict[str, Any]:
            named = ((name, name) for name in lab.table.columns)
            return {"options": ((say("tablelab.none"), ""), *named), "value": lab.truth or ""}

        def axis(place: int) -> dict[str, Any]:
            wide = len(lab.columns) > 2
            first = (
                say("plot.component", number=place + 1) if wide else lab.scatter.plane.names[place]
            )
            options = ((first, ""), *((name, name) for name in lab.columns))
            return {
                "options": options,
                "value": lab.axes[place] if lab.axes else "",
                "disabled": not wide,
            }

        def set_axis(place: int, name: str) -> None:
            other = lab.axes[1 - place] if lab.axes else next(c for c in lab.columns if c != name)
            lab.axes = None if not name else (other, name) if place else (name, other)

        picker = ui.make(w.SelectMultiple, "km-columns", description=say("tablelab.use"), rows=8)
        truth = ui.make(w.Dropdown, description=say("tablelab.truth"))
        axes = [ui.make(w.Dropdown, description=name) for name in "xy"]
        return [
            ui.tie(picker, "columns", columns),
            ui.row(ui.tie(truth, "truth", truths, lambda name: lab.configure(truth=name or None))),
            ui.row(
                *(
                    ui.tie(a, "axes", partial(axis, i), partial(set_axis, i))
                    for i, a in enumerate(axes)
                )
            ),
        ]
