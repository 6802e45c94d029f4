/* The options that build files spell out for nvcc, for units that no database describes. */
#include "base/fs.h"
#include "base/path.h"
#include "base/shell.h"
#include "model/buildfile/project.h"
#include "project/units/flags.h"
#include "validate/compiler/affected.h"

static const struct build_file *model_of(struct arena *arena, const struct tree *tree,
                                         struct file *file, struct str *text)
{
    if (!file_read(tree, file, arena, text, &(struct error){0}))
        return NULL;
    const struct tokens tokens = lex(arena, file->language, *text);
    return build_file_read(arena, file->name, &tokens);
}

/* NAME=VALUE; NULL unless the text is just one option that can be passed as it stands. */
static const char *plain_option(struct arena *arena, struct str text)
{
    strings words = {0};

    if (!shell_split(arena, text, &words))
        return NULL;
    const flags list = flags_read(arena, &words);
    const char *option = strings_join(lasting(), &words, "=");
    return list.count == 1 && (list.items->role == FLAG_TARGET || list.items->role == FLAG_PLAIN) &&
                   !strpbrk(option, "$@`; \"'")
               ? option
               : NULL;
}

static struct edited_option option_at(struct arena *arena, const struct build_file *model,
                                      struct str text, struct edit *edit, strings *kinds)
{
    const struct clause *clause = clause_at(model, edit->start);
    const struct word *word = clause ? word_at(clause, edit->start) : NULL;

    if (!word || clause->choice || is_inert(clause) || is_on_host_line(text, edit))
        return (struct edited_option){0};
    const struct item item = item_holding(clause, word);
    const char *kind = str_is(item.name, "-gencode") ? "-arch" : str_cstr(arena, item.name);
    const splices made = splices_of_finding(arena, edit->finding, text);
    bool inside = str_among(str_of(kind), "-arch -std -D") && !strings_have(kinds, kind);
    EACH (splice, made)
        inside &= item.text.start <= splice->start && splice->end <= item.text.end;
    const struct str spelled = str_slice(text, item.text.start, item.text.end);
    const char *old = inside ? plain_option(arena, spelled) : NULL,
               *new = old ? plain_option(arena, apply_splices_in(arena, text, item.text, &made))
                          : NULL;
    if (!new)
        return (struct edited_option){0};
    struct flag_change *change = NEW(lasting(), struct flag_change);
    change->substitution = (struct substitution){
        .regex = regex_new(format(lasting(), "^%s$", regex_quote(arena, str_of(old)))),
        .with = str_of(new)};
    PUSH(arena, *kinds, kind);
    return (struct edited_option){old, {change, {&edit->fix, 1, 1}}};
}

edited_options options_edited_by(const struct plan *plan, const struct change *change,
                                 const bool *selection)
{
    struct arena scratch = {0};
    edited_options list = {0};
    strings kinds = {0};
    struct str text;
    const struct build_file *model = model_of(&scratch, plan->tree, change->file, &text);

    if (model) {
        EACH (edit, change->edits) {
            if (!(*edit)->finding || (*edit)->finding->file != change->file ||
                !selection[(*edit)->fix->id])
                continue;
            const struct edited_option option = option_at(&scratch, model, text, *edit, &kinds);
            if (option.old)
                PUSH(lasting(), list, option);
        }
    }
    arena_release(&scratch);
    return list;
}

/* What one command or target alone gets may not be for this unit, unless it only allows more. */
static void add_option(struct project *project, const struct tree *tree, const char *folder,
                       const struct item *item, struct folder_options *options)
{
    const struct clause *clause = item->clause;
    const char *word = str_cstr(lasting(), item_spelling(project->arena, item));
    const struct nvcc_option option = nvcc_option_of(str_of(word));

    if (option.traits & OPTION_ALLOWS_MORE)
        strings_add_new(lasting(), &options->allowing,
                        option.role == FLAG_RELOCATABLE ? "-rdc=true" : word);
    if (!str_among(item->name, "-D -I") || strlen(word) <= strlen("-D=") ||
        strpbrk(word, "$@`;, ") ||
        strpbrk(str_cstr(project->arena, text_in(clause->file, item->text)), "\\") ||
        clause->role == ROLE_RUN || clause->target.len ||
        !(flow_from(project, clause)->tools & 1U << TOOL_NVCC))
        return;
    const char *value = word + strlen("-D="), *path = path_resolve(lasting(), folder, value);
    if (str_is(item->name, "-D"))
        strings_add_new(lasting(), &options->choosing, format(lasting(), "-D%s", value));
    else if (path_below(tree->root, path) && fs_is_folder(path))
        strings_add_new(lasting(), &options->choosing, format(lasting(), "-I%s", path));
}

static void add_options(struct arena *arena, struct tree *tree, struct file *file,
                        struct folder_options *options)
{
    struct project project = {.arena = arena};
    struct str text;
    const struct build_file *model = model_of(arena, tree, file, &text);

    if (!model)
        return;
    PUSH(arena, project.files, model);
    EACH (clause, model->clauses)
        EACH (word, (*clause)->words) {
            const struct item item = item_holding(*clause, word);

            if (item.word == word && !(*clause)->choice && !is_inert(*clause))
                add_option(&project, tree, path_folder(arena, file->path), &item, options);
        }
}

static const struct folder_options *options_above(struct tree *tree, const char *folder,
                                                  struct map *known)
{
    struct folder_options *options = map_get(known, str_of(folder));
    struct arena scratch = {0};

    if (options)
        return options;
    map_put(lasting(), known, str_of(folder), options = NEW(lasting(), struct folder_options));
    const files found = entry_points_in(&scratch, tree, folder);
    /* CMake's variables reach the folders below; a Makefile's do not. */
    if (!same(folder, tree->root) && (!found.count || found.items[0]->language == LANGUAGE_CMAKE)) {
        const struct folder_options *above =
            options_above(tree, path_folder(lasting(), folder), known);

        strings_add_all(lasting(), &options->allowing, &above->allowing);
        strings_add_all(lasting(), &options->choosing, &above->choosing);
    }
    if (found.count)
        add_options(&scratch, tree, found.items[0], options);
    arena_release(&scratch);
    return options;
}

struct folder_options options_for_unit(const struct build *build, const struct unit *unit,
                                       struct map *known)
{
    if (build->database || build->settings->learnt || unit->dialect != DIALECT_CUDA ||
        unit->file->outside)
        return (struct folder_options){0};
    return *options_above(build->tree, path_folder(lasting(), unit->file->path), known);
}
