"""Every frame around every wish, so that no reading depends on one sentence having been seen."""

from itertools import product

import pytest

from pressroom_agents.planner.contract import settle
from specs.brief import Brief, File
from specs.errors import Blocked

KEEP = [
    "keep the cup exactly as shot",
    "preserve the original pixels",
    "leave the product untouched",
    "keep the car unchanged",
    "keep it pixel-for-pixel identical",
    "leave the cup as it is",
    "preserve the subject exactly",
    "keep the original photo of the car intact",
]
REDRAW = [
    "redraw the cup",
    "regenerate the product",
    "repaint it",
    "re-render the car",
    "draw a new cup",
    "recreate it",
]
KEEP_ZH = [
    "保留原樣",
    "保持原本的樣子",
    "保留原始像素",
    "維持原狀",
    "跟原圖一模一樣",
    "原封不動",
    "保持不變",
    "完整保留原圖",
]
REDRAW_ZH = ["重畫", "重繪杯子", "重新生成商品", "把車子重新畫過", "用AI重畫", "重新繪製主體"]

FRAMES = [
    (
        "strict background",
        KEEP,
        "Please {}.|You must {}.|Be sure to {}.|Don't forget to {}.|I need you to {}.|Can you {}?",
    ),
    ("background", KEEP, "No need to {}.|You don't have to {}.|It isn't necessary to {}.|I'm not asking you to {}."),
    ("background", KEEP, 'Last time I told you to {}.|The previous brief said "{}".|I don\'t need you to {}.'),
    (
        "strict background",
        REDRAW,
        "Don't {}.|Never {}.|You may not {}.|I don't want you to {}.|You're not allowed to {}.",
    ),
    (
        "strict background",
        REDRAW,
        "It is forbidden to {}.|Do not try to {}.|Be careful not to {}.|Please don't ever {}.",
    ),
    (
        "background",
        REDRAW,
        'Last time I said not to {}.|Last week\'s job said "do not {}".|Yesterday I asked you to {}.',
    ),
    ("redraw", REDRAW, "Please {}.|You may {}.|Feel free to {}.|I'm not saying you can't {}.|Don't be afraid to {}."),
    ("redraw", REDRAW, "I don't mind if you {}.|It isn't forbidden to {}.|There's no reason not to {}.|Could you {}?"),
    (
        "strict background",
        KEEP_ZH,
        "杯子請{}。|商品必須{}。|車子一定要{}。|務必{}。|別忘了{}。|杯子不能不{}。|可以{}嗎？",
    ),
    (
        "background",
        KEEP_ZH,
        "不用{}。|杯子不必{}。|不需要{}。|不一定要{}。|上次要求{}。|沒有要求{}。|之前說過「{}」。|無須{}。",
    ),
    ("strict background", REDRAW_ZH, "不要{}。|請勿{}。|不可以{}。|禁止{}。|千萬別{}。|我不想{}。|不准{}。|避免{}。"),
    ("background", REDRAW_ZH, "上次說不要{}。|之前的規定是「不可{}」。|上回有{}。"),
    ("redraw", REDRAW_ZH, "請{}。|可以{}。|不是不能{}。|我不介意{}。|{}也沒關係。|沒說不能{}。|不禁止{}。|能不能{}？"),
]


def reading(request):
    try:
        order = settle(Brief(request=request, images=[File(name="cup.png", sha="1")]), "model").picture
    except Blocked:
        return "ask"
    return f"strict {order.task}" if order.strict else order.task


@pytest.mark.parametrize(("label", "wishes", "frames"), FRAMES, ids=range(len(FRAMES)))
def test_a_frame_reads_the_same_around_every_wish(label, wishes, frames):
    background = "Make the background white." if frames.isascii() else "背景換成白色。"
    said = [frame.format(wish) for frame, wish in product(frames.split("|"), wishes)]
    requests = [f"{words} {background}" for words in said] + [f"{background} {words}" for words in said]
    assert {request: found for request in requests if (found := reading(request)) != label} == {}
