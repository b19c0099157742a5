"""Why the table, its opponent or its camera refuses something that the rules of cribbage allow."""

from cribpi.rules.refusals import ErrorCode
from cribpi.words.language import N_

# fmt: off
NO_GAME = ErrorCode("no_game", N_("No game has been started yet."))
STALE = ErrorCode("stale", N_("The game had moved on before it arrived."))
JUST_PASSED = ErrorCode("just_passed", N_("The deal has just passed to %(seat)s."))
NO_HINT = ErrorCode("no_hint", N_("A hint is given only against the board, when you have cards to choose from."))
BOARD_TO_PLAY = ErrorCode("board_to_play", N_("It is the board’s turn."))
NO_ADVISER = ErrorCode("no_adviser", N_("The board could not think just now. Try again."))
AGAINST_THE_BOARD = ErrorCode("against_the_board", N_("The board deals and scores this game, so only your own cards can be played."))
NO_READER = ErrorCode("no_reader", N_("Reading cards needs more libraries. Install them with: pip install 'cribpi[camera]'"))
# fmt: on
