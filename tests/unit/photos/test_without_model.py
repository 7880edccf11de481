"""With no model, a request is read from a closed list. Whatever is not on it blocks; nothing is guessed or dropped."""

import pytest

from pressroom_agents.planner.contract.without_model import settle
from pressroom_agents.quote.photo_request import read_notes
from pressroom_agents.runtime.picture_terms import OtherChange, changed
from specs.brief import Brief, File
from specs.errors import Blocked
from specs.picture import Backdrop, Edits, Hidden, Treatment

CUP, BEACH = File(name="cup.png", sha="1"), File(name="shots/beach.jpg", sha="2")
WHITE = Backdrop()


def order(request, images=(CUP,), **options):
    return settle(Brief(request=request, images=list(images), **options)).picture


def colour(value, **more):
    return Backdrop(colours=[value], **more)


def gradient(*colours, **more):
    return Backdrop(kind="gradient", colours=list(colours), **more)


@pytest.mark.parametrize(
    ("request_", "backdrop", "strict"),
    [
        ("Don't redraw the cup. Put it on light grey, with a shadow.", colour("#d3d3d3", shadow=True), True),
        ("杯子不可重畫，只換背景。背景換成純白色。", WHITE, True),
        ("原車不可重畫，只換背景", WHITE, True),
        ("Keep it exactly as shot", None, True),
        ("Only change the background.", WHITE, True),
        ("Put it on black. Only change the background.", colour("#000000"), True),
        ("Redraw anything but the cup", None, True),
        ("除了手錶以外都可以改", None, True),
        ("do not redraw it", None, True),
        ("Put it on white", WHITE, False),
        ("no need to keep the pixels; a white background", WHITE, False),
        ("Last time I said don't redraw. This time, use white", WHITE, False),
        ("背景換成米白色，加上陰影", colour("#faf9f6", shadow=True), False),
        ("Put it on #f4f4f4 with a shadow", colour("#f4f4f4", shadow=True), False),
        ("Put it on rgb(10, 20, 30).", colour("#0a141e"), False),
        ("a gradient from navy to white", gradient("#000080", "#ffffff"), False),
        ("a gradient from navy to white, radial", gradient("#000080", "#ffffff", direction="radial"), False),
        ("Use a horizontal gradient from red to blue", gradient("#ff0000", "#0000ff", direction="horizontal"), False),
        ("背景換成由藍到白的漸層", gradient("#0000ff", "#ffffff"), False),
        ("Remove the background", Backdrop(kind="transparent"), False),
        ("幫我去背", Backdrop(kind="transparent"), False),
        ("Blur the background.", Backdrop(kind="blur"), False),
        ("Put it on a beach", Backdrop(kind="scene", scene="a beach"), False),
        ("Change the background of cup.png to light grey.", colour("#d3d3d3"), False),
    ],
)
def test_the_manuals_backgrounds(request_, backdrop, strict):
    made = order(request_)
    assert (made.treatment_of(CUP.name).backdrop, bool(made.strict)) == (backdrop, strict)
    assert made.task == ("background" if backdrop else "place")
    assert not backdrop or Backdrop.described(backdrop.description) == backdrop


@pytest.mark.parametrize(
    "request_",
    [
        "可以重畫，但必須保持同一台實車身份",
        "make the car red",
        "redraw it, but keep the logo",
        "Don't touch the caption. Make the mug blue",
        "浮水印不能動，戒指改成金色",
    ],
)
def test_the_manuals_redrawings(request_):
    assert (order(request_).task, order(request_).strict) == ("redraw", None)


@pytest.mark.parametrize("request_", ["Use beach.jpg as the background.", "用第二張當背景"])
def test_a_photo_can_be_named_as_the_background(request_):
    made = order(request_, [CUP, BEACH])
    assert (made.background, made.backdrop.kind) == (BEACH.name, "image")


