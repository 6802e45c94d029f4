# Headers that others no longer include by the way.
pack: cuda13
terms:
  c-header-of-name:
    {int8_t: stdint, int16_t: stdint, int32_t: stdint, int64_t: stdint, uint8_t: stdint, uint16_t: stdint,
     uint32_t: stdint, uint64_t: stdint, intptr_t: stdint, uintptr_t: stdint, uintmax_t: stdint,
     intmax_t: stdint, uint_fast32_t: stdint, uint_fast64_t: stdint, UINT32_MAX: stdint, UINT64_MAX: stdint,
     INT32_MAX: stdint, INT64_MAX: stdint, SIZE_MAX: stdint, size_t: stddef, ptrdiff_t: stddef,
     offsetof: stddef, 'NULL': stddef, printf: stdio, fprintf: stdio, sprintf: stdio, snprintf: stdio,
     sscanf: stdio, fscanf: stdio, puts: stdio, fopen: stdio, fclose: stdio, fflush: stdio, perror: stdio,
     getchar: stdio, FILE: stdio, stderr: stdio, stdout: stdio, EOF: stdio, malloc: stdlib, calloc: stdlib,
     realloc: stdlib, free: stdlib, exit: stdlib, abort: stdlib, atoi: stdlib, atol: stdlib, atof: stdlib,
     strtol: stdlib, strtod: stdlib, rand: stdlib, srand: stdlib, qsort: stdlib, getenv: stdlib,
     EXIT_FAILURE: stdlib, EXIT_SUCCESS: stdlib, RAND_MAX: stdlib, memcpy: string, memmove: string,
     memset: string, memcmp: string, strlen: string, strcmp: string, strncmp: string, strcpy: string,
     strncpy: string, strcat: string, strchr: string, strstr: string, strtok: string, strerror: string,
     sqrt: math, sqrtf: math, pow: math, powf: math, exp: math, log: math, log2: math, fabs: math,
     floor: math, ceil: math, sin: math, cos: math, isnan: math, isinf: math, M_PI: math, INT_MAX: limits,
     INT_MIN: limits, UINT_MAX: limits, LONG_MAX: limits, ULONG_MAX: limits, LLONG_MAX: limits,
     ULLONG_MAX: limits, USHRT_MAX: limits, CHAR_BIT: limits, PATH_MAX: limits, FLT_MAX: float,
     FLT_MIN: float, FLT_EPSILON: float, DBL_MAX: float, DBL_MIN: float, DBL_EPSILON: float, assert: assert,
     time: time, clock: time, CLOCKS_PER_SEC: time, errno: errno, va_start: stdarg, va_end: stdarg,
     isdigit: ctype, isspace: ctype, tolower: ctype, toupper: ctype, getopt: unistd, optarg: unistd,
     sleep: unistd, usleep: unistd, getpid: unistd, access: unistd, unlink: unistd, sysconf: unistd,
     gethostname: unistd, gettimeofday: sys/time, timeval: sys/time, uint: sys/types, ushort: sys/types,
     ulong: sys/types, cudaError_t: cuda_runtime, cudaStream_t: cuda_runtime, cudaEvent_t: cuda_runtime,
     cudaSuccess: cuda_runtime, dim3: cuda_runtime}
  cxx-header-of-name:
    {sort: algorithm, stable_sort: algorithm, find: algorithm, find_if: algorithm, count: algorithm,
     count_if: algorithm, for_each: algorithm, transform: algorithm, generate: algorithm, copy: algorithm,
     fill: algorithm, reverse: algorithm, unique: algorithm, shuffle: algorithm, random_shuffle: algorithm,
     min_element: algorithm, max_element: algorithm, lower_bound: algorithm, upper_bound: algorithm,
     remove_if: algorithm, all_of: algorithm, any_of: algorithm, equal: algorithm, array: array,
     atomic: atomic, bitset: bitset, chrono: chrono, ifstream: fstream, ofstream: fstream, fstream: fstream,
     function: functional, bind: functional, mem_fn: functional, setw: iomanip, setprecision: iomanip,
     setfill: iomanip, cout: iostream, cerr: iostream, cin: iostream, endl: iostream, back_inserter: iterator,
     ostream_iterator: iterator, numeric_limits: limits, list: list, map: map, unique_ptr: memory,
     shared_ptr: memory, make_unique: memory, make_shared: memory, mutex: mutex, lock_guard: mutex,
     unique_lock: mutex, accumulate: numeric, iota: numeric, partial_sum: numeric, inner_product: numeric,
     optional: optional, mt19937: random, random_device: random, default_random_engine: random,
     uniform_int_distribution: random, uniform_real_distribution: random, normal_distribution: random,
     set: set, stringstream: sstream, ostringstream: sstream, istringstream: sstream,
     runtime_error: stdexcept, logic_error: stdexcept, invalid_argument: stdexcept, out_of_range: stdexcept,
     length_error: stdexcept, string: string, to_string: string, stoi: string, thread: thread,
     this_thread: thread, tuple: tuple, make_tuple: tuple, tie: tuple, unordered_map: unordered_map,
     exchange: utility, vector: vector}
