#!/usr/bin/env bats

load helpers

@test "the examples of every shipped rule pass" {
    run -0 cushift test
    has "$output" " 0 failed"
    lacks "$output" "has no examples"
}
