"""Results from other tables: adding one, correcting it, and knowing one that is here already."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from cribpi.archive.doubles import StoredGames
from cribpi.archive.error_codes import NOT_A_RESULT, ON_THE_LIT_BOARD, OTHER_RESULT
from cribpi.archive.evenings import Evenings
from cribpi.notation.error_codes import RESULT_PLAYERS
from cribpi.notation.record import Record
from cribpi.notation.results import as_copy, check_final, is_a_result, result_record
from cribpi.rules import actions as do
from cribpi.rules.history import replay
from cribpi.rules.refusals import Conflict, Refusal
from cribpi.storage import match_lists, match_log, matches, new_matches, results, state
from cribpi.storage.store import Store
from cribpi.words.names import standing


class Added(NamedTuple):
    match: int
    is_new: bool


class AddedResults:
    def __init__(self, store: Store, evenings: Evenings) -> None:
        self._store, self._database, self._evenings = store, store.database, evenings

    def add(
        self, record: Record, request: str, is_another: bool = False, round_number: int | None = None
    ) -> Added:
        """Stores a result. A game that is here already is not added again, unless it `is_another` with the same score.

        One that is added for a `round_number` of the evening is that pairing's, whatever was played earlier.
        """
        database = self._database
        with self._store.writing():
            same = StoredGames(database, record.date).like(record)
            if state.was_taken(database, request):
                return Added(max(same, default=0), True)
            is_for_the_evening = round_number is not None or record.date == results.this_evening()
            if (
                is_for_the_evening
                and not is_another
                and (known := self._in_the_evening(record, round_number, same))
            ):
                return Added(known, False)
            if same and not is_another and round_number is None:
                return Added(max(same), False)
            with database.transaction():
                match = self._store_copy(record, len(same) + 1)
                state.note_request(database, request)
                if is_for_the_evening:
                    self._evenings.note_match(match, round_number)
            self._store.note_ids()
        self._store.backups.request()
        return Added(match, True)

    def _in_the_evening(self, record: Record, round_number: int | None, same: Sequence[int]) -> int | None:
        """Returns the match that is already these players' game. Raises if that game says otherwise."""
        database, pairing = self._database, self._evenings.pairing_of(record.setup.players, round_number)
        if not pairing:
            return None
        if pairing.outcome:
            if pairing.outcome.match not in same:
                game = matches.load_match(database, pairing.outcome.match).history.match.game
                raise Conflict(OTHER_RESULT, scores=standing(game.setup, game.scores))
            return pairing.outcome.match
        begun = self._evenings.match_of(pairing)
        if begun and begun == state.load(database).match and match_lists.has_entries(database, begun):
            raise Conflict(ON_THE_LIT_BOARD)
        return next((match for match in same if self._evenings.note_match(match, pairing.round)), None)

    def _store_copy(self, record: Record, first_number: int) -> int:
        database, tonight = self._database, results.this_evening()
        copies = (as_copy(record, number) for number in count(first_number))
        record = next(each for each in copies if not match_lists.with_origin(database, each.uid))
        prepared = new_matches.prepare((record, replay(record.setup, record.actions)))
        if record.date == tonight:
            match = new_matches.add(database, prepared, max(tonight, matches.newest_day(database)))
            results.place_last(database, match, is_just_won=True)
        else:
            match = new_matches.add(database, prepared, min(record.date, tonight))
            results.place_by_day(database, match, record.date)
        return match

    def correct(self, match: int, scores: tuple[int, ...]) -> None:
        """Changes a result's scores. `scores` are by side, as the match is seated. The earlier score stays in its log.

        An evening's game that was played on the board is kept, unrated, and a result takes its place.
        """
        database = self._database
        with self._store.changing_records():
            stored, pairing = matches.load_match(database, match), self._evenings.pairing_with(match)
            entries, setup = stored.history.entries, stored.history.match.setup
            if len(scores) != setup.sides:
                raise Refusal(RESULT_PLAYERS)
            check_final(scores, [setup.target])
            if is_a_result(stored.uid) and len(entries) == 1:
                if entries[0].action != do.SetScores(scores):
                    match_log.append(database, stored, [do.Amend(entries[0].number, do.SetScores(scores))])
            elif not pairing:
                raise Refusal(NOT_A_RESULT)
            elif scores != stored.history.match.results[0].scores:
                matches.leave_out(database, match, 1, True)
                record = result_record(setup.players, scores, results.this_evening(), [setup.target])
                self._evenings.link(self._store_copy(record, 1), pairing)
        self._store.backups.request()
