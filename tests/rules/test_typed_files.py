"""A file that somebody typed reads as they meant it, or the line and the cause are named."""

from io import BytesIO

import pytest
from msgspec.structs import replace

from cribpi import score_hand
from cribpi.notation.files import read_file
from cribpi.notation.reader import read_matches
from cribpi.notation.record import Record
from cribpi.rules.history import replay
from cribpi.rules.refusals import Unreadable
from cribpi.rules.setup import Setup
from cribpi.words.language import _
from cribpi.words.problems import explain
from cribpi_web.http.languages import LANGUAGES, speaking
from tests.support.records import read_records, write_record
from tests.support.talk import DEAL, PLAY, actions

HEADER = "Players: Ann, Bob / Dealer: Bob"


def read(lines):
    [record] = read_records(lines.replace(" / ", "\n"))
    return record


@pytest.mark.parametrize(
    ("lines", "scores"),
    [
        (f"Play to: 61 / {HEADER} / peg Bob 65", (0, 61)),
        (f"{HEADER} / {DEAL} / next deal / starter J", (9, 19)),
        (f"{HEADER} / starter 2 / misdeal / next deal / cut J", (0, 2)),
        (f"{HEADER} / {DEAL} / next deal / next deal / starter J", (7, 21)),
        (
            f"{HEADER} / Deal 1 / {DEAL} / Deal 2: Ann deals / peg Ann 1 / Deal 3 / Cut: jack of hearts",
            (8, 21),
        ),
        (f"{HEADER} / starter 5 / play Ann K, Bob Q, Ann 2 22", (0, 0)),
        (f"{HEADER} / starter 5 / play Ann 7 7, Bob eight of clubs for 15, Ann 9 (24), Bob 7 = 31", (3, 7)),
        (f"{HEADER} / starter 5 / play Ann K, Bob Q, Ann 5, Bob 2 2", (0, 2)),
        (f"{HEADER} / starter 2 / play Ann K, Bob Q, Ann 9, Bob 3, Ann 4, Bob 6, Bob 5 / show Ann", (3, 5)),
        (f"{HEADER} / Games: 3 / Game 1 / peg Ann 121 / Game 2 / peg Bob 4", (0, 4)),
    ],
)
def test_what_people_type(lines, scores):
    record = read(lines)
    assert replay(record.setup, record.actions).match.game.scores == scores
    assert read_records(write_record(record)) == [record]


def test_an_export_that_passes_a_deal_twice_keeps_its_meaning():
    record = Record(Setup(("Ann", "Bob"), 1), tuple(actions(f"{DEAL} / next deal / starter J")))
    assert read_records(write_record(record)) == [record]


@pytest.mark.parametrize(
    ("typed", "players"),
    [
        ("Ann and Bob", ("Ann", "Bob")),
        ("Ann, Bob and Cy", ("Ann", "Bob", "Cy")),
        ("Ann, Bob, and Cy", ("Ann", "Bob", "Cy")),
        ("Ann v Bob", ("Ann", "Bob")),
        ("Ann & Henry V", ("Ann", "Henry V")),
        ('Ann, "Mum and Dad"', ("Ann", "Mum and Dad")),
        ("Ann, and", ("Ann", "and")),
        ("Tom & Sue, Ann", ("Tom & Sue", "Ann")),
    ],
)
def test_lists_of_players(typed, players):
    assert read(f"Players: {typed} / Dealer: Ann").setup.players == players


