/* Which compiler a command runs, and which one a variable is known to feed. */
#include "base/regex.h"
#include "model/buildfile/project.h"
#include "project/nvcc_options.h"
#include "syntax/lex/references.h"

enum {
    NVCC = 1 << TOOL_NVCC,
    C = 1 << TOOL_C,
    CXX = 1 << TOOL_CXX,
    LINK = 1 << TOOL_LINK,
    HIP = 1 << TOOL_HIP,
    FORTRAN = 1 << TOOL_FORTRAN,
    CHAIN_LIMIT = 20,
};

struct spelling_of_tools {
    const char *pattern;
    unsigned tools;
    struct regex *_Atomic regex;
};

static struct spelling_of_tools programs[] = {
    {"(?:^|/)nvcc(?:\\.exe)?$", NVCC, NULL},
    {"(?:^|/)(?:hipcc|hcc)$", HIP, NULL},
    {"(?:^|[/"
     "-])(?:g\\+\\+|c\\+\\+|clang\\+\\+|icpc|icpx|nvc\\+\\+|mpic(?:xx|\\+\\+)|mpiCC)[\\d.-]*$",
     CXX, NULL},
    {"(?:^|[/-])(?:gcc|cc|clang|icc|icx|mpicc)[\\d.-]*$", C, NULL},
    {"(?:^|[/-])(?:gfortran|ifort|pgf90|nvfortran|mpif(?:77|90|ort))[\\d.-]*$", FORTRAN, NULL},
    {"(?:^|/)ld$", LINK, NULL},
    {0},
};

/* Variables that name a compiler although no build file sets them. */
static struct spelling_of_tools compilers[] = {
    {"^(?:NVCC|CUDACXX|CUDA_NVCC_EXECUTABLE|CMAKE_CUDA_COMPILER|nvcc)$", NVCC, NULL},
    {"^HIPCC$", HIP, NULL},
    {"^(?:CXX|MPICXX|CMAKE_CXX_COMPILER)$", CXX, NULL},
    {"^(?:CC|MPICC|CMAKE_C_COMPILER)$", C, NULL},
    {"^(?:FC|F77|F90)$", FORTRAN, NULL},
    {"^LD$", LINK, NULL},
    {0},
};

/* What CMake, setuptools, PyTorch, Bazel and Automake read by themselves. */
static struct spelling_of_tools settings[] = {
    {"^(?:CMAKE_CUDA_(?:FLAGS|STANDARD|ARCH)\\w*|CUDA_NVCC_FLAGS\\w*|CUDA_STANDARD|CUDA_"
     "ARCHITECTURES|OPTIONS|"
     "cuda_include_directories|nvcc|cuda_args|extra_cuda_cflags|NVCC_(?:AP|PRE)PEND_FLAGS|"
     "CodeGeneration)$|"
     "LANG\\w*:CUDA\\b",
     NVCC, NULL},
    {"^CMAKE_HIP_|^HIP_\\w+_FLAGS|LANG\\w*:HIP\\b", HIP, NULL},
    {"^(?:CMAKE_CXX_(?:FLAGS|STANDARD)\\w*|CXX_STANDARD|cxx|gcc|cpp_args|extra_cflags|\\w*AM_"
     "CXXFLAGS)$|"
     "LANG\\w*:CXX\\b",
     CXX, NULL},
    {"^(?:CMAKE_C_FLAGS\\w*|AM_CFLAGS|c_args)$|LANG\\w*:C\\b", C, NULL},
    {"^(?:CMAKE_\\w+_LINKER_FLAGS\\w*|LINK_FLAGS|(?:target_|add_)?link_\\w+|libraries|extra_l(?:"
     "ink_args|dflags)|linkopts|"
     "LDFLAGS|LDLIBS|LOADLIBES|\\w*LDADD|\\w+_LIBADD)$",
     LINK, NULL},
    {"^(?:(?:target|add)_compile_options|add_definitions|(?:target_)?include_directories|COMPILE_(?"
     ":FLAGS|OPTIONS)|"
     "extra_compile_args|include_dirs|copts)$",
     NVCC | C | CXX, NULL},
    {0},
};

static struct spelling_of_tools hints[] = {
    {"(?i)(?<![a-z])(?:hip|rocm|hcc)", HIP, NULL},
    {"(?i)nvcc|cuda|^cu_?flags|^nv_?flags", NVCC, NULL},
    {"CXX_?FLAGS", CXX, NULL},
    {"(?<![A-Z])C_?FLAGS", C, NULL},
    {0},
};

static unsigned look_up(struct spelling_of_tools *table, struct str text)
{
    for (; text.len && table->pattern; table++)
        if (regex_test(regex_once(&table->regex, table->pattern), text))
            return table->tools;
    return 0;
}

unsigned tools_by_spelling(struct str name)
{
    return look_up(hints, name);
}

static unsigned program_of(struct project *project, const struct clause *clause, unsigned depth);

static unsigned program_in(struct project *project, struct str variable, unsigned depth)
{
    unsigned *tools = map_get(&project->programs, variable);

    if (tools || depth > CHAIN_LIMIT)
        return tools ? *tools : 0;
    map_put(project->arena, &project->programs, variable, tools = NEW(project->arena, unsigned));
    EACH (file, project->files) {
        EACH (change, variable_named(*file, variable)->changes)
            if (resets(*change) || (*change)->role == ROLE_DEFAULT)
                *tools |= program_of(project, *change, depth + 1);
        if (*tools)
            return *tools;
    }
    return *tools = look_up(compilers, variable);
}

