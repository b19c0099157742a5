"""Past games: listing them, noting things on them, and their players."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import AbstractContextManager, suppress

from cribpi.analysis.league import BEST_HANDS_KEPT, Career, League
from cribpi.analysis.standings import DailyTotals, StandingsRow
from cribpi.archive import player_merge
from cribpi.archive.error_codes import HAS_GAMES, HAS_RESULTS, PLAYED_TOGETHER, STAYS_UNRATED
from cribpi.archive.rivalry import Rivalry, rivalry
from cribpi.archive.running_totals import RunningTotals
from cribpi.notation.results import is_a_result
from cribpi.rules.deals import ShownHand, Throw, games_of
from cribpi.rules.refusals import Problem, Refusal
from cribpi.rules.setup import Setup, checked, checked_wins
from cribpi.rules.throws import check_throw
from cribpi.storage import evenings, match_lists, matches, players, removed_matches, results, wood_tallies
from cribpi.storage.error_codes import NO_SUCH_MATCH
from cribpi.storage.match_lists import MatchSummary
from cribpi.storage.matches import StoredMatch
from cribpi.storage.store import Store
from cribpi.table.error_codes import AGAINST_THE_BOARD

_RECENT = 30


class Archive:
    def __init__(self, store: Store) -> None:
        self._store, self._database = store, store.database
        self._league = RunningTotals(store.database, self._new_league)
        self._days = RunningTotals(store.database, DailyTotals)
        self._hands: dict[
            tuple[int, int, int], list[ShownHand]
        ] = {}  # by player, match and game, while the league lasts

    def match(self, match: int) -> StoredMatch:
        return matches.load_match(self._database, match)

    def names(self) -> dict[int, str]:
        return players.names(self._database)

    def names_by_last_game(self) -> dict[int, str]:
        return players.by_last_game(self._database)

    def strangers(self, player: int) -> dict[int, str]:
        """Returns those who never played at a table with this player, and so may be the same person."""
        others = players.without_a_result_against(self._database, player)
        return {
            other: name
            for other, name in others.items()
            if not player_merge.have_met(self._database, player, other)
        }

    def has_games(self, player: int) -> bool:
        """Returns whether they have played on this board or on wood, or came to an evening."""
        played = (
            match_lists.has_entries(self._database, match)
            for match in match_lists.ids_with(self._database, [player])
        )
        came = any(player in each.players for each in evenings.every_evening(self._database).values())
        return came or any(played) or bool(self.tallies(player))

    def tallies(self, player: int) -> list[tuple[list[int], tuple[int, ...]]]:
        """Returns their tallies from wood: the players by seat, with this one first, and their wins by side."""
        return [
            (ids, wood_tallies.wins_of(self._database, ids))
            for ids in wood_tallies.seatings_with(self._database, player)
        ]

    def recent(
        self, most: int, before: int | None = None, player: int | None = None
    ) -> list[MatchSummary | int]:
        """Returns the newest matches. A match that cannot be read is given by its id alone."""
        return list(map(self._with_progress, match_lists.recent_ids(self._database, most, before, player)))

    def shelved(self, most: int) -> list[MatchSummary]:
        found = map(self._with_progress, match_lists.shelved_ids(self._database, most))
        return [match for match in found if isinstance(match, MatchSummary)]

    def last_match(self, against_the_board: bool) -> StoredMatch | None:
        """Returns the newest match of that kind, if it is among the recent ones."""
        for found in map(self._listed_or_id, match_lists.recent_ids(self._database, _RECENT, None, None)):
            if isinstance(found, MatchSummary) and bool(found.setup.opponent) == against_the_board:
                with suppress(Problem):
                    return self.match(found.id)
        return None

    def everything(self) -> Iterator[MatchSummary | int]:
        self._store.require_open()
        return map(self._listed_or_id, match_lists.every_id(self._database))

    def rivalry(self, setup: Setup, doubling: Collection[frozenset[int]] = ()) -> Rivalry:
        return rivalry(self._database, setup, doubling)

    def listed(self, match: int) -> MatchSummary:
        return match_lists.listed(self._database, match)

    def league(self) -> AbstractContextManager[League]:
        return self._league.up_to_date()

    def standings(self, first: str = "", last: str = "") -> list[StandingsRow]:
        with self._days.up_to_date() as days:
            return days.standings(first, last)

    def _new_league(self) -> League:
        self._hands.clear()
        return League()

    def best_hands(self, player: int, career: Career) -> list[tuple[ShownHand, int, int]]:
        """Returns their best hands, each with its match and game.

        Only the few games that hold those hands are replayed.
        """
        hands = []
        for _, match, game in career.best:
            if (player, match, game) not in self._hands:
                self._hands[player, match, game] = list(self._hands_in(player, match, game))
            hands += [(each, match, game) for each in self._hands[player, match, game]]
        return sorted(hands, key=lambda hand: -hand[0].total)[:BEST_HANDS_KEPT]

    def _hands_in(self, player: int, match: int, game: int) -> Iterator[ShownHand]:
        with suppress(Problem):
            stored = self.match(match)
            deals = games_of(stored.history.played).get(game, ())
            hands = (hand for deal in deals if not deal.void for hand in deal.shown_hands())
            yield from (each for each in hands if stored.players[each.seat] == player)

    def leave_out(self, match: int, game: int, left_out: bool) -> None:
        with self._store.changing_records():
            stored = self.match(match)
            if not 1 <= game <= stored.history.match.number:
                raise matches.NotFound(NO_SUCH_MATCH)
            if stored.history.match.setup.opponent and game in stored.left_out and not left_out:
                raise Refusal(STAYS_UNRATED)
            matches.leave_out(self._database, match, game, left_out)
            results.count_only_here(self._database, match)

    def other_versions(self, match: int) -> list[int]:
        relatives = match_lists.with_origin(self._database, matches.heading(self._database, match).origin)
        return [each.id for each in relatives if each.id != match and not each.is_removed]

    def note_throw(self, match: int, throw: Throw) -> None:
        """Stores a throw. A throw of no cards takes the answer back."""
        with self._store.changing_records():
            history = self.match(match).history
            if history.match.setup.opponent:
                raise Refusal(AGAINST_THE_BOARD)
            deals = {deal.number: deal for deal in games_of(history.played).get(throw.game, ())}
            if throw.deal not in deals:
                raise Refusal("bad_throw")
            history.match.setup.check_seat(throw.seat)
            if throw.cards:
                check_throw(history.match.setup, deals[throw.deal].cards, throw.cards)
                matches.save_throw(self._database, match, throw)
            else:
                matches.forget_throw(self._database, match, throw.game, throw.deal)

    def rename(self, player: int, name: str) -> None:
        with self._store.changing_records():
            players.rename(self._database, player, name)

    def set_tally(self, ids: Sequence[int], wins: tuple[int, ...]) -> None:
        with self._store.changing_records():
            players.check_known(self._database, *ids)
            names = self.names()
            wood_tallies.set_wins(
                self._database, ids, checked_wins(checked(Setup(tuple(names[each] for each in ids))), wins)
            )

    def merge(self, player: int, into: int) -> None:
        with self._store.changing_records():
            players.check_known(self._database, player, into)
            if into not in self.strangers(player):
                raise Refusal(PLAYED_TOGETHER)
            player_merge.merge(self._database, player, into)

    def delete_player(self, player: int) -> None:
        with self._store.changing_records():
            players.check_known(self._database, player)
            if self.has_games(player):
                raise Refusal(HAS_GAMES)
            for match in match_lists.ids_with(self._database, [player]):
                removed_matches.remove(self._database, match)
            players.delete(self._database, player)

    def delete_match(self, match: int, uid: str | None = None) -> None:
        """Removes a match with no finished game, a version with none that counts, or an added result. It can be put back.

        With `uid`, it does so only if the id still stands for that match. A restore can bring in another board's.
        """
        with self._store.changing_records():
            is_version = is_an_added_result = False
            with suppress(matches.Damaged):
                heading = matches.heading(self._database, match)
                if uid not in (None, heading.uid):
                    raise matches.NotFound(NO_SUCH_MATCH)
                is_version, is_an_added_result = heading.uid != heading.origin, is_a_result(heading.uid)
            has_results = results.counted_games if is_version else results.count_in
            if not is_an_added_result and has_results(self._database, match):
                raise Refusal(HAS_RESULTS)
            removed_matches.remove(self._database, match)

    def _listed_or_id(self, match: int) -> MatchSummary | int:
        try:
            return self.listed(match)
        except (matches.Damaged, matches.NotFound):
            return match

    def _with_progress(self, match: int) -> MatchSummary | int:
        found = self._listed_or_id(match)
        with suppress(Problem):
            if isinstance(found, MatchSummary) and not found.finished:
                return found._replace(stopped_at=self.match(match).history.match.game)
        return found
