import re
from pathlib import Path
from typing import get_args

import pytest
from flask import Flask

from cribpi.rules.refusals import Code
from cribpi.rules.scores import Score
from cribpi.words.calls import call
from cribpi.words.faults import CURES, FaultCode
from cribpi.words.language import listed, ngettext
from cribpi.words.problems import SENTENCES
from cribpi_web.http.languages import LANGUAGES, day, decimal, speaking
from tools.update_translations import read, source_messages

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("code", LANGUAGES.keys() - {"en"})
def test_every_message_is_translated_with_the_same_blanks(code):
    catalog = [message for message in read(code) if message.id]
    assert {message.id for message in catalog} == {message.id for message in source_messages() if message.id}
    for message in catalog:
        source, strings = (
            (message.id[1], message.string) if message.pluralizable else (message.id, [message.string])
        )
        for string in strings:
            assert string and set(re.findall(r"%\(\w+\)s", string)) == set(
                re.findall(r"%\(\w+\)s", source)
            ), source


def test_polish_plurals_and_decimals():
    with speaking("pl"):
        words = [ngettext("%(num)s point", "%(num)s points", number) for number in (1, 2, 5, 12, 22)]
        assert (words, decimal(-2.25, 2)) == (
            ["1 punkt", "2 punkty", "5 punktów", "12 punktów", "22 punkty"],
            "−2,25",
        )


@pytest.mark.parametrize(
    ("code", "lists"), [("en", ["5, 6 and 7", "5, 6 or 7"]), ("pl", ["5, 6 i 7", "5, 6 lub 7"])]
)
def test_a_list_has_no_comma_before_its_last_item(code, lists):
    with speaking(code):
        assert [listed(["5", "6", "7"]), listed(["5", "6", "7"], "or")] == lists


@pytest.mark.parametrize(
    ("code", "words"),
    [
        ("en", ["nothing", "one", "two", "twelve", "twenty", "21"]),
        ("pl", ["zero", "jeden", "dwa", "dwanaście", "dwadzieścia", "21"]),
    ],
)
def test_a_call_has_its_numbers_in_words_up_to_twenty(code, words):
    with speaking(code):
        calls = [call([Score("number", points, ())]) for points in (0, 1, 2, 12, 20, 21)]
    assert [each.split()[-1] for each in calls] == words


def test_a_figure_has_a_true_minus_and_no_negative_zero():
    figures = [decimal(1234.56), decimal(-0.04), decimal(-0.04, signed=True), decimal(-7, 0, signed=True)]
    assert figures == ["1234.6", "0.0", "+0.0", "−7"]


@pytest.mark.parametrize(
    ("accepted", "code", "written"),
    [
        ("en, en-GB;q=0.9", "en", "14 March 2026"),
        ("en-GB;q=0, en-ZZ", "en", "March 14, 2026"),
        ("de-DE", "en", "March 14, 2026"),
        ("en-GB", "pl", "14 marca 2026"),
    ],
)
def test_a_date_is_written_as_in_the_readers_region(accepted, code, written):
    with Flask(__name__).test_request_context(headers={"Accept-Language": accepted}), speaking(code):
        assert day("2026-03-14").endswith(written)


def test_every_code_has_a_sentence():
    """mypy holds the source to these types."""
    assert set(get_args(Code)) == {code.partition(".")[0] for code in SENTENCES}
    assert set(get_args(FaultCode)) == set(CURES)


def test_no_line_of_a_template_is_too_long_to_read():
    lines = (
        (path.name, line)
        for path in ROOT.glob("web/**/*.html")
        for line in path.read_text("utf-8").splitlines()
    )
    assert [(name, line) for name, line in lines if len(line) > 160] == []


@pytest.mark.parametrize(
    ("headers", "language"),
    [
        ({"Accept-Language": "de, pl-PL;q=0.8, en;q=0.5"}, "pl"),
        ({"Accept-Language": "pl-PL"}, "pl"),
        ({"Accept-Language": "PL, en"}, "pl"),
        ({"Accept-Language": "en-GB,pl;q=0.8"}, "en"),
        ({"Accept-Language": "pl;q=0"}, "en"),
        ({"Accept-Language": "fr"}, "en"),
        ({"Accept-Language": "pl", "Cookie": "lang=en"}, "en"),
    ],
)
def test_the_language_comes_from_the_browser_unless_the_phone_has_chosen(in_process, headers, language):
    server = in_process()
    assert f'<html lang="{language}"'.encode() in server.request("/rules", headers=headers).body


def test_no_translation_is_marked_as_a_draft_since_it_would_not_be_used():
    assert [each.id for each in read("pl") if each.id and each.fuzzy] == []
