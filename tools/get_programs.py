"""Gets the programs that the tests use, as far as it can. A test whose program is missing says so itself.

It installs only a browser, unless it is given --all.
"""

import argparse
import importlib.util
import os
import shutil
import subprocess
import sys
from pathlib import Path

LIGHTEST_BROWSER = "chromium-headless-shell"
BROWSERS = (LIGHTEST_BROWSER, "chromium", "chromium-browser", "google-chrome")
PACKAGES = {
    "sigrok-cli": ["sigrok-cli"],
    "shellcheck": ["shellcheck"],
    "systemd-analyze": ["systemd"],
    "pdftotext": ["poppler-utils"],
    "cc": ["gcc", "libc6-dev"],
    "curl": ["curl"],
    "WebKitWebDriver": ["webkit2gtk-driver"],
    "xvfb-run": ["xvfb", "xauth"],
    "dbus-daemon": ["dbus"],
    "prusa-slicer": ["prusa-slicer"],
}


def browser() -> str | None:
    return next(filter(None, map(shutil.which, BROWSERS)), None)


def missing_packages(everything: bool) -> list[str]:
    wanted = [] if shutil.which(LIGHTEST_BROWSER) else [LIGHTEST_BROWSER]
    if everything:
        wanted += [
            package for program in PACKAGES if not shutil.which(program) for package in PACKAGES[program]
        ]
        wanted += [] if Path("/usr/lib/python3/dist-packages/dbusmock").exists() else ["python3-dbusmock"]
    return wanted


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--all", action="store_true", help="also install systemd, D-Bus, WebKit and the rest")
    wanted = missing_packages(parser.parse_args().all)
    if wanted and shutil.which("apt-get") and os.geteuid() == 0:
        quietly = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-qq"], env=quietly)
        for package in wanted:  # one at a time, since not every system has them all
            subprocess.run(["apt-get", "install", "-qq", "--no-install-recommends", package], env=quietly)
    if not browser() and importlib.util.find_spec("playwright"):
        subprocess.run([sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"])


if __name__ == "__main__":
    main()
