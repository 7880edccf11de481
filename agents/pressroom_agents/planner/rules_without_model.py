"""Which rules a contract takes when there is no model to compare them."""

from collections.abc import Sequence
from itertools import combinations

from pressroom_agents.language.words import terms
from pressroom_agents.planner.contract.rules import left_out, rule_of, taking
from pressroom_agents.quote.brief.clauses import NEGATION, clauses
from pressroom_agents.quote.instruction import Instruction, chart_mark, instructions
from pressroom_agents.quote.photo_request import changes_photos
from pressroom_agents.quote.wishes import followable, split, wishes
from pressroom_agents.runtime.outline import Draft
from pressroom_agents.runtime.work import Work
from specs.brief import Brief
from specs.contract import Contract, Rule
from specs.finding import Finding


def in_scope(adopted: Sequence[Finding], brief: Brief, contract: Contract) -> list[Rule]:
    """The adopted rules for this kind and language, then the brief's house style."""
    rules = [rule_of(finding) for finding in adopted if finding.scope.covers(contract.kind, contract.language)]
    for line in brief.rules:
        # Sentences that code can read stand alone, so that each is followed or overruled by itself.
        pieces = split(line)
        rules += [Rule(text=text) for text in (pieces if any(map(instructions, pieces)) else [line])]
    return rules


def with_rules_read_in_code(contract: Contract, adopted: Sequence[Finding], brief: Brief) -> Contract:
    rules = in_scope(adopted, brief, contract)
    unreadable = {
        rule: f"The rule “{rule.text}” cannot be followed with no model. Set PRESSROOM_MODEL to have it followed."
        for rule in rules
        if not followable(rule) and not chart_mark(rule.text) and not (contract.picture and changes_photos(rule.text))
    }
    return taking(
        contract, rules, unreadable | _overruled(contract, [rule for rule in rules if rule not in unreadable])
    )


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
    overruled = {rule for rule in rules if any(_against_brief(contract, each) for each in followable(rule))}
    standing = {rule: wishes(rule.text) for rule in rules if rule not in overruled}
    clashes = [
        (one, other)
        for one, other in combinations(standing, 2)
        if any(mine.opposes(theirs) for mine in standing[one] for theirs in standing[other])
    ]
    return left_out([rule for rule in rules if rule in overruled], clashes)


def _against_brief(contract: Contract, instruction: Instruction) -> bool:
    if not instruction.topic:
        return contract.words_asked
    wanted, refused = set(terms("\n".join(contract.headings))), set[str]()
    for clause in clauses(contract.request):
        if NEGATION.search(clause.text):
            refused.update(terms(clause.text))
        else:
            wanted.update(terms(clause.text))
    topic = set(terms(instruction.topic))
    if instruction.action == "focus":
        return topic <= refused - wanted
    return topic <= wanted
