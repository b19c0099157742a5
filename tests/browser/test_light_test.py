"""The self-test from a phone, on a strip that was built differently from its settings."""

import socket

import pytest

from tests.support.phone import OFFLINE
from tests.support.serving import PATIENCE, eventually

NAMES = {"R": "Red", "G": "Green", "B": "Blue"}


@pytest.fixture
def strip():
    with socket.socket(type=socket.SOCK_DGRAM) as strip:
        strip.bind(("127.0.0.1", 0))
        strip.settimeout(PATIENCE)
        yield strip


@pytest.fixture
def server(serve, strip):
    return serve(
        simulate=False, settings=f'[strip]\ndriver = "ddp"\naddress = "127.0.0.1:{strip.getsockname()[1]}"'
    )


def test_it_finds_the_colour_order_the_direction_and_the_mirror_and_applies_them(pick_up, server, strip):
    def lit():
        """What a person sees on a strip that takes blue first and is fed from its far end, by hole."""
        sent = strip.recv(2000)[10:]
        pixels = [sent[at : at + 3] for at in range(0, len(sent), 3)][::-1]
        return {
            hole: "".join(name for name, level in zip("BRG", pixel, strict=True) if level)
            for hole, pixel in enumerate(pixels)
            if any(pixel)
        }

    def sees(count, other_than=None):
        return eventually(lambda: (shown := lit()) != other_than and len(shown) == count and shown)

    def answer(name):
        # Quick taps on one spot would be one tap.
        phone.page.get_by_role("link", name=name, exact=True).press("Enter")

    def answer_the_first_three():
        colours = [sees(5)]
        answer(NAMES[next(iter(colours[0].values()))])
        colours.append(sees(5, other_than=colours[0]))
        answer(NAMES[next(iter(colours[1].values()))])
        answer("The three" if 1 in sees(4) else "The one")
        assert set(sees(3)) == {0, 1, 2}
        answer("On the right")
        return [set(each.values()) for each in colours]

    phone = pick_up()
    phone.provoked = OFFLINE
    phone.open("/settings")
    answer("Test the lights")
    assert answer_the_first_three() == [{"B"}, {"R"}]
    for words in ("mixed up", "wrong end", "mirror image"):
        phone.sees(words)
    phone.tap("Put it right")
    phone.sees("That is put right.")
    assert answer_the_first_three() == [{"R"}, {"G"}]
    assert len(sees(24)) == 24
    answer("Yes")
    phone.sees("The lights are right.")
