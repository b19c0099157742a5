"""Real cards, which people tap on a phone."""

from cribpi.rules import actions as do
from cribpi.rules import play, taps
from cribpi.rules.game import Game
from cribpi.rules.pile import LIMIT
from cribpi.rules.refusals import Refusal
from cribpi.storage.matches import StoredMatch
from cribpi.table.error_codes import JUST_PASSED, NO_HINT
from cribpi.table.modes.base import Mode, Verdict
from cribpi.table.submissions import Hint, Submission


class TappedMode(Mode, frozen=True):
    def judge(self, stored: StoredMatch, submission: Submission) -> Verdict:
        tap, game, last = submission.tap, stored.history.match.game, stored.history.last
        if isinstance(tap, Hint):
            raise Refusal(NO_HINT)
        is_a_person = submission.source in ("phone", "button")
        if is_a_person and tap == do.NextDeal() and last and last.action == tap:
            raise Refusal(JUST_PASSED, seat=game.deal.dealer)  # no deal ends without a point
        if submission.own_seat is not None and isinstance(tap, do.CardKey | do.Pass):
            _check_nothing_is_inferred(game, tap, submission.own_seat)
        command = taps.resolve(game, tap)
        return Verdict((do.Undo(), command) if submission.replaces_last else (command,))


def _check_nothing_is_inferred(game: Game, tap: do.CardKey | do.Pass, seat: int) -> None:
    """Raises unless the tap is due and its card fits.

    With a phone each, a player's tap never says go for anybody else.
    """
    if game.phase != "play":
        return
    if (due := play.waiting(game)[0]) != seat:
        raise Refusal("out_of_turn", seat=due, count=game.deal.count)
    if isinstance(tap, do.CardKey) and game.deal.count + tap.card.value > LIMIT:
        raise Refusal("past_31", card=tap.card, count=game.deal.count)
