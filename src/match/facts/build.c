/* Facts about a place in a build file. A place in any other file has none of them. */
#include "base/text.h"
#include "match/facts/build_project.h"
#include "match/facts/family.h"
#include "match/facts/unbuilt.h"
#include "model/buildfile/toolkit.h"
#include "project/graph.h"

static const struct subject_kind option_subject = {"an option", .is_place = true},
                                 folder_subject = {.name = "a folder"};

void describe_last(struct evaluation *e, subjects *out, struct buildfile_subject subject)
{
    LAST(*out).buildfile = arena_copy(e->arena, &subject, sizeof subject);
}

/* It hands nothing on, and this spares a large module its model. */
static bool lies_in_docstring(const struct capture *place)
{
    const struct tokens *tokens = source_lex(place->source);
    const size_t at = token_at(tokens, place->start);

    return tokens->language == LANGUAGE_PYTHON && token_kind(tokens, at) == TOKEN_STRING &&
           !tokens->items[at].parent && token_kind(tokens, at + 1) == TOKEN_END &&
           (at == 1 || token_kind(tokens, at - 1) == TOKEN_END);
}

const struct clause *clause_of(const struct subject *of)
{
    return lies_in_docstring(&of->place)
               ? NULL
               : clause_at(build_file_of(of->place.source), of->place.start);
}

/* The word in which a place starts. It may start at the word's opening quote, or end the word. */
const struct word *word_of(const struct subject *of, const struct clause *clause)
{
    const struct word *word = clause ? word_at(clause, of->place.start) : NULL;

    return word || !clause || of->place.text.len < 2 ? word : word_at(clause, of->place.start + 1);
}

static enum truth yield_tools(struct evaluation *e, subjects *out, unsigned tools)
{
    strings names = {0};

    for (struct str rest = S(TOOL_NAMES), name; str_next(&rest, ' ', &name); tools >>= 1)
        if (tools & 1)
            PUSH(e->arena, names, str_cstr(e->arena, name));
    return yield_any_of(e, out, names);
}

static enum truth yield_name(struct evaluation *e, subjects *out, struct str name)
{
    return name.len ? yield_text(e, out, name) : NO;
}

static void yield_option(struct evaluation *e, subjects *out, struct source *source,
                         struct item item)
{
    if (!item.name.len)
        return;
    yield_place(e, out, source, item.text);
    describe_last(e, out, (struct buildfile_subject){.item = item});
}

/* The innermost comes first, as -m32 does before the -Xcompiler that passes it on. */
static enum truth option(struct evaluation *e, const struct subject *of, subjects *out)
{
    for (const struct clause *clause = clause_of(of); clause; clause = clause->parent) {
        const struct word *word = word_of(of, clause);

        if (!word)
            continue;
        const struct item around = item_holding(clause, word);
        if (around.word != word)
            yield_option(e, out, of->place.source, item_from(clause, word));
        yield_option(e, out, of->place.source, around);
    }
    return YES;
}

static enum truth option_name(struct evaluation *e, const struct subject *of, subjects *out)
{
    return yield_text(e, out, of->buildfile->item.name);
}

static enum truth option_value(struct evaluation *e, const struct subject *of, subjects *out)
{
    return yield_place(e, out, of->place.source, of->buildfile->item.value);
}

static enum truth word(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct word *found = word_of(of, clause_of(of));

    return found ? yield_place(e, out, of->place.source, found->text) : NO;
}

static bool item_of(const struct subject *of, struct item *item)
{
    const struct clause *clause = clause_of(of);
    const struct word *found = word_of(of, clause);

    if (found)
        *item = item_holding(clause, found);
    return found;
}

static enum truth removal(struct evaluation *e, const struct subject *of, subjects *out)
{
    struct item item;
    struct range range;

    if (!item_of(of, &item) || !item_removal(&item, &range))
        return NO;
    const struct range whole = lone_if_around(item.clause->choice, range);
    return yield_place(e, out, of->place.source, whole.end ? whole : range);
}

static enum truth list(struct evaluation *e, const struct subject *of, subjects *out)
{
    struct item item;
    strings spellings = {0};
    const siblings all = item_of(of, &item)
                             ? siblings_of(project_of(e, of->place.source), e->arena, &item, NULL)
                             : (siblings){0};

