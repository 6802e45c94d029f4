#include "cli/workspace.h"
#include "base/fs.h"
#include "base/path.h"
#include "cli/one_off.h"
#include "match/suppress.h"

bool read_rule_files(const struct options *options, struct catalog *catalog, struct error *err)
{
    if (!catalog_add_shipped(catalog, err))
        return false;
    EACH (path, options->rules)
        if (!catalog_add_path(catalog, *path, options->command == COMMAND_TEST, err))
            return false;
    EACH (pack, options->packs) {
        const char *folder;

        if (!pinned_pack_folder(pack, (unsigned)options->timeout, &folder, err))
            return false;
        if (!catalog_add_path(catalog, folder, options->command == COMMAND_TEST, err))
            return err->at.path ? false
                                : fail_at(err, pack->at, "the pack %s at %s: %s", pack->repository,
                                          pack->revision, err->message);
    }
    return true;
}

static bool check_id(const struct catalog *catalog, const char *id, struct error *err)
{
    return same(id, unused_suppression_rule()->id) || catalog_check_id(catalog, id, err);
}

static bool check_ids(const struct options *options, struct catalog *catalog, struct error *err)
{
    EACH (id, options->ids_in_config)
        if (!check_id(catalog, id->text, err))
            return fail_at(err, id->at, "%s", err->message);
    EACH (id, options->warn)
        if (!check_id(catalog, *id, err))
            return false;
    return true;
}

bool load_catalog(const struct options *options, struct catalog *catalog, struct error *err)
{
    return read_rule_files(options, catalog, err) && check_ids(options, catalog, err);
}

static bool pins_the_same(const struct options *a, const struct options *b)
{
    bool all = a->packs.count == b->packs.count;

    for (size_t i = 0; all && i < a->packs.count; i++)
        all = same(a->packs.items[i].repository, b->packs.items[i].repository) &&
              same(a->packs.items[i].revision, b->packs.items[i].revision);
    return all;
}

/* A repository's config only adds rule files, and so does a rule on the command line. */
static bool can_share(const struct options *options, const struct shared_rules *shared)
{
    return shared && !options->pattern && !options->renames.count &&
           options->rules.count == shared->options->rules.count &&
           pins_the_same(options, shared->options);
}

/* The tree is the home folder, unless the paths lie elsewhere. A link in the tree is part of it. */
static bool find_root(const struct options *options, const char **root, struct error *err)
{
    const char *elsewhere = NULL;
    const strings paths = options->stdin_filename
                              ? (strings){(const char *[]){options->stdin_filename}, 1, 1}
                              : options->paths;
    bool some_at_home = !paths.count;

    EACH (path, paths) {
        const char *absolute = path_resolve(lasting(), options->cwd, *path);
        const char *folder = fs_real_path(
            lasting(), fs_is_folder(absolute) ? absolute : path_folder(lasting(), absolute));

        if (!folder || path_below(options->home, folder))
            some_at_home = true;
        else
            elsewhere = elsewhere ? path_common(lasting(), elsewhere, folder) : folder;
    }
    *root = !elsewhere     ? options->home
            : some_at_home ? path_common(lasting(), options->home, elsewhere)
                           : home_of(elsewhere);
    return !elsewhere || !same(*root, "/") ||
           fail(err, "the paths lie in different trees; run cushift once in each");
}

void abandon_lifetime(struct lifetime *outer, struct error *err)
{
    struct lifetime *inner = lifetime_enter(outer);

    err->message = str_cstr(lasting(), str_of(err->message));
    err->at.path = err->at.path ? str_cstr(lasting(), str_of(err->at.path)) : NULL;
    lifetime_close(inner);
}

struct workspace *workspace_open(const struct options *options, const struct shared_rules *shared,
                                 struct error *err)
{
    struct lifetime *outer = lifetime_enter(lifetime_open());
    struct workspace *workspace = NEW(lasting(), struct workspace);
    struct rule_choice choice = {options->select, options->ignore, .given = options->given,
                                 .lazy = true};

    *workspace = (struct workspace){options, .lifetime = lifetime_current(), .outer = outer};
    if (can_share(options, shared))
        workspace->catalog = shared->catalog;
    if (!find_root(options, &choice.root, err) ||
        !(can_share(options, shared) ? check_ids : load_catalog)(options, &workspace->catalog,
                                                                 err) ||
        !one_off_choose(options, &workspace->catalog, &choice, err) ||
        !ruleset_choose(&workspace->catalog, &choice, &workspace->rules, err)) {
        abandon_lifetime(outer, err);
        return NULL;
    }
    workspace->root = choice.root;
    return workspace;
}

void workspace_close(struct workspace *workspace)
{
    lifetime_enter(workspace->outer);
    lifetime_close(workspace->lifetime);
}
