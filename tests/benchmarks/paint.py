"""Timing in the browser: from the reader's click or key to the frame that shows its result."""

import tempfile
from contextlib import contextmanager
from pathlib import Path

from ..browser.jupyter import chromium, serve
from ..browser.notebook import Notebook

# Resolves once `selector` holds something new, its pictures are decoded, and a frame is painted.
ARM = """selector => {
  const state = () => [...document.querySelectorAll(selector)]
    .map(e => e.src ?? e.textContent).join();
  const before = state();
  let start;
  const events = ['keydown', 'mouseup', 'change'], mark = () => { start ??= performance.now(); };
  events.forEach(name => addEventListener(name, mark, true));
  window.painted = new Promise((resolve, reject) => {
    setTimeout(reject, 60000, `nothing new in ${selector}`);
    const watcher = new MutationObserver(async () => {
      if (state() === before || !state()) return;
      watcher.disconnect();
      await new Promise(next => setTimeout(next));
      const pictures = [...document.querySelectorAll('.jp-OutputArea :is(img, image)')];
      await Promise.allSettled(pictures.map(picture => picture.decode()));
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - (start ?? armed))));
    });
    watcher.observe(document.body, {subtree: true, childList: true, attributeFilter: ['src']});
  });
  const armed = performance.now();
}"""


@contextmanager
def notebooks():
    """Yields a function that opens a fresh browser window, and closes the one before."""
    with tempfile.TemporaryDirectory() as home, serve(Path(home)) as server, chromium() as browser:
        opened = []

        def fresh():
            while opened:
                opened.pop().close()
            opened.append(Notebook(browser, server))
            opened[0].page.set_default_timeout(120_000)
            return opened[0]

        yield fresh


def to_paint(page, action, selector=".km-narration", rest=800):
    """Seconds until `action` is on the screen. Then rest, so that animations finish."""
    page.evaluate(ARM, selector)
    action()
    seconds = page.evaluate("painted") / 1000
    page.wait_for_timeout(rest)
    return seconds
