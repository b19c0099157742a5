"""The real script, on fake roots. The system's commands are stand-ins that note how they were called."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from cribpi.config.settings import load_settings
from cribpi_bridge.system.doctor import examine
from tests.support.fake_pi import CMDLINE, CONFIG, MODELS, fake_pi, imaged_card, reboot, write
from tests.support.programs import need
from tests.support.serving import cribpi
from tests.support.stand_ins import stand_ins

HARDWARE = Path(__file__).parents[2] / "hardware"
RELEASES = Path(__file__).parents[1] / "release"

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The installer needs GNU tools.")


@pytest.fixture
def install(tmp_path, server):
    """Whenever the service is started, `server` is announced as it."""

    def install(root, *options, hardware=HARDWARE, script="install.sh", **env):
        env.setdefault("ANNOUNCED", f"address-http%3A%2F%2F127.0.0.1%3A{server.port}")
        env |= stand_ins(tmp_path / "stubs", root)
        done = subprocess.run(["bash", hardware / script, *options], env=env, capture_output=True, text=True)
        done.calls = (tmp_path / "stubs/calls").read_text()
        return done

    return install


def files_in(root, but="opt"):
    return {
        path: path.read_bytes()
        for path in root.rglob("*")
        if path.is_file() and but not in path.parts[len(root.parts) :]
    }


@pytest.mark.parametrize("model", MODELS)
def test_after_installing_and_a_reboot_the_doctor_is_content(install, tmp_path, model):
    root = fake_pi(tmp_path / "pi", model)
    done = install(root)
    assert done.returncode == 0, done.stderr
    assert done.stdout.endswith("sudo reboot\nthe label for /var/lib/cribpi\n")
    assert "systemctl enable cribpi" in done.calls
    boot = root / "boot/firmware"
    assert (boot / "cmdline.txt").read_text() == CMDLINE.strip() + " spidev.bufsiz=32768\n"
    assert [(boot / f"{name}.txt.before-cribpi-1").read_text() for name in ("config", "cmdline")] == [
        CONFIG,
        CMDLINE,
    ]
    reboot(root)
    checks = list(examine(root, load_settings(root / "etc/cribpi/settings.toml"), 363))
    assert (len(checks), [check for check in checks if check.fix]) == (11, [])


def test_running_it_again_upgrades_the_program_and_changes_nothing_else(install, tmp_path):
    root = fake_pi(tmp_path / "pi", "pi4")
    install(root, "--display")
    write(root / "etc/cribpi/settings.toml", "[strip]\nbrightness = 50\n")
    before = files_in(root)
    again = install(root)
    assert (again.returncode, files_in(root), "reboot" in again.stdout) == (0, before, False)
    assert (root / "opt/cribpi/current").readlink().name == "b"
    assert f"sync --file-system {root}/opt/cribpi/b\na\n" in again.calls  # while "a" is still current
    assert "dtoverlay=spi1-1cs" in (root / "boot/firmware/config.txt").read_text()


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("version", "announced", "needs_a_reboot"),
    [("0.1.0", {"ANNOUNCED": "address"}, True), ("0.2.0", {}, False), ("0.3.0", {}, False)],
)
def test_an_installation_of_a_release_upgrades_to_what_a_new_one_would_be(
    install, tmp_path, version, announced, needs_a_reboot
):
    root = fake_pi(tmp_path / "pi", "zero2")
    install(root, "--display")
    fresh = files_in(root)
    shutil.rmtree(root)
    released = RELEASES / version / "hardware"
    assert install(fake_pi(root, "zero2"), "--display", hardware=released, **announced).returncode == 0
    write(root / "var/lib/cribpi/cribpi.db", "games")
    own = {
        path: path.read_bytes()
        for path in (root / "etc/cribpi/settings.toml", *root.glob("var/lib/cribpi/*"))
    }
    done = install(root)
    assert (done.returncode, files_in(root)) == (0, fresh | own)
    ending = "sudo reboot" if needs_a_reboot else "Installed."
    assert done.stdout.endswith(f"{ending}\nthe label for /var/lib/cribpi\n")
    reboot(root)
    assert [
        check for check in examine(root, load_settings(root / "etc/cribpi/settings.toml"), 120) if check.fix
    ] == []


def test_a_version_that_does_not_start_gives_way_to_the_old_one(install, tmp_path):
    root = fake_pi(tmp_path / "pi", "zero2")
    install(root)
    assert "did not start" in install(root, ANNOUNCED="address", RESTARTS="2").stderr
    assert (root / "opt/cribpi/current").readlink().name == "a"


def test_the_camera_is_installed_when_asked_for_and_remembered(install, tmp_path):
    root = fake_pi(tmp_path / "pi", "pi5")
    runs = [install(root, *options).calls for options in ([], ["--camera"], [])]
    assert [f" {HARDWARE.parent}[camera]\n" in calls for calls in runs] == [False, True, True]
    assert ["--groups video cribpi" in calls for calls in runs] == [False, True, True]


def test_a_network_that_lives_in_netplan_gets_one_private_spare(install, tmp_path):
    root = fake_pi(tmp_path / "pi", "pi4")
    profile = "[connection]\nid=Home\nuuid=old\ntype=wifi\n\n[wifi-security]\npsk=a & b\\s\n"
    generated = root / "run/NetworkManager/system-connections"
    write(generated / "netplan-wlan0-My Home.nmconnection", profile)
    write(generated / "netplan-eth0.nmconnection", profile.replace("=wifi", "=ethernet"))
    assert ["nmcli connection load" in install(root).calls for _run in range(2)] == [True, False]
    [spare] = (root / "etc/NetworkManager/system-connections").iterdir()
    uuid = re.search("uuid=([-0-9a-f]{36})", spare.read_text())[1]
    assert spare.read_text() == profile.replace("Home", "Home (spare)").replace("old", uuid)
    assert spare.stat().st_mode & 0o777 == 0o600


def test_a_failed_upgrade_leaves_the_old_version_running(install, tmp_path):
    root = fake_pi(tmp_path / "pi", "pi5")
    install(root)
    failed = install(root, PIP_FAILS="1")
    assert (failed.returncode, "systemctl" in failed.calls) == (1, False)
    assert (root / "opt/cribpi/current/bin/cribpi").resolve() == root / "opt/cribpi/a/bin/cribpi"


@pytest.mark.parametrize("options", [[], ["--uninstall"]])
def test_a_dry_run_changes_nothing(install, tmp_path, options):
    root = fake_pi(tmp_path / "pi", "zero2")
    if options:
        install(root)
    before = files_in(root, but="")
    done = install(root, "--dry-run", *options)
    assert (done.returncode, files_in(root, but=""), done.calls) == (0, before, "dpkg --print-architecture\n")
    assert f"would write: {root}/boot/firmware/config.txt" in done.stdout


def test_uninstalling_keeps_the_games_and_puts_the_boot_files_back(install, tmp_path):
    root = fake_pi(tmp_path / "pi", "pi4")
    install(root)
    write(root / "var/lib/cribpi/cribpi.db", "games")
    assert install(root, "--uninstall").returncode == 0
    assert [(root / f"boot/firmware/{name}.txt").read_text() for name in ("config", "cmdline")] == [
        CONFIG,
        CMDLINE,
    ]
    assert (root / "var/lib/cribpi/cribpi.db").read_text() == "games"
    assert not [
        *root.rglob("cribpi*.service"),
        *root.rglob("*.path"),
        *root.rglob("*cribpi.conf"),
        *root.rglob("*.rules"),
        *root.glob("opt/*"),
        *root.glob("usr/local/bin/*"),
    ]


def test_it_refuses_a_system_that_it_does_not_suit(install, tmp_path):
    root = fake_pi(tmp_path / "pi", "pi4")
    before = files_in(root)
    assert "64-bit" in install(root, ARCH="armhf").stderr
    assert files_in(root) == before
    write(root / "etc/os-release", "VERSION_CODENAME=bullseye\n")
    assert "Bookworm or Trixie" in install(root).stderr
    assert "not a Raspberry Pi" in install(tmp_path).stderr


def test_shellcheck_is_clean():
    done = subprocess.run(
        [need("shellcheck"), *HARDWARE.rglob("*.sh"), HARDWARE.parent / ".ci/run"], capture_output=True
    )
    assert (done.returncode, done.stdout) == (0, b"")


@pytest.mark.parametrize(("slip", "clean"), [("ProtectHome", True), ("ProtectHom", False)])
def test_systemd_accepts_the_unit_and_would_notice_a_misspelt_key(tmp_path, slip, clean):
    text = (HARDWARE / "cribpi.service").read_text().replace("ProtectHome", slip)
    write(tmp_path / "cribpi.service", re.sub(r"/opt/\S+", shutil.which("true"), text))
    for unit in HARDWARE.glob("*/cribpi-*"):
        write(tmp_path / unit.name, re.sub(r"/opt/\S+", shutil.which("true"), unit.read_text()))
    command = [
        need("systemd-analyze", "systemd"),
        "verify",
        "--recursive-errors=no",
        *tmp_path.glob("cribpi*"),
    ]
    assert (subprocess.run(command, capture_output=True).returncode == 0) == clean


@pytest.mark.parametrize(
    "source", ["http://example.org/a.git", "https://me:secret@example.org/a.git", "ext::sh", ""]
)
def test_a_source_that_could_be_forged_or_holds_a_password_is_refused(install, tmp_path, source):
    done = install(fake_pi(tmp_path / "pi", "pi4"), "--source", source)
    assert (done.returncode, done.calls) == (1, "") and "https://" in done.stderr


def test_a_prepared_card_says_why_it_failed_and_then_installs_with_the_labels_secrets(install, tmp_path):
    root, source = fake_pi(tmp_path / "pi", "pi4"), "https://example.org/cribpi.git"
    card = imaged_card(root / "boot/firmware")
    assert cribpi("prepare-card", card, "--camera", "--source", source, cwd=tmp_path).returncode == 0
    secrets = {name: (card / "cribpi" / name).read_bytes() for name in ("key", "hotspot")}
    first_boot = {"hardware": card / "cribpi", "script": "first-boot.sh"}
    assert install(root, **first_boot, PIP_FAILS="1").returncode == 1
    assert "not installed yet" in (card / "cribpi-problem.txt").read_text()
    assert not [
        path for path, held in files_in(card).items() if secrets["key"] in held or b"cribpi-" in held[:20]
    ]
    done = install(root, **first_boot)
    assert (done.returncode, list(card.glob("cribpi*"))) == (0, [])
    assert (
        "[camera]" in done.calls
        and done.calls.endswith("systemctl reboot\n")
        and "cribpi label" not in done.calls
    )
    for name, secret in secrets.items():
        kept = root / "var/lib/cribpi" / name
        assert (kept.read_bytes(), kept.stat().st_mode & 0o777) == (secret, 0o600)
    assert (root / "opt/cribpi/source").read_text() == source + "\n"
