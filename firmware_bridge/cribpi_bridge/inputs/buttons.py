"""Push buttons to ground, and the buzzer."""

import threading
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from math import inf

from gpiozero import DigitalInputDevice, TonalBuzzer
from gpiozero.tones import Tone

from cribpi_bridge.buses import Buses
from cribpi_bridge.settings import ButtonSettings, BuzzerSettings, Use

BOUNCE_SECONDS = 0.02  # lgpio reports an edge only once it has been stable this long, so more would eat taps
HOLD_SECONDS = 0.8

# Follows two buttons that are held together until the event says that one is let go.
Follow = Callable[[threading.Event], None]


class _Key:
    def __init__(self, press: Use, hold: Use) -> None:
        self.press, self.hold = press, hold
        self.holding: threading.Timer | None = None  # until this press has had its use
        self.released_at = -inf

    def claim(self) -> bool:
        """Returns whether this press had its use still to come."""
        holding, self.holding = self.holding, None
        if holding:
            holding.cancel()
        return holding is not None


class Buttons:
    """One use for each press: its hold once it has lasted, otherwise its press on release."""

    def __init__(
        self, buses: Buses, settings: ButtonSettings, on_use: Callable[[Use], None], follow: Follow
    ) -> None:
        self._on_use, self._follow = on_use, follow
        self._lock, self._let_go = threading.Lock(), threading.Event()
        keys = list(map(_Key, settings.press, settings.hold))[: len(settings.pins)]
        self._pair = keys[:2] if len(keys) > 1 else []
        with ExitStack() as opened:
            for pin, key in zip(settings.pins, keys, strict=True):
                # Not gpiozero's Button: it polls for a hold ten times a second, all day, on a thread for each.
                button = DigitalInputDevice(
                    pin, pull_up=True, bounce_time=BOUNCE_SECONDS, pin_factory=buses.pins()
                )
                opened.enter_context(button)
                button.when_activated = partial(self._pressed, key)
                button.when_deactivated = partial(self._released, key)
            self.close = opened.pop_all().close

    def _pressed(self, key: _Key) -> None:
        if not key.holding and time.monotonic() - key.released_at > BOUNCE_SECONDS:
            key.holding = holding = threading.Timer(HOLD_SECONDS, self._held, [key])
            holding.daemon = True
            holding.start()

    def _released(self, key: _Key) -> None:
        with self._lock:
            unused = key.claim()
            if key in self._pair:
                self._let_go.set()
        if unused:
            self._on_use(key.press)
        key.released_at = time.monotonic()

    def _held(self, key: _Key) -> None:
        with self._lock:
            together = key in self._pair and all(each.holding for each in self._pair)
            unused = [each for each in (self._pair if together else [key]) if each.claim()]
            if together:
                self._let_go = let_go = threading.Event()
        if together:  # even if it is given up, which must not peg five for each side
            self._follow(let_go)
        elif unused:
            self._on_use(key.hold)


class Buzzer:
    def __init__(self, buses: Buses, settings: BuzzerSettings) -> None:
        self._buzzer = TonalBuzzer(settings.pin, mid_tone=Tone("A5"), octaves=2, pin_factory=buses.pins())
        self._hertz = 0

    def play(self, hertz: int) -> None:
        if hertz != self._hertz:
            self._buzzer.play(Tone.from_frequency(hertz) if hertz else None)
            if not hertz:  # lgpio stops the wave wherever it is, which can leave the pin high
                self._buzzer.pwm_device.off()
            self._hertz = hertz

    def close(self) -> None:
        self._buzzer.close()
