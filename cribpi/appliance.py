"""Wires the table, the devices and the web server together, and starts and stops them."""

import threading
from contextlib import ExitStack, closing
from functools import partial

from msgspec.structs import replace

from cribpi.archive.added_results import AddedResults
from cribpi.archive.archive import Archive
from cribpi.archive.coach import Coach
from cribpi.archive.evenings import Evenings
from cribpi.archive.puzzles import Puzzles
from cribpi.board.readout import Readout
from cribpi.board.signs import Sign
from cribpi.config.fitted_parts import as_fitted
from cribpi.config.layouts import load_layout
from cribpi.config.settings import Settings
from cribpi.log_file import logging_to
from cribpi.maintenance import Maintenance
from cribpi.storage.folder import Folder
from cribpi.storage.store import Store
from cribpi.table.adviser import Adviser
from cribpi.table.latest import Latest
from cribpi.table.opponent import Opponent
from cribpi.table.table import Table
from cribpi_bridge.buses import RealBuses
from cribpi_bridge.inputs.button_uses import ButtonUses
from cribpi_bridge.inputs.gestures import Gestures
from cribpi_bridge.renderer import Renderer
from cribpi_bridge.system.systemd import switch_off
from cribpi_bridge.system.vital_signs import VitalSigns
from cribpi_bridge.system.wifi.keeper import start_wifi
from cribpi_bridge.system.wifi.virtual_radio import VirtualRadio
from cribpi_bridge.updater.installation import Installation
from cribpi_bridge.updater.requests import UpdateRequests
from cribpi_bridge.virtual import VirtualBuses
from cribpi_bridge.vision.processes import photo_reader
from cribpi_bridge.vision.processes.camera import Camera
from cribpi_web.access.admission import Admission
from cribpi_web.access.phone_keys import let_in_by_button
from cribpi_web.app import create_app, uploads_for
from cribpi_web.http.long_requests import LongRequestLimit
from cribpi_web.http.request_queue import RequestQueue
from cribpi_web.http.server import Server
from cribpi_web.site import Board, Site

_REPLY_SECONDS = 0.3  # for the answer to reach the phone that asked for a restart


class Appliance:
    def __init__(self, in_the_file: Settings, simulate: bool = False, installed: bool = False) -> None:
        settings, installation, self.is_restarting = as_fitted(in_the_file), Installation(), False
        settings = with_virtual_parts(settings) if simulate else settings
        layout, served = load_layout(settings.strip), settings.server
        with ExitStack() as started:
            self.server = Server(served.host, served.port)
            started.callback(self.server.close)
            folder = Folder(settings.data_folder)
            started.enter_context(logging_to(folder.log))
            self.store = store = Store(folder, installation.rollback if installed else None)
            started.callback(store.close)
            self.table = table = Table(store, has_camera=bool(settings.camera.source))
            started.callback(table.close)
            adviser = started.enter_context(closing(Adviser()))
            coach = started.enter_context(closing(Coach(store.database, adviser)))
            puzzles = started.enter_context(closing(Puzzles(store, adviser)))
            opponent = started.enter_context(closing(Opponent(table, store.health, adviser)))
            # Undone in reverse: the streams end, then requests finish, and only then does the database close.
            started.callback(self.server.finish_requests)

            virtual = VirtualBuses(settings, layout.leds) if simulate else None
            readout = Latest(Readout(bytes(3 * layout.leds)))
            started.callback(readout.close)

            def on_frame(pixels: bytes) -> None:
                if (shown := virtual.readout() if virtual else Readout(pixels)) != readout.value:
                    readout.publish(shown)

            admission = Admission(store.folder, served.open)
            streams = LongRequestLimit(self.server.add_thread)
            radio, wifi = VirtualRadio() if simulate else None, None
            if simulate or installed:
                wifi = start_wifi(store, settings.network, radio, streams.are_in_use)
                started.callback(wifi.close)
            gestures = Gestures(table, store.health, switch_off if installed else None, settings.sides)

            def sign() -> Sign | None:
                return gestures.sign or ("hotspot" if wifi and wifi.status.state == "hotspot" else None)

            uses = ButtonUses(table, store.health, partial(let_in_by_button, admission, table), gestures)
            renderer = Renderer(
                table, store.health, settings, layout, virtual or RealBuses(), uses, on_frame, sign
            )
            renderer.start()
            started.callback(renderer.join)
            started.callback(table.close)

            self.camera = Camera(table, store, settings.camera.source) if settings.camera.source else None
            if self.camera:
                started.callback(self.camera.close)

            signs = started.enter_context(closing(VitalSigns(installation.root, folder.path)))
            signs.watch()
            read_photo = self.camera.read_photo if self.camera else photo_reader.read_in_a_process
            board = Board(layout, readout, settings.strip.look, virtual)
            self.site = Site(
                store,
                table,
                Archive(store),
                opponent,
                coach,
                adviser,
                puzzles,
                evenings := Evenings(store),
                AddedResults(store, evenings),
                board,
                admission,
                self.server.address,
                served.names,
                switch_off if installed else None,
                streams,
                RequestQueue(self.server.add_thread),
                Maintenance(in_the_file, store, renderer, signs, self._restart_soon),
                self.camera,
                read_photo if photo_reader.has_opencv() else None,
                updates=UpdateRequests(installation) if installed else None,
                wifi=wifi,
                router=radio,
                buttons=uses if settings.has_buttons else None,
            )
            self.app = create_app(self.site)
            store.folder.announce(self.server.address.for_this_computer())
            started.callback(store.folder.announce, None)
            store.backups.request()
            self.parts = started.pop_all()

    def _restart_soon(self) -> None:
        self.is_restarting = True
        threading.Timer(_REPLY_SECONDS, self.server.stop).start()

    def stop(self) -> None:
        """Ends `run` for good. It is safe in a signal handler."""
        self.is_restarting = False
        self.server.stop()

    def run(self) -> None:
        """Serves until it is stopped, or until it must be made again with other parts."""
        try:
            self.server.run(self.app, uploads_for(self.app))
        finally:
            self.parts.close()


def with_virtual_parts(settings: Settings) -> Settings:
    """Returns the settings with the display, the buttons and the dials switched on, unless the settings say no."""
    display = replace(settings.display, enabled=settings.display.enabled is not False)
    buttons = replace(settings.buttons, enabled=settings.buttons.enabled is not False)
    # Dials that nobody asked for must not bring buttons back, or take pins that the settings use otherwise.
    is_free = not {*buttons.pins, settings.buzzer.pin} & {pin for pair in settings.dials.pins for pin in pair}
    has_dials = buttons.enabled and is_free if settings.dials.enabled is None else settings.dials.enabled
    return replace(
        settings, display=display, buttons=buttons, dials=replace(settings.dials, enabled=has_dials)
    )
