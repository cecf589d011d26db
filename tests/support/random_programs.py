"""Seeded programs for the passes, and an interpreter for those on integers."""

import itertools
import operator
import random

from opgen import ir

_FUNCTIONS = 6
_OPERATORS = {"addi": operator.add, "subi": operator.sub, "muli": operator.mul}
_COMPARISONS = {"ult": operator.lt, "ugt": operator.gt}


def program(seed, is_recursive=False):
    """Functions that repeat ops, branch and call each other. `@emit` has an effect."""
    rng = random.Random(seed)
    functions = [_function(rng, index, is_recursive) for index in range(_FUNCTIONS)]
    return "\n".join(["func.func private @emit(i32)", *functions])


def _function(rng, index, is_recursive):
    callees = range(0 if is_recursive else index + 1, _FUNCTIONS)
    names, text = (f"v{n}" for n in itertools.count()), []

    def straight(seen):
        for _ in range(rng.randrange(5)):
            a, b = (rng.choice(seen[:2] + seen[-1:]) for _ in range(2))
            forms = [f"arith.{name} {a}, {b} : i32" for name in _OPERATORS]
            forms.append(f"arith.constant {rng.randrange(3)} : i32")
            if callees:
                callee = rng.choice(callees)
                forms.append(f"call @f{callee}({a}, {b}) : (i32, i32) -> i32")
            seen.append(f"%{next(names)}")
            text.append(f"{seen[-1]} = {rng.choice(forms)}")
            if rng.random() < 0.3:
                text.append(f"call @emit({seen[-1]}) : (i32) -> ()")
        return seen[-1]

    seen = ["%x", "%y"]
    for _ in range(rng.choice([0, 0, 1, 2])):
        test, left, right, join = itertools.islice(names, 4)
        text.append(f"%{test} = arith.cmpi ult, {straight(seen)}, %y : i32")
        text.append(f"cf.cond_br %{test}, ^{left}, ^{right}\n^{left}:")
        end = rng.choice(["return {} : i32", f"cf.br ^{join}({{}} : i32)"])
        text.append(end.format(straight(seen[:])) + f"\n^{right}:")
        text.append(f"cf.br ^{join}({straight(seen[:])} : i32)")
        text.append(f"^{join}(%{join}: i32):")
        seen.append(f"%{join}")
    text.append(f"return {straight(seen)} : i32")
    visibility = "private " if index and rng.random() < 0.8 else ""
    head = f"func.func {visibility}@f{index}(%x: i32, %y: i32) -> i32 {{"
    return "\n".join([head, *text, "}"])


def tensor_program(seed):
    """Functions in which every value is a `[?]`, though many sizes can be worked out."""
    rng, text = random.Random(seed), ["func.func private @use([?])"]
    for index in range(3):
        text.append(f"func.func @f{index}(%a: [4], %u: [?], %c: i1) -> [?] {{")
        seen = ["%u"]
        for step in range(rng.randrange(1, 8)):
            new, x, y = f"%v{step}", seen[-1], rng.choice(seen)
            callee, type = f"@f{rng.randrange(3)}", "([4], [?], i1) -> [?]"
            block = f"^b{step}({new}: [?]):"
            jumps = [f"^b{step}({value} : [?])" for value in (x, y, new)]
            forms = [
                *[f"{new} = lab.double %a : ([4]) -> [?]"] * 3,
                f"{new} = lab.double {x} : ([?]) -> [?]",
                f"{new} = lab.cast {x} : ([?]) -> [?]",
                f"{new} = arith.negf {x} : [?]",
                f"{new} = arith.negf {x} : [?]\ncall @use({new}) : ([?]) -> ()",
                f"{new} = arith.addf {x}, {x} : [?]",
                f"{new} = arith.addf {x}, %u : [?]",
                f"{new} = call {callee}(%a, {x}, %c) : {type}",
                f"%g{step} = constant {callee} : {type}\n"
                f"{new} = call_indirect %g{step}(%a, {x}, %c) : {type}",
                f"cf.cond_br %c, {jumps[0]}, {jumps[1]}\n{block}",
                f"cf.br {jumps[0]}\n{block}\ncf.cond_br %c, {jumps[2]}, ^e{step}\n^e{step}:",
                f"{new} = lab.loop({x}) : ([?]) -> [?] {{\n^entry(%i: [?]):\n"
                f"lab.yield {rng.choice(['%i', y])} : [?]\n}}",
            ]
            text.append(rng.choice(forms))
            seen.append(new)
        text.append(f"return {seen[-1]} : [?]\n}}")
    return "\n".join(text)


def behaviour(module):
    """Return all that each public function emits and returns, for a few inputs."""
    table, seen = ir.SymbolTable(module), []
    for name, function in table.items():
        if function.sym_visibility is None:
            for arguments in ((0, 1), (7, 3), (5, 1 << 31)):
                seen.append((name, _call(table, name, arguments, seen.append)))
    return seen


def _call(table, name, arguments, emit):
    if name == "emit":
        emit(arguments)
        return []
    block, values = table[name].body.entry, {}
    while True:
        values.update(zip(block.arguments, arguments, strict=True))
        for op in block:
            given = [values[operand] for operand in op.operands]
            match op.name.partition(".")[2]:
                case "return":
                    return given
                case "br":
                    block, arguments = op.dest, given
                case "cond_br":
                    way = 0 if given[0] else 1
                    block = op.successors[way]
                    arguments = [values[each] for each in op.successor_operands()[way]]
                case "call":
                    results = _call(table, op.callee, given, emit)
                    values.update(zip(op.results, results, strict=True))
                case "constant":
                    values[op.result] = op.properties["value"].value % (1 << 32)
                case "cmpi":
                    values[op.result] = _COMPARISONS[op.predicate](*given)
                case other:
                    values[op.result] = _OPERATORS[other](*given) % (1 << 32)
