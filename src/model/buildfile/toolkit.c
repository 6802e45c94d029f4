#include "model/buildfile/toolkit.h"
#include "base/regex.h"
#include "syntax/lex/lines.h"
#include "syntax/lex/references.h"
#include "syntax/lex/words.h"

#include <ctype.h>

struct range trimmed(const struct build_file *file, struct range range)
{
    const struct str text = str_trim(text_in(file, range));
    const uint32_t start = (uint32_t)(text.ptr - file->text.ptr);

    return (struct range){start, start + (uint32_t)text.len};
}

struct range body_of(const struct choice *choice)
{
    return choice && choice->head.end && choice->tail.start >= choice->head.end
               ? trimmed(choice->file, (struct range){choice->head.end, choice->tail.start})
               : (struct range){0};
}

struct range lone_if_around(const struct choice *choice, struct range body)
{
    const struct range whole = body_of(choice);

    if (!whole.end || choice->previous || choice->next || whole.start != body.start ||
        whole.end != body.end || choice->file->language == LANGUAGE_SHELL)
        return (struct range){0};
    /* A block of Python may not be left empty. */
    const struct str text = choice->file->text, indent = line_indent(text, choice->head.start),
                     rest = str_trim(str_from(text, choice->tail.end));
    if (choice->file->language == LANGUAGE_PYTHON && indent.len &&
        !(rest.len && str_eq(indent, line_indent(text, (size_t)(rest.ptr - text.ptr)))))
        return (struct range){0};
    return (struct range){choice->head.start, choice->tail.end};
}

bool is_autoconf(const struct build_file *file)
{
    static struct regex *_Atomic m4;

    return regex_test(regex_once(&m4, "(?i)(?:configure\\.(?:ac|in)|\\.m4)$"),
                      str_of(file->name)) ||
           (file->language == LANGUAGE_SHELL && str_find(file->text, S("$as_me")) != NOT_FOUND);
}

bool can_be_wrapped(const struct clause *clause)
{
    return clause->stands_alone && first_on_line(clause->file->text, clause->statement.start) &&
           last_on_line(clause->file->text, clause->statement.end);
}

struct range statement_lines(const struct clause *clause)
{
    return (struct range){(uint32_t)line_start(clause->file->text, clause->statement.start),
                          (uint32_t)line_after(clause->file->text, clause->statement.end)};
}

static const char *variable_set_by(const struct clause *clause)
{
    EACH (word, clause->words) {
        const struct str text = text_in(clause->file, word->text);

        if (str_is(clause->command, "find_package") && str_among(text, "CUDA CUDAToolkit"))
            return str_is(text, "CUDA") ? "CUDA_VERSION" : "CUDAToolkit_VERSION";
        if (str_is(clause->command, "find_package"))
            break;
        if (str_is(text, "CUDA") &&
            (str_is(clause->command, "enable_language") ||
             (str_is(clause->command, "project") && word > clause->words.items)))
            return "CMAKE_CUDA_COMPILER_VERSION";
    }
    return NULL;
}

/* Where CUDA is optional, and one earlier branch looks for it, the variable is empty without CUDA.
 * CMake takes that for an old version. */
static const char *variable_of_option(const struct build_file *file, const struct choice *choice,
                                      uint32_t at)
{
    const struct clause *first = NULL;

    EACH (clause, file->clauses) {
        if (!variable_set_by(*clause))
            continue;
        first = first ? first : *clause;
        if ((*clause)->choice != first->choice || (*clause)->text.start > at)
            return NULL;
    }
    return first && first->choice && !first->choice->in_function &&
                   choice_within(first->choice, choice)
               ? variable_set_by(first)
               : NULL;
}

/* The variable in which CMake has the version here, because CUDA has been looked for; or NULL. */
static const char *cmake_toolkit_variable(const struct project *project,
                                          const struct choice *choice, uint32_t at)
{
    const struct build_file *own = project->files.items[0];

    EACH (file, project->files) {
        if (*file != own && !is_folder_above(*file, own))
            continue;
        EACH (clause, (*file)->clauses)
            if ((*file == own ? (*clause)->text.start < at
                              : str_is((*clause)->command, "project")) &&
                choice_within(choice, (*clause)->choice) && variable_set_by(*clause))
                return variable_set_by(*clause);
    }
    return variable_of_option(own, choice, at);
}

/* Whether a statement in the range may be the one that makes the version known. */
static bool may_set(const struct build_file *file, struct str version, struct range range)
{
    EACH (each, file->clauses) {
        const struct clause *clause = *each;

        if (clause->text.start < range.start || clause->text.start >= range.end)
            continue;
        if (str_among(clause->command, "find_package enable_language project include") ||
            str_starts(text_in(file, clause->statement), "include") ||
            (clause->name.len && assigns(clause) && str_find(version, clause->name) != NOT_FOUND))
            return true;
    }
    return false;
}

