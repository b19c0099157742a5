"""`cribpi prepare-card`, on a folder that stands for the boot partition."""

import json
import tarfile

import pytest
import yaml
from click.testing import CliRunner

from cribpi.cli import main
from cribpi_web.access.links import qr_code
from tests.support.fake_pi import USER_DATA, imaged_card


@pytest.fixture
def card(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return imaged_card(tmp_path / "bootfs")


def prepare(card, *options):
    return CliRunner().invoke(main, ["prepare-card", str(card), *options])


def contents(card):
    return {path.name: path.read_bytes() for path in card.iterdir() if path.is_file()}


@pytest.mark.parametrize(
    "saved",
    [
        USER_DATA,
        "\ufeff" + USER_DATA.replace("\n", "\r\n"),
        USER_DATA + "bootcmd: [date]\n",
        "#cloud-config\n# none\n",
    ],
)
def test_all_that_imager_set_is_kept_and_a_second_run_changes_nothing(card, saved):
    (card / "user-data").write_bytes(saved.encode())
    before, theirs = contents(card), yaml.safe_load(saved) or {}
    assert prepare(card).exit_code == 0
    once, key = contents(card), (card / "cribpi/key").read_text()
    ours = yaml.safe_load(once["user-data"])
    assert "first-boot.sh" in ours["bootcmd"].pop()[-1] and ours == {"bootcmd": [], **theirs}
    assert once["user-data"].startswith(b"#cloud-config\n") and once | {"user-data": b""} == before | {
        "user-data": b""
    }
    assert (prepare(card).exit_code, contents(card), (card / "cribpi/key").read_text()) == (0, once, key)


def test_the_label_is_private_and_has_the_cards_secrets_and_host_name(card, tmp_path):
    (card / "user-data").write_text(USER_DATA.replace("hostname: cribpi", "hostname: grandma"))
    prepare(card)
    [label], hotspot = tmp_path.glob("label-*.html"), json.loads((card / "cribpi/hotspot").read_text())
    link = f"http://grandma.local/join?key={(card / 'cribpi/key').read_text()}"
    assert all(each in label.read_text() for each in (qr_code(link), *hotspot.values()))
    assert label.stat().st_mode & 0o777 == 0o600
    with tarfile.open(card / "cribpi/program.tar.gz") as program:
        assert {"pyproject.toml", "hardware/install.sh", "cribpi/player/tables.json"} <= set(
            program.getnames()
        )


@pytest.mark.parametrize(
    ("file", "text", "options", "words"),
    [
        ("config.txt", None, [], "not the boot partition"),
        ("user-data", None, [], "no cloud-init"),
        ("user-data", "#!/bin/sh\ntrue\n", [], "not a cloud-config file"),
        ("user-data", "#cloud-config\npasswd: secret: [\n", [], "at line 2"),
        ("config.txt.before-cribpi-1", "", [], "started from this card already"),
        ("meta-data", "", ["--source", "https://me:secret@example.org/a.git"], "no user name or password"),
    ],
)
def test_a_card_that_will_not_do_is_left_alone_with_the_reason(card, file, text, options, words):
    (card / file).unlink() if text is None else (card / file).write_text(text)
    before, done = contents(card), prepare(card, *options)
    assert (done.exit_code, contents(card), (card / "cribpi").exists()) == (1, before, False)
    assert words in done.output and "secret" not in done.output


def test_a_second_run_keeps_the_options_of_the_first(card):
    prepare(card, "--display", "--source", "https://example.org/cribpi.git")
    assert "It has --camera and --display." in prepare(card, "--camera").output
    assert (card / "cribpi/options").read_text().split() == [
        "--camera",
        "--display",
        "--source",
        "https://example.org/cribpi.git",
    ]
