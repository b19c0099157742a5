"""Recognises one game in two forms: as it was played, and as a bare result with the same players, score and day."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress

from msgspec.structs import replace

from cribpi.notation.reader import Played
from cribpi.notation.record import Record
from cribpi.notation.results import ANY_TARGET, as_copy, copy_number, is_a_result, result_record
from cribpi.rules import actions as do
from cribpi.rules.refusals import Problem
from cribpi.rules.setup import folded_name
from cribpi.storage import match_lists, players, results
from cribpi.storage.database import Database

_Outcome = frozenset[tuple[frozenset[int], int]]  # each side's players, with its score


class StoredGames:
    """Finds the games that have a result's players, score and day, however they were entered."""

    def __init__(
        self, database: Database, day: str | None = None, former_names: Mapping[str, int] | None = None
    ) -> None:
        """Reads only the games of `day`, if one is given. `former_names` are for a file that is older than a rename."""
        self._database, self._day, self._former_names = database, day, former_names or {}
        self._by_players: dict[frozenset[int], dict[tuple[str, _Outcome], list[int]]] = {}

    def like(self, record: Record) -> list[int]:
        ids = [
            players.id_of(self._database, name) or self._former_names.get(folded_name(name), 0)
            for name in record.setup.players
        ]
        final = record.actions[-1] if record.actions else None
        if not (all(ids) and isinstance(final, do.SetScores)):
            return []
        if (company := frozenset(ids)) not in self._by_players:
            games = self._by_players[company] = defaultdict(list)
            for each in results.meetings(
                self._database, match_lists.ids_with(self._database, ids, exactly=True), self._day
            ):
                for day in set(each.days):
                    games[day, _outcome(each.seats, each.result.scores)].append(each.match)
        return self._by_players[company].get((record.date, _outcome(ids, final.scores)), [])


class Doubles:
    """For one import. The second of two like games in a file is here only if two are."""

    def __init__(self, database: Database) -> None:
        self._database, self._seen = database, Counter[tuple[int, str]]()
        self._stored = StoredGames(database, former_names=players.by_names_once_used(database))

    def as_results(self, played: Played) -> dict[int, Record]:
        """Returns each finished game as a result, by its number. Like games in one file are numbered as copies."""
        (record, history), found = played, {}
        for game, result in enumerate(history.match.results, 1):
            with suppress(Problem):
                bare = result_record(record.setup.players, result.scores, record.date, ANY_TARGET)
                self._seen[record.file, bare.uid] += 1
                found[game] = as_copy(bare, self._seen[record.file, bare.uid])
        return found

    def are_here(self, games: Mapping[int, Record]) -> bool:
        return bool(games) and all(
            len(self._stored.like(each)) >= copy_number(each.uid) for each in games.values()
        )

    def without_games_added_as_results(self, record: Record, games: Mapping[int, Record]) -> Record:
        """Leaves a played game out of the statistics if its result counts here already."""
        counted = {
            game
            for game, bare in games.items()
            if not is_a_result(record.uid)
            and any(not each.is_removed for each in match_lists.with_origin(self._database, bare.uid))
        }
        return replace(record, left_out=record.left_out | counted)


def _outcome(seats: Sequence[int], scores: Sequence[int]) -> _Outcome:
    return frozenset((frozenset(seats[side :: len(scores)]), score) for side, score in enumerate(scores))
