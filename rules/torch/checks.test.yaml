examples:
  torch/check-macros:
    - keep: |
        #include <ATen/ATen.h>
        #ifndef AT_CHECK
        #define AT_CHECK TORCH_CHECK
        #endif
        void f(int n) { AT_CHECK(n > 0); }
    - keep: |
        #include <ATen/ATen.h>
        #ifndef TORCH_CHECK
        #define REQUIRE AT_CHECK
        #endif
    - status: fixable
      before: |
        #include <ATen/ATen.h>
        void f(int n) {
          if (n < 0)
            AT_WARN("negative");
          else
            THAssert(n < 9);
        }
      after: |
        #include <ATen/ATen.h>
        void f(int n) {
          if (n < 0)
            { TORCH_WARN("negative"); }
          else
            TORCH_CHECK(n < 9);
        }
    - status: manual
      before: |
        #include <ATen/ATen.h>
        #define POSITIVE(n) THAssert(n > 0)
        void f(int n) { if (n) POSITIVE(n); else return; }

  torch/formatted-checks:
    - status: fixable
      before: |
        #include <ATen/ATen.h>
        void f(int n) {
          THArgCheck(n > 0, 1, "n must be positive");
          THAssertMsg(n < 9, "%d is over %d", n, 8);
          if (n == 4) THError("%d, %d and %d", 1, 2, n);
        }
      after: |
        #include <ATen/ATen.h>
        #include "torch2_compat.h"
        void f(int n) {
          TORCH_CHECK(n > 0, "n must be positive");
          TORCH_CHECK(n < 9, torch2_format("%d is over %d", n, 8));
          if (n == 4) TORCH_CHECK(false, torch2_format("%d, %d and %d", 1, 2, n));
        }
    - status: fixable
      before: |
        #include <ATen/ATen.h>
        void f(int n) {
          if (n < 0)
            THError("negative");
          else if (n < 9)
            THArgCheck(n != 4, 1, "%d is unlucky", n);
          else
            THError("too large");
        }
      after: |
        #include <ATen/ATen.h>
        #include "torch2_compat.h"
        void f(int n) {
          if (n < 0)
            { TORCH_CHECK(false, "negative"); }
          else if (n < 9)
            { TORCH_CHECK(n != 4, torch2_format("%d is unlucky", n)); }
          else
            TORCH_CHECK(false, "too large");
        }
    - status: manual
      before: |
        #include <ATen/ATen.h>
        void f(int n) { n > 0 ? (void)0 : THError("negative"); }

  torch/comparison-checks:
    - keep: |
        #include <torch/extension.h>
        void f(at::Tensor t) { CHECK_EQ(t.dim(), 2); }
      files: {main.cpp: "#include <glog/logging.h>", .gitlab-ci.yml: "image: nvidia/cuda:12.4.1"}
    - keep: |
        #include <glog/logging.h>
        #include <torch/extension.h>
        void f(at::Tensor t) { CHECK_EQ(t.dim(), 2); }

  torch/index-error:
    - status: fixable
      before: |
        #include <ATen/ATen.h>
        void f(int i) {
          if (i < 0)
            AT_INDEX_ERROR("no row ", i);
          else
            return;
        }
      after: |
        #include <ATen/ATen.h>
        void f(int i) {
          if (i < 0)
            { TORCH_CHECK_INDEX(false, "no row ", i); }
          else
            return;
        }
    - status: manual
      before: |
        #include <ATen/ATen.h>
        int f(int i) { return i < 0 ? AT_INDEX_ERROR("no row ", i) : i; }
