#include "match/facts/unbuilt.h"
#include "match/facts/build_project.h"
#include "match/reach.h"
#include "model/configurations/evaluation.h"

/* How many switches may each define the next. */
enum { CHAIN_LIMIT = 3 };

struct inquiry {
    struct evaluation *e;
    struct source *source;
    unsigned depth;
};

static bool needs_idle_switch_in(struct inquiry inquiry, struct file *file, size_t offset);

/* A definition that leaves the switch off: as 0 where its value counts, or under another one. */
static bool leaves_off(struct inquiry inquiry, const struct macro *macro, bool by_value)
{
    static struct regex *_Atomic zero;

    return macro->is_undef ||
           (by_value && regex_test(regex_once(&zero, "\\A[\\s(]*(?:0|false)[\\s)]*(?:/[/*].*)?\\z"),
                                   macro->body)) ||
           (++inquiry.depth < CHAIN_LIMIT &&
            needs_idle_switch_in(inquiry, macro->file, macro->offset));
}

static bool includes_unseen_header(struct source *source)
{
    EACH (file, index_included(source_index(source))->list)
        EACH (link, *graph_links(source->tree, *file))
            if (leaves_sight(source->tree, link))
                return true;
    return false;
}

/* A macro that nothing defines is the project's if a comment defines it, or by its prefix. One for
 * a platform may come from a library or its build, and USE_X from any header not in sight. */
static bool is_own_undefined(struct inquiry inquiry, struct str macro)
{
    static struct regex *_Atomic foreign;
    struct source *source = inquiry.source;
    const struct str prefix = {macro.ptr, str_find(macro, S("_")) + 1},
                     own = str_of(format(inquiry.e->arena, "#define %.*s", SPAN(prefix))),
                     in_comment = str_of(format(inquiry.e->arena, "#define %.*s", SPAN(macro)));
    bool is_own = false;

    if (regex_test(regex_once(&foreign, "^_|^(?:N?DEBUG|WIN\\d+|UNIX|LINUX)$|CUDA|NV(?!TX)|GPU|HIP|"
                                        "ROCM|VERSION|^(?:CUB|CUBLAS|CUDNN|THRUST|CCCL)_"),
                   macro))
        return false;
    if (str_among(prefix, "USE_ WITH_ ENABLE_"))
        return text_has_word(source->text, in_comment) || !includes_unseen_header(source);
    const files *included = &index_included(source_index(source))->list;
    for (size_t i = 0; !is_own && i < included->count; i++) {
        struct arena scratch = {0};
        struct str text = S("");

        file_read(source->tree, included->items[i], &scratch, &text, &(struct error){0});
        is_own = prefix.len ? str_find(text, own) != NOT_FOUND : text_has_word(text, in_comment);
        arena_release(&scratch);
    }
    return is_own;
}

static bool is_off(struct inquiry inquiry, struct str macro, bool by_value)
{
    const macro_list *definitions = index_macros(source_index(inquiry.source), macro);
    bool is_defined = false;

    EACH (definition, *definitions) {
        if (!leaves_off(inquiry, *definition, by_value))
            return false;
        is_defined |= !(*definition)->is_undef;
    }
    return (is_defined || is_own_undefined(inquiry, macro)) &&
           !is_offered(built_files_of(inquiry.e, inquiry.source->tree), macro);
}

/* Whether one of the terms that `&&` joins is such a switch alone. The evaluator would also take
 * the guess for a number in `NCCL_MAJOR >= 2`, where the prefix is a library's. */
static bool tests_idle_switch(struct inquiry inquiry, struct str test, enum branch_kind kind)
{
    static struct regex *_Atomic lone;
    struct regex_match name;

    if (kind > BRANCH_IFDEF || str_has(test, '|') || str_has(test, '!'))
        return false;
    for (struct str term; str_next(&test, '&', &term);)
        if (regex_find(
                regex_once(&lone, "\\A\\s*(?:defined[\\s(]+)?([A-Z]\\w+)[\\s)]*(?:/[/*].*)?$"),
                term, 0, &name) == REGEX_MATCH &&
            is_off(inquiry, regex_group(&name, term, 1),
                   kind == BRANCH_IF && !text_has_word(term, S("defined"))))
            return true;
    return false;
}

static bool needs_idle_switch_in(struct inquiry inquiry, struct file *file, size_t offset)
{
    const struct conditional_file *known =
        conditional_file(source_reach(inquiry.e, inquiry.source), file);
    const struct branch *branches = known->outline->branches.items;

    for (int32_t at = branch_at(known->outline, offset); at != NO_BRANCH; at = branches[at].parent)
        if (tests_idle_switch(inquiry,
                              str_slice(known->text, branches[at].condition, branches[at].body),
                              branches[at].kind))
            return true;
    return false;
}

bool needs_idle_switch(struct evaluation *e, struct source *source, size_t offset)
{
    return needs_idle_switch_in((struct inquiry){e, .source = source}, source->version.file,
                                offset);
}

bool place_is_built(struct evaluation *e, const struct capture *place)
{
    struct source *source = place->source;

    if (!is_built(built_files_of(e, source->tree), source->version.file))
        return false;
    if (source->tokens.language != LANGUAGE_CUDA)
        return build_place_taken(e, place) != UNKNOWN;
    struct reach_view *view = source_reach(e, source);
    return !needs_idle_switch(e, source, place->start) &&
           reach_of(view, view->all->items, source->version.file, place->start) != REACH_DOUBTFUL;
}
