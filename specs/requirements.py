"""All that a job has been asked for, and how each thing stands."""

from collections.abc import Collection, Sequence

from specs.contract import Contract, Requirement, Rule
from specs.lights import REVIEW, section_of
from specs.state import JobState
from specs.verdict import Answer, Verdict


def requirements_of(contract: Contract, state: JobState, rejected: Collection[str] = ()) -> list[Requirement]:
    """The brief's, the rules' less those whose findings are `rejected`, then each note that is in force."""
    standing = {rule.text for rule in contract.rules if rule.finding not in rejected}
    found = [each for each in contract.requirements if each.origin != "rule" or each.asked in standing]
    reached: dict[str, set[str]] = {}
    for light in sorted(state.lights):
        for note in state.slot(light).notes:
            if note.author == "person":
                reached.setdefault(note.text, set()).add(section_of(light))
    for text, sections in reached.items():
        found.append(Requirement(asked=text, origin="note", section=min(sections) if len(sections) == 1 else ""))
    return list({requirement.asked: requirement for requirement in found}.values())


def answers(required: Sequence[Requirement], verdict: Verdict, state: JobState) -> list[Answer]:
    """What no review has answered for is `unchecked`, and so is what was met in work that is being redone."""
    reviewed = state.lights.get(REVIEW) == "done"
    given = {answer.asked: answer for answer in verdict.requirements if reviewed or answer.status != "met"}
    return [given.get(each.asked) or Answer(asked=each.asked, status="unchecked") for each in required]


def rules_followed(contract: Contract, answered: Sequence[Answer], state: JobState) -> list[Rule]:
    """With no model, a contract takes only the rules that code follows. A model's work must be seen to follow them."""
    if state.terms.engine == "quote" or not contract.requirements:  # or the contract is older than requirements
        return contract.rules
    met = {answer.asked for answer in answered if answer.status == "met"}
    return [rule for rule in contract.rules if rule.text in met]
