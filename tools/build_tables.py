"""Rebuilds the opponent's tables and the winning chances, from one seed. It needs NumPy."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import TypeVar

import click
import msgspec

from cribpi.analysis import chances
from cribpi.analysis.league import PUBLISHED
from cribpi.player.ranks import hands_of
from cribpi.player.tables import Tables
from tools.tables import habits, hands, pegging

T = TypeVar("T")
SHIPPED = Path(__file__).parent.parent / "cribpi" / "player"
BATCH = 100  # deals


@click.command(help=__doc__)
@click.option("--seed", default=1, show_default=True)
@click.option("--effort", default=1.0, show_default=True, help="Scales every sample.")
@click.option("--out", type=click.Path(path_type=Path, file_okay=False), default=SHIPPED)
def main(seed: int, effort: float, out: Path) -> None:
    def batches(name: str, deals: int) -> list[str]:
        return [f"{seed} {name} {number}" for number in range(max(round(effort * deals / BATCH), 1))]

    tables = hands.first_tables()
    plays = _each("Steady play", partial(habits.watch_steady, BATCH), batches("steady", 4000))
    tables = _with(tables, weights=habits.fit(plays))
    plays = _each("Strong play", partial(habits.watch_strong, BATCH), batches("strong", 4000), tables)
    tables = _with(tables, weights=habits.fit(plays))

    leads = _each("Leads", partial(pegging.leads, max(round(effort * 500), 5)), hands_of(4), tables)
    tables = _with(tables, leads=leads)
    for name, dealer in (("Pegging", False), ("Dealer's pegging", True)):
        outlook = partial(pegging.outlook, seed, max(round(effort * 1500), 5), dealer)
        seat = tables.seat(dealer)
        seat.pegs, seat.gives = map(list, zip(*_each(name, outlook, hands_of(4), tables), strict=True))

    played = _each("Whole deals", partial(pegging.whole_deals, BATCH), batches("deals", 200_000), tables)
    deals = [deal for batch in played for deal in batch]
    table = chances.solve(deals)
    out.mkdir(exist_ok=True)
    (out / "tables.json").write_bytes(msgspec.json.encode(tables) + b"\n")
    (out / "chances.txt").write_text(
        f"# The dealer's chance in {chances.PARTS:,}. Row n: the dealer needs n. Column n: the other player needs n.\n"
        f"# Made by tools/build_tables.py --seed {seed}\n{chances.write_table(table)}"
    )
    click.echo(f"The first dealer wins {table[-1][-1]:.1%} (published: 55.5 to 56%)")
    for name, seat_number in (("dealer", 1), ("pone", 0)):
        whole = fmean(sum(points for seat, points, _ in deal if seat == seat_number) for deal in deals)
        play = fmean(
            sum(points for seat, points, in_play in deal if seat == seat_number and in_play) for deal in deals
        )
        click.echo(
            f"{name}: {whole:.2f} a deal ({PUBLISHED[name]}), {play:.2f} in the play ({PUBLISHED[name + '_play']})"
        )


def _with(tables: Tables, **changes: object) -> Tables:
    return msgspec.structs.replace(tables, **changes)


def _each(
    label: str, work: Callable[..., T], items: Sequence[object], tables: Tables | None = None
) -> list[T]:
    """On every core. Each item has its own seed, so the result does not depend on how many there are."""
    with ProcessPoolExecutor(initializer=_keep, initargs=(work, tables)) as pool:
        done: Iterable[T] = pool.map(_work, items, chunksize=max(len(items) // 200, 1))
        with click.progressbar(done, len(items), label=f"{label:18}") as bar:
            return list(bar)


_job: list[Callable[..., object]] = []


def _keep(work: Callable[..., object], tables: Tables | None) -> None:
    _job.append(partial(work, tables) if tables else work)


def _work(item: object) -> object:
    return _job[0](item)


if __name__ == "__main__":
    main()
