opgen: 1
dialect: bufferization
summary: Ops that stand between tensors and memrefs.
description: Ops for programs that are on their way from tensors to memrefs.
hooks: opgen.hooks.bufferization
verify_attribute: verify_attribute

bases:
  Promising:
    extends: tensor.Strict
    attributes: {restrict: Unit, writable: Unit}

ops:
  alloc_tensor:
    extends: tensor.Strict
    summary: Makes a tensor that will get a buffer of its own, perhaps filled with a copy.
    attributes:
      memory_space: Optional[Any]
    operands:
      dynamic_sizes: Variadic[index]
      copy: Optional[type(result)]
      size_hint: Optional[index]
    where:
      - check: len(dynamic_sizes) == (0 if len(copy) > 0 else count_dynamic(shape(result)))
        message: each dynamic size needs one operand, unless a copy gives them all
    results: {result: tensor.Ranked}
    infer:
      result: {hook: infer_alloc_tensor}
    format: >-
      `(` $dynamic_sizes `)` (`copy` `(` $copy^ `)`)? (`size_hint` `` `=` `` $size_hint^)?
      `` custom<Properties>($memory_space) attr-dict `:` type($result)
    example: |
      func.func @f(%n: index) {
        %0 = bufferization.alloc_tensor(%n) : tensor<?x4xf32>
        %1 = bufferization.alloc_tensor() copy(%0) : tensor<?x4xf32>
        return
      }

  dealloc_tensor:
    summary: Frees the buffer of a tensor.
    operands: {source: tensor}
    format: >-
      $source attr-dict `:` type($source)
    example: |
      func.func @f(%t: tensor<4xf32>) {
        bufferization.dealloc_tensor %t : tensor<4xf32>
        return
      }

  to_tensor:
    extends: Promising
    summary: Gives the contents of a memref as a tensor.
    operands:
      buffer: memref[T, ...]
    results:
      result: tensor[T, ...]
    effects: [read(buffer)]
    infer:
      result: {hook: infer_to_tensor}
    verify: verify_same_shape
    format: >-
      $buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict
      `:` type($buffer) `to` type($result)
    example: |
      func.func @f(%m: memref<4x?xf32>) {
        %0 = bufferization.to_tensor %m restrict : memref<4x?xf32> to tensor<4x?xf32>
        return
      }

  to_buffer:
    extends: tensor.Pure
    summary: Gives the memref that will hold a tensor.
    attributes: {read_only: Unit}
    operands:
      source: tensor[T, ...]
    results:
      buffer: memref[T, ...]
    infer:
      buffer: {hook: infer_to_buffer}
    verify: verify_same_shape
    format: >-
      $source (`read_only` $read_only^)? attr-dict `:` type($source) `to` type($buffer)
    example: |
      func.func @f(%t: tensor<4xf32>) {
        %0 = bufferization.to_buffer %t read_only : tensor<4xf32> to memref<4xf32>
        return
      }

  materialize_in_destination:
    extends: Promising
    summary: Demands that a tensor end up in a given memref, or in the buffer of another tensor.
    operands:
      source: tensor[T, ...]
      dest: tensor[T, ...] | memref[T, ...]
    where:
      - check: is_known(rank(source)) == is_known(rank(dest)) and shape(source) == shape(dest)
        message: the shapes must agree, apart from dynamic sizes
      - check: writable if dest in memref else not (writable or restrict)
        message: a memref must be marked writable, and a tensor takes no mark
    results:
      outputs: Variadic[*[type(dest) for _ in range(0 if dest in memref else 1)]]
    effects: [write(dest)]
    format: >-
      $source `in` (`restrict` $restrict^)? (`writable` $writable^)? $dest attr-dict
      `:` functional-type(operands, results)
    example: |
      func.func @f(%t: tensor<4xf32>, %other: tensor<?xf32>, %m: memref<4xf32>) {
        %0 = bufferization.materialize_in_destination %t in %other
            : (tensor<4xf32>, tensor<?xf32>) -> tensor<?xf32>
        bufferization.materialize_in_destination %t in writable %m
            : (tensor<4xf32>, memref<4xf32>) -> ()
        return
      }

  clone:
    summary: Copies a memref into new memory.
    operands: {input: memref}
    results: {output: memref}
    effects: [read(input), allocate(output), write(output)]
    infer:
      output: {hook: infer_clone}
    format: >-
      $input attr-dict `:` type($input) `to` type($output)
    example: |
      func.func @f(%m: memref<4xf32>) {
        %0 = bufferization.clone %m : memref<4xf32> to memref<4xf32>
        return
      }

  dealloc:
    summary: Frees each memref whose condition holds, unless a retained one shares its memory.
    operands:
      memrefs: Variadic[memref]
      conditions: Variadic[i1]
      retained: Variadic[memref]
    where:
      - len(conditions) == len(memrefs)
    results:
      updated_conditions: Variadic[*[i1 for _ in retained]]
    format: >-
      (` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)?
      (`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict
    example: |
      func.func @f(%a: memref<4xf32>, %owned: i1, %b: memref<?xf32>) {
        %0 = bufferization.dealloc (%a : memref<4xf32>) if (%owned) retain (%b : memref<?xf32>)
        return
      }
