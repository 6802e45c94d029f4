pack: cudnn

rules:
  - id: cudnn/versioned-name
    summary: Calls with a version in their name lost it
    message: $MATCH was removed; $NEW takes the same arguments
    doc: A cuDNN release offered the next one's form of a call under a suffix, which that one dropped.
    rename:
      cudnnSetConvolution2dDescriptor_v5: cudnnSetConvolution2dDescriptor
      cudnnGetConvolution2dDescriptor_v5: cudnnGetConvolution2dDescriptor
      cudnnSetFilter4dDescriptor_v4: cudnnSetFilter4dDescriptor
      cudnnGetFilter4dDescriptor_v4: cudnnGetFilter4dDescriptor
      cudnnSetFilterNdDescriptor_v4: cudnnSetFilterNdDescriptor
      cudnnGetFilterNdDescriptor_v4: cudnnGetFilterNdDescriptor
      cudnnSetPooling2dDescriptor_v4: cudnnSetPooling2dDescriptor
      cudnnGetPooling2dDescriptor_v4: cudnnGetPooling2dDescriptor
      cudnnSetPoolingNdDescriptor_v4: cudnnSetPoolingNdDescriptor
      cudnnGetPoolingNdDescriptor_v4: cudnnGetPoolingNdDescriptor
      cudnnActivationForward_v4: cudnnActivationForward
      cudnnActivationBackward_v4: cudnnActivationBackward
      cudnnSetConvolutionNdDescriptor_v3: cudnnSetConvolutionNdDescriptor
      cudnnGetConvolutionNdDescriptor_v3: cudnnGetConvolutionNdDescriptor
      cudnnConvolutionBackwardData_v3: cudnnConvolutionBackwardData
      cudnnConvolutionBackwardFilter_v3: cudnnConvolutionBackwardFilter
      cudnnAddTensor_v3: cudnnAddTensor
    where: {library-name: true}
    examples:
      - status: fixable
        before: |
          #include <cudnn.h>
          auto describe = cudnnSetConvolution2dDescriptor_v5;
        after: |
          #include <cudnn.h>
          auto describe = cudnnSetConvolution2dDescriptor;

  - id: cudnn/compute-type
    summary: A convolution's descriptor needs the type to compute in
    message: $NAME needs a compute type since cuDNN 6; pass CUDNN_DATA_FLOAT, assuming that the tensors are not double
    doc: |
      cuDNN 5 computed in the type of the tensors. `CUDNN_DATA_FLOAT` serves `float` and half
      precision; for `double`, write `CUDNN_DATA_DOUBLE`.
    safety: unsafe
    pattern: $NAME:(cudnnSetConvolution2dDescriptor|cudnnSetConvolution2dDescriptor_v4)($_, $_, $_, $_, $_, $_, $_, $MODE)
    where: {library-name: true}
    edits:
      - {replace: NAME, with: cudnnSetConvolution2dDescriptor}
      - {add-item: CUDNN_DATA_FLOAT, after: MODE}
    examples:
      - status: unsafe
        before: |
          #include <cudnn.h>
          void describe(cudnnConvolutionDescriptor_t c) {
            cudnnSetConvolution2dDescriptor(c, 1, 1, 1, 1, 1, 1, CUDNN_CONVOLUTION);
          }
        after: |
          #include <cudnn.h>
          void describe(cudnnConvolutionDescriptor_t c) {
            cudnnSetConvolution2dDescriptor(c, 1, 1, 1, 1, 1, 1, CUDNN_CONVOLUTION, CUDNN_DATA_FLOAT);
          }

  - id: cudnn/version-number
    summary: The version number has another digit
    message: cuDNN 9.1 is 90100, so $MATCH is no longer the major version
    doc: |
      `CUDNN_MAJOR`, `CUDNN_MINOR` and `CUDNN_PATCHLEVEL` give the parts in every version, and
      `cudnnGetProperty` gives those of the library that is loaded. Where the result may be compared
      with the loaded library's version, both sides must change together, so it is only reported.
    pattern: [CUDNN_VERSION / 1000, cudnnGetVersion() / 1000]
    where:
      # Code that knows of the new digit has another branch for it.
      not: {has: {scope: function, pattern: "10000"}}
    cases:
      - where:
          is: CUDNN_VERSION / 1000
          not: {follows: ["*", /, "%"]}
          any:
            - precedes: {regex: '(?:[<>]=?|[=!]=)\s*\d\b'}
            - not: {has: {scope: tree, pattern: cudnnGetVersion}}
        fix: CUDNN_MAJOR
    examples:
      - status: fixable
        before: |
          #include <cudnn.h>
          int major = CUDNN_VERSION / 1000;
        after: |
          #include <cudnn.h>
          int major = CUDNN_MAJOR;

  - id: cudnn/composed-version
    summary: A version number is put together as before cuDNN 9
    message: cuDNN 9.1 is 90100, so this sum no longer equals CUDNN_VERSION; use that macro, assuming that it is meant
    safety: unsafe
    pattern: CUDNN_MAJOR * 1000 + CUDNN_MINOR * 100 + CUDNN_PATCHLEVEL
    where:
      line: {contains: "$_:(cudnnGetVersion|CUDNN_VERSION)"}
      not: {any: [{directive: define}, {guard: {has-word: CUDNN_MAJOR}}]}
    fix: CUDNN_VERSION
    examples:
      - status: unsafe
        before: |
          #include <cudnn.h>
          bool same() { return cudnnGetVersion() == CUDNN_MAJOR * 1000 + CUDNN_MINOR * 100 + CUDNN_PATCHLEVEL; }
        after: |
          #include <cudnn.h>
          bool same() { return cudnnGetVersion() == CUDNN_VERSION; }
      - keep: |
          #include <cudnn.h>
          bool recent() { return CUDNN_MAJOR * 1000 + CUDNN_MINOR * 100 + CUDNN_PATCHLEVEL >= 7600; }

  - id: cudnn/version-header
    summary: The version macros moved to cudnn_version.h
    message: since cuDNN 8, CUDNN_MAJOR is defined in cudnn_version.h and not in cudnn.h
    doc: |
      A build file that searches the text of `cudnn.h` for the version finds none. It is left alone
      if it knows of `cudnn_version.h` already.
    language: cmake
    pattern: [file(READ $$$_), file(STRINGS $$$_)]
    where:
      - contains: {regex: '(?<HEADER>\bcudnn\.h)\b'}
      - has: {regex: '\bCUDNN_MAJOR\b'}
      - not: {has: {regex: cudnn_version}}
    edits: [{replace: HEADER, with: cudnn_version.h}]
    examples:
      - status: fixable
        before: |
          find_path(CUDNN_DIR cudnn.h)
          file(READ "${CUDNN_DIR}/cudnn.h" TEXT)
          string(REGEX MATCH "define CUDNN_MAJOR +([0-9]+)" _ "${TEXT}")
        after: |
          find_path(CUDNN_DIR cudnn.h)
          file(READ "${CUDNN_DIR}/cudnn_version.h" TEXT)
          string(REGEX MATCH "define CUDNN_MAJOR +([0-9]+)" _ "${TEXT}")

  - id: cudnn/version-header-in-script
    summary: A script looks for the version macros in cudnn.h
    message: since cuDNN 8, CUDNN_MAJOR is defined in cudnn_version.h and not in cudnn.h
    doc: |
      It is fixed where one command names both the header and a version macro. Elsewhere the same
      name may serve to find the library too, so it is only reported.
    language: text
    paths: [Makefile*, makefile*, GNUmakefile, "*.mk", "*.sh", configure, configure.ac, "*.py", "*.bzl"]
    regex: '\bcudnn\.h\b'
    mentions: [CUDNN_MAJOR]
    where:
      not: {any: [{has: {regex: cudnn_version\w*\.h}}, {line: {regex: '^\s*#|#\s*include|\bsed\s+-i'}}]}
    cases:
      - where: {line: {regex: 'CUDNN_(?:MAJOR|MINOR|PATCHLEVEL)'}}
        fix: cudnn_version.h
    examples:
      - status: fixable
        path: Makefile
        before: |
          MAJOR := $(shell grep 'define CUDNN_MAJOR' $(CUDNN)/include/cudnn.h | cut -d' ' -f3)
        after: |
          MAJOR := $(shell grep 'define CUDNN_MAJOR' $(CUDNN)/include/cudnn_version.h | cut -d' ' -f3)
