import re
import subprocess
import sys
import types

import pytest
from click.testing import CliRunner

from cribpi.cli import main
from cribpi_bridge.buses import RealBuses
from tests.support.fake_pi import MODELS, fake_pi, reboot, write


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
    assert failures(before) == ["SPI device", "SPI buffer", *["Core clock"] * (model != "pi5")]
    for fix in re.findall(r"Fix: (.*) && sudo reboot", before.output):
        subprocess.run(fix.replace("sudo ", "").replace("/boot/", f"{root}/boot/"), shell=True, check=True)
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
    assert failures(doctor(tmp_path))[0] == "Computer"
    assert doctor(tmp_path, '[strip]\ndriver = "ddp"\naddress = "127.0.0.1"').exit_code == 0


def test_a_wled_address_without_its_driver_is_pointed_out(doctor, tmp_path):
    result = doctor(fake_pi(tmp_path / "pi", "pi5"), '[strip]\naddress = "127.0.0.1"')
    assert (failures(result)[0], 'set driver = "ddp"' in result.output) == ("Strip address", True)


def test_the_pins_are_opened_on_the_headers_chip_whatever_its_number(tmp_path, kernel, monkeypatch):
    monkeypatch.setitem(
        sys.modules, "gpiozero.pins.lgpio", types.SimpleNamespace(LGPIOFactory=lambda chip: chip)
    )
    assert RealBuses(fake_pi(tmp_path, "pi5")).pins() == 15
