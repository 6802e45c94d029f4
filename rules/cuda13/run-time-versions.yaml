# Code that builds, and then takes a new GPU or a new version for an old or an unknown one.
pack: cuda13
terms:
  # The major version that a system with CUDA 13 has.
  newest-major-of:
    {__CUDACC_VER_MAJOR__: 13, CUDA_MAJOR: 13, CUDA_VERSION_MAJOR: 13, CUDAToolkit_VERSION_MAJOR: 13,
     CUBLAS_VER_MAJOR: 13, NPP_VER_MAJOR: 13, NPP_VERSION_MAJOR: 13, CUSPARSE_VER_MAJOR: 12, CUFFT_VER_MAJOR: 12,
     CUSOLVER_VER_MAJOR: 12, NV_TENSORRT_MAJOR: 10, CUDNN_MAJOR: 9, THRUST_MAJOR_VERSION: 3, CUB_MAJOR_VERSION: 3,
     CCCL_MAJOR_VERSION: 3, NCCL_MAJOR: 2, TORCH_MAJOR: 2, TORCH_VERSION_MAJOR: 2}
  minor-macros:
    [__CUDACC_VER_MINOR__, CUDA_MINOR, CUDA_VERSION_MINOR, CUDAToolkit_VERSION_MINOR, CUBLAS_VER_MINOR, NPP_VER_MINOR,
     NPP_VERSION_MINOR, CUSPARSE_VER_MINOR, CUFFT_VER_MINOR, CUSOLVER_VER_MINOR, NV_TENSORRT_MINOR, CUDNN_MINOR,
     THRUST_MINOR_VERSION, CUB_MINOR_VERSION, CCCL_MINOR_VERSION, NCCL_MINOR, TORCH_MINOR, TORCH_VERSION_MINOR]
  majors-before:
    "13": 1 2 3 4 5 6 7 8 9 10 11 12
    "12": 1 2 3 4 5 6 7 8 9 10 11
    "10": 1 2 3 4 5 6 7 8 9
    "9": 1 2 3 4 5 6 7 8
    "3": 1 2
    "2": 0 1
  capability-sources: [cudaDeviceProp, cudaDevAttrComputeCapabilityMinor, cuDeviceComputeCapability, CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR]
  todays-cores: >-
    {0x75, 64}, {0x80, 64}, {0x86, 128}, {0x87, 128}, {0x89, 128}, {0x90, 128}, {0xa0, 128},
    {0xa3, 128}, {0xb0, 128}, {0xc0, 128}, {0xc1, 128}
  todays-names: >-
    {0x75, "Turing"}, {0x80, "Ampere"}, {0x86, "Ampere"}, {0x87, "Ampere"}, {0x89, "Ada"},
    {0x90, "Hopper"}, {0xa0, "Blackwell"}, {0xa3, "Blackwell"}, {0xb0, "Blackwell"},
    {0xc0, "Blackwell"}, {0xc1, "Blackwell"}

conditions:
  orders-by-minor:
    doc: The file has a < or > after something with "minor" in its name. Most that ask for a GPU only test it for equality.
    where: {has: {region: uncommented, regex: '(?i)minor(?:(?!&&|\|\|)[^;{}])*?(?<![<-])[<>](?!<)'}}

  excludes-minor-zero:
    doc: The name holds a minor version, and 0 is below what it is compared with. Gives the operator.
    takes: {name: MINOR, number: NUMBER}
    binds: ORDER
    where:
      - MINOR: {regex: '(?i)minor', precedes: {regex: '(?<ORDER>[<>]=?)'}}
      - any: [{NUMBER: {at-least: 1}}, {NUMBER: "0", ORDER: ">"}]

  outgrown-version:
    doc: The name holds the major version of the toolkit or a library, which has passed the number.
    takes: {name: MAJOR, number: NUMBER}
    where:
      - MAJOR: {in: "{{newest-major-of}}", as: NEWEST}
      - NEWEST: {in: "{{majors-before}}", as: OLDER}
      - OLDER: {has-word: $NUMBER}

  outgrown-capability:
    doc: The name holds the major part of a compute capability, and there are GPUs above the number.
    takes: {name: MAJOR, number: NUMBER}
    where:
      - NUMBER: {below: 12}
      - MAJOR: {regex: '(?i)(?:^|[.>]|sm_?|cc_?|cap\w*|compute\w*)major$'}
      - directive: [none, define]
      - has: {scope: function, pattern: "$_:({{capability-sources}})"}

  later-majors-tested-apart:
    doc: Another test, beside this one or before it, takes the higher major versions.
    takes: {name: MAJOR, number: NUMBER}
    where:
      any:
        - inside: {pattern: $_ || $_, where: {contains: $MAJOR > $_}}
        - inside: {pattern: $_ || $_, where: {contains: {pattern: $MAJOR >= $OTHER, where: {not: {OTHER: {is: $NUMBER}}}}}}
        - has: {scope: function, pattern: $MAJOR > $_}
        - guard: {has-word: $MAJOR, regex: '^else|=='}
        - condition: {has-word: $MAJOR, regex: '^else|=='}

