examples:
  cuda13/graph-dependencies:
    - status: fixable
      set: {min-toolkit: "13"}
      before: void count(cudaGraph_t g, size_t *n) { cudaGraphGetEdges(g, 0, 0, n); }
      after: void count(cudaGraph_t g, size_t *n) { cudaGraphGetEdges(g, 0, 0, NULL, n); }
    - status: manual
      before: |
        #define TRY(call, ...) look_up(#call)(__VA_ARGS__)
        void link(cudaGraph_t g, cudaGraphNode_t *n) { TRY(cudaGraphAddDependencies, g, n, n + 1, 1); }
    - status: fixable
      files: {version.h: "#if CUDART_VERSION >= 11020\n#endif\n"}
      before: |
        #include <cuda_runtime.h>
        void link(cudaGraph_t g, cudaGraphNode_t *n) {
          cudaGraphAddDependencies(g, n, n + 1, 1);
        }
      after: |
        #include <cuda_runtime.h>
        void link(cudaGraph_t g, cudaGraphNode_t *n) {
        #if CUDART_VERSION >= 13000
          cudaGraphAddDependencies(g, n, n + 1, NULL, 1);
        #else
          cudaGraphAddDependencies(g, n, n + 1, 1);
        #endif
        }
    - status: fixable
      before: |
        #include <cuda_runtime.h>
        void link(cudaGraph_t g, cudaGraphNode_t *n) { cudaGraphAddDependencies(g, n, n + 1, 1); }
      after: |
        #include <cuda_runtime.h>
        #include "cuda13_compat.h"
        void link(cudaGraph_t g, cudaGraphNode_t *n) { cuda13_cudaGraphAddDependencies(g, n, n + 1, 1); }

  cuda13/graph-node-neighbours:
    - status: fixable
      set: {min-toolkit: "13"}
      before: |
        #include <cuda.h>
        void count(CUgraphNode node, size_t *n) { cuGraphNodeGetDependencies(node, 0, n); }
      after: |
        #include <cuda.h>
        void count(CUgraphNode node, size_t *n) { cuGraphNodeGetDependencies(node, 0, NULL, n); }
    - status: manual
      before: |
        #define TRY(call, ...) look_up(#call)(__VA_ARGS__)
        void count(cudaGraphNode_t node, size_t *n) { TRY(cudaGraphNodeGetDependentNodes, node, 0, n); }
    - status: fixable
      files: {version.h: "#if CUDART_VERSION >= 11020\n#endif\n"}
      before: |
        #include <cuda_runtime.h>
        void count(cudaGraphNode_t node, size_t *n) {
          cudaGraphNodeGetDependentNodes(node, 0, n);
        }
      after: |
        #include <cuda_runtime.h>
        void count(cudaGraphNode_t node, size_t *n) {
        #if CUDART_VERSION >= 13000
          cudaGraphNodeGetDependentNodes(node, 0, NULL, n);
        #else
          cudaGraphNodeGetDependentNodes(node, 0, n);
        #endif
        }
    - status: fixable
      before: |
        #include <cuda_runtime.h>
        void count(cudaGraphNode_t node, size_t *n) { cudaGraphNodeGetDependentNodes(node, 0, n); }
      after: |
        #include <cuda_runtime.h>
        #include "cuda13_compat.h"
        void count(cudaGraphNode_t node, size_t *n) { cuda13_cudaGraphNodeGetDependentNodes(node, 0, n); }

  cuda13/graph-add-node:
    - status: fixable
      set: {min-toolkit: "13"}
      before: void add(cudaGraph_t graph, cudaGraphNode_t first, cudaGraphNode_t node, cudaGraphNodeParams params) { cudaGraphAddNode(&node, graph, &first, 1, &params); }
      after: void add(cudaGraph_t graph, cudaGraphNode_t first, cudaGraphNode_t node, cudaGraphNodeParams params) { cudaGraphAddNode(&node, graph, &first, NULL, 1, &params); }
    - status: manual
      before: |
        #define TRY(call, ...) look_up(#call)(__VA_ARGS__)
        void add(cudaGraphNode_t *n, cudaGraph_t g, cudaGraphNodeParams *p) { TRY(cudaGraphAddNode, n, g, 0, 0, p); }
    - status: fixable
      files: {version.h: "#if CUDART_VERSION >= 11020\n#endif\n"}
      before: |
        #include <cuda_runtime.h>
        void add(cudaGraphNode_t *n, cudaGraph_t g, cudaGraphNodeParams *p) {
          cudaGraphAddNode(n, g, 0, 0, p);
        }
      after: |
        #include <cuda_runtime.h>
        void add(cudaGraphNode_t *n, cudaGraph_t g, cudaGraphNodeParams *p) {
        #if CUDART_VERSION >= 13000
          cudaGraphAddNode(n, g, 0, NULL, 0, p);
        #else
          cudaGraphAddNode(n, g, 0, 0, p);
        #endif
        }
    - status: fixable
      before: |
        #include <cuda_runtime.h>
        void add(cudaGraphNode_t *n, cudaGraph_t g, cudaGraphNodeParams *p) { cudaGraphAddNode(n, g, 0, 0, p); }
      after: |
        #include <cuda_runtime.h>
        #include "cuda13_compat.h"
        void add(cudaGraphNode_t *n, cudaGraph_t g, cudaGraphNodeParams *p) { cuda13_cudaGraphAddNode(n, g, 0, 0, p); }

  cuda13/capture-info:
    - status: fixable
      set: {min-toolkit: "13"}
      before: |
        cudaStream_t stream; cudaStreamCaptureStatus status; cudaGraph_t graph; const cudaGraphNode_t *tail; size_t n;
        void ask() { cudaStreamGetCaptureInfo(stream, &status, 0, &graph, &tail, &n); }
      after: |
        cudaStream_t stream; cudaStreamCaptureStatus status; cudaGraph_t graph; const cudaGraphNode_t *tail; size_t n;
        void ask() { cudaStreamGetCaptureInfo(stream, &status, 0, &graph, &tail, NULL, &n); }
    - keep: void ask() { cudaStreamGetCaptureInfo(stream, &status, &id, NULL, NULL, NULL); }
    - status: manual
      before: |
        #define TRY(call, ...) look_up(#call)(__VA_ARGS__)
        void ask(cudaStreamCaptureStatus *s, size_t *n) { TRY(cudaStreamGetCaptureInfo, 0, s, 0, 0, 0, n); }
    - status: fixable
      files: {version.h: "#if CUDART_VERSION >= 11020\n#endif\n"}
      before: |
        #include <cuda_runtime.h>
        void ask(cudaStreamCaptureStatus *s, size_t *n) {
          cudaStreamGetCaptureInfo(0, s, 0, 0, 0, n);
        }
      after: |
        #include <cuda_runtime.h>
        void ask(cudaStreamCaptureStatus *s, size_t *n) {
        #if CUDART_VERSION >= 13000
          cudaStreamGetCaptureInfo(0, s, 0, 0, 0, NULL, n);
        #else
          cudaStreamGetCaptureInfo(0, s, 0, 0, 0, n);
        #endif
        }
    - status: fixable
      before: |
        #include <cuda_runtime.h>
        void ask(cudaStreamCaptureStatus *s, size_t *n) { cudaStreamGetCaptureInfo(0, s, 0, 0, 0, n); }
      after: |
        #include <cuda_runtime.h>
        #include "cuda13_compat.h"
        void ask(cudaStreamCaptureStatus *s, size_t *n) { cuda13_cudaStreamGetCaptureInfo(0, s, 0, 0, 0, n); }

  cuda13/capture-info-short:
    - status: fixable
      before: |
        #include <cuda.h>
        void ask(CUstream stream, CUstreamCaptureStatus status, cuuint64_t id) { cuStreamGetCaptureInfo(stream, &status, &id); }
      after: |
        #include <cuda.h>
        #include "cuda13_compat.h"
        void ask(CUstream stream, CUstreamCaptureStatus status, cuuint64_t id) { cuda13_short_cuStreamGetCaptureInfo(stream, &status, &id); }
    - status: fixable
      set: {min-toolkit: "13"}
      before: |
        #include <cuda.h>
        void ask(CUstreamCaptureStatus *status) { cuStreamGetCaptureInfo(0, status, 0); }
      after: |
        #include <cuda.h>
        void ask(CUstreamCaptureStatus *status) { cuStreamGetCaptureInfo(0, status, 0, NULL, NULL, NULL, NULL); }

  cuda13/capture-info-v2:
    - status: fixable
      set: {min-toolkit: "13"}
      select: [cuda13/capture-info]
      before: |
        cudaStream_t stream; cudaStreamCaptureStatus status; cudaGraph_t graph; const cudaGraphNode_t *tail; size_t n;
        void ask() { cudaStreamGetCaptureInfo_v2(stream, &status, 0, &graph, &tail, &n); }
      after: |
        cudaStream_t stream; cudaStreamCaptureStatus status; cudaGraph_t graph; const cudaGraphNode_t *tail; size_t n;
        void ask() { cudaStreamGetCaptureInfo(stream, &status, 0, &graph, &tail, NULL, &n); }
    - status: manual
      before: |
        auto ask = &cudaStreamGetCaptureInfo_v2;
    - status: fixable
      set: {min-toolkit: "11"}
      before: |
        #include <cuda_runtime.h>
        void ask(cudaStreamCaptureStatus *s, size_t *n) { cudaStreamGetCaptureInfo_v2(0, s, 0, 0, 0, n); }
      after: |
        #include <cuda_runtime.h>
        #include "cuda13_compat.h"
        void ask(cudaStreamCaptureStatus *s, size_t *n) { cuda13_cudaStreamGetCaptureInfo_v2(0, s, 0, 0, 0, n); }
    - status: manual
      set: {min-toolkit: "11"}
      before: |
        void ask(cudaStreamCaptureStatus *s, cudaGraph_t *g) { cudaStreamGetCaptureInfo_v2(0, s, 0, g); }

  cuda13/capture-update:
    - status: fixable
      set: {min-toolkit: "13"}
      before: |
        void clear(cudaStream_t s) { cudaStreamUpdateCaptureDependencies(s, nullptr, 0, 1); }
        void add(cudaStream_t s, cudaGraphNode_t *n) { cudaStreamUpdateCaptureDependencies(s, n, 2); }
      after: |
        void clear(cudaStream_t s) { cudaStreamUpdateCaptureDependencies(s, nullptr, NULL, 0, 1); }
        void add(cudaStream_t s, cudaGraphNode_t *n) { cudaStreamUpdateCaptureDependencies(s, n, NULL, 2); }
    - status: manual
      before: |
        #define TRY(call, ...) look_up(#call)(__VA_ARGS__)
        void add(cudaGraphNode_t *n, unsigned flags) { TRY(cudaStreamUpdateCaptureDependencies, 0, n, 1, flags); }
    - status: fixable
      files: {version.h: "#if CUDART_VERSION >= 11020\n#endif\n"}
      before: |
        #include <cuda_runtime.h>
        void add(cudaGraphNode_t *n, unsigned flags) {
          cudaStreamUpdateCaptureDependencies(0, n, 1, flags);
        }
      after: |
        #include <cuda_runtime.h>
        void add(cudaGraphNode_t *n, unsigned flags) {
        #if CUDART_VERSION >= 13000
          cudaStreamUpdateCaptureDependencies(0, n, NULL, 1, flags);
        #else
          cudaStreamUpdateCaptureDependencies(0, n, 1, flags);
        #endif
        }
    - status: fixable
      before: |
        #include <cuda_runtime.h>
        void add(cudaGraphNode_t *n, unsigned flags) { cudaStreamUpdateCaptureDependencies(0, n, 1, flags); }
      after: |
        #include <cuda_runtime.h>
        #include "cuda13_compat.h"
        void add(cudaGraphNode_t *n, unsigned flags) { cuda13_cudaStreamUpdateCaptureDependencies(0, n, 1, flags); }
    - status: fixable
      before: |
        #include <cuda_runtime.h>
        void add(cudaGraphNode_t *n) { cudaStreamUpdateCaptureDependencies(0, n, 1); }
      after: |
        #include <cuda_runtime.h>
        #include "cuda13_compat.h"
        void add(cudaGraphNode_t *n) { cuda13_cudaStreamUpdateCaptureDependencies(0, n, 1, 0); }

  cuda13/graph-instantiate:
    - status: fixable
      path: build.c
      before: |
        #include <cuda_runtime_api.h>
        cudaGraphExec_t exec; cudaGraph_t graph; cudaGraphNode_t culprit; char text[80];
        void build(void) { cudaGraphInstantiate(&exec, graph, &culprit, text, sizeof text); }
      after: |
        #include <cuda_runtime_api.h>
        cudaGraphExec_t exec; cudaGraph_t graph; cudaGraphNode_t culprit; char text[80];
        void build(void) { cudaGraphInstantiateWithFlags(&exec, graph, 0); }
    - keep: void build() { cudaGraphInstantiate(&exec, graph, NULL, NULL, 0); }
    - status: fixable
      set: {min-toolkit: "11"}
      before: |
        #include <cuda.h>
        void build(CUgraphExec *exec, CUgraph graph) {
          cuGraphInstantiate(exec, graph, NULL, NULL, 0);
        }
      after: |
        #include <cuda.h>
        void build(CUgraphExec *exec, CUgraph graph) {
        #if CUDA_VERSION >= 12000
          cuGraphInstantiateWithFlags(exec, graph, 0);
        #else
          cuGraphInstantiate(exec, graph, NULL, NULL, 0);
        #endif
        }
    - status: unsafe
      before: |
        #include <cuda.h>
        void build(CUgraphExec *exec, CUgraph graph, CUgraphNode *at) { cuGraphInstantiate(exec, graph, at++, NULL, 0); }
      after: |
        #include <cuda.h>
        void build(CUgraphExec *exec, CUgraph graph, CUgraphNode *at) { cuGraphInstantiateWithFlags(exec, graph, 0); }
    - keep: |
        #include <cuda_runtime_api.h>
        void build(cudaGraphExec_t *exec, cudaGraph_t graph) { cudaGraphInstantiate(exec, graph, nullptr, nullptr, 0); }
      files: {README.md: Released in 2025., Makefile: "all: ; nvcc -c example.cu"}

  cuda13/graph-exec-update:
    - status: fixable
      path: update.c
      before: |
        #include <cuda_runtime_api.h>
        cudaGraphExec_t exec; cudaGraph_t graph; cudaGraphNode_t culprit; enum cudaGraphExecUpdateResult result;
        void update(void) { cudaGraphExecUpdate(exec, graph, &culprit, &result); }
      after: |
        #include <cuda_runtime_api.h>
        #include "cuda13_compat.h"
        cudaGraphExec_t exec; cudaGraph_t graph; cudaGraphNode_t culprit; enum cudaGraphExecUpdateResult result;
        void update(void) { cuda13_cudaGraphExecUpdate(exec, graph, &culprit, &result); }
    - status: fixable
      path: update.cpp
      before: |
        #include <cuda_runtime.h>
        void update(cudaGraphExec_t exec, cudaGraph_t graph) { cudaGraphExecUpdate(exec, graph, NULL, NULL); }
      after: |
        #include <cuda_runtime.h>
        #include "cuda13_compat.h"
        void update(cudaGraphExec_t exec, cudaGraph_t graph) { cuda13_cudaGraphExecUpdate(exec, graph, NULL, NULL); }
    - keep: void update(cudaGraphExec_t exec, cudaGraph_t graph) { cudaGraphExecUpdate(exec, graph, NULL, NULL); }
