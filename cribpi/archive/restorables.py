"""Everything that was removed or replaced and can be put back, in one list."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from cribpi.rules.refusals import Problem
from cribpi.rules.setup import Setup
from cribpi.storage import backup_restore, format_4_upgrade, matches, players, removed_matches, wood_tallies
from cribpi.storage.database import Database
from cribpi.storage.error_codes import NOT_SET_ASIDE
from cribpi.storage.store import Store
from cribpi.words.language import _, ngettext
from cribpi.words.names import standing

MOST_MATCHES = 200


class Restorable(NamedTuple):
    kind: Literal["match", "tally", "games"]
    id: str  # it is never used for anything else, so an old page cannot put back the wrong thing
    at: str  # when it was removed or replaced, in ISO 8601
    title: str
    summary: str


def items(store: Store) -> list[Restorable]:
    """Returns everything that can be put back, newest first."""
    found = [*_matches(store.database), *_tallies(store.database), *_sets_of_games(store)]
    return sorted(found, key=lambda item: item.at, reverse=True)


def put_back_match(store: Store, uid: str) -> int:
    with store.changing_records():
        return removed_matches.put_back(store.database, uid)


def put_back_tally(store: Store, uid: str) -> None:
    with store.changing_records():
        if not (
            tally := next((each for each in wood_tallies.replaced(store.database) if each.uid == uid), None)
        ):
            raise matches.NotFound(NOT_SET_ASIDE)
        players.check_known(store.database, *tally.players)
        wood_tallies.put_back(store.database, tally)


def upgrade_news(database: Database) -> Iterator[str]:
    """Yields a sentence for each name or tally that an older version had kept, until an owner has seen them."""
    names = players.names(database)
    for each in format_4_upgrade.untold(database):
        if isinstance(each, format_4_upgrade.UnsettledName):
            if names.get(each.player, each.name) != each.name:
                yield _(
                    "An imported file had the name %(other)s for %(own)s. If they are one person, merge them under Players.",
                    own=names[each.player],
                    other=each.name,
                )
        elif set(each.players) <= names.keys():
            setup = Setup(tuple(names[player] for player in each.players))
            yield _(
                "The wins on wood are %(board)s. Other figures were kept for them: %(other)s. You can put those back under Board.",
                board=standing(setup, wood_tallies.wins_of(database, each.players) or [0] * setup.sides),
                other=standing(setup, each.wins),
            )


def _matches(database: Database) -> Iterator[Restorable]:
    for match, at in removed_matches.removed(database, MOST_MATCHES):
        with suppress(Problem):
            stored = matches.load_match(database, match, is_removed=True)
            played = stored.history.match
            games = [standing(played.setup, result.scores) for result in played.results]
            if played.game.phase != "over":
                games.append(_("%(scores)s, unfinished", scores=standing(played.setup, played.game.scores)))
            yield Restorable(
                "match", stored.uid, at, _("A removed match"), " · ".join(filter(None, [*games, stored.date]))
            )


def _tallies(database: Database) -> Iterator[Restorable]:
    names = players.names(database)
    for uid, at, ids, wins in wood_tallies.replaced(database):
        if set(ids) <= names.keys():
            yield Restorable(
                "tally", uid, at, _("Wins on wood"), standing(Setup(tuple(names[each] for each in ids)), wins)
            )


def _sets_of_games(store: Store) -> Iterator[Restorable]:
    for each in backup_restore.set_aside(store.folder):
        parts = [ngettext("%(num)s finished game", "%(num)s finished games", each.finished_games)]
        if each.last_game:
            parts.append(_("the last was %(scores)s", scores=each.last_game))
        yield Restorable(
            "games", str(each.number), each.at, _("All the games before a restore"), "; ".join(parts)
        )
