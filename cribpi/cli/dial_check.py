"""The self-test of the dials: the builder turns each, and its clicks show how it is wired."""

from collections.abc import Iterator
from contextlib import closing

import click

from cribpi_bridge.buses import Buses
from cribpi_bridge.inputs.dials import Dials
from cribpi_bridge.settings import SIDE_USES, DialSettings
from cribpi_bridge.virtual import VirtualBuses

CLICKS = 10


def check_dials(
    buses: Buses, settings: DialSettings, virtual: VirtualBuses | None, ask: bool
) -> Iterator[str]:
    """Yields the advice for each dial, which is empty where all is well."""
    for side in range(len(settings.pins)):
        counted = [0] * len(settings.pins)

        def count(turned: int, clicks: int, counted: list[int] = counted) -> None:
            counted[turned] += clicks

        with closing(Dials(buses, settings, count)):
            if virtual:
                virtual.turn_dial(side, CLICKS)
            elif ask:
                request = f"Dials: turn the {SIDE_USES[side]} side’s dial {CLICKS} clicks clockwise, then press Enter"
                click.prompt(request, default="", show_default=False)
            else:
                continue
        click.echo(f"   The {SIDE_USES[side]} side’s dial counted {counted[side]} of {CLICKS} clicks.")
        yield advice_for(side, counted, settings)


def advice_for(side: int, counted: list[int], settings: DialSettings) -> str:
    dial, (a, b) = f"The {SIDE_USES[side]} side’s dial", settings.pins[side]
    if not counted[side] and any(counted):
        return f"{dial} moved another side’s peg. Swap their pairs of pins under [dials]."
    if not counted[side]:
        return (
            f"{dial} gave no clicks. Its outer pins go to GPIO{a} and GPIO{b}, and its middle pin to ground."
        )
    if counted[side] < 0:
        return f"{dial} counts backwards. Write its pins as [{b}, {a}] under [dials]."
    if counted[side] == CLICKS // 2:
        return f"{dial} needs two clicks for a point. Use an encoder with as many pulses as detents."
    return (
        "" if counted[side] == CLICKS else f"{dial} miscounted. Try again more slowly, and check its joints."
    )
