"""Results from other tables, the standings, and spreadsheets."""

import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest

from cribpi_web.http.server import THREADS
from tests.support.in_process import Threaded
from tests.support.phones import a_guest
from tests.support.serving import STRANGER, eventually

BYTES = {"Content-Type": "application/octet-stream"}
HEADER = "Date,Player 1,Score 1,Player 2,Score 2\n"
NOTEBOOK = HEADER + "2026-03-14,Len,121,Ida,88\n2026-03-14,Len,121,Ida,88\n2026-04-02,Zoë,97,Ida,121\n"


@pytest.fixture
def server(in_process):
    return in_process()


def result(players, scores, **more):
    return {"id": uuid.uuid4().hex, "players": players.split(), "scores": scores, **more}


def standings(server, query=""):
    return [tuple(row.values()) for row in server.ok(f"/api/standings{query}")]


def test_a_result_leaves_the_game_on_the_table_alone_and_counts_in_no_average(server):
    server.new_game()
    before = server.play("starter 5 / play Ann 7")
    server.ok("/api/results", result("Ann Bob", [121, 88]))
    assert server.state() == before
    assert standings(server) == [(1, "Ann", 1, 3, 1, 1, 33), (2, "Bob", 1, 0, 0, 0, -33)]
    assert server.play("play Bob 8")["sides"][1]["score"] == 2
    with server._appliance.site.archive.league() as league:
        assert league.careers[1].wins == 1 and league.careers[1].totals.average("pone_hand") is None


def test_a_tap_is_answered_while_more_results_wait_than_the_server_had_threads(in_process):
    server, phones = in_process(kind=Threaded), THREADS + 2
    server.new_game()
    queue = server._appliance.site.turns
    with ThreadPoolExecutor(phones) as pool:
        with queue.lock:
            bodies = [result("Len Ida", [121, 90 + phone]) for phone in range(phones)]
            sent = [pool.submit(server.ok, "/api/results", body) for body in bodies]
            eventually(lambda: queue._slots._taken == phones)
            assert server.play("peg Ann 2")["sides"][0]["score"] == 2
        assert all(each.result()["added"] for each in sent)


def test_points_come_first_then_wins_then_spread_and_full_ties_share_a_place(server):
    for players, scores in [("A X", [121, 90]), ("A X", [121, 90]), *[("B X", [121, 120])] * 3,
                            ("C X", [121, 91]), ("D X", [121, 91]), ("E X", [61, 30]), ("F X", [121, 100])]:  # fmt: skip
        server.ok("/api/results", result(players, scores, another=True))
    assert [(row[0], row[1], row[3]) for row in standings(server)] == [
        (1, "B", 6), (2, "A", 6), (3, "E", 2), (4, "C", 2), (4, "D", 2), (6, "F", 2), (7, "X", 0),
    ]  # fmt: skip


def test_both_dates_are_included_and_optional(server):
    for day in (13, 14, 15):
        server.ok("/api/results", result("Len Ida", [121, 100], date=f"2026-03-{day}"))
    queries = ("", "?from=2026-03-14", "?from=&to=2026-03-14", "?from=2026-03-14&to=2026-03-14")
    assert [standings(server, query)[0][2] for query in queries] == [3, 2, 2, 1]
    assert server.request("/api/standings?from=March").code == (400, "bad_date")


def test_the_same_game_from_both_players_or_sent_twice_counts_once(server):
    first = result("Len Ida", [121, 88])
    answers = [server.ok("/api/results", each) for each in (first, first, result("ida LEN", [88, 121]))]
    assert ([each["added"] for each in answers], standings(server)[0][2]) == ([True, True, False], 1)


def test_a_game_that_was_played_on_the_board_is_not_added_again(server):
    server.new_game()
    server.play("peg Bob 100 / peg Ann 121")
    assert not server.ok("/api/results", result("Ann Bob", [121, 100]))["added"]


@pytest.mark.parametrize(
    ("players", "scores", "code"),
    [
        *(
            ("Len Ida", scores, "result_scores")
            for scores in ([121, 121], [120, 88], [130, 88], [121, -1], [61, 88])
        ),
        ("Len Ida Ann", [121, 88], "result_players"),
    ],
)
def test_an_impossible_result_is_refused_and_leaves_no_player_behind(server, players, scores, code):
    assert server.request("/api/results", result(players, scores)).code == (422, code)
    assert server._appliance.site.archive.names() == {}


def test_partners_share_a_result(server):
    server.ok("/api/results", result("Len Ann Ida Bob", [121, 100]))
    assert {row[1]: row[3] for row in standings(server)} == {"Len": 2, "Ida": 2, "Ann": 0, "Bob": 0}


