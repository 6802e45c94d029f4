examples:
  cuda13/texture-ref:
    - status: unsafe
      before: |
        static texture<float4, 2> heights, slopes;
        #define TABLE(name) texture<int> name##_table
        typedef texture<short, 1, cudaReadModeNormalizedFloat> Wave;
        texture<float, 2> smooth(1, cudaFilterModeLinear);
        __device__ float4 at(const texture<float4, 2> &map);
      after: |
        #include "cuda13_compat.h"

        static __constant__ cuda13_texture<float4, 2> heights, slopes;
        #define TABLE(name) __constant__ cuda13_texture<int> name##_table
        typedef cuda13_texture<short, 1, cudaReadModeNormalizedFloat> Wave;
        __constant__ cuda13_texture<float, 2> smooth;
        static const bool smooth_constructed = cuda13_construct(cuda13_host(smooth), 1, cudaFilterModeLinear);
        __device__ float4 at(const cuda13_texture<float4, 2> &map);
    - status: manual
      before: |
        struct Cache { texture<int> words; };
    - status: manual
      before: |
        texture<float> weights;
      files:
        load.cpp: |
          void load(CUtexref *ref, CUmodule module) { cuModuleGetTexRef(ref, module, "weights"); }
    - keep: |
        bool known(int texture, int count) { return texture < count && count > 1; }
        gfx::texture<float> skin;
        #if CUDART_VERSION < 12000
        texture<float> old;
        #endif
        #ifdef __HIPCC__
        texture<float> amd;
        #endif
    - status: manual
      before: |
        texture<float> copy = original();

  cuda13/texture-ref-alias:
    - status: unsafe
      compiles: false # the typedef is texture-ref's to fix
      before: |
        #include "types.h"
        static Image left, right;
        __device__ float at(Image image, float x) { return tex2D(image, x, 0); }
      after: |
        #include "types.h"
        static __constant__ Image left, right;
        __device__ float at(Image image, float x) { return tex2D(image, x, 0); }
      files:
        types.h: |
          typedef texture<float, 2> Image;
    - status: manual
      before: |
        typedef texture<float, 2> Image;
        struct Frame { Image pixels; };
    # This one is left to texture-ref-alias-use.
    - path: images.h
      keep: extern Image left;
      files:
        a.cu: |
          using Image = texture<float, 2>;
          #include "images.h"

  cuda13/texture-ref-alias-use:
    - status: unsafe
      compiles: false # as above
      before: |
        #include "images.h"
        using Image = texture<float, 2>;
        __device__ float both() { return tex2D(left, 0, 0) + tex2D(right, 0, 0); }
      files:
        images.h: |
          extern Image left, right;
      files-after:
        images.h: |
          extern __constant__ Image left, right;

  cuda13/texture-ref-member:
    - status: unsafe
      select: [cuda13/texture-ref, cuda13/texture-ref-field, cuda13/texture-ref-linear, cuda13/texture-ref-fetch]
      before: |
        template <class T> struct Cache {
          typedef texture<T> Words;
          static Words words;
          static __device__ T at(int i) { return tex1Dfetch(words, i); }
          static int count(int words) { return words; }
        };
        template <class T> typename Cache<T>::Words Cache<T>::words = 0;
        void load(int *all) { Cache<int>::words.sRGB = 0; cudaBindTexture(0, Cache<int>::words, all); }
      after: |
        #include "cuda13_compat.h"

        template <class T> struct Cache {
          typedef cuda13_texture<T> Words;
          static __host__ __device__ Words &words() { return cuda13_member_handle<Words, Cache, __LINE__>; }
          static __device__ T at(int i) { return tex1Dfetch(words(), i); }
          static int count(int words) { return words; }
        };
        void load(int *all) { cuda13_update(Cache<int>::words())->sRGB = 0; cudaBindTexture(0, Cache<int>::words(), all); }
    - status: manual
      select: [cuda13/texture-ref, cuda13/texture-ref-field]
      before: |
        struct Image { static texture<float, 2> pixels; };
        texture<float, 2> Image::pixels(1, cudaFilterModeLinear);
        void plain() { Image::pixels.normalized = 0; }

  cuda13/texture-ref-linkage:
    - status: unsafe
      select: [cuda13/texture-ref, cuda13/texture-ref-alias, cuda13/texture-ref-alias-use]
      before: |
        typedef texture<float, 2> Plane;
        extern Plane depth;
        extern texture<int> table;
        extern int count;
      after: |
        #include "cuda13_compat.h"

        typedef cuda13_texture<float, 2> Plane;
        CUDA13_EXTERN __constant__ Plane depth;
        CUDA13_EXTERN __constant__ cuda13_texture<int> table;
        extern int count;

  cuda13/texture-ref-extern:
    - status: unsafe
      select: [cuda13/texture-ref, cuda13/texture-ref-linkage]
      before: |
        #include "grid.h"
        texture<float, 2> grid; // heights
      after: |
        #include "grid.h"
        #ifdef __CUDACC_RDC__
        __constant__ cuda13_texture<float, 2> grid; // heights
        #endif
      files:
        grid.h: |
          extern texture<float, 2> grid;
      files-after:
        grid.h: |
          #include "cuda13_compat.h"

          CUDA13_EXTERN __constant__ cuda13_texture<float, 2> grid;

  cuda13/texture-ref-field:
    - status: unsafe
      select: [cuda13/texture-ref, cuda13/texture-ref-array]
      before: |
        texture<float, 2> grid;
        __global__ void draw();
        #define WRAP(t) t.addressMode[0] = cudaAddressModeWrap
        void load(cudaArray_t array) {
          grid.normalized = true;
          grid.filterMode = cudaFilterModePoint;
          cudaBindTextureToArray(grid, array, grid.channelDesc);
          WRAP(grid);
          grid.normalized = false;
          draw<<<1, 1>>>();
          cudaBindTextureToArray(grid, array);
        }
      after: |
        #include "cuda13_compat.h"

        __constant__ cuda13_texture<float, 2> grid;
        __global__ void draw();
        #define WRAP(t) cuda13_update(t)->addressMode[0] = cudaAddressModeWrap
        void load(cudaArray_t array) {
          cuda13_host(grid).normalized = true;
          cuda13_host(grid).filterMode = cudaFilterModePoint;
          cudaBindTextureToArray(grid, array, cuda13_host(grid).channelDesc);
          WRAP(grid);
          cuda13_update(grid)->normalized = false;
          draw<<<1, 1>>>();
          cudaBindTextureToArray(grid, array);
        }
    - keep: |
        texture<float, 2> grid;
        void describe(cudaTextureDesc &grid) { grid.filterMode = cudaFilterModeLinear; }
    - status: unsafe
      select: [cuda13/texture-ref]
      before: |
        texture<float, 2> grid;
        int scaled(const texture<float, 2> *which) { return which->normalized; }
      after: |
        #include "cuda13_compat.h"

        __constant__ cuda13_texture<float, 2> grid;
        int scaled(const cuda13_texture<float, 2> *which) { return cuda13_host(*which).normalized; }
    - status: unsafe
      select: [cuda13/texture-ref, cuda13/texture-ref-array]
      before: |
        #define TABLE(name) texture<int> name##_table
        TABLE(sine);
        template <class Texture> void load(Texture &any, cudaArray_t array) {
          any.normalized = sine_table.normalized;
          cudaBindTextureToArray(any, array);
        }
      after: |
        #include "cuda13_compat.h"

        #define TABLE(name) __constant__ cuda13_texture<int> name##_table
        TABLE(sine);
        template <class Texture> void load(Texture &any, cudaArray_t array) {
          cuda13_host(any).normalized = cuda13_host(sine_table).normalized;
          cudaBindTextureToArray(any, array);
        }
    - keep: |
        texture<float, 2> grid;
        typedef struct Context { cudaChannelFormatDesc channelDesc; } Context;
        typedef struct { int normalized; } Options, *Choice;
        void start(Context *context, Choice choice) { context->channelDesc.x = choice->normalized; }

  cuda13/texture-ref-free:
    - status: unsafe
      select: [cuda13/texture-ref, cuda13/texture-ref-field]
      files: {filter.cu: "texture<float, 2> grid;\nvoid smooth() { grid.filterMode = cudaFilterModeLinear; }\n"}
      files-after: {filter.cu: "#include \"cuda13_compat.h\"\n\n__constant__ cuda13_texture<float, 2> grid;\nvoid smooth() { cuda13_update(grid)->filterMode = cudaFilterModeLinear; }\n"}
      path: frame.cpp
      before: |
        #include <cuda_runtime.h>
        void drop(cudaArray_t frame) { cudaFreeArray(frame); }
      after: |
        #include <cuda_runtime.h>
        #include "cuda13_compat.h"
        void drop(cudaArray_t frame) { cudaFreeArray(cuda13_unbound(frame)); }
    - keep: |
        texture<float, 2> grid;
        void draw(cudaArray_t frame, cudaTextureDesc other) {
          other.filterMode = cudaFilterModeLinear;
          grid.filterMode = cudaFilterModeLinear;
          cudaBindTextureToArray(grid, frame);
          cudaFreeArray(frame);
        }
    - status: manual
      path: frame.c
      files: {filter.cu: "texture<float, 2> grid;\nvoid smooth() { grid.filterMode = cudaFilterModeLinear; }\n"}
      before: |
        void drop(cudaArray_t frame) { cudaFreeArray(frame); }

  cuda13/texture-ref-fetch:
    - status: unsafe
      select: [cuda13/texture-ref]
      before: |
        texture<float, 2> grid;
        #if __CUDA_ARCH__ < 350 // still read by the host pass
        __device__ float corner() { return tex2D<float>(grid, 0, 0); }
        #endif
      after: |
        #include "cuda13_compat.h"

        __constant__ cuda13_texture<float, 2> grid;
        #if __CUDA_ARCH__ < 350 // still read by the host pass
        __device__ float corner() { return tex2D<float>(grid, 0, 0); }
        #endif
    - keep: |
        texture<float, 2> grid;
        __device__ float at(cudaTextureObject_t object) { return tex2D<float>(object, 0, 0); }

  cuda13/texture-ref-linear:
    - status: unsafe
      select: [cuda13/texture-ref, cuda13/texture-ref-fetch]
      before: |
        texture<int> table;
        __global__ void look_up(int *out) { *out = tex1Dfetch(table, 3); }
        void load(int *values) { cudaBindTexture(0, table, values, 64); }
      after: |
        #include "cuda13_compat.h"

        __constant__ cuda13_texture<int> table;
        __global__ void look_up(int *out) { *out = tex1Dfetch(table, 3); }
        void load(int *values) { cudaBindTexture(0, table, values, 64); }

  cuda13/texture-ref-array:
    - status: unsafe
      select: [cuda13/texture-ref]
      before: |
        texture<float, 3> volume;
        void load(cudaArray_t array) { cudaBindTextureToArray(volume, array); }
      after: |
        #include "cuda13_compat.h"

        __constant__ cuda13_texture<float, 3> volume;
        void load(cudaArray_t array) { cudaBindTextureToArray(volume, array); }

  cuda13/texture-ref-pitch:
    - status: unsafe
      select: [cuda13/texture-ref]
      before: |
        texture<float, 2> plane;
        void load(float *rows) { cudaBindTexture2D(0, plane, rows, 8, 8, 512); }
      after: |
        #include "cuda13_compat.h"

        __constant__ cuda13_texture<float, 2> plane;
        void load(float *rows) { cudaBindTexture2D(0, plane, rows, 8, 8, 512); }

  cuda13/texture-ref-handle:
    - status: manual
      before: |
        void attach(const textureReference *ref, cudaArray_t array);
    - status: manual
      select: [cuda13/texture-ref, cuda13/texture-ref-linear]
      before: |
        void release(texture<float> &table) { cudaUnbindTexture(table); }
    - keep: |
        struct textureReference { int slot; };
        int slot_of(const textureReference &ref) { return ref.slot; }

  cuda13/cu-texref:
    - status: manual
      before: |
        void attach(CUtexref ref, CUarray array) { cuTexRefSetArray(ref, array, 0); }

  cuda13/texture-ref-ptx:
    - status: unsafe
      select: [cuda13/texture-ref]
      before: |
        texture<int> table;
        __device__ int4 at(int i, int4 v) {
          asm("tex.1d.v4.s32.s32 {%0, %1, %2, %3}, [table, {%4}];" : "=r"(v.x), "=r"(v.y), "=r"(v.z), "=r"(v.w) : "r"(i));
          return v;
        }
        #define WIDTH(n) asm("txq.width.b32 %0, [table];" : "=r"(n))
      after: |
        #include "cuda13_compat.h"

        __constant__ cuda13_texture<int> table;
        __device__ int4 at(int i, int4 v) {
          asm("tex.1d.v4.s32.s32 {%0, %1, %2, %3}, [%5, {%4}];" : "=r"(v.x), "=r"(v.y), "=r"(v.z), "=r"(v.w) : "r"(i), "l"(table.object));
          return v;
        }
        #define WIDTH(n) asm("txq.width.b32 %0, [%1];" : "=r"(n) : "l"(table.object))
    - status: manual
      before: |
        texture<int> table;
        #define SIZE(w, h) asm("txq.width.b32 %0, [table]; txq.height.b32 %1, [table];" : "=r"(w), "=r"(h))
    - keep: |
        texture<int> table;
        __device__ int4 at(cudaTextureObject_t object, int i, int4 v) {
          asm("tex.1d.v4.s32.s32 {%0, %1, %2, %3}, [%4, {%5}];" : "=r"(v.x), "=r"(v.y), "=r"(v.z), "=r"(v.w) : "l"(object), "r"(i));
          return v;
        }
    - keep: |
        texture<float> table;
        __device__ void load(float &x) { asm("{ .reg .u64 table; ld.f32 %0, [table]; }" : "=f"(x)); }
