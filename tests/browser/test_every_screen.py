import json
import re
from datetime import date

import pytest
from babel.dates import format_date

from tests.support.axe import violations
from tests.support.phone import SET_HIDDEN
from tests.support.referee import Referee
from tests.support.screens import tour
from tests.support.talk import DEAL
from tools.update_translations import read

LONG_NAMES = (
    "Grandma Wilhelmina-Josephine the Third",
    "おばあちゃんの田中さん",
    "محمد عبد الرحمن",
    "<img src=x onerror=alert(1)>",
)
SMALL_PHONE, ON_ITS_SIDE, TABLET = (360, 550), (667, 360), (820, 1180)

MISFITS = """(isTable) => {
    const found = [];
    const within = document.querySelector("dialog[open]") ?? document;
    const shown = (selector) => [...within.querySelectorAll(selector)].filter((each) => each.offsetParent);
    const page = document.documentElement;
    if (page.scrollWidth > innerWidth || (isTable && page.scrollHeight > innerHeight)) found.push("the page scrolls");
    for (const button of shown("button")) {
        const box = button.getBoundingClientRect();
        if (Math.min(box.width, box.height) < (button.matches(".key") ? 47.9 : 39.9)) found.push(`small: ${button.innerText}`);
        const inside = box.left >= 0 && box.right <= innerWidth && box.top >= 0 && box.bottom <= innerHeight;
        if (isTable && !inside) found.push(`outside: ${button.innerText}`);
    }
    for (const each of shown(".key, .counting, .layout")) {
        if (each.scrollHeight > each.clientHeight + 2 || each.scrollWidth > each.clientWidth + 2) found.push(`cut: ${each.innerText.slice(0, 30)}`);
    }
    return found;
}"""
WORDS = """() => [
    document.title, document.body.innerText,
    ...[...document.querySelectorAll("[aria-label], [placeholder]")].map((each) => each.ariaLabel ?? each.placeholder),
].join(" ")"""


def toured(pick_up, **options):
    phone = pick_up(**options)
    phone.provoked = ["422", "409"]
    return phone


@pytest.mark.thorough
def test_axe_finds_no_violation_in_either_theme(pick_up):
    # Without motion, or axe may measure a card that is still fading in.
    phone, found = toured(pick_up, reduced_motion="reduce"), {}
    for name in tour(phone):
        phone.ready()  # axe passes over the colours of a button that is held
        for theme, only in (("light", None), ("dark", "color-contrast")):
            phone.page.emulate_media(color_scheme=theme)
            found |= {(name, theme, rule): html for rule, html in violations(phone, only).items()}
        assert phone.page.locator("[aria-live]").count() == 1
    assert found == {}


def misfits(phone, screen, sizes):
    for width, height in sizes:
        phone.page.set_viewport_size({"width": width, "height": height})
        phone.page.evaluate("new Promise(requestAnimationFrame)")
        may_scroll = not screen.startswith("table") or ("lesson" in screen and (width, height) == ON_ITS_SIDE)
        yield from (f"{width}: {each}" for each in phone.page.evaluate(MISFITS, not may_scroll))


@pytest.mark.thorough
def test_everything_fits_for_a_scorekeeper_even_with_long_names_in_any_script(pick_up):
    phone = toured(pick_up, size=SMALL_PHONE, seating="keeper")
    faults = {name: list(misfits(phone, name, [SMALL_PHONE])) for name in tour(phone, LONG_NAMES)}
    assert {name: found for name, found in faults.items() if found} == {}


@pytest.mark.thorough
def test_in_polish_everything_fits_at_any_size_and_every_word_is_from_the_translation(pick_up):
    def words(text):
        return set(re.findall(r"[^\W\d_]{2,}", text.lower()))

    translated = " ".join(
        " ".join(each.string) if each.pluralizable else each.string for each in read("pl") if each.id
    )
    allowed = words(re.sub(r"%\(\w+\)s", "", translated)) | words("English Polski http SS cribpi Linux")
    allowed |= words(format_date(date.today(), "full", "pl"))
    # The page cuts a long name short.
    allowed |= words(" ".join(LONG_NAMES)) | {
        "wilhelm",
        "joseph",
        "th",
        "ird",
    }
    phone, faults = toured(pick_up, size=SMALL_PHONE, locale="pl-PL"), {}
    for name in tour(phone, LONG_NAMES):
        strays = words(phone.page.evaluate(WORDS)) - allowed
        if name in ("page-network", "page-label"):
            strays -= words(json.dumps(phone.server.ok("/network/label")) + "Café Office Cabin fifteen two")
        if name.startswith(("page-evening", "page-maintenance-checks")):
            # An address, a unit, and Babel's words.
            strays -= words("board GB sekund sekundy sekundę minut minuty minutę temu")
        faults[name] = [*strays, *misfits(phone, name, [TABLET, ON_ITS_SIDE, SMALL_PHONE])]
    assert {name: found for name, found in faults.items() if found} == {}


