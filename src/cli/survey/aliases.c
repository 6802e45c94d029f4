/* Proposes a prefix for the aliases of the compiler's macros, and the header to define them in. */
#include "base/path.h"
#include "base/regex.h"
#include "base/text.h"
#include "cli/survey/survey.h"
#include "project/graph.h"
#include "syntax/lex/lexer.h"

#include <ctype.h>

/* Many macros start with these in any project. */
static const char common_starts[] =
    "BLOCK CHECK CL CU CUBLAS CUDA CUDNN DEBUG DECLARE DEFAULT DEFINE DEVICE ENABLE GL GPU GRID "
    "HAS "
    "HAVE HELPER HOST INCLUDE KERNEL LOG MAX MIN NO NUM REGISTER SRC TEST THREAD THREADS USE WIN "
    "WIN32 WINDOWS WITH";

/* A start of macro names, and the number of files that define such a macro. */
struct alias_tally {
    const char *start;
    const struct file *last;
    size_t files;
};

struct reading {
    struct survey *survey;
    const strings *macros;
    struct map tallies;
    const struct alias_tally *commonest;
};

static void count_definition(struct reading *r, const struct file *file, struct str name)
{
    struct str start = {0};

    while (str_starts(name, "_"))
        name = str_from(name, 1);
    if (!str_next(&name, '_', &start) || !name.len || start.len < 2 || !isupper(*start.ptr) ||
        str_among(start, common_starts))
        return;
    struct alias_tally *tally = map_get(&r->tallies, start);
    if (!tally) {
        tally = NEW(lasting(), struct alias_tally);
        tally->start = str_cstr(lasting(), start);
        map_put(lasting(), &r->tallies, str_of(tally->start), tally);
    }
    tally->files += tally->last != file;
    tally->last = file;
    if (!r->commonest || tally->files > r->commonest->files)
        r->commonest = tally;
}

/* `#define ACME_CUDA_ARCH __CUDA_ARCH__` settles both questions. */
static void note_alias(struct survey *survey, const struct file *file, struct str name,
                       const char *macro)
{
    struct str bare = str_of(macro + strspn(macro, "_"));

    while (str_ends(bare, "_"))
        bare.len--;
    if (survey->prefix.value || name.len < bare.len + 2 ||
        !str_ends(name, format(lasting(), "_%.*s", SPAN(bare))))
        return;
    const char *prefix = str_cstr(lasting(), str_slice(name, 0, name.len - bare.len - 1));
    if (!isalpha((unsigned char)*prefix) || !is_plain_text(prefix))
        return;
    survey->prefix = (struct proposal){prefix, format(lasting(), "%.*s exists", SPAN(name))};
    if (file->dialect == DIALECT_HEADER && is_plain_text(file->name))
        survey->header = (struct proposal){file->name, "it defines an alias already"};
}

static void read_source(struct reading *r, const struct tree *tree, struct file *file)
{
    struct arena scratch = {0};
    struct tokens tokens = {0};
    struct str text;
    bool uses = false;

    if (file_read(tree, file, &scratch, &text, &(struct error){0}))
        tokens = lex(&scratch, LANGUAGE_CUDA, text);
    for (size_t i = 2; i + 1 < tokens.count; i++) {
        if (token_kind(&tokens, i) != TOKEN_NAME)
            continue;
        if (token_kind(&tokens, i - 2) == TOKEN_DIRECTIVE && token_is(&tokens, i - 1, "define"))
            count_definition(r, file, token_text(&tokens, i));
        EACH (macro, *r->macros) {
            if (!token_is(&tokens, i, *macro))
                continue;
            uses = true;
            if (token_is(&tokens, i - 2, "define"))
                note_alias(r->survey, file, token_text(&tokens, i - 1), *macro);
        }
    }
    if (uses)
        PUSH(lasting(), r->survey->users, file);
    survey_stubs(r->survey, &tokens);
    arena_release(&scratch);
}

static const char *as_prefix(struct str name)
{
    struct buf out = {.arena = lasting()};

    for (size_t i = 0; i < name.len; i++)
        if (isalpha((unsigned char)name.ptr[i]) || (out.len && is_digit(name.ptr[i])))
            buf_addc(&out, (char)toupper(name.ptr[i]));
        else if (out.len && out.ptr[out.len - 1] != '_')
            buf_addc(&out, '_');
    if (str_ends(buf_str(&out), "_"))
        buf_resize(&out, out.len - 1);
    return out.len ? out.ptr : "PROJECT";
}

