"""An evening in words."""

from collections.abc import Mapping
from contextlib import suppress

from cribpi.evening.progress import Progress
from cribpi.rules.refusals import Refusal
from cribpi.words.language import N_, _, listed, ngettext
from cribpi.words.names import player_name

_LAST_ROUNDS = (N_("The final"), N_("Semi-finals"), N_("Quarter-finals"))

Names = Mapping[int, str]


def name_of(names: Names, player: int | None) -> str:
    return player_name(names.get(player or 0, "?"))


def round_name(progress: Progress, number: int) -> str:
    if not progress.is_a_knock_out:
        return _("Round %(number)s of %(rounds)s", number=number, rounds=progress.evening.planned_rounds)
    from_the_end = len(progress.rounds) - number
    return (
        _(_LAST_ROUNDS[from_the_end])
        if from_the_end < len(_LAST_ROUNDS)
        else _("Round %(number)s", number=number)
    )


def winners_text(progress: Progress, names: Names) -> str:
    if not (winners := progress.winners):
        return ""
    return ngettext(
        "%(name)s wins", "%(name)s win", len(winners), name=listed([name_of(names, each) for each in winners])
    )


def next_for(progress: Progress, player: int, names: Names) -> str:
    """Returns what this player does next, or nothing if that is not known."""
    evening = progress.evening
    if evening.has_ended or player not in evening.present or progress.winners:
        return ""
    if game := next((each for each in reversed(progress.open_pairings) if player in each.players), None):
        other = name_of(names, game.players[game.players[0] == player])
        return _("You play %(name)s, at table %(table)s.", name=other, table=game.table)
    if progress.is_a_knock_out:
        is_in = any(
            player in each.players and not each.is_decided for games in progress.rounds for each in games
        )
        return _("You are through, and your next opponent is still playing.") if is_in else ""
    said = [_("You sit this round out.")] if player in evening.rounds[-1].sitting_out else []
    with suppress(Refusal):
        following = progress.following_round() if progress.has_rounds_left else None
        if following and player in following.sitting_out:
            said.append(_("You sit the next round out."))
        for table, pair in enumerate(following.tables if following else (), 1):
            if player in pair:
                said.append(
                    _(
                        "Next you play %(name)s, at table %(table)s.",
                        name=name_of(names, pair[pair[0] == player]),
                        table=table,
                    )
                )
    return " ".join(said)


def changes(before: Progress | None, after: Progress | None, names: Names) -> list[str]:
    """Returns what a correction has changed in the evening."""
    said: list[str] = []
    if not (before and after) or before.outcomes == after.outcomes:
        return said
    if not after.is_a_knock_out:
        places = {each.player: each.place for each in before.standings}
        moved = [
            f"{name_of(names, each.player)} {places[each.player]} → {each.place}"
            for each in after.standings
            if places.get(each.player, each.place) != each.place
        ]
        said += [
            _("The pairings stay."),
            _("New places: %(places)s.", places=", ".join(moved)) if moved else _("So do the places."),
        ]
        return said
    for old, new in zip(
        *([game for games in each.rounds for game in games] for each in (before, after)), strict=True
    ):
        if old.players == new.players and new.advances and old.advances != new.advances:
            said.append(
                _(
                    "%(name)s goes through in place of %(other)s.",
                    name=name_of(names, new.advances),
                    other=name_of(names, old.advances),
                )
            )
        elif old.outcome and not new.outcome:
            one, other = (name_of(names, player) for player in old.players)
            said.append(
                _(
                    "The game between %(name)s and %(other)s no longer counts in the knock-out.",
                    name=one,
                    other=other,
                )
            )
    return said or [_("The same player goes through.")]
