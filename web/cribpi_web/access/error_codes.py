"""Why a phone is not let in."""

from cribpi.rules.refusals import ErrorCode
from cribpi.words.language import N_

# fmt: off
WRONG_HOST = ErrorCode("wrong_host", N_("This board does not answer to that name. Use its IP address, or add the name to its settings."))
WRONG_ORIGIN = ErrorCode("wrong_origin", N_("That request came from another site."))
WRONG_CODE = ErrorCode("wrong_code", N_("That is not the code. Any phone that has joined shows it under Invite."))
TOO_MANY_GUESSES = ErrorCode("too_many_guesses", N_("Too many wrong codes. Wait a minute, or scan the QR code."))
FAR_AWAY = ErrorCode("far_away", N_("The board answers only phones on its own network."))
NOT_JOINED = ErrorCode("not_joined", N_("This phone may watch, but must join before it can score. Scan the QR code, or open /join."))
# fmt: on
