"""Writes a match as `.crib` text."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from cribpi.notation.record import FORMAT, PHRASES, UNKNOWN, Record
from cribpi.rules import actions as do
from cribpi.rules.deals import PlayedDeal, Throw, games_of
from cribpi.rules.history import History
from cribpi.rules.setup import Setup, folded_name
from cribpi.rules.steps import Step
from cribpi.rules.throws import throw_fits

_STAND_INS = ("\x01", "\x02", "\x03", "\x04")  # no name can hold a control character
_PHRASE_FOR = {action: phrase for phrase, action in PHRASES.items()}


def write_body(record: Record, history: History) -> str:
    """Writes a match's lines with a stand-in for each name, so that they can be kept while players are renamed."""
    games, lines = games_of(history.played), []
    for number in range(1, history.match.number + 1):
        lines += ["", "next game"] if number > 1 else []
        lines += ["", "unrated"] if number in record.left_out else []
        for deal in games.get(number, ()):
            throw = next((t for t in record.throws if (t.game, t.deal) == (number, deal.number)), None)
            lines += ["", *_deal(deal, throw, _STAND_INS)]
    return "".join(line + "\n" for line in lines)


def with_header(record: Record, body: str) -> str:
    """Puts the header above a body. The record's actions are not used: they are in the body."""
    names = [_quoted(name, record.setup.players) for name in record.setup.players]
    for stand_in, name in zip(_STAND_INS, names, strict=False):
        body = body.replace(stand_in, name)
    return "".join(line + "\n" for line in _header(record, names)) + body


def write_action(action: do.Action) -> str:
    """Writes an action. Two that differ only in how they say that there is no flush or nobs are written alike."""
    return f"{type(action).__name__} {_rest(action, _STAND_INS)}"


def _quoted(name: str, players: Sequence[str]) -> str:
    begins_another = any(folded_name(other).startswith(folded_name(name) + " ") for other in players)
    plain = name.isalpha() and name.lower() not in ("go", "crib") and not begins_another
    return name if plain else '"' + name.replace('"', '""') + '"'


def _header(record: Record, names: Sequence[str]) -> Iterator[str]:
    setup, usual = record.setup, Setup(())

    def by_side(numbers: Sequence[int]) -> str:
        return ", ".join(
            f"{names[side]} {number}" for side, number in enumerate(numbers) if number or not any(numbers)
        )

    lines = {
        "Format": FORMAT,
        "Players": ", ".join(names),
        "Dealer": names[setup.dealer],
        "Date": record.date,
        "Id": record.uid,
        "Variant": setup.variant != usual.variant and setup.variant,
        "Opponent": setup.opponent,
        "Target": setup.target != setup.rules.usual_target and setup.target,
        "Games": setup.games != usual.games and setup.games,
        "Flush": not setup.flush and "off",
        "Nobs": not setup.nobs and "off",
        "Stinkhole": setup.stinkhole and "on",
        "Missed points": setup.missed != usual.missed and setup.missed,
        "Next dealer": setup.next_dealer != usual.next_dealer and setup.next_dealer,
        "Head start": by_side(setup.head_start),
        "Earlier wins": by_side(record.earlier_wins),
        "Finished": ", ".join(map(str, record.places)),
        "Evenings": ", ".join(each or UNKNOWN for each in record.evenings),
        "Won at": ", ".join(each or UNKNOWN for each in record.won_at),
    }
    return (f"{label}: {value}" for label, value in lines.items() if value)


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
    """Returns the words that open a line of several actions, or none for an action that stands alone."""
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
        case do.Play(seat, card, out_of_turn):
            return f"{names[seat]} {card}" + (" out of turn" if out_of_turn else "")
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
        case do.DeadCard(seat, card):
            return f"dead {names[seat]} {card}"
        case do.ShortHand(seat):
            return f"short {names[seat]}"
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
