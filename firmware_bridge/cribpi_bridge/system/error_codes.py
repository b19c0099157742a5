"""Why the computer did not do what a phone asked."""

from cribpi.rules.refusals import ErrorCode
from cribpi.words.language import N_

# fmt: off
NOT_SWITCHED_OFF = ErrorCode("not_switched_off", N_("The Pi would not switch off: %(detail)s"))
NOT_UPDATED = ErrorCode("not_updated", N_("The updater would not start: %(detail)s"))
NO_WIFI = ErrorCode("no_wifi", N_("The board has no Wi-Fi that it can change."))
WIFI_BUSY = ErrorCode("wifi_busy", N_("The Wi-Fi is still busy with the last request. Try again in a minute."))
# fmt: on
