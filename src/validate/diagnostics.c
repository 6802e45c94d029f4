#include "validate/diagnostics.h"
#include "base/path.h"
#include "base/regex.h"

#define NO_SPACE                                                                                   \
    "No space left on device|Disk quota exceeded|File too large|File size limit exceeded"

struct path_memo {
    struct arena *arena;
    const struct scratch_tree *scratch;
    struct map real;
};

static void make_real(struct path_memo *memo, struct error_site *site)
{
    const char *real = *site->path ? map_get(&memo->real, str_of(site->path)) : "";

    if (!real)
        map_put(memo->arena, &memo->real, str_of(site->path),
                real = scratch_real_path(memo->scratch, memo->arena, "/", str_of(site->path + 1),
                                         NULL));
    site->path = site->original_path = real;
}

build_errors diagnostics_read(struct arena *arena, struct str output,
                              const struct scratch_tree *scratch, const char *from)
{
    struct arena temporary = {0};
    struct path_memo memo = {arena, .scratch = scratch};
    build_errors list = build_errors_read(arena, scratch_strip(scratch, &temporary, output), from);

    EACH (error, list) {
        make_real(&memo, &error->at);
        EACH (use, error->uses)
            make_real(&memo, use);
    }
    arena_release(&temporary);
    return list;
}

static void locate(struct error_site *site, const struct state *state)
{
    const struct origin origin = state_origin(state, site->path, site->line);

    *site = (struct error_site){site->path,         site->line,        origin.path,
                                origin.lines.first, origin.lines.last, origin.changed};
}

void diagnostics_locate(build_errors *list, const struct state *state)
{
    EACH (error, *list) {
        locate(&error->at, state);
        EACH (use, error->uses)
            locate(use, state);
    }
}

/* Those that differ only in their lines come together, by their last. */
static int compare_places(const struct build_error *a, const struct build_error *b)
{
    const int order = strcmp(a->message, b->message);

    return order ? order : strcmp(a->at.original_path, b->at.original_path);
}

static int compare_errors(const void *a, const void *b)
{
    const struct build_error *x = *(const struct build_error *const *)a,
                             *y = *(const struct build_error *const *)b;
    const int order = compare_places(x, y);

    return order ? order : ORDER(x->at.last_line, y->at.last_line);
}

struct error_set {
    LIST(const struct build_error *) sorted;
    unsigned longest; /* the most lines, less one, that an error stands for */
};

static bool set_has(const struct error_set *set, const struct build_error *error)
{
    const struct build_error *const *all = set->sorted.items;
    struct build_error lowest = *error;
    size_t at;

    lowest.at.last_line = error->at.first_line;
    FIRST_WHERE(at, set->sorted.count,
                compare_errors(&all[at], &(const struct build_error *){&lowest}) >= 0);
    for (; at < set->sorted.count && !compare_places(all[at], error) &&
           all[at]->at.last_line <= (uint64_t)error->at.last_line + set->longest;
         at++)
        if (all[at]->at.first_line <= error->at.last_line)
            return true;
    return false;
}

static build_errors filter(struct arena *arena, const build_errors *list, const build_errors *known,
                           bool wanted)
{
    struct arena temporary = {0};
    struct error_set set = {0};
    build_errors kept = {0};

    EACH (error, *known) {
        PUSH(&temporary, set.sorted, error);
        set.longest = MAX(set.longest, error->at.last_line - error->at.first_line);
    }
    SORT(set.sorted, compare_errors);
    EACH (error, *list)
        if (set_has(&set, error) == wanted)
            PUSH(arena, kept, *error);
    arena_release(&temporary);
    return kept;
}

build_errors diagnostics_beyond(struct arena *arena, const build_errors *list,
                                const build_errors *known)
{
    return filter(arena, list, known, false);
}

build_errors diagnostics_among(struct arena *arena, const build_errors *list,
                               const build_errors *known)
{
    return filter(arena, list, known, true);
}

void diagnostics_add(struct arena *arena, build_errors *list, const build_errors *more)
{
    EACH (error, *more)
        PUSH(arena, *list, *error);
}

build_errors diagnostics_before_link(struct arena *arena, const build_errors *list)
{
    build_errors kept = {0};

    EACH (error, *list)
        if (error->from != FROM_LINKER)
            PUSH(arena, kept, *error);
    return kept;
}

const char *breakdown_in(struct arena *arena, struct str output)
{
    static struct regex *_Atomic slot;
    struct regex *breakdown = regex_once(
        &slot, "^(?:nvcc error +: .* died .*|(?:Segmentation fault|Killed|Aborted|"
               "Bus error)\\b.*|nvcc fatal +: (?:Could not open output|Failed to|Cannot find|"
               "Unsupported target found).*|\\S+: out of memory allocating.*|"
               "\\S[^\"\\n]*(?:internal compiler error|signal terminated program|error while "
               "writing|" NO_SPACE ").*)");
    struct regex_match match;

    return regex_find(breakdown, output, 0, &match) == REGEX_MATCH
               ? str_cstr(arena, regex_group(&match, output, 0))
               : NULL;
}

bool lacks_space(struct str output)
{
    static struct regex *_Atomic slot;

    return regex_test(regex_once(&slot, NO_SPACE), output);
}

static void put_site(struct buf *out, const struct error_site *site, const char *root)
{
    wire_put_text(out, *site->path && path_below(root, site->path) ? path_below(root, site->path)
                                                                   : site->path);
    wire_put_number(out, site->line);
}

void diagnostics_put(struct buf *out, const build_errors *list, const char *root)
{
    wire_put_number(out, list->count);
    EACH (error, *list) {
        wire_put_text(out, error->message);
        wire_put_text(out, error->missing);
        wire_put_number(out, error->from);
        wire_put_number(out, error->stage);
        put_site(out, &error->at, root);
        wire_put_number(out, error->uses.count);
        EACH (use, error->uses)
            put_site(out, use, root);
    }
}

static struct error_site get_site(struct arena *arena, struct wire *in, const char *root)
{
    const char *path = wire_get(in).ptr;

    path = *path ? path_resolve(arena, root, path) : "";
    return (struct error_site){path, (unsigned)wire_number(in), .original_path = path};
}

build_errors diagnostics_get(struct arena *arena, struct wire *in, const char *root)
{
    build_errors list = {0};

    for (size_t left = wire_count(in); left; left--) {
        struct build_error error = build_error_saying(wire_get(in).ptr, "");

        error.missing = wire_get(in).ptr;
        error.from = (enum reporter)wire_number(in);
        error.stage = (enum error_stage)wire_number(in);
        error.at = get_site(arena, in, root);
        for (size_t uses = wire_count(in); uses; uses--)
            PUSH(arena, error.uses, get_site(arena, in, root));
        PUSH(arena, list, error);
    }
    return list;
}

const char *path_label(struct arena *arena, const struct tree *tree, const char *path)
{
    return *path == '/' && path_below(tree->root, path) ? path_relative(arena, tree->cwd, path)
                                                        : path;
}

const char *diagnostic_text(struct arena *arena, const struct build_error *error,
                            const struct tree *tree)
{
    if (!*error->at.path)
        return error->message;
    return format(arena, "%s:%u: %s", path_label(arena, tree, error->at.path), error->at.line,
                  error->message);
}
