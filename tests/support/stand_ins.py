"""Stand-ins for the system's commands that the installer and the updater run. Each notes how it was called."""

import os
import sys

from tests.support.fake_pi import write

COMMANDS = {
    "dpkg": "echo ${ARCH:-arm64}",
    "useradd": 'echo "cribpi:x:999:999::/var/lib/cribpi:/usr/sbin/nologin" >>"$ROOT/etc/passwd"',
    "usermod": 'sed -i -E "/^($(echo "$3" | tr , "|")):/s/:pi$/:pi,cribpi/" "$ROOT/etc/group"',
    "raspi-config": 'echo "$3" >"$ROOT/etc/hostname"',
    "systemctl": """case $1 in
        start | restart) mkdir -p "$ROOT/var/lib/cribpi"; touch "$ROOT/var/lib/cribpi/$ANNOUNCED" ;;
        show) echo "${RESTARTS:-0}" ;;
    esac""",
    "python3": 'mkdir -p "$4/bin"; cp "$STUBS/pip" "$STUBS/cribpi" "$STUBS/python" "$4/bin"',
    "python": f'exec "{sys.executable}" "$@"',
    "journalctl": "",
    "pip": "exit ${PIP_FAILS:-0}",
    "cribpi": 'echo "the $1 for $CRIBPI_DATA"',
    "sync": '[ "$1" != --file-system ] || readlink "$ROOT/opt/cribpi/current" >>"$STUBS/calls" || true',
    "apt-get": 'mkdir -p "$ROOT/usr/sbin"; for package; do [ "${package#-}" != "$package" ] || touch "$ROOT/usr/sbin/${package%-base}"; done',
    "nmcli": "",
    "sleep": "",
    "groupadd": "",
}


def stand_ins(stubs, root, **scripts):
    """Returns an environment in which they come first, and `root` stands for /."""
    for name, script in (COMMANDS | scripts).items():
        write(stubs / name, f'#!/bin/sh\necho "{name} $*" >>"$STUBS/calls"\n{script}\n')
        (stubs / name).chmod(0o755)
    write(stubs / "calls", "")
    (root / "var/tmp").mkdir(parents=True, exist_ok=True)
    return {
        "PATH": f"{stubs}:{os.environ['PATH']}",
        "STUBS": str(stubs),
        "ROOT": str(root),
        "CRIBPI_INSTALL_ROOT": str(root),
    }
