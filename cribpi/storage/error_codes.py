"""Why something could not be stored, found or restored."""

from cribpi.rules.refusals import ErrorCode
from cribpi.words.language import N_

# fmt: off
NOT_SAVED = ErrorCode("not_saved", N_("That could not be saved, so nothing has changed. Is the disk full? (%(detail)s)"))
NOT_SAVED_SHUT = ErrorCode("not_saved", N_("The games are safe, but cannot be opened until there is room on the disk. (%(detail)s)"))
NOT_READ = ErrorCode("not_read", N_("The games could not be read. Try again in a moment. (%(detail)s)"))
UNREADABLE_MATCH = ErrorCode("unreadable_match", N_("That game’s record cannot be read. The other games are not affected."))
NO_SUCH_PLAYER = ErrorCode("no_such_player", N_("There is no such player."))
NAME_TAKEN = ErrorCode("name_taken", N_("There is already a player called %(name)s. Merge them if they are one person."))
NOT_A_BACKUP = ErrorCode("not_a_backup", N_("That is not a whole cribpi backup. Nothing was changed."))
NEWER_BACKUP = ErrorCode("newer_backup", N_("That backup is from a newer cribpi. Upgrade first. Nothing was changed."))
ON_TRIAL = ErrorCode("updating", N_("The board is finishing an update. Try again in a minute."))
IMPORTING = ErrorCode("importing", N_("Games are being imported or restored. Try again when that has finished."))
NOT_SET_ASIDE = ErrorCode("not_set_aside", N_("That has been put back already."))
NO_SUCH_MATCH = ErrorCode("no_such_match", N_("There is no such game."))
BEING_REPAIRED = ErrorCode("not_saved", N_("Part of the saved games is damaged, and is being repaired. Nothing has changed. Try again in a moment."))
NO_GOOD_BACKUP = ErrorCode("not_read", N_("No whole backup could be made, because the disk is not keeping what is written to it. Download all games as .crib instead."))
# fmt: on
