"""Access tokens from the operator's OAuth issuer. Pressroom verifies them and issues none; see docs/mcp.md."""

import asyncio
import logging
import math
import re
from collections.abc import Mapping
from time import monotonic
from typing import Any, Self
from urllib.parse import urlsplit

import httpx2
import jwt

from pressroom.web.access import public_url
from specs.errors import BadInput

# Never HMAC, whose secret would be a published key, and never "none".
ALGORITHMS = ("RS256", "RS384", "RS512", "PS256", "PS384", "PS512", "ES256", "ES384", "ES512", "EdDSA")
CLOCK_SKEW_SECONDS = 30
FETCH_SECONDS = 10  # the longest that the issuer may take, and the least between two fetches of its keys
FRESH_SECONDS = 300  # after which keys are fetched again, so that a withdrawn one stops working
STALE_SECONDS = 3600  # for which keys outlast an outage of the issuer

_log = logging.getLogger(__name__)
_URL = re.compile(
    r"(?:https://[\w.-]+|http://(?:localhost|127\.0\.0\.1|\[::1\]))(?::\d+)?(?:/[\w./~%:@+-]*)?", re.ASCII
)
_SCOPE = re.compile(r"[!#-\[\]-~]+")  # RFC 6749, 3.3


class Issuer:
    """`subjects` may hold "*", for everyone whom the issuer signs in."""

    def __init__(self, url: str, *, resource: str, audience: str, subjects: frozenset[str], scopes: list[str]) -> None:
        self._url, self._audience, self._subjects, self._scopes = url, audience, subjects, scopes
        self._keys = _Keys(url)
        self.metadata: dict[str, Any] = {  # RFC 9728
            "resource": resource,
            "resource_name": "Pressroom",
            "authorization_servers": [url],
            "bearer_methods_supported": ["header"],
            **({"scopes_supported": scopes} if scopes else {}),
        }
        scope = f', scope="{" ".join(scopes)}"' if scopes else ""
        self.challenge = f'Bearer resource_metadata="{_well_known(resource, "oauth-protected-resource")}"{scope}'

    @classmethod
    def from_env(cls, env: Mapping[str, str]) -> Self | None:
        if not (url := env.get("PRESSROOM_OAUTH_ISSUER")):
            return None
        if not _URL.fullmatch(url):
            raise BadInput("PRESSROOM_OAUTH_ISSUER is not an https:// URL. Set it to the `iss` of the issuer's tokens.")
        public, audience = public_url(env), env.get("PRESSROOM_OAUTH_AUDIENCE", "")
        resource = f"{public}/mcp" if public else audience
        if not _URL.fullmatch(resource):
            raise BadInput("OAuth needs this server's address. Set PRESSROOM_PUBLIC_URL to its https:// URL.")
        subjects = frozenset(env.get("PRESSROOM_OAUTH_SUBJECTS", "").replace(",", " ").split())
        scopes = env.get("PRESSROOM_OAUTH_SCOPE", "").split()
        if not all(map(_SCOPE.fullmatch, scopes)):
            raise BadInput("PRESSROOM_OAUTH_SCOPE has a character that no scope can have. Write it without quotes.")
        # Many issuers let anyone sign up, and whoever gets in can read every job.
        if not subjects and not scopes:
            raise BadInput(
                "OAuth would let in anyone whom the issuer signs in. Set PRESSROOM_OAUTH_SUBJECTS to the ids of your "
                "users (or to * to mean it), or PRESSROOM_OAUTH_SCOPE to a scope that only they are granted."
            )
        return cls(
            url, resource=resource, audience=audience or resource, subjects=subjects or frozenset("*"), scopes=scopes
        )

    async def verifies(self, bearer: str) -> bool:
        try:
            header = jwt.get_unverified_header(bearer)
            if header.get("alg") not in ALGORITHMS or not (key := await self._keys.find(header.get("kid"))):
                return False
            claims = jwt.decode(
                bearer,
                key,
                algorithms=ALGORITHMS,
                issuer=self._url,
                audience=self._audience,
                leeway=CLOCK_SKEW_SECONDS,
                options={"require": ["exp", "iss", "aud"]},
            )
        except (jwt.InvalidAudienceError, jwt.InvalidIssuerError) as error:
            # Only a token with the issuer's signature gets this far, so a stranger cannot fill the log.
            _log.warning("OAuth: %s. A token needs iss %s and aud %s.", error, self._url, self._audience)
            return False
        except (jwt.PyJWTError, ValueError):
            return False
        return self._admits(claims)

    def _admits(self, claims: Mapping[str, Any]) -> bool:
        granted = claims.get("scope") or claims.get("scp") or ""
        granted = granted if isinstance(granted, list) else str(granted).split()
        if missing := [scope for scope in self._scopes if scope not in granted]:
            _log.warning("OAuth: the token of %r lacks the scope %s.", claims.get("sub"), missing[0])
            return False
        if self._subjects.isdisjoint(["*", claims.get("sub")]):
            _log.warning("OAuth: %r is not in PRESSROOM_OAUTH_SUBJECTS.", claims.get("sub"))
            return False
        return True


class _Keys:
    """The issuer's signing keys. However many tokens come, and whether or not it answers, it is asked at one pace."""

    def __init__(self, issuer: str) -> None:
        self._issuer = issuer
        self._keys: list[jwt.PyJWK] = []
        self._fetched = self._tried = -math.inf
        self._fetching = asyncio.Lock()

    async def find(self, id: str | None) -> jwt.PyJWK | None:
        if not self._known(id, FRESH_SECONDS):
            async with self._fetching:
                if monotonic() - self._tried >= FETCH_SECONDS:
                    await self._refresh()
        return self._known(id, STALE_SECONDS)

    def _known(self, id: str | None, seconds: float) -> jwt.PyJWK | None:
        """A token need not name its key where the issuer has only one."""
        keys = [key for key in self._keys if id in (None, key.key_id)]
        return keys[0] if keys and (id or len(keys) == 1) and monotonic() - self._fetched < seconds else None

    async def _refresh(self) -> None:
        try:
            async with asyncio.timeout(FETCH_SECONDS), httpx2.AsyncClient() as client:
                published = (await client.get(await self._discover(client))).raise_for_status().json()
            keys = jwt.PyJWKSet(published["keys"]).keys
            self._keys = [key for key in keys if key.public_key_use in (None, "sig")]
            self._fetched = monotonic()
        except (httpx2.HTTPError, jwt.PyJWTError, TimeoutError, ValueError, KeyError, TypeError) as error:
            _log.warning("OAuth: cannot get the keys of %s: %r. Check PRESSROOM_OAUTH_ISSUER.", self._issuer, error)
        finally:
            self._tried = monotonic()

    async def _discover(self, client: httpx2.AsyncClient) -> str:
        """The address of the keys, by OpenID Connect Discovery or else RFC 8414."""
        reply = await client.get(f"{self._issuer.rstrip('/')}/.well-known/openid-configuration")
        if not reply.is_success:
            reply = await client.get(_well_known(self._issuer, "oauth-authorization-server"))
        described = reply.raise_for_status().json()
        if described["issuer"] != self._issuer:
            raise ValueError(f"it calls itself {described['issuer']}")
        address: str = described["jwks_uri"]
        if not _URL.fullmatch(address.partition("?")[0]):
            raise ValueError("its keys are not at an https:// URL")
        return address


def _well_known(url: str, name: str) -> str:
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc}/.well-known/{name}{parts.path.rstrip('/')}"
