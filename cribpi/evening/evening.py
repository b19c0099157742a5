"""What is stored of an evening. Players are their ids, and each game is an ordinary match that it points to."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from cribpi.rules.match import Result

FIELD_SIZES = range(3, 33)
USUAL_ROUNDS, MOST_ROUNDS = 9, 31
SITS_OUT = 0  # stands in for the missing player of an odd field

EveningKind = Literal["rounds", "knock-out"]
Pair = tuple[int, int]


class Round(Struct, frozen=True):
    tables: tuple[Pair, ...]
    sitting_out: tuple[int, ...] = ()


class PairingMatch(Struct, frozen=True):
    """The match that was played for a pairing."""

    round: int
    players: frozenset[int]
    uid: str


class Evening(Struct, frozen=True):
    kind: EveningKind
    date: str
    players: tuple[int, ...]  # everybody who came, in the order of the draw
    planned_rounds: int = USUAL_ROUNDS
    rounds: tuple[Round, ...] = ()  # that have begun; a knock-out works its own out
    bracket: tuple[int | None, ...] = ()  # a knock-out's first round, in pairs, with None for a bye
    gone_home: tuple[int, ...] = ()  # in the order in which they left
    links: tuple[PairingMatch, ...] = ()
    is_on_tv: bool = False
    ended_on: str = ""  # the date of that evening

    @property
    def has_ended(self) -> bool:
        return bool(self.ended_on)

    def last_to_leave(self, players: Sequence[int]) -> int:
        """Returns whichever of them is still here, or else left last."""
        return max(players, key=[*self.gone_home, *players].index)

    @property
    def present(self) -> list[int]:
        return [player for player in self.players if player not in self.gone_home]

    def linked(self, link: PairingMatch) -> "Evening":
        others = (each for each in self.links if (each.round, each.players) != (link.round, link.players))
        return replace(self, links=(*others, link))

    def with_player_replaced(self, old: int, new: int) -> "Evening":
        def one(player: int) -> int:
            return new if player == old else player

        return replace(
            self,
            players=tuple(map(one, self.players)),
            rounds=tuple(
                Round(tuple((one(a), one(b)) for a, b in each.tables), tuple(map(one, each.sitting_out)))
                for each in self.rounds
            ),
            bracket=tuple(player and one(player) for player in self.bracket),
            gone_home=tuple(map(one, self.gone_home)),
            links=tuple(replace(each, players=frozenset(map(one, each.players))) for each in self.links),
        )


class PairingResult(NamedTuple):
    """A pairing's finished game."""

    match: int
    players: Pair  # by side
    result: Result

    @property
    def winner(self) -> int:
        return self.players[self.result.winner]

    def score_of(self, player: int) -> int:
        return self.result.scores[self.players.index(player)]


Outcomes = Mapping[tuple[int, frozenset[int]], PairingResult]  # by round and players


class Pairing(NamedTuple):
    round: int  # from 1
    table: int
    # None for a bye, or for the winner of a game that is still to be played.
    players: tuple[int | None, int | None]
    outcome: PairingResult | None = None
    is_open: bool = False  # both players are here, and it has no result
    advances: int | None = None  # in a knock-out, by a win, a bye or a walkover
    is_decided: bool = False
