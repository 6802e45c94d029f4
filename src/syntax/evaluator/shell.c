/* What a shell command prints, and whether it succeeds. */
#include "syntax/script/shell.h"
#include "syntax/evaluator/languages.h"
#include "syntax/lex/references.h"

struct run {
    const struct environment *environment;
    enum language language;
    struct value status; /* whether the last command succeeded */
};

enum calculator {
    BY_TEST,  /* < compares text */
    BY_EXPR,  /* < compares text, unless both sides are whole numbers */
    BY_BC,    /* numbers only */
    BY_SHELL, /* numbers only, and a bare name is a variable */
};

static struct value word_value(const struct run *run, struct str word)
{
    if (str_ends(word, "$?"))
        return value_not(run->status);
    return expand(run->environment, run->language,
                  run->language == LANGUAGE_MAKE && str_find(word, S("$(shell")) == NOT_FOUND
                      ? unquoted(run->environment->arena, word)
                      : word);
}

static bool compares_text(const struct run *run, const struct str *at, const struct str *end,
                          enum calculator by)
{
    bool has_sign = false, has_point = false;

    for (; at < end; at++) {
        const struct str word = unquoted(run->environment->arena, *at);

        has_sign |= str_among(word, "< > <= >=");
        has_point |= is_digit(*word.ptr) && str_has(word, '.');
    }
    return has_sign && (by == BY_TEST || (by == BY_EXPR && has_point));
}

static struct value expression(const struct run *run, const struct str *at, const struct str *end,
                               enum calculator by)
{
    const struct environment *e = run->environment;
    const enum order order = compares_text(run, at, end, by) ? ORDER_AS_TEXT : ORDER_AS_NUMBER;
    terms row = {0};

    for (; at < end; at++) {
        struct term term = term_of(unquoted(e->arena, *at));

        term.text = *at;
        if (term.operation == OP_NONE && at->len == 2 && *at->ptr == '-' && at + 1 < end) {
            const struct value value = word_value(run, at[1]);

            term.value = str_is(*at, "-n")   ? value
                         : str_is(*at, "-z") ? value_not(value)
                                             : value_open(false);
            at++;
        } else if (term.operation == OP_NONE) {
            term.value = by == BY_SHELL && is_word(*at->ptr) && !is_digit(*at->ptr)
                             ? e->variable(e, *at)
                             : word_value(run, *at);
            term.value.order = order;
        }
        PUSH(e->arena, row, term);
    }
    return row_value(e, &row);
}

/* In arithmetic no space need stand around a comparison. */
static struct value calculated(const struct run *run, struct str text, enum calculator by)
{
    struct arena *arena = run->environment->arena;
    struct buf spaced = {.arena = arena};

    text = unquoted(arena, text);
    buf_adds(&spaced, "[[ ");
    for (size_t i = 0; i < text.len; i++) {
        if (i && is_one_of(text.ptr[i], "<>=!") != is_one_of(text.ptr[i - 1], "<>=!"))
            buf_addc(&spaced, ' ');
        buf_addc(&spaced, text.ptr[i]);
    }
    const shell_words words = shell_parse(arena, buf_str(&spaced))->parts.items[0]->words;
    return words.count > 1 ? expression(run, words.items + 1, words.items + words.count, by)
                           : value_open(false);
}

static struct shell_result search_version(const struct run *run, const struct shell *grep,
                                          struct value version)
{
    bool counts = false;

    EACH (argument, grep->words) {
        const struct str word = unquoted(run->environment->arena, *argument);

        if (str_starts(word, "-")) {
            counts |= str_has(word, 'c');
        } else if (names_release(word) && str_find(word, S("0-9")) == NOT_FOUND &&
                   !str_has(word, '>')) {
            const struct value found = value_combine(OP_MATCHES, version, value_text(word));

            return (struct shell_result){
                found, counts ? found : value_choose(found, value_text(word), value_text(S("")))};
        }
    }
    return (struct shell_result){value_open(false), version};
}

/* A program that the version is piped through. */
static struct shell_result filter_version(const struct run *run, const struct shell *command,
                                          struct value version)
{
    const struct str name = command->words.items[0],
                     text = unquoted(run->environment->arena, command->text);
    const bool splits_at_dots =
        str_find(text, S("-d.")) != NOT_FOUND || str_find(text, S("-d .")) != NOT_FOUND;

    if (str_among(name, "grep egrep"))
        return search_version(run, command, version);
    if (splits_at_dots && text.len > 1 && str_ends(text, "2") &&
        is_one_of(text.ptr[text.len - 2], "f ="))
        version = value_minor();
    else if (str_among(name, "python sort wc") ||
             (str_among(name, "awk perl") &&
              (str_has(text, '<') || str_has(text, '>') || str_find(text, S("==")) != NOT_FOUND)))
        version = value_open(true);
    return (struct shell_result){value_open(false), version};
}

