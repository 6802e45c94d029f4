#include "cli/config.h"
#include "base/fs.h"
#include "base/path.h"
#include "base/shell.h"
#include "cli/job.h"

struct config {
    struct options *options;
    const char *folder;
    settings given;
    path_flag_list flags;
    uint64_t configured;
    struct error *err;
};

static const struct option *option_for(const struct node *key, struct error *err)
{
    strings keys = {0};

    PUSH(lasting(), keys, "flags");
    PUSH(lasting(), keys, "per-file-ignores");
    PUSH(lasting(), keys, "required-version");
    EACH (option, option_table) {
        if (!option->in_config)
            continue;
        if (same(key->text, option->name) ||
            (option->letter && key->text[0] == option->letter && !key->text[1]))
            return option;
        PUSH(lasting(), keys, option->name);
    }
    error_set(err, "unknown key '%s'%s", key->text, suggestion(key->text, &keys));
    err->at = key->at;
    return NULL;
}

/* Both `alias.prefix: X` and `alias: {prefix: X}`. */
static void read_settings(struct config *config, const struct node *map)
{
    EACH_KEY (key, map)
        if (strchr(key->text, '.') || key[1].kind != NODE_MAP)
            PUSH(lasting(), config->given, {key->text, key[1], config->folder});
        else
            EACH_KEY (name, key + 1)
                PUSH(lasting(), config->given,
                     {format(lasting(), "%s.%s", key->text, name->text), name[1], config->folder});
}

static bool read_flags(struct config *config, const struct node *map)
{
    if (!node_expect_map(map, NULL, config->err))
        return false;
    EACH_KEY (key, map) {
        struct path_flags entry = {key->text, .folder = config->folder};

        if (key[1].kind == NODE_TEXT && !shell_split(lasting(), str_of(key[1].text), &entry.args))
            return fail_at(config->err, key[1].at, "a quote is left open");
        if (key[1].kind != NODE_TEXT && !node_texts(key + 1, &entry.args, config->err))
            return false;
        PUSH(lasting(), config->flags, entry);
    }
    return true;
}

static bool read_path_ignores(struct config *config, const struct node *map)
{
    struct options *options = config->options;

    if (!node_expect_map(map, NULL, config->err))
        return false;
    EACH_KEY (key, map) {
        struct path_ignore ignore = {.paths.base = config->folder};

        PUSH(lasting(), ignore.paths.globs, key->text);
        EACH (item, node_as_list(key + 1))
            if (!ids_store(item, &ignore.ids, options, config->err))
                return false;
        PUSH(lasting(), options->path_ignores, ignore);
    }
    return true;
}

static bool read_pinned_pack(struct config *config, const struct node *map)
{
    struct pinned_pack pack = {"", "", map->at};

    if (!node_expect_map(map, "repo rev", config->err) ||
        !node_text(node_get(map, "repo"), &pack.repository, config->err) ||
        !node_text(node_get(map, "rev"), &pack.revision, config->err))
        return false;
    if (!*pack.repository || !*pack.revision)
        return fail_at(config->err, map->at,
                       "a pack needs 'repo', its git address, and 'rev', a tag or commit");
    /* As for git, an address with no colon before its first slash is a path. */
    if (pack.repository[strcspn(pack.repository, ":/")] != ':')
        pack.repository = path_resolve(lasting(), config->folder, pack.repository);
    /* Of two configs that pin one pack, the one that was read first chooses the revision. */
    EACH (known, config->options->packs)
        if (same(known->repository, pack.repository) && !same(known->at.path, pack.at.path))
            return true;
    PUSH(lasting(), config->options->packs, pack);
    return true;
}

static uint64_t bit_of(const char *name)
{
    EACH (option, option_table)
        if (same(option->name, name))
            return 1ULL << (option - option_table.items);
    return 0;
}

bool was_flagged(const struct options *options, const char *name)
{
    return options->flagged & bit_of(name);
}

bool was_given(const struct options *options, const char *name)
{
    return (options->flagged | options->configured) & bit_of(name);
}

static bool asks_for_build(const struct options *options)
{
    return (was_flagged(options, "build") && options->build_project) ||
           was_flagged(options, "verify-cmd") || was_flagged(options, "test-cmd") ||
           was_flagged(options, "compare-cmd");
}

void settle_building(struct options *options)
{
    const bool asked = asks_for_build(options) || options->verify || job_writes(options);

    if (asked && !options->no_verify && (options->build_project || !was_flagged(options, "build")))
        return;
    options->build_project = false;
    options->verify_commands.count = 0;
    options->test_command = options->compare_command = options->old_nvcc = NULL;
    options->tolerance.text = NULL;
}

/* Most lists add up. A plain check or diff never runs a command because the config says so, and a
 * rule's examples do not depend on what the tree selects or sets. */
static bool is_overridden(const struct options *options, const struct option *option)
{
    if (str_among(str_of(option->name), "verify no-verify"))
        return options->command != COMMAND_APPLY || was_given(options, "verify") ||
               was_given(options, "no-verify") || asks_for_build(options);
    if (options->command == COMMAND_TEST && str_among(str_of(option->name), "select ignore"))
        return true;
    return was_given(options, option->name) &&
           !str_among(str_of(option->name), "ignore warn rules set exclude extra-arg");
}

