"""One job, one post: it is made once, and found and updated ever after."""

from collections.abc import Mapping
from typing import Any

from pressroom.publishing.devto import DevTo
from pressroom.publishing.platform import Platform, Post
from pressroom.publishing.published import Memory, Published
from pressroom.publishing.site import Gone
from pressroom.publishing.wordpress import WordPress
from pressroom_agents.formats.edition import Edition
from specs.article import Article
from specs.errors import BadInput, PressroomError

PLATFORMS: dict[str, type[Platform]] = {"wordpress": WordPress, "devto": DevTo}


async def publish(
    article: Article,
    images: Mapping[str, bytes],
    platform: str,
    *,
    env: Mapping[str, str],
    memory: Memory,
    live: bool = False,
    dry_run: bool = False,
) -> Published:
    """A new post is a draft unless `live`. An existing one keeps its status unless `live`."""
    if platform not in PLATFORMS:
        raise BadInput(f"There is no platform {platform!r}. Choose {' or '.join(PLATFORMS)}.")
    if article.outcome != "accepted":
        raise BadInput(
            f"Job {article.job} is {article.outcome or 'still running'}, and only an accepted job is published. "
            f"`pressroom status {article.job}` shows what is open."
        )
    target = PLATFORMS[platform](Edition(article), env, dry_run)
    key = f"{platform} {target.site.url}"
    known = await memory.get(key)
    try:
        post = await _save(target, await target.fields(images), known, live)
    except (KeyError, TypeError, AttributeError) as error:
        raise PressroomError(f"{target.site.url} did not answer as {target.site.name} does. Check it.") from error
    if post is None:
        requests = target.site.unsent
        return Published(platform=platform, status="dry_run", post=known, notices=target.notices, requests=requests)
    await memory.set(key, post.id)
    if post.status == "live" and not live:
        target.notices.append("The post was already live, so it stays live and readers see this version.")
    elif post.status != ("live" if live else "draft"):
        target.notices.append(f"The post's status on {target.site.name} is {post.status}.")
    return Published(platform=platform, status=post.status, url=post.url, post=post.id, notices=target.notices)


async def _save(target: Platform, fields: dict[str, Any], known: str | None, live: bool) -> Post | None:
    async def update(post: str) -> Post | None:
        reply = await target.site.repeat(target.save(post, fields, live or None))
        return None if target.dry_run else target.read(reply)

    async def create() -> Post | None:
        reply = await target.site.send(target.save(None, fields, live))
        return None if target.dry_run else target.read(reply)

    if known:
        try:
            return await update(known)
        except Gone:
            target.notices.append(f"The earlier post {known} is no longer on {target.site.name}.")
    if found := await target.find():
        return await update(found.id)
    return await target.site.create(create, target.find)
