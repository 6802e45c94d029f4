#include "project/units/build_error.h"
#include "base/map.h"
#include "base/path.h"
#include "base/process.h"
#include "base/regex.h"

#include <stdlib.h>

enum { PATH = 1, LINE, NOTE_LINES = 40, LINES_SHOWN = 5, MAKE_LEVELS = 32 };

struct form {
    enum reporter from;
    enum error_stage stage;
    const char *regex; /* with the groups PATH and LINE, and the message last */
    bool is_traced;    /* its place stands on a line above */
};

#define FORM(from, stage, regex)                                                                   \
    {                                                                                              \
        FROM_##from, STAGE_##stage, regex, false                                                   \
    }
#define TRACED(from, stage, regex)                                                                 \
    {                                                                                              \
        FROM_##from, STAGE_##stage, regex, true                                                    \
    }

/* The first that fits a line takes it. */
static const struct form forms[] = {
    FORM(COMPILER, FATAL, "^(\\S.*?)\\((\\d+)\\): (?:catastrophic|internal) [Ee]rror: (.*)"),
    FORM(COMPILER, FRONT_END, "^(\\S.*?)\\((\\d+)\\): [Ee]rror(?: #[\\w-]+)?: (.*)"),
    FORM(COMPILER, ASSEMBLE,
         "^()()(?:\\{standard input\\}|\\S*/cc\\w+\\.s|<inline asm>):\\d+(?::\\d+)?: "
         "(?:Fatal e|[Ee])rror: (.*)"),
    FORM(COMPILER, COMPILE, "^(\\S.*?):(\\d+)(?::\\d+)?: error: (?!#error)(.*)"),
    FORM(COMPILER, FATAL, "^(\\S.*?):(\\d+)(?::\\d+)?: (?:fatal )?error: (.*)"),
    FORM(COMPILER, ASSEMBLE, "^(\\S.*?):(\\d+)(?::\\d+)?: (?:Fatal e|E)rror: (.*)"),
    FORM(COMPILER, OPTIONS, "^()()nvcc fatal +: (.*)"),
    FORM(COMPILER, FATAL, "^()()nvcc error +: (?!'.*' died with status)(.*)"),
    FORM(COMPILER, ASSEMBLE,
         "^()()(?:ptxas|fatbinary)\\b.*?\\b(?:error|fatal) +: (?!Ptx assembly aborted)(.*)"),
    FORM(LINKER, LINK, "^()()nvlink (?:error|fatal) +: (.*)"),
    FORM(LINKER, LINK,
         "^()().*?\\b((?:undefined reference to|multiple definition of|undefined symbol:|"
         "relocation R_\\w+ against|cannot find -l)[^;]*)"),
    FORM(LINKER, LINK,
         "^()()\\S*\\bld(?:\\.\\w+)?: (cannot (?:find|open) .*|unrecognized option .*)"),
    FORM(COMPILER, FATAL, "^()()(?:\\S+: )?Fatal error: (.*)"),
    TRACED(COMPILER, COMPILE, "^()()(?:Fatal )?Error: (?!generating)(.*)"),
    FORM(CMAKE, FATAL, "^CMake Error(?: at (.+?):(\\d+) \\(\\w+\\)| in (?:.+?)()())?: ?(.*)"),
    FORM(MAKE, FATAL, "^(\\S+?):(\\d+): \\*\\*\\* (.*?)(?:\\.  Stop\\.)?$"),
    FORM(MAKE, FATAL, "^(\\S+?):(\\d+): (\\S+: No such file or directory)$"),
    FORM(MAKE, FATAL,
         "^()()g?make(?:\\[\\d+\\])?: (?:\\*\\*\\* )?(No rule to make target .*?|No targets.*?|"
         "\\S+: (?:No such file or directory|Command not found|Permission denied|Not a "
         "directory))\\.?(?:  Stop\\.)?$"),
    FORM(OTHER, FATAL,
         "^()()\\S+: (?:line )?\\d+: (\\S+: (?:(?:command )?not found|No such file or "
         "directory|Permission denied))$"),
    FORM(OTHER, FATAL, "^()()(Can't exec \"\\S+\": No such file or directory)"),
    FORM(OTHER, OPTIONS,
         "^()()\\S+: (?:-c: )?(?:line )?\\d+: ((?:[Ss]yntax error|unexpected EOF|Bad "
         "substitution).*)"),
    FORM(OTHER, FATAL, "^(\\S+?):(\\d+):\\d+: ERROR: (.*)"),
    FORM(OTHER, FATAL,
         "^ERROR: (?:(/\\S+?):(\\d+):\\d+: )?(?!Build did NOT|.* failed: \\(Exit)(.*)"),
    TRACED(OTHER, FATAL,
           "^()()((?:[A-Za-z_]\\w*\\.)*[A-Z]\\w*(?:Error|Exception): .*|configure: error: .*)"),
    FORM(COMPILER, OPTIONS,
         "^()()\\S+: error: ((?:unrecognized|unknown argument|invalid value).*)"),
    FORM(COMPILER, FATAL,
         "^()()(?:[^ :]+: |<command.line>: |Command-line )(?:fatal |catastrophic )?"
         "[Ee]rror: (?!ld returned|linker command)(.*)"),
    FORM(OTHER, FATAL, "^()()(?:fatal |catastrophic )?error: (?!command .* failed)(.*)"),
    FORM(COMPILER, FATAL,
         "^()()(/\\S+: No such file or directory|\\S*(?:gcc|g\\+\\+|clang)\\S*: No such "
         "file or directory)$"),
};

