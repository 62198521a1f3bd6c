"""The names by which this server is reached, and those that it answers to."""

import socket
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address
from urllib.parse import urlsplit

import ifaddr

from rulekit.diagnostics import printable
from rulekit.errors import RulekitError


@dataclass(frozen=True)
class Addresses:
    host: str
    port: int
    public_url: str | None = None
    """Where players reach the server through a proxy, as `checked_url` gives it."""
    takes_ipv4: bool = True

    @property
    def is_private(self) -> bool:
        """Whether only this machine can reach the server."""
        return _is_loopback(self.host) and not self.public_url

    def answers_to(self, host_header: str) -> bool:
        """A foreign name that leads here is how a web page would get at a local server."""
        name = _host_name(host_header)
        if _is_loopback(name) or name == urlsplit(self.public_url or "//.").hostname:
            return True
        if _is_loopback(self.host):
            return False
        own = socket.gethostname().lower()
        return _ip(name) is not None or name in (self.host.lower(), own, f"{own}.local")

    def trusts(self, origin: str, host_header: str) -> bool:
        own = (f"{scheme}://{host_header.lower()}" for scheme in ("http", "https"))
        return origin.lower() in (*own, self.public_url)

    def for_links(self, host_header: str | None = None) -> str:
        """The start of a link that works on other devices too, if any does."""
        if self.public_url:
            return self.public_url
        if host_header and (self.is_private or not _is_loopback(_host_name(host_header))):
            return f"http://{host_header}"
        host = self._network_address() if is_every_address(self.host) else self.host
        return f"http://[{host}]:{self.port}" if ":" in host else f"http://{host}:{self.port}"

    def _network_address(self) -> str:
        own = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips)
        found = [ip_address(ip if isinstance(ip, str) else ip[0]) for ip in own]
        taken = {4: self.takes_ipv4, 6: ":" in self.host}
        usable = [
            str(ip)
            for ip in found
            if taken[ip.version] and not (ip.is_loopback or ip.is_link_local)
        ]
        # Home networks mostly use the first range, and containers' bridges the 172s.
        usable.sort(
            key=lambda ip: (":" in ip, not ip.startswith("192.168."), ip.startswith("172."))
        )
        return usable[0] if usable else "127.0.0.1" if self.takes_ipv4 else "::1"


def is_every_address(host: str) -> bool:
    address = _ip(host)
    return address is not None and address.is_unspecified


def checked_url(url: str) -> str:
    try:
        parts = urlsplit(url.lower())
        is_plain = parts.hostname and not (parts.path.strip("/") or parts.query or parts.username)
        if is_plain and parts.scheme in ("http", "https"):
            usual = parts.port == {"http": 80, "https": 443}[parts.scheme]
            return f"{parts.scheme}://{parts.netloc.rpartition(':')[0] if usual else parts.netloc}"
    except ValueError:
        pass
    raise RulekitError(printable(f"`{url}` is not like https://games.example.org, with no path"))


def _host_name(header: str) -> str:
    try:
        parts = urlsplit(f"//{header}")
        is_plain = parts.netloc == header and "@" not in header and parts.port != 0
    except ValueError:
        return ""
    return (parts.hostname or "") if is_plain else ""


def _ip(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None


def _is_loopback(name: str) -> bool:
    address = _ip(name)
    return address.is_loopback if address else name.lower() == "localhost"
