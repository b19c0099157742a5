import re
import sys

import pytest

from cribpi.rules import actions as do
from cribpi.rules.dealing import deal_from
from cribpi.rules.refusals import Refusal
from cribpi.rules.setup import Setup
from cribpi.table import adviser
from cribpi.table.modes.dealt import DealtMode
from cribpi.table.submissions import Submission
from cribpi.words.names import card_text
from tests.support import solo
from tests.support.serving import eventually

SEED = "5eed"


@pytest.fixture
def make(in_process, monkeypatch):
    """Boards whose shuffle is known."""
    monkeypatch.setattr(
        "cribpi.storage.matches.secrets", type("Known", (), {"token_hex": lambda _size: SEED})
    )
    return lambda **options: in_process(constants=solo.NO_WAITING, **options)


@pytest.fixture
def server(make):
    return make()


def export(server, match=1):
    return server.request(f"/api/matches/{match}.crib").body.decode()


def refused(server, action):
    return server.request("/api/actions", server.submission(action)).code[1]


def is_a(kind):
    return lambda tap: tap["type"] == kind


@pytest.mark.sweep
@pytest.mark.parametrize("level", ["beginner", "steady", "strong"])
def test_every_strength_is_dealt_to_alike_and_plays_a_game_that_the_referee_agrees_with(server, level):
    solo.start(server, level, target=61)
    assert set(solo.dealt(server)) == set(map(str, deal_from(SEED, 1, 1).hands[0]))
    solo.play_until(server)
    assert server.scores() == solo.refereed(export(server), 61)
    assert (max(server.scores()), server.state()["warnings"]) == (61, [])


def test_no_card_reaches_a_page_or_an_export_before_it_would_be_seen(server):
    solo.start(server, dealer=1)
    (own, boards), starter = deal_from(SEED, 1, 1)
    paths = ["/", "/board", "/history/1", "/api/matches/1.crib", "/api/matches.crib", "/dialogs/sheet", "/dialogs/cards?view=keeper",
             "/api/state?view=keeper", "/api/state?view=watch", "/dialogs/deal", "/history/1/coach"]  # fmt: skip

    def shows(card, paths=paths):
        text = " ".join(server.request(path).body.decode() for path in paths)
        face = f'>{card_text(card)[:-1]}</span><i class=\\\\?"suit-{card.suit}'
        return bool(re.search(rf"\b{card}\b|{card_text(card)}|{face}", text)) or SEED in text

    assert all(map(shows, own)) and not any(map(shows, (*boards, starter)))
    assert not any(shows(card, ["/board", "/api/state?view=watch", "/api/matches.crib"]) for card in own)
    while (tap := eventually(lambda: solo.next_tap(server)))["type"] != "show_hand":
        entered = {each["action"].get("card") for each in server.state()["entries"]}
        assert [card for card in boards if shows(card)] == [card for card in boards if str(card) in entered]
        server.act(tap)
    assert sum(map(shows, boards)) == 4
    solo.play_until(server, is_a("throw"))
    assert all(shows(card, ["/dialogs/cards?view=keeper"]) for card in (*own, *boards, starter))


def test_only_the_persons_own_cards_can_be_entered(server):
    solo.start(server, dealer=1)
    (own, boards), _ = deal_from(SEED, 1, 1)
    own, boards = list(map(str, own)), list(map(str, boards))
    for action in ({"type": "starter", "card": "JH"}, {"type": "peg", "seat": 0, "points": 5}, {"type": "void_deal"},
                   {"type": "set_scores", "scores": [120, 0]}, {"type": "card", "card": "5"}, {"type": "next_deal"}):  # fmt: skip
        assert refused(server, action) == "against_the_board"
    for cards in ([own[0], boards[0]], [own[0], own[0]]):
        assert refused(server, {"type": "throw", "cards": cards}) == "not_in_hand"
    server.act({"type": "throw", "cards": own[:2]})
    assert refused(server, {"type": "play", "seat": 0, "card": own[0]}) == "not_in_hand"
    assert refused(server, {"type": "play", "seat": 1, "card": boards[0]}) == "against_the_board"
    solo.play_until(server, is_a("show_hand"))
    assert refused(server, {"type": "show_hand", "seat": 0, "points": 29}) == "against_the_board"
    assert (
        server.request("/api/matches/1/throws", {"game": 1, "deal": 1, "seat": 0, "cards": []}).status == 422
    )


