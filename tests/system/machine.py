"""One emulated computer, with 512 MB and no network card. It is reached only through QEMU's guest agent."""

import base64
import json
import shlex
import shutil
import socket
import subprocess
import time
from contextlib import suppress

from tests.system.building import FOLDER, run

PATIENCE = 1000


def waited_for(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while True:
        with suppress(Failed, OSError, json.JSONDecodeError):  # it may be rebooting
            if result := condition():
                return result
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(2)


class Failed(AssertionError):
    pass


class Machine:
    def __init__(self, name, parent, card=None):
        """It starts as a copy of the disk `parent` and of its card, which it leaves as they are."""
        self.card, self.runs_cloud_init = FOLDER / f"{name}.card", bool(card)
        shutil.copyfile(card or parent.with_suffix(".card"), self.card)
        self.disk, self.console, self._process = FOLDER / f"{name}.qcow2", FOLDER / f"{name}.log", None
        self._socket = f"{name}.socket"
        run(
            "qemu-img",
            "create",
            "-q",
            "-f",
            "qcow2",
            "-F",
            "qcow2" if parent.suffix == ".qcow2" else "raw",
            "-b",
            parent,
            self.disk,
        )

    def __enter__(self):
        return self.boot()

    def __exit__(self, *_):
        self.pull_the_plug()

    def power_on(self):
        self.console.write_text("")
        cloud_init = "" if self.runs_cloud_init else "cloud-init=disabled"
        self._process = subprocess.Popen(
            ["qemu-system-x86_64", "-accel", "tcg", "-cpu", "Nehalem", "-m", "512", "-nodefaults", "-display", "none",
             "-kernel", "vmlinuz", "-initrd", "initrd.img", "-append", f"root=/dev/vda console=ttyS0 net.ifnames=0 mitigations=off loglevel=4 {cloud_init}",
             "-drive", f"file={self.disk.name},if=virtio", "-drive", "file=sources.img,if=virtio,format=raw,readonly=on",
             "-drive", f"file={self.card.name},if=virtio,format=raw",
             "-serial", f"file:{self.console.name}", "-device", "virtio-rng", "-device", "virtio-serial",
             "-chardev", f"socket,id=agent,path={self._socket},server=on,wait=off",
             "-device", "virtserialport,chardev=agent,name=org.qemu.guest_agent.0"],
            cwd=FOLDER,
        )  # fmt: skip

    def boot(self):
        self.power_on()
        self.wait_for_the_console("multi-user.target")
        waited_for(lambda: self.run("true") == "")
        return self

    def wait_for_the_console(self, words):
        waited_for(lambda: words in self.console.read_text(errors="replace"))

    def pull_the_plug(self):
        """Whatever the guest has not yet written to its disk is lost."""
        self._process.kill()
        self._process.wait()

    def wait_until_off(self):
        self._process.wait(PATIENCE)

    def switch_off(self):
        self.start("systemctl poweroff")
        self.wait_until_off()

    def start(self, command):
        command = command if isinstance(command, str) else shlex.join(map(str, command))
        return self._ask("guest-exec", path="/bin/sh", arg=["-c", command], **{"capture-output": True})["pid"]

    def run(self, command, seconds=PATIENCE):
        pid, deadline = self.start(command), time.monotonic() + seconds
        while not (status := self._ask("guest-exec-status", pid=pid))["exited"]:
            assert time.monotonic() < deadline, f"{command} never ended"
            time.sleep(0.3)
        out, errors = (
            base64.b64decode(status.get(f"{name}-data", "")).decode(errors="replace")
            for name in ("out", "err")
        )
        if status.get("exitcode") != 0:
            raise Failed(f"{command}: {out[-2000:]}{errors[-2000:]}")
        return out

    def _ask(self, command, **arguments):
        with socket.socket(socket.AF_UNIX) as agent:
            agent.settimeout(60)
            agent.connect(str(FOLDER / self._socket))
            agent.sendall(json.dumps({"execute": command, "arguments": arguments}).encode() + b"\n")
            return json.loads(agent.makefile("rb").readline())["return"]
