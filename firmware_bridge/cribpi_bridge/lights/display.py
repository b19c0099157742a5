"""An eight-digit MAX7219 display, for the scores and the count."""

import time

from luma.core.virtual import sevensegment
from luma.led_matrix.device import max7219

from cribpi.board.signs import Sign
from cribpi.rules.game import Game
from cribpi_bridge.buses import Buses, LumaPort
from cribpi_bridge.settings import DisplaySettings

HERTZ = 1_000_000
COUNT_SECONDS = 2.0
REFRESH_SECONDS = 0.5  # under the renderer's keep-alive, so that each of those refreshes it
# Scan eight digits, decode none, end the lamp test, leave shutdown. The chip forgets these when it loses power.
SET_UP = (b"\x0b\x07", b"\x09\x00", b"\x0f\x00", b"\x0c\x01")
SIGNS: dict[Sign, str] = {
    "new_game": "  PLAY",
    "go_back": "  LASt",
    "confirm": "  SUrE",
    "switch_off": "  OFF",
}


def display_text(game: Game | None, idle: float, sign: Sign | None = None) -> str:
    """Returns what the display shows.

    A point takes no digit of its own. Three scores fill the display, so a new count shows briefly instead.
    """
    if sign in SIGNS:
        return SIGNS[sign]
    if not game:
        return "  CrIb"
    count, scores = game.deal.count if game.phase == "play" else 0, game.scores
    if len(scores) == 2:
        left, right = f"{scores[0]:<3}", f"{scores[1]:>3}"
        return f"{left}.{count:02}.{right}" if count else f"{left}  {right}"
    if count and idle < COUNT_SECONDS:
        return f"   {count:2}"
    return " ".join(f"{score:2}" if score < 100 else f"{score - 100:02}." for score in scores)


class Display:
    def __init__(self, buses: Buses, settings: DisplaySettings) -> None:
        self._port = LumaPort(buses.spi(settings.device, HERTZ, 2))
        with self._port.starting(bytes(2)):
            self._digits = sevensegment(max7219(self._port))
        self._shown: tuple[str, float] | None = None
        self._shown_at = 0.0

    def show(self, text: str, brightness: float) -> None:
        if (text, brightness) != self._shown or time.monotonic() - self._shown_at >= REFRESH_SECONDS:
            for command in SET_UP:
                self._port.data(command)
            self._digits.device.contrast(round(255 * brightness))
            self._digits.text = text
            self._shown, self._shown_at = (text, brightness), time.monotonic()

    def close(self) -> None:
        try:
            self._digits.device.cleanup()
        finally:
            self._port.cleanup()
