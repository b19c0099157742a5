import itertools
from itertools import pairwise

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from cribpi.board import scene
from cribpi.board.colours import RGB, USUAL
from cribpi.board.motion import Motion, PegPositions, at_rest
from cribpi.board.power import limit, milliamps
from cribpi.config.layouts import BUILT_IN, load_layout
from cribpi.rules.pegs import Pegs
from cribpi_bridge.settings import StripSettings
from tests.support.talk import game

CLASSIC = load_layout(StripSettings())
LOOK = scene.Look(USUAL, 0.25)
SIGNS = {scene.FRONT: "F", scene.BACK: "b", scene.WIN: "W", scene.GLOW: "-"}


def lit(position, layout=CLASSIC, time=0, look=LOOK):
    """For each LED: its side and a sign for how bright it is."""
    known = {
        scene.shade(colour, level, look.brightness): (side, sign)
        for side, colour in enumerate(look.colours)
        for level, sign in SIGNS.items()
    }
    pixels = scene.draw(layout, position, look, time)
    return [known.get(pixels[3 * led : 3 * led + 3], (None, ".")) for led in range(layout.leds)]


def lanes(position):
    leds = lit(position)
    return ["".join(leds[hole.led][1] for hole in lane) for lane in CLASSIC.lanes]


def test_the_classic_board_follows_its_formula():
    for score in range(1, 122):
        hole = (score - 1) % 60 + 1
        leds = lit(PegPositions((Pegs(score), Pegs(score))))
        assert (leds[hole - 1], leds[120 - hole]) == ((0, "F"), (1, "F"))


def test_a_new_board_looks_switched_on_and_shows_no_peg():
    assert lanes(at_rest(None)) == ["....-" * 12] * 2


def test_70_leads_15_because_its_lane_glows():
    first, second = lanes(at_rest(game("peg Ann 64 / peg Ann 6 / peg Bob 12 / peg Bob 3")))
    assert first == "---b-----F".ljust(60, "-")
    assert second == "...........b..F".ljust(60, ".")


def test_the_winners_lane_lights_up():
    assert lanes(at_rest(game("peg Bob 2 / peg Ann 119 / peg Ann 4"))) == [
        "F" + "W" * 57 + "bW",
        ".F".ljust(60, "."),
    ]


def test_the_back_peg_walks_past_the_front_one_hole_by_hole():
    motion = Motion(
        at_rest(game("peg Ann 2 / peg Ann 3")), at_rest(game("peg Ann 2 / peg Ann 3 / peg Ann 2")), 10
    )
    frames = [lanes(motion.at(10 + tick / 30))[0][:8] for tick in range(30)]
    assert list(dict.fromkeys(frames)) == ["..F.b...", "...Fb...", "....bF..", "....b.F."]


@given(st.integers(0, 25), st.integers(1, 29), st.integers(1, 29))
@example(0, 1, 2)
def test_the_very_first_frame_of_a_move_shows_it(back, ahead, points):
    before = PegPositions((Pegs(back + ahead, back), Pegs()))
    motion = Motion(before, PegPositions((Pegs(back + ahead + points, back + ahead), Pegs())), 5)
    assert scene.draw(CLASSIC, motion.at(5), LOOK, 5) != scene.draw(CLASSIC, before, LOOK, 5)


@given(st.integers(0, 121), st.integers(0, 121), st.integers(0, 121), st.integers(0, 121))
def test_any_change_is_still_within_a_second(old_front, old_back, front, back):
    after = PegPositions((Pegs(front, back), Pegs()), winner=0 if front == 121 else None)
    motion = Motion(PegPositions((Pegs(old_front, old_back), Pegs())), after, 5)
    assert motion.at(5.9) == after
    assert len({scene.draw(CLASSIC, motion.at(time), LOOK, time) for time in (5.9, 6.7, 7.5, 99)}) == 1
    walk = [motion.at(5 + tick / 30).pegs[0].front for tick in range(30)]
    assert all(a <= b for a, b in pairwise(walk)) or all(a >= b for a, b in pairwise(walk))


@pytest.mark.parametrize("brightness", [0.035, 0.1, 1])
@pytest.mark.parametrize("colour", RGB)
def test_front_back_and_glow_stay_in_order_at_any_brightness(colour, brightness):
    sums = [sum(scene.shade(colour, level, brightness)) for level in SIGNS]
    assert sums == sorted(set(sums), reverse=True)
    assert sums[-1] > 0


def test_three_sides_share_one_track_and_take_slow_turns_in_one_hole():
    position = at_rest(game("scores 70 70 100", seats=3))
    assert lit(position)[99] == (2, "F")
    shared = [lit(position, time=tick / 10)[69] for tick in range(30)]
    assert set(shared) == {(0, "F"), (1, "F")}
    assert sum(a != b for a, b in pairwise(shared)) <= 4  # in three seconds


@pytest.mark.parametrize("name", BUILT_IN)
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_every_layout_shows_every_side(name, seats):
    scores = [17, 88, 45][: 3 if seats == 3 else 2]
    position = at_rest(game("scores " + " ".join(map(str, scores)), seats=seats))
    fronts = [side for side, sign in lit(position, load_layout(StripSettings(layout=name))) if sign == "F"]
    assert sorted(fronts) == list(range(len(scores)))


def test_the_winner_takes_the_game_hole_of_a_long_board():
    assert lit(at_rest(game("peg Bob 121")), load_layout(StripSettings(layout="long")))[241] == (1, "F")


@given(st.binary(min_size=360, max_size=360), st.integers(120, 8000))
def test_no_frame_exceeds_the_cap(pixels, cap):
    assert milliamps(limit(pixels, cap)) <= cap
    assert limit(pixels, 7320) == pixels


def test_a_cheer_runs_one_light_along_the_lane_once_and_then_all_is_still():
    layout, rest = load_layout(StripSettings()), at_rest(game("peg Ann 24"))
    motion, look = Motion(at_rest(game()), rest, 0, cheered=0), scene.Look(USUAL, 1)
    frames = [scene.draw(layout, motion.at(frame / 30), look, 0) for frame in range(25, 70)]
    bright = [[frame[3 * led] == 153 for frame in frames] for led in range(40, 55)]
    assert {sum(now and not before for before, now in itertools.pairwise(lit)) for lit in bright} == {1}
    assert (frames[-1], motion.moving(2.0)) == (scene.draw(layout, rest, look, 0), False)


def test_four_faint_holes_in_no_pegs_colour_show_whose_crib_it_is():
    layout = load_layout(StripSettings())

    def violet(lines):
        pixels = scene.draw(layout, at_rest(game(lines)), scene.Look(USUAL, 1), 0)
        return [
            led for led in range(120) if pixels[3 * led : 3 * led + 3] == scene.shade("violet", scene.GLOW, 1)
        ]

    assert (violet(""), violet("next deal")) == ([88, 89, 90, 91], [28, 29, 30, 31])
    assert violet("next deal / scores 30 5") == [28, 30, 31]
    assert violet("peg Ann 5") == violet("starter 5 / peg Ann 121") == []
