opgen: 1
dialect: linalg
summary: Convolutions that sum over the input channels.

bases:
  Window1D:
    extends: Fixed
    attributes:
      strides: Optional[DenseInts[shaped, i64]] = [1]
      dilations: Optional[DenseInts[shaped, i64]] = [1]

  Window2D:
    extends: Fixed
    attributes:
      strides: Optional[DenseInts[shaped, i64]] = [1, 1]
      dilations: Optional[DenseInts[shaped, i64]] = [1, 1]

  Window3D:
    extends: Fixed
    attributes:
      strides: Optional[DenseInts[shaped, i64]] = [1, 1, 1]
      dilations: Optional[DenseInts[shaped, i64]] = [1, 1, 1]

ops:
  conv_1d:
    extends: [Fixed, MultiplyAdd]
    class: Conv1D
    summary: Slides a filter over one axis, with no batch or channels.
    let:
      maps: >-
        maps_of("(ow, kw) -> (ow + kw), (kw), (ow)")
    example: |
      func.func @f(%a: tensor<5xf32>, %b: tensor<2xf32>, %out: tensor<4xf32>) {
        %0 = linalg.conv_1d
          ins(%a, %b : tensor<5xf32>, tensor<2xf32>)
          outs(%out : tensor<4xf32>) -> tensor<4xf32>
        return
      }

  conv_2d:
    extends: [Fixed, MultiplyAdd]
    class: Conv2D
    summary: Slides a filter over two axes, with no batch or channels.
    let:
      maps: >-
        maps_of("(oh, ow, kh, kw) -> (oh + kh, ow + kw), (kh, kw), (oh, ow)")
    example: |
      func.func @f(%a: tensor<5x5xf32>, %b: tensor<2x2xf32>, %out: tensor<4x4xf32>) {
        %0 = linalg.conv_2d
          ins(%a, %b : tensor<5x5xf32>, tensor<2x2xf32>)
          outs(%out : tensor<4x4xf32>) -> tensor<4x4xf32>
        return
      }

  conv_3d:
    extends: [Fixed, MultiplyAdd]
    class: Conv3D
    summary: Slides a filter over three axes, with no batch or channels.
    let:
      maps: >-
        maps_of("(od, oh, ow, kd, kh, kw) ->
        (od + kd, oh + kh, ow + kw), (kd, kh, kw), (od, oh, ow)")
    example: |
      func.func @f(%a: tensor<5x5x5xf32>, %b: tensor<2x2x2xf32>, %out: tensor<4x4x4xf32>) {
        %0 = linalg.conv_3d
          ins(%a, %b : tensor<5x5x5xf32>, tensor<2x2x2xf32>)
          outs(%out : tensor<4x4x4xf32>) -> tensor<4x4x4xf32>
        return
      }

  conv_1d_nwc_wcf:
    extends: [Window1D, MultiplyAdd]
    class: Conv1DNwcWcf
    summary: Convolves an NWC input with a filter laid out as WCF.
    let:
      maps: >-
        window_maps("(n, ow, f, kw, c) -> (n, ow + kw, c), (kw, c, f), (n, ow, f)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x3xf32>, %b: tensor<2x3x8xf32>, %out: tensor<2x4x8xf32>) {
        %0 = linalg.conv_1d_nwc_wcf {strides = dense<2> : tensor<1xi64>}
          ins(%a, %b : tensor<2x8x3xf32>, tensor<2x3x8xf32>)
          outs(%out : tensor<2x4x8xf32>) -> tensor<2x4x8xf32>
        return
      }

  conv_1d_ncw_fcw:
    extends: [Window1D, MultiplyAdd]
    class: Conv1DNcwFcw
    summary: Convolves an NCW input with a filter laid out as FCW.
    let:
      maps: >-
        window_maps("(n, f, ow, c, kw) -> (n, c, ow + kw), (f, c, kw), (n, f, ow)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x3x8xf32>, %b: tensor<8x3x2xf32>, %out: tensor<2x8x4xf32>) {
        %0 = linalg.conv_1d_ncw_fcw {strides = dense<2> : tensor<1xi64>}
          ins(%a, %b : tensor<2x3x8xf32>, tensor<8x3x2xf32>)
          outs(%out : tensor<2x8x4xf32>) -> tensor<2x8x4xf32>
        return
      }

  conv_2d_nhwc_hwcf:
    extends: [Window2D, MultiplyAdd]
    class: Conv2DNhwcHwcf
    summary: Convolves an NHWC input with a filter laid out as HWCF.
    let:
      maps: >-
        window_maps("(n, oh, ow, f, kh, kw, c) ->
        (n, oh + kh, ow + kw, c), (kh, kw, c, f), (n, oh, ow, f)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x8x3xf32>, %b: tensor<2x2x3x8xf32>, %out: tensor<2x4x4x8xf32>) {
        %0 = linalg.conv_2d_nhwc_hwcf {strides = dense<2> : tensor<2xi64>}
          ins(%a, %b : tensor<2x8x8x3xf32>, tensor<2x2x3x8xf32>)
          outs(%out : tensor<2x4x4x8xf32>) -> tensor<2x4x4x8xf32>
        return
      }

  conv_2d_nhwc_fhwc:
    extends: [Window2D, MultiplyAdd]
    class: Conv2DNhwcFhwc
    summary: Convolves an NHWC input with a filter laid out as FHWC.
    let:
      maps: >-
        window_maps("(n, oh, ow, f, kh, kw, c) ->
        (n, oh + kh, ow + kw, c), (f, kh, kw, c), (n, oh, ow, f)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x8x3xf32>, %b: tensor<8x2x2x3xf32>, %out: tensor<2x4x4x8xf32>) {
        %0 = linalg.conv_2d_nhwc_fhwc {strides = dense<2> : tensor<2xi64>}
          ins(%a, %b : tensor<2x8x8x3xf32>, tensor<8x2x2x3xf32>)
          outs(%out : tensor<2x4x4x8xf32>) -> tensor<2x4x4x8xf32>
        return
      }

  conv_2d_nhwc_hwcf_q:
    extends: [Window2D, Quantized]
    class: Conv2DNhwcHwcfQ
    summary: Convolves an NHWC input with a filter laid out as HWCF, less their zero points.
    let:
      maps: >-
        window_maps("(n, oh, ow, f, kh, kw, c) ->
        (n, oh + kh, ow + kw, c), (kh, kw, c, f), (), (), (n, oh, ow, f)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x8x3xi8>, %b: tensor<2x2x3x8xi8>, %c: i32, %d: i32, %out: tensor<2x4x4x8xi32>) {
        %0 = linalg.conv_2d_nhwc_hwcf_q {strides = dense<2> : tensor<2xi64>}
          ins(%a, %b, %c, %d : tensor<2x8x8x3xi8>, tensor<2x2x3x8xi8>, i32, i32)
          outs(%out : tensor<2x4x4x8xi32>) -> tensor<2x4x4x8xi32>
        return
      }

  conv_2d_nhwc_fhwc_q:
    extends: [Window2D, Quantized]
    class: Conv2DNhwcFhwcQ
    summary: Convolves an NHWC input with a filter laid out as FHWC, less their zero points.
    let:
      maps: >-
        window_maps("(n, oh, ow, f, kh, kw, c) ->
        (n, oh + kh, ow + kw, c), (f, kh, kw, c), (), (), (n, oh, ow, f)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x8x3xi8>, %b: tensor<8x2x2x3xi8>, %c: i32, %d: i32, %out: tensor<2x4x4x8xi32>) {
        %0 = linalg.conv_2d_nhwc_fhwc_q {strides = dense<2> : tensor<2xi64>}
          ins(%a, %b, %c, %d : tensor<2x8x8x3xi8>, tensor<8x2x2x3xi8>, i32, i32)
          outs(%out : tensor<2x4x4x8xi32>) -> tensor<2x4x4x8xi32>
        return
      }

  conv_2d_nchw_fchw_q:
    extends: [Window2D, Quantized]
    class: Conv2DNchwFchwQ
    summary: Convolves an NCHW input with a filter laid out as FCHW, less their zero points.
    let:
      maps: >-
        window_maps("(n, f, oh, ow, c, kh, kw) ->
        (n, c, oh + kh, ow + kw), (f, c, kh, kw), (), (), (n, f, oh, ow)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x3x8x8xi8>, %b: tensor<8x3x2x2xi8>, %c: i32, %d: i32, %out: tensor<2x8x4x4xi32>) {
        %0 = linalg.conv_2d_nchw_fchw_q {strides = dense<2> : tensor<2xi64>}
          ins(%a, %b, %c, %d : tensor<2x3x8x8xi8>, tensor<8x3x2x2xi8>, i32, i32)
          outs(%out : tensor<2x8x4x4xi32>) -> tensor<2x8x4x4xi32>
        return
      }

  conv_2d_nchw_fchw:
    extends: [Window2D, MultiplyAdd]
    class: Conv2DNchwFchw
    summary: Convolves an NCHW input with a filter laid out as FCHW.
    let:
      maps: >-
        window_maps("(n, f, oh, ow, c, kh, kw) ->
        (n, c, oh + kh, ow + kw), (f, c, kh, kw), (n, f, oh, ow)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x3x8x8xf32>, %b: tensor<8x3x2x2xf32>, %out: tensor<2x8x4x4xf32>) {
        %0 = linalg.conv_2d_nchw_fchw {strides = dense<2> : tensor<2xi64>}
          ins(%a, %b : tensor<2x3x8x8xf32>, tensor<8x3x2x2xf32>)
          outs(%out : tensor<2x8x4x4xf32>) -> tensor<2x8x4x4xf32>
        return
      }

  conv_2d_ngchw_fgchw:
    extends: [Window2D, MultiplyAdd]
    class: Conv2DNgchwFgchw
    summary: Convolves an NGCHW input in groups with a filter laid out as FGCHW.
    let:
      maps: >-
        window_maps("(n, g, f, oh, ow, c, kh, kw) ->
        (n, g, c, oh + kh, ow + kw), (f, g, c, kh, kw), (n, g, f, oh, ow)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x2x3x8x8xf32>, %b: tensor<8x2x3x2x2xf32>, %out: tensor<2x2x8x4x4xf32>) {
        %0 = linalg.conv_2d_ngchw_fgchw {strides = dense<2> : tensor<2xi64>}
          ins(%a, %b : tensor<2x2x3x8x8xf32>, tensor<8x2x3x2x2xf32>)
          outs(%out : tensor<2x2x8x4x4xf32>) -> tensor<2x2x8x4x4xf32>
        return
      }

  conv_2d_ngchw_gfchw:
    extends: [Window2D, MultiplyAdd]
    class: Conv2DNgchwGfchw
    summary: Convolves an NGCHW input in groups with a filter laid out as GFCHW.
    let:
      maps: >-
        window_maps("(n, g, f, oh, ow, c, kh, kw) ->
        (n, g, c, oh + kh, ow + kw), (g, f, c, kh, kw), (n, g, f, oh, ow)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x2x3x8x8xf32>, %b: tensor<2x8x3x2x2xf32>, %out: tensor<2x2x8x4x4xf32>) {
        %0 = linalg.conv_2d_ngchw_gfchw {strides = dense<2> : tensor<2xi64>}
          ins(%a, %b : tensor<2x2x3x8x8xf32>, tensor<2x8x3x2x2xf32>)
          outs(%out : tensor<2x2x8x4x4xf32>) -> tensor<2x2x8x4x4xf32>
        return
      }

  conv_2d_nhwgc_gfhwc:
    extends: [Window2D, MultiplyAdd]
    class: Conv2DNhwgcGfhwc
    summary: Convolves an NHWGC input in groups with a filter laid out as GFHWC.
    let:
      maps: >-
        window_maps("(n, oh, ow, g, f, kh, kw, c) ->
        (n, oh + kh, ow + kw, g, c), (g, f, kh, kw, c), (n, oh, ow, g, f)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x8x2x3xf32>, %b: tensor<2x8x2x2x3xf32>, %out: tensor<2x4x4x2x8xf32>) {
        %0 = linalg.conv_2d_nhwgc_gfhwc {strides = dense<2> : tensor<2xi64>}
          ins(%a, %b : tensor<2x8x8x2x3xf32>, tensor<2x8x2x2x3xf32>)
          outs(%out : tensor<2x4x4x2x8xf32>) -> tensor<2x4x4x2x8xf32>
        return
      }

  conv_2d_nhwgc_gfhwc_q:
    extends: [Window2D, Quantized]
    class: Conv2DNhwgcGfhwcQ
    summary: Convolves an NHWGC input in groups with a filter laid out as GFHWC, less their zero points.
    let:
      maps: >-
        window_maps("(n, oh, ow, g, f, kh, kw, c) ->
        (n, oh + kh, ow + kw, g, c), (g, f, kh, kw, c), (), (), (n, oh, ow, g, f)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x8x2x3xi8>, %b: tensor<2x8x2x2x3xi8>, %c: i32, %d: i32, %out: tensor<2x4x4x2x8xi32>) {
        %0 = linalg.conv_2d_nhwgc_gfhwc_q {strides = dense<2> : tensor<2xi64>}
          ins(%a, %b, %c, %d : tensor<2x8x8x2x3xi8>, tensor<2x8x2x2x3xi8>, i32, i32)
          outs(%out : tensor<2x4x4x2x8xi32>) -> tensor<2x4x4x2x8xi32>
        return
      }

  conv_2d_ngchw_gfchw_q:
    extends: [Window2D, Quantized]
    class: Conv2DNgchwGfchwQ
    summary: Convolves an NGCHW input in groups with a filter laid out as GFCHW, less their zero points.
    let:
      maps: >-
        window_maps("(n, g, f, oh, ow, c, kh, kw) ->
        (n, g, c, oh + kh, ow + kw), (g, f, c, kh, kw), (), (), (n, g, f, oh, ow)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x2x3x8x8xi8>, %b: tensor<2x8x3x2x2xi8>, %c: i32, %d: i32, %out: tensor<2x2x8x4x4xi32>) {
        %0 = linalg.conv_2d_ngchw_gfchw_q {strides = dense<2> : tensor<2xi64>}
          ins(%a, %b, %c, %d : tensor<2x2x3x8x8xi8>, tensor<2x8x3x2x2xi8>, i32, i32)
          outs(%out : tensor<2x2x8x4x4xi32>) -> tensor<2x2x8x4x4xi32>
        return
      }

  conv_3d_ndhwc_dhwcf:
    extends: [Window3D, MultiplyAdd]
    class: Conv3DNdhwcDhwcf
    summary: Convolves an NDHWC input with a filter laid out as DHWCF.
    let:
      maps: >-
        window_maps("(n, od, oh, ow, f, kd, kh, kw, c) ->
        (n, od + kd, oh + kh, ow + kw, c), (kd, kh, kw, c, f), (n, od, oh, ow, f)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x8x8x3xf32>, %b: tensor<2x2x2x3x8xf32>, %out: tensor<2x4x4x4x8xf32>) {
        %0 = linalg.conv_3d_ndhwc_dhwcf {strides = dense<2> : tensor<3xi64>}
          ins(%a, %b : tensor<2x8x8x8x3xf32>, tensor<2x2x2x3x8xf32>)
          outs(%out : tensor<2x4x4x4x8xf32>) -> tensor<2x4x4x4x8xf32>
        return
      }

  conv_3d_ndhwc_dhwcf_q:
    extends: [Window3D, Quantized]
    class: Conv3DNdhwcDhwcfQ
    summary: Convolves an NDHWC input with a filter laid out as DHWCF, less their zero points.
    let:
      maps: >-
        window_maps("(n, od, oh, ow, f, kd, kh, kw, c) ->
        (n, od + kd, oh + kh, ow + kw, c), (kd, kh, kw, c, f), (), (), (n, od, oh, ow, f)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x8x8x3xi8>, %b: tensor<2x2x2x3x8xi8>, %c: i32, %d: i32, %out: tensor<2x4x4x4x8xi32>) {
        %0 = linalg.conv_3d_ndhwc_dhwcf_q {strides = dense<2> : tensor<3xi64>}
          ins(%a, %b, %c, %d : tensor<2x8x8x8x3xi8>, tensor<2x2x2x3x8xi8>, i32, i32)
          outs(%out : tensor<2x4x4x4x8xi32>) -> tensor<2x4x4x4x8xi32>
        return
      }

  conv_3d_ncdhw_fcdhw:
    extends: [Window3D, MultiplyAdd]
    class: Conv3DNcdhwFcdhw
    summary: Convolves an NCDHW input with a filter laid out as FCDHW.
    let:
      maps: >-
        window_maps("(n, f, od, oh, ow, c, kd, kh, kw) ->
        (n, c, od + kd, oh + kh, ow + kw), (f, c, kd, kh, kw), (n, f, od, oh, ow)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x3x8x8x8xf32>, %b: tensor<8x3x2x2x2xf32>, %out: tensor<2x8x4x4x4xf32>) {
        %0 = linalg.conv_3d_ncdhw_fcdhw {strides = dense<2> : tensor<3xi64>}
          ins(%a, %b : tensor<2x3x8x8x8xf32>, tensor<8x3x2x2x2xf32>)
          outs(%out : tensor<2x8x4x4x4xf32>) -> tensor<2x8x4x4x4xf32>
        return
      }
