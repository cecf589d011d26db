"""Hand-written parts of the memref dialect. opgen only ever adds stubs here."""

from opgen.hooks.prefetches import parse_access as parse_access
from opgen.hooks.prefetches import parse_cache as parse_cache
from opgen.hooks.prefetches import print_access as print_access
from opgen.hooks.prefetches import print_cache as print_cache

from .access import parse_dma_start as parse_dma_start
from .access import print_dma_start as print_dma_start
from .access import verify_dma_start as verify_dma_start
from .access import verify_generic_atomic_rmw as verify_generic_atomic_rmw
from .allocation import parse_contents as parse_contents
from .allocation import print_contents as print_contents
from .allocation import verify_alloca as verify_alloca
from .allocation import verify_get_global as verify_get_global
from .allocation import verify_global as verify_global
from .layouts import base_buffer_of as base_buffer_of
from .layouts import has_strides as has_strides
from .layouts import is_row_major as is_row_major
from .layouts import layout_symbols as layout_symbols
from .layouts import same_space as same_space
from .views import infer_collapse_shape as infer_collapse_shape
from .views import infer_expand_shape as infer_expand_shape
from .views import infer_reinterpret_cast as infer_reinterpret_cast
from .views import infer_subview as infer_subview
from .views import infer_transpose as infer_transpose
from .views import name_metadata as name_metadata
from .views import parse_bare_map as parse_bare_map
from .views import print_bare_map as print_bare_map
from .views import verify_cast as verify_cast
from .views import verify_collapse_shape as verify_collapse_shape
from .views import verify_expand_shape as verify_expand_shape
from .views import verify_memory_space_cast as verify_memory_space_cast
from .views import verify_reinterpret_cast as verify_reinterpret_cast
from .views import verify_subview as verify_subview
from .views import verify_transpose as verify_transpose
