#!/usr/bin/env bats
# Files are passed over by their words, and comments are hidden from regexes. Neither may lose a match.

load helpers

# with_rule: the keys of the rule t/r are on stdin.
with_rule() {
    { printf 'rules:\n  - id: t/r\n    message: m\n'; sed 's/^/    /'; } >../rules.yaml
}

# Prints PATH:LINE of each finding of t/r. Few words and many are looked for in different ways.
sites() {
    local alone together query='[.findings[] | select(.rule == "t/r") | "\(.path):\(.line)"] | join(" ")'
    alone=$(cushift check --rules ../rules.yaml --select t --output-format json -q | jq -r "$query")
    together=$(cushift check --rules ../rules.yaml --output-format json -q | jq -r "$query")
    [[ $alone == "$together" ]] && echo "$alone" || echo "'$alone' alone, but '$together' among all rules"
}

@test "a mention in a comment counts only for a regex that looks into comments" {
    printf 'int site;\n// marker\n' >comment.cu
    printf 'int site, marker;\n' >code.cu
    printf 'int site, markers;\n' >longer.cu
    with_rule <<<$'regex: site\nmentions: marker'
    equal "$(sites)" code.cu:1
    with_rule <<<$'regex: site\nmentions: marker\nregion: anywhere'
    equal "$(sites)" "code.cu:1 comment.cu:1"
    with_rule <<<$'regex: site\nmentions: marker\nregion: anywhere\npaths: ["*.cu"]'
    equal "$(sites)" "code.cu:1 comment.cu:1"
}

@test "a star lets a mention be any text, and part of a word on that side" {
    echo 'int site, ACME_A;' >start.cu
    echo 'int site, MY_ACME_A;' >middle.cu
    echo 'int site = 1 << 2; // ACME_A' >shift.cu
    with_rule <<<$'regex: site\nmentions: ACME_*'
    equal "$(sites)" start.cu:1
    with_rule <<<$'regex: site\nmentions: ["*ACME_A", "*<<*"]'
    equal "$(sites)" "middle.cu:1 shift.cu:1 start.cu:1"
}

@test "of several lists of mentions, each must have a word in the file" {
    echo 'int site, alpha, delta;' >both.cu
    echo 'int site, alpha, gamma;' >first.cu
    with_rule <<<$'regex: site\nmentions: [[alpha, gamma], [delta]]'
    equal "$(sites)" both.cu:1
    with_rule <<<$'regex: site\nmentions: [[alpha], delta]'
    run -2 cushift check --rules ../rules.yaml
    has "$output" "rules.yaml:5:25: error: 'mentions' takes words or lists of words, not both"
}

@test "a condition's mentions mean the same, whether or not another rule has the word" {
    local word
    for word in texture unheard_of; do
        echo "int other, $word;" >code.h
        echo "int other, ${word}s; // $word" >comment.h
        printf '#include "code.h"\nint site;\n' >a.cu
        printf '#include "comment.h"\nint site;\n' >b.cu
        with_rule <<<$'pattern: site\n'"where: {has: {scope: includes, regex: other, mentions: $word}}"
        equal "$(sites)" a.cu:2
    done
}

@test "what only looks like a comment hides no code" {
    printf '#include <odd/*.h>\nint target;\n' >include.cu
    printf '#if __has_include(<a//b.h>) && target\n#endif\n' >has.cu
    printf 'const char *s = "/*", *r = R"(" /*)"; int target;\n' >string.cu
    printf 'int n = 1'"'"'0; /* it'"'"'s */ int target;\n' >digits.cu
    with_rule <<<'pattern: target'
    equal "$(sites)" "digits.cu:1 has.cu:1 include.cu:2 string.cu:1"
    with_rule <<<$'regex: target\nmentions: target'
    equal "$(sites)" "digits.cu:1 has.cu:1 include.cu:2 string.cu:1"
}

@test "code after a comment that a bare CR ends is not passed over in silence" {
    printf 'int a;\n// note\rint target;\n' >a.cu
    with_rule <<<$'regex: target\nmentions: target'
    run -2 cushift check --rules ../rules.yaml
    has "$output" "a.cu:2: a line ends in a bare CR"
}

@test "a regex reaches across a long comment, and its edits land in the right places" {
    local filler
    filler=$(printf ' * line %s of a comment that is long enough to be shortened\n' {1..20})
    printf '/*\n%s\n */ int first /*\n%s\n */ = 1;\nint second = 2;\n' "$filler" "$filler" >a.cu
    sed 's/= 1/= first/; s/= 2/= second/' a.cu >../expected
    with_rule <<'END'
regex: '^[ \t]*\Kint (?<NAME>\w+)\s*= (?<VALUE>\d)'
edits: [{replace: VALUE, with: $NAME}]
END
    equal "$(sites)" "a.cu:22 a.cu:44"
    cushift apply --no-verify --rules ../rules.yaml --select t
    holds a.cu <../expected
}

