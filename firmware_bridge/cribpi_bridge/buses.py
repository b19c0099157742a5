"""The lowest layer: bytes out to a device. `virtual` replaces this and nothing else.

SPI is a plain `write` to spidev. luma's own SPI class and py-spidev split long transfers, which would latch a WS2812 midway.
"""

import os
import socket
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Protocol

from cribpi_bridge.failures import DeviceFailure
from cribpi_bridge.gpio import header_pins
from cribpi_bridge.lookups import Lookup

# From linux/spi/spidev.h.
SPI_IOC_WR_MODE = 0x40016B01
SPI_IOC_WR_BITS_PER_WORD = 0x40016B03
SPI_IOC_WR_MAX_SPEED_HZ = 0x40046B04
SPI_BUFFER = Path("sys/module/spidev/parameters/bufsiz")
ROOMY_BUFFER = 32768


class Bus(Protocol):
    def write(self, data: bytes) -> None:
        """Writes all of the data as one transfer."""

    def close(self) -> None: ...


class Buses(Protocol):
    def spi(self, path: str, hertz: int, frame_size: int) -> Bus: ...

    def udp(self, host: str, port: int) -> Bus: ...

    def serial(self, path: str, baud: int) -> Bus: ...

    def pins(self) -> Any:
        """Returns a gpiozero pin factory."""


class RealBuses:
    def __init__(self, root: Path = Path("/")) -> None:
        self._root = root
        self._pins: Any = None
        self._lookups: dict[str, Lookup] = {}

    def spi(self, path: str, hertz: int, frame_size: int) -> Bus:
        buffer = spi_buffer(self._root)
        if buffer is not None and frame_size > buffer:
            raise DeviceFailure("spi_buffer", ROOMY_BUFFER)
        try:
            return _Spi(self._root / path.lstrip("/"), hertz)
        except FileNotFoundError:
            raise DeviceFailure("spi_off", path) from None
        except PermissionError:
            raise DeviceFailure("no_permission", path) from None

    def udp(self, host: str, port: int) -> Bus:
        # A slow look-up outlives the connection that began it, or it could never finish.
        if host not in self._lookups or self._lookups[host].spent:
            self._lookups[host] = Lookup(host)
        return _Udp(self._lookups[host], host, port)

    def serial(self, path: str, baud: int) -> Bus:
        return _Serial(path, baud)

    def pins(self) -> Any:
        self._pins = self._pins or header_pins(self._root)
        return self._pins


def spi_buffer(root: Path) -> int | None:
    try:
        return int((root / SPI_BUFFER).read_text())
    except (OSError, ValueError):
        return None


class _Spi:
    """A plain write is one transfer. py-spidev would split a long one silently, and the strip would latch midway."""

    def __init__(self, path: Path, hertz: int) -> None:
        self._file = os.open(path, os.O_WRONLY)
        try:
            import fcntl  # not on Windows, where the simulator must still run

            fcntl.ioctl(self._file, SPI_IOC_WR_MODE, struct.pack("B", 0))
            fcntl.ioctl(self._file, SPI_IOC_WR_BITS_PER_WORD, struct.pack("B", 8))
            fcntl.ioctl(self._file, SPI_IOC_WR_MAX_SPEED_HZ, struct.pack("I", hertz))
        except OSError:
            self.close()
            raise

    def write(self, data: bytes) -> None:
        if os.write(self._file, data) != len(data):
            raise OSError("only part of a frame was sent")

    def close(self) -> None:
        os.close(self._file)


class _Udp:
    """Connected, so that a host or port that is not there comes back as an error."""

    def __init__(self, lookup: Lookup, host: str, port: int) -> None:
        self._name, self._lookup, self._port = f"{host}:{port}", lookup, port
        self._socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self._socket.settimeout(0.2)
        self._connected = False

    def write(self, data: bytes) -> None:
        with self._named_failure():
            if not self._connected:
                if not (address := self._lookup.address()):
                    return  # the keep-alive sends it again
                self._socket.connect((address, self._port))
                self._connected = True
            self._socket.send(data)

    def close(self) -> None:
        self._socket.close()

    @contextmanager
    def _named_failure(self) -> Iterator[None]:
        try:
            yield
        except OSError:
            raise DeviceFailure("no_wled", self._name) from None


class _Serial:
    def __init__(self, path: str, baud: int) -> None:
        import serial

        self._path = path
        try:
            self._port = serial.Serial(path, baud, write_timeout=0.5)
        except OSError as error:
            raise DeviceFailure("no_permission" if error.errno == 13 else "no_serial", path) from None

    def write(self, data: bytes) -> None:
        try:
            self._port.write(data)
        except OSError:
            raise DeviceFailure("no_serial", self._path) from None

    def close(self) -> None:
        self._port.close()


class LumaPort:
    """A bus as luma's `serial_interface`. Once closed it ignores writes: luma cleans up again at exit."""

    def __init__(self, bus: Bus, tail: bytes = b"") -> None:
        self._bus: Bus | None = bus
        self._tail = tail

    def data(self, data: bytes | list[int]) -> None:
        if self._bus:
            self._bus.write(bytes(data) + self._tail)

    def cleanup(self) -> None:
        bus, self._bus = self._bus, None
        if bus:
            bus.close()

    @contextmanager
    def starting(self, harmless: bytes) -> Iterator[None]:
        """Tries the bus first: luma keeps every device it ever made until exit, and retries would pile them up."""
        try:
            self.data(harmless)
            yield
        except BaseException:
            self.cleanup()
            raise
