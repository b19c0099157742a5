import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribpi.rules.card_parser import read_cards
from cribpi.rules.refusals import Unreadable
from cribpi.words.problems import explain


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("5H 5h H5 5♥ 5♡ 5♥\ufe0f ♥5", "5H " * 7),
        ("10S TS s10 1c", "TS TS TS AC"),
        ("2♣ 2♧ 3♦ 3♢ 4♠ 4♤", "2C 2C 3D 3D 4S 4S"),
        ("7c,9h;5h-2d\u00a0K\u2009Q\tJ–A", "7C 9H 5H 2D K Q J A"),
        ("7c9h5h", "7C 9H 5H"),
        ("5d6d7d", "5D 6D 7D"),
        ("h5s10", "5H TS"),
        ("4-4-6-6", "4 4 6 6"),
        ("TJQQK", "T J Q Q K"),
        ("7c9h5", "7C 9H 5"),
        ("as pik, KRÓL kier, dama karo, walet trefl, 10 kier", "AS KH QD JC TH"),
        ("as krol dama walet", "A K Q J"),
        ("as kh", "AS KH"),
        ("as ♥ as♦", "AH AD"),
        ("W D K", "J Q K"),
        ("KD D5 D♥ W♠ DD", "KD 5D QH JS QD"),
        ("５Ｈ", "5H"),
    ],
)
def test_spellings(text, cards):
    assert list(map(str, read_cards(text))) == cards.split()


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1X", "“1X” is not a card."),
        ("5 H", "“H” is not a card."),
        ("X", "“X” is not a card."),
        ("WDK", "“WDK” could be J♦ K or J Q K."),
        ("12", "“12” could be Q or A 2."),
    ],
)
def test_what_cannot_be_read_is_named(text, message):
    with pytest.raises(Unreadable) as caught:
        read_cards(text)
    assert explain(caught.value).startswith(message)


@given(st.text() | st.text("as10dwkcdh5♥ ,-\ufe0f"))
def test_any_text_gives_cards_that_read_back_or_a_sentence(text):
    try:
        cards = read_cards(text)
    except Unreadable as problem:
        assert explain(problem).endswith(".")
    else:
        assert read_cards(" ".join(map(str, cards))) == cards
