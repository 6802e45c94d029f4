#!/usr/bin/env bats

load helpers
load acme

UNUSED=cushift/unused-suppression

@test "ignore silences its own line, or the next when it stands alone" {
    put a.cu <<'END'
old_size(); // cushift: ignore[acme/size]
old_size();
    // cushift: ignore[acme/size] because of the ABI,
    // which is frozen.
old_size();
old_size();
/* cushift: ignore[acme/size] */ old_size();
old_size();
/* cushift: ignore[acme/size]

 */
old_size();
old_size(); old_lock(); // cushift: ignore[acme/lock]
old_size(); old_lock(); // cushift:ignore[ acme/lock, acme/size, ]
old_size(); old_lock(); // cushift: ignore[acme]
END
    equal "$(found acme check)" "a.cu:2:acme/size a.cu:6:acme/size a.cu:8:acme/size a.cu:13:acme/size"
    acme apply --no-verify
    equal "$(grep -n pool_bytes a.cu | cut -d: -f1 | xargs)" "2 6 8 13"
}

@test "it works in directives and macros, and on any line of a long match" {
    put a.cu <<'END'
#include "gpu/cub/cub.cuh" // cushift: ignore[cub/include-prefix]
#define SIZE \
    /* cushift: ignore[acme/size] */ \
    old_size() + \
    old_size()
int n = old_take(
    4); // cushift: ignore[acme/take]
END
    equal "$(found acme check --select cub)" "a.cu:5:acme/size"
}

@test "CRLF and a BOM change nothing" {
    printf '\xef\xbb\xbf// cushift: ignore[acme/size]\r\nold_size();\r\nold_size(); // cushift: ignore[acme/size]\r\nold_size();\r\n' >a.cu
    equal "$(found acme check)" "a.cu:4:acme/size"
}

@test "build files take the same comments" {
    for name in BUILD CMakeLists.txt Makefile; do
        put "$name" <<'END'
# cushift: ignore[acme/option]
f(OLD_POOL)
f(OLD_POOL) # cushift: ignore[acme/option]
f(OLD_POOL)
# cushift: ignore[acme/option]
f(OLD_POOL)
END
    done
    equal "$(found acme check)" "BUILD:4:acme/option CMakeLists.txt:4:acme/option Makefile:4:acme/option"
}

@test "disable and enable bracket a region, and file-ignore covers the file" {
    put a.cu <<'END'
old_size(); old_lock();
// cushift: disable[acme/size, acme/take]
old_size(); old_flush();
// cushift: enable[acme/size]
old_size(); old_take(1);
// cushift: file-ignore[acme/lock]
END
    equal "$(found acme check)" "a.cu:1:acme/size a.cu:3:acme/flush a.cu:5:acme/size"
}

@test "the words in a string silence nothing" {
    put a.cu <<<'old_size("// cushift: ignore[acme/size]");'
    equal "$(found acme check)" "a.cu:1:acme/size"
}

@test "a comment without effect is reported, with the reason" {
    put a.cu <<'END'
int a; // cushift: ignore[acme/size]
int b; // cushift: ignore[acme/sise]
int c; // cushift: ignore
// cushift: enable[acme/size]
END
    equal "$(found acme check)" "a.cu:1:$UNUSED a.cu:2:$UNUSED a.cu:3:$UNUSED a.cu:4:$UNUSED"
    run -1 acme check --output-format concise
    has "${lines[0]}" "unused suppression of acme/size"
    has "${lines[1]}" "did you mean 'acme/size'?"
    has "${lines[2]}" "names no rule"
    has "${lines[3]}" "follows no disable[acme/size]"
}

@test "a comment for a rule that does not run is let be, and the check can be ignored" {
    put a.cu <<<'int a; // cushift: ignore[acme/size]'
    run -0 acme check --ignore acme/size
    run -0 acme check --ignore "$UNUSED"
    run -0 cushift rules "$UNUSED"
    has "$output" "silences nothing"
}
