"""Where the server can be reached, and so which requests are meant for it."""

import socket
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from adjudica.corpus.errors import Refused


@dataclass(frozen=True)
class Site:
    host: str = "127.0.0.1"
    """The address that is listened on."""
    url: str | None = None
    """What people type, where that is a proxy's or another name of the machine."""

    @property
    def is_shared(self) -> bool:
        return self.url is not None or not is_loopback(self.host)

    @property
    def has_tls(self) -> bool:
        return self.url is not None and self.url.startswith("https:")

    def answers_to(self, host_header: str) -> bool:
        """Anyone can point a name of their own at this address. With a number, no one can."""
        name = _host_name(f"//{host_header}")
        if is_loopback(name) or (self.url and name == _host_name(self.url)):
            return True
        own_names = (self.host.lower(), socket.gethostname().lower())
        return not is_loopback(self.host) and (name in own_names or _is_number(name))


LOOPBACK = Site()


def origin_of(url: str) -> str:
    """As a browser would write it."""
    scheme, _, rest = url.lower().removesuffix("/").partition("://")
    if scheme not in ("http", "https") or set(rest) & set("/?#@ ") or not _host_name(url):
        raise Refused(f"--url takes a scheme and a host, as in https://example.org, not '{url}'.")
    return f"{scheme}://{rest.removesuffix(':443' if scheme == 'https' else ':80')}"


def is_loopback(host: str) -> bool:
    return host == "localhost" or (_is_number(host) and ip_address(host).is_loopback)


def _is_number(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return True


def _host_name(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""
