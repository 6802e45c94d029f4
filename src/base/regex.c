#include "base/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>
#include <pthread.h>
#include <stdatomic.h>

/* Compiling to machine code pays only for long subjects or many uses. */
enum { JIT_AFTER_BYTES = 4096, BYTES_PER_USE = 64, JIT_STACK = 64 << 20, STEP_LIMIT = 10000000 };

struct regex {
    const char *pattern, *problem;
    atomic_bool compiled;
    pcre2_code *code, *_Atomic fast;
    atomic_size_t work;
    strings names;
};

struct matcher {
    pcre2_match_data *data;
    pcre2_match_context *context;
};

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void *allocate(size_t size, void *unused)
{
    (void)unused;
    return arena_alloc_raw(lasting(), size);
}

static void keep(void *block, void *unused)
{
    (void)block;
    (void)unused;
}

static void read_names(struct regex *regex, uint32_t groups)
{
    uint32_t count, size;
    const unsigned char *entry;

    for (uint32_t i = 0; i <= groups; i++)
        PUSH(lasting(), regex->names, NULL);
    pcre2_pattern_info(regex->code, PCRE2_INFO_NAMECOUNT, &count);
    pcre2_pattern_info(regex->code, PCRE2_INFO_NAMEENTRYSIZE, &size);
    pcre2_pattern_info(regex->code, PCRE2_INFO_NAMETABLE, &entry);
    for (; count; count--, entry += size)
        regex->names.items[entry[0] << 8 | entry[1]] = (const char *)entry + 2;
}

static void compile(struct regex *regex)
{
    pcre2_compile_context *context =
        pcre2_compile_context_create(pcre2_general_context_create(allocate, keep, NULL));
    int code;
    size_t offset;
    uint32_t groups;

    pcre2_set_newline(context, PCRE2_NEWLINE_ANYCRLF);
    regex->code =
        pcre2_compile((PCRE2_SPTR)regex->pattern, PCRE2_ZERO_TERMINATED,
                      PCRE2_MULTILINE | PCRE2_NEVER_UTF | PCRE2_DUPNAMES, &code, &offset, context);
    if (!regex->code) {
        unsigned char why[200];

        pcre2_get_error_message(code, why, sizeof why);
        regex->problem = format(lasting(), "%s at offset %zu", why, offset);
        return;
    }
    pcre2_pattern_info(regex->code, PCRE2_INFO_CAPTURECOUNT, &groups);
    if (groups >= REGEX_MAX_GROUPS)
        regex->problem = format(lasting(), "more than %d groups", REGEX_MAX_GROUPS - 1);
    else
        read_names(regex, groups);
}

static bool ready(struct regex *regex)
{
    if (!regex->compiled) {
        pthread_mutex_lock(&lock);
        if (!regex->compiled)
            compile(regex);
        regex->compiled = true;
        pthread_mutex_unlock(&lock);
    }
    return !regex->problem;
}

static pcre2_code *code_for(struct regex *regex, struct str subject)
{
    if (!regex->fast && (regex->work += subject.len + BYTES_PER_USE) > JIT_AFTER_BYTES) {
        pthread_mutex_lock(&lock);
        if (!regex->fast) {
            /* A copy, because other threads may be matching with the original. */
            pcre2_code *copy = pcre2_code_copy(regex->code);

            pcre2_jit_compile(copy, PCRE2_JIT_COMPLETE);
            regex->fast = copy;
        }
        pthread_mutex_unlock(&lock);
    }
    return regex->fast ? regex->fast : regex->code;
}

static struct matcher *thread_matcher(void)
{
    static _Thread_local struct matcher matcher;

    if (!matcher.data) {
        pcre2_general_context *memory = pcre2_general_context_create(allocate, keep, NULL);

        matcher.data = pcre2_match_data_create(REGEX_MAX_GROUPS, memory);
        matcher.context = pcre2_match_context_create(memory);
        pcre2_set_match_limit(matcher.context, STEP_LIMIT);
        pcre2_set_heap_limit(matcher.context, JIT_STACK / 1024);
        pcre2_jit_stack_assign(matcher.context, NULL,
                               pcre2_jit_stack_create(32 << 10, JIT_STACK, memory));
    }
    return &matcher;
}

struct regex *regex_new(const char *pattern)
{
    struct regex *regex = NEW(lasting(), struct regex);

    regex->pattern = pattern;
    return regex;
}

struct regex *regex_once(struct regex *_Atomic *slot, const char *pattern)
{
    if (!*slot)
        *slot = regex_new(pattern);
    return *slot;
}

bool regex_check(struct regex *regex, struct error *err)
{
    return ready(regex) || fail(err, "bad regex: %s", regex->problem);
}

const strings *regex_names(struct regex *regex)
{
    ready(regex);
    return &regex->names;
}

enum regex_result regex_find(struct regex *regex, struct str subject, size_t from,
                             struct regex_match *match)
{
    if (!ready(regex))
        return REGEX_TOO_COSTLY;
    struct matcher *matcher = thread_matcher();
    int count = pcre2_match(code_for(regex, subject), (PCRE2_SPTR)(subject.ptr ? subject.ptr : ""),
                            subject.len, from, 0, matcher->data, matcher->context);
    if (count <= 0)
        return count == PCRE2_ERROR_NOMATCH ? REGEX_NO_MATCH : REGEX_TOO_COSTLY;
    const size_t *bounds = pcre2_get_ovector_pointer(matcher->data);
    match->count = (size_t)count;
    for (size_t i = 0; i < match->count; i++) {
        match->groups[i].start = bounds[2 * i];
        match->groups[i].end = bounds[2 * i + 1];
    }
    return REGEX_MATCH;
}

bool regex_test(struct regex *regex, struct str subject)
{
    struct regex_match match;

    return regex_find(regex, subject, 0, &match) == REGEX_MATCH;
}

bool regex_replace(struct arena *arena, struct regex *regex, struct str *subject, struct str with)
{
    const uint32_t options =
        PCRE2_SUBSTITUTE_GLOBAL | PCRE2_SUBSTITUTE_OVERFLOW_LENGTH | PCRE2_SUBSTITUTE_UNSET_EMPTY;
    struct matcher *matcher = thread_matcher();
    size_t size = 2 * subject->len + 64;
    int result = PCRE2_ERROR_NOMEMORY;

    /* A result that does not fit says how much room it needs. */
    for (int attempt = 0; ready(regex) && result == PCRE2_ERROR_NOMEMORY && attempt < 2;
         attempt++) {
        char *out = arena_alloc_raw(arena, size);

        result = pcre2_substitute(code_for(regex, *subject), (PCRE2_SPTR)subject->ptr, subject->len,
                                  0, options, matcher->data, matcher->context, (PCRE2_SPTR)with.ptr,
                                  with.len, (PCRE2_UCHAR *)out, &size);
        if (result >= 0)
            *subject = (struct str){out, size};
    }
    return result >= 0;
}

const char *regex_quote(struct arena *arena, struct str text)
{
    struct buf out = {.arena = arena};

    for (size_t i = 0; i < text.len; i++) {
        if (!is_word(text.ptr[i]))
            buf_addc(&out, '\\');
        buf_addc(&out, text.ptr[i]);
    }
    return buf_str(&out).ptr;
}
