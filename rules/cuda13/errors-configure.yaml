# What stops CMake 4, a configure script or a setup.py before anything is compiled.
pack: cuda13
rules:
  - id: cuda13/cmake-minimum
    summary: CMake 4 has no policies older than those of 3.5
    message: CMake 4 refuses version $OLDEST; allow the policies of 3.5; check what CMake then warns of
    doc: The oldest CMake that can read the project stays the same, and FindCUDA stays available.
    safety: unsafe
    language: cmake
    error: {from: cmake, regex: ^Compatibility with CMake < 3\.5 has been removed}
    regex: '\b(?i:cmake_minimum_required|cmake_policy)\s*\(\s*VERSION\s+"?\K(?<OLDEST>\d+(?:\.\d+)*)(?:\.\.\.(?<NEWEST>[\d.]+))?'
    where: {regex: '(?:^|\.\.\.)(?:2|3\.[0-4])(?:\.\d+)*$'}
    fix: $OLDEST...3.5

  - id: cuda13/cmake-no-minimum
    summary: CMake 4 needs a cmake_minimum_required
    message: CMake 4 refuses a project that names no version; ask for 3.5; check what CMake then warns of
    safety: unsafe
    language: cmake
    paths: [CMakeLists.txt]
    error: {from: cmake, regex: ^No cmake_minimum_required command is present}
    regex: '^[ \t]*\K(?i:project)\s*\('
    where: {not: {has: {regex: '(?i)cmake_minimum_required'}}}
    edits: [{insert: cmake_minimum_required(VERSION 3.5), before: MATCH}]

  - id: cuda13/cmake-in-list
    summary: A package's CMake file uses IN_LIST, which the project's old policies turn off
    message: a newer package tests with IN_LIST; switch that operator on
    doc: Boost does from 1.70, when a project's own copy of FindBoost hands over to it.
    language: cmake
    paths: [CMakeLists.txt]
    error: {from: cmake, regex: '^if given arguments: .*"IN_LIST"'}
    regex: '\b(?i:cmake_minimum_required)\s*\(\s*VERSION\s+"?(?:2|3\.[0-2])(?:\.\d+)*(?![\d.])[^)]*\)'
    where: {not: {has: {regex: CMP0057}}}
    edits: [{insert: "if(POLICY CMP0057)\n  cmake_policy(SET CMP0057 NEW)\nendif()", after: MATCH}]
    examples:
      - status: fixable
        build-output: &in-list |
          CMake Error at /usr/lib/cmake/Boost/BoostConfig.cmake:240 (if):
            if given arguments:

              "ALL" "IN_LIST" "Boost_FIND_COMPONENTS"

            Unknown arguments specified
        before: |
          cmake_minimum_required(VERSION 2.8)
          find_package(Boost)
        after: |
          cmake_minimum_required(VERSION 2.8)
          if(POLICY CMP0057)
            cmake_policy(SET CMP0057 NEW)
          endif()
          find_package(Boost)
      - build-output: *in-list
        keep: cmake_minimum_required(VERSION 3.10)

  - id: cuda13/cmake-old-policy
    summary: CMake 4 has dropped the old behaviour of a policy
    message: CMake 4 has only the new behaviour of $POLICY; check the project against `cmake --help-policy $POLICY`
    safety: unsafe
    language: cmake
    error: {from: cmake, regex: '^Policy (?<POLICY>CMP\d+) may not be set to OLD', at: line}
    pattern: cmake_policy(SET $NAME OLD)
    fix: cmake_policy(SET $NAME NEW)

  - id: cuda13/configure-probe
    summary: configure looks for a library by a symbol, and does not find it
    message: configure stopped because it found no $SYMBOL; if the library is installed, its new version lacks that symbol, so probe for another
    language: shell
    error: {from: other, regex: '^configure: error: (?<COMPLAINT>.+)'}
    # A probe, and the next complaint if no other probe lies before it.
    regex: |-
      (?xs) \b (?: AC_CHECK_LIB\([^,]+, | AC_SEARCH_LIBS\( | AC_CHECK_FUNCS?\( ) [\s\[]* \K (?<SYMBOL>\w+)
      (?= (?:(?!AC_CHECK_|AC_SEARCH_).){0,300}? AC_MSG_(?:ERROR|FAILURE)\( [\s\[]* (?<TEXT>[^\]\n)]+) )
    where: {COMPLAINT: {is: $TEXT}}

  - id: cuda13/setup-dict-iteration
    summary: A setup.py iterates over a dict as Python 2 did
    message: Python 3 has no $METHOD; write $PLAIN
    language: python
    error: {regex: "^AttributeError: '\\w+' object has no attribute 'iter(?:items|keys|values)'", at: file}
    region: code
    regex: '\.\K(?<METHOD>iter(?<PLAIN>items|keys|values))(?=\(\))'
    fix: $PLAIN
    examples:
      - status: fixable
        path: setup.py
        build-output: |
          Traceback (most recent call last):
            File "setup.py", line 1, in <module>
          AttributeError: 'dict' object has no attribute 'iteritems'
        before: "for name, folder in toolkit.iteritems(): check(folder)"
        after: "for name, folder in toolkit.items(): check(folder)"