/* An earlier operand may guard the test, as in `version and version >= 12`. */
static bool stands_first(const struct choice *choice, const struct version_test *test)
{
    const size_t at = str_find(choice->condition, test->version);

    for (struct str before = str_slice(choice->condition, 0, at == NOT_FOUND ? 0 : at), word;
         has_python_syntax(choice->file->language) && next_word(&before, &word);)
        if (str_among(word, "and or"))
            return false;
    return true;
}

/* The release of `model`, such as (12, 8) or "9.0", turned into the first of this major version. */
static const char *release_like(struct arena *arena, struct str model, long major)
{
    struct buf out = {.arena = arena};
    size_t at = 0;

    while (at < model.len && !is_one_of(model.ptr[at], "123456789"))
        at++;
    buf_printf(&out, "%.*s%ld", (int)at, model.ptr, major);
    at += 1 + (at + 1 < model.len && model.ptr[at] <= '2' && is_digit(model.ptr[at + 1]));
    for (bool in_first = true; at < model.len; at++) {
        in_first &= is_digit(model.ptr[at]);
        if (!is_digit(model.ptr[at]) || in_first || !is_digit(model.ptr[at - 1]))
            buf_addc(&out, (char)(is_digit(model.ptr[at]) ? '0' : model.ptr[at]));
    }
    return out.ptr;
}

/* The shell's `test` compares whole numbers, so of 12.8 it gets the major version. NULL for a text
 * that is more than one variable. */
static const char *major_of(struct arena *arena, enum language language, struct str version)
{
    const struct str bare = unquoted(arena, version);
    const struct reference_text reference = reference_at(language, bare, 0);

    for (size_t i = 0; i < reference.inner.len; i++)
        if (!is_word(reference.inner.ptr[i]))
            return NULL;
    if (!reference.end || reference.end != bare.len)
        return NULL;
    return language == LANGUAGE_MAKE ? format(arena, "$(firstword $(subst ., ,%.*s))", SPAN(bare))
                                     : format(arena, "\"${%.*s%%%%.*}\"", SPAN(reference.inner));
}

/* The condition that holds for the newer toolkit alone, or else for the older ones; or NULL. */
static const char *condition_like(const struct project *project, const struct version_test *test,
                                  bool for_newer)
{
    struct arena *arena = project->arena;
    const char *version = str_cstr(arena, test->version),
               *release = release_like(arena, test->release, (long)project->toolkit.low / 1000),
               *sign = for_newer ? ">=" : "<", *option = for_newer ? "-ge" : "-lt";
    const enum language language = project->files.items[0]->language;

    if (has_shell_syntax(language) && strchr(release, '.')) {
        version = major_of(arena, language, test->version);
        release = format(arena, "%ld", (long)project->toolkit.low / 1000);
    }
    if (!version)
        return NULL;
    switch (language) {
    case LANGUAGE_CMAKE: /* VERSION_GREATER_EQUAL needs CMake 3.7 */
        return for_newer && str_ends(test->sign, "R_EQUAL")
                   ? format(arena, "%s VERSION_GREATER_EQUAL %s", version, release)
                   : format(arena, "%s%s VERSION_LESS %s", for_newer ? "NOT " : "", version,
                            release);
    case LANGUAGE_MAKE:
        return format(arena, "ifeq ($(shell test %s %s %s; echo $$?),0)",
                      strchr(version, '"') ? version : format(arena, "\"0%s\"", version), option,
                      release);
    case LANGUAGE_SHELL:
        /* Of an empty version, the test fails either way. */
        return strchr(version, '$')
                   ? format(arena,
                            is_autoconf(project->files.items[0]) ? "%stest %s -ge %s"
                                                                 : "%s[ %s -ge %s ]",
                            for_newer ? "" : "! ", version, release)
                   : NULL;
    case LANGUAGE_MESON:
        return format(arena, "%s.version_compare('%s%s')", version, sign, release);
    default:
        return format(arena, "%s %s %s", version, sign, release);
    }
}

static bool tells_apart(const struct fork *fork, const struct version_test *test)
{
    const char *condition = condition_like(fork->newer, test, true);

    return condition &&
           is_true(
               value_at(fork->newer, fork->choice, fork->lines.start, str_of(condition), NULL)) &&
           is_false(
               value_at(fork->older, fork->choice, fork->lines.start, str_of(condition), NULL));
}

/* The first comparison of the version in its condition; the texts are empty for none. */
static struct version_test test_in(struct project *project, const struct choice *choice)
{
    const struct range *address = &choice->head; /* the choice's own is taken */
    struct version_test *test =
        map_get(&project->values, (struct str){(const char *)&address, sizeof address});

