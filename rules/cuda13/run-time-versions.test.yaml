examples:
  cuda13/minor-version-test:
    - status: unsafe
      before: |
        #if defined(FAST) && X && __CUDACC_VER_MAJOR__ >= 12 && __CUDACC_VER_MINOR__ >= 4
        #endif
        bool fits(cudaDeviceProp p) { return (p.major >= 3) && (p.minor > 0); }
      after: |
        #if defined(FAST) && X && (__CUDACC_VER_MAJOR__ > 12 || (__CUDACC_VER_MAJOR__ == 12 && __CUDACC_VER_MINOR__ >= 4))
        #endif
        bool fits(cudaDeviceProp p) { return p.major > 3 || (p.major == 3 && p.minor > 0); }
    - status: unsafe
      before: bool old(cudaDeviceProp *p) { return p->major < 3 || p->minor < 5; }
      after: bool old(cudaDeviceProp *p) { return p->major < 3 || (p->major == 3 && p->minor < 5); }
    - status: unsafe
      before: |
        bool old(cudaDeviceProp p) { return p.minor < 5 || p.major < 3; }
        bool fits(cudaDeviceProp p) { return p.minor >= 5 && p.major >= 3; }
      after: |
        bool old(cudaDeviceProp p) { return p.major < 3 || (p.major == 3 && p.minor < 5); }
        bool fits(cudaDeviceProp p) { return p.major > 3 || (p.major == 3 && p.minor >= 5); }
    - keep: |
        #if __CUDACC_VER_MAJOR__ >= 12 || (__CUDACC_VER_MAJOR__ >= 11 && __CUDACC_VER_MINOR__ >= 8)
        #endif
        #if A && ((CUDNN_MAJOR > 7) || \
                  ((CUDNN_MAJOR >= 7) && (CUDNN_MINOR >= 2)))
        #endif
        #if __CUDACC_VER_MAJOR__ >= 13 && __CUDACC_VER_MINOR__ >= 1
        #endif
        bool fermi(cudaDeviceProp p) { return p.major >= 2 && p.minor >= 0; }
        bool opengl(int major, int minor) { return major >= 3 && minor >= 3; }
        bool kepler(cudaDeviceProp p) { if (p.major > 3) return true; return p.major >= 3 && p.minor >= 5; }

    - keep: |
        int generation(cudaDeviceProp prop) {
            if (prop.major >= 9) return 2;
            else if (prop.major >= 8 && prop.minor >= 9) return 1;
            return 0;
        }
    - keep: |
        #if (CCCL_MAJOR_VERSION >= 3) || (CCCL_MAJOR_VERSION >= 2 && CCCL_MINOR_VERSION >= 8)
        #endif
    - keep: "bool fits = CUDNN_MAJOR >= 7 && PLUGIN_MINOR >= 5;"
  cuda13/minor-version-above:
    - status: manual
      before: |
        #if (CUDNN_MAJOR > 6) && (CUDNN_MINOR > 0)
        #endif
    - status: manual
      before: bool fits(cudaDeviceProp p) { return p.major > 5 && p.minor >= 1; }
    - keep: |
        #if CUDNN_MAJOR > 8 && CUDNN_MINOR > 0
        #endif
        #if CUDNN_MAJOR > 7 || (CUDNN_MAJOR > 6 && CUDNN_MINOR > 0)
        #endif
        bool fits(cudaDeviceProp p) { return p.major > 5 && p.minor >= 0; }
    - keep: "bool fits = CUDNN_MAJOR > 6 && PLUGIN_MINOR > 0;"

  cuda13/minor-version-in-build:
    - status: manual
      before: |
        if(CUDA_VERSION_MAJOR GREATER_EQUAL 11 AND CUDA_VERSION_MINOR GREATER_EQUAL 1)
        endif()
    - status: manual
      path: setup.py
      before: new = TORCH_MAJOR >= 1 and TORCH_MINOR > 4
    - path: setup.py
      keep: new = TORCH_MAJOR > 1 or (TORCH_MAJOR >= 1 and TORCH_MINOR > 4)
    - path: CMakeLists.txt
      keep: |
        if(CUDA_VERSION_MAJOR GREATER 9 AND PLUGIN_MINOR GREATER 1)
        endif()

  cuda13/architecture-table:
    - status: unsafe
      before: |
        struct { int sm, cores; } cores[] = {{0x30, 192}, {0x89, 128}, {-1, -1}};
      after: |
        struct { int sm, cores; } cores[] = {{0x30, 192}, {0x89, 128}, {0x90, 128}, {0xa0, 128}, {0xa3, 128}, {0xb0, 128}, {0xc0, 128}, {0xc1, 128}, {-1, -1}};
    - status: unsafe
      before: |
        struct { int sm; const char *name; } names[] = {
            {0x30, "Kepler"},
            {0x90, "Hopper"},
            {-1, "unknown"}};
      after: |
        struct { int sm; const char *name; } names[] = {
            {0x30, "Kepler"},
            {0x90, "Hopper"},
            {0xa0, "Blackwell"}, {0xa3, "Blackwell"}, {0xb0, "Blackwell"}, {0xc0, "Blackwell"}, {0xc1, "Blackwell"},
            {-1, "unknown"}};
    - keep: |
        int keys[][2] = {{0x20, 128}, {0x30, 7}};
        int cores(int i) { struct { int sm, n; } t[] = {{0x30, 192}, {0x90, 128}, {-1, -1}}; return t[i - 1].n; }

  cuda13/cores-by-major:
    - status: unsafe
      before: |
        void count(cudaDeviceProp p, int &cores) {
          switch (p.major) {
          case 2: cores = 48; break;
          case 3:
            cores = 192;
            break;
          }
        }
      after: |
        void count(cudaDeviceProp p, int &cores) {
          switch (p.major) {
          case 2: cores = 48; break;
          case 9: case 10: case 11: case 12: cores = 128; break;
          case 3:
            cores = 192;
            break;
          }
        }
    - status: manual
      before: |
        int cores(cudaDeviceProp p) { switch (p.major) { case 4: case 3: return 192; default: return 0; } }
    - status: manual
      before: |
        int cores[] = {-1, 8, 32, 192};
        int count(cudaDeviceProp p) { return cores[p.major]; }
    - keep: |
        int cores(cudaDeviceProp p) { switch (p.major) { case 3: return 192; default: return 128; } }
    - keep: |
        int cores[] = {1, 8, 32};
        int count(cudaDeviceProp p) { return p.major <= 2 ? cores[p.major] : cores[2]; }
    - keep: "int key_bits(int format_major) { switch (format_major) { case 3: return 192; } return 0; }"
