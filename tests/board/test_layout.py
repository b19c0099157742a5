from importlib.resources import files

import pytest

from cribpi.config.layouts import BUILT_IN, load_layout, read_layout
from cribpi.config.toml_files import ConfigError
from cribpi.rules.pegs import Pegs
from cribpi_bridge.settings import StripSettings
from cribpi_web.drawing.picture import BoardPicture

LAYOUTS = files("cribpi.board") / "layouts"
CLASSIC = (LAYOUTS / "classic.toml").read_text(encoding="utf-8")


def test_the_panel_is_a_zigzag_of_columns():
    panel = read_layout((LAYOUTS / "panel.toml").read_text(encoding="utf-8"))
    assert [len(lane) for lane in panel.lanes] == [121, 121]
    for led, x, y in panel.holes:
        assert led == x * 8 + (7 - y if x % 2 else y)


def test_mirroring_a_reversed_strip_and_spare_leds_need_only_settings():
    assert read_layout(CLASSIC, mirror=True).lanes[0][0] == (0, 29, 0)
    assert read_layout(CLASSIC, reverse=True).lanes[0][0] == (119, 0, 0)
    spaced = read_layout(CLASSIC, spare_at_turns=2)
    assert spaced.leds == 126
    assert [spaced.track[hole - 1].led for hole in (30, 31, 60, 61, 120)] == [29, 32, 61, 64, 125]
    with pytest.raises(ConfigError, match="one piece of strip"):
        read_layout((LAYOUTS / "panel.toml").read_text(encoding="utf-8"), spare_at_turns=1)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"30-59"', '"30-58"', "lane 1 has 59 holes"),
        ('"30-59"', '"29-58"', "LED 29 is both hole 30 of lane 1 and hole 31 of lane 1"),
        ('"119-90"', '"120-91"', "lanes no. 2 rows no. 1: there is no LED 120"),
        ('"0-29"', '"0..29"', "write LEDs as numbers and ranges"),
        ("start = [0, 5.5], end = [29, 5.5]", "start = [0, 0], end = [29, 0]", "are in the same place"),
        ("start = [0, 0]", "start = [nan, 0]", "in LED pitches"),
        ("start = [0, 0]", "strat = [0, 0]", "Did you mean “start”"),
        ("leds = 120", "", "“leds” is missing"),
        ('"0-119"', '"0-100"', "track: it needs 60 or 120"),
        ("format = 1", "format = 2", "format: expected a whole number of at most 1"),
    ],
)
def test_a_mistake_is_named(old, new, message):
    with pytest.raises(ConfigError, match=message):
        read_layout(CLASSIC.replace(old, new))


@pytest.mark.parametrize("mirror", [False, True])
@pytest.mark.parametrize("name", BUILT_IN)
def test_pegs_that_have_not_started_are_on_the_phones_picture(name, mirror):
    picture = BoardPicture(load_layout(StripSettings(layout=name, mirror=mirror)))
    left, _, right = picture.margins
    for sides in (2, 3):
        assert all(20 - left < x < picture.width + right - 20 for x, _ in picture.pegs([Pegs()] * sides, 121))