@pytest.mark.parametrize(
    "typed",
    [
        "2026-03-14",
        "20260314",
        "2026-W11-6",
        "2026/3/14",
        "14/03/2026",
        "3/14/2026",
        "14.03.2026",
        "Saturday, March 14th, 2026",
        "14 marca 2026 r.",
    ],
)
def test_dates(typed):
    assert read_records(f"Players: Ann, Bob\nDealer: Bob\nDate: {typed}")[0].date == "2026-03-14"


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_set_up_pages_own_labels(language):
    labels = [
        ("Players", "Ann, Bob"), ("deals", "Bob"), ("Variant", "Five-card"), ("Play to", "91"), ("Games in the match", "3"),
        ("Who deals the next game", "Take turns"), ("Flush", "off"), ("Nobs", "off"), ("Stinkhole", "on"),
        ("Missed points", "Muggins"), ("Head start", "Ann 5"), ("Wins on wood", "Ann 214, Bob 209"),
    ]  # fmt: skip
    with speaking(language):
        record = read(" / ".join(f"{_(label)}: {_(value)}" for label, value in labels))
    assert record.setup == Setup(
        ("Ann", "Bob"), 1, 91, 3, "five-card", False, False, "muggins", "alternate", (5, 0), True
    )
    assert record.earlier_wins == (214, 209)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (f"Skunk line: 91 / {HEADER}", "Line 1: I do not know the setting “Skunk line:”."),
        (f"House rules: no flush / {HEADER}", "Line 1: I do not know the setting “House rules:”."),
        ("Players: Ann and Bob v Cy and Dee / Dealer: Ann", "Line 1: List the players in playing order"),
        (
            "Players: Ann, Bob vs Cy, Di / Dealer: Ann",
            "Line 1: List the players in playing order, with commas between. Partners",
        ),
        (
            f"Pub night / First to 61 / {HEADER}",
            "Line 2: “First to 61” is only a title, and sets no rule. Write “Target: 61”",
        ),
        (f"Five-card crib / {HEADER}", "Line 1: “Five-card crib” is only a title"),
        (
            f"Best of three / {HEADER}",
            "Line 1: “Best of three” is only a title, and sets no rule. Write “Games: 3”",
        ),
        (f"No flushes! / {HEADER}", "Line 1: “No flushes!” is only a title"),
        (f"Gramy do 61 / {HEADER}", "Line 1: “Gramy do 61” is only a title"),
        (f"{HEADER} / starter 5 / end play / show Ann 10", "Line 5: Write “points 10”"),
        (
            f"{HEADER} / {DEAL} / Dealer: Ann / starter 5",
            "Line 9: With a colon, “Dealer:” starts a new game. To say who deals next, write “dealer Ann”.",
        ),
        (f"{HEADER} / Date: March 2026", "Line 3: “March 2026” is not a whole date."),
        (f"{HEADER} / starter 5 / play Ann K, Bob Q, Ann 2 23", "Line 4: The count here is 22, not 23."),
        (f"{HEADER} / starter 5 / play Ann K, Bob Q, Ann 22", "Line 4: “22” is not a card."),
        (f"{HEADER} / starter 5 / play Ann K / Deal 2", "Line 5: This cannot be the start of deal 2"),
        (
            f"{HEADER} / {DEAL} / peg Ann 2 / next deal",
            "Line 10: The points above could be from the last deal or from deal 2.",
        ),
    ],
)
def test_what_could_be_misread_is_named(lines, message):
    with pytest.raises(Unreadable) as caught:
        read(lines)
    assert explain(caught.value).startswith(message)


@pytest.mark.parametrize(
    ("cards", "points"),
    [
        ("3C 4D 5H KS cut 5D", 12),
        ("Jack 5 5 4 6", 16),
        ("JH 5C 5D 5S (5H)", 29),
        ("(5H) JH 5C 5D 5S", 29),
        ("5H | JH 5C 5D 5S", 29),
        ("JH [5H] 5C 5D 5S", 29),
        ("[JH] [5C] [5D] [5S] [5H]", 29),
        ("[J♥,6♠,5♣,4♣] 6♥", 15),
        ("0♦J♥Q♠A♣9♦", 4),
        ("cut: 5H, jack of hearts, five of clubs, five of spades and five of diamonds", 29),
    ],
)
def test_hands_in_words(cards, points):
    assert score_hand(cards) == points


