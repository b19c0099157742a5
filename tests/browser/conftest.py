import pytest
from playwright.sync_api import Error, sync_playwright

from tests.support.in_process import Threaded
from tests.support.phone import OFFLINE, Phone, launch
from tests.support.programs import missing
from tests.support.serving import SLOW_BUTTONS
from tests.support.solo import NO_WAITING


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        try:
            chromium = launch(playwright)
        except Error:
            missing(
                "Chromium cannot start: sudo apt install chromium, or playwright install --with-deps chromium"
            )
        yield chromium
        chromium.close()


@pytest.fixture
def pick_up(browser, server):
    """Makes phones. Afterwards none may have logged an error or called another host."""
    phones = []

    def pick_up(**options):
        phones.append(Phone(browser, server, **options))
        return phones[-1]

    yield pick_up
    for phone in phones:
        phone.close()
        # Chromium itself logs each refusal and each lost request; a test says which it provokes.
        assert [error for error in phone.errors if not any(each in error for each in phone.provoked)] == []
        assert phone.hosts == {"cribpi.local"}


@pytest.fixture
def couple(pick_up, server):
    """Ann's phone and Bob's, with Bob dealing."""
    server.new_game()
    phones = pick_up(seating="seat0"), pick_up(seating="seat1")
    for phone in phones:
        phone.provoked = [*OFFLINE, "409", "422"]
    return phones


@pytest.fixture
def phone(pick_up, server):
    server.new_game()
    return pick_up()


@pytest.fixture
def server(in_process):
    return in_process(kind=Threaded, constants=SLOW_BUTTONS | NO_WAITING)
