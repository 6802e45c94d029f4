/* The goals and switches that may make a build compile its CUDA. */
#include "base/fs.h"
#include "base/path.h"
#include "base/regex.h"
#include "validate/build/find.h"

#include <stdlib.h>

enum { GOAL_DEPTH = 8, VARIANT_LIMIT = 10 };

#define ABOUT_CUDA "\\w*(?i:cuda|gpu|nvcc|cublas)\\w*"
/* Such a name holds a setting, or switches on what needs more than CUDA. */
#define NO_SWITCH                                                                                  \
    "(?i)path|home|dir|root|arch|ver|flag|lib|inc|debug|compiler|found|static|install|download|"   \
    "fetch|(?:^|[_-])(?:no|disable|without|skip|hip|rocm|amd|opencl)"
#define NO_GOAL                                                                                    \
    "(?i)install|clean|clobber|download|fetch|get|update|upload|deploy|publish|push|dist|docker|"  \
    "remove|^rm|deps|setup|^\\."
/* Such a goal is tried only if each command of its recipes is one that builds. */
#define MAY_RUN "(?i)run|test|check|bench"
#define NO_STEP_OF_A_BUILD                                                                         \
    "(?:(?<!\\\\\\n)^\\t|[;&|]\\s)[\\s@+-]*+(?!(?i:\\S*(?:nvcc|cxx|\\+\\+|\\bg?cc|\\bld|link)\\w*" \
    "[)}]?|mkdir|echo|ar|cp|mv|ln)\\s)\\S"

struct guesser {
    struct arena *arena;
    struct str text, documents;
    build_variants documented, others;
};

bool has_match(struct str text, const char *pattern)
{
    return regex_test(regex_new(pattern), text);
}

bool has_side_effects(struct str commands)
{
    return has_match(
        commands, "^[^#\\n]*(?:\\b(?:sudo|wget|curl|apt|apt-get|yum|conda|pip3?|docker|ssh|scp|"
                  "install|git +(?:clone|pull|fetch|push|submodule))\\s|\\brm +-\\w+ +[\"']?[/~])");
}

/* The first group of each match, or the first two with an = between them. */
static strings all_in(struct arena *arena, struct str text, const char *pattern)
{
    struct regex *regex = regex_new(pattern);
    struct regex_match match;
    strings found = {0};

    for (size_t at = 0; regex_find(regex, text, at, &match) == REGEX_MATCH;
         at = match.groups[0].end)
        strings_add_new(arena, &found,
                        format(arena, "%.*s%s%.*s", SPAN(regex_group(&match, text, 1)),
                               match.count > 2 ? "=" : "", SPAN(regex_group(&match, text, 2))));
    return found;
}

/* Nothing gives it a value, or only one that is made from such a variable. */
static bool is_left_open(struct arena *arena, struct str makefile, const char *name, unsigned depth)
{
    const strings values = all_in(
        arena, makefile, format(arena, "^[^#\\n]*\\b%s[ \\t]*[:?+!]*=[ \\t]*([^\\s#].*)", name));

    if (getenv(name) || is_digit(*name) ||
        has_match(makefile, format(arena, "\\bforeach +%s\\b", name)))
        return false;
    EACH (value, values) {
        const strings used = all_in(arena, str_of(*value), "\\$[({](\\w+)[)}]");

        if (used.count != 1 || depth == GOAL_DEPTH || has_match(str_of(*value), "\\d") ||
            !is_left_open(arena, makefile, used.items[0], depth + 1))
            return false;
    }
    return true;
}

/* No CMake file of the tree but a template names it, except to read or test it. */
static bool is_left_open_by_cmake(struct arena *arena, struct tree *tree, const char *name)
{
    struct regex *given = regex_new(
        format(arena, "^(?!\\s*(?i:(?:else|end)?if|message)\\b)[^#\\n]*(?<!\\$\\{)\\b%s\\b", name));
    struct arena scratch = {0};
    bool is_open = !has_match(str_of(name), "^(?:CMAKE_MATCH|(?i:arg))");
    struct str text;

    EACH (file, *tree_files(tree))
        is_open = is_open &&
                  ((*file)->language != LANGUAGE_CMAKE || str_ends(str_of((*file)->name), ".in") ||
                   (fs_read(&scratch, (*file)->path, &text) && !regex_test(given, text)));
    arena_release(&scratch);
    return is_open;
}

