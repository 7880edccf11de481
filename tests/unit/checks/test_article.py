import pytest

from pressroom_agents.checks.article import check_article, unverified_numbers
from specs.contract import Contract
from tests.support.reviewing import article, kinds, library, review

ENGLISH = (
    """Harbour Bakery began as one shop in March 2009.{47 shops} Today it runs 47, most of them in the North.{47 shops}
Growth has been quick, and the payroll shows it: 241 people worked there in 2026, against 168 a year earlier.{241}

Three things explain the pace.

- **Cakes pay.** They earn a 63% gross margin, while bread earns 28%.{Gross margin}
- **Flour is cheaper.** The monthly bill is down 6.5%.{Flour}
- **Vans arrive sooner.** A second depot cut delivery time by eight hours.{Delivery}

The founder's "slow growth" motto hides ambition. "We would rather bake less than bake badly," she said.{rather}""",
    """The table shows how output and waste have moved since 2022:

| Year | Loaves (thousands) | Waste |
|---|---|---|
| 2022 | 310.5 | 4.2%{310.5} |
| 2025 | 427.3 | 2.6%{427.3} |

The sources do not give figures for 2027, so nothing can be said about next year's output.

For now the bakery sells more and throws away less, and its [recipes](https://harbour.example/recipes) are public.""",
)
CHINESE = """港灣麵包坊目前有 25 家門市，其中社區店最多，共 16 家。{25家}對台北的里長來說，這種「巷口麵包店」十分熟悉。

2024 年營收達 3,220 萬元，比前一年成長 15%。{3,220}總部不干預各店的 Google Maps 評論，皇后吐司仍是招牌。

整體而言，這是一家穩健成長的公司。"""
TUTORIAL = """Python 3.11 的 `asyncio.TaskGroup` 讓你一次管理多個工作。以下分成三個步驟：

1. 建立群組。
2. 加入工作，例如 `tasks[1]`。
3. 等待結束；找不到頁面時會收到 HTTP 404。

```python
async with asyncio.TaskGroup() as group:  # see https://docs.example/made-up for the details of it
    group.create_task(fetch({"text": "简体"}))
```

啟動後開啟 http://localhost:8000 即可。在 2022 年 10 月的測試中，它快了約 25%。"""
UNSOURCED = {"sourced": False}


def test_faultless_articles_pass_at_the_first_review():
    headings = ["From one shop to 47", "More loaves, less waste"]
    assert review(*ENGLISH, title="Harbour Bakery in 2026", headings=headings, words=80) == []
    assert review(CHINESE, language="zh-TW", title="25 家門市的麵包坊", words=100) == []
    assert review(TUTORIAL, language="zh-TW", headings=["asyncio TaskGroup"], words=120, contract=UNSOURCED) == []


def test_an_article_without_sources_lists_its_figures():
    assert unverified_numbers(article(TUTORIAL, language="zh-TW")) == ["2022 年 10 月", "25%"]


@pytest.mark.parametrize(
    ("kind", "planted"),
    [
        ("citation", "It is popular.[^nosuch]"),
        ("citation", "It is popular [3]."),
        ("citation", "It is popular (Smith et al., 2020)."),
        ("citation", "It is popular.【4†source】"),
        ("link", "See [the study](https://journal.example/bread)."),
        ("link", "See https://harbour.example/recipes/secret."),
        ("link", "See www.invented.example/page for more."),
        ("quotation", 'She said, "We would rather bake more than bake badly."{rather}'),
        ("language", "這家麵包店的生意一年比一年好。"),
        ("debris", "</think>"),
        ("debris", "[Insert a quote here]"),
        ("debris", '{"markdown": "It is popular."}'),
    ],
)
def test_a_planted_fault_is_caught_in_its_own_section(kind, planted):
    problems = review(ENGLISH[1], f"The bakery mills its own flour.{{mills in}} {planted}")
    assert kind in kinds(problems)
    assert {problem.light for problem in problems} == {"text:s2"}


