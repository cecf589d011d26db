"""Words for an exception that ended a command."""

from __future__ import annotations

from opgen.backends.errors import short_path
from opgen.project.hooks.crashes import blame_hook


def describe(error: Exception) -> str | None:
    """Return the report of a user's mistake, or None for a bug of opgen's own."""
    if render := getattr(error, "render", None):
        return str(render())
    if blamed := blame_hook(error):
        return blamed.render()
    if isinstance(error, OSError):
        file = short_path(error.filename) if error.filename else "opgen"
        return f"{file}: error: {error.strerror or error}"
    if isinstance(error, MemoryError):
        return "opgen: error: out of memory"
    return None
