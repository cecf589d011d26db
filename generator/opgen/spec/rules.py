"""Orders an op's rules so that each name is bound before it is used.

Attributes come first, then operands, the overload table, conditions, `let` and results,
each as early as the names that it needs allow.
"""

from __future__ import annotations

from dataclasses import dataclass, replace

from . import terms
from .expressions import Binding
from .members import MemberReader, Members
from .model import (
    Attribute,
    Condition,
    Let,
    Match,
    Member,
    Overloads,
    Region,
    Step,
    Value,
)
from .nodes import Map, Text
from .overloads import can_choose, read_overloads
from .patterns import TYPE_SECTIONS, Reader, Variables
from .problems import Fault, Location, suggestion
from .python_names import rule_name
from .scope import Scope
from .snippets import Snippet
from .vocabulary import CLASSES, SETS


@dataclass(slots=True, eq=False)
class _Task:
    step: Step
    location: Location
    needs: set[str]
    binds: set[str]


def read_condition(entry: Text | Map, scope: Scope, variables: Variables) -> Condition:
    text = entry if isinstance(entry, Text) else entry["check"]
    snippet = Snippet(text)
    expression = Reader(snippet, scope, variables).expression(snippet.tree, terms.BOOL)
    message = None if isinstance(entry, Text) else entry.prose("message") or None
    return Condition(expression, " ".join(text.split()), message)


def read_rules(
    node: Map, scope: Scope
) -> tuple[Members, tuple[Step, ...], tuple[tuple[str, str], ...]]:
    """Return an op's members, its rules in order, and its builder's type arguments."""
    reader = MemberReader(node, scope)
    reader.declare()
    variables, report = reader.variables, scope.report
    lets: list[tuple[Let, Location]] = []
    conditions: list[tuple[Condition, Location]] = []
    table = None
    with report.stage():
        lets = _read_lets(node, scope, variables)
        with report.guard():
            members = reader.read()
            attributes = {rule_name(a.name): a for a in members.attributes}
            if node.get("overloads"):
                table = read_overloads(node["overloads"], variables, attributes, scope)
        for entry in node.each("where"):
            with report.guard():
                conditions.append(
                    (read_condition(entry, scope, variables), entry.location)
                )
    choices = _read_choices(node, variables, members)
    planner = _Planner(members, variables, {variable for _, variable in choices})
    steps = planner.order(table, node.location, lets, conditions)
    _note_unused(steps, variables, choices, scope)
    return members, steps, choices


def _read_lets(
    node: Map, scope: Scope, variables: Variables
) -> list[tuple[Let, Location]]:
    lets = []
    for name, text in node.get("let", {}).items():
        # Bound even if its expression is wrong, so that one mistake gives one error.
        before = variables.get(name)
        with scope.report.guard():
            if before is not None and name not in variables.places:
                raise Fault(
                    name.location,
                    f"'{name}' is a member of the op; choose another name",
                )
            snippet = Snippet(text)
            expression = Reader(snippet, scope, variables).expression(
                snippet.tree, before.sort if before else None
            )
            variables[name] = Binding(expression.sort, expression.may_be_unknown)
            variables.places[name] = name.location
            lets.append(
                (Let(str(name), expression, " ".join(text.split())), name.location)
            )
        variables.setdefault(name, Binding(terms.INT))
    return lets


def _read_choices(
    node: Map, variables: Variables, members: Members
) -> tuple[tuple[str, str], ...]:
    free = [
        v
        for r in members.results
        for v in r.pattern.variables()
        if _hint_for(v, members)
    ]
    free = [v for v in free if v not in node.get("let", ())]
    for argument, variable in node.get("builder", {}).items():
        if variable not in free:
            hint = suggestion(variable, free)
            raise Fault(
                variable.location,
                f"'{variable}' is not a type variable of a result{hint}",
            )
        if any(argument in (m.name, m.python) for m in members.all()):
            raise Fault(
                argument.location,
                f"'{argument}' is a member of the op; choose another name",
            )
    return tuple(
        (str(argument), str(variable))
        for argument, variable in node.get("builder", {}).items()
    )


def _variables(member: Member) -> list[str]:
    if isinstance(member, Value):
        return member.pattern.variables()
    assert isinstance(member, Attribute)
    pattern = member.kind.pattern
    return [
        *(p for p in member.kind.parts or () if p != "_"),
        *(pattern.variables() if pattern else ()),
    ]


def _hint_for(variable: str, members: Members) -> bool:
    return hint_for(variable, members.results) is not None


def hint_for(
    variable: str, results: tuple[Value, ...] | list[Value]
) -> tuple[Value, bool] | None:
    """Return a result that shows the variable, and whether as its element type."""
    for result in results:
        for part in result.pattern.conjuncts() if result.is_one else ():
            subject = part.parts[0] if part.form == "shaped" else part
            if any(
                p.form == "variable" and p.name == variable for p in subject.conjuncts()
            ):
                return result, part.form == "shaped"
    return None


