"""What to do about the hypotheses of a deal: enter what is clear, revise what has changed, and ask when it matters."""

from collections.abc import Collection, Sequence

from msgspec import Struct

from cribpi.camera import costs, entries, questions
from cribpi.camera.detections import Detection
from cribpi.camera.hypotheses import Hypothesis
from cribpi.camera.moves import Answer, CameraMove, Question
from cribpi.rules import actions as do
from cribpi.rules import engine, show
from cribpi.rules.draft_scoring import command_for
from cribpi.rules.game import Game
from cribpi.rules.history import History

# In seconds since the last card came.
STARTER_SETTLES, DOUBT_SETTLES, SLIP_SETTLES, ENDING_SETTLES = 1.5, 0.3, 1.5, 2.5
WINNING_JACK_SETTLES = 8.0  # no lead will come to show that it was not dropped in the dealing
SAY_IT_IS_UNSURE, ASK_ABOUT_A_JACK = 1.5, 15.0
ASK_AT_THE_END, ASK_FOR_THE_CRIB, ASK_IN_THE_SHOW = 3.0, 6.0, 15.0
SECONDS_A_HAND, SECONDS_A_COMBINATION = 2.5, 0.7  # about as long as it takes to say
LATE_A_HAND = 10.0  # since the play ended; after that, people have counted it without the board


class Evidence(Struct, frozen=True):
    history: History
    hypotheses: Sequence[Hypothesis]
    detections: Sequence[Detection]
    quiet: float  # seconds since a card came
    waited: float  # seconds since an entry was made
    since_the_play: float
    is_swept: bool
    own_count: Collection[int]


