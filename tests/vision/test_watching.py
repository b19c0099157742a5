"""From an MJPEG stream, through the real server, to the lights."""

import io
import os
import re
import signal
import sys
import time
import zipfile
from contextlib import closing
from itertools import pairwise
from random import Random

import cv2
import pytest

from cribpi.camera.events import ONE_LAYOUT
from cribpi.rules import history as histories
from cribpi.rules.setup import Setup
from cribpi_bridge.simulated_table.virtual_players import ActedDeal, Gesture
from cribpi_bridge.vision.capture.frames import Jpeg
from cribpi_bridge.vision.recognition.reader import Reader
from cribpi_bridge.vision.tracking.stills import take_still
from tests.support.filming import BRISK, Film, camera_process
from tests.support.photos import photo, saved
from tests.support.serving import cribpi, eventually
from tests.support.talk import as_json

OPENING = (("9H", None), ("7C", 0), ("8D", 1))


@pytest.fixture
def film():
    with closing(Film()) as film:
        yield film


@pytest.fixture
def server(serve, film):
    server = serve(settings=film.settings, prelude=BRISK)
    server.new_game()
    return server


def entered(server):
    text = server.request(f"/api/matches/{server.state()['match']['id']}.crib").body.decode()
    return " / ".join(line for line in text.splitlines() if line.startswith(("starter", "play")))


def lay_in_turn(server, film, cards):
    for card in cards:
        film.lay(card)
        eventually(lambda card=card: card[0] in entered(server))


def faults(server):
    return [(fault["part"], fault["code"]) for fault in server.state()["faults"]]


def in_view(server):
    reply = server.request("/camera/view")
    return reply.json["html"] if reply.status == 200 else ""


def watch_a_deal(server, film, deal, truth):
    """Returns the truth after it."""
    for action in deal.actions:
        truth = truth if truth.match.finished else histories.apply(truth, action)
    game, played = truth.match.game, [entry.action for entry in truth.entries]
    last_card = [gesture for gesture in deal.gestures if gesture.action][-1]
    for before_it, gesture in pairwise([None, *deal.gestures]):
        # Cards come faster here than hands can lay them, and the play, the show and the crib would be one layout.
        if before_it is last_card or gesture is deal.gestures[-1]:
            time.sleep(ONE_LAYOUT + 0.5)
        film.show(gesture)
        if gesture.action in played[-len(deal.actions) :]:
            before = server.state()["revision"]
            eventually(lambda before=before: server.state()["revision"] > before)
    eventually(lambda: (server.scores(), server.state()["phase"]) == (list(game.scores), game.phase))
    film.show(Gesture(0, 0, {card: None for gesture in deal.gestures for card in gesture.cards}))
    eventually(lambda: "No cards in view" in in_view(server))
    return truth


@pytest.mark.thorough
def test_a_whole_game_reaches_the_lights(server, film, serve):
    # Two deals. A third would put a card back on its own spot within seconds, which reads as uncovering it.
    setup, random, tapped = Setup(("Ann", "Bob"), 1, 61, head_start=(35, 39)), Random(5), serve()
    for each in (server, tapped):
        each.new_game(target=61, head_start=[35, 39])
    truth = histories.replay(setup, ())
    while not truth.match.finished:
        truth = watch_a_deal(
            server, film, ActedDeal(setup, truth.match.game.deal.dealer, random, mishaps=0), truth
        )
    assert truth.match.game.deal.number > 1
    tapped.act(*(as_json(entry.action) for entry in truth.entries))
    eventually(lambda: server.pixels() == tapped.pixels())
    assert len(set(server.pixels())) > 2


