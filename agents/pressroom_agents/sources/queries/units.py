"""The unit of each column of a result, from the columns that it was worked out from and never from its alias."""

import math
from dataclasses import dataclass, replace

from sqlglot import exp
from sqlglot.optimizer.scope import Scope

from pressroom_agents.sources.queries.schema import Field
from pressroom_agents.sources.queries.statement import Statement

_SCALES = {"thousand ": 3, "million ": 6, "billion ": 9, "trillion ": 12, "千": 3, "萬": 4, "百萬": 6, "億": 8}
_LARGEST_POWER = 30
_KEEP_UNIT = (
    *(exp.Alias, exp.Paren, exp.Neg, exp.Abs, exp.Round, exp.Floor, exp.Ceil, exp.Cast, exp.Coalesce, exp.Nullif),
    *(exp.Sum, exp.Avg, exp.Min, exp.Max, exp.Median, exp.AnyValue, exp.ArgMax, exp.ArgMin, exp.First, exp.Last),
    *(exp.Lag, exp.Lead, exp.FirstValue, exp.LastValue, exp.Filter, exp.Window, exp.Greatest, exp.Least),
)


@dataclass(frozen=True)
class Measure:
    unit: str = ""
    factor: float = 1  # by which the query multiplied it
    ratio: bool = False  # of like quantities
    constant: float | None = None  # where it is made of literals alone
    field: Field | None = None  # where it is still one of a source's own values

    @property
    def name(self) -> str:
        """Empty where there is no unit, or none that can be told."""
        if self.ratio:
            return "%" if math.isclose(self.factor, 100) else ""
        if math.isclose(self.factor, 1) or not self.unit:
            return self.unit
        scale = next((word for word in _SCALES if self.unit.startswith(word)), "")
        base, power = self.unit.removeprefix(scale), _SCALES.get(scale, 0) - math.log10(abs(self.factor))
        fitting = [word for word, own in {"": 0, **_SCALES}.items() if math.isclose(own, power, abs_tol=1e-9)]
        fitting = [word for word in fitting if not word or word.isascii() == base.isascii()]
        return fitting[0] + base if fitting and base else ""


def measures(statement: Statement) -> list[Measure]:
    return _Measuring(statement).of_query(statement.scope())


class _Measuring:
    def __init__(self, statement: Statement) -> None:
        self._statement = statement
        self._known: dict[int, list[Measure]] = {}

    def of_query(self, scope: Scope) -> list[Measure]:
        if id(scope) not in self._known:
            self._known[id(scope)] = []  # what a recursive query finds of itself
            if scope.set_operation_scopes:
                columns = zip(*map(self.of_query, scope.set_operation_scopes), strict=False)
                self._known[id(scope)] = [_common(list(column)) for column in columns]
            elif isinstance(scope.expression, exp.Select):
                self._known[id(scope)] = [self._of(column, scope) for column in scope.expression.selects]
        return self._known[id(scope)]

    def _of(self, node: exp.Expr, scope: Scope) -> Measure:
        match node:
            case exp.Column():
                return self._of_column(node, scope)
            case exp.Literal() if node.is_number:
                return Measure(constant=float(node.name))
            case exp.Subquery():
                inner = (own for own in scope.subquery_scopes if own.expression is node.unnest())
                return next((measure for own in inner for measure in self.of_query(own)), Measure())
            case exp.Case():
                results = [*(branch.args["true"] for branch in node.args["ifs"]), node.args.get("default")]
                return _common([self._of(r, scope) for r in results if r and not isinstance(r, exp.Null)])
            case exp.Add() | exp.Sub():
                return replace(_common([self._of(node.left, scope), self._of(node.right, scope)]), field=None)
            case exp.Mul():
                return _product(self._of(node.left, scope), self._of(node.right, scope))
            case exp.Div():
                return _quotient(self._of(node.left, scope), self._of(node.right, scope))
            case exp.Pow():
                return self._of_power(node, scope)
        return self._of(node.this, scope) if isinstance(node, _KEEP_UNIT) else Measure()

    def _of_power(self, power: exp.Pow, scope: Scope) -> Measure:
        """A power of ten changes a scale. Any other, such as a rate compounded over years, does not."""
        base, exponent = self._of(power.this, scope), power.expression.unnest()
        if base.constant == 10 and exponent.is_number and abs(exponent.to_py()) <= _LARGEST_POWER:
            return Measure(constant=10 ** float(exponent.to_py()))
        return Measure(ratio=base.ratio)

    def _of_column(self, column: exp.Column, scope: Scope) -> Measure:
        source = scope.sources.get(column.table)
        if isinstance(source, exp.Table):
            field = self._statement.field(source, column.name)
            return Measure(unit=field.unit, field=field) if field else Measure()
        if source and isinstance(source.expression, exp.Query):
            named = dict(zip(source.expression.named_selects, self.of_query(source), strict=False))
            return named.get(column.name, Measure())
        return Measure()


def _common(measures: list[Measure]) -> Measure:
    """Of values that are added, or that stand in one column."""
    first, *rest = [measure for measure in measures if measure.constant is None] or [Measure()]
    alike = all((other.unit, other.factor, other.ratio) == (first.unit, first.factor, first.ratio) for other in rest)
    return first if alike else Measure()


def _product(left: Measure, right: Measure) -> Measure:
    if left.constant and right.constant:
        return Measure(constant=left.constant * right.constant)
    for one, other in ((left, right), (right, left)):
        if other.constant:
            return replace(one, factor=one.factor * other.constant, field=None, constant=None)
    if left.unit and right.unit:
        return Measure()
    return Measure(left.unit or right.unit, left.factor * right.factor)


def _quotient(top: Measure, bottom: Measure) -> Measure:
    if bottom.constant:
        return _product(top, Measure(constant=1 / bottom.constant))
    factor = top.factor / bottom.factor
    if top.unit == bottom.unit:
        return Measure(factor=factor, ratio=True)
    if not top.unit:
        return Measure()
    return Measure(f"{top.unit}/{bottom.unit}" if bottom.unit else top.unit, factor)
