"""The database's format. To change it, append a migration and a sample of it in tests/table/samples."""

import sqlite3
from contextlib import closing

APPLICATION_ID = 0x63726962  # "crib"

MIGRATIONS: list[str] = [
    """
    CREATE TABLE state (
        revision INTEGER NOT NULL,
        last_request TEXT,
        match INTEGER,                    -- the one on the table
        preferences TEXT NOT NULL,
        is_backup INTEGER NOT NULL,
        recovery TEXT                     -- what the phones are told, until the next game starts
    );
    INSERT INTO state VALUES (0, NULL, NULL, '{}', 0, NULL);
    CREATE TABLE requests (id TEXT PRIMARY KEY) WITHOUT ROWID;
    CREATE TABLE players (id INTEGER PRIMARY KEY AUTOINCREMENT, name TEXT NOT NULL, key TEXT NOT NULL UNIQUE);
    CREATE TABLE matches (
        id INTEGER PRIMARY KEY,
        uid TEXT NOT NULL UNIQUE,
        date TEXT NOT NULL,               -- for show only: a Pi's clock can be wrong
        setup TEXT NOT NULL,
        finished INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX unfinished ON matches (id) WHERE NOT finished;
    CREATE TABLE seats (
        match INTEGER NOT NULL, seat INTEGER NOT NULL, player INTEGER NOT NULL,
        PRIMARY KEY (match, seat)
    ) WITHOUT ROWID;
    CREATE INDEX seats_by_player ON seats (player, match);
    CREATE TABLE log (
        match INTEGER NOT NULL, place INTEGER NOT NULL, command TEXT NOT NULL,
        PRIMARY KEY (match, place)
    ) WITHOUT ROWID;
    CREATE TABLE results (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        match INTEGER NOT NULL, game INTEGER NOT NULL, result TEXT NOT NULL, tallies TEXT NOT NULL,
        UNIQUE (match, game)
    );
    CREATE TABLE left_out (match INTEGER NOT NULL, game INTEGER NOT NULL, PRIMARY KEY (match, game)) WITHOUT ROWID;
    CREATE TABLE throws (
        match INTEGER NOT NULL, game INTEGER NOT NULL, deal INTEGER NOT NULL, throw TEXT NOT NULL,
        PRIMARY KEY (match, game, deal)
    ) WITHOUT ROWID;
    """,
    """
    ALTER TABLE state ADD COLUMN previous INTEGER;         -- the match that the one on the table replaced
    ALTER TABLE matches ADD COLUMN earlier_wins TEXT NOT NULL DEFAULT '[]';
    CREATE TABLE places (                                  -- the finishing order; a place outlasts an undo
        match INTEGER NOT NULL, game INTEGER NOT NULL, place INTEGER NOT NULL,
        evening TEXT,                                      -- when it was won, if that was on this board
        PRIMARY KEY (match, game)
    ) WITHOUT ROWID;
    CREATE INDEX places_in_order ON places (place);
    INSERT INTO places SELECT match, game, id, NULL FROM results;
    CREATE TABLE texts (match INTEGER PRIMARY KEY, checksum INTEGER NOT NULL, body TEXT NOT NULL);
    CREATE TABLE importing (match INTEGER PRIMARY KEY);    -- added by an import that has not finished
    """,
    """
    ALTER TABLE state ADD COLUMN undos_since_going_back INTEGER;   -- while Redo can bring `previous` back
    -- It changes whenever the rated games change in any way but by one being added last.
    ALTER TABLE state ADD COLUMN ranking_stamp INTEGER NOT NULL DEFAULT 0;
    CREATE TRIGGER result_returned AFTER INSERT ON results
        WHEN EXISTS (SELECT 1 FROM places WHERE (match, game) = (NEW.match, NEW.game))
        BEGIN UPDATE state SET ranking_stamp = random(); END;
    CREATE TRIGGER result_changed AFTER UPDATE ON results BEGIN UPDATE state SET ranking_stamp = random(); END;
    CREATE TRIGGER result_gone AFTER DELETE ON results BEGIN UPDATE state SET ranking_stamp = random(); END;
    CREATE TRIGGER place_moved AFTER UPDATE OF place ON places BEGIN UPDATE state SET ranking_stamp = random(); END;
    CREATE TRIGGER seat_changed AFTER UPDATE ON seats BEGIN UPDATE state SET ranking_stamp = random(); END;
    CREATE TRIGGER game_left_out AFTER INSERT ON left_out BEGIN UPDATE state SET ranking_stamp = random(); END;
    CREATE TRIGGER game_let_in AFTER DELETE ON left_out BEGIN UPDATE state SET ranking_stamp = random(); END;
    CREATE TRIGGER backup_restored AFTER UPDATE OF is_backup ON state
        BEGIN UPDATE state SET ranking_stamp = random(); END;
    CREATE TRIGGER place_inserted AFTER INSERT ON places
        WHEN EXISTS (SELECT 1 FROM places WHERE place > NEW.place)
        BEGIN UPDATE state SET ranking_stamp = random(); END;
    DELETE FROM places WHERE match IS NOT (SELECT match FROM state)
        AND NOT EXISTS (SELECT 1 FROM results r WHERE (r.match, r.game) = (places.match, places.game));

    ALTER TABLE state ADD COLUMN last_match INTEGER NOT NULL DEFAULT 0;    -- so that no id is used twice
    UPDATE state SET last_match = (SELECT coalesce(max(id), 0) FROM matches);
    -- The day by which Games is ordered. On this board it never goes back, though the clock may.
    ALTER TABLE matches ADD COLUMN listed_at TEXT NOT NULL DEFAULT '';
    UPDATE matches SET listed_at = latest
        FROM (SELECT id AS match, max(date) OVER (ORDER BY id) AS latest FROM matches) WHERE match = id;
    CREATE INDEX matches_as_listed ON matches (listed_at, id);
    DELETE FROM importing;                                 -- from now on, such a match has no row in `matches`

    CREATE TABLE wood (                                    -- tallies from a wooden board; the last for a company stands
        id INTEGER PRIMARY KEY, players TEXT NOT NULL, wins TEXT NOT NULL
    );
    INSERT INTO wood SELECT max(id), players, earlier_wins FROM (
        SELECT id, earlier_wins, (
            SELECT json_group_array(player) FROM (SELECT player FROM seats WHERE match = id ORDER BY seat)
        ) AS players FROM matches WHERE earlier_wins != '[]'
    ) GROUP BY players;
    ALTER TABLE matches DROP COLUMN earlier_wins;
    CREATE TABLE versions (                                -- another version of a match, a name or a tally
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        version TEXT NOT NULL,
        fingerprint TEXT NOT NULL UNIQUE,
        was_replaced INTEGER NOT NULL                      -- or else it is from a file, and waits for a choice
    );

    ALTER TABLE matches ADD COLUMN seed TEXT NOT NULL DEFAULT '';          -- of the shuffle, against the board
    CREATE TABLE grades (                                  -- the coach's; they can always be worked out again
        match INTEGER NOT NULL, game INTEGER NOT NULL, given_up TEXT NOT NULL, grades TEXT NOT NULL,
        PRIMARY KEY (match, game)
    );
    CREATE TRIGGER regrade_changed AFTER UPDATE ON results
        BEGIN DELETE FROM grades WHERE (match, game) = (OLD.match, OLD.game); END;
    CREATE TRIGGER regrade_gone AFTER DELETE ON results
        BEGIN DELETE FROM grades WHERE (match, game) = (OLD.match, OLD.game); END;
    CREATE TRIGGER regrade_thrown AFTER INSERT ON throws
        BEGIN DELETE FROM grades WHERE (match, game) = (NEW.match, NEW.game); END;
    CREATE TRIGGER regrade_unthrown AFTER DELETE ON throws
        BEGIN DELETE FROM grades WHERE (match, game) = (OLD.match, OLD.game); END;
    """,
    """
    ALTER TABLE state DROP COLUMN undos_since_going_back;
    -- Versions of one match share an origin, which is the first one's uid and is the Id in their files.
    ALTER TABLE matches ADD COLUMN origin TEXT NOT NULL DEFAULT '';
    UPDATE matches SET origin = substr(uid, 1, instr(uid || '-apart-', '-apart-') - 1);
    CREATE INDEX matches_by_origin ON matches (origin);
    ALTER TABLE matches ADD COLUMN removed_at TEXT;        -- a removed match has no results, and is in no list
    ALTER TABLE places ADD COLUMN won_at TEXT;             -- in UTC. It never goes back, though the clock may
    CREATE TABLE replaced_tallies (
        id INTEGER PRIMARY KEY, uid TEXT NOT NULL, at TEXT NOT NULL, players TEXT NOT NULL, wins TEXT NOT NULL
    );
    ALTER TABLE versions ADD COLUMN is_converted INTEGER NOT NULL DEFAULT 0;   -- see format_4_upgrade.py
    DELETE FROM grades;                                    -- the engine has changed
    CREATE TABLE puzzles (                                 -- each player's first answer to each
        id INTEGER PRIMARY KEY, player INTEGER NOT NULL, kind TEXT NOT NULL, position TEXT NOT NULL, is_right INTEGER NOT NULL,
        UNIQUE (player, position)
    );
    CREATE TABLE evenings (id INTEGER PRIMARY KEY, evening TEXT NOT NULL);  -- its players, pairings and results
    """,
]


def version_of(connection: sqlite3.Connection) -> int:
    return int(connection.execute("PRAGMA user_version").fetchone()[0])


def migrate(connection: sqlite3.Connection, version: int | None = None) -> None:
    """Brings a database up to this format, or else to the newest. It is one transaction,
    so that a failure or a power cut leaves the old format whole."""
    version = version or len(MIGRATIONS)
    if pending := MIGRATIONS[version_of(connection) : version]:
        stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {version}"
        with connection:
            connection.executescript(f"BEGIN IMMEDIATE; {';'.join(pending)}; {stamp}; COMMIT")


def is_as_made(connection: sqlite3.Connection) -> bool:
    """Returns whether its tables are those of its version. SQLite's own check misses damage to their names."""
    version, definitions = version_of(connection), "SELECT sql FROM sqlite_master"
    with closing(sqlite3.connect(":memory:")) as fresh:
        fresh.executescript(";".join(MIGRATIONS[:version]))
        return 0 < version <= len(MIGRATIONS) and set(fresh.execute(definitions)) <= set(
            connection.execute(definitions)
        )
