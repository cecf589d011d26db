"""The accessors that get an underscore are fixed by spec format 1."""

from opgen import ir
from opgen.backends.python import names


def test_every_public_member_of_an_op_is_a_frozen_name():
    """A member that is not in the list would be hidden by a user's accessor."""
    public = {name for name in dir(ir.Operation) if not name.startswith("_")}
    assert public | {"name"} == names.OP_NAMES


def test_a_new_member_of_operation_renames_no_accessor(make_dialect, monkeypatch):
    monkeypatch.setattr(ir.Operation, "fold", None, raising=False)
    toy = make_dialect("""
        opgen: 1
        dialect: toy
        ops:
          a:
            attributes: {fold: I32, walk: I32}
        """)
    op = toy.A(fold=1, walk_=2)
    assert (op.fold, op.walk_) == (1, 2)
