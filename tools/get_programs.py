"""Gets the programs that the tests use, as far as it can. A test whose program is missing says so itself.

It installs only a browser, unless it is given --all.
"""

import argparse
import importlib.util
import os
import shutil
import subprocess
import sys
import tempfile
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
    "ip": ["iproute2"],
}
NETWORK_MANAGER = Path(sys.prefix) / "network-manager"
# That test starts system services and mounts as root, so it is for a machine that can be thrown away.
WANTS_NETWORK_MANAGER = bool(os.environ.get("CRIBPI_TEST_NETWORK_MANAGER"))


def browser() -> str | None:
    return next(filter(None, map(shutil.which, BROWSERS)), None)


def unpack_network_manager() -> None:
    """It is not installed, because it would then start and take over this computer's network."""
    with tempfile.TemporaryDirectory() as downloads:
        Path(downloads).chmod(0o755)  # apt downloads as a user of its own
        (Path(downloads) / "partial").mkdir()
        options = [
            "-qq",
            "--download-only",
            "--no-install-recommends",
            "-o",
            f"Dir::Cache::archives={downloads}",
        ]
        subprocess.run(["apt-get", "install", *options, "network-manager", "dnsmasq-base", "polkitd"])
        for package in Path(downloads).glob("*.deb"):
            subprocess.run(["dpkg", "--extract", package, NETWORK_MANAGER])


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
    unpack = WANTS_NETWORK_MANAGER and not (NETWORK_MANAGER.exists() or shutil.which("NetworkManager"))
    if (wanted or unpack) and shutil.which("apt-get") and os.geteuid() == 0:
        quietly = os.environ | {"DEBIAN_FRONTEND": "noninteractive"}
        subprocess.run(["apt-get", "update", "-qq"], env=quietly)
        for package in wanted:  # one at a time, since not every system has them all
            subprocess.run(["apt-get", "install", "-qq", "--no-install-recommends", package], env=quietly)
        if unpack:
            unpack_network_manager()
    if not browser() and importlib.util.find_spec("playwright"):
        subprocess.run([sys.executable, "-m", "playwright", "install", "--only-shell", "chromium"])


if __name__ == "__main__":
    main()
