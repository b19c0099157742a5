"""For whoever has a 3D printer or a laser cutter, or orders from one: `case`."""

from collections.abc import Callable
from math import ceil, isnan
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click
from msgspec.structs import replace

from cribpi.cli.options import config_option, require_the_case_extra, settings_from
from cribpi.workshop.case import CaseError
from cribpi_bridge.settings import SIDE_USES

if TYPE_CHECKING:
    from cribpi.workshop.case.plan import Plan

_BUTTON_LABELS = {
    "first": "Player 1", "second": "Player 2", "third": "Player 3",
    "first+5": "Player 1 +5", "second+5": "Player 2 +5", "third+5": "Player 3 +5",
    "nothing": "",
}  # fmt: skip
_SCREW_LENGTHS_APART = 5
_USUAL_BED = 220
_LAYER = 0.2
_ONLY_FOR = {"laser": ("thickness", "face", "kerf", "dxf"), "printer": ("bed",)}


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
@click.option("--for", "tool", type=click.Choice(list(_ONLY_FOR)), default="laser", show_default=True)
@_length("--bed", 100, 2000, "The shorter side of the printer's bed.  [default: 220]")
@click.option("--dxf", is_flag=True, default=None, help="Write each layer as DXF too.")
@_length("--thickness", 2, 6, "Of the plywood, as measured.  [default: 3]")
@_length("--face", 1, 3, "The face's thickness.  [default: 1.5]")
@_length("--diffuser", 0.1, 3, "The diffuser's thickness.  [default: 1, or 0.4 when printed]")
@_length("--kerf", 0, 0.5, "The width that the beam burns away.  [default: 0.15]")
@_length("--pitch", 2, 100, "From one LED to the next.  [default: from the layout]")
@_length("--strip-width", 5, 20, "[default: 10, or 12 at a pitch under 8]")
@_length("--depth", 10, 60, "The least height of the space for the Pi.  [default: 21]")
@_length("--socket-hole", 6, 13, "The diameter that the power socket needs.  [default: 8]")
@click.option("--inscription", metavar="TEXT", help="One line to engrave along the front of the face.")
@config_option
def case(out: Path, layout: str | None, tool: str, config: Path | None, **given: Any) -> None:
    """Draw a case: layers for a laser cutter, or parts for a 3D printer."""
    require_the_case_extra()
    from cribpi.config.layouts import load_layout
    from cribpi.workshop.case.checks import check_case
    from cribpi.workshop.case.layers import socket_plate, stack
    from cribpi.workshop.case.plan import PRINTED, Options, plan_case

    given = {name: value for name, value in given.items() if value is not None}
    for other, names in _ONLY_FOR.items():
        if other != tool and (misplaced := sorted(given.keys() & names)):
            raise click.ClickException(f"--{misplaced[0]} is only for --for {other}.")
    bed, dxf = given.pop("bed", _USUAL_BED), given.pop("dxf", False)
    settings = settings_from(config)
    strip, buttons = settings.strip, settings.buttons
    board = load_layout(replace(strip, layout=layout, spare_at_turns=0) if layout else strip)
    dials = SIDE_USES[: len(settings.dials.pins)] if settings.dials.enabled else ()
    separate_buttons = [use for use in buttons.press[: len(buttons.pins)] if use not in dials]
    options = (PRINTED if tool == "printer" else Options())._replace(
        buttons=tuple(map(button_label, separate_buttons)) if buttons.enabled else (),
        dials=tuple(map(button_label, dials)),
        display=bool(settings.display.enabled),
        **given,
    )
    try:
        plan = plan_case(board, options)
        check_case(plan, [*stack(plan), socket_plate(plan)])
        summary = _print(plan, out, bed) if tool == "printer" else _cut(plan, out, dxf)
    except CaseError as error:
        raise click.ClickException(str(error)) from None
    if not (options.buttons or options.dials or options.display):
        click.echo(
            "It has no openings for buttons, dials or a display, since the settings file enables none."
        )
    left, top, right, bottom = plan.outline.bounds
    click.echo(f"Wrote {out}: {right - left:.0f} x {bottom - top:.0f} x {summary}")


def _cut(plan: "Plan", out: Path, dxf: bool) -> str:
    from cribpi.workshop.case.cutting_file import cutting_file, write_dxf
    from cribpi.workshop.case.layers import socket_plate, stack, trial_piece
    from cribpi.workshop.case.parts import NUT_AND_WASHERS

    layers = stack(plan)
    out.mkdir(parents=True, exist_ok=True)
    for sheet in (*layers, socket_plate(plan), *trial_piece(plan)):
        file = out / f"{sheet.name}.svg"
        file.write_text(cutting_file(sheet, plan.options.kerf), encoding="utf-8")
        if dxf:
            write_dxf(file.with_suffix(".dxf"), sheet, plan.options.kerf)
        click.echo(f"{file.name:18}cut {sheet.copies} from {sheet.thickness:g} mm {sheet.material}")
    height = sum(layer.thickness * layer.copies for layer in layers)
    screw = ceil((height + NUT_AND_WASHERS) / _SCREW_LENGTHS_APART) * _SCREW_LENGTHS_APART
    return (
        f"{height:g} mm, held by {len(plan.screws)} M3 x {screw} screws. Cut red, and engrave black.\n"
        "This design has never been cut: try the test piece first."
    )


def _print(plan: "Plan", out: Path, bed: float) -> str:
    from cribpi.workshop.case.printed import PrintedCase
    from cribpi.workshop.case.solids import stl

    printed, options = PrintedCase(plan, bed), plan.options
    out.mkdir(parents=True, exist_ok=True)
    older = {file.name for part in ("top", "floor", "tub") for file in out.glob(f"{part}-*.stl")}
    for piece in printed.pieces():
        name, (*_, length, width, height) = f"{piece.name}.stl", piece.printing.bounding_box()
        older.discard(name)
        (out / name).write_bytes(stl(piece.printing))
        click.echo(f"{name:16}print {piece.copies}, {length:.0f} x {width:.0f} x {height:.1f} mm")
    # A slicer changes colour before the layer whose top is at the given height.
    white, dark = (round(depth / _LAYER) + 1 for depth in (options.face, options.face + options.diffuser))
    if older:
        click.echo(f"Do not print {', '.join(sorted(older))}: they are from an earlier design.")
    return (
        f"{printed.height:.0f} mm, held by {len(printed.screws)} countersunk M3 x {printed.screw} screws.\n"
        f"For the top and the test piece, at {_LAYER:g} mm a layer, white filament starts with layer {white} "
        f"({white * _LAYER:g} mm on the slicer's slider), and dark again with layer {dark} ({dark * _LAYER:g} mm).\n"
        "This design has never been printed: try the test piece first."
    )
