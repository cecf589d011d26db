opgen: 1
dialect: spirv
summary: Rewrites for drivers that lack ops on four i8 packed in an i32, lowest byte first.

sets:
  I8x4: ["vector[i8, 4]"]
  I32x4: ["vector[i32, 4]"]

fragments:
  splat:
    arguments: {word: value}
    result: CompositeConstruct[I32x4]([word, word, word, word])

  unpack_signed:
    summary: Moves each byte to the top of its lane, then down again with its sign.
    arguments: {word: value}
    let:
      tops: ShiftLeftLogical(splat(word), Constant[I32x4](value=[24, 16, 8, 0]))
    result: ShiftRightArithmetic(tops, Constant[I32x4](value=24))

  unpack_unsigned:
    summary: Moves each byte to the bottom of its lane, and clears the rest.
    arguments: {word: value}
    let:
      bottoms: ShiftRightLogical(splat(word), Constant[I32x4](value=[0, 8, 16, 24]))
    result: BitwiseAnd(bottoms, Constant[I32x4](value=255))

  add_lanes:
    arguments: {lanes: value}
    let:
      lane: >-
        [CompositeExtract(lanes, indices=[i]) for i in range(4)]
    result: IAdd(IAdd(IAdd(lane[0], lane[1]), lane[2]), lane[3])

  pack:
    summary: Keeps each lane's low byte. Shifted apart, the bytes add up without carries.
    arguments: {lanes: value}
    let:
      bottoms: BitwiseAnd(lanes, Constant[I32x4](value=255))
    result: add_lanes(ShiftLeftLogical(bottoms, Constant[I32x4](value=[0, 8, 16, 24])))

rewrites:
  polyfill-dot-4x8:
    summary: Packed dot products as shifts, masks, a multiply and adds.
    rules:
      signed_dot:
        match: SDot[i32](a[i32], b, format="PackedVectorFormat4x8Bit")
        replace: add_lanes(IMul(unpack_signed(a), unpack_signed(b)))
      unsigned_dot:
        match: UDot[i32](a[i32], b, format="PackedVectorFormat4x8Bit")
        replace: add_lanes(IMul(unpack_unsigned(a), unpack_unsigned(b)))

  polyfill-pack-4x8:
    summary: Packing and unpacking without a vector of i8 in between.
    rules:
      signed_pack:
        match: Bitcast[i32](SConvert[I8x4](lanes[I32x4]))
        replace: pack(lanes)
      unsigned_pack:
        match: Bitcast[i32](UConvert[I8x4](lanes[I32x4]))
        replace: pack(lanes)
      signed_unpack:
        match: SConvert[I32x4](Bitcast[I8x4](word[i32]))
        replace: unpack_signed(word)
      unsigned_unpack:
        match: UConvert[I32x4](Bitcast[I8x4](word[i32]))
        replace: unpack_unsigned(word)
