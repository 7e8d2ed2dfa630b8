"""What `check` returns."""

from dataclasses import dataclass
from html import escape
from typing import Literal

MARKS = {"right": ("✓", "#098"), "wrong": ("✗", "#c31"), "waiting": ("…", "#888")}


@dataclass(frozen=True, repr=False)
class Feedback:
    verdict: Literal["right", "wrong", "waiting"]
    sentence: str
    example: str = ""  # a failing input, with the expected and the actual result

    @property
    def passed(self) -> bool:
        return self.verdict == "right"

    @property
    def message(self) -> str:
        return f"{self.sentence}\n{self.example}".strip()

    def __bool__(self) -> bool:
        return self.passed

    def __repr__(self) -> str:
        return f"{MARKS[self.verdict][0]} {self.message}"

    def _repr_html_(self) -> str:
        mark, colour = MARKS[self.verdict]
        example = f'<pre style="margin:6px 0;background:none">{escape(self.example)}</pre>'
        return (
            f'<div style="padding:6px 12px;border-left:4px solid {colour};background:{colour}2">'
            f"<b>{mark}</b> {escape(self.sentence)}{example if self.example else ''}</div>"
        )


class Verdict(Exception):
    """Ends a check early, with this feedback."""

    def __init__(self, feedback: Feedback) -> None:
        self.feedback = feedback