@pytest.mark.sweep
@pytest.mark.parametrize("tap_first", [True, False])
def test_a_card_that_is_tapped_and_seen_counts_once(server, film, tap_first):
    lay_in_turn(server, film, OPENING[:1])
    state = server.ok("/api/state?view=keeper")
    game = re.search('"game":"(.*?)"', state["page"]["html"])[1]
    tap = {
        "id": "habit",
        "seen": {"revision": state["revision"], "game": game},
        "action": {"type": "card", "card": "7", "seat": 0},
    }
    if tap_first:
        server.ok("/api/actions", tap)
        film.lay(OPENING[1])
        eventually(lambda: "7♣" in in_view(server))
    else:
        lay_in_turn(server, film, OPENING[1:2])
        server.ok("/api/actions", tap)
    lay_in_turn(server, film, OPENING[2:])
    assert entered(server) == f"starter 9H / play Ann {'7' if tap_first else '7C'}, Bob 8D"


@pytest.mark.thorough
@pytest.mark.skipif(sys.platform != "linux", reason="it finds the camera's process through /proc")
@pytest.mark.parametrize("killed", ["camera", "server"])
def test_nothing_is_lost_or_doubled_when_killed_in_mid_deal(server, film, killed):
    lay_in_turn(server, film, OPENING[:2])
    if killed == "camera":
        os.kill(camera_process(server), signal.SIGKILL)
        eventually(lambda: faults(server) == [("camera", "camera_stopped")])
        film.lay(OPENING[2])
    else:
        server.kill()
        film.lay(OPENING[2])
        server.start()
    eventually(lambda: server.scores() == [0, 2])
    lay_in_turn(server, film, [("6S", 0)])
    assert (entered(server), faults(server)) == ("starter 9H / play Ann 7C, Bob 8D, Ann 6S", [])


def test_a_card_that_is_undone_stays_out_while_it_lies_there(server, film):
    lay_in_turn(server, film, OPENING[:2])
    server.act({"type": "undo"})
    lay_in_turn(server, film, [("2S", 0)])
    assert entered(server) == "starter 9H / play Ann 2S"


def test_pictures_are_kept_only_when_asked_and_their_download_can_be_watched(server, film, tmp_path):
    lay_in_turn(server, film, OPENING[:1])
    assert server.request("/camera/this-deal.zip").status == 404
    server.ok("/camera/keep", {"keep": True})
    eventually(lambda: len(list((server.data / "pictures").glob("*/*.jpg"))) >= 3)
    lay_in_turn(server, film, OPENING[1:])
    (tmp_path / "deal.zip").write_bytes(server.request("/camera/this-deal.zip").body)
    assert b"play Ann 7C, Bob 8D" in zipfile.ZipFile(tmp_path / "deal.zip").read("game.crib")
    assert "play Ann 7C, Bob 8D" in cribpi("watch", tmp_path / "deal.zip", "--players", "Ann,Bob").stdout
    server.ok("/camera/keep", {"keep": False})
    eventually(lambda: not (server.data / "pictures").exists())


def test_the_kept_pictures_of_a_deal_outlast_an_outage(server, film):
    def kept():
        return set(zipfile.ZipFile(io.BytesIO(server.request("/camera/this-deal.zip").body)).namelist())

    server.ok("/camera/keep", {"keep": True})
    lay_in_turn(server, film, OPENING[:1])
    eventually(lambda: list((server.data / "pictures").glob("*/*.jpg")))
    before, process = kept(), camera_process(server)
    os.kill(process, signal.SIGKILL)
    eventually(lambda: server.state()["faults"])
    eventually(lambda: not server.state()["faults"])
    lay_in_turn(server, film, OPENING[1:2])
    assert (before < kept(), server.request("/camera/last-deal.zip").status) == (True, 404)


def test_a_photo_is_read_in_the_cameras_own_process(serve, film):
    server = serve(
        settings=film.settings,
        prelude="from cribpi_bridge.vision.processes import photo_reader\nphoto_reader.PATIENCE_SECONDS = 0",
    )
    eventually(lambda: in_view(server))
    reply = server.request(
        "/camera/photo?counter", saved(photo("5H 5C 5D 5S JH")), {"Content-Type": "application/octet-stream"}
    )
    assert "J♥" in reply.body.decode()


