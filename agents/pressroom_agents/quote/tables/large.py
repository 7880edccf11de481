"""What can be told of a large table with no model to query it: the range and the mean of each column of numbers."""

from pressroom_agents.language.locale import locale_of
from pressroom_agents.quote.wording import say
from pressroom_agents.sources.library import Library
from pressroom_agents.sources.queries.schema import Field, Relation, quoted
from pressroom_agents.sources.tabular.tables import subject
from specs.fact import Fact, Table
from specs.names import Language
from specs.section import SectionSpec

_MOST_COLUMNS = 10
_WORDS_A_ROW = 30
_FIGURES = {"least": "min({})", "average": "round(avg({}), 2)", "most": "max({})"}


def large_tables(library: Library) -> list[Table]:
    return [each for each in library.tables if each.large and not (each.internal or library.is_outdated(each.source))]


def not_analysed(table: Table, language: Language) -> str:
    assert table.large
    return say(language, "large table", table.source, table.large.rows)


def overview(table: Table, library: Library, language: Language) -> SectionSpec | None:
    relation = next(each for each in library.queries.relations.values() if each.table is table)
    fields = [field for field in relation.fields if field.type == "DOUBLE"][:_MOST_COLUMNS]
    facts = [_range(field, relation, library, language) for field in fields]
    heading = subject(table)
    return SectionSpec(heading=heading, goal=heading, words=_WORDS_A_ROW * len(facts), facts=facts) if facts else None


def _range(field: Field, relation: Relation, library: Library, language: Language) -> Fact:
    name = field.name
    shown = name + locale_of(language).words.aside.format(field.unit) if field.unit else name
    label = "'{}' AS {}".format(shown.replace("'", "''"), quoted(say(language, "large column")))
    figures = (
        f"{sql.format(quoted(name))} AS {quoted(say(language, f'large {key}'))}" for key, sql in _FIGURES.items()
    )
    return library.queries.run(f"SELECT {label}, {', '.join(figures)} FROM {quoted(relation.name)}", 1).facts[0]
