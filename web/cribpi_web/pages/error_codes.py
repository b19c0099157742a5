"""Why a page's form is refused."""

from cribpi.rules.refusals import ErrorCode
from cribpi.words.language import N_

# fmt: off
COUNTER_CARDS = ErrorCode("counter_cards", N_("Give five cards to count, the starter last, or six to rank the throws. I found %(found)s."))
NO_CARDS_SEEN = ErrorCode("no_cards_seen", N_("I see no cards in this photo. Take it from above and closer, with their corners showing."))
NETWORK_GONE = ErrorCode("network_gone", N_("That network is no longer in the list. Look for networks again."))
NETWORK_NAME = ErrorCode("network_name", N_("A network’s name has 1 to %(most)s letters, and fewer if they are accented."))
NETWORK_PASSWORD = ErrorCode("network_password", N_("A Wi-Fi password has %(least)s to %(most)s characters."))
NETWORK_OPEN = ErrorCode("network_open", N_("The board does not connect to a network with no password, where everyone nearby could read its key. Play on the board’s own hotspot instead."))
HOTSPOT_PASSWORD = ErrorCode("hotspot_password", N_("The hotspot’s password needs %(least)s to %(most)s characters, with no accented letters."))
NETWORK_UNSUPPORTED = ErrorCode("network_unsupported", N_("This network needs a user name, or is of an old kind. The board cannot connect to it from here."))
COUNTER_FOUR = ErrorCode("counter_four", N_("That is four cards. Add the starter, or tick Five-card."))
# fmt: on
