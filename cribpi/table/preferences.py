"""How the table likes things. They outlast a game and are no part of its history."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from cribpi.board.colours import Brightness, Colour
from cribpi.board.scene import Look

Scoring = Literal["ranks", "suits", "numbers", "mixed"]
# Who counts: the board; the players, and the board checks; or the players, as on wood.
Counts = Literal["board", "checks", "wood"]
QuarterTurns = Literal[0, 1, 2, 3]
Device = Annotated[str, Meta(max_length=64)]


class Preferences(Struct, frozen=True, omit_defaults=True):
    scoring: Scoring = "ranks"
    own_count: frozenset[int] = frozenset()  # player ids
    # The sets of players for whom a skunk is two wins.
    doubling_skunks: frozenset[frozenset[int]] = frozenset()
    voice: Device = ""  # the one device that speaks
    brightness: Brightness | None = None  # None leaves it to the settings file
    colours: tuple[Colour, Colour, Colour] | None = None
    camera: bool = True  # if the settings name one
    camera_turns: QuarterTurns = 0  # from the bottom of its picture to the first player
    keep_pictures: bool = False  # of the camera's last deal

    def look(self, usual: Look) -> Look:
        """Returns the colours and the brightness. What a phone has chosen comes before the settings file."""
        return Look(
            self.colours or usual.colours, self.brightness / 100 if self.brightness else usual.brightness
        )
