"""Who gets in: the names that the server answers to, and what a caller must show."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from ipaddress import IPv4Address, IPv6Address, ip_address
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from pressroom.loopback import is_loopback
from pressroom.web.token import Token
from specs.errors import BadInput

if TYPE_CHECKING:
    from pressroom.web.oauth import Issuer


@dataclass(frozen=True)
class Access:
    host: str  # where it listens
    public_url: str | None = None  # where users reach it behind a proxy
    token: Token | None = None
    issuer: "Issuer | None" = None
    signed_out: set[str] = field(default_factory=set)  # sessions

    @property
    def open(self) -> bool:
        """Whoever can reach it gets in."""
        return not self.token and not self.issuer

    def admits(self, session: str) -> bool:
        return bool(self.token and self.token.admits(session)) and session not in self.signed_out

    def refuse_exposure(self) -> None:
        for name in filter(None, [self.host or "0.0.0.0", host_name(self.public_url or "")]):
            if self.open and not is_loopback(name):
                raise BadInput(
                    f"Others could reach the server at {name}, and it has no authentication. "
                    "Set PRESSROOM_TOKEN, or add --make-token."
                )

    def answers_to(self, host: str) -> bool:
        """A hostile site can point its own name at this machine, but a browser then sends that name as the Host."""
        name = host_name(f"//{host}")
        if self.open or not name:
            return is_loopback(name)
        return bool(_address(name)) or name in ("localhost", self.host.lower(), host_name(self.public_url or ""))

    def is_own(self, origin: str, host: str) -> bool:
        return origin.lower() in (f"http://{host}".lower(), f"https://{host}".lower(), self.public_url)


def public_url(env: Mapping[str, str]) -> str | None:
    url = (env.get("PRESSROOM_PUBLIC_URL") or env.get("RENDER_EXTERNAL_URL") or "").lower().rstrip("/")
    if url and not (url.startswith(("http://", "https://")) and host_name(url) and url.count("/") == 2):
        raise BadInput("PRESSROOM_PUBLIC_URL must be an address with no path, such as https://press.example.com.")
    return url or None


def host_name(url: str) -> str:
    try:
        return urlsplit(url).hostname or ""
    except ValueError:
        return ""


def _address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None