/* The first word, after any that only launch it. */
static unsigned program_of(struct project *project, const struct clause *clause, unsigned depth)
{
    for (size_t i = 0; i < MIN(clause->words.count, 3); i++) {
        const struct word *word = &clause->words.items[i];
        const struct str text = text_in(clause->file, word->text);
        const unsigned tools = word->variable.len ? program_in(project, word->variable, depth)
                                                  : look_up(programs, text);

        if (tools || !(word->variable.len || str_among(text, "ccache time nice")))
            return tools;
    }
    return 0;
}

/* Whether one of the clause's words, or of its variables', passes the test. */
static bool any_word(struct project *project, const struct clause *clause, bool (*test)(struct str),
                     unsigned depth)
{
    EACH (word, clause->words) {
        if (test(text_in(clause->file, word->text)))
            return true;
        if (!word->variable.len || str_eq(word->variable, clause->name))
            continue;
        EACH (file, project->files)
            EACH (change, variable_named(*file, word->variable)->changes)
                if (depth < 2 && assigns(*change) && *change != clause &&
                    any_word(project, *change, test, depth + 1))
                    return true;
    }
    return false;
}

static bool stops_before_linking(struct str word)
{
    return nvcc_option_of(word).traits & OPTION_SKIPS_LINK;
}

static bool is_option(struct str word)
{
    return str_starts(word, "-");
}

static bool is_library(struct str word)
{
    return str_is(nvcc_option_of(word).name, "-l");
}

/* Make's own rules hand these to the compiler that another variable names. */
static unsigned implicit_tools(struct project *project, struct str name)
{
    return (str_among(name, "CFLAGS CPPFLAGS") ? program_in(project, S("CC"), 0) : 0) |
           (str_among(name, "CXXFLAGS CPPFLAGS") ? program_in(project, S("CXX"), 0) : 0);
}

static unsigned find_tools(struct project *project, const struct clause *clause)
{
    unsigned tools = program_of(project, clause, 0);

    if (clause->role == ROLE_RUN)
        return tools && !any_word(project, clause, stops_before_linking, 0) ? tools | LINK : tools;
    if (clause->file->language == LANGUAGE_MAKE && assigns(clause))
        tools |= implicit_tools(project, clause->name);
    return tools | look_up(settings, clause->name);
}

unsigned tools_of(struct project *project, const struct clause *clause)
{
    unsigned *tools = map_get(&project->tools, (struct str){(const char *)&clause, sizeof clause});

    if (!tools) {
        map_put(project->arena, &project->tools, address_key(project->arena, clause),
                tools = NEW(project->arena, unsigned));
        *tools = find_tools(project, clause);
    }
    return *tools;
}

/* The last assignment to the variable, if it is always made and holds such a word. */
static const struct clause *holder_of(struct project *project, struct str variable,
                                      bool (*test)(struct str))
{
    const struct clause *holder = NULL;

    EACH (change, variable_named(project->files.items[0], variable)->changes)
        if (assigns(*change) && !(*change)->choice && !(*change)->parent)
            holder = (*change)->role != ROLE_DEFAULT && any_word(project, *change, test, 0)
                         ? *change
                         : NULL;
        else if (resets(*change) || (*change)->role == ROLE_DEFAULT)
            holder = NULL;
    return holder;
}

/* Libraries must come after the objects, so only the output may follow their variable. */
static const struct clause *slot_for_libraries(struct project *project,
                                               const struct clause *command)
{
    size_t last = command->words.count - 1;

    if (last > 2 && str_is(text_in(command->file, command->words.items[last - 1].text), "-o"))
        last -= 2;
    const struct clause *holder =
        holder_of(project, command->words.items[last].variable, is_library);
    return holder && last ? holder : command;
}

static const struct clause *slot_for_options(struct project *project, const struct clause *command,
                                             unsigned tool)
{
    for (size_t i = 1; i < command->words.count; i++) {
        const struct str variable = command->words.items[i].variable;
        const struct clause *holder = holder_of(project, variable, is_option);

        if (holder && str_find(variable, S("FLAGS")) != NOT_FOUND && !look_up(settings, variable) &&
            (flow_from(project, holder)->tools & ~(unsigned)LINK) == tool)
            return holder;
    }
    return command;
}

unsigned tools_ending_at(struct project *project, const struct clause *clause,
                         const struct word *word)
{
    unsigned tools = 0;

    if (!has_shell_syntax(clause->file->language) || clause->parent || word != &LAST(clause->words))
        return 0;
    if (holder_of(project, clause->name, is_option) == clause &&
        str_among(clause->name, "CFLAGS CXXFLAGS"))
        tools = implicit_tools(project, clause->name);
    if (holder_of(project, clause->name, is_library) == clause && str_is(clause->name, "LDLIBS"))
        tools = LINK;
    EACH (command, clause->file->clauses) {
        if ((*command)->role != ROLE_RUN || (clause->role == ROLE_RUN && *command != clause))
            continue;
        const unsigned run = tools_of(project, *command), compiler = run & ~(unsigned)LINK;
        if (run & LINK && slot_for_libraries(project, *command) == clause)
            tools |= LINK;
        if (compiler && slot_for_options(project, *command, compiler) == clause)
            tools |= compiler;
    }
    return tools;
}
