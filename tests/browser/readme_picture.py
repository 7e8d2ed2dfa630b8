"""Record docs/explorer.gif from the real widget."""

import io
import tempfile
import time
from pathlib import Path

from PIL import Image

from .jupyter import chromium, serve
from .notebook import Notebook

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, serve(Path(home)) as server, chromium() as browser:
        nb = Notebook(browser, server)
        lab, pictures = nb.run("e = kw.KMeansExplorer()\ne"), []
        nb.page.wait_for_timeout(1000)
        box, times = lab.root.bounding_box(), [time.monotonic()]
        lab.press("Play")
        while lab.button("Pause").count() or len(pictures) < 5:
            pictures.append(Image.open(io.BytesIO(nb.page.screenshot(clip=box))).convert("RGB"))
            nb.page.wait_for_timeout(60)
            times.append(time.monotonic())
        nb.page.wait_for_timeout(1000)
        pictures.append(Image.open(io.BytesIO(nb.page.screenshot(clip=box))).convert("RGB"))
    palette = pictures[len(pictures) // 3].quantize(96, Image.Quantize.FASTOCTREE)
    first, *rest = (p.quantize(palette=palette, dither=Image.Dither.NONE) for p in pictures)
    durations = [1000 * (b - a) for a, b in zip(times, times[1:], strict=False)] + [2500]
    target = Path(__file__).parents[2] / "docs" / "explorer.gif"
    first.save(target, save_all=True, append_images=rest, duration=durations, loop=0)
