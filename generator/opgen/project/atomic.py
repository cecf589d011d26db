"""Files that wait beside their places, so that several can be replaced together."""

from __future__ import annotations

from opgen._saving import discard, fresh_name, write_named


def write_beside(target: str, content: bytes, *, durable: bool) -> str:
    """Write a file that can be renamed to `target`, and return its path."""
    temporary = fresh_name(target)
    try:
        write_named(temporary, target, content, durable=durable)
    except BaseException:
        discard(temporary)
        raise
    return temporary
