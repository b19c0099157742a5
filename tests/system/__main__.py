"""make test-system [ARGS="wifi upgrades"]: builds a Debian 13, boots it in QEMU, installs cribpi, and says what held."""

import os
import shutil
import sys
import time

from tests.support.photos import photo, saved
from tests.system import appliance, building
from tests.system.given_away import given_away
from tests.system.on_arm import on_arm

CHAPTERS = {
    each.__name__: each
    for each in (given_away, appliance.wifi, appliance.everything_at_once, appliance.upgrades, on_arm)
}

os.environ["PATH"] += ":/usr/sbin:/sbin"
if unknown := set(sys.argv[1:]) - CHAPTERS.keys():
    sys.exit(f"There is no {unknown.pop()}. Choose from: {' '.join(CHAPTERS)}")
if lacking := [package for program, package in building.PROGRAMS.items() if not shutil.which(program)]:
    sys.exit(f"First: sudo apt install {' '.join(lacking)}")
building.FOLDER.mkdir(exist_ok=True)
building.sources_disk(saved(photo("5C JH")))
began = time.monotonic()
for name in sys.argv[1:] or CHAPTERS:
    for shown in CHAPTERS[name]():
        print(f"{(time.monotonic() - began) / 60:3.0f} min  {shown}", flush=True)
