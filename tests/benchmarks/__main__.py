"""make bench [ARGS="reply start"]: measures each figure beside its baseline, and prints a Markdown table."""

import compileall
import platform
import sqlite3
import sys
import tempfile
import warnings
from pathlib import Path

from tests.benchmarks import (
    arithmetic,
    by_numbers,
    evening,
    memory,
    opponent,
    process,
    records,
    taps,
    waking,
    watching,
)
from tests.benchmarks.rig import store_games

NEED_STORED_GAMES = (taps.late_in_a_match, process.start, process.pages)
BENCHMARKS = (
    taps.reply, taps.to_lights_and_phone, *NEED_STORED_GAMES, arithmetic.frame, arithmetic.counting,
    process.memory_and_rest, taps.late_frames, waking.waking, records.readers, records.limits, evening.evening,
    memory.under_a_cap, opponent.strength, opponent.thinking, opponent.reasons, by_numbers.taps_by_numbers,
    watching.camera_process_cost, watching.untidy_table,
)  # fmt: skip

chosen = [each for each in BENCHMARKS if each.__name__ in sys.argv[1:] or not sys.argv[1:]]
if not chosen:
    sys.exit("Choose from: " + " ".join(each.__name__ for each in BENCHMARKS))
for package in ("cribpi", "web", "firmware_bridge"):
    compileall.compile_dir(package, quiet=1)  # as installing does, and as the baseline's libraries are
warnings.filterwarnings("ignore", ".*getdata")
print(f"{platform.machine()}, Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}\n")
print("| Measure | cribpi | Baseline | Goal | |\n|---|---|---|---|---|")
# Beside the checkout, because /tmp is often in memory, where a sync costs nothing.
with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as name:
    scratch, sizes = Path(name).absolute(), (1000, 10_000) if set(chosen) & set(NEED_STORED_GAMES) else ()
    stored = {games: store_games(scratch / str(games), games) for games in sizes}
    for benchmark in chosen:
        (own_folder := scratch / benchmark.__name__).mkdir()
        for *cells, met in benchmark(own_folder, stored):
            print("|", " | ".join(cells), "|", "met" if met else "**missed**", "|", flush=True)
