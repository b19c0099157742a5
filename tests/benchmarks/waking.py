"""How soon a phone that was locked shows the game as it now is. It needs Chromium, as the tests do."""

from playwright.sync_api import sync_playwright

from tests.benchmarks.rig import Row, game_taps, ms, serving
from tests.support.phone import Phone, launch

WAKE_AND_TIME = """(revision) => new Promise((resolve) => {
    const screen = document.getElementById("screen");
    const began = performance.now();
    const whenDrawn = () => requestAnimationFrame(() => resolve((performance.now() - began) / 1000));
    screen.addEventListener("updated", () => JSON.parse(screen.dataset.page).revision === Number(revision) && whenDrawn());
    setHidden(false);
})"""


def waking(scratch, _stored):
    with serving(scratch / "waking") as server, sync_playwright() as playwright:
        server.new_game(dealer=0)
        phone, times, taps = Phone(launch(playwright), server), [], game_taps(0)
        phone.slow_down(100).send("Emulation.setCPUThrottlingRate", {"rate": 4})
        for first in range(0, 100, 5):
            phone.set_hidden(True)
            state = server.act(*taps[first : first + 5])
            times.append(phone.page.evaluate(WAKE_AND_TIME, str(state["revision"])))
    worst = max(times)
    yield Row(f"Waking to the right screen, worst of {len(times)}", ms(worst), "", "under 1 s", worst < 1)
