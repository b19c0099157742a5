"""Why something was not accepted: a code and the facts.

`cribpi.words` has the sentences for the rules' codes. Every other package has its own, in its `error_codes.py`.
"""

from typing import Any, Literal, NamedTuple

Code = Literal[
    "unknown_card", "ambiguous_cards", "repeated_card", "fifth_card", "hand_size", "six_cards",
    "player_count", "empty_name", "long_name", "unprintable_name", "same_name", "no_such_seat", "target",
    "match_length", "five_card_players", "head_start", "game_over", "wrong_phase", "no_cards_left",
    "out_of_turn", "wrong_lead", "past_31", "no_go_yet", "no_renege", "counting_order", "crib_is_next",
    "hand_full", "crib_full", "cards_lacking", "hand_points", "points_alone", "impossible_flush",
    "impossible_nobs", "nobs_with_flush", "flush_off", "nobs_off", "no_claim", "own_muggins", "peg_points",
    "deal_under_way", "scores", "game_unfinished", "match_over", "nothing_to_undo", "nothing_to_redo",
    "no_such_entry", "amend_with_what", "no_longer_fits", "ended_sooner", "too_many_entries",
    "too_many_amendments", "bad_throw", "earlier_wins", "opponent_rules", "show_by_numbers", "count_among_cards",
]  # fmt: skip


class ErrorCode(NamedTuple):
    name: str
    sentence: str  # in English, with a blank for each fact


class Problem(Exception):
    def __init__(self, code: Code | ErrorCode, /, **facts: Any) -> None:
        found = code if isinstance(code, ErrorCode) else ErrorCode(code, "")
        self.code, self.sentence = found.name, found.sentence
        self.facts = facts
        super().__init__(self.code)


class Refusal(Problem):
    """Understood, but against the rules."""


class Unreadable(Problem, ValueError):
    """Not understood."""


class Conflict(Problem):
    """Understood, but things are not as the sender believed."""


class Failure(Problem):
    """Understood and allowed, but a part of the board did not do it."""
