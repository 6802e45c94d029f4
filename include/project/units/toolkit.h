/* toolkit.h - finds CUDA toolkits by their files, without running anything. */
#pragma once

#include "base/error.h"

/* The first version whose nvcc takes -Ofc. */
enum { FAST_COMPILE_SINCE = 13000 };

struct toolkit {
    const char *nvcc; /* absolute */
    strings args;     /* those that follow it in CUDACXX */
    const char *root;
    strings include_folders; /* CCCL's too, where it has its own */
    int version;             /* as CUDART_VERSION: 13000. 0 when the headers are missing */
};

typedef LIST(struct toolkit) toolkits;

/* The toolkits that the user named, or else the one of CUDACXX, CUDA_HOME or PATH, if any. Fails
 * when a named one is not there. */
bool toolkits_find(const strings *named, const char *cwd, toolkits *found, struct error *err);
