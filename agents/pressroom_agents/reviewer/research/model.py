"""What code cannot find, asked of a model: prompts/propose.md, and prompts/countercheck.md for the second look."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from pressroom_agents.language.words import terms
from pressroom_agents.models.prompt import Prompt
from pressroom_agents.quote.wishes import LONGEST
from pressroom_agents.reviewer.research.material import IMAGES, ShownEvidence, closest, excerpt, shown
from pressroom_agents.reviewer.research.recurring import Proposal
from pressroom_agents.runtime.work import Work
from specs.finding import Evidence, Finding, Objection

LESSONS = 3  # taken from one reply
SUPPORT, OTHERS, RULES = 8, 16, 12  # in one countercheck


class Lesson(BaseModel):
    rule: str
    role: Literal["planner", "writer", "visual"]
    evidence: list[str]


class Lessons(BaseModel):
    lessons: list[Lesson]


class Case(BaseModel):
    id: str
    reason: str


class SecondLook(BaseModel):
    unsupported: list[str]
    against: list[Case]
    same_as: str


@dataclass(frozen=True)
class Looked:
    """A second look, with every id checked."""

    unsupported: list[str]
    against: list[Objection]
    same_as: str | None


class Researcher:
    """It is given only what may be sent out, and remembers what it has sent."""

    def __init__(self, work: Work, evidence: Mapping[str, Evidence], house_style: Sequence[str]) -> None:
        self._work = work
        self.evidence = {id: piece for id, piece in evidence.items() if not piece.private}
        self.sent: set[str] = set()
        self.notices: list[str] = []
        self._terms = [(frozenset(terms(piece.text[:4000])), piece) for piece in reversed(self.evidence.values())]
        self._house_style = [(frozenset(terms(line)), line) for line in house_style]

    async def propose(self, batch: Sequence[Evidence], known: Collection[Finding]) -> list[Proposal]:
        items, images = await shown(self._work, batch)
        rules = _nearest_rules(" ".join(item.text for item in items), known)
        variables = {"items": items, "known": [_rule_item(finding) for finding in rules], "most": LESSONS}
        prompt = Prompt(__package__, "propose", variables, "items", images, reply_tokens=400)
        ids = {item.id for item in items}
        self.sent |= ids
        reply = await self._work.ask(prompt, Lessons, model=self._seeing(images))
        proposals = []
        for lesson in reply.lessons[:LESSONS]:
            rule = " ".join(lesson.rule.split())
            support = [self.evidence[id] for id in dict.fromkeys(map(_bare, lesson.evidence)) if id in ids]
            if 0 < len(rule) <= LONGEST and any(piece.kind != "accepted" for piece in support):
                proposals.append(Proposal(rule, lesson.role, support, found_by="model"))
            else:
                self.notices.append(f"Left out the model's “{excerpt(rule, 80)}”: it is no rule with evidence for it.")
        return proposals

    async def look_again(self, finding: Finding, known: Collection[Finding]) -> Looked:
        support, others = self._for_and_around(finding)
        items, images = await shown(self._work, support, others)
        cited = {piece.id for piece in support}
        rules = _nearest_rules(finding.rule, [other for other in known if other.id != finding.id])
        lines = {f"h{n}": line for n, line in enumerate(closest(finding.rule, self._house_style, RULES), 1)}
        # What could count against it. A candidate or a rejected finding cannot.
        cases = {id: Objection(source="house_style", text=line) for id, line in lines.items()}
        cases |= {item.id: Objection(source="evidence", id=item.id) for item in items}
        cases |= {
            rule.id: Objection(source="rule", id=rule.id)
            for rule in rules
            if rule.status == "adopted" and rule.scope.overlaps(finding.scope)
        }
        rule_ids = {rule.id for rule in rules}

        def check(look: SecondLook) -> None:
            named = {*map(_bare, look.unsupported), *(_bare(case.id) for case in look.against)}
            if unknown := named - cases.keys() - rule_ids:
                raise ValueError(f"{', '.join(sorted(unknown))[:200]}: no such id. Give only ids that were shown.")

        variables = {
            "finding": finding,
            "support": [item for item in items if item.id in cited],
            "others": [item for item in items if item.id not in cited],
            "rules": [
                *map(_rule_item, rules),
                *(ShownEvidence(id, "house style", excerpt(s)) for id, s in lines.items()),
            ],
        }
        prompt = Prompt(__package__, "countercheck", variables, "others", images, reply_tokens=300)
        self.sent |= {item.id for item in items}
        look = await self._work.ask(prompt, SecondLook, check=check, model=self._seeing(images))
        reasons = {_bare(case.id): excerpt(case.reason, 200) or "the model gave no reason" for case in look.against}
        return Looked(
            unsupported=[id for id in map(_bare, look.unsupported) if id in cited],
            against=[cases[id].model_copy(update={"reason": why}) for id, why in reasons.items() if id in cases],
            same_as=_bare(look.same_as) if _bare(look.same_as) in rule_ids else None,
        )

    def _for_and_around(self, finding: Finding) -> tuple[list[Evidence], list[Evidence]]:
        """Its support, and the other evidence in its scope: earlier objections, then what is closest in words."""
        own = set(finding.support)
        support = [self.evidence[id] for id in finding.support if id in self.evidence][:SUPPORT]
        pictures = sum(bool(piece.image) for piece in support)
        around = [(t, p) for t, p in self._terms if p.id not in own and finding.scope.overlaps(p.scope)]
        raised = [each.id for each in finding.countercheck.against] if finding.countercheck else []
        earlier = [self.evidence[id] for id in raised if id in self.evidence and id not in own]
        texts = closest(finding.rule, (pair for pair in around if not pair[1].image), OTHERS)
        images = [piece for _, piece in around if piece.image][: IMAGES // 2] if pictures else []
        return support, list({piece.id: piece for piece in [*earlier, *images, *texts]}.values())[:OTHERS]

    def _seeing(self, images: Sequence[bytes]) -> str | None:
        return self._work.settings.vision_model if images else None


def may_send(finding: Finding) -> bool:
    """A person who adopts a rule puts it into prompts, wherever its words came from."""
    return not finding.private or finding.status in ("adopted", "paused")


def _nearest_rules(query: str, known: Collection[Finding]) -> list[Finding]:
    decided_first = sorted(filter(may_send, known), key=lambda finding: finding.status == "candidate")
    return closest(query, ((frozenset(terms(finding.rule)), finding) for finding in decided_first), RULES)


def _rule_item(finding: Finding) -> ShownEvidence:
    return ShownEvidence(finding.id, finding.status, excerpt(finding.rule))


def _bare(id: str) -> str:
    return id.strip(" []")
