pack: torch

terms:
  moved-headers:
    TH/TH.h: ATen/ATen.h
    TH/THGeneral.h: ATen/ATen.h
    TH/THBlas.h: ATen/ATen.h
    TH/THMath.h: cmath
    THC/THC.h: ATen/cuda/CUDAContext.h
    THC/THCGeneral.h: ATen/cuda/CUDAContext.h
    THC/THCBlas.h: ATen/cuda/CUDAContext.h
    THC/THCStream.h: ATen/cuda/CUDAContext.h
    THC/THCAtomics.cuh: ATen/cuda/Atomic.cuh
    THC/THCDeviceUtils.cuh: ATen/cuda/DeviceUtils.cuh
    THC/THCApply.cuh: ATen/cuda/CUDAApplyUtils.cuh
    THC/THCNumerics.cuh: ATen/cuda/NumericLimits.cuh
    THC/THCThrustAllocator.cuh: ATen/cuda/ThrustAllocator.h
    THC/THCCachingAllocator.h: c10/cuda/CUDACachingAllocator.h
    THC.h: ATen/cuda/CUDAContext.h
    ATen/cuda/CUDAGuard.h: c10/cuda/CUDAGuard.h
    ATen/cuda/CUDAStream.h: c10/cuda/CUDAStream.h
    ATen/CUDAGeneratorImpl.h: ATen/cuda/CUDAGeneratorImpl.h
    ATen/CUDAGenerator.h: ATen/cuda/CUDAGeneratorImpl.h
    ATen/CPUGenerator.h: ATen/CPUGeneratorImpl.h
    ATen/Error.h: c10/util/Exception.h
    ATen/Half.h: c10/util/Half.h
    ATen/Type.h: ATen/ATen.h
    c10/Half.h: c10/util/Half.h
    c10/Device.h: c10/core/Device.h
    c10/DeviceGuard.h: c10/core/DeviceGuard.h
    torch/tensor.h: torch/types.h

rules:
  - id: torch/headers
    summary: The headers of TH and THC are gone, and others moved
    message: $OLD was removed; include $NEW
    doc: |
      Any other header of TH or THC gives way to ATen's main one. What the file used of it is then
      fixed or reported name by name.
    include: $OLD
    mentions: [TH, THC, ATen, c10, torch]
    where:
      - any:
          - OLD: {in: "{{moved-headers}}", as: NEW}
          - OLD: {regex: '^(?<LIBRARY>THC?)/.*\.(?:h|hpp|cuh|c|cu|cpp)$'}
            LIBRARY: {in: {TH: ATen/ATen.h, THC: ATen/cuda/CUDAContext.h}, as: NEW}
      - not: {included-beside: {header: NEW}}
      - {includes-toolkit-header: true, pytorch-project: true}
    cases:
      - where: {has: {include: $NEW, where: {under-if: false}}}
        fix: ""
      - where: {OLD: [THC/THCAtomics.cuh, THC/THCDeviceUtils.cuh]}
        message: $OLD only leads to $NEW, and not every build of PyTorch has it
        fix: $NEW
      - fix: $NEW
    examples:
      - status: fixable
        before: |
          #include <ATen/ATen.h>
          #include <TH/TH.h>
          #include <THC/THC.h>
          #include <THC/THCAtomics.cuh>
        after: |
          #include <ATen/ATen.h>
          #include <ATen/cuda/CUDAContext.h>
          #include <ATen/cuda/Atomic.cuh>