struct reader {
    struct arena *arena, temporary;
    strings folders; /* the last is that in which the tool works now */
    build_errors list;
    struct map seen;
    struct error_site traced; /* the last place that Python or gfortran gave on a line of its own */
    struct build_error next;  /* holds the uses that came before their error */
    bool in_error;            /* the last error of the list is still being explained */

    /* Since Make last gave up on a recipe. */
    const char *recipe_output;
    size_t recipe_errors;
    bool recipe_is_explained;
    bool failed_levels[MAKE_LEVELS + 1];
};

static bool find(struct regex *_Atomic *slot, const char *pattern, struct str line,
                 struct regex_match *match)
{
    return regex_find(regex_once(slot, pattern), line, 0, match) == REGEX_MATCH;
}

static unsigned number_in(struct str digits)
{
    return digits.len ? (unsigned)strtoul(digits.ptr, NULL, 10) : 0;
}

struct build_error build_error_saying(const char *message, const char *notes)
{
    return (struct build_error){FROM_OTHER,   STAGE_FATAL, message,
                                notes,        "",          .at = {"", .original_path = ""},
                                .command = ""};
}

const char *last_lines(struct arena *arena, struct str output)
{
    const struct str text = str_trim(output);
    size_t start = text.len;

    for (unsigned lines = 0; start && (lines += text.ptr[start - 1] == '\n') < LINES_SHOWN;)
        start--;
    return str_cstr(arena, str_from(text, start));
}

static const char *missing_in(struct arena *arena, struct str message)
{
    static struct regex *_Atomic slot;
    struct regex_match match;

    return find(
               &slot,
               "(?|^Can't exec \"(.+)\"|^(?!cannot open output)(?:cannot find )?((?:(?!: "
               ").)+)(?<!\\.o): (?:No such file "
               "or directory|"
               "(?:[Cc]ommand )?not found)"
               "|^'(.+)' file not found|^cannot open source file \"(.+)\"|^cannot find (-l[^\\s:]+)"
               "|No module named '(.+)'|Could NOT find (\\S+)|package configuration file provided "
               "by \"(.+?)\"|By not providing \"Find(.+?)\\.cmake\"|^Dependency \"(.+?)\" not found"
               "|^possibly undefined macro: A[CM]_PROG_(LIBTOOL)|set to NOTFOUND\\.[^:]*: (\\w+)"
               "|(\\S+): cannot open shared object|^invalid command 'bdist_(wheel)'"
               "|^Could not find \\w+ using the following (?:names|files): ([^\\s,]+)"
               "|^The source directory .*/([^/]+) does not contain a CMakeLists"
               "|^Failed to clone repository: '(.+)')",
               message, &match)
               ? str_cstr(arena, regex_group(&match, message, 1))
               : "";
}

/* The names of temporary files, and line numbers, differ between two runs that say the same. */
static const char *steady(struct reader *r, struct str message)
{
    static struct regex *_Atomic noise, *_Atomic quotes;

    message = str_trim(message);
    if (str_find(message, S("tmpxft_")) != NOT_FOUND ||
        str_find(message, S("at line")) != NOT_FOUND)
        regex_replace(
            &r->temporary,
            regex_once(&noise, "\\S*tmpxft_\\w+-\\d+_| ?\\((?:declared )?at line \\d+[^)]*\\)"),
            &message, S(""));
    if (str_has(message, '\xe2'))
        regex_replace(&r->temporary, regex_once(&quotes, "\\xe2\\x80[\\x98\\x99]"), &message,
                      S("'"));
    return str_cstr(r->arena, message);
}

