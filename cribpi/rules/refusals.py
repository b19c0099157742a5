"""Why something was not accepted: a code and the facts. `cribpi.words` makes the sentence."""

from typing import Any, Literal

Code = Literal[
    "unknown_card", "ambiguous_cards", "repeated_card", "fifth_card", "hand_size", "counter_cards",
    "six_cards", "player_count", "empty_name", "long_name", "unprintable_name", "same_name",
    "no_such_seat", "target", "match_length", "five_card_players", "head_start", "no_game", "game_over",
    "wrong_phase", "no_cards_left", "out_of_turn", "wrong_lead", "past_31", "no_go_yet", "passed_over",
    "no_renege", "counting_order", "crib_is_next", "hand_full", "crib_full", "cards_lacking",
    "hand_points", "points_alone", "impossible_flush", "impossible_nobs", "nobs_with_flush", "flush_off",
    "nobs_off", "no_claim", "own_muggins", "peg_points", "deal_under_way", "scores", "game_unfinished",
    "match_over", "nothing_to_undo", "nothing_to_redo", "no_such_entry", "amend_with_what",
    "no_longer_fits", "ended_sooner", "too_many_entries", "too_many_amendments", "bad_throw", "stale",
    "game_on_table", "not_saved", "not_read", "no_such_match", "unreadable_match", "no_such_player",
    "name_taken", "played_together", "has_results", "has_games", "not_a_backup", "newer_backup",
    "just_passed", "waited", "away", "large_photo", "not_a_photo", "no_cards_seen", "no_reader", "reading_another",
    "no_film", "empty_film", "not_a_film",
    "reader_failed", "no_picture", "earlier_wins", "busy", "same_colour", "bad_request",
    "revision_or_after", "too_deep", "too_large", "not_json", "not_crib", "not_found", "wrong_method",
    "wrong_host", "wrong_origin", "not_joined", "wrong_code", "too_many_guesses", "not_switched_off",
    "bad_line", "no_match_found", "header_lacking", "unknown_header", "above_the_header",
    "repeated_header", "newer_format", "bad_id", "unknown_setting", "bad_date", "ambiguous_date",
    "players_and", "running_count", "card_or_count", "which_deal", "deal_number", "game_number",
    "is_a_backup", "choice_expected", "number_expected", "unknown_player", "card_count",
    "unexpected_words", "unknown_line", "long_line", "large_file", "bad_bytes", "unknown_encoding",
    "not_text", "no_wifi", "wifi_busy", "network_gone", "network_name", "network_password",
    "network_unsupported", "importing", "many_tallies", "no_such_difference", "not_a_choice", "not_set_aside",
    "no_room", "no_such_hand", "never_shown", "bare_total", "rule_in_title", "dealer_between_deals", "players_against",
    "not_in_hand", "position_scores", "throw_two", "throw_first", "not_your_turn", "after_their_go", "does_not_fit",
    "no_such_hand_left", "against_the_board", "opponent_rules", "board_to_play", "no_adviser", "stays_unrated",
    "bad_position", "counter_four", "far_away",
]  # fmt: skip


class Problem(Exception):
    def __init__(self, code: Code, /, **facts: Any) -> None:
        super().__init__(code)
        self.code = code
        self.facts = facts


class Refusal(Problem):
    """Understood, but against the rules."""


class Unreadable(Problem, ValueError):
    """Not understood."""


class Failure(Problem):
    """Understood and allowed, but a part of the board did not do it."""
