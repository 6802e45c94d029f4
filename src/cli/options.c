#include "cli/options.h"
#include "base/fs.h"
#include "base/path.h"
#include "cli/config.h"
#include "match/suppress.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

enum { DEFAULT_TIMEOUT = 600, JOB_LIMIT = 1024 };

static bool store_setting(const struct node *value, const char *folder, settings *given,
                          struct error *err)
{
    struct str rest = str_of(value->text), name = {0};

    if (!str_has(rest, '=') || !str_next(&rest, '=', &name))
        return fail_at(err, value->at, "expected PACK.NAME=VALUE, found '%s'", value->text);
    PUSH(lasting(), *given,
         {str_cstr(lasting(), name), {NODE_TEXT, .at = value->at, .text = rest.ptr}, folder});
    return true;
}

bool ids_store(const struct node *value, strings *ids, struct options *options, struct error *err)
{
    const size_t known = ids->count;
    const char *text = "";

    if (!node_text(value, &text, err))
        return false;
    for (struct str rest = str_of(text), id; str_next(&rest, ',', &id);)
        if (str_trim(id).len)
            PUSH(lasting(), *ids, str_cstr(lasting(), str_trim(id)));
    for (size_t i = known; value->at.path && i < ids->count; i++)
        PUSH(lasting(), options->ids_in_config,
             {NODE_TEXT, .at = value->at, .text = ids->items[i]});
    return ids->count > known || fail_at(err, value->at, "expected a rule or pack");
}

static bool store_decimal(const struct node *value, struct decimal *decimal, struct error *err)
{
    char *end;

    *decimal = (struct decimal){value->text, strtod(value->text, &end)};
    return (end > value->text && !*end && isfinite(decimal->value) && decimal->value >= 0) ||
           fail_at(err, value->at, "expected a number from 0 up, such as 1e-5, found '%s'",
                   value->text);
}

static const char *as_path(const struct options *options, const char *folder, const char *path)
{
    return same(folder, options->cwd)
               ? path
               : path_relative(lasting(), options->cwd, path_resolve(lasting(), folder, path));
}

bool option_store(const struct option *option, const struct node *value, const char *folder,
                  struct options *options, struct error *err)
{
    void *field = (char *)options + option->field;
    const char *text = "";

    if (!node_text(value, &text, err))
        return false;
    /* This overrules the config, so that the known findings can be fixed one day. */
    if (!*text && same(option->name, "baseline")) {
        options->baseline = NULL;
        return true;
    }
    if (!*text && (option->kind == OPTION_PATH || option->kind == OPTION_PATHS))
        return fail_at(err, value->at, "expected a path");
    switch (option->kind) {
    case OPTION_FLAG:
        return node_bool(value, field, err);
    case OPTION_CHOICE:
        return node_choice(value, option->value, field, err);
    case OPTION_NUMBER:
        return node_number(value, field, err) &&
               ((*(long *)field >= 0 && *(long *)field <= INT32_MAX) ||
                fail_at(err, value->at, "%s is out of range", text));
    case OPTION_DECIMAL:
        return store_decimal(value, field, err);
    case OPTION_SETTING:
        return store_setting(value, folder, field, err);
    case OPTION_IDS:
        return ids_store(value, field, options, err);
    case OPTION_TEXT:
    case OPTION_PATH:
        *(const char **)field = option->kind == OPTION_PATH ? as_path(options, folder, text) : text;
        return true;
    default:
        PUSH(lasting(), *(strings *)field,
             option->kind == OPTION_PATHS ? as_path(options, folder, text) : text);
        return true;
    }
}

static const struct option *find_option(struct str name, bool is_long)
{
    EACH (option, option_table)
        if (is_long ? str_is(name, option->name) : *name.ptr == option->letter)
            return option;
    return NULL;
}

static bool refuse_option(const char *word, struct error *err)
{
    strings names = {0};

    EACH (option, option_table)
        PUSH(lasting(), names, format(lasting(), "--%s", option->name));
    word = str_cstr(lasting(), (struct str){word, strcspn(word, "=")});
    return fail(err, "unknown option '%s'%s", word, suggestion(word, &names));
}

/* Among several repositories, each has its own of these. */
static const char *folder_for(const struct option *option, const struct options *options)
{
    return options->is_one_of_several &&
                   str_among(str_of(option->name), "set compile-commands baseline write-baseline")
               ? options->repository
               : options->cwd;
}