const char *architecture_settings(struct arena *arena, struct tree *tree,
                                  const struct project_build *build)
{
    /* Every toolkit since CUDA 10 knows this one. */
    static const struct {
        const char *before, *value;
    } forms[] = {{"(?:sm|compute)_", "75"}, {"-(?:arch=|gpu-(?:architecture|code)[= ])", "sm_75"}};
    const bool is_cmake = build->system == SYSTEM_CMAKE;
    struct buf settings = {.arena = arena};
    struct str text = S("");

    fs_read(arena, build->file, &text);
    /* A file that a Makefile includes may set it. */
    for (size_t i = 0; i < COUNT(forms) && (is_cmake || !has_match(text, "^ *include\\b")); i++) {
        const strings names =
            all_in(arena, text, format(arena, "^[^#\\n]*%s\\$[({](\\w+)[)}]", forms[i].before));

        EACH (name, names)
            if (is_cmake ? is_left_open_by_cmake(arena, tree, *name)
                         : is_left_open(arena, text, *name, 0))
                buf_printf(&settings, " %s%s=%s", is_cmake ? "-D" : "", *name, forms[i].value);
    }
    return settings.len ? settings.ptr : "";
}

static void offer(struct guesser *g, const char *environment, const char *word)
{
    const struct build_variant variant = {environment,
                                          .arguments = *word ? format(g->arena, " %s", word) : ""};
    const char *spelling = *word ? word : environment;
    build_variants *list =
        has_match(g->documents,
                  format(g->arena, "(?:^|\\b(?:c?make|configure|meson|python3?)\\b.* )%s(?!\\w)",
                         regex_quote(g->arena, str_trim(str_of(spelling)))))
            ? &g->documented
            : &g->others;

    EACH (known, *list)
        if (strcasecmp(known->arguments, variant.arguments) == 0 &&
            same(known->environment, environment))
            return;
    PUSH(g->arena, *list, variant);
}

/* One for each match, with what it captures between `before` and `after`. */
static void offer_switches(struct guesser *g, struct str text, const char *pattern,
                           const char *before, const char *after)
{
    const strings names = all_in(g->arena, text, pattern);

    EACH (name, names)
        if (!has_match((struct str){*name, strcspn(*name, "=")}, NO_SWITCH))
            offer(g, "", format(g->arena, "%s%s%s", before, *name, after));
}

/* The rule for a goal, with its recipe; empty for none. */
static struct str rule_for(const struct guesser *g, struct str goal)
{
    struct regex_match match;
    struct regex *rule =
        regex_new(format(g->arena,
                         "^(?:[^\\s#:=][^#:=\\n]* )?%s(?: "
                         "[^#:=\\n]*)?::?(?!=)((?:.*\\\\\\r?\\n)*.*(?:\\r?\\n\\t.*)*)",
                         regex_quote(g->arena, goal)));

    return regex_find(rule, g->text, 0, &match) == REGEX_MATCH ? regex_group(&match, g->text, 0)
                                                               : S("");
}

/* The rules for a goal and for all that it needs. */
static void gather_rules(const struct guesser *g, const char *goal, unsigned depth, strings *seen,
                         struct buf *rules)
{
    if (depth > GOAL_DEPTH || strings_have(seen, goal))
        return;
    const struct str rule = rule_for(g, str_of(goal));
    PUSH(g->arena, *seen, goal);
    buf_printf(rules, "%.*s\n", SPAN(rule));
    const strings needs = all_in(g->arena, rule, "(?<=[\\s:])([\\w.+/-]+)(?=\\s|$)");
    EACH (need, needs)
        gather_rules(g, *need, depth + 1, seen, rules);
}

