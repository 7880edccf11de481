"""Which rules a contract takes when there is no model to compare them."""

from collections.abc import Sequence

from pressroom_agents.language.words import terms
from pressroom_agents.planner.contract.rules import overruled_by_brief, overruled_by_house_style, taking
from pressroom_agents.quote.instruction import Instruction, chart_mark, instructions
from pressroom_agents.quote.wishes import followable, split, wishes
from pressroom_agents.runtime.outline import Draft
from pressroom_agents.runtime.work import Work
from specs.brief import Brief
from specs.contract import Contract, Rule
from specs.finding import Finding


def in_scope(adopted: Sequence[Finding], brief: Brief, contract: Contract) -> list[Rule]:
    """The adopted rules for this kind and language, then the brief's house style."""
    rules = [
        Rule(text=finding.rule, finding=finding.id, role=finding.scope.role)
        for finding in adopted
        if finding.scope.covers(contract.kind, contract.language)
    ]
    for line in brief.rules:
        # Sentences that code can read stand alone, so that each is followed or overruled by itself.
        pieces = split(line)
        rules += [Rule(text=text) for text in (pieces if any(map(instructions, pieces)) else [line])]
    return rules


def with_rules_read_in_code(contract: Contract, adopted: Sequence[Finding], brief: Brief) -> Contract:
    rules = in_scope(adopted, brief, contract)
    left_out = {
        rule: f"The rule “{rule.text}” cannot be followed with no model. Set PRESSROOM_MODEL to have it followed."
        for rule in rules
        if not followable(rule) and not chart_mark(rule.text)
    }
    return taking(contract, rules, left_out | _overruled(contract, rules))


async def without_dropped(work: Work, contract: Contract, drafts: list[Draft]) -> list[Draft]:
    """With no model, a section headed by a topic that a rule drops would be left as a bare heading."""
    if work.engine != "quote" or contract.section_count:
        return drafts
    asked = set(terms(" ".join(note.text for note in work.notes)))
    rules = await work.standing_rules(contract)
    topics = [set(terms(i.topic)) for rule in rules for i in followable(rule) if i.action == "drop"]
    dropped = [topic for topic in topics if not topic <= asked]
    return [draft for draft in drafts if not any(t <= set(terms(draft.spec.heading)) for t in dropped)] or drafts


def _overruled(contract: Contract, rules: Sequence[Rule]) -> dict[Rule, str]:
    if not rules:
        return {}
    house_style = [wish for rule in rules if not rule.finding for wish in wishes(rule.text)]
    asked, refused = _subjects(contract)

    def conflicts(instruction: Instruction) -> bool:
        if not instruction.topic:
            return contract.words_asked
        topic = set(terms(instruction.topic))
        return topic <= refused if instruction.action == "focus" else topic <= asked

    found = {}
    for rule in rules:
        if any(map(conflicts, followable(rule))):
            found[rule] = overruled_by_brief(rule)
        elif rule.finding and any(wish.opposes(line) for wish in wishes(rule.text) for line in house_style):
            found[rule] = overruled_by_house_style(rule)
    return found


def _subjects(contract: Contract) -> tuple[set[str], set[str]]:
    """The terms of what the brief asks for, and of what it only rules out."""
    stances = [stance for wish in wishes(contract.request) for stance in wish.stances]
    wanted = {term for stance in stances if stance.wanted or stance.on_a_scale for term in stance.terms}
    refused = {term for stance in stances for term in stance.terms} - wanted
    return set(terms(contract.request)) - refused | set(terms("\n".join(contract.headings))), refused
