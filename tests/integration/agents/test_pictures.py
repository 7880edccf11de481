"""Picture jobs from brief to outcome: the real duties, board and gateway, taking turns in one process."""

import secrets

import pytest
from PIL import ExifTags, Image

from blackboard.presence import Lease
from blackboard.view import JobView
from pressroom_agents.models.gateway import Gateway
from pressroom_agents.planner.duty import DUTY as PLANNER
from pressroom_agents.reviewer.duty import DUTY as REVIEWER
from pressroom_agents.runtime import task
from pressroom_agents.runtime.settings import Settings
from pressroom_agents.runtime.submission import submit
from pressroom_agents.runtime.work import Work
from pressroom_agents.visual.duty import DUTY as VISUAL
from specs import limits
from specs.brief import Brief, File, Submission, digest
from specs.events import Claim, Rework
from tests.support.matting import red_on_green, write_model
from tests.support.openai_server import OpenAIServer, Reply
from tests.support.photos import mask, opened, photo, same_under, saved

STRICT = "杯子不可重畫，只換背景。背景換成純白色。"
REDRAW = "把這台車做成更有賣相的真實銷售圖；可以重畫，但必須保持同一台實車身份"
PASS = {"same_subject": True, "meets_brief": True, "faults": []}
IDENTITY = {"subject": "a red hatchback", "features": ["a dent in the left door"]}
CUP, MASK = saved(photo()), saved(mask())


class Press:
    def __init__(self, board, server):
        self.board, self.server, self.verdict = board, server, PASS
        self.answers = {"SourceIdentity": IDENTITY, "SecondReading": {"forbids": ""}}
        server.answer = lambda request: self.answers.get(request.output, self.verdict)
        server.paint = lambda request: saved(photo(99))
        self.model = {"PRESSROOM_MODEL": "m", "OPENAI_BASE_URL": server.url}
        self.live = self.model | {"PRESSROOM_LIVE_IMAGES": "1"}

    async def run(self, request, images=(CUP,), masks=(), env=None, **agents_env):
        def files(prefix, contents):
            return [File(name=f"{prefix}{n}.png", sha=digest(data)) for n, data in enumerate(contents, 1)]

        brief = Brief(request=request, images=files("photo", images), masks=files("mask", masks))
        self.env = dict.fromkeys(["planner", "visual", "reviewer"], env or {}) | agents_env
        submission = Submission(brief, {digest(data): data for data in [*images, *masks]})
        self.job = await submit(self.board, Settings.load(env or {}), submission)
        return await self.finish()

    async def rework(self, light, note):
        await self.board.apply(self.job, Rework((light,), note))
        return await self.finish()

    async def finish(self):
        while not (state := await self.board.state(self.job)).ending:
            duty, light = next((d, light) for d in (PLANNER, VISUAL, REVIEWER) for light in d.tasks(state))
            lease, settings = Lease(self.job, light, secrets.token_hex(4)), Settings.load(self.env[duty.role])
            state = await self.board.apply(self.job, Claim({light: lease.token}))
            work = Work(self.board, state, lease, settings, gateway := Gateway(self.board, settings, duty.role))
            await task.commit(work, await task.attempt(duty, work))
            await gateway.close()
        self.view = JobView(self.board, state)
        article = await self.view.article()
        self.figures = [placed.figure for section in article.sections for placed in section.figures]
        self.pictures = [opened(await self.view.file(figure.image)) for figure in self.figures]
        return article

    def calls(self, name):
        return [request for request in self.server.requests if name in (request.output, request.kind)]


@pytest.fixture
def press(board):
    with OpenAIServer() as server:
        yield Press(board, server)


async def test_strict_work_is_a_composite_of_each_photo_and_every_layer_is_traced(press):
    article = await press.run(STRICT, [CUP, saved(photo(1))], [MASK])
    assert article.outcome == "accepted" and "code alone" in article.remarks[0]
    assert [figure.method for figure in press.figures] == ["composite"] * 2
    for seed, picture in enumerate(press.pictures):
        assert same_under(mask(), picture, photo(seed)) and picture.getpixel((0, 0)) == (255, 255, 255)
    layers = {step.layer for step in await press.view.trace()}
    assert layers == {"contract", "fact", "source_identity", "route", "execution", "visual_judge", "acceptance"}


async def test_each_photo_can_have_its_own_background_or_be_anothers(press):
    await press.run("Put the first photo on white and the second on black.", [CUP, saved(photo(1))], [MASK])
    assert [picture.getpixel((0, 0)) for picture in press.pictures] == [(255, 255, 255), (0, 0, 0)]
    await press.run("Use photo2.png as the background.", [CUP, saved(photo(1))], [MASK])
    assert [picture.getpixel((0, 0)) for picture in press.pictures] == [photo(1).getpixel((0, 0))]


async def test_a_strict_job_leaves_no_rule_behind_for_the_next(press):
    await press.run(STRICT, masks=[MASK])
    article = await press.run("Redraw the cup as a watercolour.", masks=[MASK])
    assert (article.outcome, article.layer, press.figures) == ("blocked", "route", [])
    assert "PRESSROOM_LIVE_IMAGES" in article.reason


