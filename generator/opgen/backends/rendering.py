"""Renders the bundled Jinja templates."""

from __future__ import annotations

import sys
from functools import cache

import jinja2
from jinja2.bccache import Bucket

from opgen.project.cache import Cache, digest
from opgen.project.fingerprints import data_folder, library_digest

from .docs import markdown
from .python.source import literal


class _CompiledTemplates(jinja2.BytecodeCache):
    """Jinja holds an entry against its source, but would trust a damaged one."""

    def __init__(self) -> None:
        self._version = digest(sys.version, library_digest("jinja2", __name__))

    def load_bytecode(self, bucket: Bucket) -> None:
        if record := Cache(bucket.key).read("template", self._version):
            bucket.bytecode_from_string(bytes.fromhex(record["code"]))

    def dump_bytecode(self, bucket: Bucket) -> None:
        record = {"code": bucket.bytecode_to_string().hex()}
        Cache(bucket.key).write("template", self._version, record)


@cache
def _environment() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(data_folder("templates", "backends")),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        bytecode_cache=_CompiledTemplates(),
    )
    environment.filters.update(
        literal=literal,
        anchor=markdown.anchor,
        cell=markdown.cell,
        code=markdown.code,
        code_cell=markdown.code_cell,
        fenced=markdown.fenced,
        prose=markdown.prose,
    )
    return environment


def render_template(template: str, /, **values: object) -> str:
    return _environment().get_template(template).render(**values)
