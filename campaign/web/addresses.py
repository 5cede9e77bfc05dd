"""Where other devices can find this server."""

import os
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

import ifaddr
from django.conf import settings
from django.http import HttpRequest

LISTENING_ON = "TURNWRIGHT_LISTENING_ON"
"""`serve` puts its `--host` in this environment variable, which its workers inherit."""
EVERY_ADDRESS = ("0.0.0.0", "::")


def is_this_computer(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback or host in EVERY_ADDRESS
    return host.split(".")[-1] == "localhost"


def network_addresses() -> list[str]:
    """Home routers' addresses come first, and the range that Docker and virtual machines use comes last."""
    found = {ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)}
    usable = sorted(str(address) for address in found if not address.is_loopback and not address.is_link_local)
    return sorted(usable, key=lambda address: (not address.startswith("192.168."), address.startswith("172.")))


def origin(host: str, port: int | str) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def origins_on_network(host: str, port: int | str) -> list[str]:
    if settings.IN_CONTAINER:
        return []
    if host in EVERY_ADDRESS:
        return [origin(address, port) for address in network_addresses()]
    return [] if is_this_computer(host) else [origin(host, port)]


def origins_for_others(request: HttpRequest) -> list[str]:
    """The likeliest first. There are none if only this computer can connect."""
    if settings.PUBLIC_URL:
        return [settings.PUBLIC_URL]
    used = own_origin(request)
    if not is_this_computer(urlsplit(used).hostname or ""):
        return [used]
    return origins_on_network(os.environ.get(LISTENING_ON, "127.0.0.1"), request.get_port())


def why_unreachable() -> str:
    """For when there is no origin for others."""
    if settings.IN_CONTAINER:
        return (
            "A container cannot see this computer’s address. Put that address, such as 192.168.1.20, in the "
            "browser in place of localhost or 127.0.0.1, or set PUBLIC_URL."
        )
    if os.environ.get(LISTENING_ON) in EVERY_ADDRESS:
        return "This computer is on no network. Join the table’s Wi-Fi, then reload the page."
    return "It only listens to this computer. Stop it, and start it again with --host 0.0.0.0"


def own_origin(request: HttpRequest) -> str:
    return f"{request.scheme}://{request.get_host()}"


def link_for_others(request: HttpRequest, path: str) -> str:
    return next(iter(origins_for_others(request)), own_origin(request)) + path
