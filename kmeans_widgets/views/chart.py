"""What every figure shares: two fixed linear axes, and marks that are made once."""

from typing import Any

import bqplot as bq
import numpy as np

from .palette import NEUTRAL


class Chart(bq.Figure):
    """A figure that takes its size and looks from the CSS class `km-<kind>`."""

    def __init__(self, kind: str, x_label: str = "", left: int = 56, **options: Any) -> None:
        x, y = (bq.LinearScale(min=0, max=1, allow_padding=False) for _ in "xy")
        self.scales = {"x": x, "y": y}
        self.x_axis = bq.Axis(scale=x, label=x_label, label_offset="30px", grid_lines="none")
        self.y_axis = bq.Axis(scale=y, label_offset="38px", side="left")
        options.setdefault("fig_margin", {"top": 26, "right": 14, "bottom": 36, "left": left})
        super().__init__(
            axes=[self.x_axis, self.y_axis],
            scale_x=x,
            scale_y=y,
            padding_y=0,
            display_toolbar=False,
            _dom_classes=("km-chart", f"km-{kind}"),
            **options,
        )

    def lines(self, **options: Any) -> bq.Lines:
        return bq.Lines(scales=self.scales, **{"colors": [NEUTRAL], **options})

    def dots(self, **options: Any) -> bq.Scatter:
        return bq.Scatter(scales=self.scales, x=np.empty(0), y=np.empty(0), **options)

    def set_range(self, axis: str, low: float, high: float, ticks: Any = None) -> None:
        """Show `low` to `high` on "x" or "y". `ticks` lists places, or maps them to labels."""
        view = getattr(self, f"{axis}_axis")
        if isinstance(ticks, dict):
            view.tick_labels, ticks = ticks, list(ticks)  # first: bqplot does not watch the labels
        if not high > low:
            high = low + 1
        put(self.scales[axis], min=float(low), max=float(high))
        ticks = round_ticks(low, high) if ticks is None else np.array(ticks, dtype=float)
        put(view, tick_values=ticks, tick_format=_tick_format(ticks))


def put(widget: Any, **values: Any) -> None:
    """Change several traits in one message, so that the browser never draws half of a change."""
    with widget.hold_sync():
        for name, value in values.items():
            setattr(widget, name, value)


def put_shapes(mark: bq.Lines, shapes: np.ndarray | None, **values: Any) -> None:
    """Give a Lines mark (shapes, vertices, 2) coordinates, or hide it."""
    if shapes is None or not shapes.size:
        put(mark, visible=False)
    else:
        put(mark, x=shapes[..., 0], y=shapes[..., 1], visible=True, **values)


def round_ticks(low: float, high: float, most: int = 6, least_step: float = 0) -> np.ndarray:
    """Multiples of 1, 2 or 5 times a power of ten. bqplot's own are too many, or not round."""
    rough = max((high - low) / most, least_step)
    step = next(
        s for s in 10.0 ** np.floor(np.log10(rough)) * np.array([1, 2, 5, 10]) if s >= rough
    )
    return np.arange(np.ceil(low / step), np.floor(high / step) + 1) * step + 0.0  # no -0


def _tick_format(ticks: np.ndarray) -> str:
    size = np.abs(ticks).max(initial=0)
    return ".12~f" if size == 0 or 1e-3 <= size < 1e4 else ".12~s" if 1 < size < 1e15 else ".11~e"
