"""Why the API refuses a request that it has understood."""

from cribpi.rules.refusals import ErrorCode
from cribpi.words.language import N_

# fmt: off
GAME_ON_TABLE = ErrorCode("game_on_table", N_("A game is on the table: %(scores)s. It will be kept under Games, and can be resumed."))
SAME_COLOUR = ErrorCode("same_colour", N_("Give each side its own colour."))
REVISION_OR_AFTER = ErrorCode("revision_or_after", N_("Give either “revision” or “after”."))
DATES_REVERSED = ErrorCode("dates_reversed", N_("The first date is after the last."))
# fmt: on
