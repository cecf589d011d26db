"""The import statements of a generated module, and of its package's `_links`."""

from __future__ import annotations

import re
from collections.abc import Mapping

from ..interface import Target
from .context import Context
from .names import global_name


def is_linked(package: str, is_bundled: bool, target: Target) -> bool:
    """Whether another dialect has no plain import statement, so `_links` must find it."""
    return not is_bundled and (not target.package or global_name(package) != package)


def import_groups(context: Context, code: str, target: Target) -> list[list[str]]:
    """Return the imports from outside the dialect, for a module whose body is `code`."""
    standard = [
        f"from {module} import {', '.join(sorted(names))}"
        for module, names in sorted(context.standard.items())
    ]
    outside = ["from opgen import ir"] * bool(re.search(r"\bir\.", code))
    linked = ["hooks"] * context.uses_hooks
    for package, is_bundled in sorted(context.others.items()):
        if is_linked(package, is_bundled, target):
            linked.append(global_name(package))
        else:
            outside.append(
                f"from {'opgen.dialects' if is_bundled else target.package} import {package}"
            )
    outside += ["from opgen.ir import ods"] * bool(re.search(r"\bods\.", code))
    links = [f"from ._links import {', '.join(sorted(linked))}"] * bool(linked)
    return [group for group in (standard, outside, links) if group]


def own_imports(context: Context) -> list[str]:
    modules = ", ".join(
        module if module == name else f"{module} as {name}"
        for module, name in sorted(context.siblings.items())
    )
    return [f"from . import {modules}"] * bool(modules) + [
        f"from .{module} import {', '.join(sorted(names))}"
        for module, names in sorted(context.own.items())
    ]


def in_cycle(module: str, contexts: Mapping[str, Context]) -> bool:
    """Whether the module's own imports may lead back to it, perhaps by another dialect."""
    seen: set[str] = set()
    pending = [*contexts[module].own, *contexts[module].siblings]
    while pending:
        name = pending.pop()
        if name not in seen:
            seen.add(name)
            pending += [*contexts[name].own, *contexts[name].siblings]
    leaves = any(not all(contexts[name].others.values()) for name in seen)
    return module in seen or leaves
