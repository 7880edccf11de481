import asyncio
from pathlib import Path

import pytest

from blackboard import keys
from blackboard.evidence import Archive
from blackboard.findings import Findings
from pressroom_agents.reviewer.research.schedule import start_if_due, tend_schedule
from pressroom_agents.sources.intake import uploaded_brief
from specs import events
from specs.errors import BadInput, NotFound
from specs.finding import Evidence, Scope
from tests.support.lessons import REQUEST, SOURCE, feedback, finished, noted
from tests.support.openai_server import png


async def stored(press):
    return list((await Archive(press.board.redis).everything()).values())


async def test_a_job_leaves_evidence_once_and_takes_it_when_deleted(press):
    job = await noted(press, "shorter")
    await press.rework(job, "s1", note="shorter")
    await press.wait(job)
    assert [(p.kind, p.scope.language, p.private) for p in await stored(press)] == [
        ("accepted", "en", True),
        ("note", "en", True),
    ]
    await press.research()
    await press.delete(job)
    left = {key.decode() for key in await press.board.redis.call("KEYS", "*")}
    assert left <= {keys.FORMAT, keys.AGENTS, keys.OUTCOMES}


async def test_a_refused_step_leaves_no_evidence(press):
    job = await finished(press)
    with pytest.raises(NotFound):
        await press.board.apply(job, events.Rework(("text:s1", "text:s99"), "shorter"))
    assert [piece.kind for piece in await stored(press)] == ["accepted"]


async def test_the_reviewers_rejections_are_evidence(modelled, newsroom):
    faults = [{"kind": "claim", "quote": "", "reason": "No source says this."}]
    newsroom.overrides["SectionVerdict"] = lambda *_: {"problems": [faults.pop()] if faults else []}
    await finished(modelled, "sections: 1\nwords: 100")
    [problem] = [piece for piece in await stored(modelled) if piece.kind == "problem"]
    assert (problem.problem, problem.scope.role, problem.private) == ("claim", "writer", False)


async def test_adoption_is_refused_once_a_case_is_deleted_or_a_contradiction_arrives(press):
    first, second = await noted(press, "shorter"), await noted(press, "Too long.")
    [finding] = (await press.research())["new"]
    against = await noted(press, "longer")
    with pytest.raises(BadInput, match="contradiction"):
        await press.adopt(finding)
    await press.delete(against)
    assert [(f["eligible"], {p["job"] for p in f["evidence"]}) for f in await press.findings()] == [
        (True, {first, second})
    ]
    await press.delete(second)
    with pytest.raises(BadInput, match="has 1"):
        await press.adopt(finding)


async def test_contrary_evidence_can_be_set_aside_and_a_rule_paused_rejected_and_reinstated(press):
    await press.research(feedback("Shorter.", "Too long.", "Longer."))
    [finding] = await press.findings()
    id, [contrary] = finding["id"], finding["against"]
    assert (await press.set_aside(id, contrary["id"]))["eligible"]
    assert not (await press.set_aside(id, contrary["id"], undo=True))["eligible"]
    await press.set_aside(id, contrary["id"])
    await press.research()
    await press.adopt(id)

    async def in_force():
        return [rule.id for rule in await Findings(press.board.redis).adopted()]

    await press.pause(id)
    assert (await in_force(), (await press.research())["new"]) == ([], [])
    await press.reinstate(id)
    assert await in_force() == [id]
    await press.reject(id)
    assert ((await press.reinstate(id))["status"], await in_force()) == ("candidate", [])
    assert not await Findings(press.board.redis).rejected_among([id])


async def test_research_learns_nothing_from_the_refusals_of_the_checks_in_code(press):
    for job in "ab":
        refusal = Evidence(id=f"e{job}", kind="problem", case=job, problem="number", scope=Scope(role="writer"))
        await Archive(press.board.redis).add(refusal)
    done = await press.research()
    assert done["evidence"] == done["findings"] == []


async def test_bad_files_are_named_the_rest_are_kept_and_a_copy_counts_once(press):
    feedback("- Use metric units.\n", "Use metric units\r\n", "")
    Path("feedback/broken.png").write_bytes(b"not a picture")
    Path("feedback/photo.png").write_bytes(png())
    done = await press.research(["feedback", "missing.md"])
    assert [piece["name"] for piece in done["evidence"]] == ["0.md", "photo.png"]
    assert all(any(name in n for n in done["notices"]) for name in ("1.md", "2.md", "broken.png", "missing.md"))
    assert done["findings"] == []
    with pytest.raises(BadInput, match=r"2\.md is empty"):
        await press.research(["feedback/2.md"])
    for piece in done["evidence"]:
        await press.delete(piece["id"])
    assert await stored(press) == await press.board.redis.call("KEYS", f"{keys.FILE}*") == []


async def test_old_articles_teach_code_nothing_and_a_jobs_folder_is_one_case(press):
    job = await finished(press)
    await press.write(job, Path("old"))
    for year in (2023, 2024):
        Path(f"old/guide-{year}.md").write_text(f"{SOURCE}\nAlways wear a life jacket. Printed in {year}.")
    done = await press.research(["old"])
    assert {piece["case"] for piece in done["evidence"] if "guide" not in piece["name"]} == {job}
    assert done["findings"] == []


async def test_studies_at_once_make_no_duplicates_and_leave_no_entry(press):
    files = feedback("Avoid jargon.", "Avoid jargon. It tires us.")
    await asyncio.gather(press.research(files), press.research(files))
    overview = await press.overview()
    assert overview["learning"] == {"evidence": 2, "findings": 1, "candidates": 1, "rejected": 0, "rules": 0}
    assert (overview["jobs"], overview["counts"]) == ([], {"queued": 0, "live": 0})
    assert await press.board.redis.call("KEYS", "pressroom:job:*") == []


async def test_the_schedule_gives_one_study_an_interval_and_never_ahead_of_a_job(opened):
    press = await opened(roles=(), PRESSROOM_RESEARCH_HOURS="1")
    board, settings = press.board, press.settings
    assert not await start_if_due(board, settings)
    await Archive(board.redis).add(Evidence(id="e1", kind="feedback", case="e1", text="shorter"))
    job = await press.submit(uploaded_brief(REQUEST, {}))
    assert not await start_if_due(board, settings)
    await press.cancel(job)
    await board.redis.call("LPUSH", keys.QUEUE, REQUEST)
    assert not await start_if_due(board, settings)
    await board.redis.call("DEL", keys.QUEUE)
    [study] = filter(None, await asyncio.gather(*(start_if_due(board, settings) for _ in range(5))))
    assert (await board.state(study)).lights == {"research": "pending"}
    assert (await press.overview())["counts"]["live"] == 0
    await board.delete(study)
    assert not await start_if_due(board, settings)
    await board.redis.call("DECRBY", keys.STUDIED, 3_600_000)
    assert await start_if_due(board, settings)


async def test_scheduled_research_finds_candidates_and_clears_up(opened):
    press = await opened(roles=["reviewer"], PRESSROOM_RESEARCH_HOURS="1")
    for id in ("e1", "e2"):
        await Archive(press.board.redis).add(Evidence(id=id, kind="feedback", case=id, text="shorter"))
    schedule = asyncio.create_task(tend_schedule(press.board, press.settings))
    while not await press.findings() or await press.board.redis.call("EXISTS", keys.STUDIES):
        assert not schedule.done()
        await asyncio.sleep(0.02)
    schedule.cancel()
    assert [finding["status"] for finding in await press.findings()] == ["candidate"]