@pytest.mark.thorough
def test_a_stream_that_freezes_or_goes_is_named_and_tried_again(server, film):
    lay_in_turn(server, film, OPENING[:1])
    film.frozen = True
    eventually(lambda: faults(server) == [("camera", "camera_frozen")])
    film.close()
    eventually(lambda: faults(server) == [("camera", "no_stream")])
    with closing(Film(film.port)) as again:
        again.lay(*OPENING[:2])
        eventually(lambda: entered(server) == "starter 9H / play Ann 7C")
        assert faults(server) == []


SLOW_READER = """
import io
import os
import re
import signal
import sys, time
if "cribpi_bridge.vision.processes.camera_process" in sys.orig_argv:
    from cribpi_bridge.vision.tracking.tracker import Tracker
    look = Tracker.look

    def slowly(self, frame, now):
        if len(self.detections) == 1 and not hasattr(self, "has_slept"):
            self.has_slept = time.sleep(5)
        return look(self, frame, now)

    Tracker.look = slowly
"""


@pytest.mark.thorough
@pytest.mark.skipif(sys.platform != "linux", reason="it finds the camera's process through /proc")
@pytest.mark.parametrize("patience", [30, 2])
def test_a_slow_reading_is_waited_for_and_one_that_is_stuck_is_not(serve, film, tmp_path, patience):
    (tmp_path / "sitecustomize.py").write_text(SLOW_READER)
    limits = f"from cribpi_bridge.vision.processes import camera as c\nc.FROZEN_SECONDS, c.READING_SECONDS = 3, {patience}"
    server = serve(settings=film.settings, prelude=BRISK + limits, env={"PYTHONPATH": str(tmp_path)})
    server.new_game()
    lay_in_turn(server, film, OPENING[:1])
    first = camera_process(server)
    lay_in_turn(server, film, OPENING[1:2])
    assert (camera_process(server) == first) == (patience == 30)


def test_the_pi_camera_is_read_through_its_own_program(serve, film, tmp_path):
    film.lay(OPENING[0])
    (tmp_path / "frame.jpg").write_bytes(film.picture())
    program = tmp_path / "rpicam-vid"
    program.write_text(f"#!/bin/sh\nwhile cat '{tmp_path}/frame.jpg'; do sleep 0.15; done\n")
    program.chmod(0o755)
    server = serve(
        settings='[camera]\nsource = "pi"', env={"PATH": f"{tmp_path}{os.pathsep}{os.environ['PATH']}"}
    )
    server.new_game()
    eventually(lambda: entered(server) == "starter 9H")


def test_a_missing_webcam_is_named_until_the_camera_is_switched_off(serve):
    server = serve(settings='[camera]\nsource = "/dev/video99"')
    eventually(lambda: faults(server) == [("camera", "no_webcam")])
    server.ok("/api/preferences", {"camera": False})
    eventually(lambda: faults(server) == [])


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("spoil", "complaints"),
    [
        (lambda picture: picture, ()),
        (lambda picture: picture // 5, ("dark",)),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 4), ("blurred",)),
        (
            lambda picture: cv2.resize(picture, None, fx=0.55, fy=0.55, interpolation=cv2.INTER_AREA),
            ("coarse",),
        ),
        (
            lambda picture: cv2.copyMakeBorder(
                cv2.resize(picture, (704, 396), interpolation=cv2.INTER_AREA),
                0,
                324,
                0,
                576,
                cv2.BORDER_REPLICATE,
            ),
            ("small",),
        ),
    ],
    ids=["good", "dark", "blurred", "coarse", "small"],
)
def test_what_is_wrong_with_a_picture_is_named(film, spoil, complaints):
    film.lay(*OPENING)
    picture = spoil(Jpeg(film.picture()).whole())
    assert (
        take_still(picture, [each.height for each in Reader().read_at(picture, 1.6)]).complaints == complaints
    )
