"""Reads `.crib` text, playing each line as it goes so that a mistake is named where it stands."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from msgspec.structs import replace

from cribpi.notation.error_codes import (
    BAD_LINE,
    BARE_TOTAL,
    DEAL_NUMBER,
    GAME_NUMBER,
    LONG_LINE,
    NEVER_SHOWN,
    NO_MATCH_FOUND,
    NO_SUCH_HAND,
    UNKNOWN_LINE,
    WHICH_DEAL,
)
from cribpi.notation.header import Header, at_line, split_header
from cribpi.notation.line import TextLine
from cribpi.notation.record import NEXT_FILE, PHRASES, Record
from cribpi.notation.turns import read_turn
from cribpi.rules import actions as do
from cribpi.rules import history as histories
from cribpi.rules import show
from cribpi.rules.cards import Cards
from cribpi.rules.deals import Throw
from cribpi.rules.refusals import Problem, Unreadable
from cribpi.rules.throws import check_throw
from cribpi.rules.variants import CRIB_TOTALS

LONGEST_LINE = 2000

_EXPORTED_DEAL = re.compile(r"# Deal ([0-9]{1,4}): .* deals")

Played = tuple[Record, histories.History]
Warn = Callable[[Problem], None]  # is told of what was read as it stands, but is probably not what was meant


def read_matches(text: str, warn: Warn | None = None) -> Iterator[Played]:
    return read_lines(re.split(r"\r\n|\r|\n", text), warn)


def read_lines(lines: Iterable[str], warn: Warn | None = None) -> Iterator[Played]:
    """Yields one match at a time, so that a file of any size takes little memory."""
    reader = _Reader(warn)
    for number, raw in enumerate(lines, 1):
        with at_line(number):
            finished = reader.read(number, raw)
        if finished:
            yield finished
    yield reader.finish()


class _Reader:
    def __init__(self, warn: Warn | None) -> None:
        self._warn, self._file = warn, 0
        self._header = Header()
        self._body: _Body | None = None

    def read(self, number: int, raw: str) -> Played | None:
        """Returns the match that this line ends, if any."""
        if len(raw) > LONGEST_LINE:
            raise Unreadable(LONG_LINE, most=LONGEST_LINE)
        raw, finished = raw.replace("\ufeff", "").rstrip("\x1a"), None
        if raw == NEXT_FILE:
            finished = self.finish() if self._header.lines else None
            self._file += 1
        elif labelled := split_header(raw):
            if self._body or self._header.is_ended_by(labelled[0]):
                finished = self.finish()
            self._header.add(number, *labelled)
        elif not self._header.lines:
            self._header.add_title(number, raw)
        elif not (line := TextLine.of(raw)).ended():
            self._begun().read(number, line)
        elif self._body and (remark := _EXPORTED_DEAL.fullmatch(raw.strip())):
            self._body.announced = self._body.history.match.number, int(remark[1])
        return finished

    def finish(self) -> Played:
        if not self._header.lines:
            raise Unreadable(NO_MATCH_FOUND)
        played = self._begun().finish()
        self._header, self._body = Header(follows_a_match=True), None
        return played

    def _begun(self) -> "_Body":
        self._body = self._body or _Body(replace(self._header.read(), file=self._file), self._warn)
        return self._body


class _Body:
    def __init__(self, record: Record, warn: Warn | None) -> None:
        self.record, self._line = record, 0
        self._warn = None if record.uid else warn  # an export says just what happened
        self.history = histories.replay(record.setup, ())
        self.announced = (0, 0)  # the game and deal whose start the file has marked in so many words

    def read(self, number: int, line: TextLine) -> None:
        self._line = number
        try:
            self._read(line)
            line.end()
        except Problem as problem:
            problem.facts["players"] = self.record.setup.players
            raise

    def finish(self) -> Played:
        self._check_all_is_shown()
        return replace(
            self.record, actions=tuple(entry.action for entry in self.history.entries)
        ), self.history

    def _read(self, line: TextLine) -> None:
        record, match = self.record, self.history.match
        if line.take("unrated"):
            self.record = replace(record, left_out=record.left_out | {match.number})
        elif line.take("threw"):
            self._threw(line.seat(record.setup.players), line.cards(2))
        elif line.take("deal") or line.take("rozdanie"):
            self._deal_number(line)
        elif line.take("game"):
            self._game_number(line.heading_number())
        elif line.take("play"):
            for part in line.parts():
                self._enter(*read_turn(part, record.setup.players, self.history.match.game))
        else:
            for action in read_actions(line, record.setup.players):
                if action != do.NextDeal() or not self._already_passed():
                    self._enter(action)

    def _enter(self, *actions: do.Action) -> None:
        for action in actions:
            if isinstance(action, do.NextDeal):
                self._check_all_is_shown()
            elif isinstance(action, do.Show) and action.points in set(range(show.BEST_HAND)) - CRIB_TOTALS:
                self._doubt(Problem(NO_SUCH_HAND, points=action.points))
            self.history = histories.apply(self.history, action)

    def _check_all_is_shown(self) -> None:
        game = self.history.match.game
        if game.phase == "show" and not (due := show.due(game)).lacking:
            self._doubt(Problem(NEVER_SHOWN, name="crib" if due.crib else game.setup.players[due.seat]))

    def _doubt(self, reason: Problem) -> None:
        if self._warn:
            self._warn(Problem(BAD_LINE, line=self._line, reason=reason))

    def _threw(self, seat: int, cards: Cards) -> None:
        match, last = self.history.match, self.history.last
        game = last.before.game if last and isinstance(last.action, do.ShowCrib) else match.game
        check_throw(game.setup, game.deal, cards)
        throw = Throw(match.number, game.deal.number, seat, cards)
        others = (t for t in self.record.throws if (t.game, t.deal) != (throw.game, throw.deal))
        self.record = replace(self.record, throws=(*others, throw))

    def _already_passed(self) -> bool:
        """Returns whether the deal has just ended by itself, with the crib or a misdeal.

        A “next deal” then only says so.
        """
        match = self.history.match
        here, before = (match.number, match.game.deal.number), self.history.deal_steps(ago=1)
        if self.announced == here or match.game.phase != "starter" or not before:
            return False
        if isinstance(before[-1].action, do.NextDeal):
            return False
        if any(isinstance(step.action, do.Peg) for step in self.history.deal_steps()):
            raise Unreadable(WHICH_DEAL, number=here[1])
        self.announced = here
        return True

    def _deal_number(self, line: TextLine) -> None:
        number, game = line.heading_number(), self.history.match.game
        by_numbers = game.phase == "starter" and bool(self.history.deal_steps())
        if number == game.deal.number + 1 and by_numbers:
            self._enter(do.NextDeal())
        elif number != game.deal.number or game.phase != "starter":
            raise Unreadable(DEAL_NUMBER, number=number, present=game.deal.number)
        self.announced = self.history.match.number, number
        if not line.ended():
            dealer = line.seat(game.setup.players)
            line.take("deals")
            if dealer != self.history.match.game.deal.dealer:
                self._enter(do.SetDealer(dealer))

    def _game_number(self, number: int) -> None:
        present = self.history.match.number
        if number == present + 1:
            self._enter(do.NextGame())
        elif number != present:
            raise Unreadable(GAME_NUMBER, number=number, present=present)


def read_actions(line: TextLine, players: Sequence[str]) -> Iterator[do.Action]:
    if phrase := PHRASES.get(line.text.lower().rstrip(" ,;")):
        line.words = []
        yield phrase
    elif line.take("starter") or line.take("cut"):
        yield do.Starter(*line.cards(1))
    elif line.take("play"):
        for part in line.parts():
            yield from read_turn(part, players)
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
    elif line.take("dead"):
        yield do.DeadCard(line.seat(players), *line.cards(1))
    elif line.take("short"):
        yield do.ShortHand(line.seat(players))
    elif line.take("muggins"):
        yield do.Muggins(line.seat(players))
    elif line.take("dealer"):
        yield do.SetDealer(line.seat(players))
    elif line.take("scores"):
        yield do.SetScores(line.numbers())
    else:
        raise Unreadable(UNKNOWN_LINE, text=line.text[:40])


def _show(line: TextLine) -> dict[str, Any]:
    said: dict[str, Any] = {}
    while True:
        if line.take("nobs"):
            said["nobs"] = True
        elif key := next((key for key in ("flush", "points", "claim") if line.take(key)), None):
            said[key] = line.number()
        elif line.text.isdecimal():
            raise Unreadable(BARE_TOTAL, text=line.text[:4])
        else:
            return said
