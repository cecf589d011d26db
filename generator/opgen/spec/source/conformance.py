"""A quick yes for a spec that fits the schema.

Importing and running jsonschema takes a sixth of the time after an edit, so it is kept
for saying what is wrong. A keyword that is not known here gives no, and jsonschema decides.
"""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

from .nodes import Text

# Scalars stay text, and count as numbers or booleans where they look like them.
TYPES: dict[str, Callable[[object], bool]] = {
    "object": lambda node: isinstance(node, dict),
    "array": lambda node: isinstance(node, list),
    "string": lambda node: isinstance(node, str),
    "integer": lambda node: isinstance(node, Text) and node.is_integer,
    "boolean": lambda node: isinstance(node, Text) and node.is_boolean,
}


def surely_fits(node: Any, schema: dict[str, Any] | bool) -> bool:
    if isinstance(schema, bool):
        return schema
    for keyword in schema:
        if keyword not in ("title", "description") and not _holds(
            keyword, node, schema
        ):
            return False
    return True


def _holds(keyword: str, node: Any, schema: dict[str, Any]) -> bool:
    wanted = schema[keyword]
    keys = node if isinstance(node, dict) else {}
    match keyword:
        case "type":
            names = [wanted] if isinstance(wanted, str) else wanted
            return any(name in TYPES and TYPES[name](node) for name in names)
        case "enum":
            return node in wanted
        case "pattern":
            return not isinstance(node, str) or bool(re.search(wanted, node))
        case "items":
            items = node if isinstance(node, list) else ()
            return all(surely_fits(item, wanted) for item in items)
        case "minItems":
            return not isinstance(node, list) or len(node) >= wanted
        case "minProperties":
            return not isinstance(node, dict) or len(node) >= wanted
        case "required":
            return not isinstance(node, dict) or all(key in node for key in wanted)
        case "propertyNames":
            return all(surely_fits(key, wanted) for key in keys)
        case "properties":
            return all(surely_fits(node[k], wanted[k]) for k in keys if k in wanted)
        case "additionalProperties":
            named = schema.get("properties", ())
            return all(surely_fits(node[k], wanted) for k in keys if k not in named)
    return False
