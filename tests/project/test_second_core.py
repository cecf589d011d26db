"""Work that is handed to a forked process gives the same results and errors."""

import os

import pytest

from opgen.project.second_core import both


def test_both_results_come_back():
    assert both(lambda: 1, lambda: "x" * 1_000_000) == (1, "x" * 1_000_000)


def test_work_is_redone_if_the_other_process_dies():
    parent = os.getpid()
    assert (
        both(int, lambda: "here" if os.getpid() == parent else os._exit(9))[1] == "here"
    )


@pytest.mark.parametrize("order", [1, -1])
def test_an_error_on_either_side_is_raised(order):
    with pytest.raises(ZeroDivisionError):
        both(*[lambda: 1 / 0, lambda: "x" * 1_000_000][::order])
