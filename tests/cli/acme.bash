# For tests of the command line: a few rules of their own, and findings in a form to compare.

ACME=$FIXTURES/cli/acme.yaml

# acme COMMAND [ARG...]: cushift with only those rules.
acme() {
    cushift "$1" --rules "$ACME" --select acme "${@:2}"
}

# found COMMAND...: prints PATH:LINE:RULE for each finding, all on one line. Fails on an error.
found() {
    local json
    json=$("$@" --output-format json --exit-zero --quiet) || { echo "status $?"; return 1; }
    jq -r '[.findings[] | "\(.path):\(.line):\(.rule)"] | join(" ")' <<<"$json"
}
