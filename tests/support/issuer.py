"""An OAuth issuer on loopback, which signs in whoever asks as "editor"."""

import json
import secrets
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlencode, urlsplit

import jwt
from cryptography.hazmat.primitives.asymmetric import ec, rsa


class LoopbackIssuer(ThreadingHTTPServer):
    def __init__(self, path=""):
        super().__init__(("127.0.0.1", 0), _Handler)
        self._origin = f"http://127.0.0.1:{self.server_port}"
        self.url = self._origin + path
        self.discovery = f"{path.rstrip('/')}/.well-known/openid-configuration"
        self.description = {
            "issuer": self.url,
            "jwks_uri": f"{self._origin}/keys",
            **{f"{name}_endpoint": f"{self._origin}/{name}" for name in ("authorization", "token", "registration")},
            "response_types_supported": ["code"],
            "code_challenge_methods_supported": ["S256"],
        }
        self.published, self.requests, self.down, self._grants = [], [], False, {}
        self.rotate()

    def rotate(self, algorithm="ES256"):
        """Publishes a new key beside the old ones, and signs with it from now on."""
        self.key = rsa.generate_private_key(65537, 2048) if algorithm == "RS256" else new_key()
        self.key_id, self._algorithm = secrets.token_hex(4), algorithm
        public = jwt.get_algorithm_by_name(algorithm).to_jwk(self.key.public_key(), as_dict=True)
        self.published.append({**public, "kid": self.key_id, "use": "sig"})

    def token(self, aud, *, key=None, kid=None, algorithm=None, **claims):
        """A claim of None is left out, and so is a `kid` of ""."""
        claims = {"iss": self.url, "aud": aud, "sub": "editor", "exp": time.time() + 600, **claims}
        return jwt.encode(
            {name: value for name, value in claims.items() if value is not None},
            None if algorithm == "none" else key or self.key,
            algorithm or self._algorithm,
            headers={} if kid == "" else {"kid": kid or self.key_id},
        )

    def answer(self, path, query, body):
        """A status, and JSON or the address to go on to."""
        self.requests.append(path)
        if self.down:
            return 503, {}
        if path in (self.discovery, "/keys"):
            return 200, {"keys": self.published} if path == "/keys" else self.description
        if path == "/registration":
            return 201, {**json.loads(body), "client_id": "registered"}
        if path == "/authorization":
            self._grants[code := secrets.token_hex(8)] = query
            return 302, f"{query['redirect_uri']}?{urlencode({'code': code, 'state': query['state']})}"
        if path == "/token":
            asked = self._grants.pop(dict(parse_qsl(body))["code"])
            token = self.token(asked["resource"], scope=asked.get("scope"))
            return 200, {"access_token": token, "token_type": "Bearer", "expires_in": 600}
        return 404, {}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


def new_key():
    return ec.generate_private_key(ec.SECP256R1())


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url, body = urlsplit(self.path), self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        status, answer = self.server.answer(url.path, dict(parse_qsl(url.query)), body)
        self.send_response(status)
        self.send_header(*(("Location", answer) if status == 302 else ("Content-Type", "application/json")))
        self.end_headers()
        self.wfile.write(json.dumps(answer).encode())

    do_POST = do_GET

    def log_message(self, *_):
        pass
