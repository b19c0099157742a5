"""Why a phone is not let in."""

from cribpi.rules.refusals import ErrorCode
from cribpi.words.language import N_

# fmt: off
WRONG_HOST = ErrorCode("wrong_host", N_("This board does not answer to that name. Use its IP address, or add the name to its settings."))
WRONG_ORIGIN = ErrorCode("wrong_origin", N_("That request came from another site."))
WRONG_CODE = ErrorCode("wrong_code", N_("That is not the code, or its invitation has ended. An owner’s phone shows it under Board, Invite a phone."))
TOO_MANY_GUESSES = ErrorCode("too_many_guesses", N_("Too many wrong codes. Scan the invitation’s QR code instead."))
FAR_AWAY = ErrorCode("far_away", N_("The board answers only phones on its own network."))
NOT_JOINED = ErrorCode("not_joined", N_("This phone may watch, but must join before it can do more. Scan the QR code, or open /join."))
OWNERS_ONLY = ErrorCode("owners_only", N_("Only an owner can do that, and this phone is a guest. Scan the label under the board, or ask an owner to make this phone an owner."))
PHONE_GONE = ErrorCode("phone_gone", N_("That phone has been withdrawn already."))
# fmt: on
