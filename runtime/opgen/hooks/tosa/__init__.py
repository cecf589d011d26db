"""Hand-written parts of the tosa dialect. opgen only ever adds stubs here."""

from .graphs import parse_cond_if as parse_cond_if
from .graphs import parse_variable_type as parse_variable_type
from .graphs import print_cond_if as print_cond_if
from .graphs import print_variable_type as print_variable_type
from .graphs import verify_cond_if as verify_cond_if
from .graphs import verify_variable_access as verify_variable_access
from .graphs import verify_while_loop as verify_while_loop
from .shapes import compute_binary_shape as compute_binary_shape
from .shapes import compute_concat_shape as compute_concat_shape
from .shapes import compute_slice_shape as compute_slice_shape
from .shapes import compute_unary_shape as compute_unary_shape
from .shapes import of as of
from .shapes import shape_rank as shape_rank
from .shapes import slice_type as slice_type
from .shapes import verify_shape_operands as verify_shape_operands
from .tensors import batch_type as batch_type
from .tensors import broadcast_type as broadcast_type
from .tensors import has_tosa_width as has_tosa_width
from .tensors import scalar_type as scalar_type
from .tensors import tensor as tensor
from .tensors import verify_apply_scale as verify_apply_scale
