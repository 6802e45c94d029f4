#!/usr/bin/env bats

load helpers
load ../fixtures/safety/helpers

BEFORE='#include "gpu/cub/cub.cuh"
#define RUN(p) \
    both(p);
#ifdef __CUDACC__
void f(int p)
{
    drop(p);
    both(p);
}
#endif // __CUDACC__
int x = old_call(1, 2);'

AFTER='#include "cub/cub.cuh"
#include "cuda_alias.h"
#define RUN(p) \
    first(p); \
    second(p);
#ifdef ACME_CUDACC
void f(int p)
{
    first(p);
    second(p);
}
#endif // ACME_CUDACC
int x = new_call(2, 1);'

ALIAS=(--select alias --set alias.prefix=ACME)

crlf() { sed 's/$/\r/'; }
bom() { printf '\xef\xbb\xbf' && cat; }
no_final_newline() { head -c -1; }
crlf_without_final_newline() { crlf | head -c -2; }
windows() { crlf | bom; }
mixed() { sed '/^void/,/^}/s/$/\r/'; }
latin1() { sed '$s|$| // caf\xe9|; /^{/s|$| /* \xff\xfe */|'; }
# The second byte of the last character is that of a backslash.
shift_jis() { sed '/^}/s|$| // \x89\xc2\x94\\|'; }
form_feeds() { sed 's/^#ifdef/\f&/; s/^void/\f\n&/'; }
nul_in_comment() { sed '/^{/s|$| /* \x00 */|'; }

@test "every way of saving a file gives the edit of a clean one, and a patch that applies" {
    local forms=(cat crlf bom no_final_newline crlf_without_final_newline windows mixed latin1
        shift_jis form_feeds nul_in_comment) form
    export LC_ALL=C
    for form in "${forms[@]}"; do
        "$form" <<<"$BEFORE" >"$form.cu"
    done
    routes_agree "${ALIAS[@]}"
    for form in "${forms[@]}"; do
        "$form" <<<"$AFTER" | cmp - "$form.cu"
    done
}

@test "odd tokens hide no site, and nothing inside them changes" {
    put a.cu <<'END'
#if 0
don't
#endif
int a = old_call(1, 2);
auto r = R"x(old_call(3, 4) )" /*
#include "gpu/cub/cub.cuh"
)x"; int b = old_call(1'000, 0x1'ff);
char c = '"'; int d = old_call('\'', u8"\\");
// é \
old_call(5, 6)
int e = old_\
call(7, 8); /\
* old_call(9, 0) *\
/
#inc\
lude "gpu/cub/cub.cuh"
END
    crlf <a.cu >b.cu
    routes_agree
    holds a.cu <<'END'
#if 0
don't
#endif
int a = new_call(2, 1);
auto r = R"x(old_call(3, 4) )" /*
#include "gpu/cub/cub.cuh"
)x"; int b = new_call(0x1'ff, 1'000);
char c = '"'; int d = new_call(u8"\\", '\'');
// é \
old_call(5, 6)
int e = new_call(8, 7); /\
* old_call(9, 0) *\
/
#inc\
lude "cub/cub.cuh"
END
    crlf <a.cu | cmp - b.cu
}

@test "a removal below a Shift-JIS comment keeps the comment's last byte" {
    printf '// \x95\\\n  drop(1);\nint a;\n' >a.cu
    apply
    printf '// \x95\\\n\nint a;\n' | cmp - a.cu
}

@test "a file that its only line leaves is emptied, not deleted" {
    echo 'drop(1);' >a.cu
    printf 'int a;\ndrop(1);' >b.cu
    routes_agree
    holds a.cu </dev/null
    holds b.cu <<<'int a;'
}

@test "a call that each branch of an #if closes is left to a person" {
    printf '%s\n' 'drop(1,' '#if A' '2);' '#else' '3);' '#endif' >a.cu
    commit_all
    run -1 apply --output-format concise
    has "$output" "a directive stands inside the match"
    unchanged
}

@test "what cannot be read as source is named in an error, and the rest is done" {
    old good.cu
    iconv -t UTF-16 <good.cu >with-bom.cu
    iconv -t UTF-16LE <good.cu >little.cu
    iconv -t UTF-16BE <good.cu >big.cu
    iconv -t UTF-32 <good.cu >wide.cu
    printf '// a\r%s\r' "$OLD" >mac.cu
    printf 'int a;\n// a\r%s\n' "$OLD" >partly-mac.cu
    printf '#include "gpu/\\\ncub/cub.cuh"\n' >split.cu
    commit_all
    run -2 apply
    for name in with-bom little big wide; do
        has "$output" "$name.cu: it is UTF-16"
    done
    has "$output" "mac.cu: its lines end in a bare CR"
    has "$output" "partly-mac.cu:2: a line ends in a bare CR"
    has "$output" "split.cu:1: a backslash splits an include's path"
    equal "$(git status --porcelain)" " M good.cu"
}

@test "a colour profile is no source, though inline C++ has the same ending" {
    old inline.icc
    { head -c 36 /dev/zero && echo 'acsp profile'; } >colours.icc
    run -0 apply
    is_new inline.icc
}

@test "rule and config files may have CRLF and a BOM, or be UTF-16" {
    utf16() { windows | iconv -f UTF-8 -t UTF-16LE; }
    for form in crlf bom windows utf16; do
        echo "$BEFORE" >a.cu
        "$form" <"$FIXTURES/safety/rules.yaml" >rules.yaml
        printf '%s\n' 'rules: [rules.yaml]' 'select: [acme, cub, alias]' 'set:' \
            '  alias.prefix: ACME' | "$form" >.cushift.yaml
        run -0 cushift apply --no-verify
        holds a.cu <<<"$AFTER"
    done
}

@test "a no-break space that hides a site is named, and one that hides none is not" {
    local space
    for space in '\xc2\xa0' '\xa0'; do
        printf 'void f()\n{\n%bcudaThreadSynchronize();\n}\n' "$space" >a.cu
        run -0 cushift check --isolated --select cuda13
        has "$output" "warning: a.cu:3: a no-break space"
    done
    printf '// a\xc2\xa0b\nint voil\xc3\xa0 = cudaThreadSynchronize();\nauto s = "\xc2\xa0";\n' >a.cu
    run -1 cushift check --isolated --select cuda13
    lacks "$output" "no-break space"
}

@test "a YAML error names a cause that is hard to see" {
    printf 'rules:\n\t- id: a/b\n' >rules.yaml
    run -2 cushift check --rules rules.yaml
    has "$output" "rules.yaml:2:"
    has "$output" "indent with spaces, not tabs"
    printf 'rules:\n  - id:\xc2\xa0a/b\n    message: c\n' >rules.yaml
    run -2 cushift check --rules rules.yaml
    has "$output" "rules.yaml:2:"
    has "$output" "no-break space"
    printf 'rules:\n  - id: a/b\n    message: caf\xe9\n' >rules.yaml
    run -2 cushift check --rules rules.yaml
    has "$output" "rules.yaml:3:"
    has "$output" "save the file as UTF-8"
}
