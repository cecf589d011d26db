"""SPIR-V's names for numbers, so that an error can say what it met.

In each list a number starts a run of names. Other vendors' go by their numbers.
"""

from __future__ import annotations

_INSTRUCTIONS = """
0 Nop Undef SourceContinued Source SourceExtension Name MemberName String Line 10
Extension ExtInstImport ExtInst 14 MemoryModel EntryPoint ExecutionMode Capability 19
TypeVoid TypeBool TypeInt TypeFloat TypeVector TypeMatrix TypeImage TypeSampler
TypeSampledImage TypeArray TypeRuntimeArray TypeStruct TypeOpaque TypePointer
TypeFunction TypeEvent TypeDeviceEvent TypeReserveId TypeQueue TypePipe
TypeForwardPointer 41 ConstantTrue ConstantFalse Constant ConstantComposite
ConstantSampler ConstantNull 48 SpecConstantTrue SpecConstantFalse SpecConstant
SpecConstantComposite SpecConstantOp 54 Function FunctionParameter FunctionEnd
FunctionCall 59 Variable ImageTexelPointer Load Store CopyMemory CopyMemorySized
AccessChain InBoundsAccessChain PtrAccessChain ArrayLength GenericPtrMemSemantics
InBoundsPtrAccessChain Decorate MemberDecorate DecorationGroup GroupDecorate
GroupMemberDecorate 77 VectorExtractDynamic VectorInsertDynamic VectorShuffle
CompositeConstruct CompositeExtract CompositeInsert CopyObject Transpose 86 SampledImage
ImageSampleImplicitLod ImageSampleExplicitLod ImageSampleDrefImplicitLod
ImageSampleDrefExplicitLod ImageSampleProjImplicitLod ImageSampleProjExplicitLod
ImageSampleProjDrefImplicitLod ImageSampleProjDrefExplicitLod ImageFetch ImageGather
ImageDrefGather ImageRead ImageWrite Image ImageQueryFormat ImageQueryOrder
ImageQuerySizeLod ImageQuerySize ImageQueryLod ImageQueryLevels ImageQuerySamples 109
ConvertFToU ConvertFToS ConvertSToF ConvertUToF UConvert SConvert FConvert QuantizeToF16
ConvertPtrToU SatConvertSToU SatConvertUToS ConvertUToPtr PtrCastToGeneric
GenericCastToPtr GenericCastToPtrExplicit Bitcast 126 SNegate FNegate IAdd FAdd ISub
FSub IMul FMul UDiv SDiv FDiv UMod SRem SMod FRem FMod VectorTimesScalar
MatrixTimesScalar VectorTimesMatrix MatrixTimesVector MatrixTimesMatrix OuterProduct Dot
IAddCarry ISubBorrow UMulExtended SMulExtended 154 Any All IsNan IsInf IsFinite IsNormal
SignBitSet LessOrGreater Ordered Unordered LogicalEqual LogicalNotEqual LogicalOr
LogicalAnd LogicalNot Select IEqual INotEqual UGreaterThan SGreaterThan
UGreaterThanEqual SGreaterThanEqual ULessThan SLessThan ULessThanEqual SLessThanEqual
FOrdEqual FUnordEqual FOrdNotEqual FUnordNotEqual FOrdLessThan FUnordLessThan
FOrdGreaterThan FUnordGreaterThan FOrdLessThanEqual FUnordLessThanEqual
FOrdGreaterThanEqual FUnordGreaterThanEqual 194 ShiftRightLogical ShiftRightArithmetic
ShiftLeftLogical BitwiseOr BitwiseXor BitwiseAnd Not BitFieldInsert BitFieldSExtract
BitFieldUExtract BitReverse BitCount 207 DPdx DPdy Fwidth DPdxFine DPdyFine FwidthFine
DPdxCoarse DPdyCoarse FwidthCoarse 218 EmitVertex EndPrimitive EmitStreamVertex
EndStreamPrimitive 224 ControlBarrier MemoryBarrier 227 AtomicLoad AtomicStore
AtomicExchange AtomicCompareExchange AtomicCompareExchangeWeak AtomicIIncrement
AtomicIDecrement AtomicIAdd AtomicISub AtomicSMin AtomicUMin AtomicSMax AtomicUMax
AtomicAnd AtomicOr AtomicXor 245 Phi LoopMerge SelectionMerge Label Branch
BranchConditional Switch Kill Return ReturnValue Unreachable LifetimeStart LifetimeStop
259 GroupAsyncCopy GroupWaitEvents GroupAll GroupAny GroupBroadcast GroupIAdd GroupFAdd
GroupFMin GroupUMin GroupSMin GroupFMax GroupUMax GroupSMax 274 ReadPipe WritePipe
ReservedReadPipe ReservedWritePipe ReserveReadPipePackets ReserveWritePipePackets
CommitReadPipe CommitWritePipe IsValidReserveId GetNumPipePackets GetMaxPipePackets
GroupReserveReadPipePackets GroupReserveWritePipePackets GroupCommitReadPipe
GroupCommitWritePipe 291 EnqueueMarker EnqueueKernel GetKernelNDrangeSubGroupCount
GetKernelNDrangeMaxSubGroupSize GetKernelWorkGroupSize
GetKernelPreferredWorkGroupSizeMultiple RetainEvent ReleaseEvent CreateUserEvent
IsValidEvent SetUserEventStatus CaptureEventProfilingInfo GetDefaultQueue BuildNDRange
ImageSparseSampleImplicitLod ImageSparseSampleExplicitLod
ImageSparseSampleDrefImplicitLod ImageSparseSampleDrefExplicitLod
ImageSparseSampleProjImplicitLod ImageSparseSampleProjExplicitLod
ImageSparseSampleProjDrefImplicitLod ImageSparseSampleProjDrefExplicitLod
ImageSparseFetch ImageSparseGather ImageSparseDrefGather ImageSparseTexelsResident
NoLine AtomicFlagTestAndSet AtomicFlagClear ImageSparseRead SizeOf TypePipeStorage
ConstantPipeStorage CreatePipeFromPipeStorage GetKernelLocalSizeForSubgroupCount
GetKernelMaxNumSubgroups TypeNamedBarrier NamedBarrierInitialize MemoryNamedBarrier
ModuleProcessed ExecutionModeId DecorateId GroupNonUniformElect GroupNonUniformAll
GroupNonUniformAny GroupNonUniformAllEqual GroupNonUniformBroadcast
GroupNonUniformBroadcastFirst GroupNonUniformBallot GroupNonUniformInverseBallot
GroupNonUniformBallotBitExtract GroupNonUniformBallotBitCount
GroupNonUniformBallotFindLSB GroupNonUniformBallotFindMSB GroupNonUniformShuffle
GroupNonUniformShuffleXor GroupNonUniformShuffleUp GroupNonUniformShuffleDown
GroupNonUniformIAdd GroupNonUniformFAdd GroupNonUniformIMul GroupNonUniformFMul
GroupNonUniformSMin GroupNonUniformUMin GroupNonUniformFMin GroupNonUniformSMax
GroupNonUniformUMax GroupNonUniformFMax GroupNonUniformBitwiseAnd
GroupNonUniformBitwiseOr GroupNonUniformBitwiseXor GroupNonUniformLogicalAnd
GroupNonUniformLogicalOr GroupNonUniformLogicalXor GroupNonUniformQuadBroadcast
GroupNonUniformQuadSwap 400 CopyLogical PtrEqual PtrNotEqual PtrDiff 4163 TypeTensorARM
TensorReadARM TensorWriteARM TensorQuerySizeARM 4181 GraphConstantARM GraphEntryPointARM
GraphARM GraphInputARM GraphSetOutputARM GraphEndARM 4190 TypeGraphARM 4461
ConstantCompositeReplicateEXT SpecConstantCompositeReplicateEXT
CompositeConstructReplicateEXT
"""

_DECORATIONS = """
0 RelaxedPrecision SpecId Block BufferBlock RowMajor ColMajor ArrayStride MatrixStride
GLSLShared GLSLPacked CPacked BuiltIn 13 NoPerspective Flat Patch Centroid Sample
Invariant Restrict Aliased Volatile Constant Coherent NonWritable NonReadable Uniform
UniformId SaturatedConversion Stream Location Component Index Binding DescriptorSet
Offset XfbBuffer XfbStride FuncParamAttr FPRoundingMode FPFastMathMode LinkageAttributes
NoContraction InputAttachmentIndex Alignment MaxByteOffset AlignmentId MaxByteOffsetId
"""


def instruction_name(opcode: int) -> str:
    name = _find(_INSTRUCTIONS, opcode)
    return f"Op{name}" if name else f"the instruction with opcode {opcode}"


def decoration_name(number: int) -> str:
    return f"decoration {_find(_DECORATIONS, number) or number}"


def _find(runs: str, wanted: int) -> str | None:
    number = 0
    for word in runs.split():
        if word.isdigit():
            number = int(word)
        elif number == wanted:
            return word
        else:
            number += 1
    return None
