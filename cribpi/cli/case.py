"""For whoever has a laser cutter, or orders from one: `case`."""

from collections.abc import Callable
from math import ceil, isnan
from pathlib import Path
from typing import Any

import click
from msgspec.structs import replace

from cribpi.cli.options import config_option, settings_from
from cribpi.workshop.case import CaseError

_BUTTON_LABELS = {
    "first": "Peg 1", "second": "Peg 2", "third": "Peg 3",
    "first+5": "Peg 1 +5", "second+5": "Peg 2 +5", "third+5": "Peg 3 +5",
    "nothing": "",
}  # fmt: skip
_SCREW_LENGTHS_APART = 5


def button_label(use: str) -> str:
    return _BUTTON_LABELS.get(use, use.replace("_", " ").capitalize())


def _length(name: str, least: float, most: float, meaning: str) -> Callable[[Any], Any]:
    def in_range(_context: click.Context, _option: click.Parameter, value: float | None) -> float | None:
        if value is not None and (isnan(value) or not least <= value <= most):
            raise click.ClickException(f"{name} is in millimetres, from {least:g} to {most:g}.")
        return value

    return click.option(name, type=float, metavar="MM", callback=in_range, help=meaning)


@click.command()
@click.option(
    "--out",
    type=click.Path(path_type=Path, file_okay=False),
    metavar="DIR",
    required=True,
    help="A folder for the files.",
)
@click.option(
    "--layout", metavar="NAME", help="A built-in layout or a .toml file.  [default: from the settings]"
)
@_length("--thickness", 2, 6, "Of the plywood, as measured.  [default: 3]")
@_length("--face", 1, 3, "The face's thickness.  [default: 1.5]")
@_length("--diffuser", 0.1, 3, "The diffuser's thickness.  [default: 1]")
@_length("--kerf", 0, 0.5, "The width that the beam burns away.  [default: 0.15]")
@_length("--pitch", 2, 100, "From one LED to the next.  [default: from the layout]")
@_length("--strip-width", 5, 20, "[default: 10, or 12 at a pitch under 8]")
@_length("--depth", 10, 60, "The least height of the space for the Pi.  [default: 21]")
@_length("--socket-hole", 6, 13, "The diameter that the power socket needs.  [default: 8]")
@config_option
def case(out: Path, layout: str | None, config: Path | None, **lengths: Any) -> None:
    """Draw the layers of a case for a laser cutter."""
    from cribpi.config.layouts import load_layout
    from cribpi.workshop.case.checks import check_case
    from cribpi.workshop.case.cutting_file import cutting_file
    from cribpi.workshop.case.layers import socket_plate, stack
    from cribpi.workshop.case.parts import NUT_AND_WASHERS
    from cribpi.workshop.case.plan import Options, plan_case

    settings = settings_from(config)
    strip, buttons = settings.strip, settings.buttons
    board = load_layout(replace(strip, layout=layout, spare_at_turns=0) if layout else strip)
    options = Options(
        buttons=tuple(map(button_label, buttons.press[: len(buttons.pins)])) if buttons.enabled else (),
        display=bool(settings.display.enabled),
        **{name: value for name, value in lengths.items() if value is not None},
    )
    try:
        plan = plan_case(board, options)
        layers = stack(plan)
        sheets = [*layers, socket_plate(plan)]
        check_case(plan, sheets)
    except CaseError as error:
        raise click.ClickException(str(error)) from None

    out.mkdir(parents=True, exist_ok=True)
    for sheet in sheets:
        name = f"{sheet.name}.svg"
        (out / name).write_text(cutting_file(sheet, options.kerf), encoding="utf-8")
        click.echo(f"{name:18}cut {sheet.copies} from {sheet.thickness:g} mm {sheet.material}")
    if not options.buttons and not options.display:
        click.echo("It has no openings for buttons or a display, since the settings file enables neither.")
    left, top, right, bottom = plan.outline.bounds
    height = sum(layer.thickness * layer.copies for layer in layers)
    screw = ceil((height + NUT_AND_WASHERS) / _SCREW_LENGTHS_APART) * _SCREW_LENGTHS_APART
    click.echo(
        f"Wrote {out}: {right - left:.0f} x {bottom - top:.0f} x {height:g} mm, "
        f"held by {len(plan.screws)} M3 x {screw} screws. Cut red, and engrave black.\n"
        "This design has never been cut: try it in card first."
    )
