import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.test_every_screen import MISFITS
from tests.support.serving import HASTY_WIFI


@pytest.fixture
def server(serve):
    return serve(prelude=HASTY_WIFI)


def flaws(page):
    """These pages are not on the tour of every screen, because their networks' names are in no translation."""
    return page.evaluate(MISFITS, False) + [each["id"] for each in Axe().run(page).response["violations"]]


def test_from_settings_to_the_hotspot_and_on_to_another_network(phone):
    phone.open("/settings")
    page = phone.page
    page.get_by_role("link", name="Wi-Fi").tap()
    page.get_by_label("The router of “Home” is on").uncheck()
    expect(page.locator("#wifi-state")).to_contain_text("on its own hotspot")
    for password, outcome in (
        ("fifteen four", "password seems to be wrong"),
        ("fifteen two", "is on “Cabin”"),
    ):
        cabin = page.locator("details", has_text="Cabin")
        cabin.locator("summary").tap()
        cabin.get_by_label("Password", exact=True).fill(password)
        assert flaws(page) == []
        cabin.get_by_role("button").tap()
        expect(page.locator("main")).to_contain_text(outcome)
    phone.open("/label")
    assert flaws(page) == []


def test_the_page_marks_the_network_shows_a_password_and_lets_a_failure_go(pick_up):
    phone = pick_up()
    phone.open("/network")
    phone.page.locator("summary", has_text="Cabin").wait_for()
    assert "Connected" in phone.page.locator("summary", has_text="Home").inner_text()
    cabin = phone.page.locator("details", has_text="Cabin")
    cabin.locator("summary").tap()
    cabin.get_by_label("Password", exact=True).fill("not the password ")
    cabin.get_by_label("Show the password").check()
    assert cabin.get_by_label("Password", exact=True).get_attribute("type") == "text"
    cabin.get_by_role("button", name="Connect").tap()
    phone.tap("Yes, go ahead")
    phone.sees("The password seems to be wrong")
    phone.tap("Dismiss")
    phone.page.locator(".fault").wait_for(state="detached")
