opgen: 1
dialect: linalg
summary: Convolutions that keep the channels apart.

ops:
  depthwise_conv_1d_nwc_wc:
    extends: [Window1D, MultiplyAdd]
    class: DepthwiseConv1DNwcWc
    summary: Convolves each channel of an NWC input with its own filter, laid out as WC.
    let:
      maps: >-
        window_maps("(n, ow, c, kw) -> (n, ow + kw, c), (kw, c), (n, ow, c)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x3xf32>, %b: tensor<2x3xf32>, %out: tensor<2x4x3xf32>) {
        %0 = linalg.depthwise_conv_1d_nwc_wc {strides = dense<2> : tensor<1xi64>}
          ins(%a, %b : tensor<2x8x3xf32>, tensor<2x3xf32>)
          outs(%out : tensor<2x4x3xf32>) -> tensor<2x4x3xf32>
        return
      }

  depthwise_conv_1d_ncw_cw:
    extends: [Window1D, MultiplyAdd]
    class: DepthwiseConv1DNcwCw
    summary: Convolves each channel of an NCW input with its own filter, laid out as CW.
    let:
      maps: >-
        window_maps("(n, ow, c, kw) -> (n, c, ow + kw), (c, kw), (n, c, ow)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x3x8xf32>, %b: tensor<3x2xf32>, %out: tensor<2x3x4xf32>) {
        %0 = linalg.depthwise_conv_1d_ncw_cw {strides = dense<2> : tensor<1xi64>}
          ins(%a, %b : tensor<2x3x8xf32>, tensor<3x2xf32>)
          outs(%out : tensor<2x3x4xf32>) -> tensor<2x3x4xf32>
        return
      }

  depthwise_conv_1d_nwc_wcm:
    extends: [Window1D, MultiplyAdd]
    class: DepthwiseConv1DNwcWcm
    summary: Convolves each channel of an NWC input with its own M filters, laid out as WCM.
    let:
      maps: >-
        window_maps("(n, ow, c, m, kw) -> (n, ow + kw, c), (kw, c, m), (n, ow, c, m)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x3xf32>, %b: tensor<2x3x3xf32>, %out: tensor<2x4x3x3xf32>) {
        %0 = linalg.depthwise_conv_1d_nwc_wcm {strides = dense<2> : tensor<1xi64>}
          ins(%a, %b : tensor<2x8x3xf32>, tensor<2x3x3xf32>)
          outs(%out : tensor<2x4x3x3xf32>) -> tensor<2x4x3x3xf32>
        return
      }

  depthwise_conv_2d_nhwc_hwc:
    extends: [Window2D, MultiplyAdd]
    class: DepthwiseConv2DNhwcHwc
    summary: Convolves each channel of an NHWC input with its own filter, laid out as HWC.
    let:
      maps: >-
        window_maps("(n, oh, ow, c, kh, kw) ->
        (n, oh + kh, ow + kw, c), (kh, kw, c), (n, oh, ow, c)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x8x3xf32>, %b: tensor<2x2x3xf32>, %out: tensor<2x4x4x3xf32>) {
        %0 = linalg.depthwise_conv_2d_nhwc_hwc {strides = dense<2> : tensor<2xi64>}
          ins(%a, %b : tensor<2x8x8x3xf32>, tensor<2x2x3xf32>)
          outs(%out : tensor<2x4x4x3xf32>) -> tensor<2x4x4x3xf32>
        return
      }

  depthwise_conv_2d_nchw_chw:
    extends: [Window2D, MultiplyAdd]
    class: DepthwiseConv2DNchwChw
    summary: Convolves each channel of an NCHW input with its own filter, laid out as CHW.
    let:
      maps: >-
        window_maps("(n, oh, ow, c, kh, kw) ->
        (n, c, oh + kh, ow + kw), (c, kh, kw), (n, c, oh, ow)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x3x8x8xf32>, %b: tensor<3x2x2xf32>, %out: tensor<2x3x4x4xf32>) {
        %0 = linalg.depthwise_conv_2d_nchw_chw {strides = dense<2> : tensor<2xi64>}
          ins(%a, %b : tensor<2x3x8x8xf32>, tensor<3x2x2xf32>)
          outs(%out : tensor<2x3x4x4xf32>) -> tensor<2x3x4x4xf32>
        return
      }

  depthwise_conv_2d_nhwc_hwc_q:
    extends: [Window2D, Quantized]
    class: DepthwiseConv2DNhwcHwcQ
    summary: Convolves each channel of an NHWC input with its own filter, laid out as HWC, less their zero points.
    let:
      maps: >-
        window_maps("(n, oh, ow, c, kh, kw) ->
        (n, oh + kh, ow + kw, c), (kh, kw, c), (), (), (n, oh, ow, c)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x8x3xi8>, %b: tensor<2x2x3xi8>, %c: i32, %d: i32, %out: tensor<2x4x4x3xi32>) {
        %0 = linalg.depthwise_conv_2d_nhwc_hwc_q {strides = dense<2> : tensor<2xi64>}
          ins(%a, %b, %c, %d : tensor<2x8x8x3xi8>, tensor<2x2x3xi8>, i32, i32)
          outs(%out : tensor<2x4x4x3xi32>) -> tensor<2x4x4x3xi32>
        return
      }

  depthwise_conv_2d_nhwc_hwcm:
    extends: [Window2D, MultiplyAdd]
    class: DepthwiseConv2DNhwcHwcm
    summary: Convolves each channel of an NHWC input with its own M filters, laid out as HWCM.
    let:
      maps: >-
        window_maps("(n, oh, ow, c, m, kh, kw) ->
        (n, oh + kh, ow + kw, c), (kh, kw, c, m), (n, oh, ow, c, m)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x8x3xf32>, %b: tensor<2x2x3x3xf32>, %out: tensor<2x4x4x3x3xf32>) {
        %0 = linalg.depthwise_conv_2d_nhwc_hwcm {strides = dense<2> : tensor<2xi64>}
          ins(%a, %b : tensor<2x8x8x3xf32>, tensor<2x2x3x3xf32>)
          outs(%out : tensor<2x4x4x3x3xf32>) -> tensor<2x4x4x3x3xf32>
        return
      }

  depthwise_conv_2d_nhwc_hwcm_q:
    extends: [Window2D, Quantized]
    class: DepthwiseConv2DNhwcHwcmQ
    summary: Convolves each channel of an NHWC input with its own M filters, laid out as HWCM, less their zero points.
    let:
      maps: >-
        window_maps("(n, oh, ow, c, m, kh, kw) ->
        (n, oh + kh, ow + kw, c), (kh, kw, c, m), (), (), (n, oh, ow, c, m)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x8x3xi8>, %b: tensor<2x2x3x3xi8>, %c: i32, %d: i32, %out: tensor<2x4x4x3x3xi32>) {
        %0 = linalg.depthwise_conv_2d_nhwc_hwcm_q {strides = dense<2> : tensor<2xi64>}
          ins(%a, %b, %c, %d : tensor<2x8x8x3xi8>, tensor<2x2x3x3xi8>, i32, i32)
          outs(%out : tensor<2x4x4x3x3xi32>) -> tensor<2x4x4x3x3xi32>
        return
      }

  depthwise_conv_3d_ndhwc_dhwc:
    extends: [Window3D, MultiplyAdd]
    class: DepthwiseConv3DNdhwcDhwc
    summary: Convolves each channel of an NDHWC input with its own filter, laid out as DHWC.
    let:
      maps: >-
        window_maps("(n, od, oh, ow, kd, kh, kw, c) ->
        (n, od + kd, oh + kh, ow + kw, c), (kd, kh, kw, c), (n, od, oh, ow, c)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x8x8x3xf32>, %b: tensor<2x2x2x3xf32>, %out: tensor<2x4x4x4x3xf32>) {
        %0 = linalg.depthwise_conv_3d_ndhwc_dhwc {strides = dense<2> : tensor<3xi64>}
          ins(%a, %b : tensor<2x8x8x8x3xf32>, tensor<2x2x2x3xf32>)
          outs(%out : tensor<2x4x4x4x3xf32>) -> tensor<2x4x4x4x3xf32>
        return
      }

  depthwise_conv_3d_ncdhw_cdhw:
    extends: [Window3D, MultiplyAdd]
    class: DepthwiseConv3DNcdhwCdhw
    summary: Convolves each channel of an NCDHW input with its own filter, laid out as CDHW.
    let:
      maps: >-
        window_maps("(n, od, oh, ow, kd, kh, kw, c) ->
        (n, c, od + kd, oh + kh, ow + kw), (c, kd, kh, kw), (n, c, od, oh, ow)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x3x8x8x8xf32>, %b: tensor<3x2x2x2xf32>, %out: tensor<2x3x4x4x4xf32>) {
        %0 = linalg.depthwise_conv_3d_ncdhw_cdhw {strides = dense<2> : tensor<3xi64>}
          ins(%a, %b : tensor<2x3x8x8x8xf32>, tensor<3x2x2x2xf32>)
          outs(%out : tensor<2x3x4x4x4xf32>) -> tensor<2x3x4x4x4xf32>
        return
      }

  depthwise_conv_3d_ndhwc_dhwcm:
    extends: [Window3D, MultiplyAdd]
    class: DepthwiseConv3DNdhwcDhwcm
    summary: Convolves each channel of an NDHWC input with its own M filters, laid out as DHWCM.
    let:
      maps: >-
        window_maps("(n, od, oh, ow, m, kd, kh, kw, c) ->
        (n, od + kd, oh + kh, ow + kw, c), (kd, kh, kw, c, m), (n, od, oh, ow, c, m)",
        strides, dilations)
    example: |
      func.func @f(%a: tensor<2x8x8x8x3xf32>, %b: tensor<2x2x2x3x3xf32>, %out: tensor<2x4x4x4x3x3xf32>) {
        %0 = linalg.depthwise_conv_3d_ndhwc_dhwcm {strides = dense<2> : tensor<3xi64>}
          ins(%a, %b : tensor<2x8x8x8x3xf32>, tensor<2x2x2x3x3xf32>)
          outs(%out : tensor<2x4x4x4x3x3xf32>) -> tensor<2x4x4x4x3x3xf32>
        return
      }
