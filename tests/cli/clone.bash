# For tests that build cushift as a user does. All of them share one build, without optimising.

# Neither the make that runs the tests nor its sanitizers have a say in that build.
unset MAKEFLAGS MAKELEVEL MFLAGS BUILD LDFLAGS PREFIX DESTDIR
export CFLAGS=-O0
export UPSTREAM=$BATS_SUITE_TMPDIR/upstream PRE_COMMIT_HOME=$BATS_SUITE_TMPDIR/pre-commit
export FIRST_USE=$BATS_SUITE_TMPDIR/first-use.log

# configure_hook ID: has pre-commit take that hook from a local git URL.
configure_hook() {
    put .pre-commit-config.yaml <<END
repos:
  - repo: file://$UPSTREAM
    rev: $(git -C "$UPSTREAM" rev-parse HEAD)
    hooks: [{id: $1}]
END
}

# Publishes the project's files as they are now, and has the hook clone and build them.
build_once() (
    exec 9>"$BATS_SUITE_TMPDIR/build.lock"
    flock 9
    [[ ! -e $UPSTREAM ]] || return 0
    git init -q -b main "$UPSTREAM"
    cd "$UPSTREAM" || return
    cp -a "$PROJECT"/{Makefile,.gitignore,.pre-commit-hooks.yaml,docs,include,rules,scripts,src} .
    commit_all
    git init -q -b main "$BATS_SUITE_TMPDIR/first-user"
    cd "$BATS_SUITE_TMPDIR/first-user" || return
    configure_hook cushift-check
    git add .
    pre-commit run --verbose | tee "$FIRST_USE"
)
