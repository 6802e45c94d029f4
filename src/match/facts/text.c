/* Facts that the text and its tokens settle. */
#include "base/text.h"
#include "match/facts/family.h"
#include "syntax/lex/lines.h"
#include "syntax/phrase/syntax.h"

/* One subject that a test may fit by any of these lines. */
static struct subject of_lines(struct arena *arena, struct str lines)
{
    struct subject subject = {.several = true};

    for (struct str line; str_next(&lines, '\n', &line);)
        PUSH(arena, subject.others, str_cstr(arena, line));
    return subject;
}

const char *dialect_of(struct arena *arena, const struct source *source)
{
    struct file_set users = {.arena = arena};
    struct file *file = source->version.file;
    unsigned seen = 0;

    if (file->dialect == DIALECT_HEADER)
        graph_add_including(source->tree, file, &users);
    file_set_add(&users, file);
    EACH (user, users.list)
        seen |= 1U << (*user)->dialect;
    const bool cuda = seen & 1U << DIALECT_CUDA || str_ends(str_of(file->name), ".cuh");
    return seen & 1U << DIALECT_C ? "c" : cuda ? "cuda" : "c++";
}

static enum truth dialect(struct evaluation *e, const struct subject *of, subjects *out)
{
    return yield_text(e, out, str_of(dialect_of(e->arena, of->place.source)));
}

static void add_guard(struct buf *out, const struct source *source, const struct branch *branch,
                      bool failed)
{
    static const char *const forms[] = {"", "defined ", "!defined "};

    if (branch->kind != BRANCH_ELSE)
        buf_printf(
            out, "%s %s%s\n", failed ? "else" : "if", forms[branch->kind],
            text_squeeze(out->arena, str_slice(source->text, branch->condition, branch->body)).ptr);
}

static struct str guards_around(struct arena *arena, struct source *source, size_t offset,
                                bool innermost_only)
{
    const struct outline *outline = source_outline(source);
    const struct branch *branches = outline->branches.items;
    struct buf out = {.arena = arena};

    for (int32_t at = branch_at(outline, offset); !is_unconditional(outline, at);
         at = innermost_only ? NO_BRANCH : branches[at].parent)
        for (int32_t i = at; i != NO_BRANCH; i = branches[i].previous)
            add_guard(&out, source, &branches[i], i != at);
    return buf_str(&out);
}

/* The same for every place in a branch, so a source keeps them. */
static enum truth guard(struct evaluation *e, const struct subject *of, subjects *out)
{
    struct source *source = of->place.source;

    if (source->tokens.language != LANGUAGE_CUDA)
        return yield(e, out, of_lines(e->arena, S("")));
    const struct outline *outline = source_outline(source);
    if (!source->guards)
        source->guards = NEW_ARRAY(source->arena, struct subject, outline->branches.count + 1);
    struct subject *guards = &source->guards[branch_at(outline, of->place.start) - NO_BRANCH];
    if (!guards->several)
        *guards =
            of_lines(source->arena, guards_around(source->arena, source, of->place.start, false));
    return yield(e, out, *guards);
}

/* The conditions of the #if that the directive on this line continues or ends. */
static enum truth closes(struct evaluation *e, const struct subject *of, subjects *out)
{
    struct source *source = of->place.source;
    const struct tokens *tokens = &source->tokens;
    const size_t hash = token_at(tokens, line_start(source->text, of->place.start));
    const bool continues = token_kind(tokens, hash) == TOKEN_DIRECTIVE &&
                           token_among(tokens, hash + 1, "else elif endif") && hash > 1;
    const struct str lines =
        continues ? guards_around(e->arena, source, tokens->items[hash].start - 1, true) : S("");

    return yield(e, out, of_lines(e->arena, lines));
}

static enum truth directive(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct tokens *tokens = &of->place.source->tokens;
    size_t at = subject_tokens(of).start;

    if (!tokens->items[at].in_directive)
        return yield_text(e, out, S("none"));
    while (token_kind(tokens, at) != TOKEN_DIRECTIVE)
        at = tokens->items[at].parent;
    return yield_text(e, out, token_text(tokens, at + 1));
}

static enum truth path(struct evaluation *e, const struct subject *of, subjects *out)
{
    return yield_text(e, out, str_of(of->place.source->version.file->name));
}

static enum truth vendored(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct str part = vendored_part(str_of(of->place.source->version.file->name));

    return part.len ? yield_text(e, out, part) : NO;
}

static enum truth line(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct str text = of->place.source->text;

    return yield_place(e, out, of->place.source,
                       (struct range){(uint32_t)line_start(text, of->place.start),
                                      (uint32_t)line_end(text, of->place.start)});
}

static enum truth pure(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct range span = subject_tokens(of);

    return yield_flag(e, out, is_pure(&of->place.source->tokens, span.start, span.end));
}

static enum truth in_tree(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct source *source = of->place.source;
    const struct str text = of->place.text;
    const struct str name = is_one_of(*text.ptr, "<\"") ? string_content(text) : text;

    return yield_flag(e, out,
                      graph_resolve(source->tree, source->version.file, str_cstr(e->arena, name),
                                    *text.ptr == '<'));
}

const struct fact text_facts[] = {
    {"dialect", dialect, .of_file = true, .values = "c c++ cuda",
     .doc = "The language that compilers take the file for; for a header, that of its includers."},
    {"path", path, .of_file = true, .by_path = true, .doc = "The file's path from the root."},
    {"vendored", vendored, .of_file = true, .by_path = true,
     .doc = "What follows a folder such as `third_party` in the file's path."},
    {"line", line, .gives = &place_subject, .doc = "The line."},
    {"guard", guard,
     .doc = "Each enclosing `#if`, as `if CONDITION`, or `else CONDITION` where it has failed. To "
            "learn which builds read a place, use `configuration`."},
    {"closes", closes,
     .doc = "As `guard`, for the `#if` that an `#else` or `#endif` line belongs to."},
    {"directive", directive,
     .doc = "The name of the enclosing directive, such as `define`, or `none`."},
    {"pure", pure, .values = "true false",
     .doc = "`true` without calls, assignments, `++` and `--`."},
    {"in-tree", in_tree, .values = "true false", .looks_beyond = true,
     .doc = "`true` when an include with this path reaches a file of the tree."},
    {0},
};
