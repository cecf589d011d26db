"""Hand-written parts of the vector dialect. opgen only ever adds stubs here."""

from .buffers import has_negative_stride, has_unit_stride, verify_type_cast
from .masks import around, parse_mask, print_mask, verify_mask
from .printing import verify_print
from .products import (
    contract_mask_type,
    parse_contract,
    print_contract,
    print_outerproduct,
    verify_contract,
)
from .transfers import (
    into,
    out_of,
    parse_transfer_read,
    parse_transfer_write,
    print_transfer_read,
    print_transfer_write,
    transfer_mask,
    verify_transfer,
)
from .transposing import transposed_type

__all__ = [
    "around",
    "contract_mask_type",
    "has_negative_stride",
    "has_unit_stride",
    "into",
    "out_of",
    "parse_contract",
    "parse_mask",
    "parse_transfer_read",
    "parse_transfer_write",
    "print_contract",
    "print_mask",
    "print_outerproduct",
    "print_transfer_read",
    "print_transfer_write",
    "transfer_mask",
    "transposed_type",
    "verify_contract",
    "verify_mask",
    "verify_print",
    "verify_transfer",
    "verify_type_cast",
]
