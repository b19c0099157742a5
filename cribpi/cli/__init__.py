"""The command line. Each command imports its heavy parts itself, so that the others start quickly."""

import io
import sys
from typing import Any

import click

from cribpi import __version__
from cribpi.cli import advise, build_tools, cards, case, games, label, photos, prepare_card, serving, watch
from cribpi.config.toml_files import ConfigError
from cribpi.rules.refusals import Problem
from cribpi.storage.folder import FolderError
from cribpi.words.problems import explain


class _OneLineErrors(click.Group):
    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Problem as problem:
            raise click.ClickException(explain(problem)) from None
        except (ConfigError, FolderError) as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.ClickException(
                f"{error.filename}: {error.strerror}" if error.filename else str(error)
            ) from None


@click.group("cribpi", cls=_OneLineErrors, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="cribpi", message="%(prog)s %(version)s")
def main() -> None:
    """A cribbage board with lit pegs."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # a terminal that has no ♥ is no reason to fail


for _command in (
    serving.serve, serving.demo, serving.join, cards.score, cards.discard, advise.advise, photos.read, watch.watch,
    games.replay, games.export, games.import_files, games.backup, games.restore, build_tools.doctor, build_tools.selftest, build_tools.template, case.case, label.label, prepare_card.prepare_card,
):  # fmt: skip
    main.add_command(_command)
