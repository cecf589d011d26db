opgen: 1
dialect: linalg
summary: Reductions over windows. The second input only gives the shape of a window.

bases:
  SumPool:
    regions:
      body:
        implied: "lambda x, window, out: yield_([plus(out, signed_to(x, out))])"

  MaxPool:
    regions:
      body:
        implied: "lambda x, window, out: yield_([larger(out, signed_to(x, out))])"

  MinPool:
    regions:
      body:
        implied: "lambda x, window, out: yield_([smaller(out, signed_to(x, out))])"

  MaxUnsignedPool:
    regions:
      body:
        implied: "lambda x, window, out: yield_([larger_unsigned(out, unsigned_to(x, out))])"

  MinUnsignedPool:
    regions:
      body:
        implied: "lambda x, window, out: yield_([smaller_unsigned(out, unsigned_to(x, out))])"

ops:
  pooling_nhwc_sum:
    extends: [Window2D, SumPool]
    summary: Sums each window of an NHWC input.
    let:
      maps: >-
        window_maps("(n, oh, ow, c, kh, kw) -> (n, oh + kh, ow + kw, c), (kh, kw), (n, oh, ow, c)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x8x3xf32>, %b: tensor<2x2xf32>, %out: tensor<2x4x4x3xf32>) {
        %0 = linalg.pooling_nhwc_sum {strides = dense<2> : tensor<2xi64>}
          ins(%a, %b : tensor<2x8x8x3xf32>, tensor<2x2xf32>)
          outs(%out : tensor<2x4x4x3xf32>) -> tensor<2x4x4x3xf32>
        return
      }

  pooling_nchw_sum:
    extends: [Window2D, SumPool]
    summary: Sums each window of an NCHW input.
    let:
      maps: >-
        window_maps("(n, c, oh, ow, kh, kw) -> (n, c, oh + kh, ow + kw), (kh, kw), (n, c, oh, ow)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x3x8x8xf32>, %b: tensor<2x2xf32>, %out: tensor<2x3x4x4xf32>) {
        %0 = linalg.pooling_nchw_sum {strides = dense<2> : tensor<2xi64>}
          ins(%a, %b : tensor<2x3x8x8xf32>, tensor<2x2xf32>)
          outs(%out : tensor<2x3x4x4xf32>) -> tensor<2x3x4x4xf32>
        return
      }

  pooling_nhwc_max:
    extends: [Window2D, MaxPool]
    summary: Takes the largest element of each window of an NHWC input.
    let:
      maps: >-
        window_maps("(n, oh, ow, c, kh, kw) -> (n, oh + kh, ow + kw, c), (kh, kw), (n, oh, ow, c)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x8x3xf32>, %b: tensor<2x2xf32>, %out: tensor<2x4x4x3xf32>) {
        %0 = linalg.pooling_nhwc_max {strides = dense<2> : tensor<2xi64>}
          ins(%a, %b : tensor<2x8x8x3xf32>, tensor<2x2xf32>)
          outs(%out : tensor<2x4x4x3xf32>) -> tensor<2x4x4x3xf32>
        return
      }

  pooling_nhwc_max_unsigned:
    extends: [Window2D, MaxUnsignedPool]
    summary: Takes the largest element of each window of an NHWC input, read as unsigned.
    let:
      maps: >-
        window_maps("(n, oh, ow, c, kh, kw) -> (n, oh + kh, ow + kw, c), (kh, kw), (n, oh, ow, c)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x8x3xi8>, %b: tensor<2x2xi8>, %out: tensor<2x4x4x3xi32>) {
        %0 = linalg.pooling_nhwc_max_unsigned {strides = dense<2> : tensor<2xi64>}
          ins(%a, %b : tensor<2x8x8x3xi8>, tensor<2x2xi8>)
          outs(%out : tensor<2x4x4x3xi32>) -> tensor<2x4x4x3xi32>
        return
      }

  pooling_nchw_max:
    extends: [Window2D, MaxPool]
    summary: Takes the largest element of each window of an NCHW input.
    let:
      maps: >-
        window_maps("(n, c, oh, ow, kh, kw) -> (n, c, oh + kh, ow + kw), (kh, kw), (n, c, oh, ow)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x3x8x8xf32>, %b: tensor<2x2xf32>, %out: tensor<2x3x4x4xf32>) {
        %0 = linalg.pooling_nchw_max {strides = dense<2> : tensor<2xi64>}
          ins(%a, %b : tensor<2x3x8x8xf32>, tensor<2x2xf32>)
          outs(%out : tensor<2x3x4x4xf32>) -> tensor<2x3x4x4xf32>
        return
      }

  pooling_nhwc_min:
    extends: [Window2D, MinPool]
    summary: Takes the smallest element of each window of an NHWC input.
    let:
      maps: >-
        window_maps("(n, oh, ow, c, kh, kw) -> (n, oh + kh, ow + kw, c), (kh, kw), (n, oh, ow, c)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x8x3xf32>, %b: tensor<2x2xf32>, %out: tensor<2x4x4x3xf32>) {
        %0 = linalg.pooling_nhwc_min {strides = dense<2> : tensor<2xi64>}
          ins(%a, %b : tensor<2x8x8x3xf32>, tensor<2x2xf32>)
          outs(%out : tensor<2x4x4x3xf32>) -> tensor<2x4x4x3xf32>
        return
      }

  pooling_nhwc_min_unsigned:
    extends: [Window2D, MinUnsignedPool]
    summary: Takes the smallest element of each window of an NHWC input, read as unsigned.
    let:
      maps: >-
        window_maps("(n, oh, ow, c, kh, kw) -> (n, oh + kh, ow + kw, c), (kh, kw), (n, oh, ow, c)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x8x3xi8>, %b: tensor<2x2xi8>, %out: tensor<2x4x4x3xi32>) {
        %0 = linalg.pooling_nhwc_min_unsigned {strides = dense<2> : tensor<2xi64>}
          ins(%a, %b : tensor<2x8x8x3xi8>, tensor<2x2xi8>)
          outs(%out : tensor<2x4x4x3xi32>) -> tensor<2x4x4x3xi32>
        return
      }

  pooling_nwc_sum:
    extends: [Window1D, SumPool]
    summary: Sums each window of an NWC input.
    let:
      maps: >-
        window_maps("(n, ow, c, kw) -> (n, ow + kw, c), (kw), (n, ow, c)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x3xf32>, %b: tensor<2xf32>, %out: tensor<2x4x3xf32>) {
        %0 = linalg.pooling_nwc_sum {strides = dense<2> : tensor<1xi64>}
          ins(%a, %b : tensor<2x8x3xf32>, tensor<2xf32>)
          outs(%out : tensor<2x4x3xf32>) -> tensor<2x4x3xf32>
        return
      }

  pooling_ncw_sum:
    extends: [Window1D, SumPool]
    summary: Sums each window of an NCW input.
    let:
      maps: >-
        window_maps("(n, c, ow, kw) -> (n, c, ow + kw), (kw), (n, c, ow)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x3x8xf32>, %b: tensor<2xf32>, %out: tensor<2x3x4xf32>) {
        %0 = linalg.pooling_ncw_sum {strides = dense<2> : tensor<1xi64>}
          ins(%a, %b : tensor<2x3x8xf32>, tensor<2xf32>)
          outs(%out : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
        return
      }

  pooling_nwc_max:
    extends: [Window1D, MaxPool]
    summary: Takes the largest element of each window of an NWC input.
    let:
      maps: >-
        window_maps("(n, ow, c, kw) -> (n, ow + kw, c), (kw), (n, ow, c)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x3xf32>, %b: tensor<2xf32>, %out: tensor<2x4x3xf32>) {
        %0 = linalg.pooling_nwc_max {strides = dense<2> : tensor<1xi64>}
          ins(%a, %b : tensor<2x8x3xf32>, tensor<2xf32>)
          outs(%out : tensor<2x4x3xf32>) -> tensor<2x4x3xf32>
        return
      }

  pooling_nwc_max_unsigned:
    extends: [Window1D, MaxUnsignedPool]
    summary: Takes the largest element of each window of an NWC input, read as unsigned.
    let:
      maps: >-
        window_maps("(n, ow, c, kw) -> (n, ow + kw, c), (kw), (n, ow, c)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x3xi8>, %b: tensor<2xi8>, %out: tensor<2x4x3xi32>) {
        %0 = linalg.pooling_nwc_max_unsigned {strides = dense<2> : tensor<1xi64>}
          ins(%a, %b : tensor<2x8x3xi8>, tensor<2xi8>)
          outs(%out : tensor<2x4x3xi32>) -> tensor<2x4x3xi32>
        return
      }

  pooling_ncw_max:
    extends: [Window1D, MaxPool]
    summary: Takes the largest element of each window of an NCW input.
    let:
      maps: >-
        window_maps("(n, c, ow, kw) -> (n, c, ow + kw), (kw), (n, c, ow)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x3x8xf32>, %b: tensor<2xf32>, %out: tensor<2x3x4xf32>) {
        %0 = linalg.pooling_ncw_max {strides = dense<2> : tensor<1xi64>}
          ins(%a, %b : tensor<2x3x8xf32>, tensor<2xf32>)
          outs(%out : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
        return
      }

  pooling_nwc_min:
    extends: [Window1D, MinPool]
    summary: Takes the smallest element of each window of an NWC input.
    let:
      maps: >-
        window_maps("(n, ow, c, kw) -> (n, ow + kw, c), (kw), (n, ow, c)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x3xf32>, %b: tensor<2xf32>, %out: tensor<2x4x3xf32>) {
        %0 = linalg.pooling_nwc_min {strides = dense<2> : tensor<1xi64>}
          ins(%a, %b : tensor<2x8x3xf32>, tensor<2xf32>)
          outs(%out : tensor<2x4x3xf32>) -> tensor<2x4x3xf32>
        return
      }

  pooling_nwc_min_unsigned:
    extends: [Window1D, MinUnsignedPool]
    summary: Takes the smallest element of each window of an NWC input, read as unsigned.
    let:
      maps: >-
        window_maps("(n, ow, c, kw) -> (n, ow + kw, c), (kw), (n, ow, c)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x3xi8>, %b: tensor<2xi8>, %out: tensor<2x4x3xi32>) {
        %0 = linalg.pooling_nwc_min_unsigned {strides = dense<2> : tensor<1xi64>}
          ins(%a, %b : tensor<2x8x3xi8>, tensor<2xi8>)
          outs(%out : tensor<2x4x3xi32>) -> tensor<2x4x3xi32>
        return
      }

  pooling_ndhwc_sum:
    extends: [Window3D, SumPool]
    summary: Sums each window of an NDHWC input.
    let:
      maps: >-
        window_maps("(n, od, oh, ow, c, kd, kh, kw) ->
        (n, od + kd, oh + kh, ow + kw, c), (kd, kh, kw), (n, od, oh, ow, c)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x8x8x3xf32>, %b: tensor<2x2x2xf32>, %out: tensor<2x4x4x4x3xf32>) {
        %0 = linalg.pooling_ndhwc_sum {strides = dense<2> : tensor<3xi64>}
          ins(%a, %b : tensor<2x8x8x8x3xf32>, tensor<2x2x2xf32>)
          outs(%out : tensor<2x4x4x4x3xf32>) -> tensor<2x4x4x4x3xf32>
        return
      }

  pooling_ndhwc_max:
    extends: [Window3D, MaxPool]
    summary: Takes the largest element of each window of an NDHWC input.
    let:
      maps: >-
        window_maps("(n, od, oh, ow, c, kd, kh, kw) ->
        (n, od + kd, oh + kh, ow + kw, c), (kd, kh, kw), (n, od, oh, ow, c)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x8x8x3xf32>, %b: tensor<2x2x2xf32>, %out: tensor<2x4x4x4x3xf32>) {
        %0 = linalg.pooling_ndhwc_max {strides = dense<2> : tensor<3xi64>}
          ins(%a, %b : tensor<2x8x8x8x3xf32>, tensor<2x2x2xf32>)
          outs(%out : tensor<2x4x4x4x3xf32>) -> tensor<2x4x4x4x3xf32>
        return
      }

  pooling_ndhwc_min:
    extends: [Window3D, MinPool]
    summary: Takes the smallest element of each window of an NDHWC input.
    let:
      maps: >-
        window_maps("(n, od, oh, ow, c, kd, kh, kw) ->
        (n, od + kd, oh + kh, ow + kw, c), (kd, kh, kw), (n, od, oh, ow, c)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x8x8x3xf32>, %b: tensor<2x2x2xf32>, %out: tensor<2x4x4x4x3xf32>) {
        %0 = linalg.pooling_ndhwc_min {strides = dense<2> : tensor<3xi64>}
          ins(%a, %b : tensor<2x8x8x8x3xf32>, tensor<2x2x2xf32>)
          outs(%out : tensor<2x4x4x4x3xf32>) -> tensor<2x4x4x4x3xf32>
        return
      }
