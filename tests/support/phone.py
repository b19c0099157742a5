"""A phone: Chromium at http://cribpi.local, which is no secure context, just as on a real network."""

import json
from contextlib import suppress
from urllib.parse import urlsplit

from playwright.sync_api import Error, expect

from tests.support.serving import eventually
from tools import get_programs

FLAGS = [
    "--host-resolver-rules=MAP cribpi.local 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
    # Fewer processes make a page a third cheaper to open.
    "--in-process-gpu",
    "--disable-software-rasterizer",
    "--enable-features=NetworkServiceInProcess2",
    "--disable-site-isolation-trials",
]
OFFLINE = [
    "ERR_INTERNET_DISCONNECTED",
    "ERR_FAILED",
    "ERR_CONNECTION",
    "ERR_INCOMPLETE_CHUNKED",
    "ERR_NETWORK",
    "ERR_EMPTY",
]
# Without a graphics card, the video that keeps a phone awake takes a fifth of a core for each page.
NO_VIDEO = """if (location.host) localStorage['told-of-auto-lock'] = true;
HTMLMediaElement.prototype.play = async () => {}"""
# The page's clock leaps over each pause in which keys are held. A test of those pauses stops it, and moves it itself.
LEAPING_CLOCK = """{
    const [now, later] = [performance.now.bind(performance), setTimeout];
    let ahead = 0;
    performance.now = () => now() + ahead;
    window.setTimeout = (work, wait, ...rest) => {
        if (work.name !== "paintHolds") return later(work, wait, ...rest);
        const due = performance.now() + wait;
        return later(() => work((ahead += Math.max(due - performance.now(), 0))));
    };
}"""
SET_HIDDEN = """(hidden) => {
    window.setHidden = (value) => {
        Object.defineProperty(document, "hidden", { value, configurable: true });
        document.dispatchEvent(new Event("visibilitychange"));
    };
    setHidden(hidden);
}"""
expect.set_options(timeout=15_000)


def launch(playwright):
    return playwright.chromium.launch(executable_path=get_programs.browser(), args=FLAGS)


class Phone:
    def __init__(
        self,
        browser,
        server,
        size=(360, 640),
        joined=True,
        seating="",
        theme="dark",
        locale="en-GB",
        first_visit=False,
        real_clock=False,
        **options,
    ):
        self.server, self.origin = server, f"http://cribpi.local:{server.port}"
        viewport = {"width": size[0], "height": size[1]}
        self.context = browser.new_context(
            viewport=viewport, color_scheme=theme, locale=locale, **{"has_touch": True, **options}
        )
        self.page = page = self.context.new_page()
        page.set_default_timeout(15_000)
        self.errors, self.provoked, self.hosts, self.taps = [], [], set(), 0
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda line: line.type in ("error", "warning") and self.errors.append(line.text))
        page.on("request", lambda request: self.hosts.add(urlsplit(request.url).hostname))
        if not first_visit:
            self.context.add_init_script(NO_VIDEO)
        if not real_clock:
            self.context.add_init_script(LEAPING_CLOCK)
        self.open(f"/join?key={server.key}&seating={seating}" if joined else "/")

    def close(self):
        """Chromium never finishes closing a page that is in the middle of a navigation, so that is ended first."""
        self.page.unroute_all(behavior="ignoreErrors")
        for _attempt in range(3):
            with suppress(Error):  # the page's own navigation may interrupt this one
                self.page.goto("about:blank")
                break
        self.context.close()

    def open(self, path):
        self.page.goto(self.origin + path)

    def set_hidden(self, hidden):
        """As locking and unlocking it does."""
        self.page.evaluate(SET_HIDDEN, hidden)

    def slow_down(self, milliseconds):
        session = self.context.new_cdp_session(self.page)
        link = {"offline": False, "latency": milliseconds, "downloadThroughput": -1, "uploadThroughput": -1}
        session.send("Network.emulateNetworkConditions", link)
        return session

    def button(self, name, within="body"):
        return self.page.locator(within).get_by_role("button", name=name, exact=isinstance(name, str))

    def tap(self, name, within="body"):
        self.taps += 1
        self.button(name, within).tap()

    def edit(self, name, within="body"):
        """Taps a button, and waits for the dialog that it opens, changes or closes."""
        shown = "() => document.getElementById('dialog-body').innerHTML + document.getElementById('dialog-body').dataset.editing"
        before = self.page.evaluate(shown).replace(' aria-disabled="true"', "")
        self.tap(name, within)
        self.page.wait_for_function(
            f"(before) => ({shown})().replaceAll(' aria-disabled=\"true\"', '') !== before", arg=before
        )

    def spot(self, name, within="body"):
        """Where a button is now, for a finger that will land there whatever is there by then."""
        self.ready()
        box = self.button(name, within).bounding_box()
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def touch(self, spot):
        self.page.touchscreen.tap(*spot)

    def stop_the_clock(self):
        """From now on every tap is quick, however slow this computer is."""
        self.ready()
        self.page.clock.install()
        self.page.clock.pause_at("2100-01-01")

    @property
    def not_entered(self):
        return self.page.evaluate("JSON.parse(localStorage['not-entered'] ?? null)?.names ?? []")

    def choose(self, *names):
        """From the menu, and on through its dialogs."""
        self.page.locator("#menu").tap()
        for name in names:
            self.page.locator("#dialog").get_by_role("button", name=name).first.tap()

    def card(self, rank, seat=0):
        """Across the table, seat 1 has the far pad."""
        self.tap(rank.replace("T", "10"), "#far-pad" if seat == 1 and self.view == "across" else "#near-pad")

    def key_for(self, action):
        """Returns the key with which a player makes an API action."""
        if "card" in action:
            pad = "#far-pad" if action.get("seat") == 1 and self.view == "across" else "#near-pad"
            return self.button(action["card"].replace("T", "10"), pad)
        if action["type"] == "go":
            return self.button("Go", "#near-pad")
        keys = self.page.locator("#confirm-pad .key")
        extra = keys.filter(has_text=f"Flush of {action['flush']}" if action.get("flush") else "With nobs")
        return extra if (action.get("flush") or action.get("nobs")) and extra.count() else keys.last

    def enter(self, action):
        self.taps += 1
        self.key_for(action).tap()
        self.settled()

    @property
    def data(self):
        return json.loads(self.page.locator("#screen").get_attribute("data-page"))

    @property
    def view(self):
        return self.data["seating"]

    def waits_for(self, condition):
        """Until a condition on the page's data holds, such as "revision === 3"."""
        data = "JSON.parse(document.getElementById('screen')?.dataset.page ?? '{}')"
        eventually(lambda: self.page.evaluate(f"{data}.{condition}"))

    def settled(self):
        """Until every tap is answered and the page shows the board's present revision."""
        eventually(lambda: self.page.evaluate("(localStorage.outbox ?? '[]') === '[]'"))
        eventually(lambda: self.data["revision"] == self.server.state()["revision"])

    def ready(self):
        """Until no button is held."""
        expect(self.page.locator("[aria-disabled]")).to_have_count(0)

    def shows(self, state):
        self.waits_for(f"revision === {state['revision']}")

    def sees(self, text, within="body"):
        expect(self.page.locator(within).get_by_text(text).filter(visible=True).first).to_be_visible()

    @property
    def text(self):
        return self.page.locator("body").inner_text()
