from typing import get_args

from hypothesis import given
from hypothesis import strategies as st

from cribpi.board.wifi import WifiState
from cribpi_bridge.system.wifi import plan
from cribpi_bridge.system.wifi.plan import WifiSituation

situations = st.builds(WifiSituation, st.sampled_from(get_args(WifiState)), *[st.booleans()] * 4)


def steps(*periods):
    """Each period is so many seconds of one situation. Returns what was done, and when."""
    current, now, done = plan.searching(0), 0, []
    for seconds, seen in periods:
        for _round in range(seconds // 5):
            current, step = plan.decide(current, seen, now)
            done += [(now, step)] if step != "wait" else []
            now += 5
    return done


def test_the_hotspot_comes_after_a_minute_without_a_network():
    assert steps((65, WifiSituation("searching"))) == [(60, "raise_hotspot")]
    assert (
        steps(
            (600, WifiSituation("joined")), (50, WifiSituation("searching")), (600, WifiSituation("joined"))
        )
        == []
    )


def test_a_slow_join_gets_longer_but_not_for_ever():
    assert steps((110, WifiSituation("joining"))) == [(105, "raise_hotspot")]


def test_it_looks_again_three_minutes_after_the_last_phone_and_soon_returns():
    used, unused = WifiSituation("hotspot", in_use=True), WifiSituation("hotspot")
    assert steps((1005, used), (180, unused), (30, WifiSituation("searching"))) == [
        (1180, "look_again"),
        (1210, "raise_hotspot"),
    ]


def test_a_board_that_knows_no_network_has_none_to_look_for():
    assert steps((1000, WifiSituation("hotspot", knows_networks=False))) == []


@given(st.builds(plan.WifiPlan, st.booleans(), st.integers(0, 500)), situations, st.integers(0, 1000))
def test_nobody_is_ever_cut_off_and_the_setting_is_obeyed(current, seen, now):
    _, step = plan.decide(current, seen, now)
    if seen.state == "joined" or (seen.state == "hotspot" and seen.in_use and seen.hotspot_allowed):
        assert step == "wait"
    if seen.wired or not seen.hotspot_allowed:
        assert step != "raise_hotspot"
    assert (step == "drop_hotspot") == (seen.state == "hotspot" and not seen.hotspot_allowed)
