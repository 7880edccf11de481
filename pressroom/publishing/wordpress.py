"""WordPress, through its REST API and an application password."""

from base64 import b64encode
from collections.abc import Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from pressroom.publishing.platform import Platform, Post, content_of
from pressroom.publishing.published import Request
from pressroom.publishing.site import Gone, Site, site_url
from pressroom.publishing.wordpress_blocks import Blocks, Media, inert
from pressroom_agents.formats.edition import Edition, Plate


class WordPress(Platform):
    body_field = "content"

    def __init__(self, edition: Edition, env: Mapping[str, str], dry_run: bool) -> None:
        super().__init__(edition, env, dry_run)
        how = "WordPress makes an application password under Users, Profile."
        _, user, password = self.require(how, "WORDPRESS_URL", "WORDPRESS_USER", "WORDPRESS_APP_PASSWORD")
        basic = b64encode(f"{user}:{password}".encode()).decode()
        self.site = Site(
            name="WordPress",
            url=site_url(env, "WORDPRESS_URL", "$WORDPRESS_URL"),
            headers={"Authorization": f"Basic {basic}"},
            secrets=(password, basic),
            credentials="WORDPRESS_USER and WORDPRESS_APP_PASSWORD, and that the user is at least an Author",
            timeout=self.timeout,
            dry_run=dry_run,
        )
        self._pretty = True

    async def fields(self, images: Mapping[str, bytes]) -> dict[str, Any]:
        media: dict[str, Media] = {}
        for plate in self.edition.plates:
            if (sha := plate.placed.figure.image) not in media:
                media[sha] = await self._media(plate, images[sha])
        blocks = Blocks(self.edition, media, self.token)
        return {
            "title": inert(blocks.text(self.edition.title)),
            "excerpt": inert(blocks.text(self.edition.summary)),
            "content": blocks.body(),
        }

    async def find(self, known: str | None = None) -> Post | None:
        await self._connect()
        if known:
            with suppress(Gone):
                post = await self.site.repeat(Request(method="GET", url=self._url(f"posts/{known}", context="edit")))
                if post["status"] != "trash":
                    return self.read(post)
        url = self._url("posts", search=self.token, status="publish,future,draft,pending,private", context="edit")
        posts = await self.site.repeat(Request(method="GET", url=url)) or []
        ours = [post for post in posts if self.token in post["content"]["raw"]]
        return self.read(ours[-1]) if ours else None  # the oldest, should someone have copied it

    def save(self, post: str | None, fields: dict[str, Any], live: bool | None) -> Request:
        status = {} if live is None else {"status": "publish" if live else "draft"}
        return Request(method="POST", url=self._url(f"posts/{post}" if post else "posts"), body=fields | status)

    def read(self, reply: Any) -> Post:
        status = "live" if reply["status"] == "publish" else reply["status"]
        return Post(str(reply["id"]), reply["link"], status, content_of(reply["title"]["raw"], reply["content"]["raw"]))

    async def _connect(self) -> None:
        """Find the API and prove the credentials. To most other requests WordPress hides that they were wrong."""
        probe = {"context": "edit", "per_page": "1", "_fields": "id"}
        reply = await self.site.exchange(Request(method="GET", url=self._url("posts", **probe)))
        is_json = "json" in reply.headers.get("content-type", "")
        # With plain permalinks there is no /wp-json/, and the API is reached by a query instead.
        self._pretty = is_json or reply.status_code >= 429
        if not (is_json and reply.is_success):
            await self.site.repeat(Request(method="GET", url=self._url("posts", **probe)))

    async def _media(self, plate: Plate, png: bytes) -> Media:
        """A figure is named for its content, so the library itself says whether it has been uploaded."""
        slug = f"pressroom-{plate.placed.figure.image[:20]}"

        async def find() -> Media | None:
            items = await self.site.repeat(Request(method="GET", url=self._url("media", slug=slug))) or []
            return next((Media(item["id"], item["source_url"]) for item in items if item["slug"] == slug), None)

        async def upload() -> Media:
            about = {"slug": slug, "title": plate.caption, "alt_text": plate.alt}
            request = Request(method="POST", url=self._url("media"), body=about, file=f"{slug}.png")
            item = await self.site.send(request, png)
            return Media(0, f"{slug}.png") if self.dry_run else Media(item["id"], item["source_url"])

        return await find() or await self.site.create(upload, find)

    def _url(self, route: str, **query: str) -> str:
        if self._pretty:
            return f"{self.site.url}/wp-json/wp/v2/{route}?{urlencode(query)}".removesuffix("?")
        return f"{self.site.url}/?{urlencode({'rest_route': f'/wp/v2/{route}', **query})}"
