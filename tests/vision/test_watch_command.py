"""`cribpi watch`, on a film of the untidy table."""

import json
import os

import cv2
import pytest
from click.testing import CliRunner

from cribpi.cli import main
from cribpi.notation.reader import read_matches
from cribpi_bridge.simulated_table import drawn_deck
from tests.support.photos import TABLE
from tests.untidy.sitting import Sitting


@pytest.fixture(scope="module")
def filmed(tmp_path_factory):
    sitting, path = Sitting(4, "none"), tmp_path_factory.mktemp("film") / "deal.avi"
    deal = sitting.deals[0]
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 6, (1280, 720))
    for number in range(int(6 * deal.starter_due), int(6 * deal.truth[-1][0]) + 8):
        video.write(sitting.film.picture(number, 1))
    video.release()
    return str(path), deal


def watch(*arguments):
    return CliRunner().invoke(main, ["watch", *arguments])


def test_a_film_is_printed_as_a_game_that_can_be_read_back_and_the_lead_shows_the_dealer(filmed):
    path, deal = filmed
    [(_, history)] = read_matches(watch(path, "--players", "Ann, Bob").stdout)
    assert (history.match.game.scores, history.match.game.deal.dealer) == (
        deal.outcome.scores,
        deal.outcome.deal.dealer,
    )


@pytest.mark.thorough
def test_a_recording_in_two_files_is_one_game_and_a_missing_end_is_remarked_on(filmed, tmp_path):
    path, deal = filmed
    source, parts = cv2.VideoCapture(path), [str(tmp_path / f"{part}.avi") for part in (1, 2)]
    frames = int(source.get(cv2.CAP_PROP_FRAME_COUNT))
    for part, length in zip(parts, (frames // 3, frames - frames // 3), strict=True):
        video = cv2.VideoWriter(part, cv2.VideoWriter.fourcc(*"MJPG"), 6, (1280, 720))
        for _ in range(length):
            video.write(source.read()[1])
        video.release()
    done = watch(*parts, "--players", "Ann, Bob")
    [(_, history)] = read_matches(done.stdout)
    assert (history.match.game.scores, "could not be read" in done.stderr) == (deal.outcome.scores, False)
    os.truncate(parts[0], (tmp_path / "1.avi").stat().st_size // 2)
    done = watch(parts[0], "--players", "Ann, Bob")
    assert all("s of '1.avi' could not be read" in each for each in (done.stdout, done.stderr))


@pytest.mark.thorough
def test_a_wrong_dealer_is_marked_as_a_question(filmed):
    path, deal = filmed
    done = watch(path, "--players", "Ann,Bob", "--dealer", ("ann", "bob")[deal.outcome.deal.dealer], "--json")
    assert "I would have asked: Which is right?" in done.stderr
    assert sorted(json.loads(done.stdout)[0]["scores"]) == sorted(deal.outcome.scores)


@pytest.mark.parametrize(("cards", "message"), [("", "No cards were seen"), ("4C", "no deal began")])
def test_a_film_with_nothing_to_enter_says_why(tmp_path, cards, message):
    picture, path = drawn_deck.table(TABLE, (1280, 720)), str(tmp_path / "still.avi")
    for card in cards.split():
        drawn_deck.lay(picture, drawn_deck.face(card), 640, 570, 180, 3)
    video = cv2.VideoWriter(path, cv2.VideoWriter.fourcc(*"MJPG"), 6, (1280, 720))
    for _ in range(12):
        video.write(picture)
    video.release()
    assert message in watch(path, "--players", "Ann, Bob").stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--players", "Ann"], "two, three or four players"),
        (["--players", "Ann, Bob", "--dealer", "Cy"], "must be one of the players: Ann, Bob"),
        (["--players", "Ann, Bob"], "nothing.mp4"),
    ],
)
def test_bad_input_names_its_cause(arguments, message):
    done = watch("nothing.mp4", *arguments)
    assert (done.exit_code, message in done.stderr) == (1, True)
