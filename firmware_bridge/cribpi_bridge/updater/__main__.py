"""The updater's commands, for `hardware/install.sh` and the units in `hardware/updates/`."""

import signal
import sys
from pathlib import Path

from cribpi_bridge.updater.installation import Installation
from cribpi_bridge.updater.switching import roll_back, switch
from cribpi_bridge.updater.updating import FIRST_SETBACK_STATUS, SETBACKS, update

_REASONS = {
    "no_space": "There is no room for a copy of the games.",
    "not_started": "The new version did not start. See why with: journalctl -u cribpi",
    "games_not_whole": "The new version did not open the games whole.",
}

here = Installation()
match sys.argv[1:]:
    case ["check"]:
        update(here, "check")
    case ["install"]:
        update(here, "install")
    case ["roll-back", *options]:
        roll_back(here, is_booting="--booting" in options)
    case ["switch", slot, hardware, *options]:
        signal.signal(signal.SIGHUP, signal.SIG_IGN)  # the trial goes on if an SSH session is lost
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        had_a_version = here.current.exists()
        if setback := switch(here, slot, Path(hardware), waits="--unattended" in options):
            print(
                _REASONS[setback],
                "\nThe old version and its games are back." * had_a_version,
                file=sys.stderr,
            )
            sys.exit(FIRST_SETBACK_STATUS + SETBACKS.index(setback))
    case _:
        sys.exit("Usage: check | install | roll-back [--booting] | switch SLOT HARDWARE [--unattended]")
