import shutil
from pathlib import Path

from tools import get_programs


def test_only_a_browser_is_installed_unasked(monkeypatch):
    monkeypatch.setattr(shutil, "which", lambda program: None)
    assert get_programs.missing_packages(everything=False) == [get_programs.LIGHTEST_BROWSER]
    assert {"systemd", "dbus", "webkit2gtk-driver"} < set(get_programs.missing_packages(everything=True))


def test_only_ci_asks_for_the_rest():
    root = Path(__file__).parents[1]
    asks = ["get_programs.py --all" in (root / name).read_text() for name in ("Makefile", ".ci/run")]
    assert asks == [False, True]
