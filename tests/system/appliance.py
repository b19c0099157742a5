"""Each chapter yields what it has just shown."""

import json
import re
import time
from contextlib import suppress

from tests.support import solo
from tests.support.talk import DEAL, PLAY
from tests.system.building import FOLDER, RELEASES, base_disk, fingerprint
from tests.system.machine import Failed, Machine, waited_for
from tests.system.room import Phone, from_the_board, set_router

HOME, COTTAGE = ("Home", "home password"), ("Cottage", "cottage password")
SETTINGS = "/etc/cribpi/settings.toml"
# QEMU takes over a minute to read a picture that takes its host a fraction of a second.
MORE_PATIENCE = (
    "cd /opt/cribpi/current/lib/*/site-packages/cribpi_bridge/vision/processes && "
    r"sed -i -E '/^(STARTING|READING|STILL|PATIENCE)_SECONDS/s/\b[0-9]+\b/900/g' camera.py photo_reader.py"
)


def installer(version):
    return f"rm -rf /root/clone; cp -r /mnt/sources/{version} /root/clone; /root/clone/hardware/install.sh --camera"


def installed(version):
    """A disk on which that version's own installer has just run. It is kept, since that takes minutes."""
    disk = FOLDER / f"installed-{version}-{fingerprint(FOLDER / 'sources' / version)}.qcow2"
    if not disk.exists():
        for old in FOLDER.glob(f"installed-{version}-*"):
            old.unlink()
        with Machine(f"installing-{version}", base_disk()) as machine:
            assert "Installed." in machine.run(installer(version), 3600)
            machine.switch_off()
        machine.card.rename(disk.with_suffix(".card"))
        machine.disk.rename(disk)
    return disk


def at_home(machine):
    phone = Phone(machine)
    phone.get_on(*HOME)
    phone.join()
    return phone


def restart(machine, phone, network):
    machine.pull_the_plug()
    machine.boot()
    phone.get_on(*network)


def wifi():
    with Machine("wifi", installed("present")) as machine:
        phone = Phone(machine)
        phone.get_on(*HOME)
        status = machine.run("cat /proc/$(systemctl show cribpi -p MainPID --value)/status")
        assert all(
            re.search(each, status)
            for each in (r"NoNewPrivs:\s1", r"Seccomp:\s2", r"CapEff:\s0+400\n", r"Uid:\s[1-9]")
        )
        yield "The service starts at boot, in its sandbox."
        assert phone.request("/api/games", {"players": ["Ann", "Bob"]}).status == 403
        phone.join()
        phone.new_game()
        assert phone.play("starter 5 / play Ann 7, Bob 8")["sides"][1]["score"] == 2
        by_ipv6 = Phone(machine)
        by_ipv6.address = f"[{phone.ask('224.0.0.251', 5353, 'cribpi.local', 'AAAA')[1]}%25wlan2]"
        assert by_ipv6.scores() == [0, 2]
        yield "A phone on the router's network finds cribpi.local, by IPv4 and IPv6, joins and scores."

        label = from_the_board(machine, "/network/label")["hotspot"]
        hotspot = label["name"], label["password"]
        set_router(machine)
        phone.get_on(*hotspot)
        assert (phone.address, phone.play("play Ann 8")["sides"][0]["score"]) == ("10.42.0.1", 2)
        assert "channel 6 " in machine.run("iw dev wlan0 info")
        assert [phone.ask(phone.address, 53, "probe.example", kind) for kind in ("A", "AAAA")] == [
            ["0", "10.42.0.1"],
            ["0"],
        ]
        assert phone.request("/generate_204", headers={"Host": "probe.example"}).status == 204
        yield "With the router gone the hotspot comes up on channel 6, and the phone gets on it with the label's password and plays."

        set_router(machine, *COTTAGE)
        phone.ok("/network/join", {"name": "Cottage", "password": "wrong password"})
        waited_for(lambda: from_the_board(machine, "/network/state") == "hotspot False")
        phone.get_on(*hotspot)
        assert "The password seems to be wrong" in (page := phone.text("/network")), re.findall(
            "could not connect.*", page
        )
        yield "A wrong password brings the hotspot back, with the reason."
        phone.ok("/network/join", {"name": "Cottage", "password": COTTAGE[1]})
        waited_for(lambda: from_the_board(machine, "/network/state") == "joined False")
        phone.get_on(*COTTAGE)
        acknowledged = phone.play("play Bob 8")
        restart(machine, phone, COTTAGE)
        assert phone.state()["entries"] == acknowledged["entries"]
        yield "The right one lasts across a reboot, and killing the machine straight after a tap loses neither."

        for starting in ("NetworkManager.service", "cribpi.service"):
            machine.pull_the_plug()
            machine.power_on()
            machine.wait_for_the_console(starting)
        restart(machine, phone, COTTAGE)
        assert phone.state()["entries"] == acknowledged["entries"]
        assert {"Home", "Cottage"} <= set(machine.run("nmcli -g NAME connection").split())
        yield "Killing it twice in mid-boot loses no tap and no network."
        with suppress(ConnectionError, json.JSONDecodeError, Failed):  # the phone goes off with the machine
            phone.ok("/api/power-off", {})
        machine.wait_until_off()
        assert "Power down" in machine.console.read_text(errors="replace")
        yield "Switch off switches off."


