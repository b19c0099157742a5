"""The part of a page in which a hand is counted by touch. The page holds what has been found, and sends it with each touch.

The server judges each touch, so a page never holds an answer that could be used for muggins.
"""

from collections.abc import Sequence
from urllib.parse import urlencode

from werkzeug.datastructures import MultiDict

from cribpi.rules.cards import Cards, count_of
from cribpi.rules.scores import Kind, Score
from cribpi.rules.touch_count import Places, Remark, TouchCount
from cribpi.words.calls import next_in_the_count
from cribpi.words.language import N_, _, listed
from cribpi.words.names import card_text

_REMARKS: dict[Remark, str] = {
    "found_already": N_("You have counted those. Add a card, or tap one to put it back."),
    "three_pairs": N_("Three of a kind is three pairs, and four is six. Tap each pair in turn."),
    "goes_on": N_("Good, and another card belongs with them."),
    "no_nobs": N_("His nob needs the starter’s suit. These make %(count)s."),
    "suits_later": N_("These make %(count)s. I will ask about his nob at the end."),
    "ace_low": N_("The ace is low, so it is not next to the king. These make %(count)s."),
    "needs_a_third": N_("Nearly: a run needs three in a row. These make %(count)s."),
    "too_many": N_("%(cards)s make %(count)s, which is more than 15. Tap one to put it back."),
    "too_few": N_("%(cards)s make %(count)s. A fifteen needs %(more)s more."),
}
_HINTS: dict[Kind, str] = {
    "fifteen": N_("What makes 15 with the %(card)s?"),
    "pair": N_("Is there another card like the %(card)s?"),
    "run": N_("Is the %(card)s part of a run?"),
    "flush": N_("Which cards have the same suit as the %(card)s?"),
    "nobs": N_("Does the %(card)s have the starter’s suit? Tap them both."),
}


class Touch:
    def __init__(
        self,
        path: str,
        cards: Cards,
        scores: Sequence[Score],
        asked: MultiDict[str, str],
        correction: str = "",
    ) -> None:
        """Takes a `path` that ends in ? or &. A `correction` replaces the remarks on adding up, for someone who has not met fifteens."""
        self._path, self.step, self._correction = path, asked.get("do", ""), correction
        found = [_places(each, cards) for each in asked.getlist("found")]
        self.state = state = TouchCount(cards, scores, found, _places(asked.get("chosen", ""), cards))
        self.has_begun = bool(state.found or state.chosen or self.step)
        self.hinted = state.left[0].places[0] if self.step in ("hint", "done") and state.left else None

    @property
    def words(self) -> str:
        state = self.state
        if state.just_found:
            call = next_in_the_count([each.score for each in state.found], len(state.just_found))
            return (
                call + ". " + _("Three of a kind is three pairs.")
                if self._is_first_of_three_pairs()
                else call
            )
        if self.hinted is not None:
            hint = _(_HINTS[state.left[0].score.kind], card=card_text(state.cards[self.hinted]))
            return _("There is more.") + " " + hint if self.step == "done" else hint
        if self.step in ("hint", "done"):
            return _("You have found them all.")
        if not state.remark:
            return ""
        if self._correction and state.remark in ("too_few", "too_many"):
            return _(self._correction)
        cards = [state.cards[place] for place in state.chosen]
        count = count_of(cards)
        return _(
            _REMARKS[state.remark], cards=listed(list(map(card_text, cards))), count=count, more=15 - count
        )

    def _is_first_of_three_pairs(self) -> bool:
        score = self.state.just_found[0].score
        alike = [
            each
            for each in self.state.left
            if each.score.kind == "pair" and each.score.cards[0].rank == score.cards[0].rank
        ]
        return score.kind == "pair" and len(alike) == 2

    def after_touching(self, place: int) -> str:
        return self._url(chosen=_text(sorted({place} ^ set(self.state.chosen))))

    def after(self, step: str) -> str:
        return self._url(do=step)

    @property
    def from_the_start(self) -> str:
        return self._path

    def _url(self, **more: str) -> str:
        found = dict.fromkeys(_text(each.places) for each in self.state.found)
        return self._path + urlencode({"found": list(found), **more}, doseq=True)


def _places(text: str, cards: Cards) -> Places:
    return tuple(place for place in range(len(cards)) if str(place) in text)


def _text(places: Sequence[int]) -> str:
    return "".join(map(str, places))
