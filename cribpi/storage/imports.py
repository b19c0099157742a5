"""An import's notebook. It is on the disk and not in memory, since a Pi has little.

A new match is stored as it is read, so that taps get in between, but without its heading, so that nothing shows it.
The headings all go in together at the end. Callers hold the transaction.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, zip_longest

from cribpi.notation.record import Record
from cribpi.storage import matches
from cribpi.storage.database import Database, StorageFailure

UNDATED = "9999"  # after every day

_NOTEBOOK = {
    "arrivals": "(number INTEGER PRIMARY KEY, file INTEGER, origin TEXT, day TEXT, match INTEGER, rest BLOB)",
    "finishes": "(arrival INTEGER, game INTEGER, place INTEGER, evening TEXT, won_at TEXT)",
    "typed": "(file INTEGER, fingerprint TEXT, copies INTEGER, PRIMARY KEY (file, fingerprint))",
    "slots": "(match INTEGER, game INTEGER, slot INTEGER, evening TEXT, won_at TEXT, PRIMARY KEY (match, game))",
    "days": "(day TEXT PRIMARY KEY, place INTEGER)",
}


def begin(database: Database) -> None:
    for name, columns in _NOTEBOOK.items():
        database.rows(f"DROP TABLE IF EXISTS temp.{name}")
        database.rows(f"CREATE TEMP TABLE {name} {columns}")
    database.rows("CREATE INDEX temp.arrivals_by_origin ON arrivals (origin)")
    database.rows("PRAGMA temp.cache_size = -256")


def count_copy(database: Database, file: int, fingerprint: str) -> int:
    """Returns how many typed matches of this file have now said the same."""
    return int(
        database.value(
            "INSERT INTO typed VALUES (?, ?, 1) ON CONFLICT DO UPDATE SET copies = copies + 1 RETURNING copies",
            *(file, fingerprint),
        )
    )


def has_arrived(database: Database, origin: str) -> bool:
    return bool(database.value("SELECT 1 FROM arrivals WHERE origin = ?", origin))


def stage(database: Database) -> int:
    match = matches.new_id(database)
    database.rows("INSERT INTO importing VALUES (?)", match)
    return match


def note_arrival(
    database: Database, record: Record, wins: int, match: int | None, rest: bytes | None = None
) -> None:
    """Notes a match of this import.

    `wins` counts its finished games, and `rest` is what is left to do for the match at the end.
    """
    database.rows(
        "INSERT INTO arrivals VALUES (NULL, ?, ?, nullif(?, ''), ?, ?)",
        record.file,
        record.uid,
        record.date,
        match,
        rest,
    )
    arrival = database.value("SELECT max(number) FROM arrivals")
    for finish in islice(
        zip_longest(range(1, wins + 1), record.places, record.evenings, record.won_at), wins
    ):
        database.rows("INSERT INTO finishes VALUES (?, ?, ?, nullif(?, ''), nullif(?, ''))", arrival, *finish)


def note_match(database: Database, arrival: int, match: int) -> None:
    database.rows("UPDATE arrivals SET match = ? WHERE number = ?", match, arrival)


def date_the_undated(database: Database) -> None:
    """Gives a match without a date that of the match before it in its file, or else of the one after."""
    database.rows(
        "UPDATE arrivals SET day = (SELECT day FROM arrivals WHERE number = neighbour) FROM ("
        "  SELECT number AS undated, coalesce("
        "    max(iif(day IS NULL, NULL, number)) OVER (PARTITION BY file ORDER BY number),"
        "    min(iif(day IS NULL, NULL, number)) OVER (PARTITION BY file)) AS neighbour FROM arrivals"
        ") WHERE number = undated AND day IS NULL"
    )


def left_to_do(database: Database) -> Iterator[tuple[int, int | None, str | None, bytes]]:
    """Yields each arrival that needs anything: its number, its id if it is staged, its day if that is known, and its `rest`."""
    number = 0
    query = "SELECT number, match, day, rest FROM arrivals WHERE number > ? AND rest NOT NULL ORDER BY number LIMIT 1"
    while found := database.rows(query, number):
        [(number, staged, day, rest)] = found
        yield number, staged, day, rest


def place_new_games(database: Database) -> None:
    """Puts each game before the first that was played on a later day, but keeps the order that its file states."""
    database.rows(
        "INSERT INTO days SELECT day, min(first) OVER (ORDER BY day DESC) FROM ("
        "  SELECT coalesce(evening, date) AS day, min(place) AS first"
        "  FROM places JOIN matches ON id = match GROUP BY 1)"
    )
    end = database.value("SELECT coalesce(max(place), 0) + 1 FROM places")
    # A slot is the place of the stored game that a new one goes before. Rows go in by the order that they will have.
    database.rows(
        """
        WITH read AS (
            SELECT file, a.match, f.game, arrival, f.place AS stated, p.place AS known,
                coalesce(f.evening, day, ?1) AS day, f.evening, f.won_at
            FROM finishes f JOIN arrivals a ON number = arrival
            LEFT JOIN places p ON p.match = a.match AND p.game = f.game
        ), ordered AS (
            SELECT *, max(day) OVER earlier AS latest, row_number() OVER earlier AS turn,
                coalesce(max(known) OVER earlier, 0) AS after,
                coalesce(min(known) OVER (earlier ROWS BETWEEN CURRENT ROW AND UNBOUNDED FOLLOWING), ?2) AS before
            FROM read WINDOW earlier AS (PARTITION BY file, stated IS NULL ORDER BY stated, day, arrival, game)
        )
        INSERT OR IGNORE INTO slots SELECT match, game, max(after + 1, min(before, coalesce(
            (SELECT place FROM days WHERE days.day > latest ORDER BY days.day LIMIT 1), ?2))), evening, won_at
        FROM ordered WHERE known IS NULL
            AND EXISTS (SELECT 1 FROM results r WHERE (r.match, r.game) = (ordered.match, ordered.game))
        ORDER BY 3, latest, file, turn
        """,
        *(UNDATED, end),
    )
    database.rows(
        """
        REPLACE INTO places SELECT match, game, first - 1 + row_number() OVER (ORDER BY slot, turn NULLS LAST),
            evening, won_at
        FROM (SELECT min(slot) AS first FROM slots), (
            SELECT match, game, slot, rowid AS turn, evening, won_at FROM slots
            UNION ALL SELECT match, game, place, NULL, evening, won_at FROM places
        ) WHERE slot >= first
        """
    )
    if database.value("SELECT 1 FROM slots WHERE won_at NOT NULL"):
        _sort_by_time(database)


def _sort_by_time(database: Database) -> None:
    """Orders the games whose times are known among the places that they hold, so that every board agrees on them."""
    timed = database.rows(
        "SELECT won_at, origin, game, match, place FROM places JOIN matches ON id = match WHERE won_at NOT NULL"
    )
    in_order = zip(sorted(timed), sorted(row[-1] for row in timed), strict=True)
    moves = [(place, match, game) for (_, _, game, match, old), place in in_order if place != old]
    database.connection.executemany("UPDATE places SET place = ? WHERE (match, game) = (?, ?)", moves)


def keep(database: Database) -> None:
    database.rows("DELETE FROM importing")


def sweep(database: Database) -> None:
    """Frees the room of what a failure or a power cut left staged. If that fails too, it is only tried again later."""
    with suppress(StorageFailure):
        while match := database.value("SELECT max(match) FROM importing"):
            with database.transaction():
                matches.clear(database, match, (*matches.PLAY, *matches.NOTES, "importing"))
        for name in _NOTEBOOK:
            database.rows(f"DROP TABLE IF EXISTS temp.{name}")
