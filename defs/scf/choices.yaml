opgen: 1
dialect: scf
summary: Ops that run a region at most once, and the terminator that most regions share.
description: Structured control flow, in which loops and choices are ops with regions.
hooks: opgen.hooks.scf

bases:
  Structured:
    traits: [recursive_effects]
    results:
      outputs: Variadic[AnyType]

ops:
  yield:
    summary: Ends a region, and hands values to the op around it.
    traits: [pure, terminator]
    parent: [execute_region, for, if, index_switch, while]
    operands:
      values: Variadic[AnyType]
    format: >-
      attr-dict ($values^ `:` type($values))?
    example: |
      func.func @f(%a: f32, %b: i8) {
        %0:2 = scf.execute_region -> (f32, i8) {
          scf.yield %a, %b : f32, i8
        }
        return
      }

  if:
    extends: Structured
    summary: Runs one of two regions; the second may have no block if there are no results.
    traits: [no_region_arguments]
    operands: {condition: i1}
    regions:
      then_region: {blocks: one, terminator: yield}
      else_region: {blocks: at_most_one, terminator: yield}
    control_flow:
      - {to: [then_region, else_region]}
      - {from: then_region, to: [results]}
      - {from: else_region, to: [results]}
    format: >-
      $condition (`->` parenthesized-types($outputs)^)? $then_region
      `` custom<Else>($else_region) attr-dict
    example: |
      func.func @f(%c: i1, %a: f32, %b: f32) {
        %0 = scf.if %c -> (f32) {
          scf.yield %a : f32
        } else {
          scf.yield %b : f32
        }
        return
      }

  index_switch:
    extends: Structured
    summary: Runs the region of the case that equals an index, or else the default.
    traits: [strict_properties, no_region_arguments]
    attributes:
      cases: DenseArray[I64]
    operands: {selector: index}
    regions:
      default_region: {blocks: one, terminator: yield}
      case_regions: {blocks: one, variadic: true}
    control_flow:
      - {to: [default_region, case_regions]}
      - {from: default_region, to: [results]}
      - {from: case_regions, to: [results]}
    verify: verify_index_switch
    format: >-
      $selector attr-dict (`->` type($outputs)^)? custom<Cases>($cases, $case_regions) `\n`
      `` `default` $default_region
    example: |
      func.func @f(%i: index, %a: f32, %b: f32) {
        %0 = scf.index_switch %i -> f32
        case 2 {
          scf.yield %a : f32
        }
        case 7 {
          scf.yield %b : f32
        }
        default {
          scf.yield %b : f32
        }
        return
      }

  execute_region:
    extends: Structured
    summary: Runs a region once, which lets several blocks stand where only one may.
    traits: [no_region_arguments]
    attributes: {no_inline: Unit}
    regions:
      body: {blocks: at_least_one}
    control_flow:
      - {to: [body]}
      - {from: body, to: [results]}
    format: >-
      (`->` type-list($outputs)^)? (`no_inline` $no_inline^)? $body attr-dict
    example: |
      func.func @f(%a: f32) {
        %0 = scf.execute_region -> f32 no_inline {
          cf.br ^last
        ^last:
          scf.yield %a : f32
        }
        return
      }
