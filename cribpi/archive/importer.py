"""Adds the matches of `.crib` files and spreadsheets, all or none, without holding up the table. It only adds, and asks nothing.

A match's rows go in as it is read, but stay invisible until its heading goes in with the last commit.
A failure therefore needs no room and no repair.
"""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from cribpi.archive import origins
from cribpi.archive.doubles import Doubles
from cribpi.archive.error_codes import MANY_TALLIES
from cribpi.archive.import_summary import AddedVersion, Imported, OtherTally
from cribpi.archive.origins import Comparison
from cribpi.notation.reader import Played
from cribpi.notation.record import Record, origin_of
from cribpi.notation.results import is_a_result
from cribpi.rules import actions as do
from cribpi.rules.history import THE_END, replay
from cribpi.rules.refusals import Unreadable
from cribpi.rules.setup import Setup, checked_wins, folded_name
from cribpi.storage import (
    imports,
    match_lists,
    match_log,
    matches,
    new_matches,
    players,
    removed_matches,
    state,
    wood_tallies,
)
from cribpi.storage.match_lists import Relative
from cribpi.storage.new_matches import PreparedMatch
from cribpi.storage.store import Store

MOST_LISTED = 1000  # names or versions
MOST_TALLIES = 1000

_read_prepared = msgspec.json.Decoder(PreparedMatch, dec_hook=do.decode_card).decode


class _Tally(NamedTuple):
    setup: Setup
    wins: tuple[int, ...]
    match: int | None  # the oldest stored match between these players, who may have other names here


def import_matches(store: Store, found: Iterable[Played]) -> Imported:
    with store.exclusive_import():
        imports.sweep(store.database)
        try:
            done = _Import(store).run(found)
        finally:
            imports.sweep(store.database)
    store.backups.request()
    return done


