"""Why something could not be stored, found or restored."""

from cribpi.rules.refusals import ErrorCode
from cribpi.words.language import N_

# fmt: off
NOT_SAVED = ErrorCode("not_saved", N_("That could not be saved, so nothing has changed. Is the disk full? (%(detail)s)"))
NOT_SAVED_SHUT = ErrorCode("not_saved", N_("The games are safe, but cannot be opened until there is room on the disk. (%(detail)s)"))
NOT_READ = ErrorCode("not_read", N_("The games could not be read. Restart the board to use its newest backup. (%(detail)s)"))
UNREADABLE_MATCH = ErrorCode("unreadable_match", N_("That game’s record cannot be read. The other games are not affected."))
NO_SUCH_PLAYER = ErrorCode("no_such_player", N_("There is no such player."))
NAME_TAKEN = ErrorCode("name_taken", N_("There is already a player called %(name)s. Merge them if they are one person."))
NOT_A_BACKUP = ErrorCode("not_a_backup", N_("That is not a whole cribpi backup. Nothing was changed."))
NEWER_BACKUP = ErrorCode("newer_backup", N_("That backup is from a newer cribpi. Upgrade first. Nothing was changed."))
IMPORTING = ErrorCode("importing", N_("Games are being imported or restored. Try again when that has finished."))
NOT_SET_ASIDE = ErrorCode("not_set_aside", N_("Those games are no longer in the data folder."))
NO_SUCH_MATCH = ErrorCode("no_such_match", N_("There is no such game."))
# fmt: on