def test_each_photo_can_have_its_own_background():
    made = order("the first photo on white and the second on black, with a shadow", [CUP, BEACH])
    backdrops = [made.treatment_of(photo.name).backdrop for photo in (CUP, BEACH)]
    assert backdrops == [colour("#ffffff", shadow=True), colour("#000000", shadow=True)]


@pytest.mark.parametrize(
    ("request_", "edits"),
    [
        ("裁成正方形。把車牌模糊掉。", Edits(shape=(1, 1), hidden=[Hidden(what="車牌")])),
        ("幫我把車牌打馬賽克，其他都不要動。", Edits(hidden=[Hidden(what="車牌", how="mosaic")])),
        ('Pad it to 4:5 and label "Now $1,200. Call us"', Edits(shape=(4, 5), fit="pad", label="Now $1,200. Call us")),
        ("cover [1, 2, 30, 40]", Edits(hidden=[Hidden(boxes=[(1, 2, 30, 40)], how="cover")])),
        ("加上「售價 62.8 萬」", Edits(label="售價 62.8 萬")),
    ],
)
def test_edits_keep_the_photos_pixels(request_, edits):
    assert (order(request_).task, order(request_).edits) == ("place", edits)


@pytest.mark.parametrize(
    ("request_", "clause"),
    [
        ("Redrawing would defeat the purpose", "Redrawing would"),
        ("Put it on white, no funny business with the leaves", "no funny business"),
        ("Put my 3D printer on a white background.", "3D printer"),
        ("Remove the background from my red mug.", "red mug"),
        ("Background should not be white, make it dark.", "should not be white"),
        ("裁成正方形，我要發 IG。把車牌模糊掉。", "我要發 IG"),
        ("背景換白色，加上售價 62.8 萬。", "加上售價 62.8 萬"),
        ("Don't put it on white", "Don't put"),
        ("Put it on white and make it pop", "make it pop"),
    ],
)
def test_any_other_clause_blocks_and_names_the_options(request_, clause):
    with pytest.raises(Blocked, match=f"{clause}.*`crop`, `blur` or `label`.*PRESSROOM_MODEL") as stop:
        order(request_)
    assert stop.value.layer == "contract"


@pytest.mark.parametrize(
    "request_",
    ["Don't redraw it. Redraw it as a cartoon", "Don't touch the doily. Don't redraw it. Make the teapot green"],
)
def test_a_request_that_forbids_and_asks_for_redrawing_gets_the_question(request_):
    with pytest.raises(Blocked, match="Which is meant"):
        order(request_)


def test_a_brief_for_text_places_its_photos_and_follows_what_it_says_of_them():
    sources = [File(name="notes.md", sha="3")]
    assert order("Write a report on product photos: the background, and costs.", sources=sources).task == "place"
    assert order("Write a report. Crop the photo to 16:9.", sources=sources).edits.shape == (16, 9)
    with pytest.raises(Blocked, match="Brighten the photo"):
        order("Write a report. Brighten the photo.", sources=sources)


@pytest.mark.parametrize(
    ("notes", "backdrop"),
    [
        (["make it blue"], colour("#0000ff", shadow=True)),
        (["改成淺藍色"], colour("#add8e6", shadow=True)),
        (["darker, no shadow"], colour("#b2b2b2")),
        (["不要陰影", "black", "lighter"], colour("#808080")),
        (["black, and make it pop"], colour("#ffffff", shadow=True)),
    ],
)
def test_a_note_changes_only_what_it_names(notes, backdrop):
    before = Treatment(backdrop=Backdrop(shadow=True))
    assert changed(before, read_notes(notes, {"a": before}, beside_text=False), "a").backdrop == backdrop


def test_only_a_colour_can_be_made_darker():
    [term] = read_notes(["darker"], {"a": Treatment(backdrop=Backdrop(kind="blur"))}, beside_text=False)
    assert isinstance(term, OtherChange)
