"""How well the engine plays, how long it thinks, and what its thinking costs the table."""

import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import fmean, median, stdev
from types import SimpleNamespace

import click

from cribpi.player import levels
from cribpi.player.explainer import explain
from cribpi.player.seats import play_deal
from cribpi.player.table_loader import shipped_tables
from cribpi.rules.actions import to_json
from cribpi.rules.dealing import deal_from
from cribpi.rules.game import new_game
from cribpi.rules.setup import Setup
from cribpi.table.reason_words import reason_text
from cribpi_bridge.renderer import FRAME_SECONDS
from tests.benchmarks.process import AS_INSTALLED, megabytes
from tests.benchmarks.rig import Row, Tapper, at_most, game_taps, ms, p99, serving, store_games, with_strip
from tests.benchmarks.taps import PAUSE
from tests.support.reasons import is_true, sampled_positions

PAIRS = 1000
DEALS_FOR_REASONS = 1700  # about six choices in each


def strength(_scratch, _stored):
    """Each pair of games has the same cards, with the players changing seats."""
    pairs = _pairs("strong", "steady", PAIRS)
    won, won_by = _interval([wins / 2 for wins, _, _ in pairs])
    yield Row(
        f"Strong against steady, {2 * PAIRS:,} duplicate games",
        f"{won:.1%} ± {won_by:.1%}",
        "",
        "63.8%, within the interval",
        won + won_by >= 0.638,
    )
    a_pair = fmean(deals for _, _, deals in pairs)
    net, net_by = _interval([pegged / a_pair for _, pegged, _ in pairs])
    yield Row("Its net pegging a deal", f"{net:+.2f} ± {net_by:.2f}", "", "at least +0.45", net >= 0.45)
    won, won_by = _interval([wins / 2 for wins, _, _ in _pairs("steady", "beginner", PAIRS)])
    yield Row(
        f"Steady against beginner, {2 * PAIRS:,} duplicate games",
        f"{won:.1%} ± {won_by:.1%}",
        "",
        "over 50%",
        won - won_by > 0.5,
    )


def thinking(scratch, _stored):
    times = []

    def timed_adviser(position):
        began = time.perf_counter()
        explained = explain(tables, position)
        reason_text(position, explained)
        times.append(time.perf_counter() - began)
        return explained

    tables = shipped_tables()
    for number in range(40):
        _game(f"thinking {number}", [partial(levels.choose, timed_adviser, "strong")] * 2)
    took = p99(times)
    yield Row(
        f"A decision with its explanation, p99 (of {len(times):,}; median {ms(median(times))})",
        ms(took),
        "",
        "at most 100 ms",
        took <= 0.1,
    )
    yield _memory_in_a_long_match()
    yield from _while_it_grades(store_games(scratch / "graded", 200))
    yield _memory(store_games(scratch / "sized", 200))


def reasons(_scratch, _stored):
    checked = []
    with ProcessPoolExecutor() as pool:
        for some in pool.map(_checked_reasons, range(DEALS_FOR_REASONS), chunksize=10):
            checked += some
    false = sum(truth is False for truth, _ in checked)
    given = sum(truth is not None for truth, _ in checked)
    yield Row(f"False reasons, of {given:,} in {len(checked):,} positions", str(false), "", "none", not false)
    costly = [truth for truth, cost in checked if cost >= 0.01]
    share = costly.count(None) / len(costly)
    yield Row(
        f"Choices that cost 1% or more and get no reason, of {len(costly):,}",
        f"{share:.1%}",
        "",
        "at most 2%",
        share <= 0.02,
    )


def _checked_reasons(seed):
    """Returns whether each reason is true, or None where there is none, with what the choice cost."""
    found = []
    for position, chosen in sampled_positions(seed):
        explained = explain(shipped_tables(), position, chosen)
        truth = is_true(position, explained) if explained.reason else None
        if truth is False:
            print(position, explained.reason, file=sys.stderr)
        found.append((truth, explained.choices[0].chance - explained.figures_of(chosen).chance))
    return found


