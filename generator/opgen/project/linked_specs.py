"""A linked directory of specs gives its package the link's name, unless it has one already.

The first release took the name of the link's target, which programs may import.
"""

from __future__ import annotations

import re
from pathlib import Path

from opgen.backends.marks import has_header
from opgen.model.dialects import Dialect
from opgen.spec.directories import package_name

_dialect_name = re.compile(rb'^dialect = ir\.Dialect\(\s*"([^"]*)"', re.M).search


def directory_to_load(dialect: Dialect, output: Path) -> Path:
    """Return the dialect's directory by the path whose name its package must have."""
    target = dialect.directory.resolve()
    earlier = package_name(target, dialect.name)
    if _holds(output / earlier, dialect) and not _holds(
        output / dialect.package, dialect
    ):
        return target
    return dialect.directory


def _holds(package: Path, dialect: Dialect) -> bool:
    try:
        index = (package / "__init__.py").read_bytes()
    except OSError:
        return False
    found = _dialect_name(index)
    return has_header(index) and found is not None and found[1] == dialect.name.encode()
