"""A query rewritten to carry, beside each row of its result, the source rows that went into it."""

from sqlglot import exp, parse_one
from sqlglot.optimizer.scope import Scope

from pressroom_agents.sources.queries.statement import DIALECT, Statement

ROWS_A_TABLE = 1 << 32  # a source row is known by its table's position times this, plus its own position
_CARRIED = "_behind"
_SHIFTS = (exp.Lag, exp.Lead, exp.FirstValue, exp.LastValue)
_OVER_MANY = (exp.Sum, exp.Avg, exp.Min, exp.Max, exp.Median, exp.Count)


def with_lineage(statement: Statement, shown: int) -> str:
    """The same columns, then two for each table: its first `shown` rows behind that row, and how many there are."""
    root, tables = statement.scope(), list(statement.relations)
    _carry(root, tables)
    added = []
    for position in range(len(tables)):
        rows = f"list_distinct([r % {ROWS_A_TABLE} FOR r IN {_CARRIED} IF r // {ROWS_A_TABLE} = {position}])"
        added += [f"list_sort({rows})[:{shown}]", f"len({rows})"]
    return f"SELECT * EXCLUDE ({_CARRIED}), {', '.join(added)} FROM ({root.expression.sql(DIALECT)})"


def _carry(scope: Scope, tables: list[str]) -> None:
    for inner in (*scope.cte_scopes, *scope.derived_table_scopes, *scope.set_operation_scopes):
        _carry(inner, tables)
    select = scope.expression
    if not isinstance(select, exp.Select):
        return
    own = _joined([_of_source(name, source, tables) for name, (_, source) in scope.selected_sources.items()])
    aggregates = [node for node in _within(select, exp.AggFunc) if not isinstance(node.parent, exp.Window)]
    if aggregates or select.args.get("group"):
        own = f"flatten(list({own}){_filter_of(aggregates)})"
    windows = [_of_window(window, own) for window in _within(select, exp.Window) if isinstance(window, exp.Window)]
    subqueries = [_of_subquery(inner, select, tables) for inner in scope.subquery_scopes]
    carried = _joined([own, *windows, *subqueries])
    select.select(exp.alias_(parse_one(carried, dialect=DIALECT), _CARRIED), copy=False)


def _within(select: exp.Select, kind: type[exp.Expr]) -> list[exp.Expr]:
    """In this SELECT's own columns, and not in a query nested there."""
    return [node for column in select.selects for node in column.find_all(kind) if node.parent_select is select]


def _of_source(name: str, source: exp.Table | Scope, tables: list[str]) -> str:
    alias = exp.to_identifier(name, quoted=True).sql(DIALECT)
    if isinstance(source, exp.Table) and source.name in tables:
        return f"[{alias}.rowid + {tables.index(source.name) * ROWS_A_TABLE}]"
    return f"{alias}.{_CARRIED}" if isinstance(source, Scope) and isinstance(source.expression, exp.Query) else ""


def _filter_of(aggregates: list[exp.Expr]) -> str:
    """Where every aggregate picks its rows, as in `max(co2) FILTER (year = 2000)`, only those are behind it."""
    conditions = []
    for aggregate in aggregates:
        if isinstance(aggregate.parent, exp.Filter):
            conditions.append(aggregate.parent.expression.this)
        elif isinstance(case := aggregate.this, exp.Case) and not case.this and not case.args.get("default"):
            conditions += [branch.this for branch in case.args["ifs"]]
        else:
            return ""
    return f" FILTER (WHERE {exp.or_(*conditions).sql(DIALECT)})" if conditions else ""


def _of_window(window: exp.Window, own: str) -> str:
    carrying = window.copy()
    if isinstance(window.this, _SHIFTS):
        carrying.this.set("this", parse_one(own, dialect=DIALECT))
        carrying.this.set("default", None)
        return carrying.sql(DIALECT)
    if isinstance(window.this, _OVER_MANY):
        carrying.set("this", parse_one(f"list({own})", dialect=DIALECT))
        return f"flatten({carrying.sql(DIALECT)})"
    return ""  # a rank's own row is enough to show


def _of_subquery(scope: Scope, select: exp.Select, tables: list[str]) -> str:
    """One that gives a column its value, such as the total that a share is of."""
    original = scope.expression
    if not any(node is original for column in select.selects for node in column.walk()):
        return ""
    plain = original.copy()
    _carry(scope, tables)
    original.replace(plain)
    return f"(SELECT flatten(list({_CARRIED})) FROM ({original.sql(DIALECT)}))"


def _joined(lists: list[str]) -> str:
    return f"list_concat([]::BIGINT[], {', '.join(filter(None, lists)) or '[]'})"
