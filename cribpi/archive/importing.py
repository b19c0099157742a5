"""Adds the matches of `.crib` files, all or none, without holding up the table.

It only ever adds a match or extends one. Whatever else a file says is kept for a person to choose.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from cribpi.archive import adding, apart, choosing
from cribpi.archive.adding import Prepared
from cribpi.archive.choosing import Choice
from cribpi.archive.error_codes import MANY_TALLIES
from cribpi.notation import comparing
from cribpi.notation.reader import Played
from cribpi.notation.record import Record
from cribpi.notation.writer import write_action
from cribpi.rules import actions as do
from cribpi.rules.history import THE_END, every_line, replay
from cribpi.rules.refusals import Problem, Unreadable
from cribpi.rules.setup import checked_wins, folded_name
from cribpi.storage import imports, listing, matches, players, recording, texts, versions, wood
from cribpi.storage.matches import StoredMatch
from cribpi.storage.store import Store

MOST_LISTED = 1000  # names
MOST_TALLIES = 1000


class Imported(Struct):
    added: int = 0
    already_here: int = 0
    differing: int = 0  # already here by id, but not the same
    updated: int = 0  # already here, and played on in the file
    players: list[str] = []  # the names that were read
    differences: list[Choice] = []  # the first of those that wait for a choice, from any import
    warnings: list[str] = []


_read_prepared = msgspec.json.Decoder(Prepared, dec_hook=do.decode_card).decode


def import_matches(store: Store, found: Iterable[Played]) -> Imported:
    with store.exclusive_import():
        imports.sweep(store.database)
        try:
            done = _Import(store).run(found)
        finally:
            imports.sweep(store.database)
    store.backups.request()
    return replace(done, differences=choosing.waiting(store.database))


class _Import:
    def __init__(self, store: Store) -> None:
        self._store, self._database = store, store.database
        self._done = Imported()
        self._names: dict[str, None] = {}
        self._tallies: dict[tuple[int, frozenset[frozenset[str]]], Record] = {}

    def run(self, found: Iterable[Played]) -> Imported:
        database = self._database
        with database.transaction():
            imports.begin(database)
        for played in found:
            self._take_in(adding.prepare(played))
        with self._store.changing_records():
            self._finish()
        return replace(self._done, players=list(self._names))

    def _take_in(self, prepared: Prepared) -> None:
        """Nothing shows yet. What needs more than adding is judged at the end, when no tap can get in between."""
        database, record = self._database, prepared.record
        self._note_players(record)
        if not record.uid:
            prepared.record = record = replace(record, uid=self._id_for(record))
        if known := self._as_it_is_known_here(record):
            prepared, record = adding.prepare((known, replay(record.setup, record.actions))), known
        match = listing.id_with(database, record.uid)
        is_here = match is not None and self._is_plainly_here(match, prepared)
        places = [*record.places, *[None] * len(prepared.results)][: len(prepared.results)]
        with database.transaction():
            staged, rest = None, None if is_here else do.to_json(prepared)
            if not match and not imports.has_arrived(database, record.uid):
                adding.add_play(database, staged := imports.stage(database), prepared)
                rest = do.to_json(prepared.without_play())
            imports.note_arrival(database, record.file, record.uid, record.date, places, staged, rest)
        self._done.already_here += is_here

    def _as_it_is_known_here(self, record: Record) -> Record | None:
        """Under another id, if this board or the file's keeps that version apart."""
        database, original = self._database, apart.original_id(record)
        is_apart = record.uid != original
        if not is_apart and not listing.has_id_starting(database, original + apart.MARK):
            return None
        match = listing.id_with(database, original)
        if not match or not (ours := choosing.stored_record(database, match)):
            return None
        if not apart.have_parted(ours, record):
            return replace(record, uid=ours.uid, left_out=ours.left_out) if is_apart else None
        beside = apart.kept_apart(ours, record)
        return beside if listing.id_with(database, beside.uid) else None

    def _note_players(self, record: Record) -> None:
        setup = record.setup
        if len(self._names) < MOST_LISTED:
            self._names |= dict.fromkeys(setup.players)
        if checked_wins(setup, record.earlier_wins):
            names = list(map(folded_name, setup.players))
            company = frozenset(frozenset(names[side :: setup.sides]) for side in range(setup.sides))
            # A file's last one stands. Another file's waits for a choice.
            self._tallies[record.file, company] = replace(record, actions=(), throws=())
            if len(self._tallies) > MOST_TALLIES:
                raise Unreadable(MANY_TALLIES, most=MOST_TALLIES)

    def _id_for(self, typed: Record) -> str:
        """Two games in one file are two, however alike."""
        fingerprint = adding.fingerprint(typed)
        with self._database.transaction():
            copy = imports.count_copy(self._database, typed.file, fingerprint)
        return fingerprint if copy == 1 else f"{fingerprint}-{copy}"

    def _is_plainly_here(self, match: int, prepared: Prepared) -> bool:
        """Told without replaying the stored match."""
        with suppress(Problem):
            heading = matches.heading(self._database, match)
            same_heading = (heading.setup, heading.date) == (prepared.record.setup, prepared.record.date)
            return same_heading and texts.body_of(self._database, match) == prepared.body
        return False

    def _finish(self) -> None:
        database = self._database
        imports.date_the_undated(database)
        for staged, day, rest in imports.left_to_do(database):
            prepared = _read_prepared(rest)
            if staged:
                adding.add_heading(database, staged, prepared, day)
                self._done.added += 1
            elif match := listing.id_with(database, prepared.record.uid):
                self._meet(match, prepared.record)
            else:  # it has been deleted here since
                adding.add(database, prepared)
                self._done.added += 1
        imports.place_new_games(database)
        for record in self._tallies.values():
            self._meet_tally(record.setup.players, record.earlier_wins)
        imports.keep(database)

    def _meet(self, match: int, theirs: Record) -> None:
        database = self._database
        try:
            stored = matches.load_match(database, match)
        except matches.Damaged:
            self._keep_for_a_choice(theirs)
            return
        ours = texts.record_of(database, stored)
        is_extended = comparing.goes_further(ours, theirs) and not self._was_taken_back(stored, theirs)
        if is_extended:
            ours = texts.record_of(database, self._extend(stored, theirs))
            self._done.updated += 1
        if not comparing.differences(ours, theirs):
            self._done.already_here += not is_extended
            return
        for seat, name in comparing.other_names(ours, theirs).items():
            versions.keep(database, versions.OtherName(stored.players[seat], name))
        self._keep_for_a_choice(theirs)

    def _keep_for_a_choice(self, theirs: Record) -> None:
        versions.keep(
            self._database, versions.OtherMatch(replace(theirs, places=(), earlier_wins=(), file=0))
        )
        self._done.differing += 1

    def _was_taken_back(self, stored: StoredMatch, theirs: Record) -> bool:
        """An older export goes further too, if its last entries have been undone here since."""
        wanted = comparing.entries(theirs)
        lines = every_line(stored.history.match.setup, matches.load_log(self._database, stored.id))
        return any(
            len(line) == len(wanted) and [write_action(entry.action) for entry in line] == wanted
            for line in lines
        )

    def _extend(self, stored: StoredMatch, theirs: Record) -> StoredMatch:
        """As one correction, so that Undo takes it back. Notes come with it where they are about the new part."""
        match = stored.history.match
        reached = (match.number, match.game.deal.number)
        throws = tuple(throw for throw in theirs.throws if (throw.game, throw.deal) >= reached)
        left_out = frozenset(game for game in theirs.left_out if game > len(match.results))
        adding.add_notes(self._database, stored.id, replace(theirs, throws=throws, left_out=left_out))
        added = theirs.actions[len(stored.history.entries) :]
        return recording.append(
            self._database, matches.load_match(self._database, stored.id), [do.Amend(THE_END, actions=added)]
        )

    def _meet_tally(self, names: Sequence[str], wins: tuple[int, ...]) -> None:
        ids = tuple(filter(None, (players.id_of(self._database, name) for name in names)))
        if len(ids) < len(names):
            return  # their only match waits for a choice, since it has other players here
        if not (ours := wood.wins_of(self._database, ids)):
            wood.set_wins(self._database, ids, wins)
        elif ours != wins:
            versions.keep(self._database, versions.OtherTally(ids, wins))
