#include "base/regex.h"
#include "syntax/evaluator/languages.h"
#include "syntax/lex/references.h"

enum { NESTING_ALLOWED = 40 };

bool environment_enter(const struct environment *outer, struct environment *inner)
{
    *inner = *outer;
    return ++inner->depth < NESTING_ALLOWED;
}

/* What is compared with a tag such as cu126 or cuda-12.6 is the toolkit, whatever its name. */
static void note_toolkit(const struct environment *environment, struct term *one,
                         const struct term *other)
{
    static struct regex *_Atomic tag;

    if (one->operation == OP_NONE && one->value.kind == VALUE_OPEN &&
        other->value.kind == VALUE_TEXT &&
        regex_test(regex_once(&tag, "^cu(?:da[-_]?)?(?:[89]|1\\d)\\.?[\\d*]$"), other->value.text))
        one->value = environment->toolkit;
}

struct value row_value(const struct environment *environment, const terms *row)
{
    for (size_t at = 1; at + 1 < row->count; at++)
        if (row->items[at].operation >= OP_EQUAL && row->items[at].operation <= OP_AT_LEAST)
            note_toolkit(environment, &row->items[at - 1], &row->items[at + 1]);
    for (size_t at = 1; environment->test && !environment->test->version.len && at + 1 < row->count;
         at++) {
        const struct term *sign = &row->items[at];

        if (sign->operation >= OP_EQUAL && sign->operation <= OP_AT_LEAST &&
            sign->operation != OP_MATCHES && sign[-1].value.kind == VALUE_VERSION &&
            sign[1].value.kind == VALUE_TEXT && names_release(sign[1].value.text) &&
            names_release(sign[1].text))
            *environment->test = (struct version_test){sign[-1].text, sign->text, sign[1].text};
    }
    return terms_value(row);
}

struct value condition_value(const struct environment *environment, enum language language,
                             struct str condition)
{
    struct environment inner;

    if (!environment_enter(environment, &inner))
        return value_open(false);
    if (language == LANGUAGE_CMAKE)
        return cmake_condition(&inner, condition);
    if (language == LANGUAGE_MAKE)
        return make_condition(&inner, condition);
    if (language == LANGUAGE_SHELL)
        return shell_outcome(&inner, language, condition).succeeds;
    return has_python_syntax(language) ? python_value(&inner, language, condition)
                                       : value_open(false);
}

struct value expression_value(const struct environment *environment, enum language language,
                              struct str expression)
{
    return has_python_syntax(language) ? condition_value(environment, language, expression)
                                       : expand(environment, language, str_trim(expression));
}

struct value output_value(const struct environment *environment, enum language language,
                          struct str command)
{
    struct environment inner;

    return environment_enter(environment, &inner) ? shell_outcome(&inner, language, command).output
                                                  : value_open(false);
}

static struct value reference_value(const struct environment *environment, enum language language,
                                    struct reference_text reference)
{
    struct str name = reference.inner;

    if (reference.runs)
        return output_value(environment, language, reference.inner);
    if (language == LANGUAGE_MAKE)
        return make_call(environment, reference.inner);
    if (language != LANGUAGE_SHELL)
        return environment->variable(environment, name);
    for (name.len = 0; name.len < reference.inner.len && is_word(name.ptr[name.len]);)
        name.len++;
    const struct value value = environment->variable(environment, name);
    if (value.kind == VALUE_VERSION && str_ends(reference.inner, "#*."))
        return value_minor();
    return name.len == reference.inner.len ? value : value_derive(value);
}

struct value expand(const struct environment *environment, enum language language, struct str text)
{
    struct value value = value_text(S(""));
    struct environment inner;
    size_t plain = 0;

    if (!environment_enter(environment, &inner))
        return value_open(false);
    for (size_t at = 0; at < text.len;) {
        const struct reference_text reference = reference_at(language, text, at);

        if (reference.end == at &&
            (language == LANGUAGE_MAKE || !is_one_of(text.ptr[at], "\"'\\"))) {
            at++;
            continue;
        }
        value = value_join(inner.arena, value, value_text(str_slice(text, plain, at)));
        if (reference.end > at)
            value = value_join(inner.arena, value, reference_value(&inner, language, reference));
        plain = at = MAX(reference.end, at + 1);
    }
    return value_join(inner.arena, value, value_text(str_from(text, plain)));
}

struct value answer_of_nvcc(const struct environment *environment, struct str command)
{
    static struct regex *_Atomic version, *_Atomic abilities;

    if (regex_test(
            regex_once(&version,
                       "(?i:nvcc|cuda_compiler|cudacxx)\\S*[\\s,+]+\\W?(?:--?version|-V)\\b"),
            command))
        return environment->toolkit;
    return value_open(regex_test(
        regex_once(&abilities,
                   "(?i:nvcc|cuda_compiler|cudacxx)\\S*[\\s,+]+\\W?(?:--list-gpu|--help|-h\\b)"),
        command));
}

struct value value_of_name(const struct environment *environment, struct str name)
{
    static struct regex *_Atomic other, *_Atomic minor, *_Atomic version, *_Atomic release,
        *_Atomic plain;

    if (regex_test(regex_once(&other, "(?i)driver|server|solver|cudnn|arch|capabilit|min(?!or)|max|"
                                      "requir|host|gcc|torch_ver|_(?:cc|sm|compute)_?\\d"),
                   name))
        return value_open(false);
    if (regex_test(regex_once(&minor, "(?i)(?:cuda|nvcc|ctk|bare_metal).*(?:minor|patch)"), name))
        return value_minor();
    if (regex_test(
            regex_once(&release, "(?i)(?:cuda|nvcc)\\w*?(?<!\\d)(?:[5-9]|1[0-3])0?\\d?(?!\\d)"),
            name) &&
        !str_ends(name, "64"))
        return value_open(true);
    if (regex_test(regex_once(&version, "(?i)(?:cuda|nvcc|ctk|bare_metal).*?(?:ver(?!bose|ify)|"
                                        "major|release(?!\\w))|version\\.cuda$"),
                   name))
        return regex_test(regex_once(&plain,
                                     "(?i)\\A(?:[\\W_]|cmake|cuda(?:rt)?|nvcc|ctk|toolkit|compiler|"
                                     "runtime|ver(?:sion)?|major|release|str(?:ing)?|short|"
                                     "full|num(?:ber)?|int|tuple|get|torch|bare|metal|raw|"
                                     "detected|found|installed|current|system|self)++\\z"),
                          name)
                   ? environment->toolkit
                   : value_open(true);
    return value_open(false);
}
