"""Why a position cannot be advised on."""

from cribpi.rules.refusals import ErrorCode
from cribpi.words.language import N_

# fmt: off
NOT_IN_HAND = ErrorCode("not_in_hand", N_("The %(card)s is not in the hand."))
NOT_YOUR_LEAD = ErrorCode("not_in_hand", N_("You lead when the crib is theirs, and the %(card)s is not among the cards that you kept."))
STARTER_MISSING = ErrorCode("wrong_phase", N_("Give the starter too."))
GO_WITH_A_CARD = ErrorCode("go_with_a_card", N_("It cannot be a go at %(count)s, because your %(card)s fits."))
DOES_NOT_FIT = ErrorCode("does_not_fit", N_("The count is %(count)s, so the %(card)s would pass 31."))
NO_SUCH_HAND_LEFT = ErrorCode("no_such_hand_left", N_("No hand from the rest of the deck could have played like that."))
POSITION_SCORES = ErrorCode("position_scores", N_("Give two scores from 0 to %(most)s, your own first."))
THROW_TWO = ErrorCode("throw_two", N_("A throw is two of the six cards."))
THROW_FIRST = ErrorCode("throw_first", N_("The throw comes before the starter and the play. Say which two cards were thrown."))
NOT_YOUR_TURN_THEIRS = ErrorCode("not_your_turn", N_("It is the other player’s turn. The cards that were played are both players’, in order."))
NOT_YOUR_TURN_NO_CARDS = ErrorCode("not_your_turn", N_("All four cards have been played."))
AFTER_THEIR_GO = ErrorCode("after_their_go", N_("The other player cannot have played the %(card)s: it would have fitted when they said go."))
BAD_POSITION = ErrorCode("bad_position", N_("This is not a position: %(detail)s"))
# fmt: on
