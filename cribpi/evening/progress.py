"""An evening as it stands, of either kind, and the changes that an organiser makes to it."""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from cribpi.analysis.standings import StandingsRow
from cribpi.evening import knock_out, rounds
from cribpi.evening.error_codes import BRACKET_MOVED_ON, FIELD_SIZE, ROUND_COUNT
from cribpi.evening.evening import FIELD_SIZES, MOST_ROUNDS, Evening, EveningKind, Outcomes, Pairing, Round
from cribpi.rules.refusals import Refusal


def new_evening(kind: EveningKind, date: str, drawn: Sequence[int], planned_rounds: int) -> Evening:
    if len(drawn) not in FIELD_SIZES:
        raise Refusal(FIELD_SIZE)
    if not 1 <= planned_rounds <= MOST_ROUNDS:
        raise Refusal(ROUND_COUNT, most=MOST_ROUNDS)
    if kind == "knock-out":
        return Evening(kind, date, tuple(drawn), bracket=knock_out.first_round(drawn))
    return Evening(kind, date, tuple(drawn), planned_rounds, (rounds.next_round(drawn, ()),))


class Progress:
    def __init__(self, number: int, evening: Evening, outcomes: Outcomes) -> None:
        self.number, self.evening, self.outcomes = number, evening, outcomes
        self.is_a_knock_out = evening.kind == "knock-out"
        self.rounds = (knock_out if self.is_a_knock_out else rounds).pairings(evening, outcomes)

    @cached_property
    def standings(self) -> list[StandingsRow]:
        return [] if self.is_a_knock_out else rounds.standings(self.evening, self.outcomes)

    @property
    def open_pairings(self) -> list[Pairing]:
        return [game for games in self.rounds for game in games if game.is_open]

    @property
    def has_rounds_left(self) -> bool:
        return not self.is_a_knock_out and len(self.rounds) < self.evening.planned_rounds

    @property
    def winners(self) -> list[int]:
        """Returns nobody until every game is played, or the evening is ended."""
        if self.is_a_knock_out:
            return list(filter(None, [self.rounds[-1][0].advances]))
        is_over = self.evening.has_ended or not (self.has_rounds_left or self.open_pairings)
        return (
            [each.player for each in self.standings if each.place == 1] if is_over and self.outcomes else []
        )

    def open_pairing_of(self, players: frozenset[int], round_number: int | None = None) -> Pairing | None:
        """Returns these players' open pairing in that round, or without a round their latest."""
        theirs = (game for game in reversed(self.open_pairings) if set(game.players) == players)
        return next((game for game in theirs if round_number in (None, game.round)), None)

    def played_pairing_of(self, players: frozenset[int], round_number: int | None = None) -> Pairing | None:
        """Returns these players' finished pairing in that round.

        Without a round, it looks in the latest one, or in all of a knock-out.
        """
        number = round_number or (None if self.is_a_knock_out else len(self.rounds))
        theirs = (
            game for games in self.rounds for game in games if game.outcome and set(game.players) == players
        )
        return next((game for game in theirs if number in (None, game.round)), None)

    def following_round(self) -> Round:
        return rounds.next_round(self.evening.present, self.evening.rounds)

    def with_next_round(self) -> Evening:
        """Begins the next round. A round beyond those that were planned is added to the plan."""
        begun = (*self.evening.rounds, self.following_round())
        if len(begun) > MOST_ROUNDS:
            raise Refusal(ROUND_COUNT, most=MOST_ROUNDS)
        return replace(
            self.evening, rounds=begun, planned_rounds=max(self.evening.planned_rounds, len(begun))
        )

    def with_arrival(self, player: int) -> Evening:
        evening = self.evening
        if player in evening.players:
            return self._with_return(player)
        if len(evening.players) + 1 not in FIELD_SIZES:
            raise Refusal(FIELD_SIZE)
        evening = replace(evening, players=(*evening.players, player))
        if self.is_a_knock_out:
            return knock_out.with_latecomer(evening, self.outcomes, player)
        *earlier, current = evening.rounds
        waiting = [each for each in current.sitting_out if each not in evening.gone_home]
        if waiting and any(game.is_open for game in self.rounds[-1]):  # then neither has to wait
            return replace(evening, rounds=(*earlier, Round((*current.tables, (waiting[0], player)))))
        return evening

    def with_departure(self, player: int) -> Evening:
        """Marks a player as gone.

        An opponent who is left without a game plays whoever is sitting out, if that is a new opponent.
        """
        evening = self.evening
        if player not in evening.present:
            return evening
        left = replace(evening, gone_home=(*evening.gone_home, player))
        if self.is_a_knock_out:
            return left
        *earlier, current = evening.rounds
        game = next((each for each in self.rounds[-1] if each.is_open and player in each.players), None)
        for sitter in set(current.sitting_out) & set(left.present) if game else ():
            tables = tuple(
                (sitter if one == player else one, sitter if other == player else other)
                for one, other in current.tables
            )
            if game and not any(
                set(pair) == set(tables[game.table - 1]) for each in earlier for pair in each.tables
            ):
                return replace(left, rounds=(*earlier, Round(tables)))
        return left

    @property
    def can_take_the_round_back(self) -> bool:
        return len(self.evening.rounds) > 1 and all(
            link.round < len(self.rounds) for link in self.evening.links
        )

    def without_the_last_round(self) -> Evening:
        return (
            replace(self.evening, rounds=self.evening.rounds[:-1])
            if self.can_take_the_round_back
            else self.evening
        )

    def played(self) -> set[int]:
        """Returns the matches that count in the evening."""
        return {game.outcome.match for games in self.rounds for game in games if game.outcome}

    def _with_return(self, player: int) -> Evening:
        evening = replace(
            self.evening, gone_home=tuple(each for each in self.evening.gone_home if each != player)
        )
        if Progress(self.number, evening, self.outcomes).played() != self.played():
            raise Refusal(BRACKET_MOVED_ON)
        return evening
