"""Frames from camera apps on loopback, good and bad, and from a stand-in for rpicam-vid."""

import hashlib
import logging
import os
import shutil
import ssl
import struct
import subprocess
import sys
import threading
import time
from base64 import b64encode
from contextlib import closing, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from itertools import chain, repeat
from logging.handlers import BufferingHandler
from urllib.request import parse_http_list, parse_keqv_list

import cv2
import numpy as np
import pytest
from PIL import Image

from cribpi.config.settings import load_settings
from cribpi.config.toml_files import ConfigError
from cribpi.words.faults import fault_text
from cribpi_bridge.failures import DeviceFailure
from cribpi_bridge.system.camera_checks import camera_checks
from cribpi_bridge.vision.capture import streams
from cribpi_bridge.vision.capture.addresses import stream_address
from cribpi_bridge.vision.capture.frames import Jpeg, Pixels, Undecodable, is_coarse
from cribpi_bridge.vision.capture.jpegs import split_jpegs
from cribpi_bridge.vision.capture.sources import frames_from
from tests.support.photos import saved


def jpeg(size=(320, 180), **options):
    return saved(Image.radial_gradient("L").resize(size).convert("RGB"), **options)


def claiming(width, height, **options):
    data = bytearray(jpeg(**options))
    struct.pack_into(">HH", data, data.index(b"\xff\xc2" if options else b"\xff\xc0") + 5, height, width)
    return bytes(data)


def head(kind, status=200, *more):
    return "\r\n".join([f"HTTP/1.0 {status} -", f"Content-Type: {kind}", *more, "", ""]).encode()


def part(data):
    return b"--next\r\nContent-Type: image/jpeg\r\n\r\n" + data + b"\r\n"


def endless(first, then):
    return chain([first], repeat(then))


GOOD, MJPEG = jpeg(), head("multipart/x-mixed-replace; boundary=next")


@pytest.fixture
def camera():
    """Starts an app that answers a request with the pieces that `reply` gives for it. Returns its host and port."""
    servers, ended = [], threading.Event()

    def start(reply, tls=None):
        class App(BaseHTTPRequestHandler):
            def do_GET(self):
                with suppress(OSError):
                    for piece in reply(self):
                        self.wfile.write(piece)
                        if ended.wait(0.005):
                            return

        servers.append(server := ThreadingHTTPServer(("127.0.0.1", 0), App))
        if tls:
            server.socket = tls.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        return f"127.0.0.1:{server.server_port}"

    yield start
    ended.set()
    for server in servers:
        server.shutdown()
        server.server_close()


def outcome(source):
    """How many frames came, and the fault that ended them."""
    frames = []
    with pytest.raises(DeviceFailure) as failed:
        frames.extend(frames_from(source))
    failure = failed.value
    assert "secret" not in fault_text("camera", failure.code, failure.detail) + repr(failure)
    return len(frames), failure.code


def with_secrets(place, scheme="http"):
    return f"{scheme}://admin:secret@{place}/secret/video?user=admin&pwd=secret"


