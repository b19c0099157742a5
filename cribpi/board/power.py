"""The current cap: the last thing that happens to a frame."""

DARK_MILLIAMPS = 1  # an LED's chip draws this even when it is dark
CHANNEL_MILLIAMPS = 20  # each of red, green and blue at full


def milliamps(pixels: bytes) -> float:
    return len(pixels) // 3 * DARK_MILLIAMPS + sum(pixels) * CHANNEL_MILLIAMPS / 255


def limit(pixels: bytes, most: float) -> bytes:
    drawn, dark = milliamps(pixels), len(pixels) // 3 * DARK_MILLIAMPS
    if drawn <= most or drawn == dark:
        return pixels
    scale = max(most - dark, 0) / (drawn - dark)
    return pixels.translate(bytes(int(value * scale) for value in range(256)))
