import importlib.util
import re
import sys
import types

import pytest
from click.testing import CliRunner

from cribpi.cli import main
from cribpi_bridge.buses import RealBuses
from cribpi_bridge.settings import DialSettings, Hardware
from cribpi_bridge.system.doctor import examine
from tests.support.fake_pi import MODELS, carry_out, fake_pi, reboot, write


@pytest.fixture
def doctor(tmp_path, kernel, monkeypatch):
    monkeypatch.setenv("LOGNAME", "pi")

    def doctor(root, settings=""):
        (tmp_path / "settings.toml").write_text(settings)
        return CliRunner().invoke(
            main, ["doctor", "--root", str(root), "--config", str(tmp_path / "settings.toml")]
        )

    return doctor


def failures(result):
    return re.findall(r"FAIL +(.*?):", result.output)


@pytest.mark.parametrize("model", MODELS)
def test_the_fixes_that_it_prints_cure_a_fresh_pi(doctor, tmp_path, model):
    root, settings = fake_pi(tmp_path / "pi", model), '[strip]\nlayout = "long"'
    before = doctor(root, settings)
    assert before.exit_code == 1
    assert failures(before) == [
        "SPI device",
        "SPI buffer",
        *["Core clock"] * (model != "pi5"),
        "Wi-Fi power saving",
    ]
    for fix in re.findall(r"Fix: (.*) && sudo reboot", before.output):
        carry_out(root, fix)
    assert ("not yet in the running system" in doctor(root, settings).output) == (model != "pi5")
    reboot(root)
    after = doctor(root, settings)
    assert (after.exit_code, failures(after)) == (0, [])
    assert f"/dev/gpiochip{15 if model == 'pi5' else 0}" in after.output


def test_another_models_clock_lines_do_not_count(doctor, tmp_path):
    root = fake_pi(tmp_path / "pi", "pi4")
    write(root / "boot/firmware/config.txt", "[pi3]\ncore_freq=500\ncore_freq_min=500\n")
    assert "Core clock" in failures(doctor(root))


def test_it_checks_the_groups_of_the_services_user(doctor, tmp_path):
    root = fake_pi(tmp_path / "pi", "pi5")
    write(root / "etc/passwd", "cribpi:x:999:999::/var/lib/cribpi:/usr/sbin/nologin\n")
    (root / "dev/gpiochip15").unlink()
    result = doctor(root, "[buttons]\nenabled = true")
    assert "sudo usermod -aG spi,gpio cribpi" in result.output
    assert "GPIO chip" in failures(result)


def test_a_computer_that_is_no_pi_fails_unless_the_strip_is_on_wled(doctor, tmp_path):
    assert failures(doctor(tmp_path, "[buttons]\nenabled = true")) == ["Computer"]
    assert doctor(tmp_path, '[strip]\ndriver = "ddp"\naddress = "127.0.0.1"').exit_code == 0


def test_a_wled_address_without_its_driver_is_pointed_out(doctor, tmp_path):
    result = doctor(fake_pi(tmp_path / "pi", "pi5"), '[strip]\naddress = "127.0.0.1"')
    assert (failures(result)[0], 'set driver = "ddp"' in result.output) == ("Strip address", True)


def test_a_camera_needs_its_libraries_its_program_its_group_and_its_device(doctor, tmp_path, monkeypatch):
    def camera_failures(source):
        return {
            name
            for name in failures(doctor(root, f'[camera]\nsource = "{source}"'))
            if "Camera" in name or name == "Groups"
        }

    root = fake_pi(tmp_path / "pi", "pi5")
    write(root / "etc/passwd", "cribpi:x:999:999::/var/lib/cribpi:/usr/sbin/nologin\n")
    write(root / "etc/group", "spi:x:54321:cribpi\n")
    write(root / "dev/video0", "")
    (root / "dev/video0").chmod(0o660)
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: name != "cv2")
    assert camera_failures("") == set()
    assert camera_failures("http://127.0.0.1/video") == {"Camera libraries"}
    assert camera_failures("pi") == {"Groups", "Camera libraries", "Camera program", "Camera"}
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: True)
    write(root / "etc/group", f"spi:x:54321:cribpi\nvideo:x:{(root / 'dev/video0').stat().st_gid}:cribpi\n")
    write(root / "usr/bin/rpicam-vid", "")
    assert [camera_failures(source) for source in ("pi", "0", "/dev/video0", "1")] == [
        set(),
        set(),
        set(),
        {"Camera"},
    ]


def test_the_pins_are_opened_on_the_headers_chip_whatever_its_number(tmp_path, kernel, monkeypatch):
    monkeypatch.setitem(
        sys.modules, "gpiozero.pins.lgpio", types.SimpleNamespace(LGPIOFactory=lambda chip: chip)
    )
    assert RealBuses(fake_pi(tmp_path, "pi5")).pins() == 15


def test_a_dial_on_a_pin_of_a_bus_that_is_switched_on_is_named(tmp_path):
    (tmp_path / "proc/device-tree").mkdir(parents=True)
    (tmp_path / "proc/device-tree/model").write_text("Raspberry Pi Zero 2 W")
    (tmp_path / "dev").mkdir()
    (tmp_path / "dev/i2c-1").touch()

    def check(pins):
        checks = examine(tmp_path, Hardware(dials=DialSettings(True, pins)), 120)
        return next(each for each in checks if each.name == "Dials")

    assert (check(((2, 4),)).found, check(((23, 24),)).fix) == ("GPIO2 belongs to /dev/i2c-1", "")
