"""Draws wiring.svg: python hardware/wiring.py"""

from pathlib import Path

import schemdraw
from schemdraw import elements as parts


def chip(name: str, size: tuple[float, float], left: list[str], right: list[str]) -> parts.Ic:
    """Pins are listed from the top. An empty name leaves a gap."""
    pins = [
        parts.IcPin(
            name=pin, side=side, anchorname=pin, slot=f"{len(names) - index}/{len(names)}", lblsize=11
        )
        for side, names in (("left", left), ("right", right))
        for index, pin in enumerate(names)
        if pin
    ]
    return parts.Ic(pins=pins, size=size, edgepadH=0.5).right().label(name, "top", fontsize=13)


def supply(drawing: schemdraw.Drawing) -> None:
    source = drawing.add(parts.SourceV().up().at((-1, -9)).length(2.5).label("Socket\n5 V, 4 A"))
    branch = drawing.add(parts.Line().right().at(source.end).length(1.5))
    fuse = drawing.add(parts.Fuse().right().length(4).label("2 A", loc="bottom"))
    drawing.add(parts.Capacitor(polar=True).down().length(2.5).label("1000 µF,\nat the strip", loc="bottom"))
    drawing.add(parts.Line().right().at(fuse.end).length(3.5))
    small = drawing.add(parts.Capacitor().down().length(2.5).label("100 nF, at the\n74AHCT125", loc="bottom"))
    drawing.add(parts.Line().left().at(small.end).tox(source.start))
    drawing.add(parts.Ground())
    drawing.add(parts.Vdd().at(branch.end).label("Pi pin 2"))
    drawing.add(parts.Vdd().at(fuse.end).label("Fused 5 V"))
    note = "Every ground is joined.\nThe strip’s current never\npasses through the Pi.\n74AHCT125: pins 1, 4, 7, 10, 13 to ground."
    drawing.add(parts.Label().at((16, -7.6)).label(note, fontsize=12))


def dials(drawing: schemdraw.Drawing) -> None:
    wired = {
        "First side’s dial (optional)": ("GPIO23 (16)", "GPIO24 (18)", "GPIO5 (29)"),
        "Second side’s dial (optional)": ("GPIO27 (13)", "GPIO22 (15)", "GPIO6 (31)"),
    }
    for at, (name, pins) in enumerate(wired.items()):
        dial = drawing.add(
            chip(name, (3.4, 3), ["A", "B", "Switch"], ["C", "Switch "]).at((1 + 10 * at, -15))
        )
        for contact, pin in zip(("A", "B", "Switch"), pins, strict=True):
            drawing.add(parts.Dot(open=True).right().at(dial[contact]).label(pin, "left"))
        for contact in ("C", "Switch "):
            drawing.add(parts.Dot(open=True).right().at(dial[contact]).label("Ground", "right"))


def draw() -> schemdraw.Drawing:
    drawing = schemdraw.Drawing(canvas="svg", show=False, fontsize=11, bgcolor="white", margin=0.6)
    signals = ["GPIO10 (19)", "", "", "GPIO20 (38)", "GPIO21 (40)", "GPIO18 (12)", "GND (6)"]
    inputs = ["GPIO5 (29)", "", "GPIO6 (31)", "", "GPIO13 (33)", "", "GPIO12 (32)"]
    pi = drawing.add(chip("Raspberry Pi (header pin)", (5.6, 7), inputs, signals).at((0, -4)))
    gates_in, gates_out = (
        ["1A (2)", "", "", "2A (5)", "3A (9)", "4A (12)", ""],
        ["1Y (3)", "VCC (14)", "", "2Y (6)", "3Y (8)", "4Y (11)", ""],
    )
    shifter = drawing.add(chip("74AHCT125", (3.6, 7), gates_in, gates_out).at((7.8, -4)))
    strip = drawing.add(
        chip("WS2812B strip", (2.6, 2.4), ["DIN", "5V", "GND"], [])
        .anchor("DIN")
        .at((16, shifter["1Y (3)"].y))
    )
    display = chip("MAX7219 (optional)", (2.6, 3), ["DIN", "CLK", "CS"], ["VCC", "GND"])
    drawing.add(display.anchor("DIN").at((16, shifter["2Y (6)"].y)))

    for signal, gate in zip(signals, gates_in, strict=True):
        if gate:
            drawing.add(parts.Line().at(pi[signal]).to(shifter[gate]))
    drawing.add(parts.Resistor().at(shifter["1Y (3)"]).to(strip["DIN"]).label("330 Ω"))
    for gate, pin in zip(gates_out[3:6], ("DIN", "CLK", "CS"), strict=True):
        drawing.add(parts.Line().at(shifter[gate]).to(display[pin]))
    for pin, place in ((shifter["VCC (14)"], "right"), (strip["5V"], "left")):
        drawing.add(parts.Dot(open=True).right().at(pin).label("Fused 5 V", place))
    drawing.add(parts.Dot(open=True).right().at(display["VCC"]).label("Pi pin 4", "right"))
    for pin in (pi["GND (6)"], strip["GND"], display["GND"]):
        drawing.add(parts.Ground().right().at(pin))

    for pin, use in zip(inputs[:5:2], ("first side", "second side", "undo"), strict=True):
        drawing.add(parts.Button().left().at(pi[pin]).flip().label(use))
        drawing.add(parts.Ground().right())
    drawing.add(parts.Resistor().left().at(pi[inputs[6]]).length(1.8).label("330 Ω"))
    drawing.add(parts.Crystal().left().length(1.6).label("piezo"))
    drawing.add(parts.Ground().right())
    supply(drawing)
    dials(drawing)
    return drawing


if __name__ == "__main__":
    draw().save(str(Path(__file__).with_suffix(".svg")))