@pytest.mark.parametrize(
    ("pieces", "frames", "code"),
    [
        pytest.param([MJPEG, part(GOOD), part(GOOD)], 2, "no_stream", id="hangs up"),
        pytest.param([head("image/jpeg"), GOOD, GOOD, GOOD], 2, "no_stream", id="bare JPEGs"),
        pytest.param([MJPEG, part(claiming(16000, 12000)), part(GOOD)], 1, "no_stream", id="one bad frame"),
        pytest.param([], 0, "no_stream", id="says nothing"),
        pytest.param([head("text/html", 503)], 0, "no_stream", id="busy"),
        pytest.param([head("text/html", 403)], 0, "wrong_login", id="forbidden"),
        pytest.param([head("text/html", 401, "WWW-Authenticate: NTLM")], 0, "wrong_login", id="odd login"),
        pytest.param([head("text/html", 404)], 0, "not_a_stream", id="wrong path"),
        pytest.param([head("text/html"), b"<html>"], 0, "not_a_stream", id="a page"),
        pytest.param([b"RTSP/1.0 400 Bad Request\r\n\r\n"], 0, "not_a_stream", id="RTSP's port"),
        pytest.param([head("image/jpeg"), GOOD], 0, "still_address", id="a still"),
        pytest.param([head("application/octet-stream"), GOOD], 0, "still_address", id="a nameless still"),
        pytest.param([head("image/png", 200, "Content-Length: 1"), b"."], 0, "still_address", id="a PNG"),
    ],
)
def test_a_stream_that_ends_has_its_cause_named(camera, pieces, frames, code):
    assert outcome(with_secrets(camera(lambda _: pieces))) == (frames, code)


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("first", "then", "code"),
    [
        pytest.param(b"HTTP/1.0 200 OK\r\nServer: ", b"x", "no_stream", id="dripping headers"),
        pytest.param(head("text/html"), b"<p>" * 9000, "not_a_stream", id="HTML"),
        pytest.param(MJPEG, b"", "camera_frozen", id="silence"),
        pytest.param(MJPEG + part(GOOD) + GOOD[:900], b"", "camera_frozen", id="stalls in a frame"),
        pytest.param(MJPEG + GOOD[:900], b"x", "bad_frames", id="dripping picture"),
        pytest.param(MJPEG, part(b"\xff\xd8\xff junk \xff\xd9"), "bad_frames", id="junk"),
        pytest.param(MJPEG, part(GOOD[:900] + b"\xff\xd9"), "bad_frames", id="halves"),
        pytest.param(MJPEG, part(claiming(16000, 12000)), "bad_frames", id="huge"),
        pytest.param(MJPEG + part(GOOD), part(jpeg((4000, 8))), "bad_frames", id="turns to slivers"),
    ],
)
def test_a_stream_that_goes_on_without_a_picture_is_given_up(camera, monkeypatch, first, then, code):
    monkeypatch.setattr(streams, "PATIENCE_SECONDS", 0.5)
    assert outcome(with_secrets(camera(lambda _: endless(first, then))))[1] == code


def test_a_slow_reader_is_not_the_streams_fault(camera, monkeypatch):
    monkeypatch.setattr(streams, "PATIENCE_SECONDS", 0.5)
    with closing(frames_from(f"HTTP://{camera(lambda _: endless(MJPEG, part(GOOD)))}/żywy obraz")) as frames:
        next(frames)
        time.sleep(0.6)
        assert [next(frames).whole().shape for _ in range(5)] == [(180, 320, 3)] * 5


def test_a_camera_that_is_off_is_named_by_its_host_alone():
    with ThreadingHTTPServer(("127.0.0.1", 0), BaseHTTPRequestHandler) as server:
        place = f"127.0.0.1:{server.server_port}"
    with pytest.raises(DeviceFailure) as failed:
        next(frames_from(with_secrets(place)))
    assert failed.value.args == ("no_stream", "127.0.0.1")


@pytest.mark.skipif(not shutil.which("openssl"), reason="openssl makes the certificate")
def test_a_self_signed_certificate_is_named(camera, tmp_path):
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=camera -keyout key.pem -out cert.pem"
    subprocess.run(command.split(), cwd=tmp_path, check=True, capture_output=True)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(tmp_path / "cert.pem", tmp_path / "key.pem")
    assert outcome(with_secrets(camera(lambda _: [MJPEG], tls), "https")) == (0, "untrusted_certificate")


def is_logged_in(request, kind):
    scheme, _, answer = request.headers.get("Authorization", "").partition(" ")
    if scheme != "Digest":
        return kind == "Basic" and answer == b64encode(b"admin:secret@/#").decode()

    def hashed(*words):
        return hashlib.new(kind.replace("-", ""), ":".join(words).encode()).hexdigest()

    said = parse_keqv_list(parse_http_list(answer))
    user, wanted = hashed("admin", "cam", "secret@/#"), hashed("GET", request.path)
    return said["response"] == hashed(user, "once", said["nc"], said["cnonce"], "auth", wanted)