    EACH (sibling, all)
        PUSH(e->arena, spellings, str_cstr(e->arena, item_spelling(e->arena, &sibling->item)));
    return yield_any_of(e, out, spellings);
}

static enum truth variable(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct clause *clause = clause_of(of);

    while (clause && (!clause->name.len || clause->role == ROLE_CALL))
        clause = clause->parent;
    return clause ? yield_text(e, out, clause->name) : NO;
}

static enum truth is_read(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct clause *clause = clause_of(of);

    while (clause && !assigns(clause))
        clause = clause->parent;
    return clause && clause->file->language == LANGUAGE_CMAKE
               ? yield_flag(e, out, tree_reads_variable(e, of->place.source->tree, clause->name))
               : NO;
}

static enum truth command(struct evaluation *e, const struct subject *of, subjects *out)
{
    return clause_of(of) ? yield_name(e, out, clause_of(of)->command) : NO;
}

static enum truth target(struct evaluation *e, const struct subject *of, subjects *out)
{
    return clause_of(of) ? yield_name(e, out, clause_of(of)->target) : NO;
}

static const struct flow *flow(struct evaluation *e, const struct subject *of)
{
    static const struct flow nowhere;

    return clause_of(of) ? flow_from(project_of(e, of->place.source), clause_of(of)) : &nowhere;
}

static enum truth names_reached(struct evaluation *e, const struct subject *of, subjects *out)
{
    return yield_any_of(e, out, flow(e, of)->names);
}

static enum truth expands_in(struct evaluation *e, const struct subject *of, subjects *out)
{
    return yield_any_of(e, out, flow(e, of)->forms);
}

static enum truth feeds(struct evaluation *e, const struct subject *of, subjects *out)
{
    return yield_tools(e, out, flow(e, of)->tools);
}

static enum truth last_option_for(struct evaluation *e, const struct subject *of, subjects *out)
{
    const uint32_t end = of->place.end;
    const struct clause *clause = end ? clause_at(build_file_of(of->place.source), end - 1) : NULL;

    while (clause && clause->parent)
        clause = clause->parent;
    const struct word *last = clause ? word_at(clause, end - 1) : NULL;
    return yield_tools(e, out,
                       last && last->text.end == end
                           ? tools_ending_at(project_of(e, of->place.source), clause, last)
                           : 0);
}

static enum truth has_effect(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct clause *clause = clause_of(of);
    const struct word *found = word_of(of, clause);

    return yield_flag(e, out,
                      found && takes_effect(project_of(e, of->place.source), clause, found));
}

static enum truth taken(struct evaluation *e, const struct subject *of, subjects *out)
{
    const enum truth reached = build_place_taken(e, &of->place);

    return reached == UNKNOWN ? UNKNOWN : yield_flag(e, out, reached == YES);
}

static enum truth toolkit_test(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct choice *choice = choice_at(build_file_of(of->place.source), of->place.start);

    if (!choice || !choice->head.end)
        return NO;
    const struct value taken =
        choice_value(project_of(e, of->place.source), choice, choice->parent);
    return taken.assumed && is_true(taken) ? yield_place(e, out, of->place.source, choice->head)
                                           : NO;
}

enum truth build_conditions(struct evaluation *e, const struct subject *of, subjects *out)
{
    strings lines = {0};

    for (const struct choice *around = choice_at(build_file_of(of->place.source), of->place.start);
         around; around = around->parent)
        for (const struct choice *choice = around; choice; choice = choice->previous)
            if (choice->condition.len)
                PUSH(e->arena, lines,
                     format(e->arena, "%s %s", choice == around ? "if" : "else",
                            text_squeeze(e->arena, choice->condition).ptr));
    return yield_any_of(e, out, lines);
}

static enum truth folder(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct clause *clause = clause_of(of);
    const char *name =
        clause ? folder_named(project_of(e, of->place.source), clause, of->place.text) : NULL;

    if (!name)
        return NO;
    yield_text(e, out, str_of(name));
    describe_last(e, out, (struct buildfile_subject){.tree = of->place.source->tree});
    return YES;
}

static enum truth holds(struct evaluation *e, const struct subject *of, subjects *out)
{
    strings names = {0};

    EACH (file, *tree_files(of->buildfile->tree))
        if (str_starts(str_of((*file)->name), of->place.text.ptr))
            PUSH(e->arena, names, (*file)->name + of->place.text.len);
    return yield_any_of(e, out, names);
}