@pytest.mark.parametrize("source", ["button", "camera"])
def test_the_buttons_and_the_camera_do_not_score(table, source):
    now = table.start(Setup(("Ann",), opponent="steady"))
    for tap in (do.Peg(0, 2), do.Starter(deal_from(now.stored.seed, 1, 1).starter)):
        with pytest.raises(Refusal):
            table.submit(Submission(tap, source))
    assert isinstance(table.now.mode, DealtMode)


def test_undo_goes_back_to_the_persons_own_choice_in_the_same_deal_and_unrates_for_good(server):
    solo.start(server, dealer=1)
    hand = solo.dealt(server)
    lead = solo.play_until(server, is_a("play"))
    before = server.state()["entries"]
    server.act(lead)
    eventually(lambda: solo.next_tap(server))
    assert "unrated" not in export(server)
    assert server.act({"type": "undo"})["entries"] == before
    server.act({"type": "undo"})
    assert (solo.dealt(server), "unrated" in export(server)) == (hand, True)
    assert server.act({"type": "throw", "cards": hand[4:]})["entries"][0]["action"] == before[0]["action"]
    assert (
        server.request("/api/matches/1/left-out", {"game": 1, "left_out": False}).code[1] == "stays_unrated"
    )


def test_a_hint_names_own_cards_with_a_reason_and_unrates(server):
    revision = solo.start(server)["revision"]
    assert server.request("/opponent/hint", {"revision": revision - 1}).status == 409
    assert "unrated" not in export(server)
    server.ok("/opponent/hint", {"revision": revision})
    assert (solo.screen(server).count("card hinted"), "unrated" in export(server)) == (2, True)
    server.act(solo.next_tap(server))
    assert "hinted" not in solo.screen(server)


@pytest.mark.thorough
def test_a_restart_in_mid_deal_changes_nothing(make):
    straight, restarted = make(), make()
    for server in (straight, restarted):
        solo.start(server, "strong", target=31)
    solo.play_until(straight)
    for _ in range(3):
        restarted.act(eventually(lambda: solo.next_tap(restarted)))
        restarted.restart()
    solo.play_until(restarted)
    assert export(restarted).partition("# Deal")[2] == export(straight).partition("# Deal")[2]


def test_the_board_calls_muggins_on_what_a_person_misses_and_plays_a_match(server):
    solo.start(server, target=61, games=3, missed="muggins", counts="checks")
    solo.play_until(server)
    assert ("muggins Board" in export(server), server.scores()[1]) == (True, 61)
    server.act({"type": "next_game"})
    assert set(solo.dealt(server)) == set(map(str, deal_from(SEED, 2, 1).hands[0]))


def test_its_games_are_apart_from_the_familys_even_from_a_person_called_board(server, make):
    server.new_game(players=["Board", "Ann"])
    server.play("peg Ann 121")
    server.ok("/api/games", {"players": ["Board"], "opponent": "beginner", "target": 31})
    solo.play_until(server)
    ranking, page = (server.request(path).body.decode() for path in ("/players", "/players/1"))
    assert re.findall(r"</b><small>/(\d+)", ranking) == ["1", "1"]
    assert re.search(r"Beginner</th><td>(0</td><td>1|1</td><td>0)</td>", page)
    other, everything = make(), server.request("/api/matches.crib").body
    assert (
        other.request("/api/import", everything, {"Content-Type": "application/octet-stream"}).json["added"]
        == 2
    )
    assert other.request("/api/matches.crib").body == everything
    assert other.request("/players").body.count(b'href="/players/') == 2


