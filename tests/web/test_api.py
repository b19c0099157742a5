import csv
import io
import re

import pytest

from tests.support.talk import DEAL, PLAY

PEG = {"type": "peg", "seat": 0, "points": 1}


@pytest.fixture
def server(in_process):
    return in_process()


def test_the_state_before_any_game(server):
    state = server.state()
    assert (state["revision"], state["phase"], state["sides"], state["winner"]) == (0, "setup", [], None)
    assert server.request("/api/actions", server.submission(PEG)).code == (422, "no_game")


def test_the_state_in_play(server):
    server.new_game()
    state = server.play("starter 5 / play Ann 7, Bob 8")
    expected = {
        "revision": 4, "phase": "play", "dealer": 1, "turn": 0, "count": 15, "winner": None, "warnings": [], "faults": [],
        "sides": [{"score": 0, "back": 0, "skunk": 0}, {"score": 2, "back": 0, "skunk": 0}], "call": "Bob: fifteen two",
    }  # fmt: skip
    assert {key: state[key] for key in expected} == expected
    assert state["entries"][-1] == {"entry": 3, "action": {"type": "play", "seat": 1, "card": "8"}}
    assert (state["match"]["wins"], state["match"]["winner"]) == ([0, 0], None)


def test_the_end_of_a_game_and_its_undo(server):
    server.new_game(variant="five-card", games=3)
    state = server.play("peg Bob 30 / peg Ann 99")
    assert (state["phase"], state["winner"], state["match"]["wins"]) == ("over", 0, [1, 0])
    assert state["sides"] == [{"score": 61, "back": 3, "skunk": 0}, {"score": 30, "back": 0, "skunk": 1}]
    assert server.act({"type": "undo"})["match"]["wins"] == [0, 0]


def test_a_renege_is_a_warning_until_it_is_settled(server):
    server.new_game()
    [warning] = server.play("starter 5 / play Ann K, Bob Q, Ann 5, Ann 2, Bob 3")["warnings"]
    assert warning == {"code": "renege", "seat": 1, "message": "Bob could have played the 3 at 25."}
    assert server.play("renege stands")["warnings"] == []


def test_an_amendment_that_does_not_fit_names_the_entry_and_changes_nothing(server):
    server.new_game()
    before = server.play(PLAY)
    amend = {"type": "amend", "entry": 2, "action": {"type": "play", "seat": 0, "card": "A"}}
    reply = server.request("/api/actions", server.submission(amend))
    assert (reply.code, reply.json["error"]["entry"], server.state()) == ((422, "no_longer_fits"), 6, before)
    assert len(server.act({**amend, "rewind": 6})["entries"]) == 5


def test_a_queued_tap_follows_only_the_tap_before_it(server):
    server.new_game(id="game")
    assert server.new_game(id="game")["revision"] == 1
    server.ok("/api/actions", {"id": "a", "after": "game", "action": PEG})
    server.act(PEG)
    assert server.request("/api/actions", {"id": "b", "after": "a", "action": PEG}).code == (409, "stale")
    assert server.ok("/api/actions", {"id": "a", "revision": 99, "action": PEG})["sides"][0]["score"] == 2


def test_events_come_at_once_and_on_every_change(serve):
    server = serve()
    events = server.listen()
    assert events.next()["revision"] == 0
    assert server.new_game() == events.next()
    assert server.act(PEG) == events.next()
    events.close()


def test_bad_requests_are_refused_with_their_cause_and_change_nothing(serve):
    server = serve()
    before = server.new_game()

    def tap(action=PEG, **fields):
        return {"id": "x", "revision": 1, "action": action, **fields}

    for body, status, words in [
        (b"", 400, "could not be read"),
        (b"\xff", 400, "could not be read"),
        (b"[" * 2000, 400, "nested more than 16"),
        (b'{"id": "\\ud800", "revision": 1, "action": {"type": "go"}}', 400, "surrogate"),
        (b'{"id": "x", "revision": NaN, "action": {"type": "go"}}', 400, "could not be read"),
        (b" " * 70_000, 413, "larger than 64 KB"),
        (tap(id="x\n"), 400, "$.id"),
        (tap(id="x" * 65), 400, "$.id"),
        (tap(revision="1"), 400, "$.revision"),
        (tap(revision=None), 400, "“revision” or “after”"),
        (tap(revision=2**63), 409, "had moved on"),
        (tap({**PEG, "points": True}), 400, "$.action.points"),
        (tap({**PEG, "points": 1.0}), 400, "$.action.points"),
        (tap({**PEG, "pionts": 1}), 400, "pionts"),
        (tap({**PEG, "points": 2**63}), 422, "1 to 121"),
        (tap({**PEG, "seat": -1}), 422, "no such seat"),
        (tap({"type": "starter", "card": "1X"}), 400, "“1X” is not a card"),
        (tap({"type": "starter", "card": 5}), 400, "card as text"),
        (tap({"type": "amend", "entry": 1, "action": {"type": "undo"}}), 400, "undo"),
    ]:
        reply = server.request("/api/actions", body)
        assert (reply.status, words in reply.json["error"]["message"]) == (status, True), reply.body
    assert server.request("/api/actions", b"{}", {"Content-Type": "text/plain"}).code == (415, "not_json")
    assert server.request("/api/actions").code == (405, "wrong_method")
    assert server.state() == before


