"""Why something was refused or could not be read."""

from collections.abc import Sequence

from cribpi.rules.cards import Card
from cribpi.rules.refusals import Problem
from cribpi.words.language import N_, _, ngettext
from cribpi.words.names import card_text, cards_text, describe

# A problem with a "why" among its facts is found under "code.why".
SENTENCES = {
    # Cards
    "unknown_card": N_("“%(text)s” is not a card. Write a rank (A, 2 to 10, J, Q, K) and, if you like, a suit: 5H."),
    "ambiguous_cards": N_("“%(text)s” could be %(first)s or %(second)s. Put spaces between cards, and write J, Q and K."),
    "repeated_card": N_("The %(card)s is already there. Is a card wrong?"),
    "fifth_card": N_("That would be a fifth %(card)s. Is a card wrong?"),
    "hand_size": N_("Give five cards, the starter last (four for a hand in five-card). I found %(found)s."),
    "counter_four": N_("That is four cards. Add the starter, or tick Five-card."),
    "counter_cards": N_("Give five cards to count, the starter last, or six to rank the throws. I found %(found)s."),
    "six_cards": N_("Give the six cards that were dealt. I found %(found)s."),
    # Set-up
    "player_count": N_("A game takes two, three or four players."),
    "empty_name": N_("Every player needs a name."),
    "long_name": N_("A name can have %(most)s letters at most."),
    "unprintable_name": N_("A name cannot hold control characters."),
    "same_name": N_("Two players are called %(name)s. Give each their own name."),
    "no_such_seat": N_("There is no such seat: they are numbered from 0 to %(last)s."),
    "target": N_("The target must be from 31 to 121."),
    "match_length": N_("A match is 1, 3, 5, 7 or 9 games."),
    "five_card_players": N_("Five-card cribbage is for two players."),
    "head_start": N_("A head start is one number for each side, from 0 to %(most)s."),
    # The play
    "no_game": N_("No game has been started yet."),
    "game_over": N_("The game is over."),
    "wrong_phase.starter": N_("The starter comes first."),
    "wrong_phase.play": N_("The play is still going on."),
    "wrong_phase.show": N_("The play is over, and the hands are being counted."),
    "wrong_phase.over": N_("The game is over."),
    "no_cards_left": N_("%(seat)s has no cards left. Is a card wrong?"),
    "out_of_turn": N_("%(seat)s plays next. I have %(count)s. Is a card wrong?"),
    "wrong_lead": N_("I have %(count)s, so the %(card)s would pass 31, and %(seat)s leads next. Is a card wrong?"),
    "past_31": N_("I have %(count)s, so the %(card)s would pass 31. Tap Go, or is a card wrong?"),
    "no_go_yet": N_("I have %(count)s, so any card fits and there is no go. Is a card wrong?"),
    "passed_over": N_("Another card got there first, so it looks as if %(seat)s said go."),
    "no_renege": N_("There is no renege to settle."),
    # The show
    "counting_order": N_("%(seat)s’s hand is counted next."),
    "crib_is_next": N_("The crib is counted next."),
    "hand_full": N_("%(seat)s’s hand is complete."),
    "crib_full": N_("The crib is complete."),
    "cards_lacking": N_("Enter the rest of the cards first, or give the points as a number."),
    "hand_points": N_("A hand scores from 0 to 29."),
    "points_alone": N_("Give the points alone, without a flush, nobs or a claim."),
    "impossible_flush.crib_flush": N_("A flush in the crib needs all five cards; four do not score."),
    "impossible_flush.flush_size": N_("A flush scores one for each card in the hand, and one if the starter matches."),
    "impossible_flush.pair": N_("That cannot be a flush: two of the cards have the same rank."),
    "impossible_flush.suits": N_("That flush does not agree with the suits in this deal."),
    "impossible_nobs.no_jack": N_("Nobs needs a jack, and there is none in this hand."),
    "impossible_nobs.jack_starter": N_("There is no nobs when the starter is a jack."),
    "impossible_nobs.other_jack": N_("No nobs: this cannot be the jack of the starter’s suit."),
    "nobs_with_flush": N_("With nobs the starter matches too, so the flush is worth one more."),
    "flush_off": N_("A flush does not score under this game’s house rules."),
    "nobs_off": N_("Nobs does not score under this game’s house rules."),
    "no_claim": N_("There is no claim that is open to muggins."),
    "own_muggins": N_("Only an opponent can call muggins."),
    # Putting things right
    "peg_points": N_("Peg a number from 1 to 121."),
    "deal_under_way": N_("The dealer changes only before the starter. Undo it, or call a misdeal."),
    "scores": N_("Give each side a score from 0 to %(target)s. Only one can be %(target)s."),
    "game_unfinished": N_("This game is not finished yet."),
    "match_over": N_("Every game of this match has been played."),
    "nothing_to_undo": N_("There is nothing to undo."),
    "nothing_to_redo": N_("There is nothing to redo."),
    "no_such_entry": N_("There is no such entry."),
    "amend_with_what": N_("An amendment takes either “action” or “actions”."),
    "no_longer_fits": N_("Then “%(action)s” (entry %(entry)s) no longer fits. %(reason)s"),
    "ended_sooner": N_("Then the game would have ended before “%(action)s” (entry %(entry)s)."),
    "too_many_entries": N_("A game can have %(most)s entries at most. Undo some, or start a new game."),
    "too_many_amendments": N_("A match can be amended %(most)s times at most. Undo still works."),
    "bad_throw": N_("A throw is two of the crib’s four cards, in a two-player deal whose cards are all known."),
    # Advice, and playing the board
    "not_in_hand": N_("The %(card)s is not in the hand."),
    "bad_position": N_("This is not a position: %(detail)s"),
    "position_scores": N_("Give two scores from 0 to %(most)s, your own first."),
    "throw_two": N_("A throw is two of the six cards."),
    "throw_first": N_("The throw comes before the starter and the play. Say which two cards were thrown."),
    "not_your_turn.theirs": N_("It is the other player’s turn. The cards that were played are both players’, in order."),
    "not_your_turn.no_cards": N_("All four cards have been played."),
    "after_their_go": N_("The other player cannot have played the %(card)s: it would have fitted when they said go."),
    "does_not_fit": N_("The count is %(count)s, so the %(card)s would pass 31."),
    "no_such_hand_left": N_("No hand from the rest of the deck could have played like that."),
    "against_the_board": N_("The board deals and scores this game, so only your own cards can be played."),
    "opponent_rules": N_("The board plays six-card, against one person, and has no wins on wood."),
    "board_to_play": N_("It is the board’s turn."),
    "no_adviser": N_("The board could not think just now. Try again."),
    "stays_unrated": N_("A game against the board cannot be rated again."),
    # The table
    "stale": N_("The game has moved on: another phone got there first."),
    "waited": N_("This phone was out of touch, so the order is not known. Tap it again."),
    "away": N_("%(seat)s’s phone is out of touch, and may hold an earlier move. Wait for it, or tap for both."),
    "game_on_table": N_("A game is on the table: %(scores)s. It will be kept under Games, and can be resumed."),
    "not_saved": N_("That could not be saved, so nothing has changed. Is the disk full? (%(detail)s)"),
    "not_saved.shut": N_("The games are safe, but cannot be opened until there is room on the disk. (%(detail)s)"),
    "no_room": N_("The board has room for a file of %(megabytes)s MB, and this one is larger. Nothing was changed."),
    "importing": N_("Games are being imported or restored. Try again when that has finished."),
    "many_tallies": N_("A file can hold the wins on wood of %(most)s pairs at most."),
    "no_such_difference": N_("That has been settled already."),
    "not_a_choice": N_("The choices here are: %(choices)s."),
    "not_set_aside": N_("Those games are no longer in the data folder."),
    "not_read": N_("The games could not be read. Restart the board to use its newest backup. (%(detail)s)"),
    "no_such_match": N_("There is no such game."),
    "unreadable_match": N_("That game’s record cannot be read. The other games are not affected."),
    "no_such_player": N_("There is no such player."),
    "name_taken": N_("There is already a player called %(name)s. Merge them if they are one person."),
    "played_together": N_("These two have sat at the same table, so they cannot be one person."),
    "has_results": N_("A match with a finished game cannot be deleted. Leave its games out of the statistics instead."),
    "has_games": N_("This player has games or wins on wood, and so cannot be deleted."),
    "not_a_backup": N_("That is not a whole cribpi backup. Nothing was changed."),
    "newer_backup": N_("That backup is from a newer cribpi. Upgrade first. Nothing was changed."),
    "just_passed": N_("The deal has just passed to %(seat)s."),
    "large_photo": N_("This photo is too large. The most is %(megabytes)s MB and %(megapixels)s megapixels."),
    "not_a_photo": N_("This is not a whole JPEG, HEIC, PNG or WebP picture."),
    "no_film": N_("The film %(name)s cannot be opened: %(reason)s."),
    "empty_film": N_("%(name)s is empty. Copy the film from the phone again."),
    "not_a_film": N_("%(name)s is not a film that can be played, or too much of it is missing. Use an MP4 or MOV file as the phone saved it."),
    "no_cards_seen": N_("I see no cards in this photo. Take it from above and closer, with their corners showing."),
    "no_reader": N_("Reading cards needs more libraries. Install them with: pip install 'cribpi[camera]'"),
    "reading_another": N_("Another photo is being read. Try again in a moment."),
    "reader_failed": N_("The card reader stopped. Try again, or tap the cards."),
    "no_picture": N_("The camera has no picture yet."),
    "earlier_wins": N_("Earlier wins are one number for each side, from 0 to %(most)s."),
    "busy": N_("The board is busy with other readers. Try again in a moment."),
    "same_colour": N_("Give each side its own colour."),
    # Requests
    "bad_request": N_("The request could not be read: %(detail)s"),
    "revision_or_after": N_("Give either “revision” or “after”."),
    "too_deep": N_("The request is nested more than %(most)s deep."),
    "too_large": N_("The request is larger than %(kilobytes)s KB."),
    "too_large.file": N_("The file is larger than %(megabytes)s MB."),
    "not_json": N_("Send JSON, with the header Content-Type: application/json."),
    "not_crib": N_("Send the file with the header Content-Type: application/octet-stream."),
    "not_found": N_("There is nothing at this address."),
    "wrong_method": N_("This address does not take that method."),
    "wrong_host": N_("This board does not answer to that name. Use its IP address, or add the name to its settings."),
    "far_away": N_("The board answers only phones on its own network."),
    "wrong_origin": N_("That request came from another site."),
    "not_joined": N_("This phone may watch, but must join before it can score. Scan the QR code, or open /join."),
    "wrong_code": N_("That is not the code. Any phone that has joined shows it under Invite."),
    "too_many_guesses": N_("Too many wrong codes. Wait a minute, or scan the QR code."),
    "not_switched_off": N_("The Pi would not switch off: %(detail)s"),
    # Game records
    "bad_line": N_("Line %(line)s: %(reason)s"),
    "no_match_found": N_("There is no game in this file. One starts with a line such as “Players: Ann, Bob”."),
    "header_lacking": N_("The game needs a “%(key)s:” line at its top."),
    "unknown_header": N_("I do not know “%(text)s:”. Did you mean “%(close)s:”?"),
    "above_the_header": N_("“%(text)s” is above the game’s first header. A header needs a colon, as in “Target: 61”."),
    "repeated_header": N_("“%(key)s:” is given twice."),
    "newer_format": N_("This file is from a newer cribpi. Upgrade to read it."),
    "bad_id": N_("An id is up to 64 letters, digits and hyphens."),
    "unknown_setting": N_("I do not know the setting “%(text)s:”. If this line is a title, put # before it."),
    "bad_date": N_("“%(text)s” is not a whole date. Write it as 14 March 2026, or 2026-03-14."),
    "ambiguous_date": N_("“%(text)s” could be %(one)s or %(other)s. Write the date as year-month-day, or name the month."),
    "players_and": N_("List the players in playing order, with commas between. Put a name that holds “and” in quotes."),
    "players_against": N_("List the players in playing order, with commas between. Partners go first and third, second and fourth."),
    "rule_in_title": N_("“%(text)s” is only a title, and sets no rule. Write “%(cure)s” in the header, or put # before this line."),
    "dealer_between_deals": N_("With a colon, “Dealer:” starts a new game. To say who deals next, write “dealer %(name)s”."),
    "bare_total": N_("Write “points %(text)s” for a hand that was counted at the table, or “claim %(text)s” to have it checked."),
    "no_such_hand": N_("No hand is worth %(points)s, but it is pegged as written. For a hand with nothing, write “points 0”."),
    "never_shown": N_("These cards are never counted. If they were, add “show %(name)s”."),
    "running_count": N_("The count here is %(count)s, not %(said)s. Is a card wrong?"),
    "card_or_count": N_("The last “%(text)s” could be a card or the count. Put a count in brackets, and a card after a comma."),
    "which_deal": N_("The points above could be from the last deal or from deal %(number)s. Write “Deal %(number)s” where it starts."),
    "deal_number": N_("This cannot be the start of deal %(number)s: deal %(present)s is under way. Is its crib, or “next deal”, missing?"),
    "game_number": N_("This cannot be game %(number)s: game %(present)s is the last so far."),
    "is_a_backup": N_("This is a backup, not a .crib file. Restore it instead."),
    "choice_expected": N_("“%(text)s” should be one of: %(choices)s."),
    "number_expected": N_("I expected a number, not “%(text)s”."),
    "unknown_player": N_("“%(text)s” should start with a player: %(names)s."),
    "card_count": N_("Cards wanted here: %(wanted)s. Found: %(found)s."),
    "unexpected_words": N_("I did not expect “%(text)s”."),
    "unknown_line": N_("I do not understand “%(text)s”. Put # before a remark."),
    "long_line": N_("The line is longer than %(most)s characters."),
    "large_file": N_("The file is larger than %(megabytes)s MB. Split it between two games."),
    "bad_bytes": N_("This is not %(encoding)s text."),
    "unknown_encoding": N_("There is no text encoding called “%(text)s”."),
    "not_text": N_("This is not a text file."),
    # Wi-Fi
    "no_wifi": N_("The board has no Wi-Fi that it can change."),
    "wifi_busy": N_("The Wi-Fi is still busy with the last request. Try again in a minute."),
    "network_gone": N_("That network is no longer in the list. Look for networks again."),
    "network_name": N_("A network’s name has 1 to %(most)s letters, and fewer if they are accented."),
    "network_password": N_("A Wi-Fi password has %(least)s to %(most)s characters."),
    "network_unsupported": N_("This network needs a user name, or is of an old kind. The board cannot connect to it from here."),
}  # fmt: skip


