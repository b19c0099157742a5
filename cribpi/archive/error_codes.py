"""Why a change to past games or players is refused."""

from cribpi.rules.refusals import ErrorCode
from cribpi.words.language import N_

# fmt: off
PLAYED_TOGETHER = ErrorCode("played_together", N_("These two have sat at the same table, so they cannot be one person."))
HAS_RESULTS = ErrorCode("has_results", N_("A match with a finished game cannot be removed. Leave its games out of the statistics instead."))
HAS_GAMES = ErrorCode("has_games", N_("This player has games or wins on wood, and so cannot be deleted."))
MANY_TALLIES = ErrorCode("many_tallies", N_("A file can hold the wins on wood of %(most)s pairs at most."))
STAYS_UNRATED = ErrorCode("stays_unrated", N_("A game against the board cannot be rated again."))
NOT_A_RESULT = ErrorCode("not_a_result", N_("This game was played on the board. Put it back on the table to correct it."))
ON_THE_LIT_BOARD = ErrorCode("on_the_lit_board", N_("This game is being played on the lit board. Finish it there, and its result will arrive by itself."))
OTHER_RESULT = ErrorCode("other_result", N_("This game already has another result: %(scores)s. To change it, tap it on the evening’s page."))
# fmt: on