/* `input` is what the pipe hands it. */
static struct shell_result run_command(const struct run *run, const struct shell *command,
                                       struct value input)
{
    const struct str *first = command->words.items, *end = first + command->words.count;
    const struct value asked = answer_of_nvcc(run->environment, command->text);
    struct value value = value_text(S(""));

    if (str_among(*first, "[ [[ test"))
        return (struct shell_result){
            expression(run, first + 1, end - (end > first + 1 && str_among(end[-1], "] ]]")),
                       BY_TEST),
            value};
    if (str_among(*first, "expr (")) {
        value = str_is(*first, "(") ? calculated(run, shell_span(first, end), BY_SHELL)
                                    : expression(run, first + 1, end, BY_EXPR);
        return (struct shell_result){value, value};
    }
    if (end == first + 3 && str_among(*first, "version_ge version_gt version_le version_lt")) {
        /* The usual names of a script's function around `sort -V`. */
        const struct str words[] = {
            first[1],
            str_of(format(run->environment->arena, "-%.2s", first->ptr + strlen("version_"))),
            first[2]};

        return (struct shell_result){expression(run, words, words + COUNT(words), BY_BC), value};
    }
    if (str_among(*first, "true false"))
        return (struct shell_result){value_truth(str_is(*first, "true"), str_is(*first, "false")),
                                     value};
    if (str_is(*first, "echo")) {
        for (const struct str *word = first + 1; word < end; word++)
            value = value_join(run->environment->arena, value, word_value(run, *word));
        return (struct shell_result){value_truth(true, false), value};
    }
    if (asked.assumed)
        return (struct shell_result){value_open(false), asked};
    if (input.kind == VALUE_VERSION)
        return filter_version(run, command, input);
    bool assumed = input.assumed;
    EACH (word, command->words)
        assumed |= word_value(run, *word).assumed;
    return (struct shell_result){value_open(assumed), value_open(assumed)};
}

static struct shell_result run_node(struct run *run, const struct shell *node, struct value input);

static bool runs(const struct shell *node, const char *program)
{
    return node->form == SHELL_COMMAND && node->words.count && str_is(*node->words.items, program);
}

static struct shell_result run_pipeline(struct run *run, const struct shell *pipeline)
{
    const struct shell *first = pipeline->parts.items[0];
    struct shell_result result = {0};

    if (runs(first, "echo") && runs(pipeline->parts.items[1], "bc"))
        return (struct shell_result){
            value_truth(true, false),
            calculated(run, shell_span(first->words.items + 1, &LAST(first->words) + 1), BY_BC)};
    EACH (part, pipeline->parts)
        result = run_node(run, *part, result.output);
    return result;
}

static struct shell_result run_if(struct run *run, const struct shell *node)
{
    const struct shell *const *parts = node->parts.items;
    struct shell_result result = {.output = value_text(S(""))};

    if (node->parts.count % 2)
        result = run_node(run, LAST(node->parts), value_open(false));
    for (size_t at = node->parts.count / 2; at--;) {
        const struct value holds = run_node(run, parts[2 * at], value_open(false)).succeeds;
        const struct shell_result then = run_node(run, parts[2 * at + 1], value_open(false));

        result = (struct shell_result){value_choose(holds, then.succeeds, result.succeeds),
                                       value_choose(holds, then.output, result.output)};
    }
    return result;
}

static struct shell_result run_list(struct run *run, const struct shell *list)
{
    struct value output = value_text(S(""));

    EACH (part, list->parts) {
        const struct str joiner = (*part)->joiner;
        const struct value before = run->status, is_run = !joiner.len ? value_truth(true, false)
                                                          : str_is(joiner, "&&")
                                                              ? before
                                                              : value_not(before);
        const struct shell_result next = run_node(run, *part, value_open(false));

        output = value_join(run->environment->arena, output,
                            value_choose(is_run, next.output, value_text(S(""))));
        run->status = joiner.len ? value_combine(term_of(joiner).operation, before, next.succeeds)
                                 : next.succeeds;
    }
    return (struct shell_result){run->status, output};
}

static struct shell_result run_node(struct run *run, const struct shell *node, struct value input)
{
    struct shell_result result = {0};

    if (node->form == SHELL_COMMAND && node->words.count)
        result = run_command(run, node, input);
    else if (node->form == SHELL_PIPELINE)
        result = run_pipeline(run, node);
    else if (node->form == SHELL_IF)
        result = run_if(run, node);
    else if (node->form == SHELL_LIST)
        result = run_list(run, node);
    if (node->negated)
        result.succeeds = value_not(result.succeeds);
    return result;
}

struct shell_result shell_outcome(const struct environment *environment, enum language language,
                                  struct str text)
{
    struct run run = {environment, language, value_open(false)};

    if (str_starts(text, "(") && str_ends(text, ")") && !str_starts(text, "((")) /* in $(( )) */
        return (struct shell_result){.output = calculated(&run, text, BY_SHELL)};
    return run_node(&run, shell_parse(environment->arena, text), value_open(false));
}
