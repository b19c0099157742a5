"""How a phone joins, and how an owner withdraws it."""

import os
import re
import time

import pytest

from cribpi.storage.folder import Folder
from cribpi_web.access import admission, invitations
from cribpi_web.access.admission import Admission, Denied, TooManyGuesses
from cribpi_web.roles import Role
from tests.support.phones import a_guest, an_owner, as_phone, key_of, may_score, path_of, role_of
from tests.support.serving import NO_HURRY, STRANGER, Listener

TICKET, OTHER_TICKET = {"ticket": "a-phone-that-is-asking"}, {"ticket": "another-phone-altogether"}
IPHONE = {"User-Agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 17_5 like Mac OS X) Safari/604.1"}


@pytest.fixture
def board(in_process):
    board = in_process(constants=NO_HURRY)
    board.new_game()
    return board


def press(server):
    for down in (True, False):
        server.ok("/api/simulator", {"button": 0, "down": down})
    time.sleep(0.05)  # sooner would be a bounce


def text_of(server, path, headers=None):
    return " ".join(re.sub("<.*?>", "", server.request(path, headers=headers).body.decode()).split())


def test_the_printed_link_makes_an_owner_and_the_printed_code_a_guest_for_good(server):
    joined = server.request(re.search(r"/join\?key=\w+", server.output)[0], headers=STRANGER)
    assert (joined.status, joined.headers["Location"]) == (303, "/")
    assert {"HttpOnly", "SameSite=Lax"} <= set(joined.headers["Set-Cookie"].split("; "))
    code = re.search(r"type (\d{3} \d{3})", server.command("join").stdout)[1]
    phones = as_phone(joined), as_phone(server.request("/api/join", {"code": code}, STRANGER))
    server.kill()
    server.start()
    assert [role_of(server, phone) for phone in phones] == ["owner", "guest"]
    assert not may_score(server, {**STRANGER, "Authorization": "Bearer guess"})
    assert os.name != "posix" or {
        (server.data / name).stat().st_mode & 0o077 for name in ("key", "phones")
    } == {0}


def test_a_code_that_is_printed_while_the_board_is_stopped_works_once_it_runs(board):
    board.stop()
    code = re.search(r"type (\d{3} \d{3})", board.command("join").stdout)[1]
    assert role_of(board.start(), as_phone(board.request("/api/join", {"code": code}, STRANGER))) == "guest"


def test_no_phones_key_is_in_a_backup_an_export_a_log_or_any_file(serve):
    server = serve("--installed")
    phones = [an_owner(server), a_guest(server)]
    for phone in phones:
        assert may_score(server, phone)
        server.play("peg Ann 121")
        server.request("/nowhere", headers=phone)
    handed_out = [server.request(f"/api/{each}").body for each in ("backup", "matches.crib", "results.csv")]
    server.stop()
    handed_out.append(server.output.encode())
    on_disk = [file.read_bytes() for file in server.data.rglob("*") if file.is_file()]
    assert not any(key_of(phone).encode() in each for phone in phones for each in handed_out + on_disk)
    assert not any(server.key.encode() in each for each in handed_out)


def test_an_installed_board_lets_nobody_in_just_because_it_has_started(in_process):
    assert in_process(installed=True).request("/api/join", {}, STRANGER).code == (403, "not_joined")


def test_a_phone_that_holds_the_boards_key_becomes_an_owner_without_noticing(board):
    old = STRANGER | {"Cookie": f"cribpi_key={board.key}"}
    assert may_score(board, old)
    new = as_phone(board.request("/", headers=old))
    assert (key_of(new) != board.key, role_of(board, new)) == (True, "owner")
    assert b"has joined" not in board.request("/").body
    assert as_phone(board.request("/", headers=new)) == new


def test_joining_again_adds_no_phone_and_takes_no_role_away(board):
    guest, owner, link = a_guest(board), an_owner(board), path_of(board.ok("/api/invitation")["link"])
    board.request(link, headers=owner)
    board.request(link, headers=guest)
    assert (role_of(board, owner), role_of(board, guest)) == ("owner", "guest")
    board.request(f"/join?key={board.key}", headers=guest)
    assert (role_of(board, guest), board.request("/phones").body.count(b'id="phone-')) == ("owner", 2)


def test_the_table_is_told_of_each_phone_and_an_owner_sees_them_in_plain_words(board):
    owner = an_owner(board)
    assert b"Phone 1 has joined as an owner" in board.request("/").body
    guest = a_guest(board, **IPHONE)
    assert b"Phone 2 has joined as a guest" in board.request("/").body
    board.request("/", headers=guest | {"Cookie": guest["Cookie"] + "; seating=player2"})
    page = text_of(board, "/phones", owner)
    assert "Phone 2 · iPhone Guest · plays as Bob Joined by invitation" in page
    assert "Phone 1 This phone Owner Joined with the board’s key" in page
    assert "Joined: Phone 2 · iPhone" in text_of(board, "/invite", owner)


def test_an_owner_promotes_one_phone_and_withdraws_another_which_cannot_come_back(board):
    owner, kept, dropped = an_owner(board), a_guest(board), a_guest(board)
    invitation = board.ok("/api/invitation")
    board.ok("/phones/2/make-owner", {}, owner)
    board.ok("/phones/3/withdraw", {}, owner)
    board.restart()
    assert [role_of(board, each) for each in (owner, kept, dropped)] == ["owner", "owner", "stranger"]
    assert board.request(path_of(invitation["link"]), headers=dropped).status == 403
    assert board.request("/api/join", {"code": invitation["code"]}, dropped).code == (403, "wrong_code")
    a_guest(board)
    assert board.request("/phones/3/withdraw", {}, owner).code == (409, "phone_gone")


