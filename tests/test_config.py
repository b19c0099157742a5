from importlib.resources import files

import pytest
from hypothesis import given
from hypothesis import strategies as st

from cribpi.config.layouts import load_layout
from cribpi.config.settings import Settings, load_settings
from cribpi.config.toml_files import ConfigError, read_text, read_toml
from cribpi_bridge.settings import StripSettings

SAMPLE = '# Zoë’s board\n[strip]\ndriver = "ddp"\naddress = "127.0.0.1:4048"\nbrightness = 40\n'


@pytest.fixture
def load(tmp_path):
    def load(data):
        (tmp_path / "settings.toml").write_bytes(data if isinstance(data, bytes) else data.encode())
        return load_settings(tmp_path / "settings.toml")

    return load


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_however_it_was_saved_it_reads_the_same(load, encoding):
    strip = load(SAMPLE.replace("\n", "\r\n").encode(encoding)).strip
    assert (strip.driver, strip.host_and_port, strip.brightness) == ("ddp", ("127.0.0.1", 4048), 40)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_path_may_have_any_letters(load, encoding):
    assert load('[server]\ndata = "Søren"'.encode(encoding)).data_folder.name == "Søren"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16-le", "utf-32"])
def test_a_value_in_another_encoding_is_refused_and_not_guessed(load, encoding):
    with pytest.raises(ConfigError, match=r"Save .* as UTF-8"):
        load('[server]\ndata = "Søren"'.encode(encoding))


@pytest.mark.parametrize("space", ["\u00a0", "\u202f", "\u200b "])
def test_spaces_copied_from_a_web_page_are_spaces(load, space):
    assert load(SAMPLE.replace(" ", space)) == load(SAMPLE)


def test_paths_are_relative_to_the_file(load, tmp_path):
    (tmp_path / "mine.toml").write_bytes((files("cribpi.board") / "layouts" / "long.toml").read_bytes())
    settings = load('[server]\ndata = "games"\n[strip]\nlayout = "mine.toml"')
    assert (settings.data_folder, load_layout(settings.strip).leds) == (tmp_path / "games", 242)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[strip]\nbrightnes = 3", "strip: there is no key “brightnes”. Did you mean “brightness”?"),
        ('"a - at `$.b" = 1', "there is no key"),
        ('[strip]\nlayout = "~nobody-at-all/x.toml"', "it cannot be read"),
        (
            "[lights]",
            "there is no key “lights”. The keys here are strip, display, buttons, dials, buzzer, network, camera, server.",
        ),
        ("[strip]\nbrightness = 300", "strip brightness: expected a whole number of at most 100."),
        ('[strip]\nmirror = "yes"', "strip mirror: expected true or false, got text in quotes."),
        ('[strip]\ndriver = "neo"', "strip driver: choose one of adalight, apa102, ddp, ws2812."),
        ('[strip]\ncolours = ["red", "pink", "blue"]', "strip colours no. 2: choose one of amber, blue"),
        ('[strip]\ncolours = ["red", "red", "blue"]', "give each side its own colour"),
        ('[strip]\ndriver = "ddp"', "ddp needs the WLED board’s address"),
        ('[strip]\nlayout = "round"', "layout round: choose one of classic"),
        ('[strip]\nlayout = "gone.toml"', "gone.toml: it cannot be read: No such file"),
        ("[strip]\nmax_milliamps = 120", "needs at least 170"),
        ("[strip]\ndriver = “ddp”", "The line is 'driver = “ddp”'. Use straight quotes."),
        ("```toml\n[strip]\n```", "(at line 1, column 1). The line is '```toml'."),
        ("[buttons]\npins = [5, 10]", "buttons pins: GPIO10 is taken by the strip’s SPI bus."),
        ("[buttons]\npins = [5, 6, 13, 16]", "need a use for all 4 pins"),
        ("[buzzer]\nenabled = true\npin = 5", "buzzer pin: GPIO5 is taken by a button."),
        ('[display]\nenabled = true\ndevice = "/dev/spidev0.1"', "nothing may share the strip’s SPI bus"),
    ],
)
def test_a_mistake_is_named(load, text, message):
    with pytest.raises(ConfigError) as caught:
        load(text)
    assert message in str(caught.value)


_keys = st.sampled_from(
    ["driver", "colours", "pins", "brightness", "names", "enabled", "colour_order", '"a`b"']
)
_values = st.sampled_from(
    ["1", "-1.5", "true", '"x"', "[]", '[1, "x"]', "{a = 1}", "nan", "2026-01-01", "[[1]]"]
)
_lines = st.builds("{}.{} = {}".format, st.sampled_from(["strip", "buttons", "server", "x"]), _keys, _values)


@given(st.binary() | _lines.map(str.encode))
def test_any_file_gives_settings_or_a_sentence(tmp_path, data):
    (tmp_path / "settings.toml").write_bytes(data)
    try:
        assert isinstance(read_toml(read_text(tmp_path / "settings.toml"), Settings), Settings)
    except ConfigError as mistake:
        assert str(mistake).endswith((".", "?"))


def test_a_layouts_name_may_be_in_capitals():
    assert load_layout(StripSettings(layout="LONG")) == load_layout(StripSettings(layout="long"))
