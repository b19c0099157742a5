"""The reader and a game, on an emulated Cortex-A53 with Debian's arm64 Python and the wheels that a Pi would get."""

import os
import shutil
import sys
from subprocess import PIPE

from tests.system.building import FOLDER, debian, run, wheels

PROGRAM = """
import platform, sys
from functools import partial
from cribpi.player import levels, seats, table_loader
from cribpi.rules import dealing, game, setup
from cribpi_bridge.vision.processes import photo_process
from cribpi_bridge.vision.recognition.reader import Reader

print(platform.machine(), *sorted(str(each.card) for each in photo_process.read_photo(Reader(), open(sys.argv[1], "rb").read())))
now, strong = game.new_game(setup.Setup(("a", "b")), 0), partial(levels.choose, partial(levels.advise, table_loader.shipped_tables()), "strong")
while now.phase != "over":
    *_, (_, now) = seats.play_deal(now, dealing.deal_from("arm", 1, now.deal.number), (strong, levels.steady))
print(*now.scores)
"""


def on_arm():
    root, packages, photo = FOLDER / "arm64", FOLDER / "arm64-packages", FOLDER / "sources" / "photo.jpg"
    if not root.exists():
        debian(
            FOLDER / "arm64.tar",
            "--variant=extract",
            "--architectures=arm64",
            "--skip=check/qemu",
            "--include=python3,libstdc++6",
        )
        root.mkdir()
        run("tar", "-x", "--exclude=./dev", "-f", FOLDER / "arm64.tar", "-C", root)
        if not (root / "lib").exists():
            (root / "lib").symlink_to("usr/lib")
    shutil.rmtree(packages, ignore_errors=True)
    wheels(FOLDER / "sources" / "present", "aarch64", "install", "--no-compile", "--target", packages)
    emulated = ["qemu-aarch64-static", "-cpu", "cortex-a53", "-L", root, root / "usr/bin/python3.13"]
    there = run(
        *emulated,
        "-P",
        "-c",
        PROGRAM,
        photo,
        env={"PYTHONPATH": str(packages), "PATH": os.environ["PATH"]},
        stdout=PIPE,
        text=True,
    ).stdout.split()
    here = run(sys.executable, "-c", PROGRAM, photo, stdout=PIPE, text=True).stdout.split()
    assert there == ["aarch64", "5C", "JH", *here[-2:]], there
    yield "On arm64 the reader names a photo's cards, and a whole game by the engine ends as it does here."
