"""For whoever solders: `doctor`, `selftest` and `template`."""

from contextlib import ExitStack
from pathlib import Path
from typing import get_args

import click
from msgspec.structs import replace

from cribpi.cli.options import FILE, config_option, data_option, require_the_case_extra, settings_from
from cribpi.storage.folder import Folder, FolderBusy, FolderError
from cribpi.workshop.face import Paper


@click.command()
@data_option
@config_option
@click.option("--root", type=click.Path(path_type=Path), default="/", help="Examine a system mounted here.")
def doctor(data: str | None, config: Path | None, root: Path) -> None:
    """Check that this Pi can drive the board, and say how to fix it if not."""
    from cribpi.config.fitted_parts import as_fitted
    from cribpi.config.layouts import load_layout
    from cribpi_bridge.system.doctor import examine
    from cribpi_bridge.system.vital_signs import VitalSigns

    settings = as_fitted(settings_from(config, data=data))
    checks = [
        *examine(root, settings, load_layout(settings.strip).leds),
        *VitalSigns(root, settings.data_folder).checks(),
    ]
    for check in checks:
        click.echo(f"{'FAIL' if check.fix else 'ok':6}{check.name}: {check.found}")
        if check.fix:
            click.echo(f"      Fix: {check.fix}")
    if any(check.fix for check in checks):
        raise SystemExit(1)


@click.command()
@click.option("--simulate", is_flag=True, help="Use the virtual strip, drawn in the terminal.")
@click.option("--yes", is_flag=True, help="Run straight through, without questions.")
@data_option
@config_option
def selftest(simulate: bool, yes: bool, data: str | None, config: Path | None) -> None:
    """First light, at low current: colour order, direction, every hole."""
    from cribpi.cli.selftest import first_light
    from cribpi.config.fitted_parts import as_fitted

    settings = as_fitted(settings_from(config, data=data))
    folder = Folder(settings.data_folder)
    with ExitStack() as held:
        held.callback(folder.release)
        try:
            if not simulate and folder.path.is_dir():
                folder.hold()
        except FolderError as error:
            if isinstance(error, FolderBusy) or folder.server_url():
                raise FolderError(
                    "cribpi is running and has the strip. Stop it first: sudo systemctl stop cribpi"
                ) from None
        if not first_light(settings, simulate, ask=not yes):
            raise SystemExit(1)


@click.command()
@click.option(
    "--layout", metavar="NAME", help="A built-in layout or a .toml file.  [default: from the settings]"
)
@click.option("--out", type=FILE, required=True, help="A .svg or .pdf file.")
@click.option("--pitch", type=click.FloatRange(2, 100), metavar="MM", help="From one LED to the next.")
@click.option(
    "--leds-per-metre", type=click.FloatRange(10, 500), help="Instead of --pitch.  [default: from the layout]"
)
@click.option(
    "--paper", type=click.Choice(get_args(Paper), case_sensitive=False), default="a4", show_default=True
)
@config_option
def template(
    layout: str | None,
    out: Path,
    pitch: float | None,
    leds_per_metre: float | None,
    paper: Paper,
    config: Path | None,
) -> None:
    """Draw a full-size drilling and face template."""
    require_the_case_extra()
    from cribpi.config.layouts import load_layout
    from cribpi.workshop.face import LONGEST_SIDE, draw_face
    from cribpi.workshop.pdf import write_pdf
    from cribpi.workshop.svg import write_svg

    if out.suffix.lower() not in (".svg", ".pdf"):
        raise click.ClickException(f"{out}: give a name that ends in .svg or .pdf.")
    if pitch != pitch or leds_per_metre != leds_per_metre:  # NaN passes click's range
        raise click.ClickException("The pitch must be a number.")
    strip = settings_from(config).strip
    board = load_layout(replace(strip, layout=layout, spare_at_turns=0) if layout else strip)
    face = draw_face(board, pitch or 1000 / (leds_per_metre or board.leds_per_metre))
    if out.suffix.lower() == ".pdf" and max(face.width, face.height) > LONGEST_SIDE:
        raise click.ClickException(
            f"This board would be {face.width:.0f} x {face.height:.0f} mm, and a PDF template can be {LONGEST_SIDE} mm "
            "each way at most. Check the layout’s start and end, and the pitch."
        )
    out.write_bytes(write_pdf(face, paper) if out.suffix.lower() == ".pdf" else write_svg(face).encode())
    click.echo(
        f"Wrote {out}: {face.width:.0f} x {face.height:.0f} mm. Print it at 100%, and measure the scale bar."
    )
