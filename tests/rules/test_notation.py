from io import BytesIO
from pathlib import Path

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from cribpi.notation.files import read_file
from cribpi.notation.record import Record
from cribpi.rules.history import replay
from cribpi.rules.refusals import Refusal, Unreadable
from cribpi.rules.setup import Setup, checked
from cribpi.words.problems import explain
from tests.support.records import read_records, write_record
from tests.support.referee import Referee
from tests.support.talk import DEAL, NAMES, actions, from_json

EVERY_LINE = (Path(__file__).parents[1] / "games" / "every-line.crib").read_text(encoding="utf-8")
CLEAN = "Players: Zoë, Bob\nDealer: Bob\nTarget: 61\n\nstarter 5H\nplay Zoë 7, Bob 8\npeg Zoë 3\n"


def records_in(data, encoding=None):
    return [record for record, _ in read_file(BytesIO(data), encoding)]


def complaint(data, **options):
    with pytest.raises(Unreadable) as caught:
        records_in(data if isinstance(data, bytes) else data.encode(), **options)
    return explain(caught.value)


def test_every_kind_of_line_is_read_and_written_back():
    [record] = read_records(EVERY_LINE)
    assert write_record(record) == EVERY_LINE
    match = replay(record.setup, record.actions).match
    assert ([result.scores for result in match.results], match.game.scores) == ([(62, 40)], (0, 12))
    assert (len({type(action) for action in record.actions}), len(record.throws), record.left_out) == (
        18,
        1,
        {1},
    )


@pytest.mark.parametrize(("seats", "five_card"), [(2, False), (3, False), (4, False), (2, True)])
def test_random_games_round_trip(seats, five_card):
    setup = Setup(NAMES[:seats], variant="five-card" if five_card else "six-card")
    for seed in range(5):
        record = Record(setup, tuple(map(from_json, Referee(seed, seats, 121, five_card, suits=True).taps)))
        assert read_records(write_record(record) * 2) == [record, record]


_awkward = st.sampled_from(
    ["go", "crib", "Ann", "Ann 7", "7", "#1", 'A "B"', "a, b", "Players: x", "“q”", "nobs", "\ufeffx"]
)


@example(["Ann", "Ann 7"])
@given(st.lists(_awkward | st.text(min_size=1, max_size=8), min_size=2, max_size=2))
def test_any_names_round_trip(names):
    try:
        setup = checked(Setup(tuple(names), dealer=1, head_start=(3, 0)))
    except Refusal:
        assume(False)
    record = Record(
        setup, tuple(actions(f"{DEAL} / dealer Bob / peg Ann 7 / starter K / end play / hand Ann 7"))
    )
    assert records_in(write_record(record).encode()) == [record]


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("\n", "\n \n\n").encode(),
        CLEAN.replace(" ", "\u00a0").encode(),
        CLEAN.replace(",", ";").rstrip().encode(),
        CLEAN.replace("ë", "e\u0308").encode(),
        CLEAN.replace("starter", "STARTER")
        .replace("Dealer: Bob", "dealer : BOB")
        .replace("5H", "h5")
        .encode(),
        ("Christmas cribbage: play night\n=====\n" + CLEAN).encode(),
        ("Señor’s game\n" + CLEAN).encode("cp1252"),
        *(
            CLEAN.encode(name)
            for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252", "cp1250")
        ),
    ],
)
def test_however_it_was_saved_it_reads_the_same(saved):
    assert records_in(saved) == read_records(CLEAN)


@pytest.mark.parametrize(
    ("name", "page"), [("Michał", "cp1250"), ("Łucja", "cp1250"), ("Søren", "cp1252"), ("Наташа", "cp1251")]
)
def test_a_code_page_is_recognised(name, page):
    assert records_in(CLEAN.replace("Zoë", name).encode(page))[0].setup.players == (name, "Bob")


def test_an_encoding_can_be_named():
    saved = CLEAN.replace("Zoë", "Michał").encode("cp1250")
    assert records_in(saved, "cp1250")[0].setup.players == ("Michał", "Bob")
    assert records_in(saved, "cp1252")[0].setup.players == ("Micha³", "Bob")
    assert "utf-7" in complaint(CLEAN.encode("utf-7") + b"+2AA-", encoding="utf-7")
    assert "no text encoding called" in complaint(saved, encoding="rot13")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Bob 8", "Bob 1X", "Line 6: “1X” is not a card."),
        ("Bob 8", "Rob 8", "Line 6: “Rob 8” should start with a player: Zoë, Bob."),
        ("Bob 8", "Zoë 8", "Line 6: Bob plays next."),
        ("peg Zoë 3", "peg Zoë three", "Line 7: I expected a number, not “three”."),
        ("peg Zoë 3", "peg Zoë 3 4", "Line 7: I did not expect “4”."),
        ("peg Zoë 3", "what a hand", "Line 7: I do not understand “what a hand”."),
        ("peg Zoë 3", "Dealer: Zoë", "Line 7: With a colon, “Dealer:” starts a new game"),
        ("Target: 61", "Target: 20", "Line 3: The target must be from 31 to 121."),
        ("Target: 61", "Dealer: Zoë", "Line 3: “Dealer:” is given twice."),
        ("Target: 61", "Date: 01/02/2026", "Line 3: “01/02/2026” could be 2026-02-01 or 2026-01-02."),
        ("Players:", "Targt: 61\nPlayers:", "Line 1: I do not know “Targt:”. Did you mean “Target:”?"),
        ("Players:", "Target 61\nPlayers:", "Line 1: “Target 61” is above the game’s first header."),
        ("Players:", "Players Cy, Dee\npeg Cy 121\nPlayers:", "Line 1: “Players Cy, Dee” is above"),
        ("Players:", "Format: 2\nPlayers:", "Line 1: This file is from a newer cribpi."),
        ("Dealer: Bob\n", "", "Line 1: The game needs a “Dealer:” line"),
        (CLEAN, "", "There is no game in this file."),
    ],
)
def test_a_mistake_is_named_with_its_line(old, new, message):
    assert complaint(CLEAN.replace(old, new)).startswith(message)


def test_a_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("cribpi.notation.files.LARGEST_FILE", 4 << 20)
    assert "larger than 4 MB" in complaint(bytes((4 << 20) + 1))


@st.composite
def _damaged_files(draw):
    words = EVERY_LINE.replace("\n", " \n ").split(" ")
    for _ in range(draw(st.integers(1, 3))):
        words[draw(st.integers(0, len(words) - 1))] = draw(st.sampled_from(words) | st.text(max_size=4))
    return " ".join(words).encode()


@pytest.mark.thorough
@settings(max_examples=400)
@given(st.binary() | st.text().map(str.encode) | _damaged_files())
def test_any_file_gives_records_that_read_back_or_a_sentence(data):
    try:
        records = records_in(data)
    except Unreadable as problem:
        assert explain(problem)
    else:
        texts = [write_record(record) for record in records]
        assert [write_record(again) for again in read_records("".join(texts))] == texts
