"""A board that nobody logs in to, from its first boot through good and bad updates."""

import re
import tempfile
from pathlib import Path

from cribpi import __version__
from cribpi_web.access.links import qr_code
from tests.support.serving import cribpi
from tests.support.talk import DEAL, PLAY
from tests.system.appliance import HOME
from tests.system.building import FOLDER, base_disk, card_image
from tests.system.machine import Machine, waited_for
from tests.system.room import Phone

SOURCE, PROBLEM, LONG = "/srv/source", "/boot/firmware/cribpi-problem.txt", 3600
NEXT, NOT_STARTING, NOT_MIGRATING, CUT_OFF = (
    f"{__version__.rpartition('.')[0]}.{90 + number}" for number in range(4)
)


def given_away():
    with tempfile.TemporaryDirectory() as labels:

        def prepare(card):
            # Imager's own command takes the package index away, as a network that is down would.
            with (card / "user-data").open("a") as user_data:
                user_data.write("  - [ mv, /etc/pip.conf, /etc/pip.conf.away ]\n")
            assert cribpi("prepare-card", card, "--source", f"file://{SOURCE}", cwd=labels).returncode == 0

        card = card_image(FOLDER / "prepared.card", prepare)
        [label] = (path.read_text() for path in Path(labels).iterdir())
    with Machine("given-away", base_disk(), card) as machine:
        phone = Phone(machine)
        yield from first_boot(machine, phone, label)
        machine.runs_cloud_init = False  # it has no more to do, and is slow here
        yield from updates(machine, phone)


def first_boot(machine, phone, label):
    assert "cannot reach the internet" in waited_for(lambda: machine.run(f"cat {PROBLEM}"), LONG)
    assert machine.run("ls /boot/firmware/cribpi").split() == ["first-boot.sh", "options", "program.tar.gz"]
    machine.run("id maker && test -e /var/imager-ran")
    yield "With no internet, the card says so. Imager's settings are applied, and the key and the password have left the card."
    machine.run("mv /etc/pip.conf.away /etc/pip.conf && sync")
    waited_for(
        lambda: machine.run("ls -d /opt/cribpi/a/lib/*/site-packages/*.dist-info | grep -v /pip-"), LONG
    )
    machine.pull_the_plug()
    machine.boot()
    has_restarted = "test ! -e /boot/firmware/cribpi -a ! -e /run/systemd/transient/cribpi-first-boot.service"
    waited_for(lambda: machine.run(f"{has_restarted} && systemctl is-active cribpi"), LONG)
    phone.get_on(*HOME)
    phone.join()
    on_the_board = phone.ok("/network/label")
    assert on_the_board["hotspot"]["password"] in label and qr_code(on_the_board["link"]) in label
    phone.new_game()
    assert phone.play("starter 5 / play Ann 7, Bob 8")["sides"][1]["score"] == 2
    assert "cribpi" not in machine.run("ls /boot/firmware").replace("before-cribpi", "")
    yield "It tries again, outlasts a power cut, restarts, and scores a game. The printed label is the board's own."


def updates(machine, phone):
    def page():
        return phone.text("/maintenance/update")

    def wait_for(words):
        waited_for(lambda: words in page(), LONG)

    def publish(version, change="true"):
        machine.run(
            f"rm -rf {SOURCE} && cp -r /mnt/sources/present {SOURCE} && cd {SOURCE} && {change} && "
            f"sed -i 's/^__version__.*/__version__ = \"{version}\"/' cribpi/__init__.py && "
            f"sed -i '1a ## {version}\\n- Shinier pegs.' CHANGELOG.md && "
            "git init -q && git add -A && git -c user.name=a -c user.email=a@localhost commit -qm a"
        )

    def request(what):
        phone.ok("/maintenance/update", {"to": what})

    def ending():
        waited_for(
            lambda: machine.run(
                "test ! -e /run/cribpi-update-install -a ! -e /run/cribpi-update-check && echo"
            ),
            LONG,
        )
        return waited_for(page)

    def games():
        return re.findall(
            r"^(?:play|crib|peg|Id:) .*", phone.text("/api/matches.crib"), re.MULTILINE
        ), phone.state()["faults"]

    def is_whole(before):
        kept, faults = games()
        return kept == before[0] and not [fault for fault in faults if fault["part"] == "storage"]

    publish(NEXT)
    request("check")
    assert "Shinier pegs." in ending()
    request("install")
    wait_for("Waiting for the game")
    phone.play("peg Ann 121")
    before = games()
    assert f"has version {NEXT}" in ending() and is_whole(before), machine.run("cat /opt/cribpi/update.log")
    yield "An update from the phone shows what is new, waits for the game to end, and keeps the games."

    for version, change, fault in (
        (NOT_STARTING, "echo 'raise RuntimeError' >>cribpi/appliance.py", "cannot start"),
        (
            NOT_MIGRATING,
            "echo 'MIGRATIONS.append(\"INSERT INTO results SELECT * FROM results\")' >>cribpi/storage/schema.py",
            "cannot migrate",
        ),
    ):
        publish(version, change)
        request("install")
        assert "the old one is back" in (shown := ending()) and f"has version {NEXT}" in shown, machine.run(
            "cat /opt/cribpi/update.log"
        )
        assert is_whole(before)
        yield f"A release that {fault} is rolled back, and the page says why."

    publish(CUT_OFF, "echo 'MIGRATIONS.append(\"CREATE TABLE newer (id)\")' >>cribpi/storage/schema.py")
    request("install")
    wait_for("Installing.")
    phone.new_game()
    phone.play(f"{DEAL} / peg Bob 121")
    before = games()
    waited_for(
        lambda: machine.run(
            "ls /opt/cribpi/rollback/ && test $(readlink /opt/cribpi/current) = a && find /var/lib/cribpi/cribpi.db.format-* -newer /opt/cribpi/rollback | grep ."
        ),
        LONG,
    )
    machine.pull_the_plug()
    machine.boot()
    phone.get_on(*HOME)
    assert "was cut off" in (shown := page()) and f"has version {NEXT}" in shown and is_whole(before)
    phone.new_game()
    phone.play(PLAY)
    yield "Killed while a new version migrates, the board comes back as it was, with the game that was played meanwhile."
