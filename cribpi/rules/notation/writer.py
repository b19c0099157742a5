"""Writes a match as `.crib` text."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from cribpi.rules import actions as do
from cribpi.rules.deals import PlayedDeal, Throw, games_of
from cribpi.rules.history import History, Step, replay
from cribpi.rules.notation.record import FORMAT, PHRASES, Record
from cribpi.rules.setup import Setup, folded_name
from cribpi.rules.throws import throw_fits

_PHRASE_FOR = {action: phrase for phrase, action in PHRASES.items()}


def write_record(record: Record, history: History | None = None) -> str:
    """`history` is the record played through, from a caller that already has it."""
    names = [_quoted(name, record.setup.players) for name in record.setup.players]
    history = history or replay(record.setup, record.actions)
    games = games_of(history.steps())
    lines = list(_header(record, names))
    for number in range(1, history.match.number + 1):
        lines += ["", "next game"] if number > 1 else []
        lines += ["", "unrated"] if number in record.left_out else []
        for deal in games.get(number, ()):
            throw = next((t for t in record.throws if (t.game, t.deal) == (number, deal.number)), None)
            lines += ["", *_deal(deal, throw, names)]
    return "\n".join(lines) + "\n"


def _quoted(name: str, players: Sequence[str]) -> str:
    begins_another = any(folded_name(other).startswith(folded_name(name) + " ") for other in players)
    plain = name.isalpha() and name.lower() not in ("go", "crib") and not begins_another
    return name if plain else '"' + name.replace('"', '""') + '"'


def _header(record: Record, names: Sequence[str]) -> Iterator[str]:
    setup, usual = record.setup, Setup(())
    head_start = ", ".join(f"{names[side]} {n}" for side, n in enumerate(setup.head_start) if n)
    lines = {
        "Format": FORMAT,
        "Players": ", ".join(names),
        "Dealer": names[setup.dealer],
        "Date": record.date,
        "Id": record.uid,
        "Variant": setup.variant != usual.variant and setup.variant,
        "Target": setup.target != setup.rules.usual_target and setup.target,
        "Games": setup.games != usual.games and setup.games,
        "Flush": not setup.flush and "off",
        "Nobs": not setup.nobs and "off",
        "Stinkhole": setup.stinkhole and "on",
        "Missed points": setup.missed != usual.missed and setup.missed,
        "Next dealer": setup.next_dealer != usual.next_dealer and setup.next_dealer,
        "Head start": head_start,
    }
    return (f"{key}: {value}" for key, value in lines.items() if value)


def _deal(deal: PlayedDeal, throw: Throw | None, names: Sequence[str]) -> Iterator[str]:
    yield f"# Deal {deal.number}: {names[deal.cards.dealer]} deals"
    for start, group in groupby(deal.steps, key=lambda step: _shared_start(step, names)):
        steps = list(group)
        rests = [_rest(step.action, names) for step in steps]
        if not start:
            yield from rests
        for at in range(0, len(rests) if start else 0, 8):
            yield f"{start} {(', ' if start == 'play' else ' ').join(rests[at : at + 8])}"
        if throw and start and throw_fits(deal.before.setup, steps[-1].after.game.deal, throw.cards):
            yield f"threw {names[throw.seat]} {' '.join(map(str, throw.cards))}"
            throw = None
    yield "# " + ", ".join(f"{names[side]} {score}" for side, score in enumerate(deal.after.scores))


def _shared_start(step: Step, names: Sequence[str]) -> str:
    """The words that open a line of several actions, or none for an action that stands alone."""
    match step.action:
        case do.Play() | do.Pass() | do.Go():
            return "play"
        case do.HandCard(seat):
            return f"hand {names[seat]}"
        case do.CribCard():
            return "crib"
    return ""


def _rest(action: do.Action, names: Sequence[str]) -> str:
    match action:
        case do.Starter(card):
            return f"starter {card}"
        case do.Play(seat, card):
            return f"{names[seat]} {card}"
        case do.Pass(seat):
            return f"{names[seat]} go"
        case do.HandCard(card=card) | do.CribCard(card):
            return str(card)
        case do.ShowHand(seat):
            return f"show {names[seat]}{_said(action)}"
        case do.ShowCrib():
            return f"show crib{_said(action)}"
        case do.Peg(seat, points, more):
            return f"peg {names[seat]} {points}" + (" more" if more else "")
        case do.Muggins(seat):
            return f"muggins {names[seat]}"
        case do.SetDealer(seat):
            return f"dealer {names[seat]}"
        case do.SetScores(scores):
            return f"scores {' '.join(map(str, scores))}"
    return _PHRASE_FOR[action]


def _said(show: do.Show) -> str:
    numbers = {"points": show.points, "claim": show.claim, "flush": show.flush or None}
    said = "".join(f" {word} {number}" for word, number in numbers.items() if number is not None)
    return f"{said} nobs" if show.nobs else said
