"""What a person typed need cite nothing, and is checked against all of the job's sources."""

from collections.abc import Iterator

from pressroom_agents.checks.body import Body
from pressroom_agents.checks.quantities.claims import claims_of
from pressroom_agents.checks.quantities.lookup import Lookup
from pressroom_agents.checks.quantities.searching import search_numbers
from pressroom_agents.checks.quantities.tracing import Result
from specs.fact import Fact
from specs.text import Formula, Text
from specs.verdict import Support

_CANDIDATES = 200  # facts


def typed_results(text: Text, lookup: Lookup) -> Iterator[Result]:
    """With no model. A sentence's own citations speak first."""
    return search_numbers(Body(text.markdown, text.facts), lookup)


def typed_supports(text: Text, lookup: Lookup) -> tuple[list[Support], list[Fact]]:
    """With the facts behind them that the text does not cite."""
    supports = [result for result in typed_results(text, lookup) if isinstance(result, Support)]
    uncited = {id for support in supports for id in support.facts} - {fact.id for fact in text.facts}
    return supports, [lookup.seen[id] for id in sorted(uncited)]


def with_evidence(text: Text, lookup: Lookup) -> Text:
    """For a model's check: as if it came with the facts and formulas that a search finds for it."""
    supports, found = typed_supports(text, lookup)
    for statement in Body(text.markdown).statements:
        if not statement.cited:
            found += [fact for claims in claims_of(statement) for fact in lookup.with_figures(claims)]
            found += lookup.nearest(statement.text)
    facts = list({fact.id: fact for fact in found if fact not in text.facts}.values())[:_CANDIDATES]
    formulas = [Formula(figure=one.quote, expression=one.formula) for one in supports if one.result is not None]
    return text.model_copy(update={"facts": [*text.facts, *facts], "formulas": [*formulas, *text.formulas]})
