"""Whether cards that came between two sweeps of the table were the rest of a deal, after a pause, or the next deal."""

from collections.abc import Sequence

from cribpi.camera.things import Thing, apart, could_be
from cribpi.rules.cards import Card
from cribpi.rules.game import CRIB_SIZE


def is_another_deal(
    between: Sequence[Thing], before: Sequence[Thing], its_cards: Sequence[Card], lacking: int
) -> bool:
    """If more came than the deal lacked; or a starter, and then more elsewhere than its play or its crib lacked."""

    def is_the_starter(thing: Thing) -> bool:
        return bool(thing.card and its_cards and could_be(thing.card, its_cards[0]))

    def lies_by_the_starter(thing: Thing) -> bool:
        return bool(before) and is_the_starter(min(before, key=lambda each: apart(each.place, thing.place)))

    new = [each for each in between if each.card not in its_cards and not is_the_starter(each)]
    if len({each.card for each in new}) > lacking:
        return True
    elsewhere = {each.card for each in new if not lies_by_the_starter(each)}
    return len(elsewhere) > max(CRIB_SIZE, lacking - CRIB_SIZE) and lies_by_the_starter(new[0])
