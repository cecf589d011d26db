"""Hand-written parts of the quant dialect. opgen only ever adds stubs here."""

from .bytecode import decode_any as decode_any
from .bytecode import decode_any_expressed as decode_any_expressed
from .bytecode import decode_per_axis as decode_per_axis
from .bytecode import decode_per_block as decode_per_block
from .bytecode import decode_per_tensor as decode_per_tensor
from .casts import expressed_as as expressed_as
from .casts import storage_of as storage_of
from .casts import stored_as as stored_as
from .casts import verify_cast as verify_cast
from .storage import parse_any as parse_any
from .storage import parse_quantile as parse_quantile
from .storage import print_any as print_any
from .storage import print_quantile as print_quantile
from .storage import verify_quantile as verify_quantile
from .storage import verify_storage as verify_storage
from .uniform import parse_uniform as parse_uniform
from .uniform import per_axis as per_axis
from .uniform import per_tensor as per_tensor
from .uniform import print_uniform as print_uniform
from .uniform import verify_uniform as verify_uniform
