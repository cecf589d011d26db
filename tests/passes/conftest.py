"""The dialect on which the built-in passes are tried."""

from pathlib import Path

import pytest
from quick import imported


@pytest.fixture(scope="module")
def lab(tmp_path_factory):
    spec = (Path(__file__).parent / "lab/ops.yaml").read_text(encoding="utf-8")
    with imported(tmp_path_factory.mktemp("lab"), {"lab/ops.yaml": spec}) as package:
        yield package
