"""When to raise the hotspot, and when to look for a known network again. Pure: the time is passed in."""

from typing import Literal, NamedTuple

from cribpi.board.wifi import WifiState

SEARCH_SECONDS = 60  # without a network, before the hotspot is raised
JOINING_SECONDS = 45  # more, for a join that is under way; a wrong saved password would retry for ever
UNUSED_SECONDS = 180  # of a hotspot with no phone, before known networks get another chance
LOOK_SECONDS = 30  # how long they get

WifiStep = Literal["wait", "raise_hotspot", "look_again", "drop_hotspot"]


class WifiSituation(NamedTuple):
    state: WifiState
    wired: bool = False
    in_use: bool = False  # a phone is on the hotspot
    knows_networks: bool = True
    hotspot_allowed: bool = True


class WifiPlan(NamedTuple):
    on_hotspot: bool
    due: float  # when the hotspot is raised or, if it is up, dropped


def searching(now: float) -> WifiPlan:
    return WifiPlan(False, now + SEARCH_SECONDS)


def looking(now: float) -> WifiPlan:
    return WifiPlan(False, now + LOOK_SECONDS)


def decide(plan: WifiPlan, seen: WifiSituation, now: float) -> tuple[WifiPlan, WifiStep]:
    if seen.state == "hotspot":
        return _on_hotspot(plan, seen, now)
    has_no_need = seen.wired or seen.state not in ("searching", "joining")
    if has_no_need or plan.on_hotspot or not seen.hotspot_allowed:
        return searching(now), "wait"
    if now < plan.due + (JOINING_SECONDS if seen.state == "joining" else 0):
        return plan, "wait"
    return searching(now), "raise_hotspot"


def _on_hotspot(plan: WifiPlan, seen: WifiSituation, now: float) -> tuple[WifiPlan, WifiStep]:
    if not seen.hotspot_allowed:
        return searching(now), "drop_hotspot"
    if seen.in_use or not plan.on_hotspot or not (seen.knows_networks or seen.wired):
        return WifiPlan(True, now + UNUSED_SECONDS), "wait"
    if now < plan.due:
        return plan, "wait"
    return looking(now), "look_again"
