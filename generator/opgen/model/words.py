"""Turns one style of name into another."""

from __future__ import annotations

import re


def snake_case(name: str) -> str:
    return re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", "_", name).lower()


def camel_case(name: str) -> str:
    """`mulsi_extended` becomes `MulsiExtended`; a capitalized name keeps its underscores."""
    parts = re.split(r"[._$]+" if name[0].islower() else r"[.$]+", name)
    return "".join(part[:1].upper() + part[1:] for part in parts)
