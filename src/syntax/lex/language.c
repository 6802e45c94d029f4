#include "syntax/lex/language.h"
#include "base/path.h"
#include "base/regex.h"
#include "syntax/lex/c_text.h"

#include <ctype.h>
#include <limits.h>
#include <strings.h>

struct name_parts {
    char lower[NAME_MAX + 1];
    struct str stem, ending; /* before the first dot; after the last, templates apart */
};

static struct str last_ending(struct str name)
{
    const char *dot = memrchr(name.ptr, '.', name.len);

    return dot ? str_from(name, (size_t)(dot - name.ptr) + 1) : S("");
}

static void split_name(const char *name, struct name_parts *parts)
{
    struct str whole = {parts->lower, MIN(strlen(name), NAME_MAX)};

    for (size_t i = 0; i < whole.len; i++)
        parts->lower[i] = (char)tolower((unsigned char)name[i]);
    parts->lower[whole.len] = '\0';
    if (str_among(last_ending(whole), "in tpl"))
        whole.len -= last_ending(whole).len + 1;
    parts->ending = last_ending(whole);
    parts->stem = str_slice(whole, 0, strcspn(parts->lower, "."));
}

static enum dialect dialect_of_ending(const struct name_parts *parts)
{
    if (str_is(parts->ending, "cu"))
        return DIALECT_CUDA;
    if (str_among(parts->ending, "cc cpp cxx c++ cp"))
        return strstr(parts->lower, ".cu.") ? DIALECT_CUDA : DIALECT_CXX;
    return str_is(parts->ending, "c") ? DIALECT_C : DIALECT_HEADER;
}

enum dialect dialect_of_name(const char *name)
{
    struct name_parts parts;

    split_name(name, &parts);
    if (parts.ending.ptr[parts.ending.len] || str_starts(str_of(name), "._"))
        return DIALECT_HEADER; /* a template is never compiled as it is */
    return str_ends(str_of(name), ".C") ? DIALECT_CXX : dialect_of_ending(&parts);
}

static bool is_makefile_stem(struct str stem)
{
    return str_starts(stem, "makefile") || str_among(stem, "gnumakefile makevars");
}

enum language language_of_name(const char *name)
{
    struct name_parts parts;

    split_name(name, &parts);
    if (str_starts(str_of(name), "._")) /* macOS keeps another file's attributes in it */
        return LANGUAGE_TEXT;
    if (dialect_of_ending(&parts) != DIALECT_HEADER ||
        (str_among(parts.ending,
                   "h cuh hpp hh hxx h++ hp inc inl ipp tpp tcc txx ixx cppm cuinl") &&
         !str_among(parts.stem, "make makefile")))
        return LANGUAGE_CUDA;
    if (str_is(parts.ending, "cmake") || str_starts(str_of(parts.lower), "cmakelists.txt"))
        return str_among(parts.ending, "cmake txt") ? LANGUAGE_CMAKE : LANGUAGE_TEXT;
    if (str_is(parts.ending, "py"))
        return str_is(parts.stem, "setup") ? LANGUAGE_PYTHON : LANGUAGE_BY_CONTENT;
    if (str_among(str_of(parts.lower), "meson.build meson.options meson_options.txt"))
        return LANGUAGE_MESON;
    if (str_among(str_of(parts.lower), "sconstruct sconscript wscript"))
        return LANGUAGE_PYTHON;
    if (str_among(parts.ending, "sh bash m4") ||
        str_among(str_of(parts.lower), "configure.ac configure.in"))
        return LANGUAGE_SHELL;
    if (str_among(parts.ending, "vcxproj props"))
        return LANGUAGE_MSBUILD;
    if (str_among(parts.ending, "md txt rst html orig rej bak bkp backup old save bat cmd ps1 pl "
                                "json yml yaml log patch o"))
        return LANGUAGE_TEXT;
    if (str_among(parts.ending, "bzl bazel bzlmod") ||
        (str_is(parts.ending, "build") && !is_makefile_stem(parts.stem)))
        return LANGUAGE_STARLARK;
    /* In lower case these two are usually scripts. */
    if (str_among((struct str){name, parts.stem.len}, "BUILD WORKSPACE"))
        return LANGUAGE_STARLARK;
    if (str_among(parts.ending, "mk mak make makefile am") || is_makefile_stem(parts.stem) ||
        str_starts(str_of(name), "Make.") || str_starts(str_of(parts.lower), "make.inc") ||
        (str_is(parts.stem, "make") && str_among(parts.ending, "config conf def rules common")))
        return LANGUAGE_MAKE;
    if (str_among(parts.ending,
                  "conf config cfg def defs rules common include settings pro pri icc"))
        return LANGUAGE_BY_CONTENT;
    return strchr(name, '.') ? LANGUAGE_TEXT : LANGUAGE_BY_CONTENT;
}

