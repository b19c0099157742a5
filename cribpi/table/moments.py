"""Whether a tap still means what its player saw.

Most keys mean "whatever is wanted next", so their moment is the revision: any other move ends it. A seat's own
cards and points mean the same while other players move, so they have longer moments, which are named here.
"""

from cribpi.storage.matches import StoredMatch


def cards_pad(seat: int) -> str:
    return f"cards{seat}"


def points_pad(seat: int) -> str:
    return f"points{seat}"


def moments(stored: StoredMatch | None) -> dict[str, str]:
    """By pad. Each ends when anybody enters something for that seat, or when its step of the game ends."""
    if not stored:
        return {}
    match, found = stored.history.match, {}
    game = match.game
    for seat in range(game.setup.seats):
        found[points_pad(seat)] = str(game.scores[game.setup.side_of(seat)])
        if game.phase == "play":
            found[cards_pad(seat)] = f"{game.deal.number}.{len(game.deal.hands[seat])}"
    return {pad: f"{stored.uid}.{match.number}.{pad}.{progress}" for pad, progress in found.items()}
