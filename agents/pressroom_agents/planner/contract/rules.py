"""Which rules a contract takes. The brief wins over its house style, and that wins over an adopted rule."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pressroom_agents.planner.contract.reading import Clash, Overruled
from specs.brief import Brief
from specs.contract import Contract, Requirement, Rule
from specs.finding import Finding, Scope


@dataclass(frozen=True)
class Offer:
    """A rule that may apply. Its scope can be judged only when the brief has been read."""

    rule: Rule
    scope: Scope


def rule_of(finding: Finding) -> Rule:
    return Rule(text=finding.rule, finding=finding.id, role=finding.scope.role)


def offers(adopted: Sequence[Finding], brief: Brief) -> list[Offer]:
    return [
        *(
            Offer(rule_of(finding), finding.scope)
            for finding in adopted
            if finding.scope.covers(brief.kind, brief.language)
        ),
        *(Offer(Rule(text=line), Scope()) for line in brief.rules),
    ]


def with_rules(contract: Contract, offered: Sequence[Offer], terms: Sequence[object]) -> Contract:
    """The rest of the contract is settled already, so no rule can change its kind, route or strictness."""
    rules = {
        number: offer.rule
        for number, offer in enumerate(offered, 1)
        if offer.scope.covers(contract.kind, contract.language)
    }
    overruled = {term.overruled for term in terms if isinstance(term, Overruled)} & rules.keys()
    clashes = [
        (rules[term.clash[0]], rules[term.clash[1]])
        for term in terms
        if isinstance(term, Clash) and set(term.clash) <= rules.keys() - overruled
    ]
    return taking(contract, list(rules.values()), left_out([rules[number] for number in sorted(overruled)], clashes))


def taking(contract: Contract, rules: Sequence[Rule], reasons: Mapping[Rule, str]) -> Contract:
    """Each rule becomes a requirement, or else the requester is told why not."""
    taken = [rule for rule in dict.fromkeys(rules) if rule not in reasons]
    required = [Requirement(asked=text, origin="rule") for text in dict.fromkeys(rule.text for rule in taken)]
    return contract.model_copy(
        update={
            "rules": taken,
            "requirements": [*contract.requirements, *required],
            "remarks": [*contract.remarks, *reasons.values()],
        }
    )


def left_out(overruled: Sequence[Rule], clashes: Sequence[tuple[Rule, Rule]]) -> dict[Rule, str]:
    """Each rule that is not taken, and why. Of two equals that contradict each other, neither is."""
    reasons = {rule: f"The rule “{rule.text}” was not taken: the brief says otherwise." for rule in overruled}
    for one, other in clashes:
        for rule, rival in [(one, other), (other, one)]:
            if rule.finding and not rival.finding:
                reasons[rule] = f"The rule “{rule.text}” was not taken: this job's house style says otherwise."
            elif bool(rule.finding) == bool(rival.finding):
                reasons[rule] = f"The rule “{rule.text}” was not taken: it contradicts “{rival.text}”."
    return reasons
