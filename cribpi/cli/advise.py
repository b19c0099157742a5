"""`advise`."""

import click
import msgspec
from msgspec.structs import replace

from cribpi.cli.cards import typed_lines
from cribpi.cli.options import json_option
from cribpi.notation.header import at_line
from cribpi.notation.played_cards import read_played
from cribpi.player import levels
from cribpi.player.error_codes import BAD_POSITION
from cribpi.player.explainer import explain
from cribpi.player.position import KEPT, THROWN, Advice, Position, read_position
from cribpi.player.table_loader import shipped_tables
from cribpi.rules.actions import to_json
from cribpi.rules.card_parser import read_card, read_cards
from cribpi.rules.refusals import Problem, Refusal, Unreadable
from cribpi.table.reason_words import inferences, reason_text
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
    laid, goes = read_played(played)
    position = Position(read_cards(" ".join(cards)), dealer, scores, read_cards(thrown), cut, laid, goes=goes)
    click.echo(to_json(_advice(position)) if as_json else _in_words(position))


def _read(line: str) -> Position:
    try:
        return read_position(line)
    except msgspec.DecodeError as error:
        if isinstance(error.__cause__, Problem):  # a card that cannot be read
            raise error.__cause__ from None
        raise Unreadable(BAD_POSITION, detail=str(error)[:200]) from None


def _advice(position: Position) -> Advice:
    choices = levels.advise(shipped_tables(), _with_six_cards(position)).choices
    return Advice([replace(each, chance=round(each.chance, 5)) for each in choices])


def _in_words(position: Position) -> str:
    explained = explain(shipped_tables(), _with_six_cards(position))
    lines = [f"{'Throw' if position.is_a_throw else 'Play':10}Wins"]
    lines += [f"{cards_text(each.cards):8}{each.chance:6.1%}" for each in explained.choices]
    return "\n".join([*lines, *inferences(position), reason_text(position, explained)])


def _with_six_cards(position: Position) -> Position:
    if len(position.hand) != KEPT + THROWN:
        raise Refusal("six_cards", found=len(position.hand))
    return position
