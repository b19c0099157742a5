"""Reads the pegs back from the pixels of the classic layout."""


def shows_the_pegs(server):
    pixels = server.pixels()

    def brightest_two(side):
        light = {
            hole: sum(bytes.fromhex(pixels[120 - hole if side else hole - 1][1:])) for hole in range(1, 61)
        }
        return sorted(light, key=light.get)[:-3:-1]

    return all(
        brightest_two(side) == [(pegs[peg] - 1) % 60 + 1 for peg in ("score", "back")]
        for side, pegs in enumerate(server.state()["sides"])
    )
