import pytest

from pressroom.publishing import site
from pressroom.publishing.publish import publish
from specs.errors import BadInput, PressroomError, WouldDiscard
from tests.support.articles import IMAGES, ORANGE, article, figure, hostile, section, technical
from tests.support.platforms import DevTo, Memory, WordPress

PLAIN = article(section("Buses charge at night.[^a]"))


@pytest.fixture(autouse=True)
def no_pauses(monkeypatch):
    monkeypatch.setattr(site, "PAUSES", (0, 0, 0))


@pytest.fixture(params=[DevTo, WordPress])
def server(request):
    with request.param() as running:
        yield running


async def post(server, piece=PLAIN, memory=None, env=(), **options):
    memory = Memory() if memory is None else memory
    return await publish(piece, IMAGES, server.name, env=server.env | dict(env), memory=memory, **options)


async def test_a_rework_updates_the_same_draft(server):
    memory = Memory()
    first = await post(server, memory=memory)
    second = await post(server, article(section("Reworked."), title="New title"), memory)
    assert (first.status, second.status, second.post) == ("draft", "draft", first.post)
    assert [stored["title"] for stored in server.posts.values()] == ["New title"]


async def test_another_job_with_the_same_title_gets_its_own_post(server):
    assert (await post(server)).post != (await post(server, article(section("Other."), job="other"))).post


async def test_a_live_post_changes_only_when_that_is_asked(server):
    await post(server, memory=(memory := Memory()), live=True)
    reworked, before = article(section("Reworked."), title="New title"), dict(server.posts)
    with pytest.raises(BadInput, match="what readers see"):
        await post(server, reworked, memory)
    assert server.posts == before
    assert (await post(server, reworked, memory, live=True)).status == "live"
    assert [stored["title"] for stored in server.posts.values()] == ["New title"]


async def test_an_edit_made_on_the_platform_is_replaced_only_after_a_question(server):
    first = await post(server, memory=(memory := Memory()))
    stored = server.posts[first.post]
    stored["content" if server.name == "wordpress" else "body_markdown"] = "Mine now, with no hidden comment."
    with pytest.raises(WouldDiscard, match="edited on"):
        await post(server, memory=memory)
    assert "Mine now" in str(server.posts)
    assert (await post(server, memory=memory, discard=True)).post == first.post
    assert "Mine now" not in str(server.posts)


async def test_a_create_that_lands_after_the_second_try_leaves_one_post(server):
    server.mishaps, memory = ["late"], Memory()
    with pytest.raises(PressroomError, match="did not answer"):
        await post(server, memory=memory)
    with pytest.raises(WouldDiscard, match="may still appear"):
        await post(server, memory=memory)
    server.arrive()
    assert [(await post(server, memory=memory)).post] == list(server.posts)


async def test_a_create_that_was_refused_can_be_sent_again_at_once(server):
    server.mishaps, memory = [422], Memory()
    with pytest.raises(BadInput, match="422"):
        await post(server, memory=memory)
    assert [(await post(server, memory=memory)).post] == list(server.posts)


async def test_a_post_that_format_1_remembers_by_its_id_alone_is_found(server):
    first = await post(server, memory=(memory := Memory()))
    stored = Memory(dict.fromkeys(memory, first.post))
    assert (await post(server, memory=stored, discard=True)).post == first.post


async def test_a_post_in_the_trash_stays_there_and_a_new_draft_is_made():
    with WordPress() as server:
        first = await post(server, memory=(memory := Memory()))
        server.posts[first.post]["status"] = "trash"
        await post(server, memory=memory)
        assert [stored["status"] for stored in server.posts.values()] == ["trash", "draft"]


async def test_a_devto_draft_links_to_its_editor_since_its_own_address_needs_a_token():
    with DevTo() as server:
        draft = await post(server, memory=(memory := Memory()))
        assert draft.url == (await post(server, memory=memory, live=True)).url + "/edit"


@pytest.mark.parametrize("mishap", ["lost", 429])
async def test_a_lost_reply_or_a_rate_limit_ends_in_one_post(server, mishap):
    server.mishaps = [mishap]
    assert [(await post(server)).post] == list(server.posts)


async def test_a_create_that_may_have_happened_is_not_sent_twice(server):
    server.mishaps = [502]
    with pytest.raises(PressroomError, match=r"502.*Publish again"):
        await post(server)
    assert [method for method, _ in server.requests].count("POST") == 1


