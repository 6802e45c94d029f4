#!/usr/bin/env bats
# The facts about build files, and the languages that they are read in.
# shellcheck disable=SC2016

load helpers

# shown REGEX WHERE: for each match at which WHERE holds, its file, its line and what it binds to X.
shown() {
    put ../r.yaml <<END
rules:
  - id: t/r
    language: [make, cmake, python, shell, starlark]
    regex: '$1'
    where: [$2, {X: {replace: [{'\\n': ' '}], as: X}}]
    message: <\$X>
END
    cushift check --rules ../r.yaml --select t --output-format concise -q | sed -n 's/^\([^:]*:[0-9]*\):.*<\(.*\)>.*/\1 \2/p' | paste -sd'|'
}

@test "an option has its value in the next word, string or statement" {
    put Makefile <<<'F = --gpu-architecture "v" -arch=v -Iv -O v'
    put setup.py <<<$'f = ["-ccbin", "v"]\nf.append("-std")\nf.append("v")'
    equal "$(shown 'v\b' '{option: {value: v, name: {as: X}}}')" "Makefile:1 -arch|Makefile:1 -arch|Makefile:1 -I|setup.py:1 -ccbin|setup.py:3 -std"
}

@test "a variable feeds the tools that it reaches, also through an include" {
    put flags.mk <<<$'COMMON = -DX\nDEVICE = -DX $(COMMON)\nCFLAGS = -DX\nLIBS = -DX\nUNUSED = -DX'
    put Makefile <<<$'include flags.mk\nCOMPILER = $(CUDA)/bin/nvcc\na.o: ; $(COMPILER) $(DEVICE) -c a.cu\na: ; @g++ $(COMMON) a.o $(LIBS)'
    put CMakeLists.txt <<<$'set(A -DX)\nlist(APPEND CUDA_NVCC_FLAGS ${A})\nadd_compile_options($<$<COMPILE_LANGUAGE:CXX>:-DX>)'
    put setup.py <<<'Extension(extra_compile_args={"nvcc": ["-DX"]})'
    equal "$(shown -DX '{feeds: {replace: [{x: x}], as: X}}')" \
        "CMakeLists.txt:1 nvcc|CMakeLists.txt:3 c++|flags.mk:1 nvcc c++ link|flags.mk:2 nvcc|flags.mk:3 c|flags.mk:4 c++ link|flags.mk:5 |setup.py:1 nvcc"
}

@test "each command has one place to add an option, and libraries come last" {
    put Makefile <<'MAKE'
NVCCFLAGS = -O2
LIBS = -lcudart
a.o: ; nvcc $(NVCCFLAGS) -c a.cu
a: ; $(CC) a.o $(LIBS) -o $@
b: ; $(CC) $(LIBS) a.o; strip b
MAKE
    equal "$(shown '[^\s;]+' '{last-option-for: nvcc, as: X}')" "Makefile:1 -O2"
    equal "$(shown '[^\s;]+' '{last-option-for: link, as: X}')" "Makefile:2 -lcudart|Makefile:5 a.o"
}

@test "a place knows its variable, command and target" {
    put CMakeLists.txt <<<$'SET_PROPERTY(TARGET app PROPERTY LINK_FLAGS -DX)\ntarget_link_libraries(lib -DX)'
    put Makefile <<<$'app: FLAGS += -DX\ntool:\n\tgcc -DX'
    put BUILD <<<'cc_library(name = "ops", copts = ["-DX"])'
    equal "$(shown -DX '{target: {as: X}}')" "BUILD:1 ops|CMakeLists.txt:1 app|CMakeLists.txt:2 lib|Makefile:1 app|Makefile:3 tool"
    equal "$(shown -DX '{variable: {as: X}}')" "BUILD:1 copts|CMakeLists.txt:1 LINK_FLAGS|Makefile:1 FLAGS"
    equal "$(shown -DX '{command: {as: X}}')" "BUILD:1 cc_library|CMakeLists.txt:1 set_property|CMakeLists.txt:2 target_link_libraries|Makefile:3 gcc"
}

@test "the conditions around a place are spelled as each language has them" {
    put CMakeLists.txt <<<$'if(A)\nelseif(B  AND C)\nhere()\nendif()'
    put Makefile <<<$'ifdef A\nelse\nX = here\nendif'
    put setup.py <<<$'if a:\n    for b in c:\n        here()\nhere()'
    equal "$(shown here '{condition: {replace: [{x: x}], as: X}}')" \
        "CMakeLists.txt:3 if B AND C else A|Makefile:3 else ifdef A|setup.py:3 if a|setup.py:4 "
}

@test "a word reaches a tool through thousands of statements that extend its variable" {
    printf 'set(F -DX)\n' >CMakeLists.txt
    printf 'set(F ${F} -DN%s 32)\n' {1..3000} >>CMakeLists.txt
    printf 'set(CMAKE_CUDA_FLAGS ${F})\n' >>CMakeLists.txt
    equal "$(shown -DX '{feeds: {replace: [{x: x}], as: X}}')" "CMakeLists.txt:1 nvcc"
}

@test "Python is a build file where it builds, and rules for starlark see only setup.py" {
    put setup.py <<<'text = f"{names["a"]} )"; flags = ["-arch=sm_35"]'
    printf '%s\n' "code = f\"\"\"{f'''" "for {n} {{ ''' if n else ''}\"\"\"" >>setup.py
    put ops/compile.py <<<'run(["nvcc", "-arch=sm_35"])'
    put train.py <<<'label = "-arch=sm_35"'
    put ../r.yaml <<<'rules: [{id: t/r, language: starlark, message: m, regex: sm_35}]'
    run -1 cushift check --rules ../r.yaml --select t --output-format concise
    has "$output" setup.py
    lacks "$output" compile.py
    run -0 cushift apply --no-verify --unsafe-fixes
    equal "$(grep -rl sm_75 --include='*.py' . | sort | xargs)" "./ops/compile.py ./setup.py"
}

@test "scripts and projects are known in any letter case, by a shebang, and with CRLF" {
    put BUILD.SH <<<$'# -arch=sm_20\r\nnvcc \\\r\n  -arch=sm_35 a.cu\r'
    put compile <<<$'#!/usr/bin/env bash\nnvcc -arch=sm_35 a.cu'
    put configure.ac <<<$'dnl -arch=sm_20\nAC_MSG_WARN([can\'t use -arch=sm_20])\nNVCCFLAGS="-arch=sm_35"'
    put A.VCXPROJ <<<$'\xef\xbb\xbf<CodeGeneration>compute_35,sm_35</CodeGeneration>\r'
    echo '<CodeGeneration>compute_35,sm_35</CodeGeneration>' | iconv -t UTF-16 >b.vcxproj
    run -0 cushift apply --no-verify --unsafe-fixes
    has "$output" "b.vcxproj: it is UTF-16"
    equal "$(grep -c sm_75 BUILD.SH compile configure.ac A.VCXPROJ | xargs)" "BUILD.SH:1 compile:1 configure.ac:1 A.VCXPROJ:1"
}

@test "a Makefile is one by its stem, whatever follows the dot" {
    put Makefile.build <<<'FLAGS = -arch=sm_35'
    put zlib.BUILD <<<'cc_library(name = "z", copts = ["-arch=sm_35"])'
    equal "$(shown -arch '{variable: {as: X}}')" "Makefile.build:1 FLAGS|zlib.BUILD:1 copts"
}
