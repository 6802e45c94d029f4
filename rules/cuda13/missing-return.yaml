pack: cuda13

rules:
  - id: cuda13/missing-return
    summary: A host function that returns a value can run off its end
    message: $NAME can reach its end without a return, which gcc 8 and later compile into a crash; return a value there
    doc: |
      Older compilers returned whatever a register held. The gcc that CUDA 13 needs takes the place
      to be unreachable in C++, and runs on into other code, also where no caller uses the value.
      The fix returns zero where all calls in sight drop the result. The rule looks at functions
      that start in the first column and have an indented body, in sources of C++ and CUDA.
    safety: unsafe
    paths: ["*.cu", "*.cuh", "*.cpp", "*.cc", "*.cxx"]
    # The look-ahead only spares the usual function, which has a return at its top level, from being modelled.
    # It stops at the next line that is not indented, so that it reads each line once.
    regex: '(?x) ^(?=\w)(?:(?:static|inline|extern(?:\ "C")?|__host__|__attribute__\(\(\w+\)\))\s+)*+
      (?<TYPE>(?:(?:unsigned|signed|long|short|int|char|float|double|bool|size_t|u?int\d+_t|cudaError_t)\s+)++|\w+\s*\*\s*)
      (?:\w+::)*+(?!main\b)(?<NAME>\w++)(?=\s*\([^;{}]*+(?<BODY>\{.*+\n(?:[\ \t]*+\n)*+(?=(?<INDENT>[\ \t]*+))(?:(?![\w}]|\k<INDENT>return\b).*+\n)*+\}))'
    where:
      - any: [{not: {BODY: {contains: return}}}, {is-maintained: false}]
      - NAME: {falls-off: {as: LAST, marked-as: host}}
      # Where every caller uses the value, the end was never reached in a program that worked.
      # Nor was it in a project that already has such a gcc.
      - LAST:
          any:
            - {callers: {statement: true}, is-maintained: false}
            - not: {has: {scope: function, pattern: return}}
      # A macro from a header that is not in sight, such as Py_RETURN_NONE.
      - LAST: {not: {regex: '(?:RETURN|THROW|UNREACHABLE|NOT_?IMPL)\w*\s*(?:\([^;]*\))?\s*;\z'}}
      - dialect: [cuda, c++]
      - TYPE: {replace: [{'^bool\s+$': 'false'}, {'^cudaError_t\s+$': cudaSuccess}, {'^.*[\s*]$': '0'}], as: ZERO}
    at: NAME
    cases:
      - where:
          - LAST: [{not: {is: "}"}}, {not: {has: {scope: function, pattern: return}}}]
          - has: {scope: unit, pattern: "pthread_create($_, $_, $START, $_)", where: {START: {has-word: $NAME}}}
        message: $NAME can reach its end without a return, which gcc 8 and later compile into a crash; return $ZERO, assuming that nobody reads this thread's result
        edits: [{insert: return $ZERO;, after: LAST}]
      # After a block, no caller can have got a value of use from a register.
      - where: {LAST: [{regex: '(?s).\}\z'}, {not: {has: {scope: function, pattern: return}}}, {callers: {statement: false}}]}
        message: $NAME has no return, which gcc 8 and later compile into a crash; return $ZERO, assuming that its callers ignore the value
        edits: [{insert: return $ZERO;, after: LAST}]
      - where: {LAST: [{not: {is: "}"}}, {not: {callers: {statement: false}}}]}
        message: $NAME can reach its end without a return, which gcc 8 and later compile into a crash; return $ZERO, assuming that no caller out of sight uses the result
        edits: [{insert: return $ZERO;, after: LAST}]
