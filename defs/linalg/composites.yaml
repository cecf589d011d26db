opgen: 1
dialect: linalg
summary: Ops that stand for several loop nests.

enums:
  WinogradSize:
    summary: F_m_r computes m outputs at a time, with a filter of size r.
    storage: i32
    cases: [F_2_3, F_4_3, F_2_5]

bases:
  Winograd:
    attributes: {fmr: WinogradSize}
    let:
      m: 4 if fmr == "F_4_3" else 2
      r: 5 if fmr == "F_2_5" else 3
      tile: m + r - 1
    results: {result: type(output)}

ops:
  softmax:
    extends: Updating
    summary: Scales the exponentials of the elements so that they sum to one along an axis.
    attributes: {dimension: I64}
    operands:
      input: Storage | vector
      output: Storage
    let:
      targets: "[type(output)]"
    where:
      - element(input) == element(output)
      - shape(input) == shape(output)
      - 0 <= dimension < rank(input)
    effects:
      - read([x for x in [input, output] if type(x) in memref])
      - write([x for x in [output] if type(x) in memref])
    format: >-
      attr-dict `dimension` `(` $dimension `)` `ins` `(` $input `:` type($input) `)`
      `outs` `(` $output `:` type($output) `)` (`->` type($result_tensors)^)?
    example: |
      func.func @f(%a: tensor<4x8xf32>, %out: tensor<4x8xf32>) {
        %0 = linalg.softmax dimension(1) ins(%a : tensor<4x8xf32>)
          outs(%out : tensor<4x8xf32>) -> tensor<4x8xf32>
        return
      }

  winograd_filter_transform:
    extends: Winograd
    summary: Takes an FHWC filter into the domain of Winograd's convolution.
    operands:
      filter: tensor[T, F, H, W, C]
      output: tensor[T, TH, TW, C, F]
    where:
      - check: is_known(H) and is_known(W) and H in [1, r] and W in [1, r] and H * W > 1
        message: the filter must be r x r, r x 1 or 1 x r
      - TH == (tile if H == r else 1)
      - TW == (tile if W == r else 1)
    format: >-
      attr-dict `fmr` `(` $fmr `)` `ins` `(` $filter `:` type($filter) `)`
      `outs` `(` $output `:` type($output) `)` `->` type($result)
    example: |
      func.func @f(%a: tensor<2x3x3x5xf32>, %out: tensor<4x4x5x2xf32>) {
        %0 = linalg.winograd_filter_transform fmr(F_2_3) ins(%a : tensor<2x3x3x5xf32>)
          outs(%out : tensor<4x4x5x2xf32>) -> tensor<4x4x5x2xf32>
        return
      }

  winograd_input_transform:
    extends: Winograd
    summary: Cuts an NHWC input into overlapping tiles in the domain of Winograd's convolution.
    operands:
      input: tensor[T, N, H, W, C]
      output: tensor[T, TH, TW, Rows, Columns, N, C]
    let:
      # A tile of size 1 leaves its axis as it is.
      keeps_height: is_known(TH) and is_known(H) and TH == 1
      keeps_width: is_known(TW) and is_known(W) and TW == 1
    where:
      - keeps_height or TH == tile
      - keeps_width or TW == tile
      - Rows == (H if keeps_height else max(H - r + 1, 0) // m)
      - Columns == (W if keeps_width else max(W - r + 1, 0) // m)
    format: >-
      attr-dict `fmr` `(` $fmr `)` `ins` `(` $input `:` type($input) `)`
      `outs` `(` $output `:` type($output) `)` `->` type($result)
    example: |
      func.func @f(%a: tensor<2x8x8x5xf32>, %out: tensor<4x4x3x3x2x5xf32>) {
        %0 = linalg.winograd_input_transform fmr(F_2_3) ins(%a : tensor<2x8x8x5xf32>)
          outs(%out : tensor<4x4x3x3x2x5xf32>) -> tensor<4x4x3x3x2x5xf32>
        return
      }

  winograd_output_transform:
    extends: Winograd
    summary: Brings tiles back from the domain of Winograd's convolution, as an NHWF output.
    operands:
      value: tensor[T, TH, TW, Rows, Columns, N, F]
      output: tensor[T, N, H, W, F]
    where:
      - not is_known(TH * Rows) or TH in [1, tile] and H == (1 if TH == 1 else m) * Rows
      - not is_known(TW * Columns) or TW in [1, tile] and W == (1 if TW == 1 else m) * Columns
    format: >-
      attr-dict `fmr` `(` $fmr `)` `ins` `(` $value `:` type($value) `)`
      `outs` `(` $output `:` type($output) `)` `->` type($result)
    example: |
      func.func @f(%a: tensor<4x4x3x3x2x5xf32>, %out: tensor<2x6x6x5xf32>) {
        %0 = linalg.winograd_output_transform fmr(F_2_3) ins(%a : tensor<4x4x3x3x2x5xf32>)
          outs(%out : tensor<2x6x6x5xf32>) -> tensor<2x6x6x5xf32>
        return
      }
