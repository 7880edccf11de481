"""From a model's reading of a brief to the picture order. The readings are model-written."""

import pytest
from pydantic import TypeAdapter

from pressroom_agents.planner.contract import pictures
from pressroom_agents.planner.route import Means, route
from pressroom_agents.runtime.picture_terms import PictureTerm
from specs.brief import Brief, File
from specs.errors import Blocked
from specs.picture import Backdrop, Edits, Hidden, Treatment

CUP = File(name="cup.png", sha="1")
EVERYTHING = Means("model", live_images=True, vision=True, cutout=True, photos=1)


def order(request, *said, kind="image", images=(CUP,), **options):
    """A term with no quotation quotes the whole request."""
    brief = Brief(request=request, images=list(images), **options)
    terms = [TypeAdapter(PictureTerm).validate_python({"quote": request} | term) for term in said]
    pictures.check(terms, brief)
    return pictures.order(brief, kind, terms)


def on(colour, **more):
    return {"background": "colour", "colours": [colour], **more}


@pytest.mark.parametrize(
    ("request_", "terms", "chosen", "treatment"),
    [
        ("Put my 3D printer on a white background.", [on("#FFFFFF")], "composite", Treatment(backdrop=Backdrop())),
        (
            "Remove the background from my red mug.",
            [{"background": "transparent"}],
            "composite",
            Treatment(backdrop=Backdrop(kind="transparent")),
        ),
        (
            "Background should not be white, make it dark.",
            [on("#222222")],
            "composite",
            Treatment(backdrop=Backdrop(colours=["#222222"])),
        ),
        (
            "Change the background of cup.png to light grey.",
            [on("#d3d3d3", photo="cup.png")],
            "composite",
            Treatment(backdrop=Backdrop(colours=["#d3d3d3"])),
        ),
        (
            "裁成正方形，我要發 IG。把車牌模糊掉。",
            [{"shape": "1:1"}, {"hide": "車牌"}],
            "photo",
            Treatment(edits=Edits(shape=(1, 1), hidden=[Hidden(what="車牌")])),
        ),
        (
            "幫我把車牌打馬賽克，其他都不要動。",
            [{"hide": "車牌", "how": "mosaic"}, {"subject": "keep", "quote": "都不要動"}],
            "photo",
            Treatment(edits=Edits(hidden=[Hidden(what="車牌", how="mosaic")])),
        ),
        (
            "背景換白色，加上售價 62.8 萬。",
            [on("#ffffff"), {"label": "售價 62.8 萬"}],
            "composite",
            Treatment(backdrop=Backdrop(), edits=Edits(label="售價 62.8 萬")),
        ),
    ],
)
def test_every_change_is_kept_and_none_goes_to_generation(request_, terms, chosen, treatment):
    made = order(request_, *terms)
    assert (route(made, EVERYTHING), made.treatment_of(CUP.name)) == (chosen, treatment)


def test_a_text_about_photos_orders_no_picture():
    assert order("Write a blog post on how to make better product photos.", kind="analysis", images=[]) is None


def test_strictness_quotes_a_whole_sentence_of_this_brief():
    request = "It is for the shop. Please don't redraw the cup at all."
    assert order(request, {"subject": "keep", "quote": "don't redraw"}).strict == "Please don't redraw the cup at all."
    with pytest.raises(ValueError, match="is not in the"):
        order("Put it on white.", {"subject": "keep", "quote": "don't redraw"})


@pytest.mark.parametrize("label", ["6.28 萬", "2.8 萬", "售價 62", "特價 62.8 萬"])
def test_a_label_holds_only_the_authors_words(label):
    with pytest.raises(ValueError, match="not the author's"):
        order("加上售價62.8萬", {"label": label})
    assert order("加上售價62.8萬", {"label": "售價 62.8 萬"}).edits.label == "售價 62.8 萬"


@pytest.mark.parametrize(
    "term", [on("#ffffff", photo="other.png"), {"shape": "wide"}, {"background": "gradient"}, {"hide": "", "box": [1]}]
)
def test_a_term_that_cannot_be_carried_out_is_asked_for_again(term):
    with pytest.raises(ValueError, match=r"\w"):
        order("Edit it.", term)


def test_a_change_that_no_route_makes_blocks_by_name():
    with pytest.raises(Blocked, match="“brighten it” cannot be done"):
        order("Put it on white and brighten it.", on("#ffffff"), {"other_change": "brighten it"})


def test_front_matter_wins():
    said = [{"shape": "16:9", "fit": "pad"}, {"label": "Sale"}, {"hide": "the plate", "how": "mosaic"}]
    made = order("Sale", *said, crop=(1, 1), label="Sold", blur={"cup.png": [(1, 2, 3, 4)]})
    hidden = Hidden(what="the plate", how="mosaic", boxes=[(1, 2, 3, 4)])
    assert made.treatment_of("cup.png").edits == Edits(shape=(1, 1), label="Sold", hidden=[hidden])
    assert order("Don't redraw it.", {"subject": "keep"}, redraw=True).strict is None
    with pytest.raises(Blocked, match="redraw: false"):
        route(order("Make it red.", {"subject": "redraw"}, redraw=False), EVERYTHING)