const char *program_path(const char *folder, const char *name)
{
    return strchr(name, '/') ? path_resolve(lasting(), folder, name) : name;
}

/* For a file that each repository has of its own. A config for several gives it from their tops. */
static const char *own_file_folder(const struct config *config, const struct node *value)
{
    const char *repository = config->options->repository;

    if (!repository || value->kind != NODE_TEXT || path_below(repository, config->folder) ||
        path_below(repository, path_resolve(lasting(), config->folder, value->text)))
        return config->folder;
    return repository;
}

static bool read_key(struct config *config, const struct node *key)
{
    struct options *options = config->options, unused = {.cwd = options->cwd};
    const struct node *value = key + 1;

    if (same(key->text, "flags"))
        return value->kind == NODE_NULL || read_flags(config, value);
    if (same(key->text, "per-file-ignores"))
        return value->kind == NODE_NULL || read_path_ignores(config, value);
    if (same(key->text, "required-version"))
        return true;
    const struct option *option = option_for(key, config->err);
    if (!option || value->kind == NODE_NULL)
        return option;
    config->configured |= bit_of(option->name);
    if (option->kind == OPTION_SETTING && value->kind == NODE_MAP) {
        read_settings(config, value);
        return true;
    }
    struct options *target =
        is_overridden(options, option) || option->kind == OPTION_SETTING ? &unused : options;
    const struct node one = {.count = 1, .items = value};
    EACH (item, option_repeats(option) ? node_as_list(value) : one) {
        struct node plain = *item;
        const char *folder =
            same(option->name, "baseline") ? own_file_folder(config, item) : config->folder;

        plain.before_comment = false; /* an option's value is no code, so a # is a comment */
        if (item->kind == NODE_MAP && same(option->name, "rules")
                ? !read_pinned_pack(config, item)
                : !option_store(option, &plain, folder, target, config->err))
            return false;
    }
    EACH (setting, unused.given)
        PUSH(lasting(), config->given, *setting);
    if (target == options && same(option->name, "verify"))
        options->no_verify = !options->verify;
    if (target == options && same(option->name, "nvcc"))
        EACH (nvcc, options->nvcc)
            *nvcc = program_path(config->folder, *nvcc);
    if (target == options && same(option->name, "old-nvcc"))
        options->old_nvcc = program_path(config->folder, options->old_nvcc);
    return true;
}

/* A rule that the command line selects runs, even if the config ignores it. */
static void drop_overruled_ignores(struct options *options, size_t from_flags)
{
    size_t kept = from_flags;

    for (size_t i = from_flags; i < options->ignore.count; i++) {
        bool overruled = false;

        EACH (id, options->select)
            overruled |= was_flagged(options, "select") && id_covers(options->ignore.items[i], *id);
        if (!overruled)
            options->ignore.items[kept++] = options->ignore.items[i];
    }
    options->ignore.count = kept;
}

const char *config_in(const char *folder)
{
    const char *path = path_join(lasting(), folder, CONFIG_NAME),
               *other = path_join(lasting(), folder, OTHER_CONFIG_NAME);

    return fs_exists(path) ? path : fs_exists(other) ? other : NULL;
}

const char *config_above(const char *folder)
{
    const char *home = fs_find_above(lasting(), folder, CONFIG_NAME),
               *other = fs_find_above(lasting(), folder, OTHER_CONFIG_NAME);

    if (other && (!home || path_below(home, other)))
        home = other;
    return home ? config_in(home) : NULL;
}

/* The version comes first, since a config for a newer cushift may have keys that this one lacks. */
static bool load(const char *path, const char *folder, struct node *root, struct error *err)
{
    if (same(path_name(path), CONFIG_NAME) &&
        fs_exists(path_join(lasting(), folder, OTHER_CONFIG_NAME)))
        notice(OTHER_CONFIG_NAME " is not read, since " CONFIG_NAME " lies beside it");
    if (!yaml_load(path, root, err) ||
        (root->kind != NODE_NULL && !node_expect_map(root, NULL, err)))
        return false;
    const struct node *version = node_get(root, "required-version");
    return !version || version->kind == NODE_NULL ||
           check_required_version(version, CUSHIFT_VERSION, err);
}

bool config_read(struct options *options, const char *path, struct error *err)
{
    const size_t ignored_by_flags = options->ignore.count;
    struct node root;
    struct config config = {
        options, path_folder(lasting(), path_resolve(lasting(), options->cwd, path)), .err = err};
    if (!load(path, config.folder, &root, err))
        return false;
    EACH_KEY (key, &root)
        if (!read_key(&config, key))
            return false;
    drop_overruled_ignores(options, ignored_by_flags);
    PUSH(lasting(), options->excluded, {options->excludes, config.folder});
    /* The later of two values wins, so the command line's go last. */
    PUSH(lasting(), config.flags, {NULL, options->extra_args, config.folder});
    EACH (entry, options->build.path_flags)
        PUSH(lasting(), config.flags, *entry);
    if (options->command == COMMAND_TEST)
        config.given.count = 0;
    EACH (setting, config.given)
        setting->folder = own_file_folder(&config, &setting->value);
    EACH (setting, options->given)
        PUSH(lasting(), config.given, *setting);
    options->build.path_flags = config.flags;
    options->given = config.given;
    options->configured |= config.configured;
    options->excludes = options->extra_args = (strings){0};
    return true;
}
