"""Whatever a job holds, a result stays within what a client takes."""

import base64
import json

import pytest

from pressroom.checking import check_uploads
from pressroom.mcp import findings, tracing
from pressroom.mcp.checking import PROBLEMS, Checked
from pressroom.mcp.fetching import fetched, only
from pressroom.tracing import summarise
from specs.errors import BadInput, NotFound
from specs.state import JobState, Terms
from specs.trace import Call, Step
from tests.support import articles, photos


def test_heavy_images_are_reduced_and_say_so_while_a_light_one_is_sent_as_it_is():
    images = {"heavy": photos.saved(photos.photo(size=(900, 600))), "light": articles.png()}
    placed = [articles.figure(f"figure:s{n}", "photo", sha) for n, sha in enumerate(["heavy", "light", "heavy"], 1)]
    sections = [articles.section("電動公車。" * 3000, f"s{n}", figures=[each]) for n, each in enumerate(placed, 1)]
    result = fetched(articles.article(*sections), images, "")
    assert len(json.dumps(result.model_dump(mode="json"))) < 2**20
    assert ["reduced" in label.text for label in result.content[1::2]] == [True, False, True]
    # Some clients show their model the structured result alone.
    listed = [(image["file"], image["sent"]) for image in result.structured_content["images"]]
    assert listed == [("figures/s1.png", "reduced"), ("figures/s2.png", "original"), ("figures/s3.png", "reduced")]
    heavy, light, _ = (base64.b64decode(image.data) for image in result.content[2::2])
    assert light == images["light"] and photos.opened(heavy).width >= 640


def test_an_article_too_long_for_one_result_is_fetched_by_section():
    article = articles.article(*(articles.section("電動公車。" * 6000, f"s{n}") for n in (1, 2, 3)))
    with pytest.raises(BadInput, match="a section at a time"):
        fetched(article, {}, "")
    assert fetched(only(article, "s2"), {}, "").structured_content["markdown"].count("電動公車") == 6000
    with pytest.raises(NotFound, match="s1, s2, s3"):
        only(article, "s4")


def test_a_long_trace_comes_in_pages_and_a_prompt_only_when_asked_for():
    call = Call(model="m", prompt="opening " + "fact " * 50_000 + "task", reply="r" * 50_000)
    usual = {"role": "writer", "light": "text:s1", "seconds": 1, "decision": "d" * 5000, "call": call}
    steps = [Step(layer=("execution", "fact")[n % 2], started=n, **usual) for n in range(2 * tracing.STEPS + 1)]
    trace, start, seen = summarise(JobState("job", Terms("model"), {}), steps), 1, []
    while start:
        page = tracing.page(trace, start, None)
        assert len(page.model_dump_json()) < 30_000 and page.call is None
        seen, start = [*seen, *((line.step, line.layer) for line in page.steps)], page.next_start
    assert seen == [(n, step.layer) for n, step in enumerate(steps, 1)]
    one = tracing.page(trace, 1, 2)
    assert len(one.model_dump_json()) < 30_000
    assert one.call.prompt.startswith("opening") and one.call.prompt.endswith("task") and "left out" in one.call.prompt
    with pytest.raises(NotFound):
        tracing.page(trace, 1, len(steps) + 1)


def test_findings_come_in_pages_with_a_sample_of_their_evidence():
    usual = {"rule": "Be brief.", "status": "candidate", "scope": {}, "eligible": True, "why": "", "cases": 50}
    many = [{**usual, "id": f"f{n}", "evidence": [{"text": "Shorter."}] * 50, "against": []} for n in range(21)]
    first = findings.page(many, 1)
    last = findings.page(many, first.next_start)
    assert [each.id for each in (*first.findings, *last.findings)] == [each["id"] for each in many]
    assert last.next_start is None and len(last.findings[0].evidence) == findings.PIECES


def test_a_check_counts_every_problem_but_lists_only_the_first():
    draft = "\n\n".join(f"The depot has {n} buses." for n in range(100, 110 + PROBLEMS))
    checked = Checked.of(check_uploads(draft, {"depot.md": b"The depot has 42 buses."}))
    assert checked.found >= PROBLEMS + 10 and len(checked.problems) == PROBLEMS
