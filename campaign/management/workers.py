"""Runs the ASGI application in one process or several."""

import socket
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

import uvicorn
from uvicorn.supervisors import Multiprocess

APPLICATION = "turnwright.asgi:application"
OPTIONS: dict[str, Any] = {
    "lifespan": "on",
    "ws": "none",
    "log_level": "warning",
    "access_log": False,  # It would record invitation codes and one-time links.
    "timeout_keep_alive": 75,
    "timeout_graceful_shutdown": 3,
    "timeout_worker_healthcheck": 60,
}


def run(host: str, port: int, workers: int) -> None:
    if workers > 1 and sys.platform == "linux":
        config = uvicorn.Config(APPLICATION, host=host, port=port, workers=workers, **OPTIONS)
        Multiprocess(config, sockets=[cast(socket.socket, _SocketEach(each, port)) for each in hosts_of(host)]).run()
    else:
        # To asyncio, "::" is IPv6 alone and "" is everything.
        host = "" if host == "::" and workers == 1 else host
        uvicorn.run(APPLICATION, host=host, port=port, workers=workers, **OPTIONS)


def hosts_of(host: str) -> list[str]:
    """Every address includes those of IPv4, which the links and the QR code use."""
    return ["::", "0.0.0.0"] if host == "::" else [host]


def family_of(host: str) -> socket.AddressFamily:
    return socket.AF_INET6 if ":" in host else socket.AF_INET


@dataclass
class _SocketEach:
    """Each worker gets a new socket from this, and Linux deals connections evenly between those.

    On a shared socket the same worker wins most connections, and a stream stays where it began all evening.
    """

    host: str
    port: int

    def __reduce__(self) -> tuple[Callable[[], socket.socket], tuple[()]]:
        return partial(_bind, self.host, self.port), ()


def _bind(host: str, port: int) -> socket.socket:
    # asyncio turns off Nagle's delay only if the protocol is named.
    own = socket.socket(family_of(host), socket.SOCK_STREAM, socket.IPPROTO_TCP)
    own.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
    own.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEPORT, 1)
    if own.family == socket.AF_INET6:
        own.setsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY, 1)
    own.bind((host, port))
    return own