static bool explains(enum reporter from, struct str line)
{
    static struct regex *_Atomic note, *_Atomic not_found;
    struct regex_match match;

    /* CMake does not indent its list of variables that are NOTFOUND. */
    return from == FROM_CMAKE
               ? !line.len || is_blank(*line.ptr) ||
                     find(&not_found, "^Please set them|^\\w+(?: \\(ADVANCED\\))?$", line, &match)
               : line.len && (is_blank(*line.ptr) ||
                              find(&note, "^\\S.*?: note: |error adding symbols", line, &match));
}

/* CMake sets a path or a list of arguments apart, in the middle of a sentence. */
static bool breaks_off(struct str message)
{
    static struct regex *_Atomic slot;

    return regex_test(
        regex_once(&slot, "\\A(?:The source directory|\\w+ given arguments:|The \\w+ compiler)"
                          "(?: /\\S*| \".*\")?\\z|\\ACannot find source file:\\z"),
        message);
}

/* CMake folds its message into the first paragraph below. */
static void take_notes(struct reader *r, struct build_error *error, struct str first,
                       struct str rest)
{
    struct buf message = {.arena = &r->temporary}, notes = {.arena = &r->temporary};
    bool in_message = error->from == FROM_CMAKE, in_trace = false;
    size_t kept = 0;
    struct str line;

    buf_add(&message, first);
    while (kept < NOTE_LINES && str_next(&rest, '\n', &line) && explains(error->from, line)) {
        in_message &= line.len > 0 || breaks_off(buf_str(&message));
        /* CMake's probe runs nvcc -v, which prints a paragraph for each of its steps. */
        in_trace = line.len && (in_trace || str_starts(str_trim(line), "#$"));
        if (in_trace)
            continue;
        kept += line.len > 0;
        struct buf *part = in_message ? &message : &notes;
        if (line.len && part->len)
            buf_addc(part, in_message ? ' ' : '\n');
        buf_add(part, str_trim(line));
    }
    error->message = steady(r, buf_str(&message));
    error->notes = steady(r, buf_str(&notes));
}

static struct error_site site_of(struct reader *r, struct str path, struct str line)
{
    if (!path.len || *path.ptr == '<' || str_find(path, S("tmpxft_")) != NOT_FOUND)
        return (struct error_site){"", .original_path = ""};
    const char *whole = path_resolve(r->arena, LAST(r->folders), str_cstr(&r->temporary, path));
    const unsigned number = number_in(line);
    return (struct error_site){whole, number, whole, number, number, false};
}

static void add_error(struct reader *r, struct build_error error)
{
    r->in_error =
        map_add(r->arena, &r->seen,
                str_of(format(r->arena, "%s:%u:%s", error.at.path, error.at.line, error.message)));
    if (r->in_error)
        PUSH(r->arena, r->list, error);
}

/* The uses that led to an error in a template or a macro. GCC names them before the error. */
static bool read_use(struct reader *r, struct str line)
{
    static struct regex *_Atomic nvcc, *_Atomic after, *_Atomic before;
    struct regex_match match;

    if (find(&before, "^(\\S.*?):(\\d+):\\d+: +required from", line, &match)) {
        PUSH(r->arena, r->next.uses,
             site_of(r, regex_group(&match, line, PATH), regex_group(&match, line, LINE)));
        return true;
    }
    const bool path_is_last = find(
        &nvcc, "^\\s+(?:detected during|instantiation of|implicit ).* at line (\\d+)(?: of (.*))?$",
        line, &match);
    if (!path_is_last && !find(&after,
                               "^(\\S.*?)(?|\\((\\d+)\\): here$|:(\\d+):\\d+: note: in "
                               "(?:expansion|instantiation) of)",
                               line, &match))
        return false;
    if (r->in_error) {
        struct build_error *error = &LAST(r->list);
        const struct str path = regex_group(&match, line, path_is_last ? LINE : PATH);

        PUSH(r->arena, error->uses,
             site_of(r, path.len ? path : str_of(error->at.path),
                     regex_group(&match, line, path_is_last ? PATH : LINE)));
    }
    return true;
}

