# Errors of the linker that a newer toolkit, or the host compiler that it needs, brings about.
pack: cuda13
terms:
  no-abi-namespace: -DTHRUST_DISABLE_ABI_NAMESPACE -DTHRUST_IGNORE_ABI_NAMESPACE_ERROR
  undefined-symbol: "undefined reference to (?:symbol )?[`'](?<SYMBOL>[^']+)'"
  option-for-symbol:
    - '^(?:__cxa_\w+|__gxx_personality_v0|operator (?:new|delete)|std::|vtable for __cxxabiv1).*': -lstdc++
    - '^(?:sqrt|cbrt|pow|exp2?|log(?:2|10)?|a?(?:sin|cos|tan)h?|atan2|sincos|floor|ceil|l?round|fmod|fmax|fmin)f?(?:@.*)?$': -lm
    - '^(?:GOMP|omp)_.*': -lgomp
    - '^(?:__)?cuda[A-Z](?!.*LinkedBinary).*': -lcudart
    - '^(cublas|cufft|curand|cusparse|cusolver|cudnn|nvrtc)[A-Z].*': -l$1
    - '^cu(?:Init|Ctx|Device|Module|Mem|Launch|Stream|Event|Func|GetError).*': -lcuda
    - '^glu[A-Z].*': -lGLU
    - '^glX?[A-Z].*': -lGL
conditions:
  library-defining:
    doc: The well-known library that has the symbol.
    takes: {symbol: SYMBOL}
    binds: LIBRARY
    where:
      - SYMBOL: {replace: "{{option-for-symbol}}", as: OPTION}
      - OPTION: {regex: '^-l(?<LIBRARY>.+)'}
