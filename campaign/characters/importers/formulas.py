"""Foundry's formulas, such as “(floor(@item.level / 2))d6 + @mod”, worked out to plain dice."""

import ast
import math
import operator
import re
from collections.abc import Callable, Mapping
from typing import Any

from campaign.characters.importers.values import dice, tidy

_LONGEST = 200
_OPERATORS: dict[type, Callable[..., float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
_FUNCTIONS: dict[str, Callable[..., float]] = {"floor": math.floor, "ceil": math.ceil, "max": max, "min": min}
_FUNCTIONS |= {"ternary": lambda test, yes, no: yes if test else no, "gte": operator.ge, "lte": operator.le}
_FUNCTIONS |= {"gt": operator.gt, "lt": operator.lt}
_INNERMOST = re.compile(r"(?:floor|ceil|max|min|ternary|gte?|lte?)?\([^()d]*\)")


def _value(node: ast.expr) -> float:
    match node:
        case ast.Constant(value=int() | float() as value):
            return value
        case ast.BinOp(left, op, right):
            return _OPERATORS[type(op)](_value(left), _value(right))
        case ast.UnaryOp(op, operand):
            return _OPERATORS[type(op)](_value(operand))
        case ast.Call(func=ast.Name(id=name), args=args):
            return _FUNCTIONS[name](*map(_value, args))
    raise ValueError


def _number(text: str) -> str:
    return f"{_value(ast.parse(text.strip(), mode='eval').body):g}"


def worked_out(formula: Any, known: Mapping[str, Any]) -> str | None:
    """None if it refers to something that is not `known`, or is more than a sum of dice."""
    text = re.sub(r"\[[^\[\]]*\]", "", tidy(formula))
    if len(text) > _LONGEST:
        return None
    try:
        text = re.sub(r"@([\w.]+(?:-[a-z][\w.]*)*)", lambda name: f"({known[name[1]]})", text)
        while inner := _INNERMOST.search(text):
            text = text[: inner.start()] + _number(inner[0]) + text[inner.end() :]
        if "d" not in text:
            return str(math.floor(float(_number(text))))
    except (LookupError, ValueError, TypeError, SyntaxError, ArithmeticError):
        return None
    if re.search(r"- ?\(", text):
        return None
    return dice(re.sub(r"\+ ?([+-])", r"\1", re.sub(r"[()]", "", text)))


def whole_number(formula: Any, known: Mapping[str, Any]) -> int | None:
    result = worked_out(formula, known)
    return int(result) if result and "d" not in result else None
