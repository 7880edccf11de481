"""Crops, hidden regions and labels, from brief to outcome."""

import pytest
from PIL import ImageChops

from specs.events import Rework
from tests.support.openai_server import OpenAIServer
from tests.support.photos import mask, photo, saved
from tests.support.press import CUP, PASS, Press

HIDE = {"hide": "the number plate", "how": "mosaic", "quote": "number plate"}
RULE = {"rules": ["Always hide number plates."]}


def found(left, top, right, bottom):
    return {"found": [{"thing": 1, "left": left, "top": top, "right": right, "bottom": bottom}]}


def changed(picture):
    return ImageChops.difference(picture, photo()).getbbox()


@pytest.fixture
def press(board):
    with OpenAIServer() as server:
        press = Press(board, server)
        press.reads(HIDE)
        press.answers["Places"] = found(250, 500, 500, 750)
        yield press


async def test_options_and_notes_edit_a_photo_with_no_model(press):
    options = {"crop": (1, 1), "label": "$5", "blur": {"photo1.png": [(40, 24, 16, 16)]}}
    article = await press.run("Put it on white.", masks=[saved(mask())], options=options)
    assert (article.outcome, press.pictures[0].size) == ("accepted", (64, 64))
    article = await press.rework("figure:s1", "cover [40, 24, 16, 16]; crop to 3:2")
    assert (article.outcome, press.pictures[0].getpixel((48, 32))) == ("accepted", (64, 64, 64))
    assert "outside photo1.png" in (await press.rework("figure:s1", "blur [90, 0, 10, 10]")).refused[-1]


async def test_the_vision_model_finds_a_region_and_checks_that_it_is_hidden(press):
    article = await press.run("Pixelate the number plate.", env=press.seeing | press.live)
    assert (article.outcome, changed(press.pictures[0]), press.paintings) == ("accepted", (21, 30, 51, 50), [])
    assert "must be hidden: the number plate" in press.calls("VisualVerdict")[0].user


async def test_what_is_still_visible_is_looked_for_again_and_stays_hidden_after_a_note(press):
    verdicts = iter([PASS | {"still_visible": ["the plate, at the top right"]}, PASS, PASS])
    press.answers["VisualVerdict"] = lambda request: next(verdicts)
    first = press.answers["Places"]
    press.answers["Places"] = lambda request: found(750, 0, 1000, 250) if "top right" in request.user else first
    article = await press.run("Pixelate the number plate.", env=press.seeing)
    assert (article.outcome, changed(press.pictures[0])) == ("accepted", (69, 0, 96, 18))
    press.answers["PictureChanges"] = {"terms": [{"shape": "3:2", "fit": "pad", "quote": "3:2"}]}
    article = await press.rework("figure:s1", "Make sure it is 3:2")
    assert (article.outcome, changed(press.pictures[0])) == ("accepted", (69, 0, 96, 18))


@pytest.mark.parametrize("env", ["model", "seeing"])
async def test_a_region_that_nobody_can_find_blocks(press, env):
    press.answers["Places"] = {"found": []}
    article = await press.run("Pixelate the number plate.", env=getattr(press, env))
    assert (article.outcome, article.layer, press.figures) == ("blocked", "route", [])
    assert "the number plate" in article.reason and "[x, y, width, height]" in article.reason


async def test_among_several_photos_one_need_not_show_the_thing(press):
    places = iter([press.answers["Places"], {"found": []}])
    press.answers["Places"] = lambda request: next(places)
    article = await press.run("Pixelate the number plate.", [CUP, saved(photo(1))], env=press.seeing)
    assert article.outcome == "accepted"
    edited = [ImageChops.difference(picture, photo(n)).getbbox() for n, picture in enumerate(press.pictures)]
    assert len(list(filter(None, edited))) == 1


async def test_a_rule_about_photos_is_followed(press):
    press.reads()
    press.answers["PictureChanges"] = {"terms": [HIDE]}
    article = await press.run("Show the photo.", env=press.seeing, options=RULE)
    assert (article.outcome, changed(press.pictures[0])) == ("accepted", (21, 30, 51, 50))
    press.answers["Places"] = {"found": []}
    assert (await press.run("Show this photo.", env=press.seeing, options=RULE)).outcome == "accepted"


@pytest.mark.parametrize("rule", ["Always hide number plates.", "車輛照片一律遮住車牌"])
async def test_a_rule_that_cannot_be_followed_is_unmet(press, rule):
    article = await press.run("Show the photo.", options={"rules": [rule]})
    assert article.outcome == "needs_attention"
    assert any(rule in problem.reason and "VISION_MODEL" in problem.reason for problem in article.problems)


async def test_the_maker_does_not_decide_whether_it_followed_a_note(press):
    await press.run("Pixelate the number plate.", env=press.seeing)
    press.answers["PictureChanges"] = {"terms": [HIDE | {"how": "show", "quote": "a square"}]}
    press.answers["NotesFollowed"] = {"faults": ["No note asks for the plate to be shown."]}
    assert (await press.rework("figure:s1", "Make it a square")).outcome == "needs_attention"


async def test_an_edit_of_a_generated_picture_pays_for_no_other(press):
    press.reads({"new_pictures": 1, "quote": "Paint a lighthouse"})
    await press.run("Paint a lighthouse.", [], env=press.live)
    press.answers["PictureChanges"] = {"terms": [{"shape": "1:1", "fit": "pad", "quote": "square"}]}
    article = await press.rework("figure:s1", "Make it square")
    assert (article.outcome, press.pictures[0].size, len(press.paintings)) == ("accepted", (96, 96), 1)


async def test_a_note_to_several_pictures_changes_only_the_one_that_it_names(press):
    await press.run("Put them on white.", [CUP, saved(photo(1))], [saved(mask())])
    await press.board.apply(press.job, Rework(("figure:s1", "figure:s1.2"), "the first photo on black"))
    assert (await press.finish()).outcome == "accepted"
    assert [picture.getpixel((0, 0)) for picture in press.pictures] == [(0, 0, 0), (255, 255, 255)]


async def test_a_follow_up_starts_from_the_edited_photo_and_says_what_was_done_to_it(press):
    await press.run("Show the photo.", masks=[saved(mask())], options={"blur": {"photo1.png": [(40, 24, 16, 16)]}})
    plate = press.pictures[0].crop((40, 24, 56, 40))
    assert plate.tobytes() != photo().crop((40, 24, 56, 40)).tobytes()
    for request, options in [("Put it on white.", {}), ("Show the photo.", {"crop": (3, 2)})]:
        article = await press.run(request, images=[], options={"follows": press.job, **options})
        assert article.outcome == "accepted"
        assert press.pictures[0].crop((40, 24, 56, 40)).tobytes() == plate.tobytes()
        assert press.figures[0].caption.endswith("with the background changed. Part of the picture is hidden.")
