"""From YAML to a checked, frozen model."""

from .loading import load
from .source.problems import SpecErrors

__all__ = ["SpecErrors", "load"]
