"""A record's score sheet, as text and as JSON."""

from typing import Any

import msgspec

from cribpi.notation.record import Record
from cribpi.rules.actions import encode_card
from cribpi.rules.deals import games_of
from cribpi.rules.history import replay
from cribpi.words.names import side_name, standing
from cribpi.words.news import result
from cribpi.words.sheet import deal_title, sheet_lines

_SKUNKS = ("", " (skunk)", " (double skunk)")


def sheet_text(record: Record) -> str:
    setup, history = record.setup, replay(record.setup, record.actions)
    match = history.match
    lines = [" v ".join(side_name(setup, side) for side in range(setup.sides)) + f"  {record.date}".rstrip()]
    for number, deals in games_of(history.played).items():
        if setup.games > 1:
            lines.append(f"\nGame {number}")
        for deal in deals:
            lines.append(f"\n{deal_title(deal)}")
            for line in sheet_lines(deal, None):
                scores = "".join(f"{score:4}" for score in line.scores) if any(line.gains) else ""
                lines.append(f"{scores:{4 * setup.sides}}  {line.what:24} {line.call}".rstrip())
        end = deals[-1].after
        ending = (
            result(end) + _SKUNKS[max(match.results[number - 1].skunks)]
            if end.winner is not None
            else "Unfinished"
        )
        lines.append(f"\n{ending}: {standing(setup, end.scores)}")
    if setup.games > 1:
        decided = "" if match.winner is None else f". Won by {side_name(setup, match.winner)}"
        lines.append(f"\nMatch: {standing(setup, [each.wins for each in match.standings])}{decided}")
    return "\n".join(lines) + "\n"


def sheet_json(record: Record) -> Any:
    history = replay(record.setup, record.actions)
    match = history.match
    sheet = {
        "setup": record.setup,
        "date": record.date,
        "scores": match.game.scores,
        "winner": match.game.winner,
        "match": {
            "wins": [each.wins for each in match.standings],
            "winner": match.winner,
            "results": match.results,
        },
        "entries": [
            {
                "game": step.after.number,
                "deal": 1 if step.starts_game else step.before.game.deal.number,
                "action": step.action,
                "moves": step.moves,
                "scores": step.after.game.scores,
            }
            for step in history.played
        ],
    }
    return msgspec.to_builtins(sheet, enc_hook=encode_card)
