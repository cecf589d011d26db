"""Patterns, expressions, kinds and formats as plain data, for the documented model.

These forms are public, and docs/trees.md lists them. Several classes of the model share
one, so that the classes can change. All nodes of a form have the same keys.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any, NoReturn, assert_never

from opgen.model import expressions as e
from opgen.model import formats as f
from opgen.model import kinds as k
from opgen.model import patterns as p
from opgen.model.expressions import Expr
from opgen.model.kinds import Kind, Plain
from opgen.model.references import Ref, TypeClass
from opgen.model.sorts import BOOL, INT, STR
from opgen.model.vocabulary import INTERNAL_FUNCTIONS

Data = dict[str, Any]

_DIRECTIVES = {
    f.Types: "type",
    f.FunctionalType: "functional-type",
    f.NoDictionary: "no-attr-dict",
    f.Properties: "prop-dict",
    f.Signature: "function-signature",
    f.Parameters: "params",
    f.Reference: "ref",
    f.Struct: "struct",
}
_TYPED_KINDS = {
    k.TypeKind: "Type",
    k.NumberKind: "Number",
    k.TypedKind: "Typed",
    k.DenseKind: "Dense",
}
_LIST_KINDS = {k.ArrayKind: "Array", k.ListKind: "List", k.DenseArrayKind: "DenseArray"}


def reference(ref: Ref) -> str:
    """Return what a spec of another dialect would call the entry."""
    return f"{ref.home.dialect}.{ref.key}"


def plain(value: Plain | None) -> object:
    if isinstance(value, tuple):
        return [plain(item) for item in value]
    # JSON has no infinity and no NaN.
    return str(value) if isinstance(value, float) and value - value != 0 else value


def _class(cls: TypeClass) -> Data:
    return {"class": reference(cls) if isinstance(cls, Ref) else cls.value}


def pattern(node: p.Pattern) -> Data:
    return _pattern(node) | {"text": node.text}


def _pattern(node: p.Pattern) -> Data:
    match node:
        case p.Anything():
            return {"form": "any"}
        case p.Variable(name):
            return {"form": "variable", "name": name}
        case p.Exact(name):
            return {"form": "scalar", "name": name}
        case p.IntegerOf(signedness):
            return {"form": "class", "class": f"{signedness.title()}Integer"}
        case p.Static():
            return {"form": "class", "class": "Static"}
        case p.Instance(cls):
            return {"form": "class"} | _class(cls)
        case p.InSet(ref, inner):
            return {"form": "set", "ref": reference(ref), "pattern": pattern(inner)}
        case p.Shaped(cls, element, sizes):
            parts = {"element": pattern(element), "sizes": sizes and pattern(sizes)}
            return {"form": "shaped"} | _class(cls) | parts
        case p.Parametric(cls, fields):
            parameters = [pattern(part) for _, part in fields]
            return {"form": "parametric"} | _class(cls) | {"parameters": parameters}
        case p.Sequence(parts):
            return {"form": "list", "parts": list(map(pattern, parts))}
        case p.Rest(inner):
            return {"form": "rest", "pattern": pattern(inner)}
        case p.Either(parts):
            return {"form": "either", "parts": list(map(pattern, parts))}
        case p.Both(parts):
            return {"form": "both", "parts": list(map(pattern, parts))}
        case p.Computed(value):
            return {"form": "equal", "expression": expression(value)}
        case p.Where(test):
            return {"form": "where", "expression": expression(test)}
        case _:
            assert_never(node)


def cell(choices: Sequence[p.Pattern | Plain]) -> Data:
    """Return one pattern for a cell of `overloads`."""
    parts = [_choice(each) for each in choices] or [pattern(p.ANYTHING)]
    text = " | ".join(part["text"] for part in parts)
    return {"form": "either", "parts": parts, "text": text} if parts[1:] else parts[0]


def _choice(choice: p.Pattern | Plain) -> Data:
    if isinstance(choice, p.PatternNode):
        return pattern(choice)
    sort, text = STR if isinstance(choice, str) else INT, str(choice)
    if isinstance(choice, bool):
        sort, text = BOOL, text.lower()
    constant = {"form": "constant", "value": plain(choice), "sort": str(sort)}
    return {"form": "equal", "expression": constant, "text": text}


def expression(node: Expr) -> Data:
    return _expression(node) | {"sort": str(node.sort)}


def _expressions(nodes: Iterable[Expr | None]) -> list[Data | None]:
    return [None if node is None else expression(node) for node in nodes]


def _operator(name: str, *operands: Expr | None) -> Data:
    return {"form": "operator", "name": name, "arguments": _expressions(operands)}


def _call(name: str, *arguments: Expr) -> Data:
    return {"form": "call", "name": name, "arguments": _expressions(arguments)}


def _expression(node: Expr) -> Data:
    match node:
        case e.Constant(value):
            return {"form": "constant", "value": plain(value)}
        case e.Name(name):
            return {"form": "name", "name": name}
        case e.Call("scalable", arguments):
            return _operator("scalable", *arguments)
        case e.Call("unscaled_shape"):
            shape = expression(e.Call("shape", node.arguments, sort=node.sort))
            return {"form": "operator", "name": "unscaled", "arguments": [shape]}
        case e.Call(name, arguments):
            is_public = name not in INTERNAL_FUNCTIONS
            return _call(name, *arguments) if is_public else _private(node)
        case e.TypeOf(value):
            return _call("type", value)
        case e.HookCall(function, arguments):
            return _call(function.key, *arguments) | {"form": "hook"}
        case e.Arithmetic(sign, left, right) | e.Comparison(sign, left, right):
            return _operator(sign, left, right)
        case e.Quotient(left, right):
            return _operator("/", left, right)
        case e.Negative(operand):
            return _operator("negate", operand)
        case e.Logic(word, operands):
            return _operator(word, *operands)
        case e.Not(operand):
            return _operator("not", operand)
        case e.Conditional(test, then, otherwise):
            return _operator("if", test, then, otherwise)
        case e.Items(items):
            return _operator("list", *items)
        case e.Spread(items):
            return _operator("spread", items)
        case e.Index(items, index):
            return _operator("index", items, index)
        case e.Slice(items, start, stop, step):
            return _operator("slice", items, start, stop, step)
        case e.Matches(subject, wanted):
            parts = {"subject": expression(subject), "pattern": pattern(wanted)}
            return {"form": "matches"} | parts
        case e.Comprehension(result, body, test, loops):
            return {
                "form": "for",
                "result": result,
                "loops": [{"name": n, "source": expression(x)} for n, x in loops],
                "test": test and expression(test),
                "body": expression(body),
            }
        case e.ScalarType(name):
            return {"form": "scalar", "name": name}
        case e.MakeShaped(cls, element, sizes):
            parts = {"element": expression(element), "sizes": expression(sizes)}
            return {"form": "shaped"} | _class(cls) | parts
        case e.MakeType(cls, parameters):
            listed = {"parameters": _expressions(parameters)}
            return {"form": "parametric"} | _class(cls) | listed
        case e.Part() | e.Written() | e.Access() | e.DefiningOp() | e.IfStored():
            _private(node)
        case e.Build() | e.Body() | e.Invoke() | e.Column():
            _private(node)
        case _:
            assert_never(node)


def _private(node: Expr) -> NoReturn:
    raise AssertionError(f"only a plan, a parser or a rewrite holds {node!r}")


def kind(node: Kind) -> Data:
    return _kind(node) | {"text": node.text}


def _kind(node: Kind) -> Data:
    match node:
        case k.AtomKind(atom):
            return {"form": "simple", "name": atom.value}
        case k.IntegerKind(scalar):
            return {"form": "integer", "type": scalar}
        case k.FloatKind(scalar):
            return {"form": "float", "type": scalar}
        case k.EnumKind(enum):
            return {"form": "enum", "ref": reference(enum.ref)}
        case k.ClassKind(ref):
            return {"form": "attribute", "ref": reference(ref)}
        case k.SymbolKind(is_flat, targets):
            return {"form": "symbol", "flat": is_flat, "targets": list(targets)}
        case k.TypeKind() | k.NumberKind() | k.TypedKind() | k.DenseKind():
            wanted = pattern(node.pattern or p.ANYTHING)
            return {
                "form": "typed",
                "name": _TYPED_KINDS[type(node)],
                "pattern": wanted,
            }
        case k.ArrayKind() | k.ListKind() | k.DenseArrayKind():
            return {
                "form": "array",
                "name": _LIST_KINDS[type(node)],
                "element": kind(node.element),
                "dynamic": k.dynamic_operand(node) or None,
                "names": node.parts and list(node.parts),
            }
        case k.DenseIntsKind(container, scalar, parts):
            rest = {"type": scalar, "names": parts and list(parts)}
            return {"form": "dense_ints"} | _class(container) | rest
        case _:
            assert_never(node)


def elements(nodes: Iterable[f.Element]) -> list[Data]:
    return [
        _element(node) | {"anchor": node.is_anchor, "qualified": node.is_qualified}
        for node in nodes
    ]


def _element(node: f.Element) -> Data:
    match node:
        case f.Token(text):
            return {"form": "literal", "text": text}
        case f.Space(text):
            return {"form": "space", "text": text}
        case f.Variable(member):
            return {"form": "member", "name": member.name}
        case f.Group(then, otherwise):
            branches = {"then": elements(then), "otherwise": elements(otherwise)}
            return {"form": "group"} | branches
        case f.Clauses(clauses):
            listed = [elements(clause.elements) for clause in clauses]
            return {"form": "oilist", "clauses": listed}
        case f.Custom(name):
            return _directive(name, node) | {"form": "custom"}
        case f.Section(name):
            return _directive(name, node)
        case f.Directive(name, _, region, like):
            names = {"region": region and region.name, "like": like and like.name}
            return _directive(name, node) | names
        case f.Dictionary(has_keyword):
            word = "attr-dict-with-keyword" if has_keyword else "attr-dict"
            return _directive(word, node)
        case f.Types() | f.FunctionalType() | f.Reference() | f.Struct():
            return _directive(_DIRECTIVES[type(node)], node)
        case f.NoDictionary() | f.Properties() | f.Signature() | f.Parameters():
            return _directive(_DIRECTIVES[type(node)], node)
        case f.Clause():
            raise AssertionError("a clause stands only in an oilist")
        case _:
            assert_never(node)


def _directive(name: str, node: f.Element) -> Data:
    arguments = elements(f.children_of(node))
    return {"form": "directive", "name": name, "arguments": arguments}