def test_the_table_page_loads_in_under_130_kb(pick_up, server):
    server.new_game()
    server.play("starter 5 / play Ann 7, Bob 8")
    phone = pick_up()
    sizes = phone.page.evaluate("performance.getEntries().map((each) => each.transferSize ?? 0)")
    assert 20_000 < sum(sizes) < 130_000


def test_language_and_theme_are_chosen_per_phone(phone, pick_up):
    phone.open("/settings")
    phone.page.get_by_role("link", name="Light", exact=True).tap()
    phone.page.locator("[data-theme=light]").wait_for()
    phone.page.get_by_role("link", name="Polski").tap()
    phone.sees("Ten telefon")
    phone.open("/")
    phone.card("W")
    phone.sees("dwa za odkrytego waleta")
    pick_up().sees("two for his heels")


@pytest.mark.thorough
@pytest.mark.parametrize(
    ("locale", "older", "rename"), [("en", "Older games", "Rename"), ("pl", "Starsze gry", "Zmień imię")]
)
def test_history_with_many_games(pick_up, server, locale, older, rename):
    for number in range(25):
        server.new_game(players=["Ann", f"Guest {number % 3}"])
        server.play(f"peg {'Ann' if number % 5 else 'Bob'} 121")
    server.new_game(dealer=0)
    server.act(*Referee(3).taps)
    phone = pick_up(locale=locale)
    phone.open("/history")
    phone.page.get_by_role("link", name=older).tap()
    phone.page.wait_for_url("**before*")
    assert phone.page.locator(".rows li").count() == 6

    phone.open("/history/26")
    phone.page.locator("#replay input").press("End")
    phone.sees("Ann {}, Bob {}".format(*server.scores()), "#replay")
    phone.page.locator("#deal-2 > summary").tap()
    for card in (0, 2):
        phone.page.locator("#deal-2 .throws button").nth(card).tap()
    phone.page.locator("#deal-2").get_by_role("link", name="Ann").first.tap()
    phone.page.locator(".choices").first.wait_for()

    phone.open("/players")
    phone.page.get_by_role("link", name="Ann").tap()
    phone.sees("26", ".tiles")
    phone.page.locator("summary", has_text=rename).tap()
    phone.page.locator("[name=name]").fill("Mum")
    phone.tap(rename)
    phone.sees("Mum", "h1")


def test_a_player_is_merged_with_one_they_never_sat_with(pick_up, server):
    for name in ("Ann", "Annie"):
        server.new_game(players=[name, "Bob"])
        server.play("peg Ann 121")
    phone = pick_up()
    phone.open("/players")
    phone.page.get_by_role("link", name="Annie").tap()
    phone.page.get_by_text("Merge with another player").tap()
    assert phone.page.locator("option").all_inner_texts() == ["", "Ann"]
    phone.page.get_by_label("Player", exact=True).select_option("Ann")
    phone.tap("Merge")
    phone.page.wait_for_url("**/players")
    assert server.state()["setup"]["players"] == ["Ann", "Bob"]


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("path", "remove"),
    [
        ("/players/1", lambda server: server.ok("/api/players/1/merge", {"into": 3})),
        ("/history/2", lambda server: server.act({"type": "undo"})),
    ],
)
def test_a_page_stops_waiting_for_the_coach_when_its_subject_has_gone(phone, server, path, remove):
    server.play(f"{DEAL} / peg Ann 121")
    server.new_game(players=["Annie", "Bob"])
    server.play(f"{DEAL} / peg Bob 121")
    phone.page.add_init_script(f"({SET_HIDDEN})(true)")
    phone.open(path)
    phone.sees("The coach is looking")
    remove(server)
    phone.set_hidden(False)
    phone.sees("This has changed since you opened the page", "#coach:not([data-poll])")


def test_either_player_may_tell_the_coach_their_throw_and_take_it_back(phone, server):
    server.play(f"{DEAL} / peg Ann 121")
    phone.open("/history/1#deal-1")
    for card in ("9", "A"):
        phone.page.get_by_role("group", name="Ann threw").get_by_role("button", name=card).tap()
    phone.sees("Luck of the cut")
    assert b"threw Ann 9 A" in server.request("/api/matches/1.crib").body
    phone.tap("Take that answer back")
    phone.sees("Tap the two cards that either of you threw")
    assert b"threw" not in server.request("/api/matches/1.crib").body


def test_the_counter_by_its_keys(phone):
    phone.open("/counter")
    for key in (
        "5",
        "clubs",
        "5",
        "diamonds",
        "5",
        "spades",
        "J",
        "hearts",
        "9",
        "Remove the last card",
        "5",
        "hearts",
        "Work it out",
    ):
        phone.tap(key)
    phone.sees("29 points")
    for key in ("2", "clubs", "hearts", "4"):
        phone.tap(key)
    assert phone.page.get_by_label("Cards", exact=True).input_value() == "2♥ 4"


@pytest.mark.sweep
@pytest.mark.parametrize(
    ("query", "answer"),
    [
        ("2H 4H 6H 8H QS&dealer", "4 points"),
        ("2H 4H 6H 8H QS&crib", "0 points"),
    ],
)
def test_the_counter_explains(phone, query, answer):
    phone.open(f"/counter?cards={query}")
    phone.sees(answer)
