"""The one thread that drives the devices. It reads the table's newest snapshot, like any phone."""

import threading
import time
from collections.abc import Callable

from cribpi.board import scene
from cribpi.board.layout import Layout
from cribpi.board.motion import Motion, at_rest
from cribpi.board.power import limit
from cribpi.board.signs import Sign
from cribpi.health import Health
from cribpi.rules.celebrations import occasion
from cribpi.table.snapshot import Snapshot
from cribpi.table.table import Table
from cribpi_bridge.buses import Buses
from cribpi_bridge.inputs.button_uses import ButtonUses
from cribpi_bridge.inputs.buttons import Buttons, Buzzer
from cribpi_bridge.inputs.dials import Dials
from cribpi_bridge.lights.display import Display, display_text
from cribpi_bridge.lights.strip import Strip
from cribpi_bridge.settings import Hardware
from cribpi_bridge.supervised import SupervisedDevice

FRAME_SECONDS = 1 / 30
KEEP_ALIVE_SECONDS = 0.8  # WLED goes back to its own effect after 2.5; a strip plugged in late catches up
PATTERN_SECONDS = 6
IDLE_DIMMING = 0.35
UDP_PROOF_SECONDS = 5  # an unreachable host takes about 3 to be reported


class Renderer:
    def __init__(
        self,
        table: Table,
        health: Health,
        hardware: Hardware,
        layout: Layout,
        buses: Buses,
        uses: ButtonUses,
        on_frame: Callable[[bytes], None],
        sign: Callable[[], Sign | None],
    ) -> None:
        self._table, self._hardware, self._layout, self._on_frame = table, hardware, layout, on_frame
        self._sign = sign
        report, strip = health.report, hardware.strip
        proof = UDP_PROOF_SECONDS if strip.driver == "ddp" else 0
        self._strip = SupervisedDevice("strip", lambda: Strip(buses, strip, layout.leds), report, proof)
        self._display = SupervisedDevice("display", lambda: Display(buses, hardware.display), report)
        self._buttons = SupervisedDevice(
            "buttons", lambda: Buttons(buses, hardware.buttons, uses, uses.gestures.follow), report
        )
        self._moves = uses.moves
        self._dials = SupervisedDevice("dials", lambda: Dials(buses, hardware.dials, uses.moves.turn), report)
        self._buzzer = SupervisedDevice("buzzer", lambda: Buzzer(buses, hardware.buzzer), report)
        self._snapshot = table.now
        self._motion = Motion(at_rest(table.now.game), at_rest(table.now.game))
        self._active_at, self._sent_at, self._sent = time.monotonic(), 0.0, b""
        self._pattern = b"", 0.0
        self._first_frame = threading.Event()
        self._thread = threading.Thread(target=self._run, name="renderer", daemon=True)

    def start(self) -> None:
        self._thread.start()
        self._first_frame.wait(1)  # so that the first page already knows of a missing device

    def show_pattern(self, pixels: bytes) -> None:
        """Shows a frame of the self-test in place of the game, until nobody has asked for it for a while."""
        self._pattern = pixels, time.monotonic() + PATTERN_SECONDS
        self._table.refresh()

    def join(self) -> None:
        """Waits for the thread, which ends with the LEDs dark when the table stops publishing."""
        self._thread.join(0.6)

    def _run(self) -> None:
        latest = self._table.latest
        try:
            while not latest.closed:
                due = self._render(time.monotonic())
                self._first_frame.set()
                self._take(latest.wait(self._snapshot, max(due - time.monotonic(), 0)))
        finally:
            for device in (self._strip, self._display, self._buzzer, self._buttons, self._dials, self._moves):
                device.close()

    def _take(self, snapshot: Snapshot) -> None:
        old, self._snapshot = self._snapshot, snapshot
        if (snapshot.revision, snapshot.preferences) != (old.revision, old.preferences):
            self._active_at = time.monotonic()
        if (position := at_rest(snapshot.game, self._moves.about_to_win)) != self._motion.after:
            if snapshot.stored and old.stored and snapshot.stored.id == old.stored.id:
                cheer = occasion(snapshot.stored.history)
                self._motion = Motion(
                    self._motion.after,
                    position,
                    self._active_at,
                    cheer.side if cheer else None,
                    walks=not self._moves.is_turning,
                )
            else:
                self._motion = Motion(position, position)

    def _render(self, now: float) -> float:
        """Returns when the next frame is due."""
        sign = self._sign()
        if sign and sign != "hotspot":  # somebody is at the buttons, and needs to see it
            self._active_at = now
        hardware, position, look = self._hardware, self._motion.at(now), self._look(now)
        pattern, shown_until = self._pattern
        pixels = pattern if now < shown_until else scene.draw(self._layout, position, look, now, sign)
        if pixels != self._sent or now >= self._sent_at + KEEP_ALIVE_SECONDS:
            self._strip.use(lambda strip: strip.show(pixels))
            self._sent, self._sent_at = pixels, now
        if hardware.display.enabled:
            text = display_text(self._snapshot.game, now - self._active_at, sign)
            self._display.use(lambda display: display.show(text, look.brightness))
        if hardware.buzzer.enabled:
            self._buzzer.use(lambda buzzer: buzzer.play(self._motion.tone(now)))
        if hardware.has_buttons:
            self._buttons.use(lambda _: None)
        if hardware.dials.enabled:
            self._dials.use(lambda _: None)
        self._on_frame(limit(pixels, hardware.strip.max_milliamps))

        if self._motion.moving(now):
            return now + FRAME_SECONDS
        keep_alive = self._sent_at + KEEP_ALIVE_SECONDS
        if scene.shares_a_hole(self._layout, position):
            return min(keep_alive, now - now % scene.SHARING_SECONDS + scene.SHARING_SECONDS + 0.001)
        return keep_alive

    def _look(self, now: float) -> scene.Look:
        strip = self._hardware.strip
        look = self._snapshot.preferences.look(strip.look)
        idle = strip.dim_after_minutes and now - self._active_at > 60 * strip.dim_after_minutes
        return scene.Look(look.colours, look.brightness * IDLE_DIMMING) if idle else look