class Decision:
    def __init__(self, moment: Evidence) -> None:
        self._moment, self._best, self._game = moment, moment.hypotheses[0], moment.history.match.game
        entered, facts = deal_actions(moment.history), len(self._best.facts.actions)
        self._cards = [*entered[:facts], *(each for each in entered[facts:] if not isinstance(each, do.Show))]
        self._hands = len(entered) - len(self._cards)  # that the camera has counted
        is_all_out = self._best.is_complete and moment.quiet >= ENDING_SETTLES
        self._rivals = [each for each in self._within(costs.CLEARLY_AHEAD, is_all_out) if not each.slip]

    def made(self) -> CameraMove | Question | None:
        """Returns what to enter or ask. Whenever it has seen a card that it cannot enter, it says so."""
        if move := self._move():
            return move
        is_held_up = any(isinstance(each, do.Play) for each in self._best.actions[len(self._cards) :])
        is_time = self._moment.quiet >= SAY_IT_IS_UNSURE
        return Question("unsure", is_needed=False) if is_held_up and is_time else self._about_a_winning_jack()

    def _about_a_winning_jack(self) -> Question | None:
        """Asks about a winning jack that was soon picked up.

        It may have been dropped in the dealing, but then a starter would have come.
        """
        named = [detection for detection in self._moment.detections if detection.candidates]
        if self._game.phase != "starter" or not named or self._moment.quiet < ASK_ABOUT_A_JACK:
            return None
        last, line = max(named, key=lambda each: each.arrived), tuple(deal_actions(self._moment.history))
        turned = do.Starter(last.candidates[0].card)
        if not (last.sure and (after := engine.attempt(self._game, turned)) and after.phase == "over"):
            return None
        return Question("which", (Answer(turned, (*line, turned)), Answer(None, line, ((last.id, None),))))

    def _move(self) -> CameraMove | Question | None:
        if self._best.slip:
            is_time = self._moment.quiet >= SLIP_SETTLES
            return questions.about_a_slip(self._best, self._hands) if is_time else None
        target = self._target()
        if not any(entries.begins_with(each.actions, self._cards) for each in self._rivals):
            return self._revision(target)
        action = (
            target[len(self._cards)] if entries.begins_with(target[:-1], self._cards) and target else None
        )
        if action is None or (isinstance(action, do.CribCard) and not engine.attempt(self._game, action)):
            return self._count_or_ask(is_hurried=action is not None)
        if isinstance(action, do.Starter | do.SetDealer) and not any(
            isinstance(each, do.Play) for each in target
        ):
            return self._enter(action) if self._moment.quiet >= STARTER_SETTLES else None
        return self._enter(action)

    def _within(self, lead: float, is_ending: bool) -> list[Hypothesis]:
        best, lacking = self._best, costs.UNFINISHED * is_ending
        return [
            each
            for each in self._moment.hypotheses
            if each.cost + lacking * (len(each.placed) < len(best.placed)) < best.cost + lead
        ]

    def _target(self) -> entries.Entries:
        """Returns the entries that all rivals agree on, or the best one's where its rivals score the same and will not go away."""
        has_cut = self._best.game.phase == "starter" and len(self._best.placed) > len(self._cards)
        if has_cut and all(
            detection.is_a_card for detection in self._moment.detections if detection.candidates
        ):
            return self._best.actions  # the dealer's mark is needed now, and scores nothing
        score_alike = len({each.game.scores for each in self._rivals}) == 1
        if score_alike and self._moment.quiet >= DOUBT_SETTLES and self._best.game.phase == "play":
            best = self._best
            alike = [each for each in self._rivals if len(each.placed) == len(best.placed)]
            return max(entries.agreed(alike), entries.agreed([best]), key=len)
        return entries.agreed(self._rivals)

    def _revision(self, target: entries.Entries) -> CameraMove | None:
        steps = list(entries.with_counts(self._best, target, self._hands))
        # An ending is entered by itself, once it is beyond doubt.
        line = [action for action, game in steps if not _has_ended(self._best.facts.start, game)]
        command = command_to(self._moment.history, line)
        return (
            CameraMove(command, questions.reason_for(self._cards, target, self._moment.detections))
            if command
            else None
        )

    def _count_or_ask(self, is_hurried: bool) -> CameraMove | Question | None:
        moment, game = self._moment, self._game
        is_all_entered = all(entries.begins_with(each.actions, self._cards) for each in self._rivals)
        action = entries.counting(game, self._best) if is_all_entered else None
        if action and len({entries.scores(each, self._hands + 1) for each in self._rivals}) == 1:
            if show.due(game).seat in moment.own_count or moment.history.undone:
                return None
            is_late = moment.since_the_play > LATE_A_HAND * (self._hands + 1)
            pace = SECONDS_A_HAND + SECONDS_A_COMBINATION * len(show.preview(game).scores) * (not is_late)
            return self._enter(action) if is_hurried or moment.is_swept or moment.waited >= pace else None
        return self._ask(self._rivals)

    def _enter(self, action: do.GameAction) -> CameraMove | Question | None:
        after = engine.attempt(self._game, action)
        if not after or not _has_ended(self._game, after):
            return CameraMove(action) if after else None
        if self._moment.quiet < (WINNING_JACK_SETTLES if isinstance(action, do.Starter) else ENDING_SETTLES):
            return None
        hands, near = (
            self._hands + isinstance(action, do.Show),
            self._within(costs.BEYOND_DOUBT, is_ending=True),
        )
        doubts = [each for each in near if entries.scores(each, hands) != after.scores]
        if doubts and doubts[0].slip:
            return questions.about_a_slip(doubts[0], self._hands)
        doubts = [each for each in doubts if not each.slip]
        return self._ask([self._best, *doubts], is_ending=True) if doubts else CameraMove(action)

    def _ask(self, rivals: Sequence[Hypothesis], is_ending: bool = False) -> Question | None:
        moment, best = self._moment, self._best
        if not is_ending and not all(each.crib_size for each in rivals):  # the crib is not out for certain
            rivals = [each for each in rivals if not each.crib_size]
            best = rivals[0]
        is_short = best.crib_size > 0 and not best.is_complete
        is_open = (
            any(each.actions != best.actions for each in rivals) or entries.seen_part(best) != best.actions
        )
        if not (is_open or is_short):
            return None
        patience = ASK_IN_THE_SHOW if best.game.phase == "show" else float("inf")
        if best.crib_size:
            patience = ASK_FOR_THE_CRIB
        if best.is_complete and (is_ending or best.crib_size or entries.seen_part(best) == best.actions):
            patience = ASK_AT_THE_END
        return questions.about_rivals(rivals, self._hands, moment.is_swept or moment.quiet >= patience)


def deal_actions(history: History) -> entries.Entries:
    return [step.action for step in history.deal_steps() if not isinstance(step.action, do.NextGame)]


def command_to(history: History, line: Sequence[do.GameAction]) -> do.Command | None:
    """Returns the one command that makes these the present deal's entries."""
    earlier = history.entries[: len(history.entries) - len(history.deal_steps())]
    return command_for(history, [*(entry.action for entry in earlier), *line])


def _has_ended(before: Game, after: Game) -> bool:
    return after.phase == "over" or after.deal.number != before.deal.number
