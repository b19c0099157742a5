"""The deal that the camera's stories are told with. Bob deals, and the starter is the 9♥."""

from tests.support.talk import game

OPENING = "9H, Ann 7C, Bob 8S, Ann 8D"
REST = "Ann KS, Bob 5D, Ann 4S, Bob QH"
ANN, BOB, CRIB = "7C 8D KS 4S", "8S 6C 5D QH", "2C 3D JS AH"
TRUTH = game(
    "starter 9H / play Ann 7C, Bob 8S, Ann 8D, Bob 6C, Ann KS, Bob 5D, Ann 4S, Bob QH"
    " / show Ann / show Bob / crib 2C 3D JS AH / show crib"
).scores


def finish(at, crib=CRIB):
    at.lay_out("Ann", ANN)
    at.lay_out("Bob", BOB)
    at.take(BOB)
    at.lay_out("Bob", crib)


def is_scored_unaided(at):
    return (at.game.scores, at.game.deal.number, at.asked) == (TRUTH, 2, [])
