"""waitress, tuned for phones that listen for a long time and vanish without a word."""

import errno
import ipaddress
import logging
import socket
import sys
from itertools import count
from typing import Any, NamedTuple

import ifaddr
from flask import Flask
from waitress import wasyncore
from waitress.server import create_server

from cribpi_web.http.uploads import Channel, Uploads

EVERYWHERE = ("0.0.0.0", "::")
THREADS = 12  # besides one for each event stream and each queued request
VANISHED_MILLISECONDS = 20_000
IDLE_SECONDS = 20
FINISH_SECONDS = 0.2
# A tap needs the interpreter some thirty times, and by default waits 5 ms for it each time.
SWITCH_SECONDS = 0.0005
# waitress keeps what a stream has already sent until it comes to this, by default 16 MB.
KEPT_BYTES = 64 * 1024


class CannotListen(Exception):
    pass


class Address(NamedTuple):
    host: str
    port: int

    @property
    def everywhere(self) -> bool:
        return self.host in EVERYWHERE

    def url(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}{'' if self.port == 80 else f':{self.port}'}"

    def for_this_computer(self) -> str:
        return self.url("127.0.0.1" if self.everywhere else self.host)

    def for_phones(self) -> str:
        """Returns the address by number, because older Android does not resolve .local names."""
        return self.url(_network_address() if self.everywhere else self.host)


class Server:
    def __init__(self, host: str, port: int) -> None:
        try:
            # avahi announces an IPv6 address too, and a phone may try that first.
            is_both = host in EVERYWHERE and socket.has_dualstack_ipv6()
            family = socket.AF_INET6 if is_both or ":" in host else socket.AF_INET
            where = ("::" if is_both else host, port)
            self._socket = socket.create_server(where, family=family, backlog=256, dualstack_ipv6=is_both)
        except (OSError, TypeError) as error:
            raise CannotListen(_why_not(host, port, error)) from None
        if sys.platform == "linux":  # pings alone never free a phone that has left the network
            self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, VANISHED_MILLISECONDS)
        self.address = Address(*self._socket.getsockname()[:2])
        self._stopping = False
        self._waitress: Any = None
        self._channels: dict[int, Any] = {}
        self._added = count(1)

    def run(self, app: Flask, uploads: Uploads) -> None:
        sys.setswitchinterval(SWITCH_SECONDS)
        logging.getLogger("waitress").disabled = False
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        channels = self._channels
        self._waitress = create_server(
            app,
            map=channels,
            sockets=[self._socket],
            ident="cribpi",
            threads=THREADS,
            connection_limit=500,
            channel_timeout=IDLE_SECONDS,
            cleanup_interval=5,
            channel_request_lookahead=1,
            outbuf_high_watermark=KEPT_BYTES,
            log_socket_errors=False,
            clear_untrusted_proxy_headers=False,  # the guards must see them, in order to withhold trust
            max_request_header_size=32 * 1024,
            max_request_body_size=sys.maxsize,  # `uploads` decides
        )
        self._waitress.channel_class = type("Channel", (Channel,), {"uploads": uploads})
        while not self._stopping:
            self._waitress.asyncore.loop(timeout=1, map=channels, use_poll=True, count=1)

    def add_thread(self) -> None:
        """Adds a worker thread.

        Threads are added only as they are needed, because each one that has run keeps memory of its own.
        """
        if self._waitress:
            self._waitress.task_dispatcher.set_thread_count(THREADS + next(self._added))

    def stop(self) -> None:
        """Ends `run`. It is safe in a signal handler."""
        self._stopping = True
        if self._waitress:
            self._waitress.pull_trigger()

    def finish_requests(self) -> None:
        """Waits briefly for requests to finish.

        A longer one, such as a large export, is cut off. Its reader can tell, so that is not logged.
        """
        if self._waitress:
            logging.getLogger("waitress").disabled = True
            self._waitress.task_dispatcher.shutdown(timeout=FINISH_SECONDS)

    def close(self) -> None:
        wasyncore.close_all(self._channels, ignore_all=True)
        self._socket.close()


def _why_not(host: str, port: int, error: Exception) -> str:
    code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        return f"Port {port} is already in use. Stop what is using it, or choose another with --port."
    if code == errno.EACCES:
        return f"Port {port} needs special rights. Choose one above 1023 with --port."
    return f"Cannot listen on {host}: it is not an address of this computer. Choose another with --host."


def is_from_the_internet(peer: str) -> bool:
    """Returns whether a peer is outside the local networks.

    IPv6 has no NAT to keep strangers out, so a global address must be on one of this computer's own networks.
    """
    if ":" not in peer or "." in peer or not (address := ipaddress.IPv6Address(peer)).is_global:
        return False
    own = (ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if not isinstance(ip.ip, str))
    return not any(
        address in ipaddress.IPv6Network((ip.ip[0], min(ip.network_prefix, 64)), strict=False) for ip in own
    )


def _network_address() -> str:
    found = [
        (adapter.nice_name.startswith(("docker", "br-", "veth", "virbr", "tun", "utun", "tailscale")), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    ]
    usable = [
        each
        for each in found
        if not (ip := ipaddress.ip_address(each[1])).is_loopback and not ip.is_link_local
    ]
    return min(usable, key=lambda each: each[0])[1] if usable else "127.0.0.1"
