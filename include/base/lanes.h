/* lanes.h - sixteen bytes that are worked on at once. A comparison gives all ones or zero. */
#pragma once

#include <string.h>

typedef unsigned char lanes __attribute__((vector_size(16)));

static inline lanes lanes_at(const char *bytes)
{
    lanes loaded;

    memcpy(&loaded, bytes, sizeof loaded);
    return loaded;
}