    if (!test) {
        map_put(project->arena, &project->values, address_key(project->arena, address),
                test = NEW(project->arena, struct version_test));
        value_at(project, choice->parent, choice->start, choice->condition, test);
    }
    return *test;
}

/* The nearest test before the lines, or else the first after them, that could stand there too. */
static bool find_test(const struct fork *fork, struct version_test *found)
{
    const struct build_file *file = fork->newer->files.items[0];
    const uint32_t at = fork->lines.start;

    *found = (struct version_test){0};
    EACH (each, file->choices) {
        const struct choice *choice = *each;

        if (choice->start >= at && found->version.len)
            break;
        if (!choice->condition.len || !choice_within(fork->choice, choice->parent))
            continue;
        const struct version_test test = test_in(fork->newer, choice);
        if (test.version.len &&
            (choice_within(fork->choice, choice) || stands_first(choice, &test)) &&
            !may_set(file, test.version, (struct range){at, choice->start}) &&
            tells_apart(fork, &test))
            *found = test;
    }
    const char *variable = found->version.len || file->language != LANGUAGE_CMAKE
                               ? NULL
                               : cmake_toolkit_variable(fork->newer, fork->choice, at);
    if (variable)
        *found = (struct version_test){str_of(variable), S("VERSION_LESS"), S("12.0")};
    return found->version.len && tells_apart(fork, found);
}

/* Adds the lines, with `step` in place of `indent`, and without the last line end. */
static void add_reindented(struct buf *out, struct str lines, struct str indent, struct str step)
{
    bool in_string = false;

    for (struct str line; str_next(&lines, '\n', &line); buf_adds(out, lines.len ? "\n" : "")) {
        size_t shared = 0;

        while (shared < MIN(line.len, indent.len) && line.ptr[shared] == indent.ptr[shared])
            shared++;
        line.len -= str_ends(line, "\r");
        buf_add(out, in_string || !str_trim(line).len ? S("") : step);
        buf_add(out, str_from(line, shared));
        in_string ^= !str_has(line, '#') && str_count(line, '"') % 2;
    }
}

/* By how much the file indents the body of an if. */
static struct str indent_step(const struct build_file *file)
{
    EACH (choice, file->choices) {
        const struct str outer = line_indent(file->text, (*choice)->head.start);
        const struct range body = body_of(*choice);
        const struct str inner = line_indent(file->text, body.start);

        if (body.end > body.start && first_on_line(file->text, body.start) &&
            inner.len >= outer.len)
            return file->language == LANGUAGE_MAKE && str_has(inner, '\t')
                       ? S("")
                       : str_from(inner, outer.len);
    }
    return file->language == LANGUAGE_CMAKE ? S("  ") : S("    ");
}

enum keyword { KEYWORD_IF, KEYWORD_ELIF, KEYWORD_ELSE, KEYWORD_END, KEYWORD_EL };

/* In the letter case and spacing of the file's first if. */
static void add_cmake_keyword(struct buf *out, const struct build_file *file, enum keyword keyword,
                              const char *condition)
{
    static const char *const words[] = {"if", "elseif", "else", "endif", "else"};
    struct str model = text_in(file, file->clauses.items[0]->statement);

    for (size_t i = file->choices.count; i--;)
        if (file->choices.items[i]->head.end)
            model = text_in(file, file->choices.items[i]->head);
    for (const char *c = words[keyword]; *c; c++)
        buf_addc(out, (char)(isupper((unsigned char)*model.ptr) ? toupper(*c) : *c));
    if (keyword != KEYWORD_EL)
        buf_printf(out, "%s(%s)", is_blank(model.ptr[2]) ? " " : "", condition);
}

/* KEYWORD_EL is what turns the if that follows it into a further branch. */
static void add_keyword(struct buf *out, const struct build_file *file, enum keyword keyword,
                        const char *condition)
{
    static const struct {
        const char *before[KEYWORD_EL + 1], *after;
    } make = {{"", "else ", "else", "endif", "else "}, ""},
      shell = {{"if ", "elif ", "else", "fi", "el"}, "; then"},
      meson = {{"if ", "elif ", "else", "endif", "el"}, ""},
      python = {{"if ", "elif ", "else:", "", "el"}, ":"},
      *syntax[LANGUAGE_BY_CONTENT + 1] = {[LANGUAGE_MAKE] = &make,
                                          [LANGUAGE_SHELL] = &shell,
                                          [LANGUAGE_MESON] = &meson,
                                          [LANGUAGE_PYTHON] = &python,
                                          [LANGUAGE_STARLARK] = &python};

    if (file->language == LANGUAGE_CMAKE)
        add_cmake_keyword(out, file, keyword, condition);
    else
        buf_printf(out, "%s%s%s", syntax[file->language]->before[keyword], condition,
                   *condition ? syntax[file->language]->after : "");
}