def test_odd_addresses_give_no_500(serve):
    server = serve()
    server.new_game()
    server.play(DEAL)
    huge = 10**30
    for path in (f"/history/{huge}", f"/history?before={huge}", "/history/1?game=-1", f"/players/{huge}", "/invite?seat=9",
                 f"/dialogs/deal?entry={huge}", "/dialogs/deal?game=7", "/dialogs/hint?claim=-9&flush=9", "/new/rivalry","/?seating=player99", "/dialogs/peg?seat=-1", "/dialogs/renege", "/dialogs/x",
                 "/api/state?view=seat9", "/counter?cards=%ff%00", "/join?key=%c3%a9", f"/api/matches/{huge}.crib"):  # fmt: skip
        assert server.request(path).status < 500, path


def test_nothing_hints_at_muggins(server):
    """Two claims of 4, one right and one short by 4, look the same but for their cards."""
    seen = []
    for last_card in "QJ":
        match = server.new_game(missed="muggins")["match"]["id"]
        server.play(
            f"starter 2 / end play / hand Ann 5 K 9 {last_card}".replace("9 J", "3 J") + " / show Ann claim 4"
        )
        pages = [
            server.request(path).body.decode()
            for path in ("/", "/board", "/dialogs/sheet", "/dialogs/deal?entry=6", f"/history/{match}")
        ]
        assert "Muggins!" in pages[0]
        assert not [page for page in pages if "ifteen" in page or "missed," in page]
        seen.append({key: server.state()[key] for key in ("sides", "call", "warnings", "phase", "turn")})
    assert seen[0] == seen[1]
    assert server.play("muggins Bob")["sides"][1]["score"] == 4


def test_a_game_in_progress_gets_no_review(server):
    server.new_game()
    server.play(DEAL)
    server.ok("/api/matches/1/throws", {"game": 1, "deal": 1, "seat": 0, "cards": ["K", "9"]})
    assert b"Luck of the cut" not in server.request("/history/1?game=1").body
    server.play("peg Ann 121")
    assert b"Luck of the cut" in server.request("/history/1").body


@pytest.mark.parametrize(("language", "delimiter"), [("en", ","), ("pl", ";")])
def test_results_open_in_a_spreadsheet_with_names_as_text(server, language, delimiter):
    for players in (["=1+1", 'Łucja "Lu", Jr'], ["007", "May 5"]):
        server.new_game(players=players)
        server.play("peg Bob 80 / peg Ann 121")
    body = server.request(f"/api/results.csv?lang={language}").body
    rows = list(csv.reader(io.StringIO(body.decode("utf-8-sig"), newline=""), delimiter=delimiter))
    assert body.startswith(b"\xef\xbb\xbf")
    assert [row[3] for row in rows[1:]] == ["'=1+1", 'Łucja "Lu", Jr', "'007", "'May 5"]
    assert [row[5:] for row in rows[1:3]] == [
        ["121", "1", "0", "3", "41", "1"],
        ["80", "0", "1", "0", "-41", "1"],
    ]


def test_only_the_present_scripts_may_be_kept_by_a_phone(serve):
    server = serve()
    script = re.search(r'src="(/assets/\w+/js/\w+\.js)"', server.request("/").body.decode())[1]
    replies = [server.request(path) for path in (script, re.sub(r"/assets/\w+", "/assets/older", script))]
    assert [(reply.status, reply.headers["Cache-Control"]) for reply in replies] == [
        (200, "max-age=31536000, immutable"),
        (200, "no-cache"),
    ]
    assert server.request("/assets/older/../assets.py").status == 404


@pytest.mark.parametrize(
    "path", ["/opponent/hint", "/records/tally", "/camera/answer", "/network/join", "/api/nowhere"]
)
def test_a_route_that_a_script_calls_gives_its_errors_as_json(in_process, path):
    server = in_process()
    server.new_game()
    assert "message" in server.request(path, {"revision": 1}).json["error"]
