"""Where a file and this board differ, a person chooses. What the choice replaces is kept, and can be put back."""

from collections.abc import Iterator
from itertools import islice
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from cribpi.archive import adding, apart, merging
from cribpi.archive import difference_words as words
from cribpi.archive.error_codes import NO_SUCH_DIFFERENCE, NOT_A_CHOICE
from cribpi.notation import comparing
from cribpi.notation.record import Record
from cribpi.rules.history import replay
from cribpi.rules.refusals import Refusal
from cribpi.rules.setup import folded_name
from cribpi.storage import imports, listing, matches, players, texts, versions, wood
from cribpi.storage.database import Database
from cribpi.storage.store import Store
from cribpi.storage.versions import Kept, OtherMatch, OtherName, OtherTally

MOST_SHOWN = 20

Keep = Literal["board", "file", "both"]


class Choice(Struct):
    id: int
    kind: Literal["match", "name", "tally"]
    title: str
    board: str  # what this board has
    file: str  # what the other version has
    choices: list[Keep]
    match: int | None = None


def waiting(database: Database) -> list[Choice]:
    return list(islice(_choices(database, was_replaced=False), MOST_SHOWN))


def replaced(database: Database) -> list[Choice]:
    return list(_choices(database, was_replaced=True))


def choose(store: Store, number: int, keep: Keep) -> None:
    database = store.database
    with store.exclusive_import(), store.changing_records():
        kept = versions.find(database, number)
        if not kept or not (choice := _choice(database, kept)):
            raise matches.NotFound(NO_SUCH_DIFFERENCE)
        if keep not in choice.choices:
            raise Refusal(NOT_A_CHOICE, choices=", ".join(choice.choices))
        versions.forget(database, number)
        match kept.version:
            case OtherMatch(record) if keep == "both" or (keep == "file" and not choice.match):
                _add_apart(database, record, choice.match)
            case OtherMatch(record) if keep == "file" and choice.match:
                _replace_match(database, choice.match, record)
            case OtherName(player, name) if keep != "both":
                _settle_name(database, player, name, keep)
            case OtherTally(ids, wins) if keep == "file":
                wood.set_wins(database, ids, wins)
    store.backups.request()


def _choices(database: Database, was_replaced: bool) -> Iterator[Choice]:
    """Each is worked out against what is stored now, so one that no longer differs is not asked."""
    return filter(None, (_choice(database, kept) for kept in versions.every(database, was_replaced)))


def _choice(database: Database, kept: Kept) -> Choice | None:
    match kept.version:
        case OtherMatch(record):
            return _match_choice(database, kept.id, record)
        case OtherName(player, name):
            return _name_choice(database, kept.id, player, name)
        case OtherTally(ids, wins):
            return _tally_choice(database, kept.id, ids, wins)


def _match_choice(database: Database, number: int, theirs: Record) -> Choice | None:
    match = listing.id_with(database, theirs.uid)
    if not match or not (ours := stored_record(database, match)):
        sides = words.lacking_match(theirs, is_damaged=bool(match))
        return Choice(number, "match", words.title(theirs), *sides, ["board", "file"], match)
    if not (differing := comparing.differences(ours, theirs)):
        return None
    choices: list[Keep] = ["board", "file", "both"] if apart.have_parted(ours, theirs) else ["board", "file"]
    return Choice(number, "match", words.title(ours), *words.matches(ours, theirs, differing), choices, match)


def _name_choice(database: Database, number: int, player: int, name: str) -> Choice | None:
    own, namesake = players.names(database).get(player), players.id_of(database, name)
    if not own or namesake == player or (namesake and merging.have_met(database, player, namesake)):
        return None
    return Choice(number, "name", words.one_person(own, name), own, name, ["board", "file", "both"])


def _tally_choice(
    database: Database, number: int, ids: tuple[int, ...], wins: tuple[int, ...]
) -> Choice | None:
    names, ours = players.names(database), wood.wins_of(database, ids)
    if ours == wins or not set(ids) <= names.keys():
        return None
    return Choice(
        number, "tally", *words.tallies([names[each] for each in ids], ours, wins), ["board", "file"]
    )


def stored_record(database: Database, match: int) -> Record | None:
    try:
        return texts.record_of(database, matches.load_match(database, match))
    except matches.Damaged:
        return None


def _replace_match(database: Database, match: int, theirs: Record) -> None:
    ours = stored_record(database, match)
    if ours and ours.setup.opponent:  # a game that had a hint or an Undo stays unrated
        theirs = replace(theirs, left_out=theirs.left_out | ours.left_out)
    prepared = _prepared(theirs)
    if ours:
        versions.keep(database, OtherMatch(ours), was_replaced=True)
    if ours and not {"rules", "play"} & set(comparing.differences(ours, theirs)):
        matches.clear(database, match, matches.NOTES)  # its undos stay
        adding.add_notes(database, match, theirs)
    else:
        matches.clear(database, match)
        adding.add_play(database, match, prepared)
        matches.mark_finished(database, match, prepared.finished)
    matches.change_heading(database, match, theirs.setup, theirs.date or (ours.date if ours else ""))
    _place(database, prepared)


def _add_apart(database: Database, theirs: Record, match: int | None) -> None:
    if match and (ours := stored_record(database, match)):
        theirs = apart.kept_apart(ours, theirs)
    if not listing.id_with(database, theirs.uid):
        adding.add(database, prepared := _prepared(theirs))
        _place(database, prepared)


def _settle_name(database: Database, player: int, name: str, keep: Keep) -> None:
    """They are one person, so the versions that wait use the chosen name too."""
    own = players.names(database)[player]
    if namesake := players.id_of(database, name):
        merging.merge(
            database, namesake, player, adding_up=False
        )  # its tally is likely a later state of this one
    if keep == "file":
        players.rename(database, player, name)
        return
    for number, version, _ in versions.every(database, was_replaced=False):
        if isinstance(version, OtherMatch) and folded_name(own) not in map(
            folded_name, version.record.setup.players
        ):
            setup = version.record.setup
            names = tuple(own if folded_name(each) == folded_name(name) else each for each in setup.players)
            versions.forget(database, number)
            versions.keep(database, OtherMatch(replace(version.record, setup=replace(setup, players=names))))


def _prepared(record: Record) -> adding.Prepared:
    return adding.prepare((record, replay(record.setup, record.actions)))


def _place(database: Database, prepared: adding.Prepared) -> None:
    imports.begin(database)
    record = prepared.record
    imports.note_arrival(database, 0, record.uid, record.date, [None] * len(prepared.results), None, None)
    imports.place_new_games(database)
