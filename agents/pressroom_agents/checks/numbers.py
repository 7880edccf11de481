"""The numbers of a title, a caption or a notice, which cite nothing."""

from collections.abc import Sequence

from pressroom_agents.checks.slips import as_problem
from pressroom_agents.checks.verification.states import Grounds, Verification
from pressroom_agents.checks.verification.written import is_small_count
from pressroom_agents.markdown.markup import cite, escape
from specs.fact import Fact
from specs.names import Language
from specs.text import Formula, Text
from specs.verdict import Problem


def check_label(
    label: str,
    facts: Sequence[Fact],
    *,
    formulas: Sequence[Formula] = (),
    language: Language = "en",
    body: Sequence[Text] = (),
    parts: int = 0,
) -> list[Problem]:
    """Each figure that the facts, a formula or the `body` does not confirm. A title may count the article's `parts`.

    A small count in words, as in "five large emitters", is for whoever sees the whole.
    """
    named = [fact.model_copy(update={"id": f"f{n}"}) for n, fact in enumerate(facts)]
    markdown = escape(" ".join(label.split())) + "".join(cite(fact.id) for fact in named)
    verification = Verification(
        Text(markdown=markdown, facts=named, formulas=list(formulas)), Grounds(language, body=body)
    )
    problems = []
    for written, support in zip(verification.written, verification.supports, strict=True):
        quantity = written.quantity
        counts = is_small_count(quantity) and (quantity.spelled or quantity.value in (parts, len(facts)))
        if not counts and (support.state != "confirmed" or support.assumed):
            problems.append(as_problem(support, verification).model_copy(update={"span": None}))
    return problems
