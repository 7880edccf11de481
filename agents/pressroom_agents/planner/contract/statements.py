"""What a person states, as facts that writers may cite."""

from collections.abc import Sequence

from pressroom_agents.language.quotations import Wording
from pressroom_agents.language.words import unwrap
from pressroom_agents.planner.contract.reading import Reported, Stated
from pressroom_agents.sources.ids import Ids
from specs.fact import Fact


def statements(wording: Wording, terms: Sequence[object], source: str) -> list[Fact]:
    """A fact for each whole sentence. One that holds a third party's words is theirs, whatever else it holds."""
    speakers = {span: "" for term in terms if isinstance(term, Stated) for span in wording.spans(term.fact)}
    for term in terms:
        if isinstance(term, Reported):
            speakers |= dict.fromkeys(wording.spans(term.said), term.by.strip() or "someone else")
    ids, facts = Ids(), []
    for (start, end), speaker in sorted(speakers.items()):
        text = unwrap(wording.text[start:end]).lstrip("#> ")
        line = wording.text.count("\n", 0, start) + 1
        context = f"said by {speaker}, which bears out only that they said it" if speaker else ""
        facts.append(
            Fact(id=ids.new(source, text), source=source, place=f"line {line}", text=text, context=context, order=start)
        )
    return facts