def test_a_guest_mends_tonights_results_and_only_an_owner_older_ones(server):
    guest = a_guest(server)
    assert server.request("/api/results", result("Len Ida", [121, 88]), STRANGER).status == 403
    old, new = (
        server.ok("/api/results", result("Len Ida", [121, 88], **day), guest)["match"]
        for day in ({"date": "2020-01-01"}, {})
    )
    assert server.request(f"/api/results/{old}/remove", {}, guest).code == (403, "owners_only")
    server.ok(f"/api/results/{old}/remove", {})
    server.ok(f"/api/results/{new}/correct", {"scores": [100, 121]}, guest)
    assert standings(server) == [(1, "Ida", 1, 2, 1, 0, 21), (2, "Len", 1, 0, 0, 0, -21)]


@pytest.mark.parametrize("download", ["/api/results.csv", "/api/results.csv?lang=pl", "/api/matches.crib"])
def test_a_download_adds_nothing_at_home_and_gives_the_same_standings_elsewhere(server, in_process, download):
    server.ok("/api/import", NOTEBOOK.encode(), BYTES)
    server.ok("/api/results", result("=Len Ann Ida Bob", [61, 30]))
    server.new_game()
    server.play("peg Bob 100 / peg Ann 121")
    saved, before, other = server.request(download).body, standings(server), in_process()
    assert (server.ok("/api/import", saved, BYTES)["added"], standings(server)) == (0, before)
    assert [other.ok("/api/import", saved, BYTES)["added"] for _time in range(2)] == [5, 0]
    assert {row[1]: row for row in standings(other)} == {row[1]: row for row in before}


def test_a_spreadsheet_from_before_a_rename_adds_nothing(server):
    server.ok("/api/import", NOTEBOOK.encode(), BYTES)
    server.new_game()
    server.play("peg Bob 100 / peg Ann 121")
    files = [NOTEBOOK.encode(), server.request("/api/results.csv").body]
    for player in range(1, 6):
        server.ok(f"/api/players/{player}/rename", {"name": f"Number {player}"})
    before = standings(server)
    assert [server.ok("/api/import", each, BYTES)["added"] for each in files] == [0, 0]
    assert standings(server) == before


@pytest.mark.parametrize(
    "saved",
    [
        NOTEBOOK.encode("utf-8-sig"),
        NOTEBOOK.replace(",", "\t").replace("\n", "\r\n").encode("utf-16"),
        ("Holiday cup;;;;\n;;;;\n" + NOTEBOOK.replace(",", ";").replace("\n", "\n;;;;\n")).encode(),
        NOTEBOOK.replace("2026-03-14", "14/3/2026").replace("2026-04-02", "2/4/2026").encode(),
        NOTEBOOK.replace("2026-03-14", "3/14/26").replace("2026-04-02", '"April 2, 2026"').encode(),
        NOTEBOOK.upper().replace(",", ", ").encode(),
        NOTEBOOK.replace("\n", ",a note\n").replace("121", "121.0").encode(),
    ],
)
def test_a_notebook_as_people_save_it_is_the_same_notebook(server, saved):
    assert server.ok("/api/import", saved, BYTES)["added"] == 3
    assert server.ok("/api/import", NOTEBOOK.encode(), BYTES)["added"] == 0


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("3/4/2026,Len,121,Ida,88", "2026-04-03"),
        ("2026-03-14,Len,121,,88", "“Player 2” is empty"),
        ("2026-03-14,Len,112,Ida,88", "112–88 is no final score"),
        ("26-03-14,Len,121,Ida,88", "26-03-14"),
        ("2026-03-14,Ann & Bob,121,Len,88", "several people"),
        ("2026-03-14,Len,won,Ida,88", "won"),
        ('2026-03-14,"Len,121,Ida,88', "quotation mark"),
    ],
)
def test_a_doubtful_row_is_refused_with_its_line_and_cause_and_nothing_is_added(server, row, cause):
    message = server.request("/api/import", (NOTEBOOK + row).encode(), BYTES).json["error"]["message"]
    assert "ine 5" in message and cause in message
    assert standings(server) == []


def test_an_evening_survives_a_kill_and_is_in_the_backup(serve, in_process):
    server, other = serve(), in_process()
    server.ok("/evening/start", {"players": ["Len", "Ida", "Ann", "Bob"]})
    for opponent in ("Ida", "Ann", "Bob"):
        server.ok("/api/results", result(f"Len {opponent}", [121, 88]))
    server.ok("/evening/1/next-round", {"after": 1})

    def evening(board):
        return (
            board.request("/evening")
            .body.decode()
            .partition('<div id="evening"')[2]
            .partition("organising")[0]
        )

    before = evening(server)
    assert "Round 2 of 9" in before and "+33" in before
    server.kill()
    other.ok("/api/restore", server.start().request("/api/backup").body, BYTES)
    assert evening(server) == evening(other) == before


