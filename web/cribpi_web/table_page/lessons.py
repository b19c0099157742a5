"""What a first game teaches at each moment. It says one thing at a time, and less as the learner gets things right."""

from typing import Literal, NamedTuple

from cribpi.player.position import without
from cribpi.player.reasons import Explanation
from cribpi.player.throw_reasons import combination_kept
from cribpi.rules import actions as do
from cribpi.rules import show
from cribpi.rules.cards import Card, Cards
from cribpi.rules.game import Game
from cribpi.rules.pile import LIMIT, score_pile
from cribpi.rules.scores import Score, total
from cribpi.rules.setup import PERSON
from cribpi.table import dealt_game, first_game
from cribpi.table.modes.dealt import DealtMode
from cribpi.table.reason_words import combination_text, points_text
from cribpi.table.submissions import Hint
from cribpi.words.language import N_, _, listed
from cribpi.words.names import card_text
from cribpi_web.drawing.inline_cards import marked
from cribpi_web.table_page.view import View

STEPS = 6
_SUCCESSES_FOR_LESS_HELP, _SUCCESSES_FOR_NO_HELP = 2, 4
Help = Literal["full", "some", "none"]
_RUN = first_game.CHOSEN_DEALS[1].hands[PERSON][1:4]

_CLUES = {
    "fifteen": N_("Which of your cards makes the count 15? That scores 2 points."),
    "thirty_one": N_("Which of your cards makes the count 31? That scores 2 points."),
    "pair": N_("Have you a card like the last one? A pair scores 2 points."),
    "run": N_("One of your cards makes a run with the last ones, in any order. Which?"),
}
SCORE_NAMES = {"fifteen": N_("Fifteen"), "thirty_one": N_("Thirty-one"), "pair": N_("Pair"), "run": N_("Run")}
_WHAT_IT_SCORED = {
    "fifteen": N_("It makes the count 15, for %(points)s."),
    "thirty_one": N_("It makes the count 31, for %(points)s."),
    "pair": N_("It is like the last card, for %(points)s."),
    "run": N_("It makes a run, for %(points)s."),
}


class Lesson(NamedTuple):
    step: int | None
    title: str
    text: str


def lesson(view: View) -> Lesson | None:
    mode, game = view.now.mode, view.game
    if not (isinstance(mode, DealtMode) and view.viewer.plays and first_game.is_a_first_game(view.stored)):
        return None
    if mode.hint:
        return Lesson(None, _("Hint"), _hint(game, mode.hint))
    found = first_game.scoring_cards_played(view.stored)
    amount: Help = (
        "full" if found < _SUCCESSES_FOR_LESS_HELP else "some" if found < _SUCCESSES_FOR_NO_HELP else "none"
    )
    if game.phase == "over":
        return None
    if game.phase == "starter":
        return _the_throw(game)
    if game.phase == "play" or mode.shows_last_card(view.stored):
        taught, remark = _the_play(view, amount), _remark_on_the_last_card(view)
        return taught._replace(title=remark) if taught and remark else taught
    can_count = first_game.hands_counted_rightly(view.stored) >= _SUCCESSES_FOR_LESS_HELP
    return None if can_count and game.deal.number not in first_game.CHOSEN_DEALS else _the_show(view)


def scores_of(game: Game, card: Card) -> tuple[Score, ...]:
    """Returns what the card would score if it were played now."""
    return score_pile((*game.deal.pile, card)) if game.deal.count + card.value <= LIMIT else ()


def _the_throw(game: Game) -> Lesson:
    if game.deal.number == 1:
        text = _(
            "%(run)s are a run, and %(fifteen)s make fifteen. Tap two other cards to throw. They go to the crib, an extra hand for the dealer.",
            run=marked(_RUN),
            fifteen=marked(_RUN[:2]),
        )
        return Lesson(2, _("Keep the cards that score together"), text)
    if game.deal.number == 2:
        text = _(
            "Each point moves your peg one hole, and the first to %(target)s wins. Now you deal, so the crib is yours. Keep your best four cards.",
            target=game.setup.target,
        )
        return Lesson(6, _("It is a race"), text)
    return Lesson(
        None,
        _("Now the cards are shuffled"),
        _("Keep the four cards that score most together. Hints are free."),
    )