async def test_a_post_deleted_there_is_made_again(server):
    await post(server, memory=(memory := Memory()))
    server.posts.clear()
    again = await post(server, memory=memory)
    assert list(server.posts) == [again.post]
    assert "no longer" in again.notices[0]


async def test_a_dry_run_sends_nothing_and_shows_no_credentials(server):
    result = await post(server, technical(), memory := Memory(), dry_run=True)
    assert (server.requests, memory, result.status) == ([], {}, "dry_run")
    assert "Electric buses" in str(result.requests[-1].body)
    assert server.secret not in result.model_dump_json()


async def test_credentials_are_needed_except_for_a_dry_run(server):
    unset = {setting: "" for setting in server.env if setting != "DEVTO_URL"}
    assert "Set " in (await post(server, env=unset, dry_run=True)).notices[0]
    with pytest.raises(BadInput, match=r"Set .*(KEY|PASSWORD)"):
        await post(server, env=unset)


async def test_a_wrong_credential_names_its_setting(server):
    setting = list(server.env)[-1]
    with pytest.raises(BadInput, match=f"401.*{setting}"):
        await post(server, env={setting: "wrong"})


@pytest.mark.parametrize("url", ["http://blog.invalid", "http://localhost.invalid", "https://a:b@blog.invalid", "blog"])
async def test_an_address_that_would_expose_credentials_is_refused(server, url):
    setting = next(iter(server.env))
    with pytest.raises(BadInput, match=setting):
        await post(server, env={setting: url}, dry_run=True)


async def test_a_redirect_is_not_followed(server):
    server.mishaps = [307]
    with pytest.raises(BadInput, match="redirects"):
        await post(server)
    assert "/moved" not in [path for _, path in server.requests]


@pytest.mark.parametrize("outcome", [None, "needs_attention"])
async def test_only_an_accepted_job_is_published(server, outcome):
    with pytest.raises(BadInput, match="only an accepted job"):
        await post(server, technical(outcome=outcome))
    assert not server.requests


@pytest.mark.parametrize("pretty", [True, False])
async def test_wordpress_gets_each_figure_once_even_if_the_reply_is_lost(pretty):
    with WordPress(pretty) as server:
        server.mishaps = ["lost"]
        await post(server, technical(), memory := Memory())
        await post(server, article(section("Two.", figures=[figure(), figure("figure:s1.2", image=ORANGE)])), memory)
        (stored,) = server.posts.values()
        assert [item["source_url"] in stored["content"] for item in server.media] == [True, True]


async def test_wordpress_is_sent_no_shortcode_or_script():
    with WordPress() as server:
        await post(server, hostile())
        (stored,) = server.posts.values()
        for field in ("title", "excerpt", "content"):
            assert "gallery" in stored[field]
            assert "[" not in stored[field] and "<script" not in stored[field]


async def test_devto_is_sent_no_liquid_outside_code_and_a_title_within_its_limit():
    with DevTo() as server:
        result = await post(server, hostile())
        (stored,) = server.posts.values()
        prose = "".join(stored["body_markdown"].split("```")[::2])
        assert not any(syntax in prose for syntax in ("{{", "{%", "<script", "`", "@ref"))
        assert any("128" in notice for notice in result.notices)


async def test_devto_says_what_figures_need_and_uses_their_address_once_it_has_one():
    with DevTo() as server:
        memory = Memory()
        assert "DEVTO_IMAGE_URL" in (await post(server, technical(), memory)).notices[0]
        await post(
            server, technical(), memory, env={"DEVTO_IMAGE_URL": "https://cdn.invalid/{job}/", "DEVTO_TAGS": "Bus, ev"}
        )
        (stored,) = server.posts.values()
        assert "(https://cdn.invalid/7k2m9x/s1.png)" in stored["body_markdown"]
        assert "<code>a&#124;b</code>" in stored["body_markdown"]
        assert stored["tags"] == ["bus", "ev"]
        with pytest.raises(BadInput, match="at most 4 tags"):
            await post(server, memory=memory, env={"DEVTO_TAGS": "a b c d e"})


async def test_devto_finds_its_post_beyond_the_first_page():
    with DevTo() as server:
        first = await post(server, memory=(memory := Memory()))
        server.posts |= {f"x{n}": {"id": n + 10, "body_markdown": "Another post"} for n in range(1000)}
        assert (await post(server, memory=memory)).post == first.post