class _Import:
    def __init__(self, store: Store) -> None:
        self._store, self._database = store, store.database
        self._done, self._last_match_before = Imported(), state.last_ids(store.database).match
        self._names: dict[str, None] = {}
        self._doubles = Doubles(store.database)
        self._tallies: dict[tuple[int, frozenset[frozenset[str]]], _Tally] = {}

    def run(self, found: Iterable[Played]) -> Imported:
        database = self._database
        with database.transaction():
            imports.begin(database)
        for record, history in found:
            self._read((replace(record, uid=self._origin_of(record)), history))
        with self._store.changing_records():
            known = players.names(database)
            self._finish()
            new_players = [name for player, name in players.names(database).items() if player not in known]
        return replace(self._done, players=list(self._names), new_players=new_players[:MOST_LISTED])

    def _origin_of(self, record: Record) -> str:
        """Returns the id by which a match is recognised. Two typed games in one file are two, however alike."""
        if record.uid:
            return origin_of(record.uid)
        fingerprint = origins.fingerprint(record)
        with self._database.transaction():
            copy = imports.count_copy(self._database, record.file, fingerprint)
        return fingerprint if copy == 1 else f"{fingerprint}-{copy}"

    def _read(self, played: Played) -> None:
        """Does the slow work between taps. Nothing shows yet, and no stored match is changed until the end."""
        database, (record, history) = self._database, played
        as_results = self._doubles.as_results(played)
        played = (record := self._doubles.without_games_added_as_results(record, as_results)), history
        prepared = new_matches.prepare(played)
        outcome, relative = origins.compare(database, prepared)
        is_removed = relative and relative.is_removed  # a result that somebody has removed stays removed
        if is_a_result(record.uid) and (
            is_removed or (outcome == "new" and self._doubles.are_here(as_results))
        ):
            self._done.already_here += 1
            self._note_players(record, None)
            return
        known = relative.id if relative and outcome == "already_here" and not relative.is_removed else None
        is_added = outcome in ("new", "version") and not imports.has_arrived(database, record.uid)
        if is_added and outcome == "version":
            prepared = new_matches.prepare_version(played)
        with database.transaction():
            match, rest = known, None if known else do.to_json(prepared)
            if is_added:
                new_matches.add_play(database, match := imports.stage(database), prepared)
                rest = do.to_json(prepared.without_play())
            imports.note_arrival(database, record, len(prepared.results), match, rest)
        self._note_players(record, relative.id if relative else match)
        self._done.already_here += known is not None

    def _note_players(self, record: Record, match: int | None) -> None:
        setup = record.setup
        if len(self._names) < MOST_LISTED:
            self._names |= dict.fromkeys(setup.players)
        if not checked_wins(setup, record.earlier_wins):
            return
        names = list(map(folded_name, setup.players))
        key = record.file, frozenset(frozenset(names[side :: setup.sides]) for side in range(setup.sides))
        tally = _Tally(setup, record.earlier_wins, match)
        if (earlier := self._tallies.get(key)) and earlier.match and (not match or earlier.match < match):
            by_name = {name: tally.wins[setup.side_of(seat)] for seat, name in enumerate(names)}
            sides = earlier.setup.players[: setup.sides]
            tally = earlier._replace(wins=tuple(by_name[folded_name(name)] for name in sides))
        self._tallies[key] = tally  # a file's last one stands
        if len(self._tallies) > MOST_TALLIES:
            raise Unreadable(MANY_TALLIES, most=MOST_TALLIES)

    def _finish(self) -> None:
        database = self._database
        imports.date_the_undated(database)
        for arrival, staged, day, rest in imports.left_to_do(database):
            prepared = _read_prepared(rest)
            if staged:
                new_matches.add_heading(database, staged, prepared, day)
                self._count_added(staged, prepared)
            else:
                imports.note_match(
                    database, arrival, self._settle(origins.compare(database, prepared), prepared, day)
                )
        imports.place_new_games(database)
        self._add_tallies()
        imports.keep(database)

    def _settle(self, comparison: Comparison, prepared: PreparedMatch, day: str | None) -> int:
        """Deals with a match that a tap, or another copy in this import, could have affected. Returns its id."""
        (outcome, relative), record = comparison, prepared.record
        if not relative:
            if outcome == "version":
                played = record, replay(record.setup, record.actions)
                prepared = new_matches.prepare_version(played, self._chosen_games(record))
            self._count_added(match := new_matches.add(self._database, prepared, day), prepared)
            return match
        if outcome == "continues":
            self._extend(relative, record)
            self._done.updated += 1
        elif relative.is_removed and not relative.is_version:
            removed_matches.put_back(self._database, relative.uid)
            self._done.added += 1
        else:  # a version that somebody has removed stays removed
            self._done.already_here += 1
        return relative.id

    def _chosen_games(self, version: Record) -> set[int]:
        """Returns the games of a version that somebody counted in place of the first match's, where both arrive together."""
        others = [each.id for each in match_lists.with_origin(self._database, version.uid)]
        if min(others) <= self._last_match_before:
            return set()
        left_out = frozenset.intersection(*(matches.left_out(self._database, each) for each in others))
        return set(left_out - version.left_out)

    def _count_added(self, match: int, prepared: PreparedMatch) -> None:
        done, record = self._done, prepared.record
        done.added += not prepared.is_version
        done.differing += prepared.is_version
        if prepared.is_version and len(done.versions) < MOST_LISTED:
            done.versions.append(AddedVersion(match, record.setup.players, record.date))

    def _extend(self, relative: Relative, theirs: Record) -> None:
        """Adds the rest as one correction, so that Undo takes it back. Notes come with it if they are about the rest."""
        database = self._database
        if relative.is_removed:
            removed_matches.put_back(database, relative.uid)
        history = matches.load_match(database, relative.id).history
        reached = (history.match.number, history.match.game.deal.number)
        throws = tuple(throw for throw in theirs.throws if (throw.game, throw.deal) >= reached)
        left_out = frozenset(game for game in theirs.left_out if game > len(history.match.results))
        new_matches.add_notes(database, relative.id, replace(theirs, throws=throws, left_out=left_out))
        rest = do.Amend(THE_END, actions=theirs.actions[len(history.entries) :])
        match_log.append(database, matches.load_match(database, relative.id), [rest])

    def _add_tallies(self) -> None:
        """Adds the files' tallies from wood. Where this board has a tally for the same players, it stands."""
        database = self._database
        stored = wood_tallies.every_tally(database)
        for setup, wins, match in self._tallies.values():
            seated = matches.seated(database, match) if match else []
            if len(seated) != setup.seats:
                seated = [(players.enrol(database, name), name) for name in setup.players]
            ids, names = zip(*seated, strict=True)
            if not (ours := wood_tallies.wins_in(stored, ids)):
                wood_tallies.add(database, ids, wins)
                sides = wood_tallies.sides_of(ids)
                stored[frozenset(sides)] = dict(zip(sides, wins, strict=True))
            elif ours != wins and (other := OtherTally(names, ours, wins)) not in self._done.tallies:
                self._done.tallies.append(other)