def test_a_restore_brings_no_withdrawn_phone_back(board):
    guest, backup = a_guest(board), board.request("/api/backup").body
    board.ok("/phones/1/withdraw", {})
    board.ok("/api/restore", backup, {"Content-Type": "application/octet-stream"})
    assert role_of(board.restart(), guest) == "stranger"


def test_a_withdrawn_phones_open_stream_stops_showing_its_cards_and_keys(server):
    guest = a_guest(server)
    server.ok("/api/games", {"players": ["Ann"], "opponent": "beginner"})
    stream = Listener(server.port, "/api/events?view=keeper", f"cribpi.local\r\nCookie: {guest['Cookie']}")
    assert 'class="held"' in stream.next()["page"]["html"]
    server.ok("/phones/1/withdraw", {})
    while "Join to score" not in (html := stream.next()["page"]["html"]):
        pass
    stream.close()
    assert ('class="held' in html, "data-action" in html) == (False, False)


def test_renewing_the_key_withdraws_the_other_phones_and_the_old_label(server):
    owner, other, label = an_owner(server), a_guest(server), f"/join?key={server.key}"
    renewed = as_phone(server.request("/api/key", {}, owner))
    assert [role_of(server, each) for each in (owner, other, renewed)] == ["stranger", "stranger", "owner"]
    assert server.request(label, headers=STRANGER).status == 403
    assert server.command("join", "--renew").stdout.count(server.key) == 1
    assert not may_score(server.restart(), renewed)


@pytest.mark.parametrize(("hours", "status"), [(5.9, 200), (6.1, 403), (-1, 403)])
def test_an_invitation_lasts_for_an_evening_whatever_the_clock_does(board, monkeypatch, hours, status):
    code, then = board.ok("/api/invitation")["code"], time.time() + hours * 3600
    monkeypatch.setattr(invitations, "time", type("Clock", (), {"time": lambda: then}))
    assert (b"has ended" in board.request(f"/invite/news?of={code}").body) == (status == 403)
    assert board.request("/api/join", {"code": code}, STRANGER).status == status


def test_one_address_gets_five_guesses_even_across_a_restart(board):
    code = board.ok("/api/invitation")["code"]
    guesses = [board.request("/api/join", {"code": "x"}, STRANGER).status for _ in range(7)]
    assert guesses == [403] * 5 + [429] * 2
    disguised = STRANGER | {"X-Forwarded-For": "127.0.0.9"}
    assert board.restart().request("/api/join", {"code": code}, disguised).status == 429
    assert role_of(board, a_guest(board)) == "guest"


def test_twenty_wrong_guesses_end_an_invitation(tmp_path):
    door = Admission(Folder(tmp_path), open_to_all=False)
    invitation = door.invite()
    for guess in range(20):
        door.check_code(invitation.code, "the family")
        with pytest.raises((Denied, TooManyGuesses)):
            door.check_code("x", f"address {guess}")
    with pytest.raises(Denied):
        door.check_code(invitation.code, "the family")
    assert not door.is_invited(invitation.token)


def test_a_flood_of_guests_pushes_out_only_its_own(tmp_path, monkeypatch):
    monkeypatch.setattr(admission, "MOST_PHONES", 5)
    door = Admission(Folder(tmp_path), open_to_all=False)
    family = [door.add_phone(role, "key", "")[1] for role in (Role.GUEST, Role.OWNER)]
    for _ in range(10):
        door.add_phone(Role.GUEST, "invitation", "")
    assert (list(map(door.role_of, family)), len(door.phones)) == ([Role.GUEST, Role.OWNER], 5)


def test_on_a_full_disk_a_phone_can_join_and_a_withdrawal_is_refused_rather_than_forgotten(
    board, monkeypatch
):
    def full(*_arguments, **_options):
        raise OSError(28, "No space left on device")

    with monkeypatch.context() as disk:
        disk.setattr("cribpi_web.access.private_file.write_safely", full)
        guest = a_guest(board)
        assert board.request("/phones/1/withdraw", {}).code == (507, "not_saved")
    assert may_score(board, guest)
    assert role_of(board.restart(), guest) == "guest"


def test_with_the_list_of_phones_damaged_the_label_still_works(board):
    guest = a_guest(board)
    board.stop()
    (board.data / "phones").write_text('{"phones": [{"num')
    assert (role_of(board.start(), guest), role_of(board, an_owner(board))) == ("stranger", "owner")


def test_the_button_lets_in_the_one_phone_that_is_asking_as_a_guest_and_the_table_is_told(board):
    assert board.ok("/api/join", TICKET, STRANGER) == {"joined": False, "crowded": False}
    press(board)
    assert (board.scores(), b"That press let phone 1 join" in board.request("/").body) == ([0, 0], True)
    assert board.ok("/api/join", OTHER_TICKET, STRANGER)["buttons_in_use"]
    assert role_of(board, as_phone(board.request("/api/join", TICKET, STRANGER))) == "guest"
    press(board)
    assert (board.scores(), board.ok("/api/join", OTHER_TICKET, STRANGER)["joined"]) == ([1, 0], False)


def test_with_two_phones_asking_the_button_lets_in_neither_and_scores(board):
    board.ok("/api/join", TICKET, STRANGER)
    assert board.ok("/api/join", OTHER_TICKET, STRANGER) == {"joined": False, "crowded": True}
    press(board)
    assert (board.ok("/api/join", TICKET, STRANGER)["joined"], board.scores()) == (False, [1, 0])


def test_after_a_restart_a_game_that_is_pegged_by_button_still_lets_nobody_in(board):
    press(board)
    assert board.restart().ok("/api/join", TICKET, STRANGER)["buttons_in_use"]
    press(board)
    assert (board.ok("/api/join", TICKET, STRANGER)["joined"], board.scores()) == (False, [2, 0])
