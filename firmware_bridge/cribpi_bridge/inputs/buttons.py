"""Push buttons to ground, and the buzzer."""

import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from math import inf

from gpiozero import DigitalInputDevice, TonalBuzzer
from gpiozero.tones import Tone

from cribpi_bridge.buses import Buses
from cribpi_bridge.settings import ButtonSettings, BuzzerSettings, Use

BOUNCE_SECONDS = 0.02  # lgpio reports an edge only once it has been stable this long, so more would eat taps
HOLD_SECONDS = 0.8


class Buttons:
    def __init__(self, buses: Buses, settings: ButtonSettings, on_use: Callable[[Use], None]) -> None:
        with ExitStack() as opened:
            self._keys = []
            for pin, press, hold in zip(settings.pins, settings.press, settings.hold, strict=False):
                # Not gpiozero's Button: it polls for a hold ten times a second, all day, on a thread for each.
                button = DigitalInputDevice(
                    pin, pull_up=True, bounce_time=BOUNCE_SECONDS, pin_factory=buses.pins()
                )
                self._keys.append(_Key(opened.enter_context(button), press, hold, on_use))
            self.close = opened.pop_all().close


class _Key:
    """One use for each press: its hold once it has lasted, otherwise its press on release."""

    def __init__(
        self, button: DigitalInputDevice, press: Use, hold: Use, on_use: Callable[[Use], None]
    ) -> None:
        self._press, self._hold, self._on_use = press, hold, on_use
        self._holding: threading.Timer | None = None  # until this press has had its use
        self._released_at = -inf
        self._lock = threading.Lock()
        button.when_activated, button.when_deactivated = self._pressed, self._released

    def _pressed(self) -> None:
        if not self._holding and time.monotonic() - self._released_at > BOUNCE_SECONDS:
            self._holding = holding = threading.Timer(HOLD_SECONDS, self._use, [self._hold])
            holding.daemon = True
            holding.start()

    def _released(self) -> None:
        self._use(self._press)
        self._released_at = time.monotonic()

    def _use(self, use: Use) -> None:
        with self._lock:
            holding, self._holding = self._holding, None
        if holding:
            holding.cancel()
            self._on_use(use)


class Buzzer:
    def __init__(self, buses: Buses, settings: BuzzerSettings) -> None:
        self._buzzer = TonalBuzzer(settings.pin, mid_tone=Tone("A5"), octaves=2, pin_factory=buses.pins())
        self._hertz = 0

    def play(self, hertz: int) -> None:
        if hertz != self._hertz:
            self._buzzer.play(Tone.from_frequency(hertz) if hertz else None)
            self._hertz = hertz

    def close(self) -> None:
        self._buzzer.close()