@pytest.mark.parametrize(
    "title",
    [
        "Friday 19:30",
        "First to 121, no muggins",
        "# First to 61",
        "Trip to Leeds, 5 to 7 May",
        "Game 1: Friday",
        "Event: Christmas",
        "Score sheet: Ann v Bob",
        "From https://example.org",
    ],
)
def test_a_title_may_hold_a_colon(title):
    assert read(f"{title} / {HEADER}") == read(HEADER)


def test_a_title_may_repeat_the_header():
    assert read(f"Five card crib, first to 61 / {HEADER} / Variant: five-card").setup.target == 61


@pytest.mark.parametrize(
    ("lines", "warning"),
    [
        (
            f"{PLAY} / show Ann / show Bob / crib K K 9 A",
            "Line 7: These cards are never counted. If they were, add “show crib”.",
        ),
        (
            f"{PLAY} / show Ann / next deal / peg Ann 1",
            "Line 6: These cards are never counted. If they were, add “show Bob”.",
        ),
        (
            "starter 4 / end play / show Ann points 19",
            "Line 5: No hand is worth 19, but it is pegged as written.",
        ),
    ],
)
def test_what_is_read_as_written_but_looks_like_a_slip_is_pointed_out(lines, warning):
    typed, exported = [], []
    [(record, _)] = read_matches(f"{HEADER} / {lines}".replace(" / ", "\n"), typed.append)
    list(read_matches(write_record(replace(record, uid="a")), exported.append))
    assert ([explain(each)[: len(warning)] for each in typed], exported) == ([warning], [])


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "utf-16-le", "utf-32"])
@pytest.mark.parametrize("remark", ["# remark\n", "# \fpage\n"])
def test_a_name_may_come_late_in_a_large_file(encoding, remark):
    data = (remark + "# remark\n" * 50_000 + "Players: Zoë, René\nDealer: Zoë\n").encode(encoding)
    [(record, _)] = read_file(BytesIO(data))
    assert record.setup.players == ("Zoë", "René")


@pytest.mark.parametrize("at", range(199_998, 200_005))
def test_a_letter_across_the_end_of_what_is_judged_is_read_whole(at):
    remarks = ("# remark\n" * 22_220).ljust(at - len("Players: "), "\n")
    data = f"{remarks}Players: Łłłucja, Bob\nDealer: Bob\n".encode()
    [(record, _)] = read_file(BytesIO(data))
    assert record.setup.players == ("Łłłucja", "Bob")


def test_a_late_name_in_a_code_page_is_refused_until_the_encoding_is_named():
    data = ("# remark\n" * 50_000 + "Players: Zoë, René\nDealer: Zoë\n").encode("cp1252")
    with pytest.raises(Unreadable) as refused:
        list(read_file(BytesIO(data)))
    assert explain(refused.value).startswith("Line 50001: This is not utf-8 text.")
    [(record, _)] = read_file(BytesIO(data), "cp1252")
    assert record.setup.players == ("Zoë", "René")


def test_a_file_that_ends_in_half_a_character_is_refused():
    with pytest.raises(Unreadable) as refused:
        list(read_file(BytesIO("Players: Ann, Bob\nDealer: Bob\n".encode("utf-16")[:-1])))
    assert "this is not utf-16 text." in explain(refused.value).lower()


def test_a_short_file_may_end_as_dos_ended_it():
    [(record, _)] = read_file(BytesIO(b"Players: Ann, Bob\r\nDealer: Bob\r\n\x1a"))
    assert record.setup.players == ("Ann", "Bob")


def test_a_count_in_brackets_may_have_its_points():
    [(_, played)] = read_matches(
        "Players: Ann, Bob\nDealer: Bob\nstarter 2\nplay Ann 7, Bob 8 (15-2), Ann 8 (23-2), Bob 8 (31-8)"
    )
    assert played.match.game.scores == (2, 10)
