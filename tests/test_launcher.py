import os
from pathlib import Path

import pytest

from kmeans_widgets import launcher


def test_lessons_are_copied_but_never_over_a_students_work(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    launcher.main(["--no-launch"])
    english, spanish = (tmp_path / "kmeans-course" / e / launcher.FIRST_LESSON for e in ("", "es"))
    original = spanish.read_bytes()
    english.write_text("my work")
    spanish.unlink()
    launcher.main(["--no-launch"])
    assert english.read_text() == "my work" and spanish.read_bytes() == original


@pytest.mark.parametrize(
    ("words", "folder", "flags"),
    [
        ("", "kmeans-course", ""),
        ("--port 8890", "kmeans-course", "--port 8890"),
        ("class --port 8890", "class", "--port 8890"),
        ("--no-browser class", "class", "--no-browser"),
        ("--port=8890 class", "class", "--port=8890"),
    ],
)
def test_the_folder_is_told_from_a_flags_value(words, folder, flags):
    assert launcher.split_folder(words.split()) == (Path(folder), flags.split())


@pytest.mark.parametrize("user", [0, 1000])
def test_jupyters_safe_defaults_are_kept(monkeypatch, tmp_path, user):
    monkeypatch.setattr(os, "geteuid", lambda: user, raising=False)
    command = " ".join(launcher.lab_command(tmp_path.parent, "es", []))
    assert ("--allow-root" in command) == (user == 0)
    assert "/lab/tree/es/01_" in command and "token" not in command and "ip=" not in command


def test_a_folder_that_cannot_be_made_gets_a_sentence(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(SystemExit, match="Cannot copy the lessons"):
        launcher.main([str(tmp_path / "file"), "--no-launch"])
