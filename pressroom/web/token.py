"""The one secret that lets a person in, and the sessions that a browser trades it for."""

import hashlib
import hmac
import os
import secrets
import time
from dataclasses import dataclass, field
from pathlib import Path

from specs.errors import BadInput

SESSION_SECONDS = 30 * 24 * 3600
_SHORTEST, _FEWEST_DIFFERENT = 20, 8


@dataclass(frozen=True)
class Token:
    """Only its hash is held. Sessions are signed with that, so they outlive a restart and end with the token."""

    digest: str = field(repr=False)

    @classmethod
    def chosen(cls, secret: str) -> "Token":
        plain = secret.isascii() and secret.isprintable() and " " not in secret
        if not plain or len(secret) < _SHORTEST or len(set(secret)) < _FEWEST_DIFFERENT:
            raise BadInput(
                f"PRESSROOM_TOKEN must be {_SHORTEST} or more random letters and digits. "
                "Set it to what `openssl rand -hex 24` prints."
            )
        return cls(_hashed(secret))

    @classmethod
    def kept(cls, path: Path) -> tuple["Token", str | None]:
        """The token whose hash is at `path`; or else a new one, with its secret, which can never be shown again."""
        try:
            if path.exists() and (digest := path.read_text(errors="replace").strip()):
                return cls(digest), None
            secret = secrets.token_urlsafe(32)
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with open(path, "w", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
                file.write(_hashed(secret))
        except OSError as error:
            raise BadInput(f"Cannot keep a token in {path} ({error.strerror}). Set PRESSROOM_TOKEN.") from None
        return cls(_hashed(secret)), secret

    def matches(self, secret: str) -> bool:
        return hmac.compare_digest(_hashed(secret).encode(), self.digest.encode())

    def new_session(self) -> str:
        return self._signed(f"{int(time.time()) + SESSION_SECONDS}.{secrets.token_hex(8)}")

    def admits(self, session: str) -> bool:
        if not hmac.compare_digest(session.encode(), self._signed(session.rpartition(".")[0]).encode()):
            return False
        return int(session.partition(".")[0]) > time.time()

    def _signed(self, claim: str) -> str:
        return f"{claim}.{hmac.new(self.digest.encode(), claim.encode(), 'sha256').hexdigest()}"


def _hashed(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
