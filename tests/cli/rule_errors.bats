#!/usr/bin/env bats

load helpers

# refused LOCATION CAUSE: the rule whose keys are on stdin.
refused() {
    { printf 'rules:\n  - id: t/r\n    message: m\n'; sed 's/^/    /'; } >r.yaml
    run -2 cushift check --rules r.yaml
    has "$output" "r.yaml:$1: "
    has "$output" "$2"
}

@test "an unknown key names the nearest" {
    refused 4:5 "did you mean 'pattern'" <<<'patern: a'
    refused 5:17 "did you mean 'type'" <<<$'pattern: f($A)\nwhere: {A: {typ: int}}'
}

@test "an unbound capture is refused" {
    refused 5:10 '$B is not bound' <<<$'pattern: f($A)\nfix: g($B)'
    refused 5:13 '$B is not bound' <<<$'pattern: f($A)\nwhere: {B: {type: int}}'
}

@test "a bad regex or pattern is refused" {
    refused 4:12 "missing closing parenthesis" <<<'regex: a(b'
    refused 4:14 "no partner" <<<'pattern: f($A'
    refused 4:14 "no capture" <<<'pattern: f($arg)'
}

@test "a directive that YAML read as a comment is explained" {
    refused 4:13 "comment" <<<'pattern: #include <a.h>'
    refused 5:9 "comment" <<<$'pattern: a\nfix: #include <a.h>'
}

@test "a wrong value, broken YAML and a repeated id are refused" {
    refused 5:13 "unsafe" <<<$'pattern: a\nsafety: unsaef'
    refused 5:1 "" <<<'pattern: "a'
    printf 'rules:\n  - {id: cub/include-prefix, pattern: a}\n' >r.yaml
    run -2 cushift check --rules r.yaml
    has "$output" "r.yaml:2:"
}

@test "cushift test tells a missed match, a false match and a wrong fix apart" {
    put r.yaml <<'END'
rules:
  - id: t/r
    pattern: a
    fix: b
    examples:
      - {before: c, after: b}
      - {keep: a}
      - {before: a, after: c}
      - {before: a, after: b}
END
    run -1 cushift test r.yaml
    has "$output" "r.yaml:6:9: t/r: missed match"
    has "$output" "r.yaml:7:9: t/r: false match"
    has "$output" "r.yaml:8:9: t/r: wrong fix"
    has "$output" "1 passed, 3 failed"
}
