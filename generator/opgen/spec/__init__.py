"""From YAML to a checked, frozen model."""

from opgen.model.entries import Dialect

from .loading import load
from .source.problems import Location, Problem, SpecErrors

__all__ = ["Dialect", "Location", "Problem", "SpecErrors", "load"]