/* Whether the lines are all of a branch that the version alone chooses. CMake's old
 * endif(CONDITION) would no longer fit. */
static bool fills_version_branch(const struct fork *fork)
{
    const struct choice *choice = fork->choice, *last = choice;
    const struct range body = body_of(choice);

    if (!body.end || body.start < fork->lines.start || body.end > fork->lines.end ||
        !first_on_line(fork->source, choice->head.start) || choice->head.end > fork->lines.start)
        return false;
    while (last->next)
        last = last->next;
    const struct value taken = choice_value(fork->newer, choice, choice->parent);
    return taken.assumed && (is_true(taken) || is_false(taken)) &&
           (choice->file->language != LANGUAGE_CMAKE ||
            str_ends(text_in(choice->file, last->tail), "()"));
}

static struct splice add_branch(const struct fork *fork, const struct version_test *test)
{
    const struct choice *choice = fork->choice;
    struct buf out = {.arena = fork->newer->arena};

    add_keyword(&out, choice->file, choice->previous ? KEYWORD_ELIF : KEYWORD_IF,
                condition_like(fork->newer, test, true));
    buf_addc(&out, '\n');
    add_reindented(&out, fork->changed, line_indent(fork->source, choice->head.start), S(""));
    buf_addc(&out, '\n');
    if (!choice->previous)
        add_keyword(&out, choice->file, KEYWORD_EL, "");
    return (struct splice){choice->head.start, choice->head.start, buf_str(&out), EDIT_REPLACE};
}

static size_t end_of_last_line(const struct fork *fork)
{
    const struct str text = str_slice(fork->source, 0, fork->lines.end);

    return text.len - str_ends(text, "\n") - str_ends(text, "\r\n");
}

static void add_end(struct buf *out, const struct build_file *file)
{
    if (file->language == LANGUAGE_MESON || !has_python_syntax(file->language)) {
        buf_addc(out, '\n');
        add_keyword(out, file, KEYWORD_END, "");
    }
}

/* After the shell's `TEST && COMMAND`, which cannot get a further branch. */
static struct splice add_if(const struct fork *fork, const struct version_test *test)
{
    const struct build_file *file = fork->choice->file;
    const size_t end = end_of_last_line(fork);
    struct buf out = {.arena = fork->newer->arena};

    buf_addc(&out, '\n');
    add_keyword(&out, file, KEYWORD_IF, condition_like(fork->newer, test, true));
    buf_addc(&out, '\n');
    add_reindented(&out, fork->changed, S(""), indent_step(file));
    add_end(&out, file);
    return (struct splice){end, end, buf_str(&out), EDIT_REPLACE};
}

static struct splice wrap(const struct fork *fork, const struct version_test *test)
{
    const struct build_file *file = fork->newer->files.items[0];
    const struct str indent = line_indent(fork->source, fork->lines.start),
                     step = indent_step(file),
                     old = str_slice(fork->source, fork->lines.start, fork->lines.end);
    const bool has_else = fork->changed.len && !fork->only_older.len,
               newer_first = file->language == LANGUAGE_SHELL && has_else;
    struct buf out = {.arena = fork->newer->arena};

    add_keyword(&out, file, KEYWORD_IF, condition_like(fork->newer, test, newer_first));
    buf_addc(&out, '\n');
    add_reindented(&out,
                   newer_first            ? fork->changed
                   : fork->only_older.len ? fork->only_older
                                          : old,
                   indent, step);
    if (has_else) {
        buf_addc(&out, '\n');
        add_keyword(&out, file, KEYWORD_ELSE, "");
        buf_addc(&out, '\n');
        add_reindented(&out, newer_first ? old : fork->changed, indent, step);
    }
    add_end(&out, file);
    if (fork->only_older.len) {
        buf_addc(&out, '\n');
        add_reindented(&out, fork->changed, indent, S(""));
    }
    return (struct splice){fork->lines.start + indent.len, end_of_last_line(fork), buf_str(&out),
                           EDIT_REPLACE};
}

bool fork_by_toolkit(const struct fork *fork, struct splice *splice)
{
    const struct str lines = str_slice(fork->source, fork->lines.start, fork->lines.end);
    struct version_test test;

    /* Indenting would change such a string. */
    if (str_find(lines, S("\"\"\"")) != NOT_FOUND || str_find(lines, S("'''")) != NOT_FOUND ||
        !find_test(fork, &test))
        return false;
    if (fork->changed.len && !fork->only_older.len && fills_version_branch(fork))
        *splice = add_branch(fork, &test);
    else if (!is_dead(fork->newer, fork->choice))
        *splice = wrap(fork, &test);
    else if (!fork->choice->head.end && fork->choice->file->language == LANGUAGE_SHELL)
        *splice = add_if(fork, &test);
    else
        return false;
    return true;
}
