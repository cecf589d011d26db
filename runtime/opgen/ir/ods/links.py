"""How a generated package reaches its hooks and the packages beside it."""

from __future__ import annotations

import importlib
import os
import sys
from collections.abc import Callable, Mapping, Sequence
from types import MethodType, ModuleType
from typing import Any, Concatenate, Generic, ParamSpec, TypeVar

from ..core.loading import import_file, import_redirected
from ..support.errors import Error

P = ParamSpec("P")
R = TypeVar("R")


class Hooks:
    """Stands for the hooks module, which is imported when a hook is first called.

    By then the generated package is complete, so the hooks may import it freely.
    """

    def __init__(self, module: str, beside: str | None = None) -> None:
        """`module` is a dotted name, or a path relative to the file `beside`."""
        self._module, self._beside = module, beside
        self._package: str = sys._getframe(1).f_globals.get("__package__") or ""

    def _import(self) -> ModuleType:
        if self._beside is not None:
            folder = os.path.dirname(os.path.realpath(self._beside))
            return import_file("dialect.hooks", os.path.join(folder, self._module))
        name = sys.modules[self._package].dialect.name
        bundled = f"opgen.dialects.{name}"
        if self._module == f"opgen.hooks.{name}" and self._package != bundled:
            # A user's copy of a bundled dialect needs hooks that know the copy's classes.
            return import_redirected(self._module, bundled, self._package)
        return importlib.import_module(self._module)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):
            raise AttributeError(name)
        try:
            hook = getattr(self._import(), name, None)
            if hook is None:
                raise ImportError("it is not there; `opgen generate` adds a stub")
        except (ImportError, OSError, SyntaxError, AttributeError) as error:
            raise Error(
                f"cannot load the hook '{name}' from {self._module}: {error}"
            ) from None
        setattr(self, name, hook)
        return hook


def hooks_of(package: ModuleType) -> Any:
    """Return the hooks of another generated package, for ops that inherit them."""
    return importlib.import_module("._links", package.__name__).hooks


def sibling(name: str, package: str | None, beside: str) -> Any:
    """Import the package `name` from the output folder that holds `package`."""
    outer = (package or "").rpartition(".")[0]
    if outer:
        return importlib.import_module(f"{outer}.{name}")
    output = os.path.dirname(os.path.dirname(os.path.realpath(beside)))
    return import_file(name, os.path.join(output, name, "__init__.py"))


class Method(Generic[P, R]):
    """A hook that serves as a method. `find` returns it, once it is needed."""

    def __init__(self, find: Callable[[], Callable[Concatenate[Any, P], R]]) -> None:
        self._find = find

    def __get__(self, instance: object, owner: type) -> Callable[P, R]:
        found: Any = self if instance is None else MethodType(self._find(), instance)
        bound: Callable[P, R] = found
        return bound


class ClassMethod(Method[P, R]):
    """A hook that is called on the class, which it gets as its first argument."""

    def __get__(self, instance: object, owner: type) -> Callable[P, R]:
        return MethodType(self._find(), owner)


def exports(package: str, modules: Mapping[str, Sequence[str]]) -> Callable[[str], Any]:
    """Return a package's `__getattr__`, which imports a module when it is first needed.

    `modules` gives the names that each module exports.
    """

    def find(name: str) -> Any:
        for module, names in modules.items():
            if name == module or name in names:
                loaded = importlib.import_module(f".{module}", package)
                found = loaded if name == module else getattr(loaded, name)
                setattr(sys.modules[package], name, found)
                return found
        raise AttributeError(f"module {package!r} has no attribute {name!r}")

    return find
