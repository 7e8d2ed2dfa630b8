"""The explorer in Chromium, against `interact` and matplotlib drawing the same picture."""

from itertools import cycle

import numpy as np

from .paint import notebooks, to_paint
from .report import header, ms, row

DATA = """
rng = np.random.default_rng(5)
X = rng.normal(size=({n}, 2)) * 1.5 + rng.uniform(-9, 9, (4, 2))[rng.integers(0, 4, {n})]
"""
OURS = "e = kw.KMeansExplorer(X, seed=1, k=5)\ne"
# The peer's best case: one plot call for each cluster, which is far quicker than scatter(c=...).
PEER = """
import ipywidgets, matplotlib.pyplot as plt
from sklearn.cluster import KMeans
run = kw.lloyd(X, 5, init="random", seed=1)

def picture(centroids, labels, inertias):
    _, (left, right) = plt.subplots(1, 2, figsize=(9.3, 4.2))
    for j, centroid in enumerate(centroids):
        own = X[labels == j]
        left.plot(*own.T, "o" if len(X) <= 2000 else ",", markersize=4, color=f"C{j}")
        reach = np.sqrt(((own - centroid) ** 2).sum(axis=1).max(initial=0))
        left.add_patch(plt.Circle(centroid, reach, fill=False, linestyle="--", color=f"C{j}"))
        left.plot(*centroid, "D", markersize=14, color=f"C{j}", markeredgecolor="k")
        left.text(*centroid, j, ha="center", va="center")
    left.set_aspect("equal")
    right.plot(inertias, "o-")
    right.set_title(f"Inertia {inertias[-1]:,.1f}")
    plt.show()

Slider = ipywidgets.IntSlider

@ipywidgets.interact(step=Slider(1, 1, 99), seed=Slider(1, 0, 99), k=Slider(5, 1, 12))
def draw(step, seed, k):
    if seed == 1:
        frame = run.frames[step]
        picture(frame.centroids, frame.labels, run.inertias[:step])
    else:
        fit = KMeans(k, init="random", n_init=1, random_state=seed).fit(X)
        picture(fit.cluster_centers_, fit.labels_, [fit.inertia_])
"""
FLOOR = """
import ipywidgets as w
button, word = w.Button(description="Go"), w.Label("0").add_class("word")
button.on_click(lambda _: setattr(word, "value", word.value + "0"))
w.VBox([button, word])
"""
FRAME_RATE = """() => new Promise(resolve => {
  let frames = 0; const start = performance.now();
  const count = () => performance.now() - start < 6000
    ? (frames++, requestAnimationFrame(count)) : resolve(frames / 6);
  count();
})"""
REPEATS = 8
KEYS = {"step": ["ArrowRight"], "seed": ["ArrowRight"], "k": ["ArrowRight", "ArrowLeft"]}


class Side:
    """One notebook, with the bytes that its kernel sends counted."""

    def __init__(self, nb, n, code):
        self.page, self.received = nb.page, 0
        nb.page.on("websocket", lambda socket: socket.on("framereceived", self._count))
        nb.run_all(DATA.format(n=n), code)

    def _count(self, payload):
        self.received += len(payload)

    def measure(self, action, selector):
        self.page.locator(selector).last.scroll_into_view_if_needed()
        self.page.wait_for_timeout(1500)
        self.received = 0
        seconds = [to_paint(self.page, action, selector) for _ in range(REPEATS)]
        return np.median(seconds), self.received / REPEATS / 1000


def moving(handle, keys):
    keys = cycle(keys)
    return lambda: handle.press(next(keys))


def measure(fresh, n):
    """For Step and for each slider: ((our seconds, kB), (the peer's)); and our frame rate."""
    nb = fresh()
    side, lab = Side(nb, n, OURS), nb.lab()
    ours = [side.measure(lambda: lab.press("Step"), ".km-narration")]
    lab.press("Reset")
    lab.press("Play")
    rate = nb.page.evaluate(FRAME_RATE)
    lab.press("Reset")
    if n == 150:
        ours += [
            side.measure(moving(lab.slider(name), keys), ".km-narration")
            for name, keys in list(KEYS.items())[1:]
        ]

    side = Side(fresh(), n, PEER)
    handles = side.page.locator(".noUi-handle")
    theirs = [
        side.measure(moving(handles.nth(i), keys), ".jp-OutputArea img")
        for i, keys in enumerate(list(KEYS.values())[: len(ours)])
    ]
    return list(zip(ours, theirs, strict=True)), rate


def floor(nb):
    """What any widget pays for the trip: a button that changes one word."""
    side = Side(nb, 0, FLOOR)
    return side.measure(nb.page.get_by_role("button", name="Go", exact=True).click, ".word")[0]


def main():
    header("job", "ours, ms", "peer, ms", "speed-up", "goal", "kB, ours / peer", "Play, frames/s")
    goals = {150: "4x", 2_000: "-", 5_000: "2x", 100_000: "4x", 1_000_000: "10x"}
    with notebooks() as fresh:
        for n, goal in goals.items():
            pairs, rate = measure(fresh, n)
            for job, ((a, sent), (b, peers)) in zip(
                ("Step", "seed slider", "k slider"), pairs, strict=False
            ):
                sizes, fps = f"{sent:.1f} / {peers:.0f}", f"{rate:.0f}" if job == "Step" else "-"
                row(f"{job}, {n:,} points", ms(a), ms(b), f"**{b / a:.1f}x**", goal, sizes, fps)
        row("floor: a bare button that changes a label", ms(floor(fresh())), *"-----")