static enum truth included_file(struct evaluation *e, const struct subject *of, subjects *out)
{
    const struct source *source = of->place.source;
    const struct str text = of->place.text;
    const struct file *file =
        graph_resolve(source->tree, source->version.file,
                      str_cstr(e->arena, is_one_of(*text.ptr, "<\"") ? string_content(text) : text),
                      *text.ptr == '<');

    return file ? yield_text(e, out, str_of(file->name)) : NO;
}

static enum truth built(struct evaluation *e, const struct subject *of, subjects *out)
{
    return yield_flag(e, out, place_is_built(e, &of->place));
}

static enum truth building(struct evaluation *e, const struct subject *of, subjects *out)
{
    return yield_flag(e, out, of->place.source->tree->is_being_built);
}

const struct fact build_facts[] = {
    {"option", option, .gives = &option_subject,
     .doc =
         "The option around the place, with its value, also when that is the next word or string."},
    {"name", option_name, .of = &option_subject,
     .doc =
         "Its name in the short spelling: `-gencode` for `--generate-code`, `-I` for `-Iinclude`."},
    {"value", option_value, .of = &option_subject, .gives = &place_subject,
     .doc = "Its value, without quotes."},
    {"word", word, .gives = &place_subject,
     .doc = "The word around the place, as a compiler gets it. A string may hold several."},
    {"removal", removal, .gives = &place_subject,
     .doc = "What to `remove` to drop the word or option: itself, or the statement that only "
            "appends it, with an `if` that holds nothing else. None where the syntax needs it."},
    {"list", list, .looks_beyond = true,
     .doc = "Each word or option that surely goes along with this one, as `NAME=VALUE`, through "
            "appends and variables."},
    {"variable", variable,
     .doc = "The variable, loop variable, property or keyword that holds the place."},
    {"variable-read", is_read, .values = "true false", .looks_beyond = true,
     .doc = "In the value of a CMake variable: whether a CMake file or a template of the tree may "
            "read it. CMake itself, and other projects, may do so unseen."},
    {"command", command,
     .doc = "The CMake command in lower case, the Python function or the program that gets it."},
    {"target", target, .doc = "The target of that command, or of the Makefile's rule."},
    {"flows-to", names_reached, .looks_beyond = true,
     .doc = "Each variable, keyword and command that the words here reach as they are, their own "
            "included."},
    {"expands-in", expands_in, .looks_beyond = true,
     .doc = "Each word that they are put into on the way, with `@` for them, as in `-arch=sm_@`."},
    {"feeds", feeds, .values = TOOL_NAMES, .looks_beyond = true,
     .doc = "Each tool that they are seen to reach. A command that compiles and links feeds both."},
    {"last-option-for", last_option_for, .values = TOOL_NAMES, .looks_beyond = true,
     .doc =
         "Each tool for which an option can be added right after the place, in Make or a script."},
    {"takes-effect", has_effect, .values = "true false", .looks_beyond = true,
     .doc = "`false` for what is only printed, tested or filtered out, or replaced for the assumed "
            "toolkit."},
    {"taken", taken, .values = "true false", .looks_beyond = true,
     .doc = "`false` in a branch that the first major release of the pack's assumed `CUDA_VERSION` "
            "does not take. Unknown under an unclear test of the version."},
    {"toolkit-test", toolkit_test, .gives = &place_subject, .looks_beyond = true,
     .doc = "The `if` or `else` right around the place, where that release is enough to make the "
            "build take it."},
    {"folder", folder, .gives = &folder_subject, .looks_beyond = true,
     .doc = "The folder that the text names, through variables: from the root, with a final slash, "
            "or empty for the root."},
    {"holds", holds, .of = &folder_subject, .looks_beyond = true,
     .doc = "Each file below it, by its path from there."},
    {"included-file", included_file, .looks_beyond = true,
     .doc = "Of an include's path: the file of the tree that it reaches, from the root."},
    {"built", built, .values = "true false", .looks_beyond = true,
     .doc = "`false` in [code that nothing builds](configurations.md#code-that-nothing-builds), "
            "in any project. For a CMake variable, ask `variable-read`."},
    {"building", building, .values = "true false",
     .doc = "`true` in a run with [`--build`](build.md), which may take a file that looks unused."},
    {0},
};
