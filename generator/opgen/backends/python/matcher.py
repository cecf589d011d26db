"""Writes the statements that match a type against a pattern and bind its variables."""

from __future__ import annotations

from opgen.model import expressions as terms
from opgen.model.expressions import Pattern

from .context import Context
from .expressions import Compiler, list_items
from .source import Body, Locals, literal


class Matcher:
    """`names` maps each name that is bound so far to its code."""

    def __init__(self, context: Context, body: Body, locals: Locals) -> None:
        self.context, self.body, self.locals = context, body, locals
        self.names: dict[str, str] = {}
        self.compiler = Compiler(context, self.names, locals)
        # Where each variable was bound, for the error if another place disagrees.
        self._places: dict[str, str] = {}

    def bind(self, name: str, place: str) -> str:
        """Return a new local for a variable."""
        self._places[name] = place
        self.names[name] = self.locals.fresh(name)
        return self.names[name]

    def is_bound(self, pattern: Pattern) -> bool:
        return all(
            name in self.names for name in (*pattern.variables(), *pattern.needs())
        )

    def match(self, pattern: Pattern, subject: str, place: str, what: str = "") -> None:
        """`place` is the member being matched, and `what` the part of it."""
        form, what = pattern.form, what or place
        if form == "variable":
            self._variable(pattern, subject, place)
        elif form == "both":
            # A test may use a variable that another part binds.
            for part in sorted(pattern.parts, key=lambda part: not part.variables()):
                self.match(part, subject, place, what)
        elif form == "shaped" and pattern.variables():
            self._shaped(pattern, subject, place, what)
        elif form == "parametric" and pattern.variables():
            assert pattern.ref is not None
            whole = self.locals.fresh(f"{place}_type")
            self.body.let(
                whole,
                f"ods.instance({literal(what)}, {subject}, {self.context.ref(pattern.ref)})",
                checks=True,
            )
            for field in pattern.parts:
                self.match(
                    field.parts[0],
                    f"{whole}.{field.name}",
                    place,
                    f"{field.name} of {what}",
                )
        elif form == "list" and pattern.variables():
            self._list(pattern, subject, place, what)
        elif form != "any":
            self._test(pattern, subject, what)

    def _test(self, pattern: Pattern, subject: str, what: str) -> None:
        wanted = literal(pattern.text)
        if pattern.form == "set" and pattern.ref is not None:
            wanted = self.context.ref(pattern.ref)
        elif pattern.form == "computed" and pattern.expression is not None:
            wanted = self.compiler.code(pattern.expression)
        self.body.refuse(
            self.compiler.fails_test(pattern, subject),
            f"ods.mismatch({literal(what)}, {subject}, {wanted})",
        )

    def _variable(self, pattern: Pattern, subject: str, place: str) -> None:
        name = pattern.name
        if name not in self.names:
            self.body.let(self.bind(name, place), subject)
            return
        local, first = self.names[name], self._places.get(name, name)
        arguments = (
            f"{literal(name)}, {local}, {literal(first)}, {subject}, {literal(place)}"
        )
        if pattern.sort == terms.TYPE:
            self.body.refuse(f"{subject} is not {local}", f"ods.disagree({arguments})")
        elif pattern.sort in (terms.INT, terms.INTS):
            self.body.let(local, f"ods.agree({arguments})", checks=True)
        else:
            self.body.add(f"ods.agree({arguments})")

    def _target(
        self, pattern: Pattern, place: str, wish: str, later: list[tuple[Pattern, str]]
    ) -> str:
        """Return the local to unpack into. What is left to check goes into `later`."""
        if pattern.form == "any":
            return "_"
        if pattern.form == "variable" and pattern.name not in self.names:
            return self.bind(pattern.name, place)
        local = self.locals.fresh(
            f"{place}_{pattern.name if pattern.form == 'variable' else wish}"
        )
        later.append((pattern, local))
        return local

    def _shaped(self, pattern: Pattern, subject: str, place: str, what: str) -> None:
        assert pattern.ref is not None
        arguments = f"{literal(what)}, {subject}, {self.context.ref(pattern.ref)}"
        split = "ods.scaled" if pattern.may_scale else "ods.shaped"
        later: list[tuple[Pattern, str]] = []
        element = self._target(pattern.parts[0], place, "element", later)
        labels = [f"the element type of {what}"] * len(later)
        sizes = pattern.parts[1].parts if len(pattern.parts) > 1 else None
        if sizes is None:
            self.body.let(element, f"ods.instance({arguments}).element", checks=True)
        elif any(size.form == "spread" for size in sizes):
            whole = sizes[0].parts[0] if len(sizes) == 1 else pattern.parts[1]
            shape = self._target(whole, place, "shape", later)
            self.body.let(f"{element}, {shape}", f"{split}({arguments})", checks=True)
            labels += [f"the shape of {what}"]
        else:
            targets = []
            for axis, size in enumerate(sizes):
                before = len(later)
                targets.append(self._target(size, place, f"size{axis}", later))
                labels += [f"size {axis} of {what}"] * (len(later) - before)
            unpacked = (
                f"({', '.join(targets)}{',' * (len(targets) == 1)})" if targets else "_"
            )
            self.body.let(
                f"{element}, {unpacked}",
                f"{split}({arguments}, {len(sizes)})",
                checks=True,
            )
        for (part, local), label in zip(later, labels, strict=False):
            self.match(part, local, place, label)

    def _list(self, pattern: Pattern, subject: str, place: str, what: str) -> None:
        has_spread = any(part.form == "spread" for part in pattern.parts)
        count = len(pattern.parts) - has_spread
        if count or not has_spread:
            self.body.add(
                f"ods.{'at_least' if has_spread else 'exactly'}({literal(what)}, {subject}, {count})"
            )
        for part, code in list_items(pattern, subject):
            self.match(part, code, place, f"an element of {what}")

    def unpack(self, names: tuple[str, ...], subject: str, place: str) -> None:
        """Bind the elements of a list of integers."""
        self.compiler.sources.update(dict.fromkeys(names, (place,)))
        later: list[tuple[Pattern, str]] = []
        patterns = [
            Pattern("any" if n == "_" else "variable", n, terms.INT, n) for n in names
        ]
        targets = ", ".join(
            self._target(p, place, "", later) for p in patterns
        ) + "," * (len(names) == 1)
        self.body.let(
            targets,
            f"ods.exactly({literal(place)}, {subject}, {len(names)})",
            checks=True,
        )
        for part, local in later:
            self.match(part, local, place)