static struct proposal propose_prefix(struct tree *tree, const struct reading *r)
{
    static struct regex *_Atomic slot;
    struct regex *project =
        regex_once(&slot, "(?i)^(?:\\xef\\xbb\\xbf)?\\s*project\\s*\\(\\s*\"?([\\w-]+)");
    struct file *cmake = tree_lookup(tree, path_join(lasting(), tree->root, "CMakeLists.txt"));
    const struct alias_tally *best = r->commonest;
    struct regex_match match;
    struct str text;

    if (best && best->files >= MAX(2, r->survey->sources.count / 10))
        return (struct proposal){best->start,
                                 format(lasting(), "%zu files define macros that start with %s_",
                                        best->files, best->start)};
    if (cmake && file_read(tree, cmake, lasting(), &text, &(struct error){0}) &&
        regex_find(project, text, 0, &match) == REGEX_MATCH)
        return (struct proposal){as_prefix(regex_group(&match, text, 1)),
                                 "the CMake project's name"};
    return (struct proposal){as_prefix(str_of(path_name(tree->root))), "the folder's name"};
}

/* The files that are compiled along with `user`, whichever file starts the compile. */
static files always_beside(struct tree *tree, struct file *user, struct map *reach_of)
{
    struct arena scratch = {0};
    struct file_set above = {.arena = &scratch};
    files common = {0};

    graph_add_including(tree, user, &above);
    EACH (top, above.list) {
        struct file_set *reach = map_get(reach_of, file_key(*top));
        size_t kept = 0;

        if (graph_includers(tree, *top)->count)
            continue;
        if (!reach) {
            reach = NEW(lasting(), struct file_set);
            reach->arena = lasting();
            graph_add_included(tree, *top, NULL, reach);
            map_put(lasting(), reach_of, file_key(*top), reach);
        }
        if (!common.count)
            EACH (file, reach->list)
                PUSH(lasting(), common, *file);
        EACH (file, common)
            if (file_set_has(reach, *file))
                common.items[kept++] = *file;
        common.count = kept;
    }
    arena_release(&scratch);
    return common;
}

/* The header that most users see anyway. Among equals, one that is a user itself deals with CUDA,
 * and one near the root is the more central. */
static struct file *most_seen_header(struct tree *tree, const struct survey *survey, size_t *users)
{
    size_t *score = NEW_ARRAY(lasting(), size_t, tree->file_count);
    const size_t known = tree->file_count;
    struct map reach_of = {0};
    struct file *best = NULL;

    EACH (user, survey->users) {
        const files seen = always_beside(tree, *user, &reach_of);

        score[(*user)->id]++;
        EACH (file, seen)
            if ((*file)->id < known)
                score[(*file)->id] += 2;
    }
    EACH (item, survey->sources) {
        struct file *file = *item;

        if (file->dialect == DIALECT_HEADER && is_plain_text(file->name) &&
            (!best || score[file->id] > score[best->id] ||
             (score[file->id] == score[best->id] && strlen(file->name) < strlen(best->name))))
            best = file;
    }
    *users = best ? score[best->id] / 2 : 0;
    return best;
}

static struct proposal propose_header(struct tree *tree, const struct survey *survey,
                                      const char *name)
{
    const char *folder = NULL;
    size_t users;
    const struct file *header = most_seen_header(tree, survey, &users);

    if (users >= 3 && users * 2 > survey->users.count)
        return (struct proposal){
            header->name,
            format(lasting(), "%zu of those files are always compiled with it", users)};
    EACH (user, survey->users) {
        const char *own = path_folder(lasting(), (*user)->path);

        folder = folder ? path_common(lasting(), folder, own) : own;
    }
    const char *path = folder ? path_below(tree->root, path_join(lasting(), folder, name)) : name;
    return (struct proposal){is_plain_text(path) ? path : name, "created when a fix needs it"};
}

void survey_aliases(struct tree *tree, const strings *macros, const char *header_name,
                    struct survey *survey)
{
    struct reading reading = {.survey = survey, .macros = macros};

    EACH (file, survey->sources)
        read_source(&reading, tree, *file);
    if (!survey->prefix.value)
        survey->prefix = propose_prefix(tree, &reading);
    if (!survey->header.value)
        survey->header = propose_header(tree, survey, header_name);
}