@test "one job and several print the same patch, over more files than one batch holds" {
    local i
    mkdir -p a/b
    for i in {1..300}; do
        printf '#ifdef __CUDACC__\nint a%s;\n#endif\n' "$i" | tee "a/$i.cu" >"a/b/$i.inc"
    done
    printf 'void f() {\n#include "b/1.inc"\n}\n' >a/user.cu
    run -1 --separate-stderr cushift diff --select alias --set alias.prefix=P -j1
    local serial=$output
    run -1 --separate-stderr cushift diff --select alias --set alias.prefix=P -j4
    equal "$output" "$serial"
    git apply <<<"$output"
    equal "$(grep -rl P_CUDACC a | wc -l) $(grep -rl cuda_alias.h a | wc -l)" "600 600"
    lacks "$(cat a/b/1.inc)" cuda_alias.h
}

@test "a large tree, whose sources are mostly read once, gives the findings of a small one" {
    put "$BATS_TEST_TMPDIR/rules.yaml" <<'YAML'
rules:
  - {id: t/wordless, message: m, regex: '\d{3}'}
  - {id: t/worded, message: m, pattern: old($X), where: {has: {scope: unit, pattern: "$N:name;", where: {N: {is: $X}}}}}
YAML
    echo 'int a = 123; // 456' >digits.cu
    echo 'int b = 123; // cushift: ignore[t/wordless]' >excused.cu
    echo 'const char *c = "x 123";' >string.cu
    echo 'int known;' >known.h
    printf '%s\n' '#include "known.h"' '#include "part.def"' 'int d = old(known) + old(other);' >calls.cu
    echo 'int e = 789;' >part.def
    set -- check --rules "$BATS_TEST_TMPDIR/rules.yaml" --select t --output-format concise
    run -1 cushift "$@"
    small=$(grep '\[t/' <<<"$output")
    equal "$(cut -d: -f1 <<<"$small" | paste -sd' ')" "calls.cu digits.cu part.def"
    for i in {1..120}; do echo 'int clean;' >"clean$i.cu"; done
    run -1 cushift "$@"
    equal "$(grep '\[t/' <<<"$output")" "$small"
}

@test "names and commas beside a pattern's word are seen however they are spelt" {
    echo 'rules: [{id: t/a, message: m, pattern: "$_:(x|y) pair<$_:name, $_:name>"}]' >../r.yaml
    printf '\xef\xbb\xbfx pair<a /* first */, b>\n' >bom.cu
    printf 'y pair<a$,\n \xc3\xa9b >\n' >letters.cu
    printf 'x pair<a, b, c>; x pair<a>; z pair<a, b>;\n' >others.cu
    run -1 cushift check --rules ../r.yaml --select t --output-format concise
    equal "$(grep '\[t/' <<<"$output" | cut -d: -f1 | paste -sd' ')" "bom.cu letters.cu"
}

@test "a test of the whole tree that fails spares all files, and one that fails in a file only that one" {
    put ../r.yaml <<'YAML'
conditions:
  tree-has-pool: {where: {has: {scope: tree, pattern: Pool}}}
  near-pool: {where: {any: [{tree-has-pool: true}, {has: {pattern: Heap}}]}}
rules:
  - {id: t/tree, message: m, pattern: grow, where: {tree-has-pool: true}}
  - {id: t/either, message: m, pattern: grow, where: {near-pool: true}}
YAML
    for i in {1..120}; do echo 'int grow;' >"a$i.cu"; done
    echo 'Heap grow;' >z.cu
    run -1 cushift check --rules ../r.yaml --select t --output-format concise
    equal "$(grep '\[t/' <<<"$output")" "z.cu:1:6: manual: m [t/either]"
    echo 'struct Pool;' >pool.h
    run -1 cushift check --rules ../r.yaml --select t --output-format concise
    equal "$(grep -c '\[t/tree' <<<"$output")" 121
}