/* Reads the option at `**argv`, or the several of a word like -qvj4, and any value that follows. */
static bool read_options(char ***argv, struct options *options, struct error *err)
{
    const char *word = **argv;
    const bool is_long = word[1] == '-';

    for (const char *rest = word + 1 + is_long; *rest;) {
        const struct str name = {rest, is_long ? strcspn(rest, "=") : 1};
        const struct option *option = find_option(name, is_long);
        const char *value = "true";

        if (!option)
            return refuse_option(word, err);
        rest += name.len;
        if (*rest && (is_long || option->value)) {
            value = rest + is_long;
            rest = "";
        } else if (option->value && !(value = *++*argv)) {
            return fail(err, "%s needs a value: %s", word, option->value);
        }
        if (!option_store(option, &(struct node){NODE_TEXT, .text = value},
                          folder_for(option, options), options, err))
            return fail(err, "--%s: %s", option->name, err->message);
        options->flagged |= 1ULL << (option - option_table.items);
    }
    return true;
}

static bool read_command(const char *word, struct options *options, struct error *err)
{
    if (same(word, "help")) {
        options->help = true;
        return true;
    }
    for (options->command = 0; options->command < COMMAND_NONE; options->command++)
        if (same(word, command_table[options->command].name))
            return true;
    const char *hint = suggestion_among(word, COMMAND_NAMES);
    return fail(err, "unknown command '%s'%s", word,
                *hint ? hint : "; the commands are: " COMMAND_NAMES);
}

static bool read_arguments(int argc, char **argv, struct options *options, struct error *err)
{
    bool only_paths = false;

    for (char **word = argv + 1; word < argv + argc; word++) {
        if (only_paths || **word != '-' || !(*word)[1]) {
            if (options->command != COMMAND_NONE)
                PUSH(lasting(), options->paths, *word);
            else if (!read_command(*word, options, err))
                return false;
        } else if (same(*word, "--")) {
            only_paths = true;
        } else if (!read_options(&word, options, err)) {
            return false;
        }
    }
    EACH (option, option_table)
        if (was_flagged(options, option->name) && options->command != COMMAND_NONE &&
            !option_goes_with(option, options->command))
            return fail(err, "--%s does not go with %s, only with: %s", option->name,
                        command_table[options->command].name, commands_taking(option));
    return true;
}

static bool check_combination(const struct options *options, struct error *err)
{
    if (options->verify && options->no_verify)
        return fail(err, "--verify and --no-verify contradict each other");
    if (options->build_project && options->no_verify && was_flagged(options, "build"))
        return fail(err, "--build and --no-verify contradict each other");
    if (was_flagged(options, "compare-cmd") && was_flagged(options, "no-verify") &&
        options->no_verify)
        return fail(err, "--compare-cmd and --no-verify contradict each other");
    if (!options->compare_command &&
        (was_flagged(options, "old-nvcc") || was_flagged(options, "tolerance")))
        return fail(err, "%s needs --compare-cmd",
                    was_flagged(options, "old-nvcc") ? "--old-nvcc" : "--tolerance");
    if (options->shard && !options->verify)
        return fail(err, "--shard needs --verify");
    if (options->stdin_filename && (options->staged || options->interactive))
        return fail(err, "--stdin-filename goes with neither --staged nor --interactive");
    EACH (path, options->paths)
        if (options->stdin_filename ? !same(*path, "-") : same(*path, "-"))
            return fail(err, options->stdin_filename
                                 ? "--stdin-filename takes the place of the paths"
                                 : "to read standard input, name the file with --stdin-filename");
    if (options->write_baseline && (was_flagged(options, "since") || options->stdin_filename))
        return fail(err, "--write-baseline goes with neither --since nor --stdin-filename");
    if (options->command == COMMAND_REPORT && !options->paths.count)
        return fail(err, "name the files that 'cushift check --output-format json' has written");
    if (options->jobs > JOB_LIMIT)
        return fail(err, "--jobs: at most %d", JOB_LIMIT);
    if (options->paths.count > (options->command == COMMAND_RULES) &&
        (options->command == COMMAND_RULES || options->command == COMMAND_UNDO ||
         options->command == COMMAND_INIT || options->command == COMMAND_SERVER))
        return fail(err, "unexpected argument '%s'", LAST(options->paths));
    EACH (path, options->reports) {
        const struct str ending = str_of(path_ending(*path));

        if (!str_eq_nocase(ending, S(".html")) && !str_eq_nocase(ending, S(".md")))
            return fail(err, "--report %s: the name must end in .html or .md", *path);
    }
    return true;
}

