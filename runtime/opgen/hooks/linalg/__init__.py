"""Hand-written parts of the linalg dialect. opgen only ever adds stubs here."""

from .bodies import (
    name_in_and_init,
    name_in_and_out,
    part_type,
    verify_body,
    verify_index,
    verify_yield,
)
from .contractions import (
    is_contraction,
    matmul_loop_kinds,
    scales_fit,
    verify_matmul_maps,
)
from .maps import (
    aligned,
    aligned_maps,
    kinds_of_loops,
    maps_of,
    note_maps,
    selection,
    verify_attribute,
    window_maps,
)
from .named_syntax import (
    parse_elementwise,
    parse_mapped,
    parse_moving,
    parse_named,
    print_elementwise,
    print_mapped,
    print_moving,
    print_named,
)
from .packing import parse_unpack, print_unpack, verify_pack, verify_unpack
from .region_syntax import (
    parse_generic,
    parse_map,
    parse_reduce,
    print_generic,
    print_map,
    print_reduce,
)
from .shapes import has_sizes_of, operands_fit, same_sizes, sizes_of_loops

__all__ = [
    "aligned",
    "aligned_maps",
    "has_sizes_of",
    "is_contraction",
    "kinds_of_loops",
    "maps_of",
    "matmul_loop_kinds",
    "name_in_and_init",
    "name_in_and_out",
    "note_maps",
    "operands_fit",
    "parse_elementwise",
    "parse_generic",
    "parse_map",
    "parse_mapped",
    "parse_moving",
    "parse_named",
    "parse_reduce",
    "parse_unpack",
    "part_type",
    "print_elementwise",
    "print_generic",
    "print_map",
    "print_mapped",
    "print_moving",
    "print_named",
    "print_reduce",
    "print_unpack",
    "same_sizes",
    "scales_fit",
    "selection",
    "sizes_of_loops",
    "verify_attribute",
    "verify_body",
    "verify_index",
    "verify_matmul_maps",
    "verify_pack",
    "verify_unpack",
    "verify_yield",
    "window_maps",
]
