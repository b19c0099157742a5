"""`serve`, `demo` and `join`."""

import gc
import logging
import signal
import socket
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

import click
from msgspec.structs import asdict

from cribpi.cli.options import config_option, data_option, settings_from, with_server
from cribpi.cli.qr_codes import show_qr_code
from cribpi.storage.folder import Folder

if TYPE_CHECKING:
    from cribpi.appliance import Appliance
    from cribpi.config.settings import Settings

host_option = click.option("--host", help="The address to listen on.  [default: all of them]")
port_option = click.option(
    "--port", type=click.IntRange(0, 65535), help="0 picks a free one.  [default: 8121]"
)


@click.command()
@click.option("--simulate", is_flag=True, help="Use virtual devices, shown at /board.")
@host_option
@port_option
@data_option
@config_option
@click.option("--installed", is_flag=True, help="For the installer's service: the Wi-Fi, and switching off.")
def serve(
    simulate: bool, host: str | None, port: int | None, data: str | None, config: Path | None, installed: bool
) -> None:
    """Run the board."""
    _serve(settings_from(config, host=host, port=port, data=data), simulate, installed)


@click.command()
@host_option
@port_option
def demo(host: str | None, port: int | None) -> None:
    """Watch a game play itself until you tap. Your own games and settings are not touched."""
    from cribpi.config.settings import Settings
    from cribpi.demo import Demo
    from cribpi_bridge.settings import CameraSettings
    from cribpi_bridge.vision.processes.messages import SIMULATED
    from cribpi_bridge.vision.processes.photo_reader import has_opencv

    with tempfile.TemporaryDirectory(prefix="cribpi-demo-") as folder:
        settings = Settings(camera=CameraSettings(SIMULATED if has_opencv() else ""))
        settings = with_server(settings, host=host, port=port, data=folder)
        appliance = _assemble(settings, simulate=True)
        appliance.parts.callback(Demo(appliance.store, appliance.table, appliance.camera).close)
        _serve(settings, simulate=True, appliance=appliance)


def _serve(
    settings: "Settings", simulate: bool, installed: bool = False, appliance: "Appliance | None" = None
) -> None:
    appliance = appliance or _assemble(settings, simulate, installed)
    _announce(appliance, installed)
    while _run(appliance):
        appliance = _assemble(with_server(settings, port=appliance.server.address.port), simulate, installed)


def _assemble(settings: "Settings", simulate: bool, installed: bool = False) -> "Appliance":
    from cribpi.appliance import Appliance
    from cribpi_web.http.server import CannotListen

    logging.basicConfig(format="%(message)s", level=logging.WARNING)
    try:
        appliance = Appliance(settings, simulate, installed)
    except CannotListen as error:
        raise click.ClickException(str(error)) from None
    for name in (signal.SIGTERM, signal.SIGINT):
        signal.signal(name, lambda *_: appliance.stop())
    return appliance


def _run(appliance: "Appliance") -> bool:
    """Returns whether it is to start again."""
    gc.freeze()  # or a full collection would walk every imported module, in the middle of somebody's tap
    appliance.run()
    return appliance.is_restarting


def _announce(appliance: "Appliance", installed: bool) -> None:
    from cribpi_web.access.links import for_an_owner

    address = appliance.server.address
    here = address.for_this_computer()
    board = "simulated board" if appliance.site.board.simulator else "board"
    click.echo(f"cribpi is running at {here} and the {board} is at {here}/board")
    if installed:  # the service's output is a log, where the secret does not belong
        click.echo("Run “cribpi join” for the QR code.")
    else:
        _print_invitation(**asdict(for_an_owner(appliance.site.admission, address.for_phones())))


@click.command()
@click.option("--renew", is_flag=True, help="Make a new key first. Every phone will have to join again.")
@data_option
@config_option
def join(renew: bool, data: str | None, config: Path | None) -> None:
    """Show the QR code and link with which an owner joins, and a guest's short code."""
    from cribpi.cli.running_server import RunningServer, open_games
    from cribpi_web.access.admission import Admission
    from cribpi_web.access.links import for_an_owner
    from cribpi_web.http.server import Address

    settings = settings_from(config, data=data)
    with open_games(Folder(settings.data_folder), must_exist=False) as source:
        if isinstance(source, RunningServer):
            _print_invitation(**(source.json("/api/key", b"{}") if renew else source.json("/phones/links")))
            return
        admission = Admission(source.folder, settings.server.open)
        if renew:
            admission.renew_key()
        address = Address(settings.server.host, settings.server.port).for_phones()
        _print_invitation(**asdict(for_an_owner(admission, address)))
        click.echo("The board is not running now. Start it with “cribpi serve”.")


def _print_invitation(address: str, link: str, code: str) -> None:
    show_qr_code("Scan this with your own phone, on the same Wi-Fi. It becomes an owner:", link)
    click.echo(link)
    if code:
        click.echo(f"For this evening, a guest can open {address}/join and type {code[:3]} {code[3:]}.")
    if "//127." in address:
        click.echo("Only this computer can reach that address.")
    elif address.count(":") == 1:
        click.echo(f"Most phones also find it at http://{socket.gethostname()}.local")