/* Make and Ninja name files as seen from the folder that they last entered. */
static bool read_folder(struct reader *r, struct str line)
{
    static struct regex *_Atomic slot;
    struct regex_match match;

    if (!find(&slot, "^(?:g?make(?:\\[\\d+\\])?|ninja): (Enter|Leav)ing directory [`'](.*)'$", line,
              &match))
        return false;
    if (str_is(regex_group(&match, line, 1), "Enter"))
        PUSH(r->arena, r->folders,
             path_resolve(r->arena, LAST(r->folders),
                          str_cstr(&r->temporary, regex_group(&match, line, 2))));
    else
        r->folders.count -= r->folders.count > 1;
    return true;
}

static bool read_failed_recipe(struct reader *r, struct str line)
{
    static struct regex *_Atomic slot;
    struct regex_match match;

    if (!find(&slot, "^g?make(?:\\[(\\d+)\\])?: \\*\\*\\* \\[([^:]+):(\\d+): (.*)\\] (.*)", line,
              &match))
        return false;
    const struct error_site recipe =
        site_of(r, regex_group(&match, line, 2), regex_group(&match, line, 3));
    const unsigned level = MIN(number_in(regex_group(&match, line, 1)), MAKE_LEVELS - 1U);
    const bool relays =
        r->failed_levels[level + 1] && str_is(regex_group(&match, line, 5), "Error 2");
    if (!r->recipe_is_explained && !relays) {
        struct build_error error = build_error_saying(
            format(r->arena, "the recipe for '%.*s' failed", SPAN(regex_group(&match, line, 4))),
            last_lines(r->arena,
                       (struct str){r->recipe_output, (size_t)(line.ptr - r->recipe_output)}));

        error.stage = STAGE_RECIPE;
        add_error(r, error);
    }
    for (; r->recipe_errors < r->list.count; r->recipe_errors++) {
        struct build_error *error = &r->list.items[r->recipe_errors];

        if ((error->is_at_recipe = !*error->at.path))
            error->at = recipe;
    }
    r->failed_levels[level] = true;
    r->recipe_output = line.ptr + line.len;
    r->recipe_is_explained = r->in_error = false;
    return true;
}

static void read_error(struct reader *r, struct str line, struct str rest)
{
    static struct regex *_Atomic slots[COUNT(forms)];
    struct build_error error = build_error_saying("", "");
    struct regex_match match;
    size_t at = 0;

    while (at < COUNT(forms) && !find(&slots[at], forms[at].regex, line, &match))
        at++;
    if (at == COUNT(forms))
        return;
    error.from = forms[at].from;
    error.at = forms[at].is_traced && r->traced.path
                   ? r->traced
                   : site_of(r, regex_group(&match, line, PATH), regex_group(&match, line, LINE));
    take_notes(r, &error, regex_group(&match, line, match.count - 1), rest);
    error.missing = missing_in(r->arena, str_of(error.message));
    error.stage = *error.missing && forms[at].stage < STAGE_LINK ? STAGE_FATAL : forms[at].stage;
    error.uses = r->next.uses;
    r->traced.path = NULL;
    r->next = (struct build_error){0};
    r->recipe_is_explained = true;
    add_error(r, error);
}

static void read_line(struct reader *r, struct str line, struct str rest)
{
    static struct regex *_Atomic frame, *_Atomic warning;
    struct regex_match match;

    if (find(&frame,
             "^(?|  File \"((?!.*-packages/|.*/lib/python).+)\", line (\\d+)|(\\S+):(\\d+):\\d+:$)",
             line, &match))
        r->traced = site_of(r, regex_group(&match, line, PATH), regex_group(&match, line, LINE));
    if (!line.len || read_use(r, line) || is_blank(*line.ptr) || read_folder(r, line) ||
        read_failed_recipe(r, line))
        return;
    if (find(&warning, "^(?:\\S+|.*?[)\\d]): (?:warning|remark|(note))\\b", line, &match)) {
        const bool is_note = regex_group(&match, line, 1).len;

        r->in_error &= is_note;
        r->next.uses.count *= is_note;
    } else {
        read_error(r, line, rest);
    }
}

build_errors build_errors_read(struct arena *arena, struct str output, const char *folder)
{
    static struct regex *_Atomic colour;
    struct reader r = {.arena = arena};
    struct arena plain = {0};

    if (str_has(output, '\033') || str_has(output, '\r'))
        regex_replace(&plain, regex_once(&colour, "\\e\\[[\\d;]*[mK]|\\r"), &output, S(""));
    PUSH(arena, r.folders, folder);
    r.recipe_output = output.ptr;
    for (struct str line; !interrupted() && str_next(&output, '\n', &line);) {
        read_line(&r, line, output);
        arena_release(&r.temporary);
    }
    arena_release(&plain);
    return r.list;
}