rules:
  - id: cuda13/link-library
    summary: The link lacks a library that it used to get by the way
    message: the link needs -l$LIBRARY after its objects
    doc: |
      The host stubs of kernels now use the C++ runtime, so a program that the C compiler links needs
      `-lstdc++`. Linkers also no longer take symbols from the libraries of a library, and drop a
      library that comes before the objects that use it.
    language: [make, shell]
    error:
      from: linker
      regex: "{{undefined-symbol}}"
      at: build-file
    regex: "{{build-word}}"
    where:
      - library-defining: {symbol: SYMBOL, as: LIBRARY}
      - last-option-for: link
    edits: [{add-item: -l$LIBRARY, after: MATCH}]

  - id: cuda13/link-indirect-library
    summary: The link takes a symbol from a library that only another library names
    message: the linker no longer looks into the libraries of a library; add -l$LIBRARY
    doc: The linker itself says which library has the symbol.
    language: [make, shell]
    error:
      from: linker
      regex: "{{undefined-symbol}}\\n.*/lib(?<LIBRARY>[\\w+-]+)\\.so\\b.*DSO missing"
      at: build-file
    regex: "{{build-word}}"
    where:
      - not: {library-defining: {symbol: SYMBOL, as: KNOWN}}
      - last-option-for: link
    edits: [{add-item: -l$LIBRARY, after: MATCH}]
    examples:
      - status: fixable
        build-output: |
          /usr/bin/ld: sum.o: undefined reference to symbol 'SHA256@@OPENSSL_3.0.0'
          /usr/bin/ld: /lib/libcrypto.so.3: error adding symbols: DSO missing from command line
        before: LDLIBS = -lssl
        after: LDLIBS = -lssl -lcrypto

  - id: cuda13/cmake-link-library
    summary: A CMake target lacks a library that it used to get by the way
    message: the link of $TARGET needs $LIBRARY
    doc: As `cuda13/link-library`, for the libraries that need no folder.
    language: cmake
    error:
      from: linker
      regex: "{{undefined-symbol}}"
      command: 'CMakeFiles/(?<TARGET>[^/ ]+)\.dir/'
    pattern: $ADD($NAME $$$SOURCES)
    where:
      - ADD: {regex: '(?i)^(?:cuda_)?add_(?:executable|library)$'}
      - any: [{NAME: {is: $TARGET}}, {NAME: {regex: '\$'}}]
      - library-defining: {symbol: SYMBOL, as: LIBRARY}
      - LIBRARY: [stdc++, m, gomp, GL, GLU]
    edits:
      - {insert: "set_property(TARGET $NAME APPEND PROPERTY LINK_LIBRARIES $LIBRARY)", after: MATCH}

  - id: cuda13/python-link-library
    summary: A Python extension lacks a library that it used to get by the way
    message: the extension needs the library $LIBRARY
    doc: As `cuda13/link-library`, for an extension that links and then cannot be imported.
    language: python
    error: {regex: 'undefined symbol: (?<SYMBOL>\w+)', command: '-o \S*?(?<MODULE>\w+)\.[\w.-]*so\b'}
    regex: '\blibraries\s*=\s*\[[^][]*?(?<LAST>(?<QUOTE>["''])[\w+.-]+["''])[\s,]*\]'
    where:
      - library-defining: {symbol: SYMBOL, as: LIBRARY}
      - inside: {pattern: ($$$ARGUMENTS), where: {ARGUMENTS: {regex: '\A[^,]*?(?<NAME>\w+)["'']', NAME: {is: $MODULE}}}}
    at: LAST
    edits: [{add-item: $QUOTE$LIBRARY$QUOTE, after: LAST}]
    examples:
      - status: fixable
        path: setup.py
        build-command: gcc -shared sums.o -lcudart -o build/lib/fast/sums.cpython-312-x86_64-linux-gnu.so
        build-output: "ImportError: sums.so: undefined symbol: __gxx_personality_v0"
        before: |
          sums = Extension('fast.sums', ['sums.cu'], libraries=['cudart'])
          names = Extension('fast.names', ['names.c'], libraries=['m'])
        after: |
          sums = Extension('fast.sums', ['sums.cu'], libraries=['cudart', 'stdc++'])
          names = Extension('fast.names', ['names.c'], libraries=['m'])

  - id: cuda13/link-order
    summary: Libraries come before the objects that need them
    message: the linker now drops a library that comes before its users; name $LIBRARIES after the objects
    language: [make, shell]
    error:
      from: linker
      regex: "{{undefined-symbol}}"
      command: '^(?!\S*nvcc ).*? (?<LIBRARIES>-l\S+(?: -l\S+)*) (?:\S+ )*?[^-\s]\S*\.(?:o|a|c|cc|cpp|cxx)(?: (?!-l)\S+)*$'
      at: build-file
    regex: "{{build-word}}"
    where:
      - not: {library-defining: {symbol: SYMBOL, as: LIBRARY}}
      - last-option-for: link
    edits: [{add-item: $LIBRARIES, after: MATCH}]

  - id: cuda13/common-symbols
    summary: A C variable is defined in several units, which gcc 10 no longer merges
    message: several C units define one variable; -fcommon merges them, as gcc did before version 10
    doc: The lasting cure is `extern` in the header, and one definition.
    language: "{{option-languages}}"
    error: {from: linker, regex: "multiple definition of `(?!main')\\w+'", at: build-file}
    regex: ["{{opening-statement}}", "{{build-word}}"]
    where: {any: [{takes-option-for: {tool: c}}, {last-option-for: nvcc, has: {regex: '\.c\b'}}]}
    cases:
      - where: {takes-option-for: {tool: nvcc}, not: {takes-option-for: {tool: c}}}
        edits: [{add-item: -Xcompiler=-fcommon, after: MATCH}]
      - where: {variable-for: {tool: c, as: VARIABLE}}
        edits: [{insert: $VARIABLE += -fcommon, before: MATCH}]
      - where: {statement-for: {tool: c, as: [OPEN, CLOSE]}}
        edits: [{insert: $OPEN-fcommon$CLOSE, after: MATCH}]
    edits: [{add-item: -fcommon, after: MATCH}]

  - id: cuda13/c-inline
    summary: A C function that is only defined inline has no symbol since gcc 5
    message: C99 gives a function that is only defined inline no symbol; -fgnu89-inline does, as gcc did before version 5
    language: "{{option-languages}}"
    error: {from: linker, regex: "undefined reference to `(?<SYMBOL>\\w+)'"}
    regex: ["{{opening-statement}}", "{{build-word}}"]
    where:
      - takes-option-for: {tool: c}
      - has: {scope: tree, language: cuda, paths: ["*.c"], regex: '^inline\b(?!.*\b(?:static|extern)\b)[^;(){}]*\b(?<SYMBOL>\w+)\s*\('}
    cases:
      - where: {variable-for: {tool: c, as: VARIABLE}}
        edits: [{insert: $VARIABLE += -fgnu89-inline, before: MATCH}]
      - where: {statement-for: {tool: c, as: [OPEN, CLOSE]}}
        edits: [{insert: $OPEN-fgnu89-inline$CLOSE, after: MATCH}]
    edits: [{add-item: -fgnu89-inline, after: MATCH}]

  - id: cuda13/thrust-abi-namespace
    summary: A function that takes a Thrust type has different names under nvcc and the host compiler
    message: Thrust now puts the architectures into its names, so the link fails; turn that off, assuming that all CUDA units are built for the same ones
    doc: The namespace keeps apart kernels of libraries that were built for different architectures.
    safety: unsafe
    language: [make, shell, cmake]
    error: {from: linker, regex: '^undefined reference to .*\bthrust::THRUST_\d+_SM_\w+_NS::'}
    regex: ["{{opening-statement}}", "{{build-word}}"]
    where: {any: [{last-option-for: [nvcc, c++]}, {opens-project: true}]}
    cases:
      - where: {last-option-for: [nvcc, c++]}
        edits: [{add-item: "{{no-abi-namespace}}", after: MATCH}]
      - edits: [{insert: "add_definitions({{no-abi-namespace}})", after: MATCH}]

  - id: cuda13/link-no-pie
    summary: An old object cannot go into a position-independent program
    message: an object was built without -fPIE, which gcc now takes for granted; link with -no-pie
    language: [make, shell]
    error: {from: linker, regex: when making a PIE object, at: build-file}
    regex: "{{build-word}}"
    where: {last-option-for: link}
    cases:
      - where: {feeds: nvcc}
        edits: [{add-item: -Xcompiler -no-pie, after: MATCH}]
      - edits: [{add-item: -no-pie, after: MATCH}]