def _the_play(view: View, amount: Help) -> Lesson | None:
    game, deal, last = view.game, view.game.deal, view.history.last
    step = 4 if deal.number == 1 else None
    if dealt_game.must_say_go(view.stored):
        return Lesson(step, _("The go"), _("The count may not pass 31, and none of your cards fits. Tap Go."))
    if game.phase != "play":
        return Lesson(step, _("The play is over"), _("The last card scores 1 point, or 2 if it makes 31."))
    if deal.number == 1 and last and isinstance(last.action, do.Starter):
        assert deal.starter
        text = _(
            "%(card)s is turned up, and will count with every hand later. Now take turns to play a card, adding each to the count. Tap any of yours.",
            card=marked((deal.starter,)),
        )
        has_the_run = set(_RUN) <= set(dealt_game.own_cards(view.stored).kept)
        return Lesson(
            3, _("The starter") if has_the_run else _("You broke up your run. Undo takes it back."), text
        )
    if amount == "none":
        return None
    held = dealt_game.own_cards(view.stored).held if dealt_game.own_position(view.stored) else ()
    if on_offer := [score for card in held for score in scores_of(game, card)]:
        if len(held) == 1:
            clue = _("Your last card scores. Play it, and see if you can tell why.")
        elif amount == "full":
            clue = _(_CLUES[on_offer[0].kind])
        else:
            clue = _("One of your cards scores now. Can you find it?")
        return Lesson(step, _("You can score"), clue)
    if deal.last_pile and len(deal.pile) < 2:
        text = _(
            "When nobody can play, the last card scores 1 point, or 2 if it made 31. Then the count starts again from 0."
        )
        return Lesson(step, _("A new count"), text)
    text = _(
        "Each card adds to the count. You score by making 15 or 31, a pair with the last card, or a run."
    )
    return Lesson(step, _("The play"), text)


def _remark_on_the_last_card(view: View) -> str:
    """Says what the learner's last card scored, or what they passed up. It stays while the board replies."""
    for step in reversed(view.history.deal_steps()):
        match step.action:
            case do.Pass(seat=0):
                break
            case do.Play(seat=0, card=card):
                before = step.before.game
                if scores := scores_of(before, card):
                    kinds = listed([_(SCORE_NAMES[each.kind]).lower() for each in scores])
                    return _("Yes! %(points)s: %(kinds)s", points=points_text(total(scores)), kinds=kinds)
                held = without(dealt_game.own_cards(view.stored).kept, before.deal.hands[PERSON])
                best = max(held, key=lambda each: total(scores_of(before, each)))
                if missed := total(scores_of(before, best)):
                    return _(
                        "The %(card)s would have scored %(points)s",
                        card=card_text(best),
                        points=points_text(missed),
                    )
                break
    return ""


def _the_show(view: View) -> Lesson:
    due, step = view.due, 5 if view.game.deal.number == 1 else None
    assert due, "it is the show"
    if due.seat != PERSON:
        text = (
            _("The dealer counts the crib last.")
            if due.crib
            else _("The board counts its hand in the same way.")
        )
        return Lesson(step, _("The show"), text + " " + _("Look, and then tap Peg."))
    if due.crib:
        return Lesson(step, _("Your crib"), _("Count it with the starter too. It may have no points at all."))
    if any(score.kind == "nobs" for score in show.preview(view.game).scores):
        text = _("A jack of the starter’s suit is “his nob”, and scores 1 point. Tap the two together.")
    else:
        text = _("Count your four cards with the starter. Find every fifteen, pair and run.")
    return Lesson(step, _("The show"), text)


def _hint(game: Game, hint: Hint) -> str:
    best = hint.explanation.choices[0].cards
    if hint.position.is_a_throw:
        kept = combination_kept(hint.position, without(hint.position.hand, best), ())
        return " ".join(
            filter(
                None,
                [combination_text(kept, marked) if kept else "", _("Throw %(cards)s.", cards=marked(best))],
            )
        )
    play = _("Play the %(card)s.", card=marked(best))
    return f"{play} {_why_that_card(game, best, hint.explanation)}".strip()


def _why_that_card(game: Game, best: Cards, explained: Explanation) -> str:
    if scores := scores_of(game, best[0]):
        return " ".join(_(_WHAT_IT_SCORED[each.kind], points=points_text(each.points)) for each in scores)
    part = explained.reason.part if explained.reason else None
    if part in ("reply", "reply_wins"):
        return _("It is harder for the board to score on that one.")
    return _("Your next card may then score.") if part in ("answer", "answer_wins") else ""
