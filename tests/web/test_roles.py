"""Every route against every role. The routes come from the app, so a new one is the owner's until it is listed here."""

import re

import pytest

from tests.support.phones import a_guest, an_owner
from tests.support.serving import STRANGER

FOR_STRANGERS = """
    GET /  GET /board  GET /join  POST /api/join  GET /api/state  GET /api/events  GET /api/leds  GET /api/leds/events
    GET /api/openapi.json  GET /dialogs/menu  GET /dialogs/sheet  GET /rules  GET /counter  GET /counter/practice
    GET /board/evening  GET /study  GET /study/position  GET /settings  GET /settings/choose  GET /static/1  GET /assets/1/1
    GET /assets/1/numerals.woff2
"""
FOR_GUESTS = """
    POST /api/games  POST /api/actions  POST /api/preferences  POST /api/simulator  POST /api/matches/1/resume
    POST /api/matches/1/throws  GET /api/matches/1.crib  GET /api/matches.crib  GET /api/results.csv
    GET /study/puzzle  POST /study/answers  GET /study/mistakes/1  GET /study/play
    GET /learn  POST /learn/start  GET /dialogs/card-points
    POST /api/results  GET /api/standings  POST /api/results/1/correct  POST /api/results/1/remove  POST /results/1/correct
    GET /results/new  GET /results/1  GET /standings  GET /evening  GET /evening/1  POST /evening/start  POST /evening/play
    POST /results/1/remove  POST /evening/1/last-round  POST /evening/1/next-round  POST /evening/1/arrive  POST /evening/1/leave  POST /evening/1/end
    GET /new  GET /new/setup  GET /dialogs/crib  GET /dialogs/count-for-me  POST /dialogs/count-for-me
    GET /new/rivalry  GET /invite  POST /opponent/hint  POST /demo/end  POST /camera/answer  POST /camera/photo
    GET /history  GET /history/1  GET /history/1/coach  GET /players  GET /players/1  GET /players/1/coach
    GET /dialogs/counting  GET /dialogs/seating  GET /dialogs/scores  GET /dialogs/peg  GET /dialogs/count  GET /dialogs/hint
    GET /dialogs/touch  GET /dialogs/unrate  GET /dialogs/cards  GET /dialogs/throw  GET /dialogs/renege
    GET /dialogs/deal  POST /dialogs/deal
"""
PRIVATE_NAME = "Cornelia"


def listed(text):
    return set(re.findall(r"(GET|POST) (\S+)", text))


def routes(app):
    for rule in app.url_map.iter_rules():
        path = re.sub("<.*?>", "1", re.sub(r"<any\((\w+).*?>", r"\1", rule.rule))
        yield from ((method, path) for method in rule.methods - {"HEAD", "OPTIONS"})


def answer(app, method, path, headers):
    """A write is sent with no body, so that one which is let through changes nothing."""
    with app.test_client(use_cookies=False).open(path, method=method, headers=headers) as response:
        is_a_stream = response.mimetype == "text/event-stream"
        return response.status_code, next(response.iter_encoded(), b"") if is_a_stream else response.data


@pytest.fixture
def server(in_process):
    server = in_process()
    server.new_game(players=[PRIVATE_NAME, "Bob"])
    server.play("peg Ann 121")
    server.new_game()
    server.play("peg Ann 5")
    return server


@pytest.fixture
def app(server):
    return server._appliance.app


@pytest.mark.parametrize("role", ["stranger", "guest", "owner", "program", "this computer"])
def test_each_role_is_let_into_its_own_routes_and_no_others(server, app, role):
    every = set(routes(app))
    headers, expected = {
        "stranger": (STRANGER, listed(FOR_STRANGERS)),
        "guest": (a_guest(server), listed(FOR_STRANGERS + FOR_GUESTS)),
        "owner": (an_owner(server), every),
        "program": (STRANGER | {"Authorization": f"Bearer {server.key}"}, every),
        "this computer": ({}, every),
    }[role]
    assert {route for route in every if answer(app, *route, headers)[0] != 403} == expected
    gets = {route for route in every if route[0] == "GET"}
    assert {route for route in gets if answer(app, "HEAD", route[1], headers)[0] != 403} == expected & gets


def test_an_open_table_makes_strangers_guests_and_no_more(in_process):
    app = in_process(settings="[server]\nopen = true")._appliance.app
    let_in = {route for route in routes(app) if answer(app, *route, STRANGER)[0] != 403}
    assert let_in == listed(FOR_STRANGERS + FOR_GUESTS)


@pytest.mark.parametrize("role", ["stranger", "guest"])
def test_no_answer_shows_a_secret_to_a_role_that_may_not_have_it(server, app, role):
    headers = a_guest(server) if role == "guest" else STRANGER
    invitation, hotspot = server.ok("/api/invitation"), server.ok("/network/label")["hotspot"]
    secrets = [server.key, invitation["link"].rpartition("=")[2], hotspot["password"]]
    secrets += [f"{invitation['code'][:3]} {invitation['code'][3:]}", *[PRIVATE_NAME] * (role == "stranger")]
    for method, path in routes(app):
        body = answer(app, method, f"{path}?view=keeper", headers)[1]
        assert [each for each in secrets if each.encode() in body] == [], path


def test_a_guests_pages_offer_nothing_that_would_be_refused(server, app):
    guest, allowed = a_guest(server), {path for _, path in listed(FOR_STRANGERS + FOR_GUESTS)}
    for path in (path for method, path in listed(FOR_STRANGERS + FOR_GUESTS) if method == "GET"):
        html = answer(app, "GET", path, guest)[1].decode(errors="replace")
        offered = re.findall(r'(?:<a [^>]*href|data-go|data-post|data-upload)="(/[^"?#]*)', html)
        assert {re.sub(r"\d+", "1", each) for each in offered} <= allowed, path


def test_a_stranger_is_told_how_to_join_and_a_guest_who_may_do_it(server):
    page, guest = server.request("/history", headers=STRANGER), a_guest(server)
    assert (page.status, b'data-post="/api/join"' in page.body) == (403, True)
    assert server.request("/api/matches.crib", headers=STRANGER).code == (403, "not_joined")
    assert server.request("/api/backup", headers=guest).code == (403, "owners_only")
    assert b"Only an owner can do that" in server.request("/network", headers=guest).body


def test_the_end_of_a_game_shows_a_stranger_nothing_of_earlier_games(server):
    server.play("peg Ann 121")
    pages = [server.request("/", headers=each).body for each in (STRANGER, a_guest(server))]
    assert [b"all time" in page for page in pages] == [False, True]


def test_a_guest_changes_no_past_game_no_tally_and_no_choice_about_the_camera(server):
    guest, game = a_guest(server), {"players": ["Len", "Ida"], "earlier_wins": [214, 209]}
    for _same in range(2):
        server.ok("/api/games", game, guest)
    server.ok("/api/preferences", {"camera": False}, guest)
    for path, body in [
        ("/api/games", game | {"earlier_wins": [0, 999]}),
        ("/api/preferences", {"camera": True}),
        ("/api/matches/1/resume", {}),
    ]:
        assert server.request(path, body, guest).code == (403, "owners_only")
    assert server.ok("/api/matches/2/resume", {}, guest)["sides"][0]["score"] == 5