@pytest.mark.parametrize("kind", ["Basic", "MD5", "SHA-256"])
def test_it_logs_in_and_tries_a_wrong_password_only_once(camera, kind):
    challenges, tries = ["WWW-Authenticate: Basic"], []
    if kind != "Basic":
        challenges += [f'WWW-Authenticate: Digest realm="cam", nonce="once", qop="auth", algorithm={kind}']

    def reply(request):
        tries.extend(request.headers.get_all("Authorization", []))
        return [MJPEG, part(GOOD)] if is_logged_in(request, kind) else [head("text/html", 401, *challenges)]

    place = camera(reply)
    assert outcome(f"http://{place}/video") == outcome(with_secrets(place)) == (0, "wrong_login")
    assert len(tries) == 1
    assert outcome(f"http://admin:secret%40%2F%23@{place}/video?channel=1") == (1, "no_stream")


def asking(kind, then):
    """A camera that wants a login, and answers the right one with `then`."""
    digest = f'Digest realm="cam", nonce="once", qop="auth", algorithm={kind}'
    refusal = head("text/html", 401, f"WWW-Authenticate: {'Basic' if kind == 'Basic' else digest}")
    return lambda request: then if is_logged_in(request, kind) else [refusal]


def redirection(place):
    return [head("text/html", 302, f"Location: http://{place}/video")]


LOGIN = "http://admin:secret%40%2F%23@"


@pytest.mark.parametrize("kind", ["Basic", "MD5"])
@pytest.mark.parametrize("after_login", [False, True])
def test_another_host_never_gets_the_password(camera, kind, after_login):
    heard = []

    def other(request):
        heard.append(request.headers.get("Authorization"))
        return asking(kind, [MJPEG, part(GOOD)])(request)

    away = redirection(camera(other).replace("127.0.0.1", "localhost"))
    place = camera(asking(kind, away) if after_login else lambda _: away)
    assert (outcome(f"{LOGIN}{place}/"), heard) == ((0, "wrong_login"), [None])


@pytest.mark.parametrize("kind", ["Basic", "MD5"])
def test_a_redirection_is_followed_before_and_after_the_login(camera, kind):
    stream = camera(lambda _: [MJPEG, part(GOOD)])
    login = camera(asking(kind, redirection(stream)))
    assert outcome(f"{LOGIN}{camera(lambda _: redirection(login))}/") == (1, "no_stream")


def test_a_proxy_in_the_environment_is_not_used(camera, monkeypatch):
    monkeypatch.setenv("http_proxy", f"http://{camera(lambda _: [head('text/html', 404)])}")
    for name in ("no_proxy", "NO_PROXY"):
        monkeypatch.delenv(name, raising=False)
    assert outcome(with_secrets(camera(lambda _: [MJPEG, part(GOOD)]))) == (1, "no_stream")


def test_a_malformed_header_does_not_put_the_address_in_the_log(camera):
    logged = BufferingHandler(100)
    logging.root.addHandler(logged)
    try:
        place = camera(lambda _: [head("multipart/x-mixed-replace", 200, "no colon"), part(GOOD)])
        assert outcome(with_secrets(place)) == (1, "no_stream")
    finally:
        logging.root.removeHandler(logged)
    assert logged.buffer == []


@pytest.mark.parametrize(
    "source",
    [
        "rtsp://admin:secret@127.0.0.1/video",
        "admin:secret@127.0.0.1/video",
        "127.0.0.1/video?pwd=secret",
        "http://admin:secret/x@127.0.0.1/video",
        "http://admin:x@secret#x@127.0.0.1/video",
        "http://127.0.0.1&pwd=secret",
        "http://[secret/video",
    ],
)
def test_a_source_that_cannot_be_used_is_never_quoted(source, tmp_path):
    assert stream_address(source) is None
    assert outcome(source) == (0, "bad_source")
    checks = repr(list(camera_checks(tmp_path, source)))
    assert "cannot be used" in checks and "secret" not in checks


