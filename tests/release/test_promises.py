"""What a release offered and stored still works. Everything in the folder 0.1.0 was written by that release."""

import json
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

import cribpi
from cribpi.cli import main
from tests.support import serving

RELEASE = Path(__file__).with_name("0.1.0")
SURFACE = json.loads((RELEASE / "surface.json").read_text(encoding="utf-8"))
ANSWERS = json.loads((RELEASE / "answers.json").read_text(encoding="utf-8"))
EXPORT = (RELEASE / "export.crib").read_text(encoding="utf-8")


def as_far_as(released, present):
    """`present` without the fields that have been added since."""
    if isinstance(released, dict):
        return {name: as_far_as(value, present[name]) for name, value in released.items()}
    if isinstance(released, list):
        return [as_far_as(old, new) for old, new in zip(released, present, strict=True)]
    return present


def ratings(server):
    page = server.request("/players").body.decode()
    return [list(row) for row in re.findall(r"(?s)<bdi>(\w+)</bdi>.*?<b>(\d+)", page)]


@pytest.fixture
def upgraded(serve, tmp_path):
    (tmp_path / "old" / "data").mkdir(parents=True)
    shutil.copy(RELEASE / "cribpi.db", tmp_path / "old" / "data")
    return serve(folder=tmp_path / "old")


def test_a_released_database_opens_whole(upgraded):
    assert as_far_as(ANSWERS["state"], upgraded.state()) == ANSWERS["state"]
    assert upgraded.request("/api/results.csv").body.decode() == ANSWERS["results"]
    assert ratings(upgraded) == ANSWERS["ratings"]
    exported = iter(upgraded.request("/api/matches.crib").body.decode().splitlines())
    assert all(line in exported for line in EXPORT.splitlines())
    assert upgraded.act({"type": "redo"})["sides"][1]["score"] == 10


def test_a_released_database_knows_its_own_export_and_typed_games(upgraded):
    typed = "Players: Dee, Eve\nDealer: Dee\nTarget: 61\nHead start: Eve 3\npeg Dee 61"
    done = upgraded.ok("/api/import", (EXPORT + typed).encode(), {"Content-Type": "application/octet-stream"})
    assert (done["added"], done["already_here"], done["differing"]) == (0, 6, 0)
    assert ratings(upgraded) == ANSWERS["ratings"]


def test_a_released_export_opens_whole(server):
    assert server.command("import", RELEASE / "export.crib").returncode == 0
    assert server.request("/api/results.csv").body.decode() == ANSWERS["results"]
    assert server.request("/api/matches.crib").body.decode() == EXPORT


def test_a_released_backup_is_restored(server):
    server.stop()
    assert server.command("restore", RELEASE / "cribpi.db").returncode == 0
    assert server.start().state()["sides"] == ANSWERS["state"]["sides"]


def test_released_settings_and_their_layout_drive_the_board(serve, tmp_path):
    shutil.copy(RELEASE / "mine.toml", tmp_path)
    server = serve(folder=tmp_path, settings=(RELEASE / "settings.toml").read_text(encoding="utf-8"))
    server.new_game()
    server.play("peg Ann 1")
    serving.eventually(lambda: server.pixels()[121] == "#994e00")  # reversed, and amber at 60%
    serving.cribpi("template", "--config", server.config, "--out", tmp_path / "mine.svg")
    assert len(ElementTree.parse(tmp_path / "mine.svg").findall(".//{*}circle[@class='hole']")) == 122


def test_every_released_command_keeps_its_flags():
    for name, flags in SURFACE["commands"].items():
        assert set(flags) <= {flag for parameter in main.commands[name].params for flag in parameter.opts}


def test_every_released_route_and_field_is_still_offered(server):
    """tests/web/test_openapi.py holds the server to this description."""
    api = server.ok("/api/openapi.json")
    routes = {f"{method.upper()} {path}" for path, methods in api["paths"].items() for method in methods}
    assert set(SURFACE["routes"]) <= routes
    for name, fields in SURFACE["fields"].items():
        schema = api["components"]["schemas"][name]
        assert set(schema.get("required", ())) <= set(fields) <= set(schema["properties"]) or (
            name in ("State", "Imported") and set(fields) <= set(schema["properties"])
        ), name
    assert [server.request(path).status for path in ("/", "/board")] == [200, 200]


def test_the_released_python_names():
    assert (cribpi.score_hand("2H 4H 6H 8H QS"), cribpi.score_hand("2H 4H 6H 8H QS", crib=True)) == (4, 0)
    for cards, kind, code in (
        ("1X", cribpi.Unreadable, "unknown_card"),
        ("55555", cribpi.Refusal, "fifth_card"),
    ):
        with pytest.raises(kind) as caught:
            cribpi.score_hand(cards)
        assert (caught.value.code, str(caught.value)) == (code, code)
    assert re.fullmatch(r"\d+\.\d+\.\d+", cribpi.__version__)
