"""Each stated limit, on a server that may have no more memory than a Zero 2 W has to give."""

import http.client
import io
import json
import os
import shutil
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from PIL import Image

from cribpi.notation.files import LARGEST_FILE
from cribpi.rules.steps import MOST_ENTRIES
from cribpi_bridge.vision.processes.photo_process import ON_THE_BOARD
from cribpi_web.http.request_bodies import LARGEST_BODY
from tests.benchmarks.process import megabytes
from tests.benchmarks.rig import Row, serving, store_games
from tests.support.photos import heic, photo, saved

CAP = 417 << 20
CAPPED = f"import resource; resource.setrlimit(resource.RLIMIT_DATA, ({CAP}, {CAP}))"
FILE = "application/octet-stream"
REAL_GAMES, SHORT_GAMES = 2000, 10_000


def under_a_cap(scratch, _stored):
    with serving(store_games(scratch / "source", REAL_GAMES)) as source:
        export, backup = (source.request(path).body for path in ("/api/matches.crib", "/api/backup"))

    with capped(scratch / "import") as server:
        answer = _send(server, "/api/import", _largest_import(scratch, export))
        assert answer["added"] == REAL_GAMES + SHORT_GAMES, answer
        yield _peak("An import of 256 MB", server)
    with capped(scratch / "longest") as server:
        game = "peg Ann 1\n" + "next deal\n" * (MOST_ENTRIES - 2) + "peg {} 121\n"
        text = "Players: Ann, Bob\nDealer: Ann\nGames: 9\n" + "next game\n".join(
            map(game.format, ["Ann", "Bob"] * 4 + ["Ann"])
        )
        assert _send(server, "/api/import", io.BytesIO(text.encode()))["added"] == 1
        yield _peak("An import of one match of nine games of 2,000 entries", server)
    with capped(scratch / "restore") as server:
        assert _send(server, "/api/restore", _large_backup(scratch, backup))["phase"] == "over"
        yield _peak("A restore of 300 MB", server)
    with capped(scratch / "stranger") as server:
        answer = _send(server, "/api/restore", io.BytesIO(bytes(280 << 20)), "cribpi.local")
        assert answer["error"]["code"] == "not_joined"
        yield _peak("280 MB from a phone that has not joined", server)
    for size, path in ((500_000, "/api/actions"), (500_000, "/api/import"), (LARGEST_BODY, "/api/actions")):
        with capped(scratch / f"bodies-{size}-{len(path)}") as server, ExitStack() as connections:
            for _ in range(400):
                connection = connections.enter_context(socket.create_connection(("127.0.0.1", server.port)))
                head = f"POST {path} HTTP/1.1\r\nHost: 127.0.0.1\r\nContent-Length: {size}\r\n\r\n"
                connection.sendall(head.encode() + bytes(size - 1))
            time.sleep(2)
            assert server.state()
            yield _peak(f"400 unfinished bodies of {size // 1000} KB to `{path}`", server)
    with capped(scratch / "pages") as server, ExitStack() as streams:
        server.new_game()
        for _ in range(60):
            streams.callback(server.listen("/api/events?view=across").close)
        server.play("starter 5")
        yield _peak("60 live pages", server)
    yield from _photos()


@contextmanager
def capped(folder):
    (folder / "tmp").mkdir(parents=True)
    with serving(
        folder, prelude=CAPPED, env={"MALLOC_ARENA_MAX": "2", "TMPDIR": str(folder / "tmp")}
    ) as server:
        server.tmp = folder / "tmp"
        yield server
    shutil.rmtree(folder)


def _peak(measure, server):
    """What it holds open in /tmp counts too, since on a Pi that is memory."""
    size = megabytes(server, "VmHWM")
    for file in Path(f"/proc/{server.process.pid}/fd").iterdir():
        with suppress(OSError):
            size += file.stat().st_size / 1e6 if file.readlink().is_relative_to(server.tmp) else 0
    return Row(measure, f"{size:.0f} MB", "", "under 100 MB", size < 100)


def _largest_import(scratch, export):
    file = (scratch / "largest.crib").open("w+b")
    file.write(export)
    for number in range(SHORT_GAMES):
        file.write(
            f"Players: Zoë, Guest {number % 500}\nDealer: Zoë\npeg Zoë {number % 97 + 1}\npeg Zoë 121\n".encode()
        )
    remark = b"# " + b"x" * 997 + b"\n"
    file.writelines(remark for _ in range((LARGEST_FILE - file.tell()) // len(remark)))
    return file


def _large_backup(scratch, backup):
    (path := scratch / "large.db").write_bytes(backup)
    with sqlite3.connect(path) as database:
        while path.stat().st_size < 300e6:
            database.executemany(
                "INSERT INTO requests VALUES (?)", ((f"z{time.time_ns():064}{n}",) for n in range(200_000))
            )
            database.commit()
    return path.open("rb")


def _send(server, path, file, host="127.0.0.1"):
    with file:
        headers = {"Host": host, "Content-Type": FILE, "Content-Length": str(file.seek(0, os.SEEK_END))}
        file.seek(0)
        connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=3600, blocksize=1 << 16)
        connection.request("POST", path, file, headers)
        return json.load(connection.getresponse())


def _photos():
    """The reader is a process of its own, which ends with the photo."""

    def at_the_limit(kind):
        side = int((ON_THE_BOARD[kind] * 1e6 / 12) ** 0.5)
        return photo("5H 5C 5D 5S JH", (1600, 1200)).resize((4 * side, 3 * side))

    for name, data in (
        (
            "a WebP of 69 megapixels, which is refused",
            saved(Image.new("RGB", (8300, 8300)), "WEBP", method=0),
        ),
        ("the largest progressive JPEG", saved(at_the_limit("JPEG"), progressive=True, subsampling=0)),
        ("the largest HEIC", heic(at_the_limit("HEIC"))),
        ("the largest PNG", saved(at_the_limit("PNG").convert("RGBA"), "PNG")),
        ("the largest WebP", saved(at_the_limit("WEBP"), "WEBP", method=0)),
    ):
        program = (
            "import runpy, sys; runpy.run_module('cribpi_bridge.vision.processes.photo_process', run_name='__main__');"
            "print(*[line for line in open('/proc/self/status') if 'VmHWM' in line], file=sys.stderr)"
        )
        done = subprocess.run([sys.executable, "-c", program], input=data, capture_output=True, check=True)
        assert len(json.loads(done.stdout)["cards"]) == (0 if "refused" in name else 5), done.stdout
        size = int(done.stderr.split()[-2]) / 1024
        yield Row(f"The photo reader, with {name}", f"{size:.0f} MB", "", "under 250 MB", size < 250)
