"""`advise`."""

import click
import msgspec
from msgspec.structs import replace

from cribpi.cli.cards import typed_lines
from cribpi.cli.options import json_option
from cribpi.notation.header import at_line
from cribpi.player import levels, reasons
from cribpi.player.error_codes import BAD_POSITION
from cribpi.player.position import KEPT, THROWN, Advice, Choice, Position, read_position
from cribpi.player.shipped import shipped_tables
from cribpi.rules.actions import to_json
from cribpi.rules.refusals import Problem, Refusal, Unreadable
from cribpi.rules.spelling import read_card, read_cards
from cribpi.table.coach_words import reason_text
from cribpi.words.names import cards_text


@click.command()
@click.argument("cards", nargs=-1, required=True)
@click.option("--dealer", is_flag=True, help="The crib is yours.")
@click.option("--scores", type=(int, int), default=(0, 0), metavar="YOURS THEIRS", help="As they stand now.")
@click.option("--thrown", default="", metavar="CARDS", help="Your two cards in the crib.")
@click.option("--starter", default="", metavar="CARD")
@click.option("--played", default="", metavar="CARDS", help="By both of you, in order.")
@json_option
def advise(
    cards: tuple[str, ...],
    dealer: bool,
    scores: tuple[int, int],
    thrown: str,
    starter: str,
    played: str,
    as_json: bool,
) -> None:
    """Say what to throw from six cards, or with --thrown and --starter what to play.

    With - in place of the cards: one JSON position a line in, one JSON answer a line out.
    """
    if cards == ("-",):
        for number, line in typed_lines():
            with at_line(number):
                print(to_json(_advice(_read(line))).decode(), flush=True)
        return
    cut = read_card(starter) if starter else None
    position = Position(
        read_cards(" ".join(cards)), dealer, scores, read_cards(thrown), cut, read_cards(played)
    )
    advice = _advice(position)
    click.echo(to_json(advice) if as_json else _in_words(position, advice.choices))


def _read(line: str) -> Position:
    try:
        return read_position(line)
    except msgspec.DecodeError as error:
        if isinstance(error.__cause__, Problem):  # a card that cannot be read
            raise error.__cause__ from None
        raise Unreadable(BAD_POSITION, detail=str(error)[:200]) from None


def _advice(position: Position) -> Advice:
    if len(position.hand) != KEPT + THROWN:
        raise Refusal("six_cards", found=len(position.hand))
    choices = levels.advise(shipped_tables(), position).choices
    return Advice([replace(each, chance=round(each.chance, 5)) for each in choices])


def _in_words(position: Position, choices: list[Choice]) -> str:
    lines = [f"{'Throw' if position.is_a_throw else 'Play':10}Wins"]
    lines += [f"{cards_text(each.cards):8}{each.chance:6.1%}" for each in choices]
    best, rival = choices[0], choices[1 if position.is_a_throw else -1]
    if best.chance > rival.chance:
        reason = reason_text(reasons.why(position, best.cards, rival.cards), best.cards, rival.cards)
        lines.append(f"{cards_text(best.cards)}, not {cards_text(rival.cards)}. {reason}")
    return "\n".join(lines)
