opgen: 1
dialect: tosa
summary: What `opgen layers` reports of an op, in `tosa` and in `spirv.Tosa` alike.

interfaces:
  Cost:
    summary: The work that an op does, and where it keeps what training has learned.
    methods:
      macs: {returns: int, default: 0}
      # Each counts towards the parameters if it does not depend on the model's inputs.
      parameter_operands: {returns: "list[value]"}

# A product with padding counts like any other.
bases:
  ConvolutionCost:
    implements:
      Cost:
        macs: product(shape(output)) * product(shape(weight)[1:])
        parameter_operands: "[weight, bias]"

  DepthwiseCost:
    implements:
      Cost:
        macs: product(shape(output)) * KH * KW
        parameter_operands: "[weight, bias]"

  TransposedCost:
    implements:
      Cost:
        macs: product(shape(input)) * OC * KH * KW
        parameter_operands: "[weight, bias]"

  # A bias or a scale that stands as a layer of its own.
  ElementwiseCost:
    implements:
      Cost: {parameter_operands: "[input1, input2]"}

  EmbeddingCost:
    implements:
      Cost: {parameter_operands: "[values]"}
