"""Keeps the tests from the programs that change or switch off this computer, and from running text in a shell.

Decoys come first on the PATH, which covers every process that a test starts. An audit hook refuses the ways round them.
"""

import os
import re
import shlex
import shutil
from pathlib import Path

PROGRAMS = ("systemctl", "sudo", "reboot", "poweroff", "shutdown", "halt", "nmcli", "raspi-config", "apt", "apt-get")  # fmt: skip
SHELLS = ("sh", "bash", "dash", "zsh")


class Forbidden(BaseException):
    """Not an `Exception`, so that no code under test can take it for an ordinary failure."""


class Guard:
    def __init__(self, folder, system_folders):
        self.folder, self._log = folder, folder / "attempts"
        found = (Path(each, name) for each in system_folders for name in PROGRAMS)
        self._real = {path.resolve() for path in found if path.exists()}
        self._log.touch()
        for name in PROGRAMS:
            (folder / name).write_text(
                f'#!/bin/sh\necho "{name} $*" >>{shlex.quote(str(self._log))}\nexit 1\n'
            )
            (folder / name).chmod(0o755)

    def attempts(self):
        """Since it was last asked."""
        made = self._log.read_text().splitlines()
        if made:
            self._log.write_text("")
        return made

    def audit(self, event, details):
        if event == "subprocess.Popen":
            program, arguments, _, env = details
            self._check(program, arguments, env)
        elif event in ("os.exec", "os.posix_spawn"):
            self._check(*details)
        elif event == "os.system":
            self._refuse(f"a shell for {details[0]!r}")

    def _check_path(self, env):
        path = os.pathsep.join(os.get_exec_path(env))
        for name in PROGRAMS:
            if self._is_real(name, path):
                self._refuse(f"a PATH that leads to the real {name}")

    def _check(self, program, arguments, env):
        program, words = os.fsdecode(program), [os.fsdecode(each) for each in arguments]
        if Path(program).name in SHELLS and any(re.fullmatch("-[a-z]*c[a-z]*", word) for word in words):
            self._refuse(f"a shell for {words[-1]!r}")
        if self._is_real(program, os.pathsep.join(os.get_exec_path(env))):
            self._refuse(f"the real {Path(program).name}")
        self._check_path(env)

    def _is_real(self, program, path):
        found = shutil.which(program, path=path)
        return bool(found) and Path(found).resolve() in self._real

    def _refuse(self, what):
        with self._log.open("a") as log:
            print(what, file=log)
        raise Forbidden(what)
