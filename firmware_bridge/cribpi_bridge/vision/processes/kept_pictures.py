"""The pictures of this deal and the last, if the table has asked for them, so that a fault can be played again."""

import shutil
import zipfile
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import IO

MOST_BYTES = 40 * 1024 * 1024  # for one deal; a usual one takes a half of that
FRAMES_AT_REST = 3  # are kept after a movement, since the tracker needs them. A film of them repeats the last


class PictureRecorder:
    """In the camera's process. Each picture is named by its time in milliseconds."""

    def __init__(self, folder: Path) -> None:
        """Goes on from the pictures that are there, as after an outage."""
        self._folder, self._room, self._still_for, self._first_name = folder, MOST_BYTES, 0, 0
        with suppress(OSError):
            for picture in folder.glob("*.jpg"):
                self._room -= picture.stat().st_size
                self._first_name = max(self._first_name, int(picture.stem) + 1000)
        self._began: float | None = None

    def wants_a_picture(self, is_busy: bool) -> bool:
        self._still_for = 0 if is_busy else self._still_for + 1
        return self._still_for <= FRAMES_AT_REST and self._room > 0

    def keep(self, jpeg: bytes, now: float) -> None:
        self._began = now if self._began is None else self._began
        self._room -= len(jpeg)
        if self._room >= 0:
            with suppress(OSError):  # a full disk must not stop the scoring
                name = self._first_name + round(1000 * (now - self._began))
                (self._folder / f"{name:08}.jpg").write_bytes(jpeg)


class Album:
    """In the server. It has a folder for each of the last two deals."""

    def __init__(self, folder: Path) -> None:
        self._folder, self._numbers = folder, count()
        self._deals: list[Path] = []
        self.forget()

    @property
    def has_deals(self) -> bool:
        return bool(self._deals)

    def begin_deal(self) -> Path | None:
        for old in self._deals[:-1]:
            shutil.rmtree(old, ignore_errors=True)
        self._deals = [*self._deals[-1:], self._folder / str(next(self._numbers))]
        try:
            self._deals[-1].mkdir(mode=0o700, parents=True)
        except OSError:
            return None
        return self._deals[-1]

    def forget(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
        self._deals = []

    def write_zip(self, file: IO[bytes], game: str, this_deal: bool) -> bool:
        """Returns whether there were any pictures."""
        folders = self._deals[-1:] if this_deal else self._deals[-2:-1]
        pictures = sorted(picture for folder in folders for picture in folder.glob("*.jpg"))
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr("game.crib", game)
            for picture in pictures:
                with suppress(FileNotFoundError):
                    archive.write(picture, picture.name)
        return bool(pictures)