conditions:
  header-declaring:
    doc: The standard or Thrust header that declares a name; `named` is the one that gcc suggests.
    takes: {name: NAME, scope: SCOPE, named: NAMED}
    binds: HEADER
    where:
      any:
        - NAMED: {regex: ., as: HEADER}
        - SCOPE: {is: boost, replace: [{boost: <boost/next_prior.hpp>}], as: HEADER}
        - SCOPE: thrust
          NAME: {in: "{{thrust-header-of}}", as: STEM}
          STEM: {replace: [{'^\w+_iterator$': iterator/$0}, {'.+': <thrust/$0.h>}], as: HEADER}
        - SCOPE: std
          NAME: {in: "{{c-header-of-name}}", as: STEM}
          STEM: {regex: '^(?!unistd|sys/|cuda)', replace: [{'.+': <c$0>}], as: HEADER}
        - NAME: {in: "{{c-header-of-name}}", as: STEM}
          STEM: {replace: [{'.+': <$0.h>}], as: HEADER}
        - any: [{SCOPE: std}, {has: {scope: includes, pattern: using namespace std;}}]
          NAME: {in: "{{cxx-header-of-name}}", as: STEM}
          STEM: {replace: [{'.+': <$0>}], as: HEADER}
rules:
  - id: cuda13/include-for-error
    summary: The compiler misses a name whose header used to come in through another
    message: the compiler misses $MISSING; include $HEADER
    doc: |
      The headers of gcc and of the toolkit include less with each version. This covers the common
      names of C, C++, POSIX and Thrust, `boost::next`, and any for which gcc names the header itself.
    error:
      - from: compiler
        at: line
        regex: "^implicit declaration of function '(?<MISSING>\\w+)'(?s:.*)note: include '(?<NAMED><.+?>)'"
      - from: compiler
        at: line
        regex: "^'(?<MISSING>\\w+)' (?:is not a member of|in namespace) '(?<SCOPE>std|thrust)'(?s:.*is defined in header '(?<NAMED><.+?>)')?"
      - {from: compiler, at: line, regex: "^'(?<MISSING>next|prior)' is not a member of '(?<SCOPE>boost)'"}
      - from: compiler
        at: line
        regex: '^namespace "(?<SCOPE>std|thrust)" has no member(?: class)? "(?<MISSING>\w+)"'
      - from: compiler
        at: line
        regex: "^(?:identifier |unknown type name |implicit declaration of function )?['\"](?:(?<SCOPE>std)::)?(?<MISSING>\\w+)['\"](?: is undefined| was not declared| has not been declared| does not name a type| undeclared|$|;| \\[)"
      - from: compiler
        at: line
        regex: "^(?=.*incomplete type).*?['\"](?:const )?(?<SCOPE>std)::(?:__cxx11::)?(?:basic_)?(?<MISSING>\\w+)"
    # The name itself may stand in a macro that the line uses.
    regex: '^[ \t]*\K\S'
    where:
      header-declaring: {name: MISSING, scope: SCOPE, named: NAMED, as: HEADER}
    includes: [$HEADER]

  - id: cuda13/include-own-header
    summary: A template calls a function of the project before any header has declared it
    message: nvcc now looks $MISSING up where a template is defined; include $HEADER, assuming that this is the one meant
    doc: Older versions waited until the template was used, by when another file had included the header.
    safety: unsafe
    error: &not-yet-declared
      - {from: compiler, at: line, regex: '^identifier "(?<MISSING>\w+)" is undefined$'}
      - {from: compiler, at: line, regex: "^there are no arguments to '(?<MISSING>\\w+)' that depend"}
    pattern: $NAME
    where:
      - NAME: {is: $MISSING}
      - path: {as: HERE}
      - has:
          scope: tree
          paths: ["*.h", "*.hh", "*.hpp", "*.cuh"]
          pattern: $DECLARED($$$_)
          where: {DECLARED: {is: $MISSING, declaration: true}, path: [{not: {is: $HERE}}, {as: HEADER}]}
    includes: [$HEADER]

  - id: cuda13/declare-before-use
    summary: A template calls a function that its file defines further down
    message: nvcc now looks $MISSING up where a template is defined; declare it first, assuming that the one below is meant
    doc: Older versions waited until the template was used. Default arguments are left to you.
    safety: unsafe
    error: *not-yet-declared
    pattern: $NAME
    where:
      - NAME: {is: $MISSING}
      - function: {regex: '^\w+$', as: CALLER}
      - has:
          scope: after
          pattern: $DEFINED:name($$$_)
          where:
            DEFINED: [{is: $MISSING}, {not: {enclosed-by: {regex: '^(?:class|function) '}}}, {defines: {regex: '\A(?<HEAD>[^{=#]*\))\s*\{'}}]
      - has:
          scope: before
          pattern: $OUTER:name($$$_)
          where:
            OUTER: [{is: $CALLER}, {not: {enclosed-by: {regex: '^class '}}}, {defines: [{contains: {pattern: $USED:name, where: {USED: {is: $MISSING}}}}, {as: USER}]}]
    edits: [{replace: USER, with: "$HEAD;\n\n$USER"}]

  - id: cuda13/cccl-folder-for-error
    summary: The host compiler misses Thrust, CUB or libcu++, and no build file names the toolkit's include folder
    message: CUDA 13 moved <$MISSING> to include/cccl, which only nvcc adds by itself
    doc: |
      This is for a build in which `cuda13/cccl-include-path` finds no folder to add it beside, as
      when FindCUDA supplies that. With CUDA 12 the folder does not exist, which compilers ignore.
    language: [make, cmake]
    error:
      from: compiler
      regex: '^(?<MISSING>(?:thrust|cub|cuda/std)/\S+): No such file'
      command: '^(?!\S*nvcc )'
      at: build-file
    regex: ['^[ \t]*(?i:find_package)\s*\(\s*CUDA(?<MODERN>Toolkit)?(?=[\s)])', "{{build-word}}"]
    where:
      any: [{regex: '\A\s*(?i:find_package)\s*\(\s*CUDA'}, {last-option-for: c++}]
    cases:
      - where: {last-option-for: c++}
        edits: [{add-item: -I$TOOLKIT/include/cccl, after: MATCH}]
      - where: {MODERN: Toolkit}
        edits: [{insert: 'include_directories(SYSTEM ${CUDAToolkit_TARGET_DIR}/include/cccl)', after: MATCH}]
      - edits: [{insert: 'include_directories(SYSTEM $${CUDA_TOOLKIT_INCLUDE}/cccl)', after: MATCH}]