enum language language_of_content(struct str text)
{
    static struct regex *_Atomic code;
    size_t at = c_skip_trivia(text, bom_length(text));
    struct str start = str_slice(text, at, MIN(text.len, at + 200));
    struct regex *opening = regex_once(
        &code, "\\A(?:#(?:if|ifdef|ifndef|define|undef|pragma)\\b|#\\s*include\\s*[<\"]"
               "|#\\s*(?:pragma\\s+once|ifn?def\\s+\\w+\\s*$|if\\s+!?defined)"
               "|template\\s*<|extern\\s*\"C|__(?:device|global|host)__\\s"
               "|(?:namespace|struct|class|typedef|static|inline|void|int)\\s[^.]*?[{(;])");

    return !str_has(start, '\0') && regex_test(opening, start) ? LANGUAGE_CUDA : LANGUAGE_TEXT;
}

/* All Python of a tree passes here, and a regex of these alternatives is ten times as slow. */
static bool builds_something(struct str python)
{
    static struct regex *_Atomic extension;
    static const char *const signs[] = {"cpp_extension", "nvcc", "NVCC", "-gencode",
                                        "CUDA_ARCH_LIST"};

    for (size_t i = 0; i < COUNT(signs); i++)
        if (str_find(python, str_of(signs[i])) != NOT_FOUND)
            return true;
    return regex_test(regex_once(&extension, "\\bExtension\\("), python);
}

static bool is_run_by(struct str text, struct regex *_Atomic *slot, const char *programs)
{
    const struct str start = str_slice(text, bom_length(text), MIN(text.len, 200));

    return str_starts(start, "#!") && regex_test(regex_once(slot, programs), start);
}

/* A Makefile may include its settings under any name, and qmake's look alike. */
static bool sets_architecture(struct str text)
{
    static struct regex *_Atomic setting;

    return !str_has(text, '\0') &&
           regex_test(regex_once(&setting, "^[A-Z_]+[ \\t]*[:+?]?=.*\\b(?:sm|compute)_\\d\\d\\b"),
                      text);
}

enum language language_of_file(const char *name, struct str text)
{
    static struct regex *_Atomic python, *_Atomic shell;
    struct name_parts parts;

    split_name(path_name(name), &parts);
    if (str_is(parts.ending, "icc")) /* inline C++, or a colour profile */
        return text.len > 40 && str_is(str_slice(text, 36, 40), "acsp") ? LANGUAGE_TEXT
                                                                        : LANGUAGE_CUDA;
    if (str_is(parts.ending, "py") || is_run_by(text, &python, "\\A.*\\bpython"))
        return builds_something(text) ? LANGUAGE_PYTHON : LANGUAGE_TEXT;
    if (is_run_by(text, &shell, "\\A.*\\b(?:ba|da|k|z)?sh\\b"))
        return LANGUAGE_SHELL;
    if (!parts.ending.len && language_of_content(text) == LANGUAGE_CUDA)
        return LANGUAGE_CUDA;
    return !str_among(parts.stem, "readme install changelog news") && sets_architecture(text)
               ? LANGUAGE_MAKE
               : LANGUAGE_TEXT;
}

enum language syntax_of(enum language language, const char *name)
{
    const size_t length = language == LANGUAGE_TEXT ? strlen(name) : 0;

    return length > 3 && strcasecmp(name + length - 3, ".py") == 0 ? LANGUAGE_PYTHON : language;
}

unsigned languages_seeing(enum language language, const char *name)
{
    unsigned bits = language_bit(language) | language_bit(LANGUAGE_TEXT);
    struct name_parts parts;

    if (syntax_of(language, name ? name : "any.py") == LANGUAGE_PYTHON)
        bits |= language_bit(LANGUAGE_ANY_PYTHON);
    if (language != LANGUAGE_PYTHON)
        return bits;
    split_name(name ? path_name(name) : "setup.py", &parts);
    return str_is(parts.stem, "setup") ? bits | language_bit(LANGUAGE_STARLARK) : bits;
}

static const struct {
    const char *fence, *usual_name;
} traits[] = {
    [LANGUAGE_CUDA] = {"cpp", "example.cu"},     [LANGUAGE_CMAKE] = {"cmake", "CMakeLists.txt"},
    [LANGUAGE_STARLARK] = {"python", "BUILD"},   [LANGUAGE_MAKE] = {"make", "Makefile"},
    [LANGUAGE_TEXT] = {"text", "example.txt"},   [LANGUAGE_PYTHON] = {"python", "setup.py"},
    [LANGUAGE_SHELL] = {"sh", "build.sh"},       [LANGUAGE_MSBUILD] = {"xml", "example.vcxproj"},
    [LANGUAGE_MESON] = {"meson", "meson.build"}, [LANGUAGE_BY_CONTENT] = {"text", "example"},
};

const char *language_fence(enum language language)
{
    return traits[language].fence;
}

const char *language_usual_name(enum language language)
{
    return traits[language].usual_name;
}

const char *encoding_problem(struct str text)
{
    struct str head = str_slice(text, 0, MIN(text.len, 4));

    if (str_starts(head, "\xff\xfe") || str_starts(head, "\xfe\xff") || str_has(head, '\0'))
        return "it is UTF-16 or binary; save it as UTF-8";
    if (!str_has(text, '\n') && str_has(text, '\r'))
        return "its lines end in a bare CR; save it with LF or CRLF";
    return NULL;
}
