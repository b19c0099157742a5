"""`cribpi read`, and the server's side of a photo."""

import io
import json
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from cribpi.rules.refusals import Unreadable
from cribpi_bridge.vision.processes import photo_process
from cribpi_bridge.vision.processes.photo_reader import is_light
from cribpi_bridge.vision.recognition.reader import Reader
from tests.support.photos import heic, photo, saved
from tests.support.serving import cribpi

HAND = "5C 5D 5S JH 5H"
FILE = {"Content-Type": "application/octet-stream"}
WITHOUT_THE_EXTRA = "import sys; sys.modules['cv2'] = None"


@pytest.mark.thorough
def test_photos_as_phones_save_them(tmp_path):
    exif = Image.Exif()
    exif[0x0112] = 6  # to be turned clockwise
    files = {
        "plain.png": saved(photo(HAND), "PNG"),
        "with alpha.png": saved(photo(HAND).convert("RGBA"), "PNG"),
        "small.webp": saved(photo(HAND), "WEBP"),
        "iPhone.HEIC": heic(photo(HAND)),
        "no end marker.jpg": saved(photo(HAND))[:-2],
        "48 megapixels.JPG": saved(photo(HAND, (8000, 6000))),
        "on its side.jpeg": saved(photo(HAND).rotate(90, expand=True), exif=exif),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    lines = cribpi("read", "--json", *files, cwd=tmp_path).stdout.splitlines()
    read = {each["file"]: " ".join(card["card"] for card in each["cards"]) for each in map(json.loads, lines)}
    assert read == dict.fromkeys(files, HAND)


def test_each_bad_photo_is_named_and_the_rest_are_read(tmp_path):
    files = {
        "empty.jpg": b"",
        "cut short.jpg": saved(photo(HAND))[:9000],
        "huge.png": saved(Image.new("1", (9000, 9000)), "PNG"),
        "bare.jpg": saved(photo("")),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    done = cribpi("read", "missing.jpg", *files, cwd=tmp_path)
    assert (done.returncode, done.stdout) == (1, "bare.jpg: no cards\n")
    assert done.stderr.splitlines() == [
        "Error: missing.jpg: No such file or directory",
        "Error: empty.jpg: This is not a whole JPEG, HEIC, PNG or WebP picture.",
        "Error: cut short.jpg: This is not a whole JPEG, HEIC, PNG or WebP picture.",
        "Error: huge.png: This photo is too large. The most for its format is 70 megapixels.",
    ]


@pytest.mark.parametrize(
    ("data", "refusal"),
    [(b"not a photo", (400, "not_a_photo")), (saved(photo("")), (422, "no_cards_seen"))],
    ids=["text", "bare"],
)
def test_the_server_names_a_bad_photo_and_keeps_none(server, data, refusal):
    assert server.request("/camera/photo?counter", data, FILE).code == refusal
    assert not [path for path in server.data.rglob("*") if path.is_file() and data in path.read_bytes()]


def test_without_the_extra_it_says_how_to_get_it(serve):
    program = f"{WITHOUT_THE_EXTRA}\nfrom cribpi.cli import main; main()"
    done = subprocess.run([sys.executable, "-c", program, "read", "x.jpg"], capture_output=True, text=True)
    assert (done.returncode, "pip install 'cribpi[camera]'" in done.stderr) == (1, True)
    server = serve(prelude=WITHOUT_THE_EXTRA)
    server.new_game()
    assert server.play("peg Ann 2")["sides"][0]["score"] == 2
    assert b"data-photo" not in server.request("/counter").body


def refusal_of(data):
    with pytest.raises(Unreadable) as refused:
        photo_process.decode(data)
    return refused.value.code


@pytest.mark.sweep
@pytest.mark.parametrize("size", [(601, 450), (3300, 200)])
@pytest.mark.parametrize(
    "kind", [{}, {"optimize": True}, {"progressive": True}, {"restart_marker_rows": 1}], ids=str
)
def test_a_jpeg_may_lack_its_end_marker_but_none_of_its_picture(kind, size):
    data = saved(photo(HAND, size), quality=90, **kind)
    for lacking in (1, 2):
        assert np.array_equal(photo_process.decode(data[:-lacking]), photo_process.decode(data))
    assert {refusal_of(data[: len(data) * tenths // 10]) for tenths in range(10)} == {"not_a_photo"}


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "L", "I;16"])
def test_a_heic_is_turned_upright_and_scaled_down(mode):
    picture = Image.new("L", (2000, 200))
    picture.paste(255, (0, 0, 1000, 200))
    picture = (
        Image.fromarray(np.asarray(picture, np.uint16) * 257) if mode == "I;16" else picture.convert(mode)
    )
    exif = Image.Exif()
    exif[0x0112] = 6  # to be turned clockwise, which brings its left to the top
    decoded = photo_process.decode(heic(picture, exif=exif.tobytes()))
    assert decoded.shape == (1600, 160, 3)
    assert decoded[:700].min() > 230 and decoded[900:].max() < 25


def test_a_bad_heic_is_refused(monkeypatch):
    data = heic(photo(HAND, (400, 300)))
    assert {refusal_of(data[:length]) for length in (12, 200, len(data) // 2)} == {"not_a_photo"}
    monkeypatch.setitem(photo_process.ON_A_COMPUTER, "HEIC", 0.1)
    assert refusal_of(data) == "large_photo"


def test_only_a_heic_needs_its_library(monkeypatch):
    data = heic(Image.new("RGB", (64, 64)))
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    assert photo_process.decode(saved(Image.new("RGB", (64, 64), "blue")))[0, 0].argmax() == 0
    assert refusal_of(data) == "no_reader"


def test_only_a_jpeg_as_the_page_scales_it_is_light():
    small, large = Image.new("RGB", (1600, 64)), Image.new("RGB", (64, 1601))
    assert is_light(saved(small))
    assert not any(map(is_light, (saved(large), saved(small, "PNG"), heic(small), b"")))


def test_the_board_refuses_from_its_header_a_photo_that_it_has_no_memory_for(monkeypatch):
    Image.new("RGB", (3000, 2000)).save(large := io.BytesIO(), "WEBP", method=0)
    monkeypatch.setattr("PIL.WebPImagePlugin.WebPImageFile.load", None)
    outcome = photo_process.outcome_of(Reader(), large.getvalue())
    assert (outcome.problem.name, outcome.facts["megapixels"]) == ("large_photo", 4)
