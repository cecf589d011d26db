opgen: 1
dialect: spirv
summary: The attributes that describe a module's target and interface.
verify_attribute: verify_attribute

enums:
  ClientApi:
    mnemonic: client_api
    cases: [Metal, OpenCL, Vulkan, WebGPU, Unknown]
  Vendor:
    mnemonic: vendor
    cases: [AMD, Apple, ARM, Imagination, Intel, NVIDIA, Qualcomm, SwiftShader, Unknown]
  DeviceType:
    mnemonic: device_type
    cases: [CPU, DiscreteGPU, IntegratedGPU, Other, Unknown]
  LinkageType:
    mnemonic: linkage_type
    cases: {Export: 0, Import: 1, LinkOnceODR: 2, Weak: 3}

attributes:
  Vce:
    mnemonic: vce
    summary: A SPIR-V version, with capabilities and extensions.
    parameters:
      version: Version
      capabilities: List[Capability]
      extensions: List[Extension]
    format: >-
      `<` $version `,` `[` $capabilities `]` `,` `[` $extensions `]` `>`

  InterfaceVarAbi:
    mnemonic: interface_var_abi
    summary: Where an argument or a result is bound.
    parameters:
      descriptor_set: Int
      binding: Int
      storage_class: Optional[StorageClass]
    where:
      - 0 <= descriptor_set < 1 << 32
      - 0 <= binding < 1 << 32
    format: >-
      `<` `(` $descriptor_set `,` $binding `)` (`,` $storage_class^)? `>`

  EntryPointAbi:
    mnemonic: entry_point_abi
    summary: How a compute function is launched.
    parameters:
      workgroup_size: Optional[Attribute]
      subgroup_size: Optional[Int]
      target_width: Optional[Int]
    # The sizes are an `array<i32: ...>` that is written as a plain list.
    parse: parse_entry_point_abi
    print: print_entry_point_abi

  Linkage:
    mnemonic: linkage_attributes
    summary: The name under which a variable is imported or exported.
    parameters:
      linkage_name: Str
      linkage_type: LinkageType
    format: >-
      `<` `linkage_name` `=` $linkage_name `,` `linkage_type` `=` ` ` `<` $linkage_type `>` `>`

  ResourceLimits:
    mnemonic: resource_limits
    summary: The limits of a device.
    parameters:
      max_compute_shared_memory_size: Int = 16384
      max_compute_workgroup_invocations: Int = 128
      max_compute_workgroup_size: 'Attribute = "[128 : i32, 128 : i32, 64 : i32]"'
      subgroup_size: Int = 32
      min_subgroup_size: Optional[Int]
      max_subgroup_size: Optional[Int]
      cooperative_matrix_properties_khr: Optional[Attribute]
      cooperative_matrix_properties_nv: Optional[Attribute]

  TargetEnv:
    mnemonic: target_env
    summary: What the device that will run a module offers.
    parameters:
      triple: Vce
      limits: ResourceLimits
      api: ClientApi = Unknown
      vendor: Vendor = Unknown
      device_type: DeviceType = Unknown
      device_id: Optional[Int]
    # Its optional parts all start with a comma, which no format can tell apart.
    parse: parse_target_env
    print: print_target_env
