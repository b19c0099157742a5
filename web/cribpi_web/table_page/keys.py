"""The keys of a pad. Each carries the action that it sends, so the browser needs no rules.

A pad may ask in two stages, such as a rank and then a suit. A key of the first stage makes a `pick`, and each key
of the second has an action for every pick.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup
from msgspec import Struct

from cribpi.rules import actions as do
from cribpi.rules.cards import ACE, JACK, KING, QUEEN, RANKS, SUITS, Card, card
from cribpi.words.language import _
from cribpi.words.names import SUIT_NAMES, SUIT_SYMBOLS, rank_text

SUIT_FACES = {suit: symbol + "\ufe0e" for suit, symbol in SUIT_SYMBOLS.items()}  # phones must not draw emoji
KEYS_ON_A_PAD = 15

_LETTERS_ON_A_KEY = 6  # in the widest usual font; a longer word is set smaller
_ALSO_TYPED = {ACE: "1", 10: "0", JACK: "w", QUEEN: "d"}


class Open(Struct, frozen=True, tag="open", tag_field="type"):
    """An action for the page itself: it opens a dialog."""

    path: str


class Touched(Struct, frozen=True, tag="touch", tag_field="type"):
    """An action for the page itself: the next step in counting by touch."""

    path: str


class Key(NamedTuple):
    label: str
    action: Struct | None = None
    style: str = ""
    note: str = ""  # a smaller line above the label
    pick: str = ""
    by_pick: Mapping[str, Struct] | None = None
    stage: str | None = None  # the stage of the pad that it shows; "" is the first
    once: bool = False  # a second tap on it is a slip of the finger
    single: bool = False  # a double tap on it is; a later tap is another card
    shared: bool = False  # it does something that another player might do too, whoever's pad it is on
    shortcut: str = ""  # keyboard keys, separated by spaces
    name: str = ""  # for screen readers, where the label is a symbol
    tap_name: str = ""  # under "Not entered", where the label alone would not say enough


class Caption(NamedTuple):
    """A line of text across a pad, above the keys that it is about."""

    text: str
    style: str


Stages = dict[str, tuple[Key | Caption, ...]]


def undo_key() -> Key:
    return Key(_("Undo"), do.Undo(), "quiet", once=True, shared=True, shortcut="u backspace")


def back_key() -> Key:
    return Key(_("Back"), stage="", style="quiet", shortcut="escape")


def rank_stages(
    action: Callable[[Card], Struct],
    suits: bool,
    style: Callable[[Card], str] = lambda _card: "live",
    also: Sequence[Key] = (),
    for_the_crib: bool = False,
) -> Stages:
    """Returns the keys for a card.

    With `suits`, a rank leads on to the four suits. Only a crib's pair is ever tapped in a blink.
    """
    ranks = [card(rank) for rank in range(ACE, KING + 1)]

    def rank_key(each: Card) -> Key:
        shortcut = f"{RANKS[each.rank - 1].lower()} {_ALSO_TYPED.get(each.rank, '')}".strip()
        key = Key(rank_text(each.rank), style=style(each), single=not for_the_crib, shortcut=shortcut)
        return key._replace(pick=str(each), stage="suit") if suits else key._replace(action=action(each))

    def by_rank(suit: str) -> dict[str, Struct]:
        return {str(each): action(card(each.rank, suit)) for each in ranks}

    stages: Stages = {"": (*map(rank_key, ranks), *also)}
    if suits:
        suit_keys = [
            Key(
                SUIT_FACES[suit],
                style=f"suit suit-{suit}",
                by_pick=by_rank(suit),
                shortcut=suit.lower(),
                name=_(SUIT_NAMES[suit]),
            )
            for suit in SUITS
        ]
        stages["suit"] = (*suit_keys, Key(_("No suit"), style="quiet", by_pick=by_rank("")), back_key())
    return stages


def number_stages(
    numbers: Sequence[int], key: Callable[[int], Key], also: Sequence[Key], first: str = ""
) -> Stages:
    """Returns the small numbers and `also`, with the larger numbers behind a "13+" key."""
    stages: Stages = {}
    name = first
    while True:
        room = KEYS_ON_A_PAD - len(also)
        if len(numbers) <= room:
            return {**stages, name: (*map(key, numbers), *also)}
        here, numbers = numbers[: room - 1], numbers[room - 1 :]
        following = f"{first}from-{numbers[0]}"
        stages[name] = (*map(key, here), Key(f"{numbers[0]}+", stage=following, style="quiet"), *also)
        name, also = following, [back_key()]


def number_key(number: int, action: Struct | None = None) -> Key:
    return Key(str(number), action, "live", once=action is not None)


def reads_upside_down(text: object) -> bool:
    """Returns whether it could be taken for another number from across the table, as 6 for 9, and so is underlined."""
    digits = str(text)
    turned = digits[::-1].translate(str.maketrans("69", "96"))
    return set(digits) <= set("689") and digits != turned


def pad_html(name: str, stages: Stages, style: str = "") -> Markup:
    def stage_html(stage: str, keys: Sequence[Key | Caption]) -> Markup:
        look = ("few" if len(keys) <= 6 else "") if stage else style
        buttons = Markup("").join(
            key_html(key, f"{name}-{stage}-{index}")
            if isinstance(key, Key)
            else Markup('<p class="row-name {}"><bdi>{}</bdi></p>').format(key.style, key.text)
            for index, key in enumerate(keys)
        )
        return Markup('<div id="{}-{}" class="stage {}" data-stage="{}">{}</div>').format(
            name, stage, look, stage, buttons
        )

    return Markup("").join(stage_html(stage, keys) for stage, keys in stages.items())


def key_html(key: Key, name: str) -> Markup:
    attributes = {
        "data-action": _json(key.action),
        "data-by-pick": _json(key.by_pick),
        "data-pick": key.pick or None,
        "data-show": key.stage,
        "data-once": "" if key.once else None,
        "data-single": "" if key.single else None,
        "data-shared": "" if key.shared else None,
        "data-key": key.shortcut or None,
        "aria-label": key.name or None,
        "disabled": "" if "idle" in key.style.split() else None,
        "data-label": key.tap_name or None,
    }
    rest = Markup("").join(
        Markup(" {}='{}'").format(attribute, value)
        for attribute, value in attributes.items()
        if value is not None
    )
    styles = ["key", key.style]
    if any(len(word) > _LETTERS_ON_A_KEY for word in key.label.split()):
        styles.append("long")
    if reads_upside_down(key.label):
        styles.append("underlined")
    note = Markup("<small>{}</small> ").format(key.note) if key.note else ""
    return Markup('<button type="button" id="{}" class="{}"{}>{}<span>{}</span></button>').format(
        name, " ".join(styles), rest, note, key.label
    )


def _json(value: object) -> Markup | None:
    """Returns JSON for an attribute in single quotes, where its many double quotes need no escaping."""
    return None if value is None else htmlsafe_json_dumps(value, dumps=lambda each: do.to_json(each).decode())
