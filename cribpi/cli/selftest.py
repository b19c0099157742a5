"""The self-test's conversation with the builder."""

import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import click
from msgspec.structs import replace

from cribpi.board.layout import Layout
from cribpi.board.light_test import LEVEL, WHITE, ColourChannel, frame, pattern_frame, wired_order
from cribpi.cli import text_board
from cribpi.cli.dial_check import check_dials
from cribpi.config.layouts import load_layout
from cribpi.config.settings import Settings
from cribpi.words.faults import CURES, Part
from cribpi_bridge.buses import Buses, RealBuses
from cribpi_bridge.lights.display import Display
from cribpi_bridge.lights.strip import Strip
from cribpi_bridge.settings import StripSettings
from cribpi_bridge.supervised import fault_for
from cribpi_bridge.virtual import VirtualBuses

LIT_MILLIAMPS = 200  # on top of what the dark strip draws
SECONDS_A_HOLE = 0.04
_COLOURS: dict[ColourChannel, str] = {"R": "red", "G": "green", "B": "blue"}


def first_light(settings: Settings, simulate: bool, ask: bool) -> bool:
    """Whether all was well."""
    layout = load_layout(settings.strip)
    virtual = VirtualBuses(settings, layout.leds) if simulate else None
    buses: Buses = virtual or RealBuses()
    gentle = replace(
        settings.strip, max_milliamps=min(settings.strip.max_milliamps, layout.leds + LIT_MILLIAMPS)
    )
    leds = "simulated LEDs" if simulate else "LEDs"
    click.echo(f"Testing {layout.leds} {leds} at no more than {gentle.max_milliamps} mA.")
    if virtual:
        click.echo(text_board.KEY)
    with _naming_failures("strip"), closing(Strip(buses, gentle, layout.leds)) as strip:
        test = _Test(strip, layout, ask, virtual)
        advice = [test.colour_order(gentle), test.direction(gentle.reverse), test.every_hole()]
    if settings.display.enabled:
        with _naming_failures("display"), closing(Display(buses, settings.display)) as display:
            display.show("8." * 8, 0.25)
            if virtual:
                _print(text_board.digits_as_text(virtual.readout().segments))
            if not test.agrees("Display: are all eight digits 8, each with its point?"):
                advice.append("Check the display’s DIN, CLK and CS wires against the pin table.")
    if settings.dials.enabled:
        with _naming_failures("dials"):
            advice += check_dials(buses, settings.dials, virtual, ask)
    for line in filter(None, advice):
        click.echo(line)
    if not any(advice):
        click.echo(
            "All is well." if ask else "Every step was sent. Run it without --yes to check what you saw."
        )
    return not any(advice)


def _print(lines: list[str]) -> None:
    click.echo("\n".join(f"   {line}" for line in lines))


@contextmanager
def _naming_failures(part: Part) -> Iterator[None]:
    try:
        yield
    except click.Abort:
        raise
    except Exception as error:
        fault = fault_for(part, error)
        raise click.ClickException(
            f"The {part} cannot be used. " + CURES[fault.code] % {"detail": fault.detail}
        ) from None


class _Test:
    def __init__(self, strip: Strip, layout: Layout, ask: bool, virtual: VirtualBuses | None) -> None:
        self._strip, self._layout, self._ask, self._virtual = strip, layout, ask, virtual

    def colour_order(self, settings: StripSettings) -> str:
        click.echo("1. Colour order: the first five LEDs on the strip are lit.")
        seen: dict[str, str] = {}
        for letter, name in _COLOURS.items():
            with self._showing(pattern_frame(self._layout, letter)):
                answer = self._choose("   What colour are they?", [*_COLOURS.values(), "other"], name)
            seen[letter] = answer[0].upper()
        if not (real := wired_order(settings.order, seen)):
            return (
                "The colours are not pure: check the ground, the level shifter and DIN, and run “cribpi doctor”. "
                'An RGBW strip needs colour_order = "GRBW" under [strip], and any other strip no W.'
            )
        white = "W" if settings.channels == 4 else ""
        return "" if real == settings.order else f'Set colour_order = "{real}{white}" under [strip].'

    def direction(self, reverse: bool) -> str:
        click.echo("2. Direction: holes 1, 2 and 3 of the first lane are lit, hole 1 brightest.")
        lit = {
            hole.led: bytes([LEVEL >> 2 * at or 1] * 3) for at, hole in enumerate(self._layout.lanes[0][:3])
        }
        with self._showing(frame(self._layout, lit)):
            if self.agrees("   Is the brightest in the first lane’s hole 1, as on the template?"):
                return ""
        return (
            f"If it was at the strip’s other end, set reverse = {str(not reverse).lower()} under [strip]. "
            "If it was at the other end of its row, change mirror."
        )

    def every_hole(self) -> str:
        click.echo("3. Every hole: a light walks each lane, and then every fifth hole stays lit.")
        for hole in self._layout.holes:
            self._strip.show(frame(self._layout, {hole.led: WHITE}))
            if sys.stdout.isatty():
                self._draw(passing=True)
            time.sleep(SECONDS_A_HOLE)
        with self._showing(pattern_frame(self._layout, "fives")):
            if self.agrees("   Did every hole light in turn, and does each five end on a lit hole?"):
                return ""
        return "If it stopped, check the joint after the last LED that lit. If rows are shifted, set spare_at_turns."

    def agrees(self, question: str) -> bool:
        return self._choose(question, ["y", "n"], "y") == "y"

    def _choose(self, question: str, choices: list[str], expected: str) -> str:
        if not self._ask:
            time.sleep(0.5)
            return expected
        return str(click.prompt(question, type=click.Choice(choices, case_sensitive=False)))

    def _draw(self, passing: bool = False) -> None:
        """Shows what the simulated LEDs made of the bytes. A passing picture is covered by the next."""
        if self._virtual:
            lines = text_board.lights_as_text(self._layout, self._virtual.readout().pixels)
            _print(lines)
            if passing:
                click.echo(f"\x1b[{len(lines)}A", nl=False)  # the cursor goes back up

    @contextmanager
    def _showing(self, pixels: bytes) -> Iterator[None]:
        """Keeps sending a frame, which WLED needs while the builder looks."""
        done = threading.Event()

        def keep_alive() -> None:
            while not done.wait(0.5):
                self._strip.show(pixels)

        self._strip.show(pixels)
        self._draw()
        with ThreadPoolExecutor(1) as thread:
            sending = thread.submit(keep_alive)
            try:
                yield
            finally:
                done.set()
            sending.result()
