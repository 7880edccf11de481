from concurrent.futures import ThreadPoolExecutor

import pytest

from pressroom_agents.sources.library import Library
from pressroom_agents.sources.read import read


def library(files):
    return Library(read(name, text.encode()) for name, text in files.items())


def found(shelf, query, **options):
    return [fact.text for fact in shelf.search(query, 20, **options)]


def report(when, ships):
    return f"# Harbour report {when}\n\nThe harbour handled {ships} ships. Cranes ran well. Staff were trained."


SHELF = {
    "harbour.md": "# Harbour\n## Risks\nStorms may close the quay.\n## Staff\nPilots work shifts. They earn well.",
    "leave_policy.md": "Everyone has 28 days.",
    "港口.txt": "臺北港的碼頭共有25座。\n\n臺北港附近的醫院有三所。\n\n臺北港的夕陽很有名。",
    "levels.csv": "Year,Mean\n" + "".join(f"{year},{year % 7}\n" for year in range(1950, 2020)),
    "about.md": "The Mean column of levels.csv is the height of the tide, in cm.",
}


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("the main risks", ["Storms may close the quay."]),
        ("leave", ["Everyone has 28 days."]),
        ("介紹碼頭", ["臺北港的碼頭共有25座。"]),
        ('storm" OR NEAR(* -', ["Storms may close the quay."]),
        ("1984", ["Year: 1984; Mean: 3 cm"]),
        ("quantum computing", []),
        ("", []),
    ],
)
def test_search_goes_by_words_headings_and_file_names_and_does_not_fill_up(query, expected):
    assert found(library(SHELF), query) == expected


def test_a_table_gets_its_unit_and_meaning_from_a_sibling_and_is_found_by_them():
    shelf = library(SHELF)
    (table,) = shelf.find_tables("tide heights")
    assert (table.columns[1].unit, table.columns[1].description) == ("cm", SHELF["about.md"])
    assert shelf.search("1984", 1)[0] in shelf.rows(table)


def test_a_paragraph_is_found_from_any_of_its_sentences():
    shelf = library(SHELF)
    assert [fact.text for fact in shelf.paragraph(shelf.search("earn", 1)[0])] == [
        "Pilots work shifts.",
        "They earn well.",
    ]


def test_ids_are_unique_even_where_texts_or_ids_collide():
    one = read("a.md", b"Same. Same.")
    shelf = Library([one, one.model_copy(update={"name": "b.md"}), read("t.csv", b"A,B\nx,1\nx,1\n")])
    assert len({fact.id for fact in [*shelf.facts, *shelf.rows(shelf.tables[0])]}) == 6


def test_threads_share_a_library():
    shelf = library(SHELF)
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda _: found(shelf, "risks"), range(16))) == [["Storms may close the quay."]] * 16


@pytest.mark.parametrize(
    ("old", "text", "by"),
    [
        ("harbour_2024.md", report(2024, 90), "harbour_2025.md"),
        ("other-name.md", report("(March 2024)", 90), "harbour_2025.md"),
        ("Archive/notes.md", "It handled 90 ships.", ""),
        ("舊版/notes.md", "It handled 90 ships.", ""),
        ("plan.md", "# Plan (OBSOLETE)\n\nIt handled 90 ships.", ""),
        ("plan.md", "This document has been superseded. It handled 90 ships.", ""),
        ("plan.md", "本文件已作廢。It handled 90 ships.", ""),
        ("plan.md", "This document supersedes the obsolete plan. It handled 90 ships.", None),
        ("deprecated-apis.md", "# Deprecated APIs\n\nIt handled 90 ships.", None),
        ("harbour_2024.md", "# Party\n\nWe painted 90 ships. Cake came. Music played.", None),
    ],
)
def test_an_outdated_source_is_marked_and_left_out_of_search(old, text, by):
    shelf = library({old: text, "harbour_2025.md": report(2025, 120)})
    assert {fact.superseded_by for fact in shelf.facts if fact.source == old} == {by}
    assert any("90" in each for each in found(shelf, "ships")) == (by is None)
    assert any("90" in each for each in found(shelf, "ships", superseded=True))


def test_an_earlier_edition_answers_a_query_that_names_its_period():
    shelf = library({"q1_2024.md": report("Q1 2024", 90), "q1_2025.md": report("Q1 2025", 120)})
    assert found(shelf, "ships in Q1 2024")[0] == "The harbour handled 90 ships."
    assert "The harbour handled 90 ships." not in found(shelf, "ships in Q1 2025")


def test_a_later_version_replaces_a_table_but_a_later_year_of_data_does_not():
    names = ["prices_v9.csv", "prices_v10.csv", "sales_2023.csv", "sales_2024.csv"]
    shelf = library(dict.fromkeys(names, "Item,N\na,1\nb,2"))
    assert [shelf.rows(table)[0].superseded_by for table in shelf.tables] == ["prices_v10.csv", None, None, None]


def test_sources_that_are_all_archived_are_still_used():
    assert found(library({"archive/a.md": "It handled 90 ships."}), "ships") == ["It handled 90 ships."]


@pytest.mark.parametrize(
    ("one", "other", "differ"),
    [
        ("The harbour employs 240 pilots.", "The harbour now employs about 310 pilots.", True),
        ("Revenue in 2025 was $21.4M.", "2025 revenue reached $19M.", True),
        ("台北港共有25座營運碼頭。", "台北港目前有27座營運碼頭。", True),
        ("Revenue in 2025 was $21.4M.", "Revenue in 2025 was $21M.", False),
        ("Revenue in 2025 was $21.4M.", "Revenue in 2024 was $19M.", False),
        ("Revenue in 2025 was $21.4M.", "The revenue target in 2025 was $19M.", False),
        ("The north harbour employs 240 pilots.", "The south harbour employs 310 pilots.", False),
        ("The main quay is 2 km long.", "The main quay is 2,000 m long.", False),
        ("# Model A1\n\nTop loaded speed: 4 km/h", "# Model B2\n\nTop loaded speed: 6 km/h", False),
        ("台北港共有25座營運碼頭。", "基隆港共有56座營運碼頭。", False),
    ],
)
def test_facts_disagree_only_about_the_same_thing_at_the_same_time(one, other, differ):
    shelf = library({"a.md": one, "b.md": other})
    assert shelf.disagreements(shelf.facts[:1]) == [tuple(shelf.facts)] * differ
