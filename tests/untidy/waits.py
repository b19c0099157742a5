"""Times at which the board has to wait for people."""

from cribpi.rules import actions as do
from tests.untidy.acting import Acting


class LateRematch(Acting):
    """The table lies bare and still for over a minute before anybody taps Rematch."""

    opens_game = True
    idle_before = 75.0


class OwnCounts(Acting):
    """Each player gives the total of their own hand, and the crib's comes only after the cards are gathered."""

    @staticmethod
    def candidates(plan):
        return plan.of(do.ShowCrib) if plan.game.phase != "over" else []

    def show_hand(self, step):
        super().show_hand(step)
        self.deal.totals.append((self.now + 2, step.action))

    def after_sweep(self):
        self.deal.totals.append((self.wait(5, 9), do.ShowCrib()))
        self.wait(1, 2)
