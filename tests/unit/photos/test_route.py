from dataclasses import replace
from itertools import product

import pytest

from pressroom_agents.planner.route import Means, route
from specs.errors import Blocked
from specs.picture import Backdrop, PictureOrder

EVERYTHING = Means("model", live_images=True, vision=True, cutout=True, photos=1)
SCENE = PictureOrder(task="background", backdrop=Backdrop(kind="scene", scene="a beach"))


def test_strict_work_never_goes_to_regeneration_whatever_is_configured():
    routes = set()
    for task, engine, live, vision, cutout, unmasked in product(
        ["place", "background", "redraw"], ["model", "quote"], *[[True, False]] * 3, [[], ["a.jpg"]]
    ):
        try:
            routes.add(route(PictureOrder(task=task, strict="no"), Means(engine, live, vision, cutout, 1, unmasked)))
        except Blocked as stop:
            routes.add(stop.layer)
    assert routes == {"photo", "composite", "route"}


def test_a_rerender_may_use_generation():
    assert route(PictureOrder(task="redraw"), EVERYTHING) == "reference_generation"
    assert route(PictureOrder(task="create"), replace(EVERYTHING, photos=0)) == "generation"
    assert route(SCENE, EVERYTHING) == "composite"


@pytest.mark.parametrize("order", [PictureOrder(task="redraw"), PictureOrder(task="create"), SCENE])
@pytest.mark.parametrize(
    ("lack", "setting"),
    [({"engine": "quote"}, "_MODEL"), ({"live_images": False}, "_LIVE_IMAGES"), ({"vision": False}, "_VISION_MODEL")],
)
def test_generation_blocks_on_each_thing_that_it_lacks(order, lack, setting):
    with pytest.raises(Blocked, match=f"PRESSROOM{setting}"):
        route(order, replace(EVERYTHING, **lack))


def test_a_composite_blocks_when_nothing_can_find_the_subject():
    with pytest.raises(Blocked, match=r"rear\.jpg.*`mask`.*cutout"):
        route(PictureOrder(task="background"), replace(EVERYTHING, cutout=False, unmasked=["rear.jpg"]))
    with pytest.raises(Blocked, match="--image"):
        route(PictureOrder(task="background"), replace(EVERYTHING, photos=0))
