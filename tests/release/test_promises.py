"""What each release stored still opens, and the names that the newest one documented are still offered.

A release's folder holds what it wrote, and settings that it took.
"""

import csv
import json
import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest
from click.testing import CliRunner

import cribpi
from cribpi.cli import main
from tests.support import serving, solo

FILE = {"Content-Type": "application/octet-stream"}


class Release:
    def __init__(self, folder):
        self.folder, self.export = folder, (folder / "export.crib").read_text(encoding="utf-8")
        self.answers = read(folder / "answers.json")


def read(path):
    return json.loads(path.read_text(encoding="utf-8"))


def each(name):
    """That file of every release that has one."""
    paths = sorted(Path(__file__).parent.glob(f"*/{name}"))
    return [pytest.param(path, id=path.parent.name) for path in paths]


def recording(key):
    """Runs a test for the releases whose answers have that key."""
    databases = [
        database for database in each("cribpi.db") if key in Release(database.values[0].parent).answers
    ]
    return pytest.mark.parametrize("release", databases, indirect=True)


@pytest.fixture(params=each("surface.json"))
def surface(request):
    return read(request.param)


@pytest.fixture(params=each("cribpi.db"))
def release(request):
    return Release(request.param.parent)


def as_far_as(released, present):
    """`present` without the fields that have been added since."""
    if isinstance(released, dict):
        return {name: as_far_as(value, present[name]) for name, value in released.items()}
    if isinstance(released, list):
        return [as_far_as(old, new) for old, new in zip(released, present, strict=True)]
    return present


def choices(schema):
    return {*schema.get("enum", ())}.union(*map(choices, schema.get("anyOf", ())))


def ratings(server):
    page = server.request("/players").body.decode()
    rows = re.findall(r'(?s)<bdi>(\w+)</bdi>.*?class="aside">(\d+)', page)
    return dict(rows)


@pytest.fixture
def server(in_process):
    return in_process()


@pytest.fixture
def upgraded(release, in_process, tmp_path):
    (tmp_path / "old" / "data").mkdir(parents=True)
    shutil.copy(release.folder / "cribpi.db", tmp_path / "old" / "data")
    return in_process(folder=tmp_path / "old")


def test_a_released_database_opens_whole(release, upgraded):
    assert as_far_as(release.answers["state"], upgraded.state()) == release.answers["state"]
    assert upgraded.request("/api/results.csv").body.decode().startswith(release.answers["results"])
    assert ratings(upgraded) == dict(release.answers["ratings"])
    exported = iter(upgraded.request("/api/matches.crib").body.decode().splitlines())
    with_entries = (match for match in release.export.split("Format: 1") if "# Deal" in match)
    lines = (line for match in with_entries for line in match.splitlines() if line)
    # The games of added versions take places in the finishing order too.
    assert [line for line in lines if not line.startswith("Finished") and line not in exported] == []
    assert upgraded.act({"type": "redo"})["sides"][1]["score"] == 10


def test_a_released_database_knows_its_own_export_and_typed_games(release, upgraded):
    typed = "Players: Dee, Eve\nDealer: Dee\nTarget: 61\nHead start: Eve 3\npeg Dee 61"
    done = upgraded.ok("/api/import", (release.export + typed).encode(), FILE)
    matches = release.export.count("Players:") + 1
    assert (done["added"], done["already_here"], done["differing"]) == (0, matches, 0)
    assert ratings(upgraded) == dict(release.answers["ratings"])


@recording("against_the_board")
def test_a_half_played_game_against_the_board_resumes_with_the_same_cards(release, upgraded):
    game = release.answers["against_the_board"]
    upgraded.ok(f"/api/matches/{game['match']}/resume", {})
    assert upgraded.scores() == game["scores"]
    assert re.findall(r'id="held-(\w+)"', solo.screen(upgraded)) == game["held"]


@recording("differences")
def test_each_waiting_or_replaced_match_becomes_another_version(release, upgraded):
    rows = upgraded.request("/api/results.csv").body.decode().removeprefix(release.answers["results"])
    added = [(row[3], row[5], row[10]) for row in csv.reader(rows.splitlines())]
    assert {name: score for name, score, _ in added} == {
        "Fay": "121", "Gus": "80", "Hal": "70", "Ida": "121", "Joanna": "121", "Kit": "99"
    }  # fmt: skip
    assert {rated for _, _, rated in added} == {"0"}
    assert upgraded.request("/history").body.count(b"another version") == 3


