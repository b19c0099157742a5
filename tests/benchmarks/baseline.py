"""The least that a tap could cost: a bare Flask route under waitress, with one synced SQLite insert."""

import socket
import sqlite3
import sys
import threading

from flask import Flask, request
from waitress import serve

if __name__ == "__main__":
    database = sqlite3.connect(sys.argv[1], isolation_level=None, check_same_thread=False)
    database.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE taps (body TEXT)"
    )
    app, lock = Flask(__name__), threading.Lock()

    @app.post("/api/actions")
    def tap():
        with lock:
            return {
                "revision": database.execute("INSERT INTO taps VALUES (?)", (str(request.json),)).lastrowid
            }

    listening = socket.create_server(("127.0.0.1", 0))
    print(listening.getsockname()[1], flush=True)
    serve(app, sockets=[listening])
