"""The pegs as light.

A frame is a function of the game and the time, so Undo and a restart need no code here. A board at rest is still,
except that pegs of different sides in one hole take turns. A blend of amber and blue would pass for the white side,
and a neighbouring hole would show a wrong score.
"""

from collections.abc import Sequence
from math import ceil

from msgspec import Struct

from cribpi.board.colours import RGB, Colour
from cribpi.board.layout import Lane, Layout, hole_at, on_second_lap
from cribpi.board.motion import PegPositions
from cribpi.board.signs import Sign, sign_colour, sign_holes

# Shares of the front peg's light.
FRONT, CHEER, BACK, WIN, SIGN, GLOW = 1.0, 0.6, 0.3, 0.14, 0.14, 0.05
CHEER_HOLES = 8
SHARING_SECONDS = 0.8  # pegs in one hole take turns this long

Light = tuple[Colour, float]


class Look(Struct, frozen=True):
    colours: Sequence[Colour]
    brightness: float  # 0 to 1


def draw(layout: Layout, position: PegPositions, look: Look, time: float, sign: Sign | None = None) -> bytes:
    """Returns red, green and blue for each LED, in strip order."""
    lights = _backdrop(layout, position, look)
    if sign:
        lights |= {hole.led: (sign_colour(look.colours), SIGN) for hole in sign_holes(layout, sign)}
    turn = int(time / SHARING_SECONDS)
    for led, pegs in _pegs(layout, position).items():
        side, level = pegs[turn % len(pegs)]
        lights[led] = look.colours[side], level
    shades = {light: shade(*light, look.brightness) for light in set(lights.values())}
    pixels = [b"\0\0\0"] * layout.leds
    for led, light in lights.items():
        pixels[led] = shades[light]
    return b"".join(pixels)


def shares_a_hole(layout: Layout, position: PegPositions) -> bool:
    return any(len(pegs) > 1 for pegs in _pegs(layout, position).values())


def shade(colour: Colour, level: float, brightness: float) -> bytes:
    top = ceil(255 * level * brightness)
    return bytes(round(top * part / 255) for part in RGB[colour])


def _lanes(layout: Layout, position: PegPositions) -> list[Lane]:
    return [layout.lane_for(side, len(position.pegs)) for side in range(len(position.pegs))]


def _backdrop(layout: Layout, position: PegPositions, look: Look) -> dict[int, Light]:
    lights: dict[int, Light] = {}
    lanes = _lanes(layout, position)
    for side, (lane, pegs) in enumerate(zip(lanes, position.pegs, strict=True)):
        score = max(pegs.front, pegs.back)
        second_lap = on_second_lap(lane, score, position.target)
        # A lane that nobody has entered shows every fifth hole, so that the board looks switched on.
        waiting = not any(
            each.front for other, each in zip(lanes, position.pegs, strict=True) if other is lane
        )
        if not second_lap and not waiting:
            continue
        for index, hole in enumerate(lane if second_lap else lane[4::5]):
            sharers = [other for other in range(len(lanes)) if lanes[other] is lane] if waiting else [side]
            lights[hole.led] = look.colours[sharers[index % len(sharers)]], GLOW
    if position.crib is not None:
        # Four faint holes in a row, like its four cards. Only on a shared track must their colour say whose.
        lane = lanes[position.crib]
        colour = look.colours[position.crib] if lanes.count(lane) > 1 else sign_colour(look.colours)
        lights |= {hole.led: (colour, GLOW) for hole in lane[len(lane) // 2 - 2 :][:4]}
    if position.winner is not None:
        lane = lanes[position.winner]
        for hole in lane[: ceil(len(lane) * position.victory)]:
            lights[hole.led] = look.colours[position.winner], WIN
    if position.cheer:
        side, along = position.cheer
        head = round(along * (len(lanes[side]) + CHEER_HOLES))
        for hole in lanes[side][max(head - CHEER_HOLES, 0) : head]:
            lights[hole.led] = look.colours[side], CHEER
    return lights


def _pegs(layout: Layout, position: PegPositions) -> dict[int, list[tuple[int, float]]]:
    """Returns, for each LED, the sides with a peg there and how bright each is."""
    found: dict[int, list[tuple[int, float]]] = {}
    for side, (lane, pegs) in enumerate(zip(_lanes(layout, position), position.pegs, strict=True)):
        standing = ((pegs.back, BACK), (pegs.front, FRONT))
        levels = {hole_at(lane, score, position.target).led: level for score, level in standing if score}
        for led, level in levels.items():
            found.setdefault(led, []).append((side, level))
    return found
