"""The quick schema check agrees with jsonschema."""

import random
from pathlib import Path

import pytest

from opgen.spec.source import nodes, schema
from opgen.spec.source.conformance import surely_fits
from opgen.spec.source.problems import Report

DEFS = Path(__file__).parents[2] / "defs"


def places(node):
    if not isinstance(node, str):
        for key in list(node) if isinstance(node, dict) else range(len(node)):
            yield node, key
            yield from places(node[key])


@pytest.mark.parametrize("file", sorted(DEFS.glob("*/*.yaml")), ids=lambda f: f.stem)
def test_bundled_specs_take_the_shortcut(file):
    assert surely_fits(nodes.read(file, Report())[1], schema._schema())


@pytest.mark.parametrize(
    "name", ["cf/ops.yaml", "arith/definitions.yaml", "spirv/attributes.yaml"]
)
def test_both_judge_damaged_specs_alike(name):
    generator, verdicts = random.Random(name), set()
    for _ in range(100):
        root = nodes.read(DEFS / name, Report())[1]
        (owner, key), (other, _) = generator.sample(list(places(root)), 2)
        texts = [o[k] for o, k in places(root) if isinstance(o[k], str)]
        moved = owner.pop(key)
        if isinstance(other, dict) and generator.random() < 0.5:
            other[generator.choice(texts)] = generator.choice(texts)
        elif isinstance(owner, dict) and generator.random() < 0.7:
            owner[key] = generator.choice([generator.choice(texts), [], {}, [moved]])
        verdicts.add(verdict := schema._validator().is_valid(root))
        assert surely_fits(root, schema._schema()) == verdict
    assert verdicts == {True, False}
