"""The one thread that works the radio. It follows the plan, and does what a phone asks."""

import threading
import time
from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from cribpi.board.wifi import Hotspot, JoinFailure, Network, WifiStatus, name_of
from cribpi.health import Fault
from cribpi.rules.refusals import Refusal
from cribpi.storage.store import Store
from cribpi_bridge.failures import DeviceFailure
from cribpi_bridge.settings import NetworkSettings
from cribpi_bridge.supervised import Report
from cribpi_bridge.system.error_codes import NO_WIFI, WIFI_BUSY
from cribpi_bridge.system.wifi import plan
from cribpi_bridge.system.wifi.credentials import hotspot_in, save_hotspot
from cribpi_bridge.system.wifi.profiles import hotspot_profile, network_profile
from cribpi_bridge.system.wifi.radio import Link, Radio

ROUND_SECONDS = 5
FAREWELL_SECONDS = 1.5  # for the phone to load the page that says what comes next
ROUNDS_BEFORE_A_FAULT = 2  # a connection that ends in the middle of a question fails one round
_NO_RADIO = ("unknown", "no_radio", "off")


class WifiKeeper:
    def __init__(
        self,
        radio: Radio,
        hotspot: Hotspot | None,
        report: Report,
        is_watched: Callable[[], bool] = bool,
        save: Callable[[Hotspot], object] = bool,
    ) -> None:
        """Takes `is_watched`, which says whether a page is open. That shows a phone even if the radio does not."""
        self._is_watched, self._save = is_watched, save
        self.status, self.hotspot = WifiStatus(), hotspot
        self._radio, self._report = radio, report
        self._plan = plan.searching(time.monotonic())
        self._request: Callable[[Link, float], None] | None = None
        self._has_scanned, self._failed_rounds = False, 0
        self._lock, self._woken, self._closed = threading.RLock(), threading.Event(), threading.Event()

    def close(self) -> None:
        """Stops the thread. The connection or the hotspot stays as it is, so that a restart cuts nobody off."""
        self._closed.set()
        self._woken.set()

    def join(self, network: Network, password: str) -> None:
        with self._lock:
            self._ask(partial(self._join, network, password))
            self._show(state="joining", name=network.name, setback=None)

    def change_hotspot_password(self, password: str) -> None:
        with self._lock:
            assert self.hotspot
            if self._request:
                raise Refusal(WIFI_BUSY)
            self._save(changed := replace(self.hotspot, password=password))
            self.hotspot = changed
            if self.status.state not in _NO_RADIO:
                self._ask(self._restart_hotspot)

    def look(self) -> None:
        self._ask(self._look)

    def forget_setback(self) -> None:
        self._show(setback=None)

    def round(self, now: float) -> None:
        """Looks at the radio, and acts once. Whatever goes wrong, the game goes on."""
        request = self._request
        try:
            link = self._radio.link()
            if request:
                request(link, now)
            else:
                self._follow_plan(link, now)
            link, self._failed_rounds = self._radio.link(), 0
            if link.state not in ("searching", "joining") or link.wired:
                self._report("network", None)
        except Exception as error:
            link = Link("unknown")
            self._fail(error)
        with self._lock:
            if self._request is request:  # or one has just come, and the status is its own
                self._request = None
                self._show(state=link.state, name=name_of(link.ssid), wired=link.wired, busy=False)

    def run(self) -> None:
        while not self._closed.is_set():
            self.round(time.monotonic())
            if self._woken.wait(ROUND_SECONDS):
                self._woken.clear()
                self._closed.wait(FAREWELL_SECONDS)
        self._radio.close()

    def _ask(self, request: Callable[[Link, float], None]) -> None:
        with self._lock:
            if self.status.state in _NO_RADIO:
                raise Refusal(NO_WIFI)
            if self._request:
                raise Refusal(WIFI_BUSY)
            self._request = request
            self._show(busy=True)
        self._woken.set()

    def _follow_plan(self, link: Link, now: float) -> None:
        seen = plan.WifiSituation(link.state, link.wired, hotspot_allowed=self.hotspot is not None)
        if link.state == "hotspot":
            seen = seen._replace(
                in_use=self._is_watched() or self._radio.has_phones(),
                knows_networks=bool(self._radio.saved()),
            )
        self._plan, step = plan.decide(self._plan, seen, now)
        match step:
            case "raise_hotspot":
                self._scan()  # the last chance to make the list
                before, link = link, self._radio.link()
                if (before.state, link.state) == ("searching", "joining"):  # that scan found a known network
                    self._plan = plan.WifiPlan(on_hotspot=False, due=now)
                elif link.state != "joined" and not link.wired:
                    self._raise_hotspot()
            case "look_again":
                self._look(link, now)
            case "drop_hotspot":
                self._radio.delete_hotspot()
            case "wait" if link.state == "joined" and not self._has_scanned:
                self._scan()

    def _raise_hotspot(self) -> None:
        if not self.hotspot:
            return
        self._radio.delete_hotspot()
        if setback := self._radio.activate(self._radio.add(hotspot_profile(self.hotspot))):
            self._radio.delete_hotspot()
            self._report("network", Fault("network", "no_hotspot", setback))

    def _restart_hotspot(self, link: Link, _now: float) -> None:
        if link.state == "hotspot":
            self._raise_hotspot()

    def _look(self, link: Link, now: float) -> None:
        if link.state == "hotspot":
            self._radio.delete_hotspot()
            self._plan = plan.looking(now)
            self._show(state="searching")
        self._scan()
        # NetworkManager gives up on a network that has failed it, so it is asked outright.
        for network in self.status.networks:
            if network.saved and self._radio.link().state == "searching":
                self._join_saved(network)

    def _join(self, network: Network, password: str, before: Link, now: float) -> None:
        if network.saved and not password:
            setback = self._join_saved(network)
        else:
            setback = self._join_new(network, password)
        self._plan = plan.searching(now)
        if not setback:
            self._radio.delete_hotspot()
            self._scan()
            return
        self._show(setback=(network.name, setback))
        if before.state == "joined":
            self._radio.activate(before.profile)
        elif before.state == "hotspot":
            self._raise_hotspot()

    def _join_saved(self, network: Network) -> JoinFailure | None:
        setback: JoinFailure | None = "not_found"
        for saved in self._radio.saved():
            if setback and saved.ssid == network.ssid:
                setback = self._radio.activate(saved.profile)
        return setback

    def _join_new(self, network: Network, password: str) -> JoinFailure | None:
        """Joins a new network.

        It is saved only once it works. A saved network of the same name stays: it may be another house's.
        """
        trial = self._radio.add(network_profile(network, password))
        if setback := self._radio.activate(trial):
            self._radio.delete(trial)
        else:
            self._radio.save(trial)
        return setback

    def _scan(self) -> None:
        saved = {each.ssid for each in self._radio.saved()}
        strongest: dict[bytes, Network] = {}
        for network in sorted(self._radio.scan(), key=lambda each: -each.strength):
            is_hidden = not network.ssid.strip(b"\0")
            if not is_hidden and not (self.hotspot and network.name == self.hotspot.name):
                strongest.setdefault(network.ssid, replace(network, saved=network.ssid in saved))
        self._show(networks=tuple(strongest.values()))
        self._has_scanned = True

    def _fail(self, error: Exception) -> None:
        self._radio.close()
        self._failed_rounds += 1
        if not self.hotspot:
            return  # whoever has turned it off may run the network another way, and wants no warning
        if isinstance(error, DeviceFailure):
            self._report("network", Fault("network", error.code, error.detail))
        elif self._failed_rounds >= ROUNDS_BEFORE_A_FAULT:
            self._report("network", Fault("network", "no_network_manager", type(error).__name__))

    def _show(self, **changes: object) -> None:
        with self._lock:
            self.status = replace(self.status, **changes)


def start_wifi(
    store: Store, settings: NetworkSettings, radio: Radio | None, is_watched: Callable[[], bool]
) -> WifiKeeper:
    """Starts the Wi-Fi's thread. Without a radio it takes the real one."""
    if not radio:
        from cribpi_bridge.system.wifi.network_manager import NetworkManager  # D-Bus is only on Linux

        radio = NetworkManager()
    folder = store.folder.path
    hotspot = hotspot_in(folder) if settings.hotspot else None
    keeper = WifiKeeper(radio, hotspot, store.health.report, is_watched, partial(save_hotspot, folder))
    threading.Thread(target=keeper.run, name="wifi", daemon=True).start()
    return keeper
