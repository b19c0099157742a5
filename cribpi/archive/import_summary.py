"""What an import did, as data for the API and as sentences for the page and the command line."""

from collections.abc import Iterator

from msgspec import Struct

from cribpi.rules.setup import Setup
from cribpi.words.language import _, ngettext
from cribpi.words.names import side_name, standing

MOST_NAMES_SAID = 12


class AddedVersion(Struct):
    match: int
    players: tuple[str, ...]
    date: str

    @property
    def title(self) -> str:
        setup = Setup(self.players)
        sides = " · ".join(side_name(setup, side) for side in range(setup.sides))
        return f"{sides}, {self.date}" if self.date else sides


class OtherTally(Struct):
    """Wins on wood that differ. This board's stand."""

    players: tuple[str, ...]
    board: tuple[int, ...]
    file: tuple[int, ...]


class Imported(Struct):
    added: int = 0
    already_here: int = 0
    differing: int = 0  # added as another version of a stored match
    updated: int = 0  # stored here, and played on in the file
    players: list[str] = []  # the names that were read
    new_players: list[str] = []
    versions: list[AddedVersion] = []
    tallies: list[OtherTally] = []
    warnings: list[str] = []


def counts(done: Imported) -> Iterator[str]:
    """Yields the counts as sentences. The last sentence introduces the versions, if there are any."""
    yield _("Matches added: %(added)s. Already here: %(here)s.", added=done.added, here=done.already_here)
    if done.updated:
        yield _("Played on elsewhere, and now up to date: %(number)s.", number=done.updated)
    if done.differing:
        yield ngettext(
            "%(num)s match differs from this board’s. It was added as another version, and is left out of the statistics:",
            "%(num)s matches differ from this board’s. They were added as other versions, and are left out of the statistics:",
            done.differing,
        )


def new_players_text(done: Imported) -> str:
    if not done.new_players:
        return ""
    names = ", ".join(done.new_players[:MOST_NAMES_SAID]) + "…" * (len(done.new_players) > MOST_NAMES_SAID)
    return _(
        "New players: %(names)s. If one is already here under another name, merge them under Players.",
        names=names,
    )


def tally_text(tally: OtherTally) -> str:
    setup = Setup(tally.players)
    return _(
        "The file’s wins on wood are %(file)s. This board’s stand: %(board)s.",
        file=standing(setup, tally.file),
        board=standing(setup, tally.board),
    )
