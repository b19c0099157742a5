"""A phone: Chromium at http://cribpi.local, which is no secure context, just as on a real network."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from tests.support.serving import eventually
from tools import get_programs

FLAGS = [
    "--host-resolver-rules=MAP cribpi.local 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
    "--disable-quic",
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
NO_VIDEO = "localStorage['told-of-auto-lock'] = true; HTMLMediaElement.prototype.play = async () => {}"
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
        self.open(f"/join?key={server.key}&seating={seating}" if joined else "/")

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

    def enter(self, action):
        """Makes an API action by tapping, as a player would."""
        kind = action["type"]
        if "card" in action:
            self.card(action["card"], action.get("seat", 0))
        elif kind == "go":
            self.tap("Go", "#near-pad")
        else:
            extra = (
                f"Flush of {action['flush']}"
                if action.get("flush")
                else "With nobs"
                if action.get("nobs")
                else None
            )
            self.taps += 1
            keys = self.page.locator("#confirm-pad .key")
            (
                keys.filter(has_text=extra) if extra and keys.filter(has_text=extra).count() else keys.last
            ).tap()
        self.settled()

    @property
    def view(self):
        return self.page.locator("#screen").get_attribute("data-view")

    def settled(self):
        """Until every tap is answered and the page shows the board's present revision."""
        self.page.wait_for_function("() => (localStorage.outbox ?? '[]') === '[]'")
        screen = self.page.locator("#screen")
        eventually(lambda: screen.get_attribute("data-revision") == str(self.server.state()["revision"]))

    def ready(self):
        """Until no button is held."""
        expect(self.page.locator("[aria-disabled]")).to_have_count(0)

    def shows(self, state):
        expect(self.page.locator("#screen")).to_have_attribute("data-revision", str(state["revision"]))

    def sees(self, text, within="body"):
        expect(self.page.locator(within).get_by_text(text).filter(visible=True).first).to_be_visible()

    @property
    def text(self):
        return self.page.locator("body").inner_text()
