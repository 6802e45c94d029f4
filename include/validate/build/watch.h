/* watch.h - how the programs of a build are watched.
 *
 * A small library (src/validate/preload/watch.c) is preloaded into each of them. It logs the files
 * that they open, and hands a compiler's process over to the compiler wrapper, by whatever path it
 * was started. It also logs how each Make or Ninja ends. A program that is linked statically goes
 * unseen.
 */
#pragma once

#include "base/str.h"

/* Its name in the scratch folder. */
#define WATCH_LIBRARY "watch.so"
#define WATCH_LOG "CUSHIFT_WATCH_LOG"
/* This program's path. Empty inside a compiler, whose helpers are part of its call. */
#define WATCH_WRAPPER "CUSHIFT_WRAPPER"
/* Holds LD_PRELOAD while the wrapper runs. */
#define WATCH_PRELOAD "CUSHIFT_PRELOAD"
#define WATCH_SCRATCH "CUSHIFT_SCRATCH"
#define WATCH_ROOT "CUSHIFT_ROOT"
/* The hidden command of the wrapper, before the compiler's path and arguments. */
#define WRAPPER_COMMAND "--serve-compiler"
/* When it is set, no failure is taken from the cache. */
#define WATCH_RETRY "CUSHIFT_RETRY"
/* When it is set, the same sources have just been built, so a compile that also links may come from
 * the cache. */
#define WATCH_SAME_SOURCES "CUSHIFT_SAME_SOURCES"
/* The folder that was put first on PATH, which the cache's key leaves out. */
#define WATCH_ADDED_PATH "CUSHIFT_ADDED_PATH"
/* For the old side of a comparison: its nvcc, the folder with its `include` and `lib`, the toolkits
 * that these replace, and the architecture to compile for, or 0 for the newest that a command
 * names. */
#define WATCH_OLD_NVCC "CUSHIFT_OLD_NVCC"
#define WATCH_OLD_TOOLKIT "CUSHIFT_OLD_TOOLKIT"
#define WATCH_NEW_TOOLKIT "CUSHIFT_NEW_TOOLKIT"
#define WATCH_OLD_ARCHITECTURE "CUSHIFT_OLD_ARCHITECTURE"

/* In the log each is a byte, then the working folder and the path, both ending in a NUL. */
enum access_kind {
    ACCESS_READ = 'r',
    ACCESS_ABSENT = 'a',
    ACCESS_WRITE = 'w',
    ACCESS_REFUSED = 'x',
    /* A Make or Ninja has ended. These have its goals in the place of a path. */
    ACCESS_MAKE_FAILED = 'f',
    ACCESS_MAKE_DONE = 'd'
};

struct access {
    enum access_kind kind;
    const char *folder;
    const char *path; /* absolute, with its links followed if it exists now */
};

typedef LIST(struct access) accesses;

/* Writes the library into the scratch folder. False leaves the cause in errno. */
bool watch_install(struct arena *arena, const char *scratch);
/* The variables that put a command under watch, with its own accesses logged at `log`. */
strings watch_environment(struct arena *arena, const char *scratch, const char *root,
                          const char *log);
/* The value of one of them, or of any other variable; "" when it is not set. */
const char *watch_variable(const char *name);
/* In order. No two accesses of a file are alike. */
accesses watch_read_log(struct arena *arena, const char *log);