static void offer_goals(struct guesser *g)
{
    const strings goals = all_in(g->arena, g->text, "^([A-Za-z][\\w.+-]*) *::?(?!=)");
    strings recursive = {0};

    /* Those that say so by their name go first, and those that only run another Makefile last.
     * Single objects are no goal. */
    for (int pass = 0; pass < 2; pass++)
        EACH (goal, goals) {
            const bool is_named = has_match(str_of(*goal), "^(?:all|" ABOUT_CUDA ")$|(?i)cuda|gpu");
            struct buf rules = {.arena = g->arena};

            if (is_named == pass || goal == goals.items ||
                has_match(str_of(*goal), NO_GOAL "|\\.o$"))
                continue;
            gather_rules(g, *goal, 0, &(strings){0}, &rules);
            const bool is_harmless = !has_side_effects(buf_str(&rules)) &&
                                     !has_match(buf_str(&rules), "\\b\\w*clean\\b") &&
                                     !(has_match(str_of(*goal), MAY_RUN) &&
                                       has_match(buf_str(&rules), NO_STEP_OF_A_BUILD));
            if (is_harmless &&
                (is_named || has_match(buf_str(&rules), "(?i)nvcc|\\.cu\\b|cuda") ||
                 has_match(g->documents, format(g->arena, "\\bmake(?: +-\\S+)* +%s(?!\\S)",
                                                regex_quote(g->arena, str_of(*goal))))))
                offer(g, "", *goal);
            else if (is_harmless && has_match(buf_str(&rules), "\\$[({]MAKE[)}]"))
                PUSH(g->arena, recursive, *goal);
        }
    EACH (goal, recursive)
        offer(g, "", *goal);
}

static void offer_for_make(struct guesser *g)
{
    offer_switches(g, g->text,
                   "^ *(?:else +)?ifn?eq *[(\"'] *(?:\\$\\(strip +)?\\$[({](" ABOUT_CUDA
                   ")[)}]+[\"', ]+((?i)1|y|yes|on|true)\\b",
                   "", "");
    offer_switches(g, g->text,
                   "^ *(?:else +)?ifeq *[(\"'] *\\$[({](\\w+)[)}][\"', ]+((?i)cuda|gpu|nvidia)\\b",
                   "", "");
    offer_switches(g, g->text,
                   "^ *(?:else +)?(?|ifn?def +(" ABOUT_CUDA ")|ifn?eq *\\( *\\$[({](" ABOUT_CUDA
                   ")[)}] *, *0? *\\))",
                   "", "=1");
    offer_switches(g, g->documents, "\\bmake\\b.* (" ABOUT_CUDA ")=(\\w+)", "", "");
    offer_goals(g);
}

static void offer_for_setup(struct guesser *g)
{
    const strings variables =
        all_in(g->arena, g->text,
               "(?:getenv\\(|environ\\.get\\(|environ\\[)\\s*['\"](" ABOUT_CUDA ")['\"]");

    EACH (name, variables)
        if (!has_match(str_of(*name), NO_SWITCH "|visible"))
            offer(g, format(g->arena, "%s=1 ", *name), "");
    offer_switches(g, g->text, "['\"](--[\\w-]*(?:cuda|gpu)[\\w-]*)['\"]\\s+in\\s+(?:sys\\.)?argv",
                   "", "");
}

static void offer_for_meson(struct guesser *g, const char *folder)
{
    struct str options = S("");

    if (!fs_read(g->arena, path_join(g->arena, folder, "meson.options"), &options))
        fs_read(g->arena, path_join(g->arena, folder, "meson_options.txt"), &options);
    offer_switches(g, options, "option\\(\\s*'([\\w-]*(?:cuda|gpu)[\\w-]*)'[^)]*'boolean'", "-D",
                   "=true");
    offer_switches(g, options, "option\\(\\s*'([\\w-]*(?:cuda|gpu)[\\w-]*)'[^)]*'feature'", "-D",
                   "=enabled");
}

static struct str documents_of(struct arena *arena, struct tree *tree, const char *folder)
{
    struct regex *document = regex_new(
        "(?i)^(?:(?:docs?/)?(?:readme|install|build)[^/]*\\.(?:md|rst|txt)|readme|install|"
        "\\.github/workflows/.*|\\.(?:travis|gitlab-ci)\\.yml|\\.circleci/.*)$");
    struct buf all = {.arena = arena};

