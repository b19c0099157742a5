"""Gets the programs that the tests use, as far as it can. A test whose program is missing says so itself."""

import os
import shutil
import subprocess
import sys

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
PACKAGES = {
    "sigrok-cli": ["sigrok-cli"],
    "shellcheck": ["shellcheck"],
    "systemd-analyze": ["systemd"],
    "pdftotext": ["poppler-utils"],
    "cc": ["gcc", "libc6-dev"],
    "curl": ["curl"],
    "WebKitWebDriver": ["webkit2gtk-driver"],
    "xvfb-run": ["xvfb", "xauth"],
}


def has_browser() -> bool:
    return any(map(shutil.which, BROWSERS))


def main() -> None:
    wanted = [
        package for program, packages in PACKAGES.items() if not shutil.which(program) for package in packages
    ]
    wanted += [] if has_browser() else ["chromium"]
    if wanted and shutil.which("apt-get") and os.geteuid() == 0:
        quietly = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-qq"], env=quietly)
        subprocess.run(["apt-get", "install", "-qq", "--no-install-recommends", *wanted], env=quietly)
    if not has_browser():
        subprocess.run([sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"])


if __name__ == "__main__":
    main()
