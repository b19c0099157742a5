"""Why a photo or a film cannot be read."""

from cribpi.rules.refusals import ErrorCode
from cribpi.words.language import N_

# fmt: off
LARGE_PHOTO = ErrorCode("large_photo", N_("This photo is too large. The most for its format is %(megapixels)s megapixels."))
LARGE_FILE = ErrorCode("large_photo", N_("This photo is too large. The most is %(megabytes)s MB."))
DARK_PHOTO = ErrorCode("dark_photo", N_("This photo is too dark to read. Add some light, and take it again."))
NOT_A_PHOTO = ErrorCode("not_a_photo", N_("This is not a whole JPEG, HEIC, PNG or WebP picture."))
READING_ANOTHER = ErrorCode("reading_another", N_("Another photo is being read. Try again in a moment."))
NO_FILM = ErrorCode("no_film", N_("The film %(name)s cannot be opened: %(reason)s."))
EMPTY_FILM = ErrorCode("empty_film", N_("%(name)s is empty. Copy the film from the phone again."))
ODD_FILM_NAME = ErrorCode("no_film", N_("The film %(name)s cannot be opened by that name. Rename it."))
NOT_A_FILM = ErrorCode("not_a_film", N_("%(name)s is not a film that can be played, or too much of it is missing. Use an MP4 or MOV file as the phone saved it."))
READER_FAILED = ErrorCode("reader_failed", N_("The card reader stopped. Try again, or tap the cards."))
NO_PICTURE = ErrorCode("no_picture", N_("The camera has no picture yet."))
# fmt: on