class _Planner:
    def __init__(
        self, members: Members, variables: Variables, chosen: set[str]
    ) -> None:
        self._members, self._variables = members, variables
        self._bound = set(chosen)

    def order(
        self,
        table: Overloads | None,
        where: Location,
        lets: list[tuple[Let, Location]],
        conditions: list[tuple[Condition, Location]],
    ) -> tuple[Step, ...]:
        members, computed = self._members, {let.name for let, _ in lets}
        # A builder's plain number gets its type from the operands, so it waits for them.
        late = [a for a in members.attributes if a.kind.pattern is not None]
        ordered = [a for a in members.attributes if a not in late]
        singles = [v for v in members.operands if v.is_one]
        first: list[Value | Attribute] = [*ordered, *singles, *late]
        tasks = [self._match(member, computed) for member in first]
        loose = [self._match(v, computed) for v in members.operands if not v.is_one]
        results = [
            self._match(v, computed)
            for v in sorted(members.results, key=lambda r: not r.is_one)
        ]
        tasks += loose
        given = {name for task in tasks for name in task.binds} | self._bound | computed
        if table is not None:
            free = [
                c for c in table.columns if c not in given and _hint_for(c, members)
            ]
            chosen = tuple(c for c in free if can_choose(table, c))
            tasks.append(
                _Task(
                    replace(table, chosen=chosen),
                    where,
                    set(table.columns) - set(chosen),
                    set(chosen),
                )
            )
        # A result may tell what a dynamic operand does not, so conditions wait for it.
        sizes = {
            v
            for r in members.results
            for v in r.pattern.variables()
            if self._variables[v].sort == terms.INT
        }
        for condition, location in conditions:
            needs = set(condition.expression.names())
            if needs & sizes:
                needs |= {rule_name(r.name) for r in members.results}
            tasks.append(_Task(condition, location, needs, set()))
        tasks += [
            _Task(let, location, set(let.expression.names()), {let.name})
            for let, location in lets
        ]
        tasks += results
        for region in members.regions:
            needs = set(region.arguments.names()) if region.arguments else set()
            tasks.append(_Task(Match(region), region.location, needs, set()))
        return self._schedule(tasks)

    def _match(self, member: Value | Attribute, computed: set[str]) -> _Task:
        pattern = member.pattern if isinstance(member, Value) else member.kind.pattern
        names = set(_variables(member))
        needs = (
            set(pattern.needs() if pattern else ()) - (names - computed)
            | names & computed
        )
        if isinstance(member, Value) and member.types is not None:
            needs |= set(member.types.names())
        binds = names - computed
        if (
            member.arity in ("optional", "groups")
            or not member.is_one
            and getattr(member, "is_result", False)
        ):
            # What may be absent can be held against a variable, but gives it no value.
            others = [
                m
                for m in self._members.all()
                if m is not member and isinstance(m, Value | Attribute)
            ]
            needs |= {n for m in others if m.is_one for n in _variables(m)} & binds
            binds = set()
        return _Task(
            Match(member), member.location, needs, binds | {rule_name(member.name)}
        )

    def _schedule(self, tasks: list[_Task]) -> tuple[Step, ...]:
        steps: list[Step] = []
        while tasks:
            task = next((task for task in tasks if task.needs <= self._bound), None)
            if task is None:
                raise self._stuck(tasks)
            tasks.remove(task)
            step = task.step
            if (
                isinstance(step, Match)
                and isinstance(step.member, Value)
                and step.member.is_result
            ):
                step = self._inferring(step.member)
            steps.append(step)
            self._bound |= task.binds
        return tuple(steps)

    def _inferring(self, result: Value) -> Match:
        if result.types is not None:
            return Match(result, inferred=result.types)
        for part in result.pattern.conjuncts() if result.is_one else ():
            built = part.built()
            if built is not None and set(built.names()) <= self._bound:
                return Match(result, part, built)
        return Match(result)

    def _stuck(self, tasks: list[_Task]) -> Fault:
        later = {name for task in tasks for name in task.binds}
        for task in tasks:
            for name in sorted(task.needs - self._bound - later):
                return Fault(
                    task.location,
                    f"'{name}' is bound only by something that may be absent; bind it elsewhere too",
                )
        task = next((t for t in tasks if t.binds), tasks[0])
        name = min(task.needs - self._bound)
        return Fault(
            task.location,
            f"this needs '{name}', which in turn depends on it; break the cycle",
        )


def mentioned_names(step: Step) -> list[str]:
    """Return each name that a step binds or reads, as often as it stands there."""
    if isinstance(step, Overloads):
        return list(step.columns)
    if isinstance(step, Condition):
        return list(step.expression.names())
    if isinstance(step, Let):
        return [step.name, *step.expression.names()]
    member = step.member
    if isinstance(member, Region):
        return list(member.arguments.names()) if member.arguments else []
    pattern = member.pattern if isinstance(member, Value) else member.kind.pattern
    names = [*_variables(member), *(pattern.needs() if pattern else ())]
    return [
        *names,
        *(member.types.names() if isinstance(member, Value) and member.types else ()),
    ]


def _note_unused(
    steps: tuple[Step, ...],
    variables: Variables,
    choices: tuple[tuple[str, str], ...],
    scope: Scope,
) -> None:
    """A name that stands only once constrains nothing, and is most likely misspelt."""
    mentions = [variable for _, variable in choices]
    for step in steps:
        mentions += mentioned_names(step)
        if (
            isinstance(step, Match)
            and isinstance(step.member, Value)
            and not step.member.is_one
        ):
            # Here one mention says that all the values agree, if it reads as a variable.
            mentions += [name for name in _variables(step.member) if len(name) <= 2]
    for name, place in variables.places.items():
        if mentions.count(name) > 1:
            scope.world.unused[place] = None
        elif place not in scope.world.unused:
            known = [
                *(n for n in variables if n != name),
                *scope.names(*TYPE_SECTIONS),
                *CLASSES,
                *SETS,
            ]
            hint = suggestion(name, known) or "; write _ if anything will do"
            scope.world.unused[place] = f"'{name}' is bound but never used{hint}"
