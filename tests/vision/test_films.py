"""Films drawn so that each frame's grey level tells its number."""

import struct

import cv2
import numpy as np
import pytest

from cribpi.rules.refusals import Unreadable
from cribpi.words.problems import explain
from cribpi_bridge.vision.capture.films import Film

STEP = 4  # grey levels from one frame to the next


def filmed(path, rate=30, frames=60, size=(320, 180), codec="mp4v"):
    writer = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, cv2.VideoWriter.fourcc(*codec), rate, size)
    for number in range(frames):
        picture = np.full((size[1], size[0], 3), STEP * number + 10, np.uint8)
        picture[:, : size[0] // 10] = 255
        writer.write(picture)
    writer.release()
    return path


def numbers(film):
    return [round((np.median(frame.glance()) - 8.25) / STEP) for _, frame in film]


@pytest.mark.parametrize("rate", [3, 6, 24, 25, 29.97, 30, 60])
def test_there_are_six_frames_to_a_second_at_any_rate(tmp_path, rate):
    film = Film(filmed(tmp_path / "film.mp4", rate))
    times = [seconds for seconds, _ in film]
    assert film.seconds == pytest.approx(60 / rate, abs=0.01)
    assert times == [tick / 6 for tick in range(int(59 / rate * 6) + 1)]
    assert [number / rate for number in numbers(film)] == pytest.approx(times, abs=1.01 / rate)


def test_a_rate_that_varies_is_followed(tmp_path):
    data = filmed(path := tmp_path / "film.mp4").read_bytes()
    at = data.index(b"stts") - 4  # the table of the frames' durations, in an index that comes last
    (duration,) = struct.unpack_from(">I", data, at + 20)
    table = struct.pack(">I4s6I", 32, b"stts", 0, 2, 40, duration // 2, 20, duration * 2)
    data = bytearray(data[:at] + table + data[at + 24 :])
    for parent in (b"moov", b"trak", b"mdia", b"minf", b"stbl"):
        place = data.rindex(parent, 0, at) - 4
        struct.pack_into(">I", data, place, struct.unpack_from(">I", data, place)[0] + 8)
    path.write_bytes(data)
    assert numbers(Film(path)) == [0, 10, 20, 30, 40, 43, 45, 48, 50, 53, 55, 58]


def test_a_film_taken_upright_is_turned_as_the_phone_says(tmp_path):
    data = bytearray(filmed(path := tmp_path / "film.mov", frames=3).read_bytes())
    struct.pack_into(">5i", data, data.index(b"tkhd") + 44, 0, 1 << 16, 0, -1 << 16, 0)  # clockwise
    path.write_bytes(data)
    [(_, frame)] = Film(path)
    assert frame.whole().shape == (320, 180, 3) and frame.whole()[:20].min() > 230


def test_a_large_film_is_scaled_down(tmp_path):
    [(_, frame)] = Film(filmed(tmp_path / "film.mp4", frames=2, size=(3840, 2160)))
    assert (frame.glance().shape, frame.whole().shape) == ((90, 160), (720, 1280, 3))


def test_a_film_that_is_cut_short_gives_what_it_has(tmp_path):
    path = filmed(tmp_path / "film.avi", size=(640, 360), codec="MJPG")
    path.write_bytes(path.read_bytes()[: path.stat().st_size * 56 // 100])
    assert numbers(film := Film(path)) == [0, 5, 10, 15, 20, 25, 30]
    assert film.seconds_unread == pytest.approx(0.9, abs=0.15)


@pytest.mark.parametrize("name", ["12:30.mp4", "gra %d żółta.mp4"])
def test_any_name_will_do(tmp_path, monkeypatch, name):
    filmed(tmp_path / "film.mp4", frames=6).rename(tmp_path / name)
    monkeypatch.chdir(tmp_path)
    assert numbers(Film(name)) == [0, 5]


def test_what_is_not_a_film_is_named(tmp_path):
    files = {
        "empty.mp4": b"",
        "notes.txt": b"Ann 7C, Bob 8D\n" * 2000,
        "photo.jpg": cv2.imencode(".jpg", np.zeros((360, 640), np.uint8))[1].tobytes(),
        "no index.mp4": filmed(tmp_path / "film.mp4").read_bytes()[:2000],
        "sliver.mp4": filmed(tmp_path / "film.mp4", size=(4000, 8)).read_bytes(),
    }
    for name, data in files.items():
        (tmp_path / name).write_bytes(data)
    (tmp_path / "folder").mkdir()
    codes = []
    for name in ("missing.mp4", "folder", *files):
        with pytest.raises(Unreadable) as refused:
            Film(tmp_path / name)
        assert name in explain(refused.value)
        codes.append(refused.value.code)
    assert codes == ["no_film", "no_film", "empty_film", *["not_a_film"] * 4]


def test_it_reads_on_past_a_damaged_frame_and_says_how_much_is_lost(tmp_path):
    path = filmed(tmp_path / "film.mp4", size=(640, 360), codec="mp4v")
    whole, data = Film(path), bytearray(path.read_bytes())
    last = numbers(whole)[-1]
    middle = data.index(b"moov") // 2
    data[middle : middle + 512] = bytes(512)
    path.write_bytes(data)
    film = Film(path)
    assert (numbers(film)[-1], whole.seconds_unread) == (last, 0)
    assert 0 < film.seconds_unread < 1


def test_a_film_whose_index_lies_past_two_gibibytes(tmp_path):
    data = filmed(path := tmp_path / "film.mp4", frames=6).read_bytes()
    index, gap = data.index(b"moov") - 4, 2**31
    with path.open("wb") as file:  # sparse, so it takes no room
        file.write(data[:index] + struct.pack(">I4s", gap, b"free"))
        file.seek(index + gap)
        file.write(data[index:])
    assert numbers(Film(path)) == [0, 5]