/* That check is no rule of any pack, so the choice among rules cannot leave it out. */
static void split_off_suppression_check(struct options *options)
{
    size_t kept = 0;

    EACH (id, options->ignore)
        if (same(*id, unused_suppression_rule()->id))
            options->allow_unused_suppressions = true;
        else
            options->ignore.items[kept++] = *id;
    options->ignore.count = kept;
}

static bool read_command_line(struct options *options, struct error *err)
{
    const char *hook = getenv("PRE_COMMIT");

    options->timeout = DEFAULT_TIMEOUT;
    options->in_hook = hook && same(hook, "1");
    if (!read_arguments(options->argc, options->argv, options, err))
        return false;
    options->for_server = options->command == COMMAND_SERVER;
    options->home = options->repository ? options->repository : home_of(options->cwd);
    PUSH(lasting(), options->excluded, {options->excludes, options->cwd});
    if (options->is_one_of_several)
        PUSH(lasting(), options->excluded, {options->excludes, options->home});
    PUSH(lasting(), options->build.path_flags,
         {NULL, options->extra_args, options->is_one_of_several ? options->home : options->cwd});
    options->excludes = options->extra_args = (strings){0};
    return true;
}

/* The earlier of two wins. */
static bool read_configs(struct options *options, struct error *err)
{
    const char *own = options->repository ? config_in(options->repository) : NULL,
               *found = options->config ? NULL : config_above(options->cwd);
    const char *paths[] = {options->config, own, found,
                           options->repository && !options->config && !own && !found
                               ? config_above(options->repository)
                               : NULL};
    strings read = {0};

    /* Undo must work whatever state the config is in. */
    if (options->isolated || options->command == COMMAND_UNDO || options->command == COMMAND_INIT)
        return true;
    for (size_t i = 0; i < COUNT(paths); i++) {
        const char *path = paths[i] ? path_resolve(lasting(), options->cwd, paths[i]) : NULL;

        if (!path || strings_have(&read, path))
            continue;
        PUSH(lasting(), read, path);
        if (!config_read(options, i ? path_relative(lasting(), options->cwd, path) : paths[i], err))
            return false;
    }
    return true;
}

static bool settle_options(struct options *options, struct error *err)
{
    split_off_suppression_check(options);
    if (!check_combination(options, err))
        return false;
    settle_building(options);
    if (options->write_baseline)
        options->since = options->baseline = NULL;
    if (options->in_hook && !was_given(options, "output-format"))
        options->format = FORMAT_CONCISE;
    return true;
}

bool options_read(int argc, char **argv, struct options *options, struct error *err)
{
    *options = (struct options){COMMAND_NONE, .cwd = fs_real_path(lasting(), "."), .argc = argc,
                                .argv = argv};
    if (!options->cwd)
        return fail(err, "cannot find the working directory: %s", strerror(errno));
    if (!read_command_line(options, err))
        return false;
    /* The config may name the nvcc, but a broken one must not hide the version. */
    if (options->version && !read_configs(options, err))
        notice("the config is left out: %s", err->message);
    if (options->version || options->help || options->command == COMMAND_NONE)
        return true;
    return read_configs(options, err) && settle_options(options, err);
}

bool options_for_repository(const struct options *run, const char *repository, strings paths,
                            bool is_one_of_several, struct options *options, struct error *err)
{
    *options = (struct options){COMMAND_NONE,      .cwd = run->cwd,   .repository = repository,
                                is_one_of_several, .argc = run->argc, .argv = run->argv};
    if (!read_command_line(options, err))
        return false;
    options->paths = paths;
    return read_configs(options, err) && settle_options(options, err);
}

const char *home_of(const char *folder)
{
    const char *config = config_above(folder), *top = fs_find_above(lasting(), folder, ".git"),
               *home = config ? path_folder(lasting(), config) : NULL;

    if (home && (!top || fs_find_above(lasting(), home, ".git")))
        return home;
    return top ? top : folder;
}

const char *state_folder_in(const char *home)
{
    return path_join(lasting(), home, STATE_NAME);
}

bool wants_color(const struct options *options, FILE *stream)
{
    const char *no_color = getenv("NO_COLOR"), *term = getenv("TERM");

    if (options->color != COLOR_AUTO)
        return options->color == COLOR_ALWAYS;
    return !(no_color && *no_color) && isatty(fileno(stream)) && !(term && same(term, "dumb"));
}
