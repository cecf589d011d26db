"""Checks the shape of a spec file against the JSON Schema, before any object is built."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators

from opgen.model.problems import Location

from .nodes import Map, Node, Text
from .problems import Report, suggestion

FORMAT_VERSION = 1
_NOUNS = {"object": "a mapping", "array": "a list", "string": "text", "integer": "an integer",
          "boolean": "true or false"}  # fmt: skip


def bundled_defs() -> Path:
    """Return the directory of the schema and the bundled dialects, in a wheel or a checkout."""
    here = Path(__file__).resolve().parents[1]
    return here / "defs" if (here / "defs").is_dir() else here.parents[2] / "defs"


@cache
def bundled_names() -> frozenset[str]:
    return frozenset(path.name for path in bundled_defs().iterdir() if path.is_dir())


def schema_text() -> str:
    return (bundled_defs() / "schema.json").read_text(encoding="utf-8")


@cache
def _validator() -> Any:
    # Scalars stay text, and count as numbers or booleans where they look like them.
    checker = Draft202012Validator.TYPE_CHECKER.redefine_many(
        {
            "integer": lambda _, node: isinstance(node, Text) and node.is_integer,
            "boolean": lambda _, node: isinstance(node, Text) and node.is_boolean,
        }
    )
    extend: Any = validators.extend
    return extend(Draft202012Validator, type_checker=checker)(json.loads(schema_text()))


def check(root: Node, report: Report) -> set[tuple[str, ...]]:
    """Report all violations; return the section and entry, as far as known, of each."""
    version = root.get("opgen") if isinstance(root, Map) else None
    if (
        isinstance(version, Text)
        and version.is_integer
        and version.integer != FORMAT_VERSION
    ):
        advice = (
            "upgrade opgen"
            if version.integer > FORMAT_VERSION
            else f"write {FORMAT_VERSION}"
        )
        report.add(
            version.location,
            f"this opgen reads format {FORMAT_VERSION}, not {version}; {advice}",
        )
        return {()}
    broken: set[tuple[str, ...]] = set()
    for error in _validator().iter_errors(root):
        path = tuple(error.absolute_path)
        for location, message, key in _explain(error, root):
            report.add(location, message)
            broken.add((*path, *key)[:2])
    return broken


def _explain(
    error: ValidationError, root: Any
) -> Iterator[tuple[Location, str, tuple[str, ...]]]:
    node: Any = error.instance
    schema: Any = error.schema
    wanted: Any = error.validator_value
    path: list[Any] = list(error.absolute_path)
    if error.validator == "additionalProperties":
        known = schema.get("properties", {})
        for key in node:
            if key not in known:
                hint = (
                    suggestion(key, known) or f"; the keys here are {', '.join(known)}"
                )
                if key in ("arguments", "ins", "inputs") and "operands" in known:
                    hint = "; declare them under 'operands' and 'attributes'"
                if key == "<<":
                    hint = "; YAML's merge key is not read, so share through 'extends'"
                yield key.location, f"unknown key '{key}'{hint}", (key,)
    elif error.validator == "required":
        for step in path[:-1]:
            root = root[step]
        where = (
            root.key(path[-1]).location
            if path and isinstance(root, Map)
            else node.location
        )
        for key in wanted:
            if key not in node:
                about = schema["properties"][key]["description"]
                yield where, f"the key '{key}' is missing; add it. {about}", (key,)
    elif error.validator == "type":
        nouns = [
            _NOUNS[name] for name in ([wanted] if isinstance(wanted, str) else wanted)
        ]
        hint = ""
        if isinstance(node, Map) and node and "text" in nouns:
            hint = "; put text that holds ': ' in quotes"
        elif (
            isinstance(node, Text)
            and "a mapping" in nouns
            and re.match(r"\w+[:：]", node)
        ):
            hint = "; write a plain ':' and a space after a key"
        subject = f"'{path[-1]}'" if path and isinstance(path[-1], str) else "this"
        yield node.location, f"{subject} must be {' or '.join(nouns)}{hint}", ()
    elif error.validator == "pattern":
        is_key = "propertyNames" in error.absolute_schema_path
        yield node.location, f"'{node}' is not {schema['title']}", (
            (node,) if is_key else ()
        )
    elif error.validator == "enum":
        hint = suggestion(str(node), wanted) or f"; write one of {', '.join(wanted)}"
        yield node.location, f"unknown value '{node}'{hint}", ()
    else:
        yield node.location, "this cannot be empty" if not node else error.message, ()