def explain(problem: Problem, players: Sequence[str] = ()) -> str:
    facts = problem.facts
    players = facts.get("players", players)
    values = dict(facts)
    for key, fact in facts.items():
        if key == "seat":
            values[key] = players[fact]
        elif key == "action":
            values[key] = describe(fact, players)
        elif isinstance(fact, Problem):
            values[key] = explain(fact, players)
        elif isinstance(fact, Card):
            values[key] = card_text(fact)
        elif key in ("first", "second"):
            values[key] = cards_text(fact)
    sentence = _(SENTENCES[f"{problem.code}.{facts['why']}" if "why" in facts else problem.code], **values)
    if "rest" in facts:
        sentence += " " + ngettext(
            "Going back takes back %(num)s entry.", "Going back takes back %(num)s entries.", facts["rest"]
        )
    return sentence


def hint(problem: Problem, players: Sequence[str]) -> str:
    """A likelier cause than the one that `explain` suggests, if there is one."""
    if not (starter := problem.facts.get("starter")):
        return ""
    name, card = players[problem.facts["seat"]], card_text(starter)
    return _(
        "%(name)s leads. Was the starter forgotten, and the %(card)s the lead? Or is the dealer wrong?",
        name=name,
        card=card,
    )


class Warnings:
    """The first few about a file, in words."""

    MOST = 5

    def __init__(self) -> None:
        self.sentences: list[str] = []

    def add(self, problem: Problem) -> None:
        if len(self.sentences) < self.MOST:
            self.sentences.append(explain(problem))
