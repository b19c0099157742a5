"""What the table agrees before the first deal."""

import unicodedata
from collections.abc import Sequence
from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from cribpi.rules.refusals import Refusal
from cribpi.rules.variants import VARIANTS, Variant, VariantName

Missed = Literal["given", "lost", "muggins"]
NextDealer = Literal["loser", "alternate"]
Level = Literal["beginner", "steady", "strong"]

LEVELS: tuple[Level, ...] = get_args(Level)
PERSON, BOARD = 0, 1  # the seats in a game against the board
MATCH_LENGTHS = (1, 3, 5, 7, 9)
LOWEST_TARGET, HIGHEST_TARGET = 31, 121
LONGEST_NAME = 60
MOST_EARLIER_WINS = 99_999


class Setup(Struct, frozen=True):
    players: tuple[str, ...]
    dealer: int = 0
    target: int = 121
    games: int = 1
    variant: VariantName = "six-card"
    flush: bool = True
    nobs: bool = True
    missed: Missed = "given"
    next_dealer: NextDealer = "loser"
    head_start: tuple[int, ...] = ()  # by side
    stinkhole: bool = False  # one hole short, a side cannot go out on his heels or a go
    opponent: Level | None = None  # the board deals the cards, and plays in the second seat

    @property
    def seats(self) -> int:
        return len(self.players)

    @property
    def sides(self) -> int:
        return sides_for(self.seats)

    @property
    def rules(self) -> Variant:
        return VARIANTS[self.variant]

    @property
    def is_standard(self) -> bool:
        """Returns whether it is two-player six-card, the game that published figures, the chances and the coach are about."""
        return self.seats == 2 and self.variant == "six-card"

    def in_stinkhole(self, score: int) -> bool:
        return self.stinkhole and score == self.target - 1

    def side_of(self, seat: int) -> int:
        return seat % self.sides

    def seats_of(self, side: int) -> range:
        return range(side, self.seats, self.sides)

    def round_from(self, seat: int) -> list[int]:
        """Returns every seat in playing order, from the left of this one and back to it."""
        return [(seat + step) % self.seats for step in range(1, self.seats + 1)]

    def check_seat(self, seat: int) -> None:
        if not 0 <= seat < self.seats:
            raise Refusal("no_such_seat", last=self.seats - 1)


def sides_for(seats: int) -> int:
    return 3 if seats == 3 else 2


def checked(setup: Setup) -> Setup:
    """Returns the set-up with its names tidied, if it makes a game."""
    if setup.opponent:
        if setup.seats not in (1, 2) or setup.variant != "six-card":
            raise Refusal("opponent_rules")
        setup = with_names(setup, setup.players)
    if not 2 <= setup.seats <= 4:
        raise Refusal("player_count")
    names = tuple(map(tidy_name, setup.players))
    for index, name in enumerate(names):
        if folded_name(name) in map(folded_name, names[:index]):
            raise Refusal("same_name", name=name)
    setup.check_seat(setup.dealer)
    if not LOWEST_TARGET <= setup.target <= HIGHEST_TARGET:
        raise Refusal("target")
    if setup.games not in MATCH_LENGTHS:
        raise Refusal("match_length")
    if setup.seats > setup.rules.most_seats:
        raise Refusal("five_card_players")
    most = setup.target - setup.rules.opening_points - 1
    if len(setup.head_start) not in (0, setup.sides) or not all(0 <= n <= most for n in setup.head_start):
        raise Refusal("head_start", most=most)
    return replace(setup, players=names, head_start=setup.head_start if any(setup.head_start) else ())


def with_names(setup: Setup, names: Sequence[str]) -> Setup:
    """Returns the set-up with these names.

    The board's own name is only for files, where it must differ from the person's.
    """
    if setup.opponent:
        names = (names[PERSON], "The board" if folded_name(names[PERSON]) == "board" else "Board")
    return replace(setup, players=tuple(names))


def checked_wins(setup: Setup, wins: tuple[int, ...]) -> tuple[int, ...]:
    """Checks and returns a tally of wins that is carried in from a wooden board, by side."""
    if setup.opponent and wins:
        raise Refusal("opponent_rules")
    if len(wins) not in (0, setup.sides) or not all(0 <= number <= MOST_EARLIER_WINS for number in wins):
        raise Refusal("earlier_wins", most=MOST_EARLIER_WINS)
    return wins


def tidy_name(name: str) -> str:
    name = " ".join(unicodedata.normalize("NFC", name.replace("\ufeff", "")).split())
    if len(name) > LONGEST_NAME:
        raise Refusal("long_name", most=LONGEST_NAME)
    categories = {unicodedata.category(letter) for letter in name}
    if categories & {"Cc", "Cs"}:
        raise Refusal("unprintable_name")
    if categories <= {"Cf", "Zs"}:
        raise Refusal("empty_name")
    return name


def folded_name(name: str) -> str:
    """Returns a name's key. Names that differ only in case or spacing belong to one player."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
