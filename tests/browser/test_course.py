"""The course as a student gets it: from the `kmeans-course` command."""

import shutil
import sys
from pathlib import Path

import psutil
import pytest
from playwright.sync_api import expect

from . import jupyter
from .notebook import Notebook


@pytest.fixture
def course(browser, tmp_path):
    command = shutil.which("kmeans-course", path=Path(sys.executable).parent)
    with jupyter.serve(tmp_path, [command]) as server:
        nb = Notebook(browser, server)
        yield nb
        nb.close()


def test_the_command_opens_lesson_1_behind_a_token_and_it_plays(course):
    assert not jupyter.answers(f"http://127.0.0.1:{course.server.port}/api/contents")
    course.page.goto(course.server.url(""))
    course.wait_for_kernel()
    expect(course.page.locator("h1")).to_contain_text("Watch k-means")
    course.command("notebook:run-all-cells")
    for index in (0, 2):  # the blobs, and the penguins
        lab = course.lab(index)
        lab.choose("speed", "10×")
        lab.press("Play")
        lab.says("Converged")


def test_all_eight_lessons_draw_and_fit_binders_memory(course):
    kernels = []
    for lesson in sorted((course.server.root / "kmeans-course" / "es").glob("0[1-8]*")):
        course.open(f"es/{lesson.name}").command("notebook:run-all-cells")
        widgets = course.widget_count()
        assert widgets and all(course.lab(index) for index in range(widgets))
        expect(course.page.locator("[data-mime-type*=stderr], mjx-merror")).to_have_count(0)
        assert course.complaints == []
        kernels.append(course.peak_megabytes())
        course.command("docmanager:save")
    server = psutil.Process(course.server.pid)
    memory = [p.memory_full_info() for p in (server, *server.children(recursive=True))]
    total = sum(getattr(part, "pss", part.rss) for part in memory) / 1e6  # shared pages count once
    print(f"kernel peaks {[round(peak) for peak in kernels]} MB; server in all {total:.0f} MB")
    assert len(kernels) == 8 and max(kernels) < 300 and total < 1500
