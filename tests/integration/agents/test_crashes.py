"""Agents and Redis are killed, paused and stopped. The job finishes, repeating only the calls that were in flight."""

import asyncio
import signal

import pytest

from blackboard import keys
from specs import limits
from tests.support.newsroom import brief, heading
from tests.support.office import Gate, Office
from tests.support.redis_server import until


@pytest.fixture(scope="module")
def office(tmp_path_factory):
    with Office(
        tmp_path_factory.mktemp("crashes"), PRESSROOM_LEASE_SECONDS=2, OPENAI_API_KEY="sk-not-for-logs"
    ) as office:
        yield office


async def test_a_killed_reviewer_is_taken_over_and_stored_replies_are_not_asked_for_again(desk, tmp_path):
    desk.answer(ArticleVerdict=(last := Gate()))
    job = await desk.begin(tmp_path)
    await last.reached()
    await asyncio.to_thread(until, lambda: desk.office.redis.client.hget(keys.job(job, "usage"), "calls") == "10")
    desk.office.studio.agents["reviewer"].kill()
    desk.office.studio.start_agent("reviewer")
    await desk.accepted(job)
    last.open()
    assert (len(desk.calls("SectionVerdict")), len(desk.calls("ArticleVerdict"))) == (3, 2)


async def test_a_writer_that_comes_back_after_its_lease_does_no_harm(desk, tmp_path):
    late = Gate("Harbour", then=lambda _, usual: usual | {"text": usual["text"] + " This came late.[1]"})
    desk.answer(SectionText=late)
    job = await desk.begin(tmp_path)
    await desk.lights(job, text_s1="done", text_s3="done")
    (paused := desk.office.studio.agents["writer"]).send_signal(signal.SIGSTOP)
    late.open()
    desk.office.studio.start_agent("writer")
    accepted = await desk.accepted(job)
    paused.send_signal(signal.SIGCONT)
    await asyncio.sleep(0.5)
    paused.terminate()
    assert await asyncio.to_thread(paused.wait) == 0
    assert (await desk.article(job)).sections == accepted.sections
    assert "came late" not in accepted.sections[1].text.markdown


async def test_sigterm_hands_leases_back_at_no_cost_in_attempts(desk, tmp_path):
    desk.answer(SectionText=(writing := Gate(times=3)))
    job = await desk.begin(tmp_path)
    await writing.reached()
    (stopped := desk.office.studio.agents["writer"]).terminate()
    assert await asyncio.to_thread(stopped.wait) == 0
    state = await desk.board.state(job)
    assert (state.lights["text:s1"], state.slot("text:s1").attempts) == ("pending", 0)
    desk.office.studio.start_agent("writer")
    await desk.accepted(job)
    writing.open()


async def test_replies_that_arrive_while_redis_is_down_are_not_paid_for_twice(desk, tmp_path):
    desk.answer(SectionText=(writing := Gate(times=3)))
    job = await desk.begin(tmp_path)
    await writing.reached()
    desk.office.redis.kill()
    writing.open()
    await asyncio.sleep(2.5)  # past every lease
    desk.office.redis.start()
    await desk.accepted(job)
    assert len(desk.calls("SectionText")) == 3


async def test_a_task_that_kills_its_worker_fails_and_the_tasks_beside_it_do_not(desk, tmp_path):
    studio, slow = desk.office.studio, Gate(times=2 * (limits.ALONE_FROM_ATTEMPT - 1))

    def poison(request, usual):
        if "poison" not in brief(request) or "Origins" not in heading(request):
            return slow(request, usual)
        until(lambda: len(slow.held) >= min(2 * len(desk.calls("SectionText", "Origins")), slow.times))
        studio.agents["writer"].kill()
        studio.start_agent("writer")
        return None

    desk.answer(SectionText=poison)
    article = await desk.ended(await desk.begin(tmp_path, request="Explain the poison."))
    slow.open()
    assert (article.outcome, len(desk.calls("SectionText", "Origins"))) == ("failed", limits.ATTEMPTS)
    assert [section.revision for section in article.sections] == [0, 1, 1]


async def test_deleting_a_job_in_progress_leaves_no_key_and_no_log_holds_the_api_key(desk, tmp_path):
    stored = desk.office.redis.client
    desk.answer(SectionText=(writing := Gate()))
    job = await desk.begin(tmp_path / "own", request="Explain the ferry line, with a chart.")
    await writing.reached()
    assert "not-for-logs" not in (await desk.trace(job)).model_dump_json() + desk.office.studio.log
    for each in await asyncio.to_thread(stored.zrange, keys.JOBS, 0, -1):
        await desk.delete(each)
    await asyncio.to_thread(until, lambda: writing.held[0].aborted)
    writing.open()
    await asyncio.sleep(0.3)
    assert not [key for key in stored.keys() if key.startswith(("pressroom:job", "pressroom:file", keys.LEASES))]  # noqa: SIM118
