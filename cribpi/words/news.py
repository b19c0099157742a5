"""What has just happened at the table, in a line."""

from typing import NamedTuple

from cribpi.rules import actions as do
from cribpi.rules import near_misses, show
from cribpi.rules.cards import count_of
from cribpi.rules.game import Game
from cribpi.rules.history import Change, History
from cribpi.rules.steps import Step
from cribpi.words import calls
from cribpi.words.language import _, ngettext
from cribpi.words.names import describe, hand_title, players_of, side_name, standing


class News(NamedTuple):
    shown: str = ""
    spoken: str = ""
    for_everyone: bool = False  # it matters more than whose turn it is
    beside_the_count: str = ""  # for next to the running count, where a bare number would pass for points


def news(history: History) -> News:
    game, command = history.match.game, history.last_command
    if isinstance(command, do.Undo) and history.undone:
        said = _("Undone: %(what)s.", what=change_name(history, history.undone))
    elif isinstance(command, do.Redo) and history.done:
        said = _("Redone: %(what)s.", what=change_name(history, history.done))
    elif (
        isinstance(command, do.Splice | do.Rewind)
        and not _is_an_ordinary_entry(history)
        and history.done
        and history.before_last_command
    ):
        said = (
            f"{change_name(history, history.done)}. {score_changes(history.before_last_command.game, game)}"
        )
    else:
        return _step_news(history.last) if history.last else News()
    # After a correction the voice gives only the result, not every call again.
    return News(said, f"{standing(game.setup, game.scores)}. {result(game)}".strip(), True, said)


def _is_an_ordinary_entry(history: History) -> bool:
    """Returns whether the last change was play, and not a correction.

    A photo of a hand, or the answer to "whose crib?", adds several entries at once, but is no correction.
    """
    change = history.done
    if not change or change.removed or change.at + len(change.added) != len(history.entries):
        return False
    return all(
        isinstance(each.action, do.HandCard | do.CribCard | do.SetDealer | do.EndPlay)
        for each in change.added
    )


def _step_news(step: Step) -> News:
    before, game, said = step.before.game, step.after.game, step_call(step)
    brief = said
    if isinstance(step.action, do.Play):
        brief = _moves_call(step) or describe(step.action, players_of(game.setup))
    reneged = len(game.deal.reneges) > len(before.deal.reneges)
    if reneged:
        brief = calls.renege(game.deal.reneges[-1], players_of(game.setup))
        said = f"{said}. {brief}"
    # A big hand's call would be cut off before its total.
    is_long = isinstance(step.action, do.Show) and step.moves and len(step.moves[0].scores) > 3
    shown = (
        describe(do.Peg(step.moves[0].seat, step.moves[0].points), players_of(game.setup))
        if is_long
        else said
    )
    spoken = f"{said}. {result(game)}" if game.phase == "over" else said
    for_everyone = reneged or (bool(step.moves) and game.phase == "play")
    return News(shown, spoken, for_everyone, shown if is_long else brief)


def result(game: Game) -> str:
    if game.winner is None:
        return ""
    winners = len(game.setup.seats_of(game.winner))
    return ngettext("%(name)s wins", "%(name)s win", winners, name=side_name(game.setup, game.winner))


def step_call(step: Step) -> str:
    game, action = step.after.game, step.action
    players = players_of(game.setup)
    if isinstance(action, do.Play) and game.deal.hands != step.before.game.deal.hands:
        return _card_call(step, action)
    if game.counted and game.counted.claim is not None and isinstance(action, _CLAIM_ACTIONS):
        return calls.verdict(game.counted, players)
    if isinstance(action, do.Show) and action.points is not None:
        hand = show.due(step.before.game)
        return f"{hand_title(game.setup, hand.seat, hand.crib)}: {action.points}"
    if isinstance(action, do.Show):
        seat = action.seat if isinstance(action, do.ShowHand) else step.before.game.deal.dealer
        return f"{players[seat]}: {calls.call(step.moves[0].scores if step.moves else ())}"
    if step.moves and not isinstance(action, do.Peg):
        return _moves_call(step)
    return describe(action, players)


def why_not(step: Step) -> str:
    """Returns why a card that looks like a run scored none."""
    deal = step.after.game.deal
    if not isinstance(step.action, do.Play) or step.moves:
        return ""
    miss = near_misses.in_pile(deal.pile)
    return calls.near_miss(miss) if miss else ""


_CLAIM_ACTIONS = (do.ShowHand, do.ShowCrib, do.Muggins, do.NoMuggins)


def _moves_call(step: Step) -> str:
    players = players_of(step.after.setup)
    return ". ".join(f"{players[move.seat]}: {calls.call(move.scores)}" for move in step.moves)


def _card_call(step: Step, action: do.Play) -> str:
    deal, name = step.after.game.deal, players_of(step.after.setup)[action.seat]
    pile = deal.pile or deal.last_pile
    count = count_of(pile)
    if not step.moves:
        return f"{name}: {count}"
    scores = step.moves[0].scores
    if len(pile) == 1 and step.before.game.deal.pile:  # the go was inferred from this lead
        own = f", {calls.call(step.moves[1].scores)}" if step.moves[1:] else ""
        return (
            f"{players_of(step.after.setup)[step.moves[0].seat]}: {calls.call(scores)}. {name}: {count}{own}"
        )
    if scores[0].kind in ("fifteen", "thirty_one"):
        return f"{name}: {calls.call(scores)}"
    return f"{name}: {count}, {calls.call(scores)}"


def change_name(history: History, change: Change) -> str:
    players = players_of(history.match.setup)
    old, new = (
        [describe(entry.action, players) for entry in part] for part in (change.removed, change.added)
    )
    if isinstance(change.command, do.Rewind):
        if history.match.setup.opponent and isinstance(change.removed[0].action, do.Starter):
            return _("Back to before the throw")  # the starter is hidden again
        return _("Back to before “%(what)s”", what=old[0])
    if not isinstance(change.command, do.Splice):
        return new[0]
    match len(old), len(new):
        case 1, 0:
            return _("Removed “%(what)s”", what=old[0])
        case 0, 1 | 2:
            return _("Added “%(what)s”", what=", ".join(new))
        case 1, 1:
            return _("“%(old)s” is now “%(new)s”", old=old[0], new=new[0])
    return _("The deal is corrected")


def score_changes(before: Game, after: Game) -> str:
    changes = [
        f"{side_name(after.setup, side)} {old} → {new}"
        for side, (old, new) in enumerate(zip(before.scores, after.scores, strict=True))
        if old != new
    ]
    return ", ".join(changes) if changes else _("The scores stay.")


def outcome_text(before: Game, after: Game) -> str:
    """Returns what a correction would come to."""
    changes = score_changes(before, after)
    return f"{result(after)}. {changes}" if after.winner not in (None, before.winner) else changes
