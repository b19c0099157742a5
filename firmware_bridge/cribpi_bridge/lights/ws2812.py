"""WS2812B over SPI, under luma's own driver. Each SPI byte makes one pulse, so a gap between bytes stretches no pulse."""

from luma.led_matrix.device import ws2812
from PIL import Image

from cribpi_bridge.buses import Buses, LumaPort
from cribpi_bridge.settings import StripSettings

HERTZ = 6_400_000  # every Pi rounds this to 6.25 MHz: 160 ns a bit
ZERO_BYTE = 0xC0  # 320 ns high; the usual one, 0xF8, is 800 ns
# 328 us low. Newer LEDs latch after 280; before the data, it stops LED 0 sticking on green.
RESET = bytes(256)


def frame_size(leds: int, channels: int = 3) -> int:
    return 8 * channels * leds + 2 * len(RESET)


def pulses(one_byte: int) -> list[bytes]:
    """Returns the eight SPI bytes for each colour value, top bit first."""
    return [
        bytes(one_byte if value >> bit & 1 else ZERO_BYTE for bit in range(7, -1, -1)) for value in range(256)
    ]


class Ws2812:
    def __init__(self, buses: Buses, settings: StripSettings, leds: int) -> None:
        self._port = LumaPort(buses.spi(settings.path, HERTZ, frame_size(leds, settings.channels)))
        with self._port.starting(RESET):
            self._device = ws2812(_SpiInPlaceOfDma(self._port, leds, settings), cascaded=leds)
            self._device.contrast(255)

    def show(self, pixels: bytes) -> None:
        self._device.display(Image.frombytes("RGB", self._device.size, pixels))

    def close(self) -> None:
        self._port.cleanup()


class _SpiInPlaceOfDma:
    """The calls that luma makes on rpi_ws281x, which needs root and does not know the Pi 5."""

    WS2811_STRIP_GRB = 0

    def __init__(self, port: LumaPort, leds: int, settings: StripSettings) -> None:
        self._port, self._colours = port, [0] * leds
        self._full = self._pulses = pulses(settings.one_byte)
        self._white = self._full[0] if settings.channels == 4 else b""

    def new_ws2811_t(self) -> object:
        return self

    def ws2811_channel_get(self, _leds: object, channel: int) -> int:
        return channel

    def ws2811_channel_t_brightness_set(self, channel: int | None, brightness: int) -> None:
        if channel == 0:
            self._pulses = [self._full[value * (brightness + 1) >> 8] for value in range(256)]

    def ws2811_led_set(self, _channel: object, index: int, colour: int) -> None:
        self._colours[index] = colour

    def ws2811_render(self, _leds: object) -> int:
        table, white = self._pulses, self._white
        coded = {c: table[c >> 8 & 255] + table[c >> 16] + table[c & 255] + white for c in set(self._colours)}
        self._port.data(b"".join([RESET, *map(coded.__getitem__, self._colours), RESET]))
        return 0

    def _nothing_to_do(self, *_arguments: object) -> int:
        return 0

    ws2811_init = ws2811_fini = delete_ws2811_t = ws2811_t_freq_set = ws2811_t_dmanum_set = _nothing_to_do
    ws2811_channel_t_count_set = ws2811_channel_t_gpionum_set = _nothing_to_do
    ws2811_channel_t_invert_set = ws2811_channel_t_strip_type_set = _nothing_to_do
