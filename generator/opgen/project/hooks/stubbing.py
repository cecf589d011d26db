"""Adds stubs to a hooks file. No line that is there is changed or removed."""

from __future__ import annotations

import ast
import codecs
import io
import sys
import tokenize
from collections.abc import Iterable, Iterator
from itertools import takewhile
from pathlib import Path

from opgen.backends.errors import FileError
from opgen.backends.python.formatting import format_python
from opgen.backends.python.stubs import Stub, Stubs

from .files import is_installed

# Text to put behind so many lines of a file.
Insertion = tuple[int, str]


def with_stubs(path: Path, old: bytes | None, stubs: Stubs) -> bytes | None:
    """Return the file's contents with a stub for each hook that it lacks."""
    content = old if old and old.strip() else stubs.header.encode()
    tree = _parse(path, content)
    bound = set(_bound_names(tree.body))
    missing = [stub for name, stub in stubs.functions.items() if name not in bound]
    # A stub would hide whatever `import *` brings.
    if not missing or "*" in bound:
        return old
    if is_installed(path):
        raise FileError(path, "this installed module lacks hooks that a spec names")
    sources = [stub.source for stub in missing]
    if "annotations" not in bound:
        sources = list(map(_with_quoted_annotations, sources))
    end = len(content.splitlines())
    added = end, "\n\n" + format_python("\n\n".join(sources))
    new = _insert(content, [*_imports(tree, bound, missing, end), added])
    _parse(path, new)
    return new


def _parse(path: Path, content: bytes) -> ast.Module:
    try:
        return ast.parse(content)
    except SyntaxError as error:
        raise FileError(path, error.msg, error.lineno) from None
    except (ValueError, RecursionError, MemoryError) as error:
        raise FileError(path, f"cannot be read as Python: {error}") from None


def _bound_names(nodes: Iterable[ast.AST]) -> Iterator[str]:
    """Yield the names that a module defines or imports, also under `if` and `try`."""
    pending = list(nodes)
    while pending:
        node = pending.pop()
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            yield node.name
        elif isinstance(node, ast.alias):
            yield node.asname or node.name.partition(".")[0]
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            yield node.id
        else:
            pending += ast.iter_child_nodes(node)


def _with_quoted_annotations(source: str) -> str:
    """The classes are imported for type checkers only, so Python must not look them up."""
    tree = ast.parse(source)
    for node in list(ast.walk(tree)):
        field = "annotation" if isinstance(node, ast.arg) else "returns"
        hint = getattr(node, field, None)
        if hint is not None and not isinstance(hint, ast.Constant):
            setattr(node, field, ast.Constant(ast.unparse(hint)))
    return ast.unparse(tree)


def _imports(
    tree: ast.Module, bound: set[str], stubs: list[Stub], end: int
) -> Iterator[Insertion]:
    opening = list(takewhile(_is_opening, tree.body))
    rest = tree.body[len(opening) :]
    below = (opening[-1].end_lineno or 0) if opening else 0
    if not opening or (rest and rest[0].lineno <= below):
        # There is no line between the imports and the code, but the end is always safe.
        opening, rest, below = [], [], end
    hints = _typing_imports(stubs, bound)
    if hints and "TYPE_CHECKING" not in bound:
        # Linters want the standard library first, behind `__future__` only.
        future = [n for n in opening if getattr(n, "module", None) == "__future__"]
        first = future[-1].end_lineno if future else None
        yield first or below, "\nfrom typing import TYPE_CHECKING\n"
    if "ir" not in bound:
        yield below, "\nfrom opgen import ir\n"
    if not hints:
        return
    block = rest[0] if rest else None
    if (
        isinstance(block, ast.If)
        and ast.unparse(block.test) == "TYPE_CHECKING"
        and block.body[-1].col_offset == 4
        and not block.orelse
    ):
        yield block.end_lineno or end, hints
    else:
        yield below, f"\nif TYPE_CHECKING:\n{hints}"


def _is_opening(node: ast.stmt) -> bool:
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    return is_docstring or isinstance(node, ast.Import | ast.ImportFrom)


def _typing_imports(stubs: list[Stub], bound: set[str]) -> str:
    """Return the indented body of `if TYPE_CHECKING:`, in the order that linters want."""
    modules = {
        name: path for stub in stubs for name, path in stub.typing_imports.items()
    }
    groups: dict[bool, str] = {}
    for module in sorted({m for name, m in modules.items() if name not in bound}):
        names = [n for n, m in modules.items() if m == module and n not in bound]
        is_own = module.partition(".")[0] not in sys.stdlib_module_names
        line = f"    from {module} import {', '.join(sorted(names, key=str.lower))}\n"
        groups[is_own] = groups.get(is_own, "") + line
    body = "\n".join(groups[is_own] for is_own in sorted(groups))
    return body and format_python(f"if _:\n{body}").partition("\n")[2]


def _insert(content: bytes, insertions: list[Insertion]) -> bytes:
    """Keep to the file's own encoding and line ends."""
    body = content.removeprefix(codecs.BOM_UTF8)
    encoding = tokenize.detect_encoding(io.BytesIO(body).readline)[0]
    newline = "\r\n" if b"\r\n" in body else "\n"
    lines = [content[: len(content) - len(body)], *body.splitlines(keepends=True)]
    if not body.endswith(b"\n"):
        lines[-1] += newline.encode()
    for count, text in insertions:
        lines[count] += text.replace("\n", newline).encode(encoding, "backslashreplace")
    return b"".join(lines)
