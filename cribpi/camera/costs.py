"""What a hypothesis pays for each event that it supposes, in log odds. A candidate's own cost comes from the reader."""

UNSEEN, UNREAD = 8.5, 5.5  # a card was played and not seen; or something nameless lay there
MISREAD = 9.0  # a card was none of the names that were read
SLIP = 4.0  # a tap that nothing bears out was meant for this card. The table is always asked
IDLE_TAP = 6.0  # the last tap was meant for no card at all. The table is asked about this too
RENEGE = 9.0  # for a player's false go, however many cards would have fitted
GO = 0.7  # a go, which only the next card shows

TAKEN_BACK, TAKEN_BACK_LATE = 1.0, 5.0  # a card that leaves late may only have been covered
PLAYED_YET_TAKEN = 5.0  # a card stands, though it alone was taken up in mid-count
# Before the starter, a stray card was dropped or left over. Later, it costs its log odds of being a card.
STRAY, STRAY_THAT_LEFT = 4.0, 1.0
CUT = 0.3  # a card at a player's place, before a game's first starter
FAINT_STARTER = 3.0  # it lies alone and whole, so a faint one may well be a fleck in the table
AFTER_THE_WIN = 2.0

AWAY = 7.0  # at most, for a card that lies away from its owner's place
SHOWN_AWAY = 3.0  # the same, in the show
NOT_IN_THE_MIDDLE = 3.0  # the starter, or a shared pile, lies at a player's place
OTHER_ORDER = 1.0  # two cards came in the other order
OTHER_ORDER_A_SECOND = 4.0  # and this is added for each second between them
PLAYED_IN_THE_SHOW = 8.0  # a card that is first seen among cards that are laid out was played only now
CRIB_OUT_OF_PLACE = 7.5  # a crib card lies in a hand, or comes before a hand is complete
CRIB_BEFORE_A_MISSED_CARD = 5.0  # the crib came before the show had revealed a missed card
# A detection is a card that was entered long before, or is not one that was just tapped.
OUT_OF_ITS_TIME = 3.0
FOUND_BESIDE_ITS_TAP = 7.5  # after an outage, a card is not the one of its rank that was tapped meanwhile
LAID_LATER = 6.0  # a card that is plainly laid now is the one that was supposed earlier
CRIB_AWAY = 1.5  # a crib card lies in front of somebody who is not dealing
CRIB_TAKEN_EARLY = 5.5  # a crib card goes before the rest of the crib has come
UNFINISHED = 3.0  # at the close, for a hypothesis that still lacks cards

OTHER_DEALER, WRONG_LEADER = 8.7, 9.2
OTHER_HABIT = 3.0  # one pile instead of a place each, or the reverse
SEATS_TURNED, SEATS_SWAPPED, KNOWN_SEATS_SWAPPED = 3.0, 5.5, 12.0

CLEARLY_AHEAD = 3.0  # the lead that a hypothesis needs in order to be entered
BEYOND_DOUBT = 5.0  # the lead that it needs in order to close a deal or win
FORGOTTEN, BEAM = 12.0, 80  # so far behind the best, or beyond so many, hypotheses are dropped
