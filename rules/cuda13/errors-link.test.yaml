examples:
  cuda13/link-library:
    - status: fixable
      build-output: "k.cu:(.text+0x41): undefined reference to `__cxa_guard_acquire'"
      before: &solver |
        LIBS = -lcudart
        solver: main.o k.o
        	$(CC) $^ $(LIBS) -o $@
      after: |
        LIBS = -lcudart -lstdc++
        solver: main.o k.o
        	$(CC) $^ $(LIBS) -o $@
    - build-output: "k.cu:(.text+0x41): undefined reference to `own_function'"
      keep: *solver
    - keep: *solver
  cuda13/cmake-link-library:
    - status: fixable
      build-output: "a.c:(.text+0x41): undefined reference to `sqrtf'"
      build-command: cc CMakeFiles/app.dir/a.c.o -o app
      before: |
        add_executable(app a.c)
        add_executable(other b.c)
      after: |
        add_executable(app a.c)
        set_property(TARGET app APPEND PROPERTY LINK_LIBRARIES m)
        add_executable(other b.c)
  cuda13/link-order:
    - status: fixable
      build-output: "a.c:(.text+0x41): undefined reference to `png_read_info'"
      build-command: gcc -lpng -lz a.o -o app
      before: |
        app: a.o
        	gcc -lpng -lz a.o -o app
      after: |
        app: a.o
        	gcc -lpng -lz a.o -o app -lpng -lz
  cuda13/common-symbols:
    - status: fixable
      build-output: &twice "/usr/bin/ld: b.o:(.bss+0x0): multiple definition of `verbose'; a.o:(.bss+0x0): first defined here"
      before: |
        CFLAGS = -O2
        app: a.o b.o
      after: |
        CFLAGS = -O2 -fcommon
        app: a.o b.o
    - status: fixable
      build-output: *twice
      build-command: cc a.o -o app
      before: |
        app: a.o
      after: |
        CFLAGS += -fcommon
        app: a.o
    - status: fixable
      build-output: *twice
      path: CMakeLists.txt
      before: |
        project(old C CUDA)
        add_executable(app a.c b.c)
      after: |
        project(old C CUDA)
        add_compile_options($<$<COMPILE_LANGUAGE:C>:-fcommon>)
        add_executable(app a.c b.c)
    - status: fixable
      build-output: "/usr/bin/ld: b.o:(.bss+0x0): multiple definition of `mode'; a.o:(.bss+0x0): first defined here"
      path: gpu.mk
      before: "a.o: ; nvcc -c a.c"
      after: "a.o: ; nvcc -c a.c -Xcompiler=-fcommon"
  cuda13/thrust-abi-namespace:
    - status: unsafe
      build-output: &mangled |
        main.cpp:(.text+0x9): undefined reference to `sum(thrust::THRUST_300001_SM___CUDA_ARCH_LIST___NS::host_vector<int, std::allocator<int> >&)'
      path: CMakeLists.txt
      before: |
        project(old)
      after: |
        project(old)
        add_definitions(-DTHRUST_DISABLE_ABI_NAMESPACE -DTHRUST_IGNORE_ABI_NAMESPACE_ERROR)
    - status: unsafe
      build-output: *mangled
      before: |
        main.o: main.cpp
        	g++ -c main.cpp
        sum.o: sum.cu
        	nvcc -c sum.cu
      after: |
        main.o: main.cpp
        	g++ -c main.cpp -DTHRUST_DISABLE_ABI_NAMESPACE -DTHRUST_IGNORE_ABI_NAMESPACE_ERROR
        sum.o: sum.cu
        	nvcc -c sum.cu -DTHRUST_DISABLE_ABI_NAMESPACE -DTHRUST_IGNORE_ABI_NAMESPACE_ERROR
  cuda13/link-no-pie:
    - status: fixable
      build-output: "/usr/bin/ld: libold.a(a.o): relocation R_X86_64_32 against `.rodata' can not be used when making a PIE object; recompile with -fPIE"
      before: |
        app: a.o
        	g++ a.o libold.a -o app
      after: |
        app: a.o
        	g++ a.o libold.a -o app -no-pie
    - status: fixable
      build-output: "/usr/bin/ld: a.o: relocation R_X86_64_32 against `.rodata' can not be used when making a PIE object"
      before: |
        app: a.o
        	nvcc a.o -o app
      after: |
        app: a.o
        	nvcc a.o -o app -Xcompiler -no-pie

  cuda13/c-inline:
    - status: fixable
      build-output: &no-symbol "a.c:(.text+0x9): undefined reference to `twice'"
      files: &inline {a.c: "inline int twice(int x) { return 2 * x; }"}
      before: "a.o: ; gcc -c a.c"
      after: "a.o: ; gcc -c a.c -fgnu89-inline"
    - status: fixable
      build-output: *no-symbol
      files: *inline
      before: |
        app: a.o
      after: |
        CFLAGS += -fgnu89-inline
        app: a.o
    - status: fixable
      build-output: *no-symbol
      files: *inline
      path: CMakeLists.txt
      before: |
        project(a C)
      after: |
        project(a C)
        add_compile_options($<$<COMPILE_LANGUAGE:C>:-fgnu89-inline>)
    - build-output: *no-symbol
      files: {a.c: "inline int half(int x) { return x / 2; }"}
      keep: "a.o: ; gcc -c a.c"
