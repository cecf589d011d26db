"""The section at the end of a file that holds the bytes of its resources."""

from __future__ import annotations

from collections.abc import Iterable

from ...core.operation import Operation
from ...support.spelling import Resource
from ...support.strings import keyword_or_string, shorten


def section_text(root: Operation, resources: Iterable[Resource]) -> str:
    """Return the section for the resources that `root` was printed with."""
    blobs: dict[str, bytes] = {}
    for resource in resources:
        data = resource.data
        if data is not None and blobs.setdefault(resource.name, data) != data:
            raise root.error(f"two resources have the name '{shorten(resource.name)}'")
    if not blobs:
        return ""
    entries = ",\n".join(
        f'      {keyword_or_string(name)}: "0x{data.hex().upper()}"'
        for name, data in blobs.items()
    )
    return f"\n{{-#\n  dialect_resources: {{\n    builtin: {{\n{entries}\n    }}\n  }}\n#-}}\n"