def _memory_in_a_long_match():
    positions = [position for seed in range(400) for position, _ in sampled_positions(seed)]
    command = [sys.executable, "-m", "cribpi", "advise", "-"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        for position in positions:
            process.stdin.write(to_json(position) + b"\n")
            process.stdin.flush()
            assert b"choices" in process.stdout.readline()
        size = megabytes(SimpleNamespace(process=process), "VmHWM")
    return Row(
        f"Peak memory of `advise -` over {len(positions):,} positions",
        f"{size:.0f} MB",
        "",
        "at most 40 MB",
        size <= 40,
    )


def _while_it_grades(folder):
    """Grading keeps the engine busy without a pause, which a game never does."""
    with with_strip(folder) as (server, frames):
        phone, idle, busy, gaps = Tapper(server.port), [], [], []
        for times in (idle, busy):
            for seed in range(2):
                if times is busy:
                    phone.get(f"/players/{seed + 1}")
                phone.new_game()
                for tap in game_taps(seed):
                    time.sleep(PAUSE)
                    times.append(phone.tap(tap))
        for player in range(3, 9):
            phone.get(f"/players/{player}")
            phone.new_game()
            for seat in (0, 1) * 4:
                phone.tap({"type": "peg", "seat": seat, "points": 25})
                time.sleep(0.6)
                walk = (at for at, _ in frames[-40:] if phone.sent_at < at < phone.sent_at + 0.52)
                gaps += [b - a for a, b in pairwise(walk)]
        assert "data-poll" in server.request("/players/8").body.decode(), "it had stopped grading"
    yield at_most("A tap while it grades, median, against idle", median(busy), median(idle), 1.5)
    late = sum(gap > 1.5 * FRAME_SECONDS for gap in gaps) / len(gaps)
    yield Row(f"Late frames while it grades (of {len(gaps)})", f"{late:.2%}", "", "under 1%", late < 0.01)


def _memory(folder):
    with serving(folder, env=AS_INSTALLED) as server:
        server.request("/players")
        before, children = megabytes(server), _children(server)
        assert not children, "the engine runs before it is used"
        for player in (1, 2, 3):
            while "data-poll" in server.request(f"/players/{player}").body.decode():
                time.sleep(2)
        [child] = _children(server)
        added = megabytes(child, "VmHWM") + megabytes(server) - before
    return Row(
        "Memory that it adds, at most, while it grades three players' games",
        f"{added:.0f} MB",
        "",
        "at most 40 MB",
        added <= 40,
    )


def _children(server):
    lists = Path(f"/proc/{server.process.pid}/task").glob("*/children")
    return [
        SimpleNamespace(process=SimpleNamespace(pid=pid))
        for each in lists
        for pid in each.read_text().split()
    ]


def _pairs(level, other, pairs):
    with ProcessPoolExecutor() as pool:
        played = pool.map(partial(_pair, level, other), range(pairs), chunksize=5)
        with click.progressbar(played, pairs, file=click.get_text_stream("stderr")) as bar:
            return list(bar)


def _pair(level, other, number):
    """The games that `level` won, its net pegging, and the deals."""
    adviser, wins, net, deals = partial(levels.advise, shipped_tables()), 0, 0, 0
    for seat in (0, 1):
        players = [partial(levels.choose, adviser, level if each == seat else other) for each in (0, 1)]
        game, pegged = _game(f"duplicate {number}", players)
        wins, net, deals = (
            wins + (game.winner == seat),
            net + pegged[seat] - pegged[1 - seat],
            deals + game.deal.number,
        )
    return wins, net, deals


def _game(seed, players):
    game, pegged = new_game(Setup(("a", "b")), 0), [0, 0]
    while game.phase != "over":
        for _, after in play_deal(game, deal_from(seed, 1, game.deal.number), players):
            if game.phase == "play":
                pegged = [
                    so_far + new - old
                    for so_far, new, old in zip(pegged, after.scores, game.scores, strict=True)
                ]
            game = after
    return game, pegged


def _interval(samples):
    return fmean(samples), 1.96 * stdev(samples) / len(samples) ** 0.5