    EACH (file, *tree_files(tree)) {
        const char *name = path_below(folder, (*file)->path);
        struct str text;

        if (regex_test(document, str_of(name ? name : (*file)->name)) &&
            fs_read(arena, (*file)->path, &text))
            buf_printf(&all, "%.*s\n", SPAN(text));
    }
    return buf_str(&all);
}

bool documented_variant(struct arena *arena, struct tree *tree, const struct project_build *build,
                        struct build_variant *variant)
{
    /* A value with a path or a placeholder is for the reader's machine. */
    const strings lines =
        build->system == SYSTEM_CMAKE
            ? all_in(arena, documents_of(arena, tree, build->folder),
                     "(?:^[\\s$>`]*|[&;] *)cmake((?: +-D ?[\\w:]+=\\w+)* +\\.\\.?/?(?: +-D "
                     "?[\\w:]+=\\w+)*) *(?:[&;`\\r]|$)")
            : (strings){0};

    if (!lines.count) {
        *variant = (struct build_variant){"", "", .regenerates = true};
        return str_ends(str_of(build->file), "/configure") &&
               fs_is_file(format(arena, "%s.ac", build->file));
    }
    struct str options = str_of(lines.items[0]);
    regex_replace(arena, regex_new(" +\\.\\.?/?"), &options, S(""));
    *variant = (struct build_variant){"", str_cstr(arena, options),
                                      .is_in_source = !strstr(lines.items[0], "..")};
    return options.len || variant->is_in_source;
}

const char *documented_compile(struct arena *arena, struct str readme)
{
    /* An absolute path is one of the author's machine. */
    const strings lines = all_in(arena, readme,
                                 "^[\\s$>`]*(nvcc(?=.*\\.cu\\b)(?!.* "
                                 "(?:--?run\\b|(?:-\\w+=?)?/))(?: +[\\w./=,+*-]+)+)[\\s`]*$");
    struct str line = str_of(lines.count ? lines.items[0] : "");

    regex_replace(arena, regex_new(" +--?(?:arch|code|gencode|gpu-\\w+|generate-code)[ =]+\\S+"),
                  &line, S(""));
    return str_cstr(arena, line);
}

build_variants variants_of(struct arena *arena, struct tree *tree,
                           const struct project_build *build)
{
    struct guesser g = {arena, S(""), .documents = documents_of(arena, tree, build->folder)};

    fs_read(arena, build->file, &g.text);
    if (build->system == SYSTEM_MAKE) {
        offer_for_make(&g);
    } else if (build->system == SYSTEM_CMAKE) {
        offer_switches(&g, g.text,
                       "(?i)^\\s*(?|\\w*option\\s*\\(\\s*(" ABOUT_CUDA
                       ")|set\\s*\\(\\s*(" ABOUT_CUDA
                       ")\\s+\\w+\\s+CACHE\\s+BOOL|if\\s*\\(\\s*(" ABOUT_CUDA ")\\s*\\))",
                       "-D", "=ON");
        offer_switches(&g, g.documents, "-D ?(\\w+)=((?i)cuda|nvidia)\\b", "-D", "");
        offer_switches(&g, g.documents, "-D ?(" ABOUT_CUDA ")=(?i:on|1|true|yes)\\b", "-D", "=ON");
        /* A library's only CUDA sources may be those of its tests. */
        offer_switches(
            &g, g.text,
            "(?i)^\\s*(?:\\w*option|if)\\s*\\(\\s*(\\w*(?:example|sample|test|bench)\\w*)[\\s)]",
            "-D", "=ON");
    } else if (build->system == SYSTEM_AUTOTOOLS) {
        offer_switches(&g, g.text, "(--(?:enable|with)-(?:cuda|gpu))(?![\\w-])", "", "");
    } else if (build->system == SYSTEM_MESON) {
        offer_for_meson(&g, build->folder);
    } else if (build->system == SYSTEM_SETUP_PY) {
        offer_for_setup(&g);
    }
    EACH (variant, g.others)
        PUSH(arena, g.documented, *variant);
    g.documented.count = MIN(g.documented.count, VARIANT_LIMIT);
    return g.documented;
}
