"""`score` and `discard`."""

import io
import json
import sys
from collections.abc import Iterator
from typing import cast

import click

from cribpi import score_hand
from cribpi.analysis.discards import is_exact, rank_discards
from cribpi.cli.options import json_option
from cribpi.notation.files import UNICODE, encoding_of
from cribpi.notation.header import at_line
from cribpi.rules.card_parser import read_cards
from cribpi.rules.typed_hand import count_typed
from cribpi.words import calls
from cribpi.words.names import card_text, cards_text


@click.command()
@click.argument("cards", nargs=-1, required=True)
@click.option("--crib", is_flag=True, help="Count it as a crib.")
@json_option
def score(cards: tuple[str, ...], crib: bool, as_json: bool) -> None:
    """Count a hand. The last card is the starter.

    With - in place of the cards: one hand a line in, one total a line out.
    """
    if cards == ("-",):
        _score_lines(crib, as_json)
        return
    counted = count_typed(read_cards(" ".join(cards)), crib)
    if as_json:
        items = [
            {"kind": each.kind, "points": each.points, "cards": list(map(str, each.cards))}
            for each in counted.scores
        ]
        click.echo(json.dumps({"total": counted.total, "scores": items, "exact": counted.exact}))
        return
    click.echo(f"{cards_text(counted.hand)}, starter {card_text(counted.starter)}")
    for line in calls.count_lines(counted.scores):
        click.echo(f"  {line.words:18}{cards_text(line.cards):21}{line.running:3}")
    for miss in counted.misses:
        click.echo(f"  {calls.near_miss(miss)}")
    if not counted.exact:
        click.echo("  Add the suits to count a flush or nobs.")
    click.echo(f"Total: {counted.total}")


def _score_lines(crib: bool, as_json: bool) -> None:
    for number, line in typed_lines():
        with at_line(number):
            points = score_hand(line, crib=crib)
        print(json.dumps({"total": points}) if as_json else points, flush=True)


def typed_lines() -> Iterator[tuple[int, str]]:
    """Those of standard input that are not blank, with their numbers."""
    # Peeking keeps it a line at a time, for a program that waits for each answer.
    source = io.BufferedReader(cast(io.RawIOBase, getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)))
    lines = io.TextIOWrapper(source, encoding_of(source.peek(), UNICODE), "replace")
    return ((number, line) for number, line in enumerate(lines, 1) if line.strip())


@click.command()
@click.argument("cards", nargs=-1, required=True)
@click.option("--dealer", is_flag=True, help="The crib is yours.")
@json_option
def discard(cards: tuple[str, ...], dealer: bool, as_json: bool) -> None:
    """Rank the fifteen throws from six cards, best first."""
    dealt = read_cards(" ".join(cards))
    throws = rank_discards(dealt, dealer)
    if as_json:
        click.echo(
            json.dumps(
                [{"discard": list(map(str, t.discard)), "hand": t.hand, "crib": t.crib} for t in throws]
            )
        )
    else:
        click.echo(f"{'Throw':10}{'Keep':18}{'Hand':>6}{'Crib':>7}{'Sum' if dealer else 'Net':>7}")
        for each in throws:
            figures = f"{each.hand:6.2f}{each.crib:7.2f}{each.worth(dealer):7.2f}"
            click.echo(f"{cards_text(each.discard):10}{cards_text(each.keep):18}{figures}")
    if not is_exact(dealt):
        click.echo("Approximate: without suits, a flush is not counted and nobs is an average.", err=as_json)
