"""Loopback stand-ins for dev.to and WordPress, which hold to the requests, errors and limits of the real ones."""

import base64
import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


class Memory(dict):
    async def get(self, key):
        return super().get(key)

    async def set(self, key, value):
        self[key] = value


class Platform:
    """`mishaps` befall the next writes in turn: "lost" acts and hangs up, "late" hangs up and acts at `arrive()`,
    a status refuses, None does nothing."""

    def __init__(self):
        self.posts, self.requests, self.mishaps, self._late = {}, [], [], []
        platform = self

        class Handler(BaseHTTPRequestHandler):
            def handle_any(self):
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                platform.requests.append((self.command, self.path))
                mishap = platform.mishaps.pop(0) if platform.mishaps and self.command != "GET" else None
                url = urlsplit(self.path)
                asked = self.command, url.path, dict(parse_qsl(url.query)), self.headers, body
                if mishap == "late":
                    platform._late.append(asked)
                    return
                if isinstance(mishap, int):
                    status, reply = mishap, {"error": "Not now", "status": mishap}
                else:
                    status, reply = platform.answer(*asked)
                if mishap != "lost":
                    self.send_response(status)
                    self.send_header("Content-Type", "text/html" if reply is None else "application/json")
                    self.send_header("Retry-After", "0")
                    self.send_header("Location", platform.url + "/moved")
                    self.end_headers()
                    self.wfile.write(b"<html>" if reply is None else json.dumps(reply).encode())

            do_GET = do_POST = do_PUT = handle_any

            def log_message(self, *_):
                pass

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def arrive(self):
        while self._late:
            self.answer(*self._late.pop(0))

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class DevTo(Platform):
    name, secret = "devto", "s3cretKey"

    @property
    def env(self):
        return {"DEVTO_URL": self.url, "DEVTO_API_KEY": self.secret}

    def answer(self, method, path, query, headers, body):
        if headers["api-key"] != self.secret or headers["Accept"] != "application/vnd.forem.api-v1+json":
            return 401, {"error": "unauthorized", "status": 401}
        if (method, path) == ("GET", "/api/articles/me/all"):
            size = min(int(query.get("per_page", 30)), 1000)
            return 200, list(self.posts.values())[::-1][(int(query.get("page", 1)) - 1) * size :][:size]
        if (method, path) == ("POST", "/api/articles"):
            number = len(self.requests)
            post = {"id": number, "url": f"{self.url}/me/{number}", "published": False, "tags": []}
        elif method != "PUT" or not (post := self.posts.get(path.removeprefix("/api/articles/"))):
            return 404, {"error": "not found", "status": 404}
        post = post | json.loads(body)["article"]
        if not 0 < len(post["title"]) <= 128 or len(post["tags"]) > 4 or len(post["body_markdown"].encode()) > 819_200:
            return 422, {"error": "Validation failed", "status": 422}
        self.posts[str(post["id"])] = post
        reply = {key: value for key, value in post.items() if key != "published"}
        return 201 if method == "POST" else 200, reply | {
            "published_timestamp": "2024-01-01T00:00:00Z" * post["published"]
        }


class WordPress(Platform):
    name, secret = "wordpress", "abcd efgh ijkl"

    def __init__(self, pretty=True):
        super().__init__()
        self.media, self.pretty = [], pretty

    @property
    def env(self):
        return {"WORDPRESS_URL": self.url, "WORDPRESS_USER": "ed", "WORDPRESS_APP_PASSWORD": self.secret}

    def answer(self, method, path, query, headers, body):
        if not self.pretty and path != "/":
            return 404, None
        route = query.get("rest_route", path.removeprefix("/wp-json")).removeprefix("/wp/v2/")
        if headers["Authorization"] != "Basic " + base64.b64encode(f"ed:{self.secret}".encode()).decode():
            return 401, {"code": "rest_forbidden_context", "message": "Sorry, you are not allowed to edit posts."}
        if (method, route) == ("GET", "media"):
            return 200, [item for item in self.media if item["slug"] == query["slug"]]
        if (method, route) == ("POST", "media"):
            assert b"\x89PNG" in body
            slug = re.search(rb'name="slug"\r\n\r\n(.*)\r\n', body)[1].decode()
            self.media.append({"id": len(self.requests), "slug": slug, "source_url": f"{self.url}/{slug}.png"})
            return 201, self.media[-1]
        if (method, route) == ("GET", "posts"):
            posts = [post for post in self.posts.values() if post["status"] in query.get("status", "publish")]
            return 200, [_editable(post) for post in posts if query.get("search", "") in post["content"]]
        if route == "posts":
            post = {"id": len(self.requests), "link": f"{self.url}/?p={len(self.requests)}", "status": "draft"}
        elif not (post := self.posts.get(route.removeprefix("posts/"))):
            return 404, {"code": "rest_post_invalid_id", "message": "Invalid post ID."}
        self.posts[str(post["id"])] = post = post | json.loads(body or "{}")
        return 201 if route == "posts" else 200, _editable(post)


def _editable(post):
    return post | {field: {"raw": post[field]} for field in ("title", "content")}
