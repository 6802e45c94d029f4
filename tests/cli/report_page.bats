#!/usr/bin/env bats
# The HTML report, as headless Chromium builds it.

load helpers

RULES=$FIXTURES/report/rules.yaml

# page [FILTERS]: the main element of ../r.html once its script has run.
page() {
    local browser flags=(--headless --disable-gpu --disable-quic --no-first-run --disable-sync
        --disable-background-networking --disable-component-update)

    browser=${CHROMIUM:-$(command -v chromium chromium-browser google-chrome | head -n 1)}
    ((EUID != 0)) || flags+=(--no-sandbox)
    "${browser:?install Chromium, or name it in CHROMIUM}" "${flags[@]}" \
        --user-data-dir="$BATS_TEST_TMPDIR/profile" \
        --dump-dom "file://$BATS_TEST_TMPDIR/r.html#${1:-}" 2>/dev/null | sed -n '/<main>/,/<\/main>/p'
}

@test "the page shows the chart, the changed tokens, the reason and the verdict" {
    cp -R "$FIXTURES/report/solver/." .
    run -1 cushift check --verify --rules "$RULES" --report ../r.html
    run -1 grep -E '(src|href)=|url\(|@import|https?:' ../r.html
    run -0 page
    has "$output" '<b>4</b>fixable'
    has "$output" '<b>1</b> of 4</span><span class="quiet">After'
    has "$output" '<td class="old">    <mark>pool_clear</mark>(edges);</td><td class="new">    <mark>pool_reset</mark>(edges<mark>, POOL_KEEP_PAGES</mark>);</td>'
    has "$output" 'The old name was often read as a count of elements.'
    has "$output" 'nvcc: still-failing'
    has "$output" 'nvcc: not compiled'
    has "$output" 'too many arguments'
    equal "$(grep -o '<article' <<<"$output" | wc -l)" 7
}

@test "names and sources stay text, and added definitions are shown" {
    printf '%s\n' $'int a = __CUDA_ARCH__; // </script><!--<script><i>x</i> {{script}} \xe9' |
        put $'<i>\033.cu'
    run -1 cushift check --set alias.prefix=ACME --report ../r.html
    run -0 page
    lacks "$output" '<i>'
    has "$output" '<code>&lt;i&gt;\x1b.cu</code>'
    has "$output" '// &lt;/script&gt;&lt;!--&lt;script&gt;&lt;i&gt;x&lt;/i&gt; {{script}} \xe9</td>'
    has "$output" '#define ACME_CUDA_ARCH __CUDA_ARCH__'
}

@test "5,000 findings are filtered by rule, status and path, and built a batch at a time" {
    for folder in north south; do
        yes 'pool_size(p); pool_global();' | head -n 1250 | put "$folder/a.cu"
    done
    cushift check -q --exit-zero --rules "$RULES" --report ../r.html >/dev/null
    run -0 page 'rule=acme/pool-bytes&path=SOUTH'
    has "$output" '1,250 of 5,000 findings'
    lacks "$output" 'north/a.cu'
    lacks "$output" '<span class="tag manual">'
    equal "$(grep -o '<article' <<<"$output" | wc -l)" 100
    run -0 page 'status=manual'
    has "$output" '2,500 of 5,000 findings'
    lacks "$output" '<span class="tag ready">'
}
