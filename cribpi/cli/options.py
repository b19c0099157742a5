"""Options that several commands share."""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import click
from msgspec.structs import replace

if TYPE_CHECKING:
    from cribpi.config.settings import Settings

FILE = click.Path(path_type=Path, dir_okay=False)

config_option = click.option("--config", type=FILE, envvar="CRIBPI_CONFIG", help="The settings file.")
data_option = click.option(
    "--data", type=click.Path(), metavar="DIR", envvar="CRIBPI_DATA", help="The folder that holds the games."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
encoding_option = click.option("--encoding", metavar="NAME", help="The file's code page, such as cp1250.")


def settings_from(config: Path | None, **server: object) -> "Settings":
    """The settings file, with whatever the command line says in its place."""
    from cribpi.config.settings import load_settings

    return with_server(load_settings(config), **server)


def with_server(settings: "Settings", **server: object) -> "Settings":
    given = {key: value for key, value in server.items() if value is not None}
    return replace(settings, server=replace(settings.server, **given))


def require_the_case_extra() -> None:
    if not all(
        map(find_spec, ("ezdxf", "font_source_sans_pro", "fontTools", "fpdf", "manifold3d", "shapely"))
    ):
        raise click.ClickException(
            "That needs the case extra. In a clone, run pip install '.[case]', or use make case or make template."
        )
