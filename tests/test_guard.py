"""The guard, tried on a system of stand-ins, so that a fault in it could do no harm."""

import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from cribpi.rules.refusals import Failure
from cribpi_bridge.system.systemd import switch_off
from tests.support.fake_pi import carry_out, fake_pi, write
from tests.support.guard import PROGRAMS, Forbidden, Guard

ROOT = Path(__file__).parents[1]


@pytest.fixture
def system(tmp_path, guard, monkeypatch):
    """The running guard takes this folder for the system's programs, and no other is on the PATH."""
    folder = tmp_path / "bin"
    write(folder / "systemctl", f'#!/bin/sh\n: >"{folder}/reached"\n')
    write(folder / "script", "#!/bin/sh\nsystemctl restart cribpi\n")
    for program in folder.iterdir():
        program.chmod(0o755)
    (folder / "alias").symlink_to("systemctl")
    (tmp_path / "decoys").mkdir()
    for name, value in vars(Guard(tmp_path / "decoys", [folder])).items():
        monkeypatch.setattr(guard, name, value)
    monkeypatch.setenv("PATH", f"{guard.folder}:{folder}")
    yield folder
    assert not (folder / "reached").exists()


def test_every_test_has_the_decoys_first_on_its_path(guard):
    assert {Path(shutil.which(name)).parent for name in PROGRAMS} == {guard.folder}


def test_switching_off_meets_a_decoy(system, guard):
    with pytest.raises(Failure):
        switch_off()
    assert guard.attempts() == ["systemctl --no-ask-password poweroff"]


def test_so_does_a_script(system, guard):
    assert subprocess.run([system / "script"]).returncode == 1
    assert guard.attempts() == ["systemctl restart cribpi"]


def test_the_ways_round_the_decoys_are_refused(system, guard):
    for run, refusal in [
        (lambda: subprocess.run([system / "systemctl"]), "the real systemctl"),
        (lambda: subprocess.run(["alias"]), "the real alias"),
        (lambda: subprocess.run([system / "script"], env={"PATH": str(system)}), "a PATH that leads"),
        (lambda: subprocess.run("true", shell=True), "a shell"),
        (lambda: subprocess.run(["/bin/sh", "-ec", "true"]), "a shell"),
        (lambda: os.system("true"), "a shell"),
    ]:
        with pytest.raises(Forbidden, match=refusal):
            run()
        assert len(guard.attempts()) == 1


def test_a_server_gets_no_path_round_them(system, guard, serve):
    with pytest.raises(Forbidden):
        serve(env={"PATH": str(system)})
    assert guard.attempts() == ["a PATH that leads to the real systemctl"]


def test_our_programs_and_scripts_find_them_only_by_the_path():
    """In a child process, a full name would pass the decoys."""
    sources = (
        path
        for folder in ("cribpi", "web", "firmware_bridge", "hardware", "tools", "tests")
        for kind in ("py", "sh")
        for path in (ROOT / folder).rglob(f"*.{kind}")
    )
    by_full_name = re.compile(rf"bin/({'|'.join(PROGRAMS)})\b")
    assert [path for path in sources if by_full_name.search(path.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize(
    "fix", ["true", "printf 'x' | sudo tee /../outside", "printf 'x' | sudo tee /a; true"]
)
def test_a_fix_that_is_not_a_plain_edit_under_the_fake_root_is_refused(tmp_path, fix):
    with pytest.raises(ValueError, match="not a plain edit"):
        carry_out(fake_pi(tmp_path / "pi", "pi4"), fix)
