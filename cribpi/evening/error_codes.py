"""Why a change to an evening is refused."""

from cribpi.rules.refusals import ErrorCode
from cribpi.words.language import N_

# fmt: off
FIELD_SIZE = ErrorCode("field_size", N_("An evening is for 3 to 32 players."))
ROUND_COUNT = ErrorCode("round_count", N_("An evening has from 1 to %(most)s rounds."))
NO_EVENING = ErrorCode("no_evening", N_("This evening is over, or is not here."))
EVENING_UNDER_WAY = ErrorCode("evening_under_way", N_("An evening is under way. End it before you start another."))
NO_SUCH_PAIRING = ErrorCode("no_such_pairing", N_("These two have no game to play now."))
TOO_FEW_LEFT = ErrorCode("too_few_left", N_("A round needs at least two players."))
NO_BYE_LEFT = ErrorCode("no_bye_left", N_("The knock-out has no free place left in its first round."))
BRACKET_MOVED_ON = ErrorCode("bracket_moved_on", N_("The knock-out has gone on without this player, so they cannot come back."))
# fmt: on
