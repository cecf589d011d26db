"""The pass `tosa-to-spirv`: what its rules cannot say, and the order of its steps."""
