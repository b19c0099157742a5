"""What an owner can do to the board itself from a phone: check it, say what is fitted, and make a report."""

import platform
import re
import time
from collections.abc import Callable
from contextlib import suppress
from importlib import metadata

import msgspec
from msgspec.structs import replace

from cribpi import __version__
from cribpi.board.condition import Check
from cribpi.board.light_test import Pattern, pattern_frame
from cribpi.board.parts import Parts
from cribpi.config.fitted_parts import changed_parts, chosen_parts, parts_of, with_parts
from cribpi.config.layouts import load_layout
from cribpi.config.settings import Settings, check_settings
from cribpi.config.toml_files import ConfigError
from cribpi.log_file import recent_log
from cribpi.rules.refusals import ErrorCode, Refusal
from cribpi.storage import backups, schema
from cribpi.storage.database import not_saved
from cribpi.storage.folder import write_safely
from cribpi.storage.store import Store
from cribpi.words.language import N_
from cribpi_bridge.renderer import Renderer
from cribpi_bridge.system.checks import read
from cribpi_bridge.system.vital_signs import VitalSigns
from cribpi_bridge.updater.installation import Installation

_ADDRESS = re.compile(r"(?:http://)?([a-z0-9][a-z0-9.-]{0,252}(?::[0-9]{1,5})?)/?", re.IGNORECASE)
_URL = re.compile(r"\w+://\S+|/home/\S+")  # the source's address may name its owner
_UPDATE_LOG_LINES = 80
# fmt: off
BAD_WLED_ADDRESS = ErrorCode("bad_wled_address", N_("Give the name that WLED shows, such as wled-a1b2c3.local, or its number, such as 192.168.1.50."))
PARTS_CLASH = ErrorCode("parts_clash", N_("These parts do not fit the settings file, so nothing was changed: %(detail)s"))
# fmt: on


class Maintenance:
    def __init__(
        self,
        in_the_file: Settings,
        store: Store,
        renderer: Renderer,
        signs: VitalSigns,
        restart: Callable[[], None],
    ) -> None:
        self._in_the_file, self._store, self._renderer = in_the_file, store, renderer
        self._signs, self._restart, self._installation = signs, restart, Installation()
        self.chosen = chosen_parts(in_the_file)
        self._settings = with_parts(in_the_file, self.chosen)
        self.fitted, self.max_milliamps = parts_of(self._settings), self._settings.strip.max_milliamps

    def checks(self, is_simulated: bool) -> list[Check]:
        from cribpi_bridge.system.doctor import examine  # kept off the start-up path

        leds = load_layout(self._settings.strip).leds
        return [
            *(() if is_simulated else examine(self._installation.root, self._settings, leds)),
            *self._signs.checks(),
        ]

    def seconds_since_a_backup(self) -> float | None:
        with suppress(IndexError, OSError):
            return max(time.time() - backups.newest_first(self._store.folder)[0].stat().st_mtime, 0)
        return None

    def show(self, pattern: Pattern) -> None:
        self._renderer.show_pattern(pattern_frame(load_layout(self._settings.strip), pattern))

    def fit(self, changes: Parts | None) -> bool:
        """Saves the changes, or with None goes back to the file. Returns whether the board now restarts to use them."""
        if changes and changes.wled:
            if not (found := _ADDRESS.fullmatch(changes.wled.strip())):
                raise Refusal(BAD_WLED_ADDRESS)
            changes = replace(changes, wled=found[1])
        chosen = changed_parts(self._in_the_file, self.chosen, changes) if changes else Parts()
        try:
            check_settings(with_parts(self._in_the_file, chosen))
            write_safely(self._store.folder.parts, msgspec.json.encode(chosen).decode())
        except ConfigError as mistake:
            raise Refusal(PARTS_CLASH, detail=str(mistake)) from None
        except OSError as error:
            raise not_saved(error) from None
        if chosen != self.chosen:
            self._restart()
        return chosen != self.chosen

    def report(self, is_simulated: bool) -> str:
        """Returns what a helper needs to know, with no key, password, name or picture."""
        here, settings = self._installation, self._settings
        system = re.findall(r'(?m)^PRETTY_NAME="?([^"\n]*)', read(here.root, "/etc/os-release"))
        shown = replace(
            settings,
            server=replace(settings.server, data="…", names=("…",) * len(settings.server.names)),
            strip=replace(
                settings.strip, layout=self.fitted.layout or "…", address="…" * bool(settings.strip.address)
            ),
            camera=replace(settings.camera, source=self.fitted.camera or "…"),
        )
        sections = {
            "Versions": [
                f"cribpi {__version__}{', simulated' * is_simulated}, database format {len(schema.MIGRATIONS)}",
                f"{' '.join(system)} {platform.system()} {platform.release()} {platform.machine()}".strip(),
                f"Python {platform.python_version()}",
                ", ".join(sorted(f"{each.name} {each.version}" for each in metadata.distributions())),
            ],
            "Settings": [
                msgspec.json.format(msgspec.json.encode(shown)).decode(),
                f"Chosen from a phone: {', '.join(self.chosen.given()) or 'nothing'}",
            ],
            "Checks": [
                f"{'FAIL' if each.fix else 'ok':6}{each.name}: {each.found}. {each.fix}".rstrip()
                for each in self.checks(is_simulated)
            ],
            "Faults": [f"{fault.part}: {fault.code}" for fault in self._store.health.faults],
            "Log": [recent_log(self._store.folder.log)],
            "The last update": _URL.sub("…", read(here.home, here.log.name)).splitlines()[
                -_UPDATE_LOG_LINES:
            ],
        }
        return "\n".join(
            f"== {title} ==\n" + "".join(f"{line}\n" for line in lines) for title, lines in sections.items()
        )
