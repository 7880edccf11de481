from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from pressroom_agents.planner.contract import settle
from pressroom_agents.planner.rules import in_scope, with_rules
from specs import limits
from specs.brief import Brief, File
from specs.errors import Blocked
from specs.finding import Finding, Scope

PHOTO = File(name="cup.png", sha="1")
STRICT = "原車不可重畫，只換背景"


def labelled():
    label = None
    for line in Path(__file__).with_name("requests.txt").read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            label = line.strip("[]")
        elif line and label and not line.startswith("#"):
            yield line, label


def order_of(request, adopted=(), **brief):
    given = Brief(request=request, images=[PHOTO], **brief)
    settled = settle(given, "model")
    return with_rules(settled, in_scope(adopted, given, settled)).picture


def reading(request):
    try:
        order = order_of(request)
    except Blocked:
        return "ask"
    return f"strict {order.task}" if order.strict else order.task


def test_each_labelled_request_is_read_as_labelled():
    requests = dict(labelled())
    assert len(requests) > 400
    assert {request: found for request, label in requests.items() if (found := reading(request)) != label} == {}


def test_strictness_quotes_this_briefs_own_words():
    assert order_of(f"請幫忙。{STRICT}。").strict == "原車不可重畫"
    assert order_of("White background. Do NOT  redraw it!").strict == "Do NOT  redraw it"


def test_an_old_strict_rule_does_not_come_back():
    assert order_of(STRICT).strict
    adopted = [Finding(id="f1", rule=STRICT, scope=Scope(), support=[])]
    order = order_of("Redraw the car as a poster.", adopted, rules=["Never redraw the product."], previous=[PHOTO])
    assert (order.strict, order.task) == (None, "redraw")


def test_a_contradiction_blocks_and_quotes_both_sides():
    with pytest.raises(Blocked, match=r"“Don't redraw it”.*“Redraw it as a cartoon”") as stop:
        order_of("Don't redraw it. Redraw it as a cartoon.")
    assert stop.value.layer == "contract"


def test_a_prohibition_that_cannot_be_read_is_asked_about_before_redrawing():
    with pytest.raises(Blocked, match="don't do weird stuff"):
        order_of("Make it look professional, but don't do weird stuff with my car")


def test_a_strict_subject_goes_into_the_setting_however_that_is_worded():
    backdrop = order_of("The ring is not to be touched. Velvet behind it.").backdrop
    assert (backdrop.kind, backdrop.scene) == ("scene", "Velvet behind it")


@pytest.mark.parametrize(
    ("ban", "strict"),
    [("Don't touch the bike.", True), ("Don't invent any equipment.", False), ("Don't change the mileage.", False)],
)
def test_beside_sales_copy_only_a_ban_on_the_goods_is_strict(ban, strict):
    assert bool(order_of(f"Write a listing for this bike. {ban} Put the photo on white.").strict) is strict


@pytest.mark.parametrize(
    "request_",
    [
        "Write an article about espresso. Don't change the figures. Give some background on its history.",
        "Write an article about how AI can redraw photos and generate images.",
        "Write a report on the harbour. The photo shows the quay that was rebuilt in 2020.",
        "Write about the harbour. Use the photo as an illustration.",
        "寫一篇介紹咖啡的文章，附上照片，說明它的歷史背景",
    ],
)
def test_words_about_an_articles_text_are_not_about_its_photos(request_):
    order = order_of(request_)
    assert (order.task, order.strict) == ("place", None)


PIECES = [
    "don't ",
    "redraw ",
    "不",
    "重畫",
    "背景",
    "background ",
    "white",
    "，",
    ". ",
    '"',
    "「",
    "」",
    "last time ",
    "ß",
    "㍿",
]


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=14).map("".join))
def test_any_request_is_read_or_blocked_and_strictness_is_always_a_quotation(request_):
    try:
        order = order_of(request_)
    except Blocked as stop:
        assert "does not say" not in str(stop)
    else:
        assert (order.strict or "") in request_


def test_one_clause_as_long_as_a_brief_may_be_is_still_read():
    assert order_of("white " * (limits.BRIEF_BYTES // 48) + ". Don't redraw it.").strict
