"""Why a request cannot be read or served."""

from cribpi.rules.refusals import ErrorCode
from cribpi.words.language import N_

# fmt: off
BUSY = ErrorCode("busy", N_("The board is busy with other requests. Try again in a moment."))
TOO_DEEP = ErrorCode("too_deep", N_("The request is nested more than %(most)s deep."))
TOO_LARGE = ErrorCode("too_large", N_("The request is larger than %(kilobytes)s KB."))
TOO_LARGE_FILE = ErrorCode("too_large", N_("The file is larger than %(megabytes)s MB."))
NOT_JSON = ErrorCode("not_json", N_("Send JSON, with the header Content-Type: application/json."))
NOT_CRIB = ErrorCode("not_crib", N_("Send the file with the header Content-Type: application/octet-stream."))
NO_ROOM = ErrorCode("no_room", N_("The board has room for a file of %(megabytes)s MB, and this one is larger. Nothing was changed."))
BAD_REQUEST = ErrorCode("bad_request", N_("The request could not be read: %(detail)s"))
NOT_FOUND = ErrorCode("not_found", N_("There is nothing at this address."))
WRONG_METHOD = ErrorCode("wrong_method", N_("This address does not take that method."))
# fmt: on