def test_an_at_sign_after_the_host_is_not_taken_for_a_login():
    assert stream_address("http://127.0.0.1:81/video?pwd=top@secret").host == "127.0.0.1"


@pytest.mark.parametrize("line", ["source = http://h/secret", "sorce = “a:secret@h”", 'url = "h/?pwd=secret'])
def test_a_mistake_in_the_settings_does_not_quote_an_address(tmp_path, line):
    (path := tmp_path / "settings.toml").write_text(f"[camera]\n{line}\n", "utf-8")
    with pytest.raises(ConfigError, match="line 2") as mistake:
        load_settings(path)
    assert "secret" not in str(mistake.value)


@pytest.mark.parametrize("size", [1, 7, 100_000])
def test_pictures_are_cut_from_a_stream_however_it_arrives(size):
    with_thumbnail = jpeg(comment=jpeg((16, 16)))
    data = part(GOOD) + part(GOOD[:900]) + part(with_thumbnail) + GOOD + GOOD[:-1]
    pieces = (data[at : at + size] for at in range(0, len(data), size))
    assert list(split_jpegs(pieces)) == [GOOD, with_thumbnail, GOOD]


@pytest.mark.parametrize(
    "data",
    [b"", claiming(16000, 12000), claiming(4000, 3000, progressive=True), jpeg((4000, 8)), jpeg((1, 1))],
    ids=["empty", "huge", "large and progressive", "sliver", "dot"],
)
def test_an_absurd_frame_is_refused_by_its_header(data):
    with pytest.raises(Undecodable):
        Jpeg(data)


@pytest.mark.parametrize(
    ("size", "glance", "whole", "coarse"),
    [
        ((640, 480), (120, 160), (480, 640, 3), True),
        ((720, 1280), (160, 90), (1280, 720, 3), False),
        ((4032, 3024), (120, 160), (960, 1280, 3), False),
    ],
)
def test_a_frame_of_any_sensible_size_is_fitted(size, glance, whole, coarse):
    frame = Jpeg(jpeg(size))
    assert (frame.glance().shape, frame.whole().shape, is_coarse(frame.whole())) == (glance, whole, coarse)


def test_a_sliver_of_pixels_can_be_glanced_at():
    assert Pixels(np.zeros((8, 4000, 3), np.uint8)).glance().shape == (1, 160)


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
def test_the_module_is_asked_for_its_whole_sensor_and_a_fixed_focus(tmp_path, monkeypatch):
    (tmp_path / "frames").write_bytes(GOOD + jpeg((4000, 8)) + GOOD)
    (program := tmp_path / "rpicam-vid").write_text('#!/bin/sh\necho "$@" > options\ncat frames\n')
    program.chmod(0o755)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    assert outcome("pi") == (2, "no_camera_module")
    for option in ("--mode 1640:1232", "--quality 80", "--autofocus-mode manual"):
        assert option in (tmp_path / "options").read_text()


def test_a_missing_webcam_is_named(tmp_path):
    assert outcome(str(tmp_path / "video0")) == (0, "no_webcam")


def test_a_webcam_focuses_once(monkeypatch):
    settings, grabs = [], iter([True, True, False])

    class Webcam:
        def set(self, name, value):
            settings.extend([value] * (name == cv2.CAP_PROP_AUTOFOCUS))

        def grab(self):
            return next(grabs)

        def retrieve(self):
            return False, None

    monkeypatch.setattr(cv2, "VideoCapture", lambda *_: Webcam())
    monkeypatch.setattr("cribpi_bridge.vision.capture.sources.FOCUSING_SECONDS", 0)
    assert (outcome("0"), settings) == ((0, "no_webcam"), [1, 0])