rules:
  - id: cuda13/minor-version-test
    summary: A test compares the minor version apart from the major one
    message: this test of $MINOR also applies to later major versions, whose minor starts again at 0; check that the code for new versions works
    doc: |
      `major >= 3 && minor >= 5` is false for 9.0. This covers the compute capability, and the version
      macros of the toolkit, its libraries, TensorRT, NCCL and PyTorch.
    safety: unsafe
    mentions: &asks-for-minor [["{{minor-macros}}", "{{capability-sources}}"], ["*minor", "*Minor", "*_MINOR*"]]
    pattern:
      - $MAJOR >= $A && $MINOR >= $B
      - $MAJOR >= $A && $MINOR > $B
      - ($MAJOR >= $A) && ($MINOR >= $B)
      - ($MAJOR >= $A) && ($MINOR > $B)
      - $OTHERS && $MAJOR >= $A && $MINOR >= $B
      - $OTHERS && ($MAJOR >= $A) && ($MINOR >= $B)
      - $MAJOR < $A || $MINOR < $B
      - ($MAJOR < $A) || ($MINOR < $B)
      - $MINOR >= $B && $MAJOR >= $A
      - $MINOR < $B || $MAJOR < $A
    where:
      - orders-by-minor: true
      - excludes-minor-zero: {name: MINOR, number: B, as: ORDER}
      - any: [{outgrown-version: {name: MAJOR, number: A}}, {outgrown-capability: {name: MAJOR, number: A}}]
      - not: {later-majors-tested-apart: {name: MAJOR, number: A}}
    cases:
      - where: {ORDER: <}
        fix: $MAJOR < $A || ($MAJOR == $A && $MINOR < $B)
      - where: {OTHERS: {regex: .}}
        fix: $OTHERS && ($MAJOR > $A || ($MAJOR == $A && $MINOR >= $B))
    fix: $MAJOR > $A || ($MAJOR == $A && $MINOR $ORDER $B)

  - id: cuda13/minor-version-above
    summary: A test for a later major version also asks for a minor one
    message: this is false for a later major version whose $MINOR is low; compare whole versions
    doc: The author of `major > 6 && minor > 0` may have meant 6.1 or 7.1, so there is no fix.
    mentions: *asks-for-minor
    pattern:
      - $MAJOR > $A && $MINOR >= $B
      - $MAJOR > $A && $MINOR > $B
      - ($MAJOR > $A) && ($MINOR >= $B)
      - ($MAJOR > $A) && ($MINOR > $B)
    where:
      - orders-by-minor: true
      - excludes-minor-zero: {name: MINOR, number: B, as: ORDER}
      - any:
          - {A: {below: 11}, outgrown-capability: {name: MAJOR, number: A}}
          # The test is right while the next major version is the newest.
          - MAJOR: {in: "{{newest-major-of}}", as: NEWEST}
            NEWEST: {in: "{{majors-before}}", as: OLDER}
            OLDER: {replace: {'\d+$': ''}, as: MUCH_OLDER}
            MUCH_OLDER: {has-word: $A}
      - not: {inside: $_ || $_}

  - id: cuda13/minor-version-in-build
    summary: A build file compares the minor version apart from the major one
    message: this test of $MINOR also applies to later major versions, whose minor starts again at 0; compare whole versions
    language: [cmake, python]
    regex:
      - '\b(?<MAJOR>\w+_MAJOR)\}?"?\s+GREATER(?:_EQUAL)?\s+"?(?<A>\d+)"?\)?\s+AND\s+\(?"?(?:\$\{)?(?<MINOR>\w+_MINOR)\}?"?\s+GREATER(?!_EQUAL\s+"?0)'
      - '\b(?<MAJOR>\w+_MAJOR)\s*>=?\s*(?<A>\d+)\)?\s+and\s+\(?(?<MINOR>\w+_MINOR)\s*>(?!=\s*0)'
    mentions: "{{minor-macros}}"
    where:
      - outgrown-version: {name: MAJOR, number: A}
      - not: {line: {regex: '\b(?:OR|or)\b'}}
      - not: {condition: {regex: '^else .*_MAJOR'}}

  - id: cuda13/architecture-table
    summary: A table of cores or names for each architecture ends before today's GPUs
    message: this table ends at $LAST, so a newer GPU is not found in it; add today's; check what the program does with a GPU that is still missing
    doc: |
      The table is the one of NVIDIA's samples, with rows such as `{0x35, 192}`. One whose function falls
      back on its last row stays, since the program still runs.
    safety: unsafe
    mentions: [["0x21", "0x30", "0x35", "0x50"], ["192", "48", "128", Kepler, Maxwell]]
    regex: '\{\s*(?<LAST>0x[2-9]\d)\s*,\s*(?<VALUE>\d+|"\w+")\s*\}'
    where:
      - not: {precedes: {regex: ',\s*\{\s*0x'}}
      - inside:
          pattern: "= {$$$ROWS}"
          where:
            ROWS:
              - any:
                  - contains: {pattern: ["{0x21, 48}", "{0x30, 192}", "{0x35, 192}", "{0x50, 128}"]}
                  - contains: {pattern: ['{0x30, "Kepler"}', '{0x35, "Kepler"}', '{0x50, "Maxwell"}']}
              - not: {regex: '\b0x(?:[aAcC]0|1[02]0)\b'}
      - not: {has: {scope: function, pattern: "$_[$_ - 1]"}}
      - any:
          - {VALUE: {regex: '^"'}, LAST: {replace: [{'.+': '$0 {{todays-names}}'}], as: TABLE}}
          - {LAST: {replace: [{'.+': '$0 {{todays-cores}}'}], as: TABLE}}
      # Drop the rows up to the last one that the table has.
      - TABLE: {replace: [{'^(\w+) (?:.*\{\1, [^}]*\}, )?': ''}], as: MISSING}
    edits: [{add-item: $MISSING, after: MATCH}]

  - id: cuda13/cores-by-major
    summary: The cores of a GPU are chosen by a major version, and the choice ends before today's GPUs
    message: this knows no GPU from Hopper on; those have 128 cores in each multiprocessor
    mentions: [[major, ccMajor, smMajor], ["192", "*Cores*", "*cores*"]]
    pattern: ["switch ($MAJOR) {$$$CASES}", "$TABLE:name[$MAJOR]"]
    where:
      - MAJOR: {regex: '(?i)major$'}
      - any:
          - CASES: [{regex: '\b192\b'}, {not: {regex: '\bcase\s+(?:9|10|12)\s*:'}}, {not: {regex: '(?s)default\s*:[^:]*\b128\b'}}]
          - TABLE: {regex: '(?i)cores'}
            has: {pattern: "$TABLE[$$$_] = {$$$ROWS}", where: {ROWS: {items: {below: 10}}}}
            not: {has: {scope: function, pattern: [$MAJOR > $_, $MAJOR < $_, $MAJOR <= $_]}}
    at: MAJOR
    cases:
      # Kepler's arm shows how this switch gives its result.
      - where:
          CASES:
            contains: {regex: '(?:\bbreak\s*;|\breturn\b[^;]*;|\{)\s*\K(?<KEPLER>case 3\s*:)\s*(?<GIVES>return 192\s*;|[^;:{}]+= *192\s*;\s*break\s*;|[^;:{}=]+= *[\w.>-]+ *\* *192\s*;\s*break\s*;)'}
          GIVES: {replace: [{'\b192\b': "128"}, {'\s*\n\s*': " "}], as: TODAYS}
        safety: unsafe
        message: this knows no GPU from Hopper on; give those their 128 cores in each multiprocessor; check what Turing and Ampere get
        edits: [{replace: KEPLER, with: "case 9: case 10: case 11: case 12: $TODAYS\n$KEPLER"}]
