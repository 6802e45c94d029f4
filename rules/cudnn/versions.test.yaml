examples:
  cudnn/versioned-name:
    - keep: |
        #include <cudnn.h>
        #define AT_LEAST(major, minor) (CUDNN_VERSION >= (major * 1000 + minor * 100))
        #if AT_LEAST(5, 0)
        auto describe = cudnnSetFilter4dDescriptor;
        #else
        auto describe = cudnnSetFilter4dDescriptor_v4;
        #endif

  cudnn/version-number:
    - status: manual
      before: |
        #include <cudnn.h>
        size_t major() { return cudnnGetVersion() / 1000; }
    - status: manual
      before: |
        #include <cudnn.h>
        bool matches() { size_t loaded = cudnnGetVersion(); return loaded / 1000 == CUDNN_VERSION / 1000; }
    - status: fixable
      before: |
        #include <cudnn.h>
        bool recent() { return cudnnGetVersion() > 0 && CUDNN_VERSION / 1000 == 9; }
      after: |
        #include <cudnn.h>
        bool recent() { return cudnnGetVersion() > 0 && CUDNN_MAJOR == 9; }
    - keep: |
        int major() { return CUDNN_VERSION < 90000 ? CUDNN_VERSION / 1000 : CUDNN_VERSION / 10000; }

  cudnn/version-header:
    - keep: |
        if(EXISTS ${CUDNN_DIR}/cudnn_version.h)
          file(READ ${CUDNN_DIR}/cudnn_version.h TEXT)
        else()
          file(READ ${CUDNN_DIR}/cudnn.h TEXT)
        endif()
        string(REGEX MATCH "define CUDNN_MAJOR +([0-9]+)" _ "${TEXT}")

  cudnn/version-header-in-script:
    - path: build.sh
      keep: test -f /usr/include/cudnn.h || exit 1
    - status: manual
      path: setup.py
      before: |
        text = open(os.path.join(folder, "cudnn.h")).read()
        major = re.search(r"define CUDNN_MAJOR (\d+)", text)
