import pytest

from pressroom_agents.planner.contract import settle
from pressroom_agents.sources.request.background import backdrop_for, describe
from pressroom_agents.visual.pictures import understands
from specs.brief import Brief, File
from specs.picture import Backdrop

CAR, BEACH = File(name="car.jpg", sha="1"), File(name="shots/beach.jpg", sha="2")


def colour(value, **more):
    return Backdrop(colours=[value], **more)


def gradient(*colours, **more):
    return Backdrop(kind="gradient", colours=list(colours), **more)


ASKED = {
    "Only change the background.": colour("#ffffff"),
    "把紅色杯子的背景換成淡黃色": colour("#ffffe0"),
    "Change the background of the red cup to sky blue": colour("#87ceeb"),
    "Keep the cup white and make the background black": colour("#000000"),
    "背景別用紅色，用藍色": colour("#0000ff"),
    "Background: rgb(10, 20, 30)": colour("#0a141e"),
    "Put it on #FC0 with a soft drop shadow.": colour("#ffcc00", shadow=True),
    "背景換成咖啡色，不要加陰影": colour("#8b4513"),
    "背景換成由藍到白的漸層，加上陰影": gradient("#0000ff", "#ffffff", shadow=True),
    "Use a gradient background, navy at the top, white at the bottom.": gradient("#000080", "#ffffff"),
    "Background: gradient from red to blue, left to right": gradient("#ff0000", "#0000ff", direction="horizontal"),
    "幫我去背": Backdrop(kind="transparent"),
    "Remove the background and make it white.": colour("#ffffff"),
    "Blur the background.": Backdrop(kind="blur"),
    "背景換成咖啡廳": Backdrop(kind="scene", scene="咖啡廳"),
    "Replace the background with a white marble table": Backdrop(kind="scene", scene="a white marble table"),
}


@pytest.mark.parametrize(("request_", "backdrop"), ASKED.items())
def test_the_background_is_read_and_survives_its_spec(request_, backdrop):
    assert settle(Brief(request=request_, images=[CAR]), "quote").picture.backdrop == backdrop
    assert backdrop_for(describe(backdrop)) == backdrop


@pytest.mark.parametrize("request_", ["Use beach.jpg as the background.", "Put car.jpg on beach.jpg", "用第二張當背景"])
def test_a_photo_can_be_named_as_the_background(request_):
    order = settle(Brief(request=request_, images=[CAR, BEACH]), "quote").picture
    assert (order.background, backdrop_for(describe(order.backdrop)).kind) == (BEACH.name, "image")


@pytest.mark.parametrize(
    ("note", "backdrop"),
    [
        ("make it blue", colour("#0000ff", shadow=True)),
        ("Light grey instead, please.", colour("#d3d3d3", shadow=True)),
        ("Not white; use black", colour("#000000", shadow=True)),
        ("改成淺藍色", colour("#add8e6", shadow=True)),
        ("Remove the shadow", colour("#ffffff")),
        ("no drop shadow", colour("#ffffff")),
        ("把陰影拿掉", colour("#ffffff")),
        ("不要陰影", colour("#ffffff")),
        ("Make the background a bit darker", colour("#b2b2b2", shadow=True)),
        ("Use a blue background and remove the shadow", colour("#0000ff")),
    ],
)
def test_a_note_changes_only_what_it_names(note, backdrop):
    assert understands(note)
    assert backdrop_for(describe(Backdrop(shadow=True)), [note]) == backdrop


@pytest.mark.parametrize("note", ["Make it pop", "Redraw it, on blue", "Make the cup blue", "Put it on a beach"])
def test_a_note_that_needs_a_model_is_not_understood(note):
    assert not understands(note)