def test_a_deal_that_was_begun_on_another_board_is_dealt_again(server, in_process, monkeypatch):
    solo.start(server)
    solo.play_until(server, is_a("show_hand"))
    monkeypatch.setattr("cribpi.storage.matches.secrets.token_hex", lambda _size: "another")
    other = in_process()
    other.request("/api/import", export(server).encode(), {"Content-Type": "application/octet-stream"})
    other.ok("/api/matches/1/resume", {})
    eventually(lambda: "misdeal" in export(other))  # it is the board's move, made in its own time
    assert (eventually(lambda: solo.next_tap(other))["type"], "unrated" in export(other)) == ("throw", True)


@pytest.mark.parametrize(
    "setup",
    [{"variant": "five-card"}, {"players": ["A", "B", "C"]}, {"earlier_wins": [1, 2]}, {"players": []}],
)
def test_the_board_plays_six_card_against_one_person(server, setup):
    assert (
        server.request("/api/games", {"players": ["Ann"], "opponent": "steady", **setup}).code[1]
        == "opponent_rules"
    )


def test_an_engine_that_cannot_start_is_named_and_tried_again(server, monkeypatch):
    monkeypatch.setattr("cribpi.table.opponent.RETRY_SECONDS", 0.05)
    with monkeypatch.context() as broken:
        broken.setattr(adviser, "COMMAND", [adviser.COMMAND[0], "-c", ""])
        solo.start(server, "strong")
        assert eventually(lambda: server.state()["faults"])[0]["code"] == "no_adviser"
    solo.play_until(server, is_a("play"))
    eventually(lambda: not server.state()["faults"])


def test_a_slip_in_the_cribs_total_can_be_undone_until_the_next_throw(server):
    solo.start(server, missed="muggins", counts="checks")
    server.act(solo.play_until(server, is_a("show_crib")))
    solo.play_until(server, is_a("throw"))
    server.act({"type": "undo"})
    assert solo.next_tap(server) == {"type": "show_crib", "claim": 0}


def test_a_full_disk_on_the_boards_turn_is_told_and_the_game_goes_on_once_there_is_room(
    in_process, monkeypatch
):
    server = in_process(
        constants={"cribpi.table.opponent.PACE_SECONDS": 0, "cribpi.table.opponent.RETRY_SECONDS": 0.01}
    )
    solo.start(server, "beginner", dealer=0)
    database = server._appliance.store.database
    with database.lock:
        server.act(solo.next_tap(server))
        database.rows("PRAGMA query_only = ON")
    [fault] = eventually(lambda: server.state()["faults"])
    assert "Nothing can be saved" in fault["message"]
    database.rows("PRAGMA query_only = OFF")
    eventually(lambda: server.state()["count"] and not server.state()["faults"])


def test_an_engine_that_hangs_is_ended_and_told_of(in_process):
    hanging = [sys.executable, "-c", "import time; time.sleep(600)"]
    server = in_process(
        constants={"cribpi.table.adviser.COMMAND": hanging, "cribpi.table.adviser.PATIENCE_SECONDS": 0.05}
    )
    solo.start(server, "strong")
    assert eventually(lambda: server.state()["faults"])[0]["code"] == "no_adviser"


def test_undoing_a_throw_does_not_name_the_starter(server):
    solo.start(server, dealer=1)
    server.act(solo.next_tap(server))
    assert server.act({"type": "undo"})["call"].startswith("Back to before the throw")


def test_no_card_can_be_taken_back_once_the_boards_are_face_up(server):
    solo.start(server, dealer=1, counts="checks")
    server.act(solo.play_until(server, lambda tap: tap["type"] == "show_hand"))
    assert server.act({"type": "undo"})["phase"] == "show"
    assert server.request("/api/actions", server.submission({"type": "undo"})).code == (
        422,
        "nothing_to_undo",
    )
