import pytest
from PIL import Image, ImageFilter

from pressroom_agents.checks.pictures import check_composite, check_generated
from pressroom_agents.sources.photos import Subject
from pressroom_agents.visual.compositor import composite
from specs.picture import Backdrop
from tests.support.photos import SIZE, mask, photo, same_under

HARD = Subject(photo(), mask())
SOFT = Subject(photo(), mask().filter(ImageFilter.GaussianBlur(2)))
CLEAR = Subject(photo(), SOFT.mask, own_alpha=True)
WHITE = Backdrop()


@pytest.mark.parametrize("subject", [HARD, SOFT, CLEAR])
@pytest.mark.parametrize("shadow", [False, True])
@pytest.mark.parametrize("kind", ["colour", "gradient", "transparent", "blur", "image", "scene"])
def test_the_subjects_pixels_come_through_exactly_and_the_judge_agrees(subject, kind, shadow):
    backdrop = Backdrop(kind=kind, colours=["#ffcc00", "#ffffff"], shadow=shadow)
    behind = photo(7, (50, 70)) if kind in ("image", "scene") else None
    picture = composite(subject, backdrop, behind)
    assert same_under(subject.core, picture, photo())
    assert picture.getpixel((0, 0))[:3] != photo().getpixel((0, 0))
    assert check_composite(picture, subject, backdrop, behind) == []


def test_the_edge_is_softened_with_no_trace_of_the_old_background():
    red_on_green = Image.composite(Image.new("RGB", SIZE, "red"), Image.new("RGB", SIZE, "lime"), mask())
    picture = composite(Subject(red_on_green, mask()), Backdrop(colours=["#0000ff"]))
    colours = [colour for _, colour in picture.getcolors()]
    assert len(colours) > 2
    assert {green for _, green, _ in colours} == {0}


def test_a_transparent_background_hides_nothing_under_its_alpha():
    assert composite(HARD, Backdrop(kind="transparent")).getpixel((0, 0)) == (0, 0, 0, 0)


@pytest.mark.parametrize(
    ("direction", "start", "end"), [("vertical", (5, 0), (5, 63)), ("horizontal", (0, 5), (95, 5))]
)
def test_a_gradient_runs_from_its_first_colour_to_its_last(direction, start, end):
    picture = composite(HARD, Backdrop(kind="gradient", colours=["#ff0000", "#0000ff"], direction=direction))
    assert picture.getpixel(start) == pytest.approx((255, 0, 0), abs=4)
    assert picture.getpixel(end) == pytest.approx((0, 0, 255), abs=4)


def test_one_level_in_one_pixel_of_the_subject_is_caught():
    picture = composite(HARD, WHITE)
    red, green, blue = picture.getpixel((48, 32))
    picture.putpixel((48, 32), (red, green, blue ^ 1))
    assert "in 1 of its pixels" in check_composite(picture, HARD, WHITE)[0]


@pytest.mark.parametrize(
    ("picture", "ordered", "complaint"),
    [
        (photo(), WHITE, "did not change"),
        (photo(), Backdrop(kind="scene"), "did not change"),
        (composite(HARD, Backdrop(colours=["#000000"])), WHITE, "#ffffff"),
        (composite(HARD, Backdrop(colours=["#cccccc"])), Backdrop(shadow=True), "#ffffff"),
        (composite(HARD, WHITE), Backdrop(shadow=True), "with a shadow"),
        (composite(HARD, Backdrop(shadow=True)), WHITE, "no shadow"),
        (composite(HARD, WHITE).resize((48, 32)), WHITE, "size"),
    ],
)
def test_a_background_that_is_not_the_one_ordered_is_caught(picture, ordered, complaint):
    assert complaint in check_composite(picture, HARD, ordered)[0]


def test_a_generated_picture_is_neither_blank_nor_one_of_the_photos():
    assert not check_generated(photo(1), [photo()]) and check_generated(photo(), [photo()])
    assert check_generated(Image.new("RGB", SIZE, "white"), []) == ["The picture is blank."]
