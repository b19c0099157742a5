"""Rebuilds the table of winning chances by seeded self-play, then checks it on fresh games."""

from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import fmean

import click

from cribpi.analysis import chances
from cribpi.analysis.league import PUBLISHED
from cribpi.analysis.self_play import DEALER, PONE, Pegged, play_deal

SHIPPED = Path(__file__).parent.parent / "cribpi" / "analysis" / "chances.txt"
TARGET = 121


@click.command(help=__doc__)
@click.option("--deals", default=100_000, show_default=True, help="Deals to build the table from.")
@click.option("--games", default=5_000, show_default=True, help="Fresh games to check it on.")
@click.option("--seed", default=1, show_default=True)
@click.option("--out", type=click.Path(path_type=Path), default=SHIPPED)
def main(deals: int, games: int, seed: int, out: Path) -> None:
    random = Random(seed)
    with click.progressbar(range(deals), label="Self-play") as bar:
        sample = [play_deal(random)[1] for _ in bar]
    text = chances.write_table(chances.solve(sample))
    out.write_text(
        "# The dealer's chance in 1,000. Row n: the dealer needs n. Column n: the other player needs n.\n"
        f"# Made by tools/build_chances.py --deals {deals} --seed {seed}\n{text}"
    )
    table = chances.read_table(text)
    click.echo(f"First dealer wins: {table[-1][-1]:.1%} (published 55.5-56%)")
    for name, seat in (("dealer", DEALER), ("pone", PONE)):
        whole = fmean(sum(peg.points for peg in deal if peg.seat == seat) for deal in sample)
        play = fmean(sum(peg.points for peg in deal if peg.seat == seat and peg.in_play) for deal in sample)
        click.echo(
            f"{name}: {whole:.2f} a deal ({PUBLISHED[name]}), {play:.2f} in the play ({PUBLISHED[name + '_play']})"
        )
    _report_calibration(table, games, Random(seed + 1))


def _report_calibration(table: chances.Table, games: int, random: Random) -> None:
    with click.progressbar(range(games), label="Fresh games") as bar:
        played = [list(_forecasts(table, random)) for _ in bar]
    click.echo(
        f"First dealer won {fmean(game[0][1] for game in played):.1%}; {fmean(map(len, played)):.2f} deals a game"
    )
    forecasts = [forecast for game in played for forecast in game]
    click.echo(f"Brier score {fmean((chance - won) ** 2 for chance, won in forecasts):.4f}")
    click.echo("forecast  positions  mean forecast  won")
    for fifth in range(5):
        if found := [each for each in forecasts if min(int(each[0] * 5), 4) == fifth]:
            mean, won = fmean(each[0] for each in found), fmean(each[1] for each in found)
            click.echo(f"{fifth * 20:3}-{fifth * 20 + 20:3}%  {len(found):9}  {mean:13.1%}  {won:.1%}")


def _forecasts(table: chances.Table, random: Random) -> Iterator[tuple[float, bool]]:
    """Before each deal of one game: the first dealer's chance, and whether they won."""
    needs, dealer, forecasts = [TARGET, TARGET], 0, []
    while min(needs) > 0:
        chance = table[needs[dealer] - 1][needs[1 - dealer] - 1]
        forecasts.append(1 - chance if dealer else chance)
        pegs: list[Pegged] = play_deal(random)[1]
        for peg in pegs:
            if min(needs) > 0:
                needs[dealer if peg.seat == DEALER else 1 - dealer] -= peg.points
        dealer = 1 - dealer
    return ((chance, needs[0] <= 0) for chance in forecasts)


if __name__ == "__main__":
    main()
