"""Calls to NetworkManager over D-Bus, so that no password is ever on a command line."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from jeepney import DBusAddress, DBusErrorResponse, MatchRule, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from cribpi_bridge.failures import DeviceFailure

NAME = "org.freedesktop.NetworkManager"
ANSWER_SECONDS = 20
_SIGNATURES = {bool: "b", int: "i", str: "s", bytes: "ay"}


class Declined(Exception):
    """NetworkManager is there, and would not do it."""


class SystemBus:
    def __init__(self) -> None:
        try:
            self._connection = open_dbus_connection("SYSTEM")
        except OSError as error:
            raise DeviceFailure("no_network_manager", error.strerror or error) from None

    def call(self, path: str, method: str, signature: str | None = None, *arguments: object) -> Any:
        """Calls a method, whose name includes its interface. Returns the first value of the answer, if there is one."""
        interface, _, name = method.rpartition(".")
        return self._send(new_method_call(DBusAddress(path, NAME, interface), name, signature, arguments))

    def properties(self, path: str, interface: str) -> dict[str, Any]:
        return plain(self.call(path, "org.freedesktop.DBus.Properties.GetAll", "s", interface))

    @contextmanager
    def listening(self, path: str, interface: str, signal: str) -> Iterator[Callable[[float], Any]]:
        """Gives a function that waits so many seconds for the next signal's values, or raises TimeoutError."""
        rule = MatchRule(type="signal", path=path, interface=interface, member=signal)
        self._send(message_bus.AddMatch(rule))
        try:
            with self._connection.filter(rule, queue=deque()) as heard:
                yield lambda seconds: self._connection.recv_until_filtered(heard, timeout=seconds).body
        finally:
            self._send(message_bus.RemoveMatch(rule))

    def close(self) -> None:
        self._connection.close()

    def _send(self, message: Any) -> Any:
        try:
            values = unwrap_msg(self._connection.send_and_get_reply(message, timeout=ANSWER_SECONDS))
        except DBusErrorResponse as error:
            name = str(error.name).rpartition(".")[2]
            if name in ("PermissionDenied", "AccessDenied"):
                raise DeviceFailure("network_denied", name) from None
            if name in ("ServiceUnknown", "NameHasNoOwner", "NoReply"):
                raise DeviceFailure("no_network_manager", name) from None
            raise Declined(name) from None  # its message might quote a password
        except OSError as error:
            raise DeviceFailure("no_network_manager", error.strerror or type(error).__name__) from None
        return values[0] if values else None


def plain(variants: Mapping[str, tuple[str, Any]]) -> dict[str, Any]:
    return {name: value for name, (_signature, value) in variants.items()}


def typed(settings: Mapping[str, object]) -> dict[str, tuple[str, object]]:
    """Returns each value with its type, as D-Bus wants it."""
    return {name: _variant(name, value) for name, value in settings.items()}


def _variant(name: str, value: Any) -> tuple[str, object]:
    if name == "address-data":
        return "aa{sv}", [typed(address) for address in value]
    if name in ("prefix", "channel"):
        return "u", value
    return "as" if isinstance(value, list) else _SIGNATURES[type(value)], value
