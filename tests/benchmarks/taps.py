"""How long a tap takes to be answered, to light a peg and to reach another phone."""

import time
from bisect import bisect
from itertools import pairwise
from statistics import median

from cribpi.board.motion import CHEER
from cribpi.storage.backups import GIVE_WAY_SECONDS
from cribpi_bridge.renderer import FRAME_SECONDS
from tests.benchmarks.rig import (
    Row,
    Tapper,
    at_most,
    baseline_server,
    game_taps,
    ms,
    p99,
    phones,
    serving,
    with_strip,
)
from tests.support.referee import Referee

PAUSE = 0.015  # between taps, so that each finds the server at rest


def reply(scratch, _stored):
    """Ours and the baseline take turns, so that both meet the same disk and the same neighbours."""
    for label, view in (("the state", None), ("the state and the phone's new screen", "across")):
        with (
            baseline_server(scratch) as port,
            with_strip(scratch / label) as (server, _),
            phones(server, ["seat1", "watch"]),
        ):
            bare, phone, times = Tapper(port), Tapper(server.port, view), []
            for seed in range(4):
                phone.new_game()
                for tap in game_taps(seed):
                    times.append((_paced(phone, tap), _paced(bare, tap)))
        ours, theirs = map(median, zip(*times, strict=True))
        yield at_most(
            f"Tap to a reply with {label}, median, two phones watching", ours, theirs, 2.5 if view else 2
        )


def to_lights_and_phone(scratch, _stored):
    with (
        baseline_server(scratch) as port,
        with_strip(scratch / "lights") as (server, frames),
        phones(server, ["seat1"]) as ears,
    ):
        bare, phone, baseline, to_frame, to_event = Tapper(port), Tapper(server.port), [], [], []
        for seed in range(3):
            phone.new_game()
            for tap in game_taps(seed):
                baseline.append(_paced(bare, tap))
                sides, resting = phone.state["sides"], frames[-1][1][10:]
                phone.tap(tap)
                # The pegs come to rest before the next tap, so that any change is this tap's.
                time.sleep(0.9 if phone.state["sides"] != sides else 0.05)
                if 'class="cheer' in phone.state["page"]["html"]:
                    time.sleep(CHEER)
                to_event.append(
                    next(at for at, data in _since(ears.heard[0], phone) if b'"revision"' in data)
                    - phone.sent_at
                )
                if phone.state["sides"] != sides:
                    to_frame.append(
                        next(at for at, data in _since(frames, phone) if data[10:] != resting) - phone.sent_at
                    )
    goal = 3 * p99(baseline) + FRAME_SECONDS
    for measure, samples in (("the first changed LED frame", to_frame), ("a second phone's event", to_event)):
        ours = p99(samples)
        yield Row(
            f"Tap to {measure}, p99",
            ms(ours),
            ms(p99(baseline)),
            f"at most 3x + a frame: {ms(goal)}",
            ours <= goal,
        )


def late_in_a_match(scratch, stored):
    with serving(stored[10_000]) as old, serving(scratch / "first") as new:
        _wait_for_backup(old)
        late, early = Tapper(old.port), Tapper(new.port)
        late.new_game(games=9)
        for seed in range(8):
            for tap in (*Referee(seed, dealer=seed % 2).taps, {"type": "next_game"}):
                late.tap(tap)
        _wait_for_backup(old)
        early.new_game()
        for phone in (late, early):  # once through, so that both have drawn every kind of screen
            for tap in (*game_taps(0)[:16], *[{"type": "undo"}] * 16):
                phone.tap(tap)
        times = [(_paced(late, tap), _paced(early, tap)) for tap in game_taps(0)[:-1]]
    yield at_most(
        "A tap in game 9 of a match with 10,000 stored, against the first game ever",
        *map(median, zip(*times, strict=True)),
        1.2,
    )


def late_frames(scratch, _stored):
    """A walk of 25 holes changes on every frame, and a tap that moves no peg is sent to everyone in the middle of it."""
    views = ["watch"] * 46 + ["seat0", "seat1", "keeper", "board"]
    with with_strip(scratch / "crowd") as (server, frames), phones(server, views):
        phone, gaps = Tapper(server.port), []
        for _game in range(10):
            phone.new_game()
            for seat in (0, 1) * 4:
                phone.tap({"type": "peg", "seat": seat, "points": 25})
                began = phone.sent_at
                time.sleep(0.2)
                phone.tap({"type": "next_deal"})
                time.sleep(0.4)
                gaps += [
                    b - a for a, b in pairwise(at for at, _ in frames[-40:] if began < at < began + 0.52)
                ]
    late = sum(gap > 1.5 * FRAME_SECONDS for gap in gaps) / len(gaps)
    yield Row(
        f"Frames over half a frame late, 50 phones watching (of {len(gaps)})",
        f"{late:.2%}",
        "",
        "under 1%",
        late < 0.01,
    )


def _paced(phone, tap):
    time.sleep(PAUSE)
    return phone.tap(tap)


def _since(heard, phone):
    return heard[bisect(heard, (phone.sent_at,)) :]


def _wait_for_backup(server):
    time.sleep(GIVE_WAY_SECONDS + 1)
    while (server.data / "backups" / "draft").exists():
        time.sleep(0.5)
