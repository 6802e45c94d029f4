#include "model/symbols/macros.h"
#include "base/fs.h"
#include "syntax/lex/c_text.h"
#include "syntax/lex/outline.h"

static struct macro *read_macro(struct arena *arena, struct str text, struct macro_line line)
{
    const size_t start = MIN(c_skip_trivia(text, line.rest.start), line.rest.end);
    const struct str rest = str_copy(arena, str_slice(text, start, line.rest.end));
    struct macro *macro = NEW(arena, struct macro);
    size_t name = 0;

    while (name < rest.len && c_is_name_byte(rest.ptr[name]))
        name++;
    const char *closer = rest.ptr[name] == '(' ? strchr(rest.ptr + name, ')') : NULL;
    const size_t body = closer ? (size_t)(closer + 1 - rest.ptr) : name;
    *macro = (struct macro){str_slice(rest, 0, name), str_slice(rest, name, body),
                            str_trim(str_from(rest, body)), .offset = (uint32_t)start,
                            .is_undef = line.is_undef};
    return macro;
}

struct map macros_of_text(struct arena *arena, struct file *file, struct str text)
{
    struct arena scratch = {0};
    const struct skim skim = skim_text(&scratch, text);
    struct map by_name = {0};

    EACH (line, skim.definitions) {
        struct macro *macro = read_macro(arena, text, *line);

        macro->file = file;
        macro->earlier = map_get(&by_name, macro->name);
        map_put(arena, &by_name, macro->name, macro);
    }
    arena_release(&scratch);
    return by_name;
}

/* As the preprocessor splits them: only parentheses protect a comma. Gives the ")", or 0. */
static size_t split_arguments(struct arena *arena, const struct tokens *tokens, size_t opener,
                              ranges *arguments)
{
    const size_t closer = token_is(tokens, opener, "(") ? tokens->items[opener].partner : 0;
    size_t start = opener + 1;

    for (size_t at = start; at <= closer; at++)
        if (at == closer || token_is(tokens, at, ",")) {
            PUSH(arena, *arguments, {(uint32_t)start, (uint32_t)at});
            start = at + 1;
        } else if (token_is(tokens, at, "(") && tokens->items[at].partner) {
            at = tokens->items[at].partner;
        }
    return closer;
}

/* Any gap between two tokens becomes one space, as in the preprocessor. */
static void add_gap(struct buf *out, const struct tokens *tokens, size_t at, size_t first)
{
    if (at > first && tokens->items[at - 1].end < tokens->items[at].start)
        buf_addc(out, ' ');
}

static void add_argument(struct buf *out, const struct tokens *tokens, struct range argument,
                         bool quoted)
{
    buf_adds(out, quoted ? "\"" : "");
    for (size_t at = argument.start; at < argument.end; at++) {
        const struct str text = token_text(tokens, at);

        add_gap(out, tokens, at, argument.start);
        for (size_t i = 0; i < text.len; i++) {
            buf_adds(out, quoted && is_one_of(text.ptr[i], "\"\\") ? "\\" : "");
            buf_addc(out, text.ptr[i]);
        }
    }
    buf_adds(out, quoted ? "\"" : "");
}

/* Maps each parameter's name to the `struct range` of its argument. */
static bool bind_arguments(struct arena *arena, const struct tokens *definition,
                           const ranges *given, struct map *bound)
{
    ranges formals = {0};

    split_arguments(arena, definition, 2, &formals);
    for (size_t i = 0; i < formals.count; i++) {
        const struct range formal = formals.items[i];
        struct range *argument = NEW(arena, struct range);
        const struct str name = token_text(definition, formal.start);

        *argument = i < given->count ? given->items[i] : (struct range){0};
        map_put(arena, bound, str_is(name, "...") ? S("__VA_ARGS__") : name, argument);
        if (token_is(definition, formal.end - 1, "...")) {
            argument->end = i < given->count ? LAST(*given).end : 0;
            return i <= given->count;
        }
    }
    return formals.count == given->count;
}

/* A definition beside one of its uses. */
struct macro_call {
    struct tokens own;
    size_t first;     /* of its body */
    struct map bound; /* see bind_arguments */
    size_t end;       /* the token after the use */
};

/* False where the arguments do not fit. */
static bool read_call(struct arena *arena, const struct macro *macro, const struct tokens *tokens,
                      size_t at, struct macro_call *call)
{
    /* The name keeps a body that starts with # from being read as a directive. */
    const struct str text =
        str_of(format(arena, "M%.*s %.*s", SPAN(macro->parameters), SPAN(macro->body)));
    ranges given = {0};

    *call = (struct macro_call){.own = lex(arena, LANGUAGE_CUDA, fs_padded(arena, text))};
    call->first = token_at(&call->own, 1 + macro->parameters.len);
    call->end = 1 + (macro->parameters.len ? split_arguments(arena, tokens, at + 1, &given) : at);
    return !macro->parameters.len ||
           (call->end > 1 && bind_arguments(arena, &call->own, &given, &call->bound));
}

/* The argument that this token of the body stands for, or NULL. */
static const struct range *argument_at(const struct macro_call *call, size_t at)
{
    return token_kind(&call->own, at) == TOKEN_NAME
               ? map_get(&call->bound, token_text(&call->own, at))
               : NULL;
}

struct str macro_expand(struct arena *arena, const struct macro *macro, const struct tokens *tokens,
                        size_t at, size_t *end)
{
    struct macro_call call;
    const struct tokens *own = &call.own;
    const bool fits = read_call(arena, macro, tokens, at, &call);
    struct buf out = {.arena = arena};

    *end = call.end;
    if (!fits)
        return (struct str){0};
    for (size_t i = call.first; i + 1 < own->count; i++) {
        if (token_is(own, i, "##"))
            continue;
        if (!token_is(own, i - 1, "##"))
            add_gap(&out, own, i, call.first);
        const bool quoted = token_is(own, i, "#") && argument_at(&call, i + 1);
        i += quoted;
        const struct range *argument = argument_at(&call, i);
        if (argument)
            add_argument(&out, tokens, *argument, quoted);
        else
            buf_add(&out, token_text(own, i));
    }
    return fs_padded(arena, buf_str(&out));
}

static enum argument_fate fate_in(const struct macro_call *call, size_t inner)
{
    const struct tokens *own = &call->own;
    enum argument_fate fate = ARGUMENT_DROPPED;

    for (size_t i = call->first; i + 1 < own->count; i++) {
        const struct range *argument = argument_at(call, i);

        if (!argument || inner < argument->start || inner >= argument->end)
            continue;
        /* After a comma, ## joins nothing. */
        if ((inner == argument->start && token_is(own, i - 1, "##") &&
             !token_is(own, i - 2, ",")) ||
            (inner + 1 == argument->end && token_is(own, i + 1, "##")))
            return ARGUMENT_PASTED;
        fate = ARGUMENT_USED;
    }
    return fate;
}

enum argument_fate macro_argument_fate(const struct macro *macro, const struct tokens *tokens,
                                       size_t at, size_t inner)
{
    struct arena scratch = {0};
    struct macro_call call;
    const enum argument_fate fate =
        macro->parameters.len && read_call(&scratch, macro, tokens, at, &call)
            ? fate_in(&call, inner)
            : ARGUMENT_USED;

    arena_release(&scratch);
    return fate;
}
