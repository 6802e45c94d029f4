# Code that was written for an older default standard, or for an older compiler.
pack: cuda13
terms:
  status-texts: [cusparseGetErrorString, cusparseGetErrorName, cublasGetStatusString, cublasGetStatusName]
  added-to-std-in-17: [byte, size, data, empty, any, optional, variant, clamp, gcd, lcm, sample, apply, invoke, filesystem, reduce]
  added-to-std-in-11: [hash, array, function, bind, ref, begin, end, next, prev, move, tuple, tie, shuffle, iota, mutex, thread, rank, extent, ratio, isnan, to_string]
  old-standard-for: {c: -std=gnu17, c++: -std=gnu++14, nvcc: -std=c++14}
  library-names: [swap, min, max, abs, round, sign, copy, fill, check, size, clamp, distance]
  names-no-standard: '(?!(?:.* )?--?std[= ])'
conditions:
  tree-includes-cccl:
    where: {has: {scope: tree, language: cuda, include: [thrust/$_, cub/$_], where: {in-tree: false}}}
rules:
  - id: cuda13/old-dialect
    summary: The compiler's default standard has moved past the code
    message: the code was written for an older standard than the compiler's default; give it $OPTION, and check that no other configuration needs a later one
    doc: |
      gcc 11 went to C++17, which has no `throw(T)` and more names in `std`. gcc 15 went to C23, where
      `bool` is a keyword and `f()` takes no arguments. Thrust and CUB need C++17, so their users get
      edits of the source instead.
    safety: unsafe
    language: "{{option-languages}}"
    error:
      - from: compiler
        regex: 'ISO C\+\+17 does not allow(?<THROWS> dynamic exception)?|is forbidden in C\+\+17|exception specifications are not permitted|must be invocable as const'
        command: &any-compiler '{{compiler-program}}{{names-no-standard}}(?<CXX_SOURCE>.*\.(?:cc|cpp|cxx|C)(?: |$))?'
        at: build-file
      - from: compiler
        regex: '^(?:reference to )?[''"](?:{{added-to-std-in-17}})[''"] is ambiguous'
        command: *any-compiler
        at: build-file
      - from: compiler
        regex: "'-std=c23' onwards|; expected 0, have|\\(\\*\\)\\(void\\)' from|with type '[^']*\\(void\\)'|before '(?:bool|true|false|nullptr|constexpr)'"
        command: '^\S*?(?<!nv)(?<PROGRAM>cc|clang)[\d.-]* {{names-no-standard}}(?:.* )?\S+\.c(?: |$)'
        at: build-file
    regex: ["{{opening-statement}}", "{{build-word}}"]
    where:
      - PROGRAM: {in: "{{tool-of-program}}", as: TOOL}
      - takes-option-for: {tool: TOOL}
      - any:
          - {TOOL: c, CXX_SOURCE: {regex: .}, replace: [{'(?s).+': -std=gnu++14}], as: OPTION}
          - TOOL: {in: "{{old-standard-for}}", as: OPTION}
      - not: {TOOL: nvcc, tree-includes-cccl: true}
      - not: {THROWS: {regex: .}, uses-automake: true}
    cases:
      - where: {variable-for: {tool: TOOL, as: VARIABLE}}
        edits: [{insert: $VARIABLE += $OPTION, before: MATCH}]
      - where: {statement-for: {tool: TOOL, as: [OPEN, CLOSE]}}
        edits: [{insert: $OPEN$OPTION$CLOSE, after: MATCH}]
    edits: [{add-item: $OPTION, after: MATCH}]

  - id: cuda13/std-name-clash
    summary: A name of the project is now in std too
    message: there is now a std::$CLASHING; write ::$CLASHING, assuming that the project's own is meant
    doc: A name that came with C++17 is left to `cuda13/old-dialect`, unless Thrust or CUB needs that standard.
    safety: unsafe
    error: {from: compiler, regex: '^(?:reference to )?[''"](?<CLASHING>\w+)[''"] is ambiguous', at: line}
    pattern: ["$NAME:({{added-to-std-in-17}})", "$NAME:({{added-to-std-in-11}})"]
    where:
      - NAME: {is: $CLASHING, declaration: false}
      - not: {follows: {regex: '::'}}
      - any: [{NAME: "{{added-to-std-in-11}}"}, {tree-includes-cccl: true}]
    fix: ::$NAME

  - id: cuda13/cuda-namespace-clash
    summary: Under `using namespace thrust`, `cuda` now names libcu++ too
    message: Thrust now includes libcu++, whose namespace is cuda too; write thrust::cuda::$NAME
    error: {from: compiler, regex: '^(?:reference to )?[''"]cuda[''"] is ambiguous'}
    pattern: cuda::$NAME:(par|par_nosync|tag|vector|pointer|reference|allocator|malloc|free|execution_policy)
    where:
      - not: {follows: {regex: '::'}}
      - has: {scope: unit, pattern: using namespace thrust;}
    fix: thrust::cuda::$NAME

  - id: cuda13/bare-syncthreads
    summary: A barrier is spelt without its underscores, which early toolkits took
    message: the toolkit no longer declares syncthreads; write __syncthreads
    error: {from: compiler, regex: '^identifier "syncthreads" is undefined', at: file}
    pattern: syncthreads()
    fix: __syncthreads()

  - id: cuda13/complex-keyword
    summary: C++ code spells a complex type with the macro of C
    message: <complex.h> no longer defines `complex` for C++; write _Complex, which it stood for
    error: {from: compiler, regex: '^expected '}
    pattern: $_:(float|double) $MACRO:(complex)
    where: {has: {scope: unit, include: complex.h}}
    group: complex
    edits: [{replace: MACRO, with: _Complex}]

  - id: cuda13/standard-asked-for
    summary: A library, such as PyTorch, needs a later standard than the build gives it
    message: a library needs C++$LEVEL; raise the standard, assuming that the other sources allow it
    doc: For `setup.py`, see `torch/standard`.
    safety: unsafe
    language: [make, shell, cmake, meson]
    error:
      from: compiler
      regex: '^#error\b.*?(?|C\+\+(?<LEVEL>14|17|20) or (?:later|higher|newer)|(?:need|requires?(?: at least)?|less than) C\+\+(?<LEVEL>14|17|20)\b)(?!.*DEPRECATED_CPP)'
      at: build-file
    regex:
      - '(?:(?:CXX|CUDA)_STANDARD[ \t]+"?|\b(?:cxx|cuda)_std_|std[= ](?:c|gnu)\+\+)\K(?<YEAR>98|03|0x|11|1y|14|1z|17)\b'
      - "{{opening-statement}}"
    where:
      any:
        - YEAR: [{regex: .}, {not: {is: $LEVEL}}, {any: [{not: ["17", 1z]}, {LEVEL: "20"}]}]
          takes-effect: true
        - opens-project: true
          path: {regex: 'CMakeLists\.txt$'}
          not: {has: {scope: tree, language: cmake, regex: 'CXX_STANDARD\s|cxx_std_\d|std=(?:c|gnu)\+\+'}}
    cases:
      - where: {opens-project: true}
        edits: [{insert: set(CMAKE_CXX_STANDARD $LEVEL), after: MATCH}]
    fix: $LEVEL

  - id: cuda13/pointer-against-zero
    summary: A pointer is ordered against zero, which g++ 11 refuses in every standard
    message: g++ no longer orders a pointer against 0; this test is always true or always false, so say what was meant
    doc: Not even `-fpermissive` takes it. `p > 0` meant `p != 0`, and `p <= 0` meant `p == 0`.
    error:
      from: compiler
      regex: "^ordered comparison of pointer with integer zero|\\*' and 'std::nullptr_t' to binary 'operator[<>]"
      at: line
    pattern: [$POINTER > $ZERO, $POINTER <= $ZERO, $POINTER < $ZERO, $POINTER >= $ZERO]
    where:
      - ZERO: ["0", "NULL", nullptr]
      - any:
          - {directive: none, not: {line: {regex: '(?:[<>]=?\s*(?:0|NULL|nullptr)\b.*){2}'}}}
          - POINTER: {type: {kind: pointer}}
      - POINTER: {precedes: {regex: '(?<ORDER>[<>]=?)'}}
    cases:
      - where: {ORDER: {in: {">": "!=", "<=": "=="}, as: EQUALITY}}
        message: g++ no longer orders a pointer against 0; write $EQUALITY, assuming that this is a test for null
        safety: unsafe
        edits: [{replace: ORDER, with: $EQUALITY}]

  - id: cuda13/constructor-as-type
    summary: X::X stands for the class X
    message: $MATCH names the constructor, which old versions of g++ took for the class
    error:
      from: compiler
      regex: "names the constructor|cannot call constructor|qualified constructor call|type name is not allowed|overloaded function .* is not a type name|expected (?:a )?type.specifier"
      at: line
    pattern: $CLASS:name::$CLASS
    where:
      - any: [{not: {precedes: {regex: '\('}}}, {follows: {regex: '\b(?:new|return|throw)\b|[=(,]'}}]
      - not: {follows: {regex: '\busing\b'}}
      - not: {has: {scope: includes, pattern: "namespace $CLASS {$$$_}"}}
    fix: $CLASS

  - id: cuda13/temporary-stream
    summary: The address is taken of what << makes of a temporary stream
    message: << now leaves a temporary stream an rvalue; flush() gives the lvalue that it used to return
    doc: Before C++11, `static_cast<ostringstream *>(&(ostringstream() << n))->str()` was the way to spell a number.
    error: {from: compiler, regex: 'must be an lvalue|taking address of (?:rvalue|xvalue|temporary)'}
    pattern: ["&($STREAM:(ostringstream|stringstream)() << $$$_)", "&(std::$STREAM:(ostringstream|stringstream)() << $$$_)"]
    where: {STREAM: {precedes: {regex: '(?<EMPTY>\(\s*\))'}}}
    edits: [{replace: EMPTY, with: ().flush()}]
    examples:
      - status: fixable
        build-output: "example.cu(2): error: expression must be an lvalue or a function designator"
        before: |
          #include <sstream>
          std::string text(int n) { return static_cast<std::ostringstream *>(&(std::ostringstream() << n))->str(); }
        after: |
          #include <sstream>
          std::string text(int n) { return static_cast<std::ostringstream *>(&(std::ostringstream().flush() << n))->str(); }

  - id: cuda13/aligned-typedef
    summary: A typedef is aligned beyond its size, so gcc 11 refuses arrays of it
    message: gcc now refuses an array of $TAG, whose size is no multiple of its alignment; align the struct itself, assuming that nothing relies on its size
    doc: Old copies of BLAKE2's reference header do this. The struct grows to a multiple of its alignment.
    safety: unsafe
    error: {from: compiler, regex: 'size of array element.* not a multiple of its alignment|alignment of array elements is greater', at: file}
    pattern: $ALIGN:name($BYTES) typedef struct $TAG:name
    where: {ALIGN: {regex: '(?i)align'}}
    fix: typedef struct $ALIGN($BYTES) $TAG
    examples:
      - status: unsafe
        build-output: "example.cu:3:7: error: size of array element is not a multiple of its alignment"
        before: |
          #define ALIGN(n) __attribute__((aligned(n)))
          ALIGN(64) typedef struct state_ { char bytes[70]; } state;
          state lanes[4];
        after: |
          #define ALIGN(n) __attribute__((aligned(n)))
          typedef struct ALIGN(64) state_ { char bytes[70]; } state;
          state lanes[4];

  - id: cuda13/macro-trips-header
    summary: A macro of the project has the name of something that a header now declares
    message: a header that is now included uses the name $TRIPPING; rename the project's macro; check the code that this build does not compile
    doc: The standard headers, Thrust and CUB include more of each other than they did.
    safety: unsafe
    error:
      from: compiler
      regex: '^macro ["''](?<TRIPPING>{{library-names}})["''] (?:passed|requires) \d'
    pattern: $NAME:({{library-names}})
    where:
      - NAME: {is: $TRIPPING, macro: true}
      - not: {follows: {regex: '::'}}
      - any: [{precedes: {regex: '\('}}, {follows: {regex: '\b(?:ifn?def|undef|defined)\b\s*\(?'}}]
    group: macro $TRIPPING
    fix: ${NAME}_macro

  - id: cuda13/own-shuffle
    summary: A fallback for a shuffle of old GPUs clashes with the toolkit's in the host pass
    message: the host pass takes __CUDA_ARCH__ for 0 and so reads this $NAME, which the toolkit defines there too; keep it to the device
    error: {from: compiler, regex: '^function "(?<CLASHING>__shfl\w*)\(.* has already been defined', at: file}
    regex: '\b(?<NAME>{{shuffles}})\b'
    where:
      - NAME: {is: $CLASHING}
      - defines-globally: {as: DEFINITION}
      - {pass: host, not: {pass: device}}
      - DEFINITION: {whole-lines: true}
    edits: [{replace: DEFINITION, with: "#ifdef __CUDA_ARCH__\n$DEFINITION\n#endif"}]

  - id: cuda13/own-status-text
    summary: A function of the project has a name that a library of the toolkit has since taken
    message: the toolkit now has its own $CLASHING; rename the project's; check the code that this build does not compile
    doc: Projects wrote their own text for a status while cuSPARSE and cuBLAS had none.
    safety: unsafe
    error:
      - {from: compiler, regex: '^more than one instance of (?:overloaded )?function "(?:\w+::)*(?<CLASHING>{{status-texts}})"'}
      - {from: compiler, regex: "^call of overloaded '(?<CLASHING>{{status-texts}})\\(.* is ambiguous"}
    pattern: $NAME:({{status-texts}})
    where:
      - NAME: {is: $CLASHING}
      - not: {follows: {regex: '(?<!\w)::'}}
      - has: {scope: unit, pattern: "$OWN:({{status-texts}})($$$_) { $$$_ }", where: {OWN: {is: $CLASHING}}}
    group: function $CLASHING
    fix: own_$NAME

  - id: cuda13/host-source-under-nvcc
    summary: nvcc gets a C++ source that includes Thrust or CUB
    message: Thrust and CUB of CUDA 13.0 take any file that nvcc passes on for CUDA; hide __NVCC__ from this one, which is plain C++
    doc: The host compiler takes the same file when it is called directly.
    error:
      from: compiler
      regex: "^'__cvta_\\w+' was not declared"
      command: '^\S*nvcc .*?(?<SOURCE>[^\s/]+\.(?:cc|cpp|cxx|C))(?: |$)'
    regex: '^[ \t]*\K#'
    where:
      - path: {regex: '(?<NAME>[^/]+)$'}
      - NAME: {is: $SOURCE}
      - not: {has: {scope: before, regex: '^[ \t]*#'}}
    edits: [{insert: "#ifndef __CUDACC__\n#undef __NVCC__ /* or Thrust and CUB take this file for CUDA */\n#endif", before: MATCH}]

  - id: cuda13/own-nvtx-macros
    summary: A project's stand-ins for NVTX break the real one, which CUB now includes
    message: CUB now includes NVTX, which this macro breaks; CCCL_DISABLE_NVTX keeps it out
    error:
      - {from: compiler, regex: '^macro ["'']nvtx\w+["''] (?:passed|requires) \d', at: unit}
      - {from: compiler, regex: '\bNVTX_(?:DECLSPEC|API)\b|\bnvtx[A-Z]', at: unit}
    regex: '^[ \t]*\K#[ \t]*define[ \t]+nvtx[A-Z]\w*\('
    where:
      - not: {follows: {regex: '#[ \t]*define[ \t]+nvtx[A-Z].*\s*'}}
      - has: {scope: unit, include: [thrust/$_, cub/$_]}
      - not: {has: {pattern: CCCL_DISABLE_NVTX}}
    fix: "#define CCCL_DISABLE_NVTX\n$MATCH"