def test_a_stranger_sees_the_evening_and_its_invitation_only_when_an_owner_asks(server):
    def on_tv():
        page = server.request("/board/evening", headers=STRANGER).body.decode()
        return "Len" in page, "Scan to join" in page

    server.ok("/evening/start", {"players": ["Len", "Ida", "Ann"]})
    server.ok("/api/invitation")
    seen = [on_tv()]
    for path, is_on in (("1/tv", True), ("invitation", True), ("invitation", False)):
        server.ok(f"/evening/{path}", {"on": is_on})
        seen.append(on_tv())
    assert seen == [(False, False), (True, False), (True, True), (True, False)]


def first_pairing(server):
    server.ok("/evening/start", {"players": ["Len", "Ida", "Ann", "Bob"]})
    site = server._appliance.site
    ids = site.evenings.newest().open_pairings[0].players
    return " ".join(site.archive.names()[player] for player in ids), {"round": 1, "players": ids}


def games_played(server):
    return [row[2] for row in standings(server)]


def test_a_pairing_takes_a_game_that_is_here_already_and_refuses_a_second_score(server):
    names, _lit = first_pairing(server)
    server.ok("/api/games", {"players": names.split()})
    server.act({"type": "set_scores", "scores": [121, 100]})
    assert not server.ok("/api/results", result(names, [121, 100], round=1))["added"]
    assert server.request("/api/results", result(names, [121, 99])).code == (409, "other_result")
    assert (games_played(server), len(server._appliance.site.evenings.newest().outcomes)) == ([1, 1], 1)


def test_a_game_on_the_lit_board_is_resumed_counts_once_and_can_be_corrected(server):
    names, lit = first_pairing(server)
    server.ok("/evening/play", lit)
    match = server.act({"type": "peg", "seat": 1, "points": 100})["match"]["id"]
    assert server.request("/api/results", result(names, [121, 100])).code == (409, "on_the_lit_board")
    server.ok("/api/games", {"players": ["Cy", "Dee"]})
    server.ok("/evening/play", lit)
    assert server.scores() == [0, 100]
    server.act({"type": "peg", "seat": 0, "points": 121})
    said = server.ok(f"/results/{match}/correct", {"scores": [90, 121]}, a_guest(server))["say"]
    assert "New places" in said and standings(server)[0] == (1, names.split()[1], 1, 3, 1, 1, 31)


def test_a_removed_result_does_not_come_back_with_an_import_or_double_elsewhere(server, in_process):
    other = in_process()
    other.ok("/api/results", result("Len Ida", [121, 88]))
    server.ok(f"/api/results/{server.ok('/api/results', result('Len Ida', [121, 88]))['match']}/remove", {})
    server.ok("/api/results", result("Len Ida", [121, 88]))
    server.ok("/api/import", server.request("/api/results.csv").body, BYTES)
    other.ok("/api/import", server.request("/api/matches.crib").body, BYTES)
    assert games_played(server) == games_played(other) == [1, 1]


def test_a_game_that_arrives_after_its_result_counts_once(server, in_process):
    other = in_process()
    server.new_game()
    server.play("peg Bob 100 / peg Ann 121")
    for download in ("results.csv", "matches.crib"):
        assert other.ok("/api/import", server.request(f"/api/{download}").body, BYTES)["added"] == 1
    assert games_played(other) == [1, 1]


def test_a_short_year_is_in_the_past(server):
    server.ok("/api/import", (HEADER + "14/3/75,Len,121,Ida,88").encode(), BYTES)
    assert len(standings(server, "?from=1975-03-14&to=1975-03-14")) == 2


def test_only_an_owner_reopens_an_evening_of_another_day_and_it_stays_off_the_tv(server, monkeypatch):
    first_pairing(server)
    for what in ("tv", "end"):
        server.ok(f"/evening/1/{what}", {"on": True})
    assert b"Len" in server.request("/board/evening").body
    monkeypatch.setattr("cribpi_web.evening.pages.this_evening", lambda: "2100-01-01")
    assert server.request("/evening/1/end", {"on": False}, a_guest(server)).code == (403, "owners_only")
    server.ok("/evening/1/end", {"on": False})
    assert b"Len" not in server.request("/board/evening").body
