"""Reads `.crib` text, playing each line as it goes so that a mistake is named where it stands."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from cribpi.rules import actions as do
from cribpi.rules import history as histories
from cribpi.rules.deals import Throw
from cribpi.rules.notation.header import at_line, read_header, split_header
from cribpi.rules.notation.line import Line
from cribpi.rules.notation.record import PHRASES, Record
from cribpi.rules.refusals import Problem, Unreadable
from cribpi.rules.throws import check_throw

LONGEST_LINE = 2000

_OPENERS = ("format", "players")
# Above the first header is a title, unless it is a header without its colon or a stray part of a game.
_NO_TITLE = re.compile(
    r"(target|games)[\s=]+\d+|players\s.*[,;].*|(dealer|variant|flush|nobs|starter)[\s=]+\S+|(peg|head start)\s.*\s\d+",
    re.IGNORECASE,
)


def read_records(text: str) -> list[Record]:
    records: list[Record] = []
    header: dict[str, tuple[int, Line]] = {}
    body: _Body | None = None
    for number, raw in enumerate(re.split("\r\n|\r|\n", text.replace("\ufeff", "").rstrip("\x1a")), 1):
        with at_line(number):
            if len(raw) > LONGEST_LINE:
                raise Unreadable("long_line", most=LONGEST_LINE)
            if found := split_header(raw):
                key, value = found
                if body or (key in header and {"players", "dealer"} <= header.keys() and key in _OPENERS):
                    records.append((body or _Body(read_header(header))).finish())
                    header, body = {}, None
                if key in header:
                    raise Unreadable("repeated_header", key=key.capitalize())
                header[key] = number, value
            elif not header:
                if _NO_TITLE.fullmatch(raw.strip()):
                    raise Unreadable("above_the_header", text=raw.strip()[:40])
            elif not (line := Line.of(raw)).ended():
                body = body or _Body(read_header(header))
                body.read(line)
    if not header:
        raise Unreadable("no_match_found")
    return [*records, (body or _Body(read_header(header))).finish()]


class _Body:
    def __init__(self, record: Record) -> None:
        self.record = record
        self.history = histories.replay(record.setup, ())

    def read(self, line: Line) -> None:
        try:
            self._read(line)
            line.end()
        except Problem as problem:
            problem.facts["players"] = self.record.setup.players
            raise

    def finish(self) -> Record:
        return replace(self.record, actions=tuple(step.action for step in self.history.steps()))

    def _read(self, line: Line) -> None:
        record, match = self.record, self.history.match
        if line.take("unrated"):
            self.record = replace(record, left_out=record.left_out | {match.number})
        elif line.take("threw"):
            seat, cards = line.seat(record.setup.players), line.cards(2)
            last = self.history.last
            game = last.before.game if last and isinstance(last.action, do.ShowCrib) else match.game
            check_throw(game.setup, game.deal, cards)
            throw = Throw(match.number, game.deal.number, seat, cards)
            others = (t for t in record.throws if (t.game, t.deal) != (throw.game, throw.deal))
            self.record = replace(record, throws=(*others, throw))
        else:
            for action in read_actions(line, record.setup.players):
                self.history = histories.apply(self.history, action)


def read_actions(line: Line, players: Sequence[str]) -> Iterator[do.Action]:
    if phrase := PHRASES.get(line.text.lower().rstrip(" ,;")):
        line.words = []
        yield phrase
    elif line.take("starter"):
        yield do.Starter(*line.cards(1))
    elif line.take("play"):
        for part in line.parts():
            yield from _turn(part, players)
    elif line.take("hand"):
        seat = line.seat(players)
        yield from (do.HandCard(seat, card) for card in line.cards())
    elif line.take("crib"):
        yield from map(do.CribCard, line.cards())
    elif line.take("show"):
        yield (
            do.ShowCrib(**_show(line))
            if line.take("crib")
            else do.ShowHand(line.seat(players), **_show(line))
        )
    elif line.take("peg"):
        yield do.Peg(line.seat(players), line.number(), line.take("more"))
    elif line.take("muggins"):
        yield do.Muggins(line.seat(players))
    elif line.take("dealer"):
        yield do.SetDealer(line.seat(players))
    elif line.take("scores"):
        yield do.SetScores(tuple(line.number() for _ in iter(line.ended, True)))
    else:
        raise Unreadable("unknown_line", text=line.text[:40])


def _turn(part: Line, players: Sequence[str]) -> Iterator[do.Action]:
    if len(part.words) == 1 and part.take("go"):
        yield do.Go()
        return
    seat = part.seat(players)
    if part.take("go"):
        part.end()
        yield do.Pass(seat)
    else:
        yield from (do.Play(seat, card) for card in part.cards())


def _show(line: Line) -> dict[str, Any]:
    said: dict[str, Any] = {}
    while True:
        if line.take("nobs"):
            said["nobs"] = True
        elif key := next((key for key in ("flush", "points", "claim") if line.take(key)), None):
            said[key] = line.number()
        else:
            return said
