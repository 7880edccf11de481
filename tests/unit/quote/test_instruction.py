import pytest

from pressroom_agents.quote.instruction import Instruction, understand
from specs.errors import Blocked

FOLLOWED = {
    "Please make this a bit shorter.": [Instruction("shorter")],
    "too long, thanks": [Instruction("shorter")],
    "精簡一點": [Instruction("shorter")],
    "請再寫詳細一點": [Instruction("longer")],
    "Cut it down to about 120 words": [Instruction("length", words=120)],
    "縮短到三百字以內": [Instruction("length", words=300)],
    "多著墨捷運": [Instruction("focus", "捷運")],
    "刪掉關於公車的部分": [Instruction("drop", "公車")],
    "不要提公車": [Instruction("drop", "公車")],
    "Don't mention the ferry": [Instruction("drop", "the ferry")],
    "Shorter, and focus on rail": [Instruction("shorter"), Instruction("focus", "rail")],
    "drop buses and ferries": [Instruction("drop", "buses"), Instruction("drop", "ferries")],
    "Add a section on funding": [Instruction("add", "funding")],
    "新增一節介紹地理": [Instruction("add", "地理")],
    "remove the risks section": [Instruction("remove", "the risks")],
    'rename Costs to "Bills and prices"': [Instruction("rename", "Costs", other="Bills and prices")],
    "move risks before costs": [Instruction("move", "risks", other="costs", place="before")],
    "把醫療移到最前面": [Instruction("move", "醫療", place="first")],
}
REFUSED = [
    "don't make it shorter",
    "Do not drop the buses",
    "不要縮短",
    "不要刪掉公車的部分",
    "公車的部分不要刪掉",
    "make it funnier",
    "shorter and funnier",
    "focus on rail and translate it into French",
    "drop everything except rail",
    "精簡一點，語氣活潑些",
    "",
]


@pytest.mark.parametrize("note", FOLLOWED)
def test_a_note_is_read_in_the_ways_people_say_it(note):
    assert understand(note) == FOLLOWED[note]


@pytest.mark.parametrize("note", REFUSED)
def test_a_note_with_a_negation_or_another_wish_is_refused_whole(note):
    with pytest.raises(Blocked, match="PRESSROOM_MODEL"):
        understand(note)


def test_the_writer_sends_changes_of_outline_to_the_planner():
    with pytest.raises(Blocked, match="--to planner"):
        understand("add a section on funding", "writer")
