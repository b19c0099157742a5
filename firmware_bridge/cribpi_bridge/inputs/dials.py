"""A rotary encoder at each player's side."""

import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from itertools import groupby
from queue import Empty, SimpleQueue

from gpiozero import RotaryEncoder

from cribpi_bridge.buses import Buses
from cribpi_bridge.settings import DialSettings

_Click = tuple[int, int]  # the side, and 1 or -1


class Dials:
    """Reports clicks from a thread of its own, so that a slow card never holds up the decoding of the pins."""

    def __init__(self, buses: Buses, settings: DialSettings, on_turn: Callable[[int, int], None]) -> None:
        """Takes `on_turn`, which gets a side and a number of clicks, negative for backwards."""
        self._on_turn = on_turn
        self._clicks: SimpleQueue[_Click | None] = SimpleQueue()
        with ExitStack() as opened:
            for side, pins in enumerate(settings.pins):
                # No bounce_time: gpiozero's decoder copes with bounce, and a filter would lose fast clicks.
                encoder = opened.enter_context(RotaryEncoder(*pins, max_steps=0, pin_factory=buses.pins()))
                encoder.when_rotated_clockwise = partial(self._clicked, side, 1)
                encoder.when_rotated_counter_clockwise = partial(self._clicked, side, -1)
            self._encoders = opened.pop_all()
        self._thread = threading.Thread(target=self._report, name="dials", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._encoders.close()
        self._clicks.put(None)
        self._thread.join(0.3)

    def _clicked(self, side: int, direction: int) -> None:
        self._clicks.put((side, direction))

    def _report(self) -> None:
        """Reports together the clicks that came while the last were being saved."""
        while True:
            waiting = [self._clicks.get()]
            with suppress(Empty):
                while True:
                    waiting.append(self._clicks.get_nowait())
            for (side, direction), alike in groupby(filter(None, waiting)):
                self._on_turn(side, direction * len(list(alike)))
            if None in waiting:
                return