@test "a condition about a file is answered for each file apart, in a large tree as in a small one" {
    put ../r.yaml <<'YAML'
conditions:
  is-marked: {where: {has: {regex: '\bmark\b'}}}
  has-table: {where: {has: {scope: tree, paths: ["*.def"], pattern: ROW}}}
  fits: {where: [{is-marked: true}, {regex: '^[gm]'}]}
rules:
  - {id: t/own, message: m, pattern: "$N:(grow)", where: {N: {fits: true}, has-table: true}}
  - id: t/other
    message: m
    pattern: "$N:(shrink)"
    where: [{has: {scope: includes, pattern: "$H:(mark)"}}, {H: {fits: true}}]
YAML
    echo 'int mark, grow;' >marked.h
    printf '%s\n' '#error no mark' 'auto s = u8R"(' 'mark)"; int grow; // mark' >quoted.cu
    printf '%s\n' '#include "marked.h"' '#include "table.def"' 'int shrink, grow;' >user.cu
    echo 'ROW' >table.def
    for count in 1 120; do
        for i in $(seq $count); do echo 'int clean;' >"clean$i.cu"; done
        run -1 cushift check --rules ../r.yaml --select t --output-format concise
        equal "$(grep '\[t/' <<<"$output" | paste -sd'|')" \
            "marked.h:1:11: manual: m [t/own]|user.cu:3:5: manual: m [t/other]"
    done
}

# found_in_any_tree: prints the places that ../r.yaml finds, if they are the same among many files.
found_in_any_tree() {
    local i few many
    set -- check --rules ../r.yaml --select t --output-format concise -j1
    few=$(cushift "$@" 2>&1 | grep '\[t/' | cut -d: -f1,2 | paste -sd' ')
    for i in {1..120}; do echo 'int clean;' >"clean$i.cu"; done
    many=$(cushift "$@" 2>&1 | grep '\[t/' | cut -d: -f1,2 | paste -sd' ')
    [[ $few == "$many" ]] && echo "$few" || echo "'$few' among few files, but '$many' among many"
}

@test "a condition that tests what it has bound in another file waits for that file" {
    put ../r.yaml <<'YAML'
conditions:
  leaks:
    where: [{has: {scope: includes, pattern: DECLARE($X)}}, {not: {has: {pattern: FREE($X)}}}]
  is-cuda: {where: [{dialect: {as: D}}, {D: cuda}]}
rules: [{id: t/r, message: m, pattern: grow, where: {leaks: true, is-cuda: true}}]
YAML
    echo 'DECLARE(pool)' >pool.h
    printf '%s\n' '#include "pool.h"' 'int grow; FREE(other)' >a.cu
    printf '%s\n' '#include "pool.h"' 'int grow; FREE(pool)' >b.cu
    equal "$(found_in_any_tree)" a.cu:2
}

@test "a condition that reads the match by its name is answered for each match" {
    put ../r.yaml <<'YAML'
conditions:
  names-its-file: {where: {path: {has-word: $MATCH}}}
rules: [{id: t/r, message: m, pattern: [alpha, beta], where: {names-its-file: true}}]
YAML
    printf '%s\n' 'int alpha;' 'int beta;' | tee alpha.cu >beta.cu
    equal "$(found_in_any_tree)" "alpha.cu:1 beta.cu:2"
}

@test "a condition that binds the asking file's own match first is answered for each file" {
    put ../r.yaml <<'YAML'
conditions:
  is-closed:
    where: [{has: {scope: tree, pattern: OPEN($X)}}, {has: {scope: tree, pattern: CLOSE($X)}}]
rules: [{id: t/r, message: m, pattern: grow, where: {is-closed: true}}]
YAML
    echo 'int grow; OPEN(a)' >a.cu
    echo 'int grow; OPEN(b) CLOSE(b)' >b.cu
    echo 'int grow; OPEN(c)' >c.cu
    equal "$(found_in_any_tree)" b.cu:1
}

@test "a regex for strings is tried again after a start in the code" {
    put ../r.yaml <<'YAML'
rules: [{id: t/r, message: m, regex: 'getenv\(\K[^)]+', region: strings}]
YAML
    printf '%s\n' 'char *a = getenv(name);' 'char *b = getenv("HOME");' >a.cu
    equal "$(found_in_any_tree)" a.cu:2
}

@test "a condition about the file that backtracks past the limit is an error in a large tree too" {
    put ../r.yaml <<'YAML'
conditions:
  is-odd: {where: {has: {regex: '(?:a+)+b?(?:c|\d)$', region: anywhere}}}
rules: [{id: t/r, message: m, pattern: grow, where: {is-odd: false}}]
YAML
    echo "int grow, $(printf 'a%.0s' {1..60});" >a.cu
    for i in {1..120}; do echo 'int clean;' >"clean$i.cu"; done
    run -2 cushift check --rules ../r.yaml --select t
    has "$output" "rule t/r backtracks past the limit"
}
