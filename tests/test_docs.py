"""The manual's examples run, and its links and lists are true."""

import doctest
import json
import os
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path
from typing import get_args

import pytest

from cribpi.cli import main
from cribpi.config.layouts import read_layout
from cribpi.config.settings import Settings, load_settings
from cribpi.rules.actions import Tap
from tests.support.programs import need
from tests.support.serving import cribpi

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "hardware").glob("*.md")), *sorted((ROOT / "docs").glob("*.md"))]
SYSTEM_PROGRAMS = ("nmcli", "reboot", "systemctl")
REHEARSALS = {
    "make": (["make"], "--dry-run"),
    "hardware/install.sh": (["hardware/install.sh"], "--help"),
    "cribpi": ([sys.executable, "-m", "cribpi"], "--help"),
    ".venv/bin/cribpi": ([sys.executable, "-m", "cribpi"], "--help"),
    ".venv/bin/python": ([sys.executable], "--help"),
}


def text_of(page):
    return page.read_text(encoding="utf-8")


def examples(kind):
    found = ((page, re.findall(f"```{kind}\n(.*?)```", text_of(page), re.DOTALL)) for page in PAGES)
    return [
        pytest.param(block, id=f"{page.stem}-{number}")
        for page, blocks in found
        for number, block in enumerate(blocks)
    ]


@pytest.mark.parametrize("block", examples("console"))
def test_console_examples(block, tmp_path, serve):
    (tmp_path / "game.crib").write_text(examples("crib")[0].values[0])
    if "curl" in block and need("curl"):
        block = block.replace("localhost:8121", f"--noproxy '*' 127.0.0.1:{serve().port}")
    env = os.environ | {
        "PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}",
        "CRIBPI_DATA": str(tmp_path / "data"),
    }
    for command, expected in re.findall(r"^\$ (.*)\n((?:[^$].*\n|\n)*)", block, re.MULTILINE):
        printed = subprocess.check_output(
            shlex.split(command, comments=True), cwd=tmp_path, env=env, text=True
        )
        assert doctest.OutputChecker().check_output(expected, printed.rstrip() + "\n", doctest.ELLIPSIS), (
            printed
        )


@pytest.mark.parametrize("block", examples("sh"))
def test_shell_examples_are_rehearsed(block):
    """They install, build for minutes or need a Pi, so each of our programs only reads its arguments."""
    for line in block.replace("\\\n", "").strip().splitlines():
        program, *arguments = shlex.split(line.strip().removeprefix("sudo "), comments=True)
        if program not in SYSTEM_PROGRAMS:
            command, harmless = REHEARSALS[program]
            subprocess.run([*command, *arguments, harmless], cwd=ROOT, check=True, capture_output=True)


@pytest.mark.parametrize("block", examples("json"))
def test_a_position_gets_the_answer_that_is_shown(block):
    question, answer = block.splitlines()
    assert json.loads(cribpi("advise", "-", input=question).stdout) == json.loads(answer)


def test_the_examples_of_a_spreadsheet_and_of_a_result_are_taken(in_process):
    server, [spreadsheet] = (
        in_process(),
        re.findall(r"(?s)```text\n(Date,.*?)```", text_of(ROOT / "docs/evenings.md")),
    )
    assert (
        server.ok("/api/import", spreadsheet.encode(), {"Content-Type": "application/octet-stream"})["added"]
        == 2
    )
    [result] = re.findall(r'`(\{"id": "a1".*?\})`', text_of(ROOT / "docs/api.md"))
    assert server.ok("/api/results", json.loads(result))["added"] is False  # the spreadsheet has that game


@pytest.mark.parametrize("block", examples("pycon"))
def test_python_examples(block):
    failed, tried = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(block, {}, "manual", None, 0)
    )
    assert (failed, tried > 0) == (0, True)


def test_toml_examples(tmp_path):
    wled, defaults, three_sides, layout = (example.values[0] for example in examples("toml"))
    for text, is_default in ((defaults, True), (three_sides, False), (wled, False)):
        (tmp_path / "settings.toml").write_text(text)
        assert (load_settings(tmp_path / "settings.toml") == Settings()) == is_default
    assert [len(lane) for lane in read_layout(layout).lanes] == [61, 61]
    documented = tomllib.loads(re.sub("(?m)^# ", "", defaults))
    for section in Settings.__struct_fields__:
        assert set(documented[section]) == set(getattr(Settings(), section).__struct_fields__)


def test_every_command_and_action_is_in_the_reference():
    reference = text_of(ROOT / "docs" / "api.md")
    names = [*main.commands, *(action.__struct_config__.tag for action in get_args(Tap))]
    assert [name for name in names if not re.search(f"`{name}[` ]", reference)] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, heading in re.findall(r"\]\((?!http)([^)#]+)#?([^)]*)\)", text_of(page)):
        assert (page.parent / path).exists(), path
        assert not heading or re.search(
            f"(?im)^#+ {heading.replace('-', '[.]? ')}$", text_of(page.parent / path)
        ), heading
