"""Results from other tables: adding one, correcting it, and knowing one that is here already."""

import threading
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from cribpi.archive.error_codes import NOT_A_RESULT, OTHER_RESULT
from cribpi.archive.evenings import Evenings
from cribpi.notation.record import Record
from cribpi.notation.results import as_copy, check_final, is_a_result
from cribpi.rules import actions as do
from cribpi.rules.history import replay
from cribpi.rules.refusals import Conflict, Refusal
from cribpi.storage import adding, listing, matches, players, recording, results, state
from cribpi.storage.database import Database
from cribpi.storage.store import Store
from cribpi.words.names import standing

_Outcome = frozenset[tuple[frozenset[int], int]]  # each side's players, with its score


class Added(NamedTuple):
    match: int
    is_new: bool


class StoredGames:
    """Finds the games that have a result's players, score and day, however they were entered."""

    def __init__(self, database: Database, day: str | None = None) -> None:
        """With a `day`, it reads only the games of that day."""
        self._database, self._day = database, day
        self._by_players: dict[frozenset[int], dict[tuple[str, _Outcome], list[int]]] = {}

    def like(self, record: Record) -> list[int]:
        ids = [players.id_of(self._database, name) or 0 for name in record.setup.players]
        final = record.actions[-1] if record.actions else None
        if not (all(ids) and isinstance(final, do.SetScores)):
            return []
        if (company := frozenset(ids)) not in self._by_players:
            games = self._by_players[company] = defaultdict(list)
            for each in results.meetings(
                self._database, listing.ids_with(self._database, ids, exactly=True), self._day
            ):
                for day in set(each.days):
                    games[day, _outcome(each.seats, each.result.scores)].append(each.match)
        return self._by_players[company].get((record.date, _outcome(ids, final.scores)), [])


class AddedResults:
    def __init__(self, store: Store, evenings: Evenings) -> None:
        self._store, self._database, self._evenings = store, store.database, evenings
        self._one_at_a_time = threading.Lock()  # so that a tap at the table waits for one result at most

    def add(
        self, record: Record, request: str, is_another: bool = False, round_number: int | None = None
    ) -> Added:
        """A game that is here already is not added again, unless it `is_another` with the same score.

        One that is added for a `round_number` of the evening is that pairing's, whatever was played earlier.
        """
        database = self._database
        with self._one_at_a_time, self._store.writing():
            same = StoredGames(database, record.date).like(record)
            if state.was_taken(database, request):
                return Added(max(same, default=0), True)
            if round_number is not None:
                if outcome := self._evenings.outcome_of(record.setup.players, round_number):
                    return self._agreeing_with(outcome.match, same)
            elif same and not is_another:
                return Added(max(same), False)
            with database.transaction():
                match = self._store_copy(record, len(same) + 1)
                state.note_request(database, request)
                if round_number is not None or record.date == results.this_evening():
                    self._evenings.note_match(match, round_number)
            self._store.note_ids()
        self._store.backups.request()
        return Added(match, True)

    def _agreeing_with(self, match: int, same: Sequence[int]) -> Added:
        if match not in same:
            game = matches.load_match(self._database, match).history.match.game
            raise Conflict(OTHER_RESULT, scores=standing(game.setup, game.scores))
        return Added(match, False)

    def _store_copy(self, record: Record, first_number: int) -> int:
        database, tonight = self._database, results.this_evening()
        copies = (as_copy(record, number) for number in count(first_number))
        record = next(each for each in copies if not listing.with_origin(database, each.uid))
        prepared = adding.prepare((record, replay(record.setup, record.actions)))
        if record.date == tonight:
            match = adding.add(database, prepared, max(tonight, matches.newest_day(database)))
            results.place_last(database, match, is_just_won=True)
        else:
            match = adding.add(database, prepared, min(record.date, tonight))
            results.place_by_day(database, match, record.date)
        return match

    def correct(self, match: int, scores: tuple[int, ...]) -> None:
        """`scores` are by side, as the match is seated. The earlier score stays in its log."""
        database = self._database
        with self._store.changing_records():
            stored = matches.load_match(database, match)
            entries, setup = stored.history.entries, stored.history.match.setup
            if not is_a_result(stored.uid) or len(entries) != 1 or len(scores) != setup.sides:
                raise Refusal(NOT_A_RESULT)
            check_final(scores, [setup.target])
            if entries[0].action != do.SetScores(scores):
                recording.append(database, stored, [do.Amend(entries[0].number, do.SetScores(scores))])
        self._store.backups.request()


def _outcome(seats: Sequence[int], scores: Sequence[int]) -> _Outcome:
    return frozenset((frozenset(seats[side :: len(scores)]), score) for side, score in enumerate(scores))