def everything_at_once():
    with Machine("load", installed("present")) as machine:
        machine.run("fallocate -l 200M /swap && chmod 600 /swap && mkswap /swap && swapon /swap")
        machine.run("modprobe vivid n_devs=1 node_types=0x1 num_inputs=1 input_types=0 && udevadm settle")
        machine.run(["sed", "-i", 's|^source = ""|source = "/dev/video0"|', SETTINGS])
        machine.run(f"{MORE_PATIENCE} && systemctl restart cribpi")
        phone = at_home(machine)
        waited_for(lambda: '"jpeg":"/9j' in phone.text("/camera/view"))
        yield "The service opens a vivid webcam."
        solo.start(phone, "strong")
        for _ in range(2):
            phone.act(waited_for(lambda: solo.next_tap(phone)))
        upload = b"@/mnt/sources/photo.jpg", {"Content-Type": "application/octet-stream"}
        photo = phone.request("/camera/photo?counter", *upload)
        assert "J♥" in photo.body.decode(), photo
        assert all(
            name in machine.run("ps -u cribpi -o args") for name in ("cribpi.player", "cribpi_bridge.vision")
        )
        assert machine.run("grep pswp /proc/vmstat") == "pswpin 0\npswpout 0\n"
        assert "oom_kill 0" in machine.run("cat /proc/vmstat")
        total, free = (
            int(re.search(rf"{name}: +(\d+)", machine.run("cat /proc/meminfo"))[1]) // 1024
            for name in ("MemTotal", "MemAvailable")
        )
        yield f"The server, the webcam, a photo and the opponent together neither swap nor get killed: {free} of {total} MiB stay available."


def as_released(machine):
    """In a slow boot NetworkManager can give up on the router, and is then told to try again."""
    waited_for(lambda: machine.run("nmcli connection up Home"))
    return machine


def upgrades():
    for release in RELEASES:
        with Machine("upgrade", installed(release)) as machine:
            phone = at_home(as_released(machine))
            machine.run(["sed", "-i", 's|^layout = "classic"|layout = "panel"|', SETTINGS])
            for lines in (f"{DEAL} / peg Ann 121", PLAY):
                phone.new_game()
                before = phone.play(lines)
            games = re.findall(r"^(?:play|crib|peg|Id:) .*", phone.text("/api/matches.crib"), re.MULTILINE)

            def is_whole(phone=phone, before=before, games=games):
                kept = re.findall(r"^(?:play|crib|peg|Id:) .*", phone.text("/api/matches.crib"), re.MULTILINE)
                return (phone.state()["entries"], kept, len(phone.pixels())) == (
                    before["entries"],
                    games,
                    256,
                )

            machine.run("sync")
            machine.start(installer("present"))
            waited_for(
                lambda machine=machine: machine.run(
                    "ls -d /opt/cribpi/b/lib/*/site-packages/*.dist-info | grep -v /pip-"
                ),
                1800,
            )
            time.sleep(5)
            machine.pull_the_plug()
            as_released(machine.boot())
            phone.get_on(*HOME)
            assert is_whole() and machine.run("readlink /opt/cribpi/current") == "a\n"
            yield f"Killed in the middle of an upgrade, {release} comes back with its games and its network."
            assert "Installed." in machine.run(installer("present"), 3600)
            restart(machine, phone, HOME)
            assert is_whole() and machine.run("readlink /opt/cribpi/current") == "b\n"
            solo.start(phone)
            yield f"{release} upgrades whole, with its settings and its joined phone, though killed as soon as that ends."