@recording("replaced")
def test_the_owner_is_told_once_of_each_waiting_or_replaced_name_and_tally(release, upgraded):
    figures = ["Joanna for Jo", "Hal 3, Ida 4", "Hal 5, Ida 4", "Fay 11, Gus 15", "Fay 10, Gus 12"]

    def told(path):
        return [each for each in figures if each in upgraded.request(path).body.decode()]

    assert told("/history") == figures
    upgraded.ok("/records/upgrade-news/seen", {})
    upgraded.restart()
    assert (told("/history"), told("/history/put-back")) == ([], ["Hal 5, Ida 4", "Fay 10, Gus 12"])


@recording("both")
def test_a_game_that_two_kept_versions_share_still_counts_once(release, server):
    export, results = (release.folder / "both.crib").read_bytes(), release.answers["both"]["results"]
    assert [server.ok("/api/import", export, FILE)[count] for count in ("differing", "already_here")] == [
        1,
        2,
    ]
    assert server.request("/api/results.csv").body.decode().count("\n") == results.count("\n")
    server.ok("/api/restore", (release.folder / "both.db").read_bytes(), FILE)
    assert server.ok("/api/import", export, FILE)["already_here"] == 2
    assert (server.request("/api/results.csv").body.decode(), ratings(server)) == (
        results,
        dict(release.answers["both"]["ratings"]),
    )


@pytest.mark.sweep
def test_a_released_export_opens_whole(release, serve):
    server = serve()
    assert server.command("import", release.folder / "export.crib").returncode == 0
    assert server.request("/api/results.csv").body.decode() == release.answers["results"]
    assert server.request("/api/matches.crib").body.decode() == "".join(
        "Format: 1" + match for match in release.export.split("Format: 1") if "# Deal" in match
    )


def test_a_released_backup_is_restored(release, server):
    server.stop()
    assert server.command("restore", release.folder / "cribpi.db").returncode == 0
    assert server.start().state()["sides"] == release.answers["state"]["sides"]


def test_a_released_backup_is_restored_from_a_phone(release, server):
    restored = server.ok("/api/restore", (release.folder / "cribpi.db").read_bytes(), FILE)
    assert restored["sides"] == release.answers["state"]["sides"]


@pytest.mark.sweep
def test_released_settings_and_their_layout_drive_the_board(release, in_process, tmp_path):
    shutil.copy(release.folder / "mine.toml", tmp_path)
    server = in_process(
        folder=tmp_path, settings=(release.folder / "settings.toml").read_text(encoding="utf-8")
    )
    server.new_game()
    server.play("peg Ann 1")
    serving.eventually(lambda: server.pixels()[121] == "#994e00")  # reversed, and amber at 60%
    serving.cribpi("template", "--config", server.config, "--out", tmp_path / "mine.svg")
    assert len(ElementTree.parse(tmp_path / "mine.svg").findall(".//{*}circle[@class='hole']")) == 122


def test_every_released_command_keeps_its_flags(surface):
    for name, flags in surface["commands"].items():
        assert set(flags) <= {flag for parameter in main.commands[name].params for flag in parameter.opts}


def test_every_released_route_and_field_is_still_offered(surface, server):
    """tests/web/test_openapi.py holds the server to this description."""
    api = server.ok("/api/openapi.json")
    routes = {f"{method.upper()} {path}" for path, methods in api["paths"].items() for method in methods}
    assert set(surface["routes"]) <= routes
    schemas = api["components"]["schemas"]
    for name, fields in surface["sent"].items():
        assert set(schemas[name].get("required", ())) <= set(fields) <= set(schemas[name]["properties"]), name
    for name, fields in surface["answered"].items():
        assert set(fields) <= set(schemas[name]["properties"]), name
    for place, values in surface["choices"].items():
        name, field = place.split(".")
        assert set(values) <= choices(schemas[name]["properties"][field]), place
    assert [server.request(path).status for path in ("/", "/board")] == [200, 200]


@pytest.mark.parametrize("requests", each("requests.json"))
def test_the_requests_that_made_a_released_database_get_the_same_answers(server, requests):
    for path, body, released in read(requests):
        answer = server.ok(path, body.encode(), FILE) if isinstance(body, str) else server.ok(path, body)
        answer["scores"] = [side["score"] for side in answer.get("sides", ())]
        assert as_far_as(released, answer) == released, (path, body)


@pytest.mark.parametrize("printed", each("printed.json"))
def test_released_commands_print_the_same_json(printed):
    for arguments, typed, released in read(printed):
        present = json.loads(CliRunner().invoke(main, arguments, input=typed).stdout)
        assert as_far_as(released, present) == released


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
