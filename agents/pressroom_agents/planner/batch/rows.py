"""The plan of a batch: which rows of which table get a job."""

import asyncio

from blackboard.board import derived_job_id
from pressroom_agents.language.words import language_of
from pressroom_agents.models.prompt import Prompt
from pressroom_agents.planner.contract.asked import Asked, contract_of
from pressroom_agents.planner.contract.pictures import asks_for_pictures
from pressroom_agents.runtime.look_ups import Evidence, Looking
from pressroom_agents.runtime.work import Result, Work
from pressroom_agents.sources.library import Library
from pressroom_agents.sources.look_up import Sources
from specs import limits
from specs.batch import BatchRow
from specs.brief import Brief
from specs.errors import Blocked
from specs.events import CommitBatch
from specs.fact import Table
from specs.lights import PLAN
from specs.section import Plan

LABEL_CHARACTERS = 60

Chosen = tuple[Table, dict[int, str]]  # the label of each row, by its number


class RowChoice(Looking):
    sql: str = ""


async def plan_batch(work: Work, brief: Brief, library: Library) -> Result:
    """The batch settles nothing else: each job reads the brief for itself, with its own row and photos."""
    async with work.step("fact") as step:
        tables = [table for table in library.tables if brief.each in (None, table.source)]
        if not tables:
            raise Blocked("A batch needs a table with a row for each piece, and there is none in its sources.")
        if work.engine == "model":
            table, labels = await _chosen_by_model(work, brief, library, tables)
        else:
            table, labels = _every_row(brief, tables[0])
        if table.large:
            raise Blocked(f"{table.source} is too large for a batch. Give it a table of only the rows that you mean.")
        _check_count(len(labels))
        facts = dict(zip((row.number for row in table.rows), await asyncio.to_thread(library.rows, table), strict=True))
        rows = [
            BatchRow(job=derived_job_id(work.job, str(number)), label=label[:LABEL_CHARACTERS], fact=facts[number])
            for number, label in labels.items()
        ]
        step.decision = f"a job for each of {len(rows)} rows of {table.source}"
    contract = contract_of(brief, Asked(kind="sales", language=language_of(brief.request)), None, "model")
    plan = Plan(title=work.state.terms.title, contract=contract, outline=[], sources=brief.sources, rows=rows)
    return Result(CommitBatch(PLAN, work.token, tuple(row.job for row in rows)), {PLAN: plan})


def _check_count(rows: int) -> None:
    if not rows:
        raise Blocked("No row of the table matches the brief, so there is nothing to write.")
    if rows > limits.BATCH:
        raise Blocked(f"{rows:,} rows match the brief, and a batch has at most {limits.BATCH}. Ask for fewer.")


def _every_row(brief: Brief, table: Table) -> Chosen:
    if not asks_for_pictures(brief):
        raise Blocked("Choosing rows and writing a piece for each needs a model. Set PRESSROOM_MODEL.", "contract")
    return table, {row.number: row.cells[table.label] for row in table.rows if not row.total}


async def _chosen_by_model(work: Work, brief: Brief, library: Library, tables: list[Table]) -> Chosen:
    evidence = Evidence(work, library, [], brief.request)

    def check(reply: RowChoice) -> None:
        if 0 < _count(evidence.sources, reply.sql) <= limits.BATCH:
            _rows(evidence.sources, reply.sql, tables)

    prompt = Prompt("pressroom_agents.planner", "rows", {"brief": brief}, reply_tokens=150)
    reply = await evidence.ask(prompt, RowChoice, check)
    # Counted apart, so that too many rows end the batch and do not have the model asked to drop some.
    _check_count(await asyncio.to_thread(_count, evidence.sources, reply.sql))
    return await asyncio.to_thread(_rows, evidence.sources, reply.sql, tables)


def _count(sources: Sources, sql: str) -> int:
    counted = sources.query(f"SELECT count(*) FROM (\n{sql.strip().rstrip(';')}\n)")
    return int(counted.table.rows[0].values[0] or 0)


def _rows(sources: Sources, sql: str, tables: list[Table]) -> Chosen:
    """Raises ValueError, for the model to read, unless each row of the result is one row of one of the tables."""
    result = sources.query(sql, limits.BATCH)
    behind = [each for fact in result.facts if fact.query for each in fact.query.behind]
    places = {(each.source, each.place) for each in behind}
    table = next((table for table in tables if {(table.source, table.place)} == places), None)
    numbers = [each.numbers[0] for each in behind if each.count == 1]
    if not table or len(set(numbers)) != len(result.facts):
        raise ValueError(
            f"Select plain rows of one table of {tables[0].source}, with columns that tell every row from the others."
        )
    labels = [" ".join(filter(None, row.cells)) for row in result.table.rows]
    return table, dict(zip(numbers, labels, strict=True))