async def test_strict_work_with_no_subject_blocks_and_never_falls_back_to_regeneration(press, monkeypatch):
    monkeypatch.setattr("pressroom_agents.planner.cutout.installed", lambda: False)
    article = await press.run(STRICT, env=press.live)
    assert (article.outcome, article.layer, press.server.requests) == ("blocked", "route", [])


@pytest.mark.parametrize(("images", "masks"), [([b"not a photo"], []), ([CUP], [saved(mask((10, 10)))])])
async def test_an_unusable_photo_or_mask_blocks_before_anything_is_spent(press, images, masks):
    article = await press.run(STRICT, images, masks, press.live)
    assert (article.outcome, article.layer, press.server.requests) == ("blocked", "route", [])
    assert "1.png" in article.reason


async def test_a_photo_with_no_mask_is_cut_out_once_by_the_planner(press, tmp_path):
    planner = {"PRESSROOM_CUTOUT_MODEL": write_model(tmp_path / "model")}
    article = await press.run(STRICT, [saved(red_on_green())], planner=planner)
    assert article.outcome == "accepted"
    assert [press.pictures[0].getpixel(at) for at in [(48, 32), (2, 2)]] == [(255, 0, 0), (255, 255, 255)]


async def test_a_rerender_is_reference_generation_with_identity_kept_apart_from_style(press):
    exif = Image.Exif()
    exif.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSLatitude] = (25.0, 2.0, 0.0)
    article = await press.run(REDRAW, [saved(photo(n), "JPEG", exif=exif) for n in range(2)], env=press.live)
    assert (article.outcome, [figure.method for figure in press.figures]) == ("accepted", ["reference_generation"])
    [identifying], [painting], [judging] = map(press.calls, ["SourceIdentity", "edits", "VisualVerdict"])
    assert "賣相" not in identifying.system + identifying.user
    assert "賣相" in painting.user and "left door" in painting.user and "left door" in judging.user
    assert press.figures[0].caption not in judging.user
    assert [len(call.images) for call in (identifying, painting, judging)] == [2, 2, 3]
    assert not any(opened(image).getexif() for call in press.server.requests for image in call.images)


async def test_a_scene_is_generated_without_the_photo_and_the_subject_stays_exact(press):
    article = await press.run("Put the cup on a beach. Don't redraw it.", masks=[MASK], env=press.live)
    assert (article.outcome, press.figures[0].method) == ("accepted", "composite")
    assert [call.images for call in press.calls("generations")] == [[]] and not press.calls("edits")
    assert same_under(mask(), press.pictures[0], photo())


@pytest.mark.parametrize("dissent", [{"same_subject": False}, {"meets_brief": False}, {"faults": ["Five wheels."]}])
async def test_a_failed_verdict_is_never_accepted_and_the_tries_are_bounded(press, dissent):
    press.verdict = PASS | dissent
    article = await press.run(REDRAW, env=press.live)
    assert article.outcome == "needs_attention" and article.problems
    assert 1 < len(press.calls("edits")) <= limits.REVIEW_ROUNDS + 1


@pytest.mark.parametrize("verdict", ["Looks great to me!", Reply("No images here.", status=400)])
async def test_an_unreadable_verdict_is_never_accepted(press, verdict):
    press.verdict = verdict
    article = await press.run(REDRAW, env=press.live)
    assert (article.outcome, article.layer) == ("failed", "visual_judge")


async def test_a_reviewer_that_cannot_see_does_not_pass_a_generated_picture(press):
    article = await press.run(REDRAW, env=press.live, reviewer=press.model)
    assert (article.outcome, article.layer) == ("blocked", "visual_judge")


async def test_live_images_need_the_submitters_leave_and_the_agents(press):
    for submitter, planner in [(press.model, press.live), (press.live, press.model)]:
        assert (await press.run(REDRAW, env=submitter, planner=planner)).layer == "route"
    assert not press.server.requests


async def test_a_job_submitted_with_no_model_sends_nothing_to_agents_models(press):
    article = await press.run(STRICT, masks=[MASK], planner=press.live, visual=press.live, reviewer=press.live)
    assert (article.outcome, press.server.requests) == ("accepted", [])


@pytest.mark.parametrize("light", ["figure:s1", "spec:s1", "plan"])
async def test_a_note_changes_the_background_but_cannot_weaken_strictness(press, light):
    await press.run(STRICT, masks=[MASK], env=press.live)
    assert (await press.rework(light, "Just redraw the cup.")).layer == "route"
    assert (await press.rework(light, "背景改成黑色")).outcome == "accepted"
    assert press.pictures[0].getpixel((0, 0)) == (0, 0, 0) and same_under(mask(), press.pictures[0], photo())
    assert not press.calls("edits")


@pytest.mark.parametrize(("forbids", "outcome"), [("同一台實車", "blocked"), ("words of the model's own", "accepted")])
async def test_a_second_reading_stops_a_redraw_only_with_words_that_are_in_the_brief(press, forbids, outcome):
    press.answers["SecondReading"] = {"forbids": forbids}
    assert (await press.run(REDRAW, env=press.live)).outcome == outcome
    assert bool(press.calls("edits")) == (outcome == "accepted")
