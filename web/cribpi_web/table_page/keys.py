"""The keys of a pad. Each carries the action that it sends, so the browser needs no rules."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from cribpi.rules import actions as do
from cribpi.rules.cards import ACE, JACK, KING, QUEEN, RANKS, SUITS, Card, card
from cribpi.words.language import N_, _
from cribpi.words.names import SUIT_SYMBOLS, rank_text

PICKED = "%"  # in an action: whatever the key before this one picked

SUIT_FACES = {suit: symbol + "\ufe0e" for suit, symbol in SUIT_SYMBOLS.items()}  # phones must not draw emoji

_LETTERS_ON_A_KEY = 6  # in the widest usual font; a longer word is set smaller
_ALSO_TYPED = {ACE: "1", 10: "0", JACK: "w", QUEEN: "d"}
_SUIT_NAMES = {"C": N_("clubs"), "D": N_("diamonds"), "H": N_("hearts"), "S": N_("spades")}


class Key(NamedTuple):
    label: str
    action: str = ""  # JSON
    style: str = ""
    note: str = ""  # a smaller line above the label
    pick: str = ""
    stage: str | None = None  # the stage of the pad that it shows; "" is the first
    once: bool = False  # a second tap on it is a slip of the finger
    shortcut: str = ""  # keyboard keys, separated by spaces
    typed: str = ""  # JSON, where the keyboard must not assume this pad's seat
    name: str = ""  # for screen readers, where the label is a symbol


Stages = Mapping[str, tuple[Key, ...]]


def sends(action: do.Tap, **picked: str) -> str:
    """`picked` adds fields whose JSON holds a placeholder."""
    text = do.to_json(action).decode()
    return text[:-1] + "".join(f',"{field}":{value}' for field, value in picked.items()) + "}"


def undo_key() -> Key:
    return Key(_("Undo"), sends(do.Undo()), "quiet", shortcut="u backspace")


def back_key() -> Key:
    return Key(_("Back"), stage="", style="quiet", shortcut="escape")


def rank_stages(
    action: Callable[[str], str],
    suits: bool,
    style: Callable[[Card], str] = lambda _card: "live",
    typed: Callable[[str], str] = lambda _card: "",
    also: Sequence[Key] = (),
) -> Stages:
    """`action` makes the JSON for a card's text. With `suits`, a rank leads on to the four suits."""
    ranks = []
    for rank in range(ACE, KING + 1):
        text = RANKS[rank - 1]
        look = style(card(rank)) + " underlined" * (rank in (6, 9))
        key = Key(rank_text(rank), style=look, shortcut=f"{text.lower()} {_ALSO_TYPED.get(rank, '')}".strip())
        ranks.append(
            key._replace(pick=text, stage="suit")
            if suits
            else key._replace(action=action(text), typed=typed(text))
        )
    if not suits:
        return {"": (*ranks, *also)}
    suit_keys = [
        Key(SUIT_FACES[suit], action(PICKED + suit), f"suit suit-{suit}", shortcut=suit.lower(),
            typed=typed(PICKED + suit), name=_(_SUIT_NAMES[suit]))
        for suit in SUITS
    ]  # fmt: skip
    return {"": (*ranks, *also), "suit": (*suit_keys, Key(_("No suit"), action(PICKED), "quiet"), back_key())}


def number_stages(numbers: Sequence[int], key: Callable[[int], Key], also: Sequence[Key]) -> Stages:
    """The small numbers and `also`, then the larger numbers behind a "13+" key."""
    stages, name = {}, ""
    while numbers:
        last = also if not name else [back_key()]
        room = 15 - len(last)
        size = room if len(numbers) <= room else room - 1
        here, numbers = numbers[:size], numbers[size:]
        more = [Key(f"{numbers[0]}+", stage=f"from-{numbers[0]}", style="quiet")] if numbers else []
        stages[name] = (*map(key, here), *more, *last)
        name = more[0].stage or "" if more else ""
    return stages


def number_key(number: int) -> Key:
    return Key(str(number), style="live" + " underlined" * (number in (6, 9)))


def pad_html(name: str, stages: Stages, style: str = "") -> Markup:
    return _pad_html(name, tuple(stages.items()), style)


@lru_cache(maxsize=128)
def _pad_html(name: str, stages: Iterable[tuple[str, tuple[Key, ...]]], style: str) -> Markup:
    return Markup("").join(
        Markup('<div id="{}" class="stage {}" data-stage="{}">{}</div>').format(
            f"{name}-{stage}",
            style if not stage else "few" if len(keys) <= 6 else "",
            stage,
            Markup("").join(_key_html(f"{name}-{stage}-{index}", key) for index, key in enumerate(keys)),
        )
        for stage, keys in stages
    )


def _key_html(name: str, key: Key) -> Markup:
    attributes = {
        "data-action": key.action or None,
        "data-pick": key.pick or None,
        "data-show": key.stage,
        "data-once": "" if key.once else None,
        "data-key": key.shortcut or None,
        "data-typed": key.typed or None,
        "aria-label": key.name or None,
    }
    rest = Markup("").join(
        Markup(' {}="{}"').format(*item) for item in attributes.items() if item[1] is not None
    )
    note = Markup("<small>{}</small> ").format(key.note) if key.note else ""
    style = key.style + " long" * any(len(word) > _LETTERS_ON_A_KEY for word in key.label.split())
    return Markup('<button type="button" id="{}" class="key {}"{}>{}<span>{}</span></button>').format(
        name, style, rest, note, key.label
    )
