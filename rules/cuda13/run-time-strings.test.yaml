examples:
  cuda13/nvrtc-architecture:
    - status: unsafe
      before: |
        #include <nvrtc.h>
        const char *options[] = {"--gpu-architecture=compute_52", "-arch", "compute_35"}, *label = "compute_35";
        int build(nvrtcProgram p) { return nvrtcCompileProgram(p, 3, options); }
      after: |
        #include <nvrtc.h>
        const char *options[] = {"--gpu-architecture=compute_75", "-arch", "compute_75"}, *label = "compute_35";
        int build(nvrtcProgram p) { return nvrtcCompileProgram(p, 3, options); }
    - status: unsafe
      path: kernels.py
      before: add = cupy.RawKernel(source, "add", options=("-arch=sm_60",))
      after: add = cupy.RawKernel(source, "add", options=("-arch=compute_75",))
    - status: manual
      before: |
        const char *option = "-arch=sm_70";
        void build(nvrtcProgram p, char *out) { nvrtcCompileProgram(p, 1, &option); nvrtcGetCUBIN(p, out); }
    - keep: const char *usage = "build with -arch=sm_35";

  cuda13/kernel-in-string:
    - status: manual
      before: const char *source = "\t__global__ void some(int *v) { if (*v) *v =\t__ballot(1); }";
    - status: unsafe
      before: |
        const char *source = "__global__ void first(int *v) {\n"
                             "  v[threadIdx.x] = __shfl(v[threadIdx.x], 0); }";
      after: |
        const char *source = "__global__ void first(int *v) {\n"
                             "  v[threadIdx.x] = __shfl_sync(0xffffffff, v[threadIdx.x], 0); }";
    - status: manual
      path: kernels.py
      before: |
        source = """
        texture<float, 2> image;
        __global__ void some(int *v, int n) { if (threadIdx.x < n) *v = __ballot(1); }
        """
    - keep: const char *help = "uses __shfl(x, 0)";

  cuda13/library-file-name:
    - status: unsafe
      before: |
        #include <dlfcn.h>
        void *runtime = dlopen("libcudart.so.10.1", RTLD_NOW), *driver = dlopen("libcuda.so.1", RTLD_NOW);
      after: |
        #include <dlfcn.h>
        void *runtime = dlopen("libcudart.so.13", RTLD_NOW), *driver = dlopen("libcuda.so.1", RTLD_NOW);
    - status: manual
      path: load.py
      before: found = [ctypes.CDLL(name) for name in ("libcublas.so.12", "libcublas.so.11")]
    - path: load.py
      keep: found = [ctypes.CDLL(name) for name in ("libcublas.so.13", "libcublas.so.12", "libcurand.so.10")]
    - path: load.py
      keep: |
        if os.path.exists(f"{folder}/libcudart.so.12"):
            ctypes.CDLL(f"{folder}/libcudart.so.12")
    - keep: const char *package_lists = "libcudart.so.11.0";
