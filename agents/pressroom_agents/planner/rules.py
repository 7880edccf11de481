"""Which rules a contract takes. The brief wins over its house style, and that wins over an adopted rule."""

from collections.abc import Sequence

from blackboard.findings import Findings
from pressroom_agents.language.words import terms
from pressroom_agents.quote.instruction import Instruction, chart_mark, instructions
from pressroom_agents.quote.wishes import followable, split, wishes
from pressroom_agents.runtime.outline import Draft
from pressroom_agents.runtime.work import Work
from specs.brief import Brief
from specs.contract import Contract, Rule
from specs.finding import Finding
from specs.names import Engine


async def offered(work: Work, brief: Brief, contract: Contract) -> list[Rule]:
    return in_scope(await Findings(work.board.redis).adopted(), brief, contract)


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


def with_rules(contract: Contract, rules: Sequence[Rule]) -> Contract:
    """The rest of the contract is settled already, so no rule can change its kind, route or strictness."""
    overruled = _overruled(contract, rules)
    return contract.model_copy(update={"rules": [rule for rule in rules if rule not in overruled]})


def remarks_on(contract: Contract, rules: Sequence[Rule], engine: Engine) -> list[str]:
    """Every rule that is not followed is named."""
    remarks = [f"The rule “{rule.text}” was not taken: {why}." for rule, why in _overruled(contract, rules).items()]
    return remarks + [
        f"The rule “{rule.text}” cannot be followed with no model. Set PRESSROOM_MODEL to have it followed."
        for rule in contract.rules
        if engine == "quote" and not followable(rule) and not chart_mark(rule.text)
    ]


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
            found[rule] = "the brief says otherwise"
        elif rule.finding and any(wish.opposes(line) for wish in wishes(rule.text) for line in house_style):
            found[rule] = "this job's house style says otherwise"
    return found


def _subjects(contract: Contract) -> tuple[set[str], set[str]]:
    """The terms of what the brief asks for, and of what it only rules out."""
    stances = [stance for wish in wishes(contract.request) for stance in wish.stances]
    wanted = {term for stance in stances if stance.wanted or stance.on_a_scale for term in stance.terms}
    refused = {term for stance in stances for term in stance.terms} - wanted
    return set(terms(contract.request)) - refused | set(terms("\n".join(contract.headings))), refused