def test_invented_links_and_citations_are_refused_without_sources_too():
    written = "Queues are fast [1]. See https://blog.example/queues for 300 more reasons."
    assert kinds(review(written, contract=UNSOURCED)) == ["citation", "link"]
    assert kinds(review(written, contract=UNSOURCED | {"request": "Link to blog: https://blog.example/queues/"})) == [
        "citation"
    ]


def test_a_model_need_not_cite_every_paragraph_and_may_repeat_an_address():
    post = "Come and see us at the bakery on the harbour front, any day of the week. It runs 47 shops."
    assert review(post, post) == []


def test_what_a_person_typed_is_checked_against_all_the_sources():
    written = article("It had 241 employees in 2026.", "It had 260 employees in 2026.", engine="quote")
    bare = [section.model_copy(update={"spec": None}) for section in written.sections]
    contract = Contract(request="", kind="analysis", language="en", words=0)
    typed = written.model_copy(update={"sections": bare})
    problems = check_article(typed, contract, excused=["s1", "s2"], library=library())
    assert [(problem.light, problem.quote) for problem in problems] == [("text:s2", "260")]


def test_a_problems_id_covers_one_claim_in_one_sentence():
    first, second = review("Revenue was $24.1M.{Revenue in} Sales came to $24.1M.{Revenue in}")
    [again] = review("The bakery grew. Revenue was $24.1M.{Revenue in}")
    assert first.id == again.id != second.id
    assert first.sentence == "Revenue was $24.1M."


def test_the_quote_engine_cites_every_sentence():
    written = "The bakery has mills in Leith, Oban and Wick.{mills in} They are old."
    assert review(written) == []
    assert [problem.quote for problem in review(written, engine="quote")] == ["They are old."]


@pytest.mark.parametrize("planted", ["The bakery is one of the best in the city.", "这家店的面包很好吃。"])
def test_english_or_simplified_characters_in_a_chinese_job_are_caught(planted):
    assert kinds(review(f"{CHINESE}{planted}", language="zh-TW")) == ["language"]


def test_titles_and_headings_go_back_to_the_planner():
    problems = review(CHINESE, language="zh-TW", title="52 家門市的麵包坊", headings=["Introduction"])
    assert [(problem.light, problem.kind) for problem in problems] == [("plan", "number"), ("spec:s1", "language")]


@pytest.mark.parametrize(
    ("terms", "expected"),
    [
        ({"headings": ["Growth", "Output"]}, []),
        ({"headings": ["Output", "Growth"]}, ["outline"]),
        ({"headings": ["Growth", "Output", "Risks"]}, ["outline"]),
        ({"section_count": 3}, ["outline"]),
    ],
)
def test_the_briefs_outline_is_kept(terms, expected):
    assert kinds(review(*ENGLISH, headings=["Growth", "Output"], contract=terms)) == expected


@pytest.mark.parametrize(
    ("fields", "expected"),
    [
        ({"words": 400}, ["length"]),
        ({"words": 20}, ["length"]),
        ({"words": 400, "notices": ["The sources say no more."]}, []),
        ({"words": 400, "contract": {"kind": "fact"}}, []),
        ({"words": 400, "options": {"free_length": ["s1"]}}, []),
    ],
)
def test_a_section_is_held_to_its_budget(fields, expected):
    assert kinds(review(ENGLISH[0], **fields)) == expected


def test_the_later_of_two_quoted_duplicates_is_at_fault():
    twice = ["The bakery has mills in Leith, Oban and Wick.{mills in}"] * 2
    assert [(p.kind, p.light) for p in review(*twice, engine="quote")] == [("repetition", "text:s2")]
    assert [p.light for p in review(*twice, engine="quote", options={"only": ["text:s1"]})] == ["text:s1"]


def test_only_the_lights_asked_for_are_checked():
    assert review("Revenue was $24.1M.{Revenue in}", ENGLISH[1], options={"only": ["text:s2"]}) == []
