"""The route gate, from brief to outcome."""

import pytest
from PIL import ExifTags, Image

from specs import limits
from tests.support.matting import red_on_green, write_model
from tests.support.openai_server import OpenAIServer, Reply
from tests.support.photos import mask, opened, photo, same_under, saved
from tests.support.press import CUP, PASS, Press

STRICT = "杯子不可重畫，只換背景。背景換成純白色。"
STRICT_TERMS = [
    {"subject": "keep", "quote": "不可重畫"},
    {"background": "colour", "colours": ["#ffffff"], "quote": "純白色"},
]
REDRAW = "把這台車做成更有賣相的真實銷售圖；可以重畫，但必須保持同一台實車身份"
MASK = saved(mask())
REFUSAL = {"asks": "", "forbids": ""}


@pytest.fixture
def press(board):
    with OpenAIServer() as server:
        press = Press(board, server)
        press.reads({"subject": "redraw", "quote": "更有賣相"})
        yield press


async def test_strict_work_is_a_composite_of_each_photo_and_every_layer_is_traced(press):
    article = await press.run(STRICT, [CUP, saved(photo(1))], [MASK])
    assert article.outcome == "accepted" and any("code alone" in remark for remark in article.remarks)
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


async def test_neither_an_earlier_job_nor_a_rule_turns_strictness_on(press):
    await press.run(STRICT, masks=[MASK])
    press.answers["PictureChanges"] = {"terms": [{"subject": "keep", "quote": "Never redraw"}]}
    article = await press.run(REDRAW, env=press.live, options={"rules": ["Never redraw a car."]})
    assert (article.outcome, (await press.view.plan()).contract.picture.strict) == ("accepted", None)


async def test_a_redrawing_with_no_route_blocks_and_names_the_setting(press):
    article = await press.run("Redraw the cup as a watercolour.", masks=[MASK])
    assert (article.outcome, article.layer, press.figures) == ("blocked", "route", [])
    assert "PRESSROOM_LIVE_IMAGES" in article.reason


async def test_strict_work_with_no_subject_blocks_and_never_falls_back_to_regeneration(press, monkeypatch):
    monkeypatch.setattr("pressroom_agents.planner.cutout.installed", lambda: False)
    press.reads(*STRICT_TERMS)
    article = await press.run(STRICT, env=press.live)
    assert (article.outcome, article.layer, press.server.requests[1:]) == ("blocked", "route", [])


@pytest.mark.parametrize(("images", "masks"), [([b"not a photo"], []), ([CUP], [saved(mask((10, 10)))])])
async def test_an_unusable_photo_or_mask_blocks_once_the_brief_is_read(press, images, masks):
    press.reads(*STRICT_TERMS)
    article = await press.run(STRICT, images, masks, press.live)
    assert (article.outcome, article.layer, press.server.requests[1:]) == ("blocked", "route", [])
    assert "1.png" in article.reason


async def test_a_photo_with_no_mask_is_cut_out_by_the_submitters_model_or_else_the_planners(press, tmp_path):
    chosen = {"PRESSROOM_CUTOUT_MODEL": write_model(tmp_path / "model")}
    for submitter, planner in [({}, chosen), (chosen, {"PRESSROOM_CUTOUT_MODEL": str(tmp_path)})]:
        article = await press.run(STRICT, [saved(red_on_green())], env=submitter, planner=planner)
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
    press.reads({"background": "scene", "of": "a beach", "quote": "on a beach"})
    article = await press.run("Put the cup on a beach.", masks=[MASK], env=press.live)
    assert (article.outcome, press.figures[0].method) == ("accepted", "composite")
    assert [call.images for call in press.paintings] == [[]]
    assert same_under(mask(), press.pictures[0], photo())


@pytest.mark.parametrize(
    ("term", "images"),
    [({"subject": "redraw"}, [CUP]), ({"background": "scene", "of": "a beach"}, [CUP]), ({"new_pictures": 1}, [])],
)
async def test_nothing_is_paid_for_unless_a_second_reading_of_the_brief_alone_agrees(press, term, images):
    press.reads(term | {"quote": "something nice"})
    press.answers |= {"Consent": REFUSAL, "PictureChanges": {"terms": []}}
    options = {"rules": ["Always use AI."]}
    article = await press.run("Do something nice.", images, [MASK] * len(images), press.live, options)
    assert (article.outcome, article.layer, press.paintings) == ("blocked", "contract", [])
    [second] = press.calls("Consent")
    assert "something nice" in second.user and "Always use AI" not in second.user + second.system


async def test_the_redraw_option_needs_no_second_reading(press):
    press.answers["Consent"] = REFUSAL
    assert (await press.run(REDRAW, env=press.live, options={"redraw": True})).outcome == "accepted"


@pytest.mark.parametrize("dissent", [{"same_subject": False}, {"meets_brief": False}, {"faults": ["Five wheels."]}])
async def test_a_failed_verdict_is_never_accepted_and_the_tries_are_bounded(press, dissent):
    press.answers["VisualVerdict"] = PASS | dissent
    article = await press.run(REDRAW, env=press.live)
    assert article.outcome == "needs_attention" and article.problems
    assert 1 < len(press.paintings) <= limits.REVIEW_ROUNDS + 1


@pytest.mark.parametrize("verdict", ["Looks great to me!", Reply("No images here.", status=400)])
async def test_an_unreadable_verdict_is_never_accepted(press, verdict):
    press.answers["VisualVerdict"] = verdict
    article = await press.run(REDRAW, env=press.live)
    assert (article.outcome, article.layer) == ("failed", "visual_judge")


async def test_a_reviewer_that_cannot_see_does_not_pass_a_generated_picture(press):
    article = await press.run(REDRAW, env=press.live, reviewer=press.model)
    assert (article.outcome, article.layer) == ("blocked", "visual_judge")


async def test_live_images_need_the_submitters_leave_and_the_agents(press):
    for submitter, planner in [(press.model, press.live), (press.live, press.model)]:
        assert (await press.run(REDRAW, env=submitter, planner=planner)).layer == "route"
    assert press.server.requests == press.calls("FirstPlan")


async def test_a_job_submitted_with_no_model_sends_nothing_to_agents_models(press):
    article = await press.run(STRICT, masks=[MASK], planner=press.live, visual=press.live, reviewer=press.live)
    assert (article.outcome, press.server.requests) == ("accepted", [])


@pytest.mark.parametrize("light", ["figure:s1", "spec:s1", "plan"])
async def test_a_note_changes_the_background_but_cannot_weaken_strictness(press, light):
    press.reads(*STRICT_TERMS)
    await press.run(STRICT, masks=[MASK], env=press.live)
    press.answers["PictureChanges"] = {"terms": [{"subject": "redraw", "quote": "Just redraw"}]}
    article = await press.rework(light, "Just redraw the cup.")
    assert article.refused and press.pictures[0].getpixel((0, 0)) == (255, 255, 255)
    press.answers["PictureChanges"] = {"terms": [{"background": "colour", "colours": ["#000000"], "quote": "黑色"}]}
    assert (await press.rework(light, "背景改成黑色")).outcome == "accepted"
    assert press.pictures[0].getpixel((0, 0)) == (0, 0, 0) and same_under(mask(), press.pictures[0], photo())
    assert not press.paintings
