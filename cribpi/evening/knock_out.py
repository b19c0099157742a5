"""A knock-out. Only its first round is stored, and the rest follows from the results, so a correction moves the right player on."""

from collections.abc import Sequence

from msgspec.structs import replace

from cribpi.evening.error_codes import NO_BYE_LEFT
from cribpi.evening.evening import Evening, Outcomes, Pairing
from cribpi.rules.refusals import Refusal


def first_round(players: Sequence[int]) -> tuple[int | None, ...]:
    """Returns the bracket's first round.

    The first players in the draw get the byes. All are in this round, and they are spread evenly over the bracket.
    """
    seeds = [0]
    while len(seeds) < len(players):
        seeds = [each for seed in seeds for each in (seed, 2 * len(seeds) - 1 - seed)]
    return tuple(players[seed] if seed < len(players) else None for seed in seeds)


def pairings(evening: Evening, outcomes: Outcomes) -> list[list[Pairing]]:
    rounds: list[list[Pairing]] = []
    places = [(player, True) for player in evening.bracket]  # each with whether it is settled who has it
    while len(places) > 1:
        games: list[Pairing] = []
        for (one, has_one), (other, has_other) in zip(places[::2], places[1::2], strict=True):
            table = 1 + sum(bool(each.table) for each in games)
            game = Pairing(len(rounds) + 1, table, (one, other))
            games.append(_settled(evening, outcomes, game) if has_one and has_other else game)
        rounds.append(games)
        places = [(game.advances, game.is_decided) for game in games]
    return rounds


def with_latecomer(evening: Evening, outcomes: Outcomes, player: int) -> Evening:
    """Gives a latecomer a bye whose holder has not played yet."""
    has_played = {each for _, players in outcomes for each in players}
    for place, taken in enumerate(evening.bracket):
        holder = evening.bracket[place ^ 1]
        if (
            taken is None
            and holder not in has_played
            and not any(holder in link.players for link in evening.links)
        ):
            return replace(evening, bracket=(*evening.bracket[:place], player, *evening.bracket[place + 1 :]))
    raise Refusal(NO_BYE_LEFT)


def _settled(evening: Evening, outcomes: Outcomes, game: Pairing) -> Pairing:
    players = [player for player in game.players if player]
    if outcome := outcomes.get((game.round, frozenset(players))):
        return game._replace(outcome=outcome, advances=outcome.winner, is_decided=True)
    if len(players) == 2 and not set(players) & set(evening.gone_home):
        return game._replace(is_open=True)
    # Somebody goes through even if they have left since, or their later games would be undone.
    return game._replace(
        table=game.table * (len(players) == 2), advances=evening.last_to_leave(players), is_decided=True
    )
