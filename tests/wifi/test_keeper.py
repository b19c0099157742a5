import time

from cribpi.board.wifi import Hotspot
from cribpi_bridge.system.wifi import plan
from cribpi_bridge.system.wifi.keeper import WifiKeeper
from cribpi_bridge.system.wifi.profiles import network_profile
from cribpi_bridge.system.wifi.radio import Link
from cribpi_bridge.system.wifi.virtual_radio import HOME, VirtualRadio


class SlowToJoin(VirtualRadio):
    """A scan finds the router, and the join that follows never ends."""

    state = "searching"

    def link(self):
        link = super().link()
        return link if link.state == "hotspot" else Link(self.state)

    def scan(self):
        self.state = "joining"
        return []


def keeper_of(radio):
    return WifiKeeper(radio, Hotspot("cribpi", "fifteen four"), lambda *_: None)


def test_a_join_that_the_last_scan_began_gets_its_time():
    radio = SlowToJoin()
    radio.delete(radio.saved()[0].profile)
    keeper, due = keeper_of(radio), time.monotonic() + plan.SEARCH_SECONDS + 1
    keeper.round(due)
    assert keeper.status.state == "joining"
    keeper.round(due + plan.JOINING_SECONDS + 1)
    assert keeper.status.state == "hotspot"


def test_each_saved_network_of_one_name_is_tried():
    radio = VirtualRadio()
    radio.save(radio.add(network_profile(HOME, "another house")))
    keeper = keeper_of(radio)
    for _ in range(2):
        keeper.round(time.monotonic())
    keeper.join(next(each for each in keeper.status.networks if each.saved), "")
    keeper.round(time.monotonic())
    assert (keeper.status.state, keeper.status.setback) == ("joined", None)
