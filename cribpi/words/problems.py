"""Why something was refused or could not be read."""

from collections.abc import Sequence

from cribpi.rules.cards import Card
from cribpi.rules.refusals import Problem
from cribpi.words.language import N_, _, ngettext
from cribpi.words.names import card_text, cards_text, describe

# For the rules' codes. A problem with a "why" among its facts is found under "code.why".
SENTENCES = {
    # Cards
    "unknown_card": N_("“%(text)s” is not a card. Write a rank (A, 2 to 10, J, Q, K) and, if you like, a suit: 5H."),
    "ambiguous_cards": N_("“%(text)s” could be %(first)s or %(second)s. Put spaces between cards, and write J, Q and K."),
    "repeated_card": N_("The %(card)s is already there. Is a card wrong?"),
    "fifth_card": N_("That would be a fifth %(card)s. Is a card wrong?"),
    "hand_size": N_("Give five cards, the starter last (four for a hand in five-card). I found %(found)s."),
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
    "no_renege": N_("There is no renege to settle."),
    # The show
    "counting_order": N_("%(seat)s’s hand is counted next."),
    "crib_is_next": N_("The crib is counted next."),
    "hand_full": N_("%(seat)s’s hand is complete."),
    "crib_full": N_("The crib is complete."),
    "show_by_numbers": N_("This deal has no starter, so its hands and its crib are given as numbers."),
    "count_among_cards": N_("%(text)s looks like a count, and only cards belong here."),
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
    "opponent_rules": N_("The board plays six-card, against one person, and has no wins on wood."),
    "earlier_wins": N_("Earlier wins are one number for each side, from 0 to %(most)s."),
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
    key = f"{problem.code}.{facts['why']}" if "why" in facts else problem.code
    sentence = _(problem.sentence or SENTENCES[key], **values)
    if "rest" in facts:
        sentence += " " + ngettext(
            "Going back takes back %(num)s entry.", "Going back takes back %(num)s entries.", facts["rest"]
        )
    return sentence


def hint(problem: Problem, players: Sequence[str]) -> str:
    """Returns a likelier cause than the one that `explain` suggests, if there is one."""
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
