"""Rows of Markdown tables, as docs/performance.md shows them."""

import numpy as np


def header(*names):
    print(f"\n| {' | '.join(names)} |\n|{' --- |' * len(names)}")


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def ms(seconds):
    value = 1000 * np.median(seconds)
    return f"{value:,.0f}" if value >= 10 else f"{value:.2g}"
