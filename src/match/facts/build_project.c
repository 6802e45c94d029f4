#include "match/facts/build_project.h"
#include "base/path.h"
#include "match/found.h"

struct buildfile_model {
    const struct build_file *file;
    LIST(struct project *) projects; /* one for each range of toolkits */
};

struct buildfile_knowledge {
    files make, cmake;        /* all of the tree */
    struct map include_lines; /* see may_include */
    struct built_files built;
};

const struct build_file *build_file_of(struct source *source)
{
    if (!source->buildfile) {
        source->buildfile = NEW(source->arena, struct buildfile_model);
        source->buildfile->file =
            build_file_read(source->arena, source->version.file->name, source_lex(source));
    }
    return source->buildfile->file;
}

static struct buildfile_knowledge *knowledge_of(struct evaluation *e, struct tree *tree)
{
    struct knowledge *knowledge = e->knowledge;

    if (!knowledge->buildfile) {
        knowledge->buildfile = NEW(&knowledge->arena, struct buildfile_knowledge);
        knowledge->buildfile->built = (struct built_files){&knowledge->arena, .tree = tree};
        EACH (file, *tree_files(tree))
            if ((*file)->language == LANGUAGE_MAKE)
                PUSH(&knowledge->arena, knowledge->buildfile->make, *file);
            else if ((*file)->language == LANGUAGE_CMAKE)
                PUSH(&knowledge->arena, knowledge->buildfile->cmake, *file);
    }
    return knowledge->buildfile;
}

struct built_files *built_files_of(struct evaluation *e, struct tree *tree)
{
    return &knowledge_of(e, tree)->built;
}

struct circle {
    struct evaluation *e;
    struct tree *tree;
    struct project *project;
    struct map members;
};

static const struct build_file *model_of(struct evaluation *e, struct tree *tree, struct file *file)
{
    struct source *source = other_source(e, tree, file);

    return source ? build_file_of(source) : NULL;
}

static void add_file(struct circle *c, struct file *file)
{
    const struct build_file *model = map_add(c->e->arena, &c->members, str_of(file->name))
                                         ? model_of(c->e, c->tree, file)
                                         : NULL;

    if (model)
        PUSH(c->project->arena, c->project->files, model);
}

bool tree_reads_variable(struct evaluation *e, struct tree *tree, struct str name)
{
    struct buildfile_knowledge *known = knowledge_of(e, tree);

    EACH (file, known->cmake) {
        const struct build_file *model = model_of(e, tree, *file);

        if (!model || may_read_variable(model, name))
            return true;
    }
    return is_in_template(&known->built, name);
}

static bool is_named(const char *name, const char *words)
{
    return str_among(str_of(path_name(name)), words);
}

/* A folder sees the variables of those above it, and a module those of any folder. */
static void add_cmake_files(struct circle *c, const char *name)
{
    EACH (file, knowledge_of(c->e, c->tree)->cmake)
        if (!is_named(name, "CMakeLists.txt") || !is_named((*file)->name, "CMakeLists.txt") ||
            path_within_folder_of((*file)->name, name) ||
            path_within_folder_of(name, (*file)->name))
            add_file(c, *file);
}

/* By its path where that is written out, and else by its last part. */
static bool includes(const struct circle *c, const struct build_file *includer, const char *name)
{
    EACH (include, includer->includes) {
        struct arena *arena = c->e->arena;
        const char *written = str_cstr(arena, *include);

        if (!str_ends(*include, path_name(name)))
            continue;
        const char *path = path_resolve(
            arena, path_folder(arena, path_join(arena, c->tree->root, includer->name)), written);
        const struct file *exact = tree_lookup(c->tree, path);
        if (!exact || !exact->indexed || same(exact->name, name))
            return true;
    }
    return false;
}

/* A look at its lines with that word spares most Makefiles from being modelled. */
static bool may_include(const struct circle *c, struct file *file, const char *name)
{
    static struct regex *_Atomic slot;
    struct arena *arena = &c->e->knowledge->arena, scratch = {0};
    struct map *known = &knowledge_of(c->e, c->tree)->include_lines;
    struct buf *lines = map_get(known, file_key(file));
    struct regex_match line;
    struct str text = S("");

    if (!lines) {
        map_put(arena, known, file_key(file), lines = NEW(arena, struct buf));
        lines->arena = arena;
        file_read(c->tree, file, &scratch, &text, &(struct error){0});
        for (size_t at = 0; regex_find(regex_once(&slot, "include(?:\\\\\\r?\\n|[^\\n])*+"), text,
                                       at, &line) == REGEX_MATCH;
             at = line.groups[0].end)
            buf_add(lines, regex_group(&line, text, 0));
        arena_release(&scratch);
    }
    return str_find(buf_str(lines), str_of(path_name(name))) != NOT_FOUND;
}

static void add_make_files(struct circle *c)
{
    const files *all = &knowledge_of(c->e, c->tree)->make;
    const struct build_file *own = c->project->files.items[0];
    const bool is_fragment = !is_named(own->name, "Makefile makefile GNUmakefile"),
               exports = str_find(own->text, S("export")) != NOT_FOUND &&
                         str_find(own->text, S("MAKE")) != NOT_FOUND;

    EACH (file, *all) {
        const struct build_file *other =
            is_fragment && may_include(c, *file, own->name) ? model_of(c->e, c->tree, *file) : NULL;

        if ((exports && path_within_folder_of(own->name, (*file)->name)) ||
            (other && includes(c, other, own->name)))
            add_file(c, *file);
    }
    for (size_t i = 0; i < c->project->files.count; i++)
        for (size_t j = 0; c->project->files.items[i]->includes.count && j < all->count; j++)
            if (includes(c, c->project->files.items[i], all->items[j]->name))
                add_file(c, all->items[j]);
}

struct project *project_for(struct evaluation *e, struct source *source, long lowest, long highest)
{
    const struct build_file *own = build_file_of(source);
    const struct value toolkit = {VALUE_VERSION, (double)lowest, (double)highest, .assumed = true};
    struct buildfile_model *model = source->buildfile;

    EACH (known, model->projects)
        if ((*known)->toolkit.low == toolkit.low && (*known)->toolkit.high == toolkit.high)
            return *known;
    struct project *project = NEW(source->arena, struct project);
    *project = (struct project){source->arena, .toolkit = toolkit};
    PUSH(source->arena, model->projects, project);
    if (model->projects.count > 1) {
        project->files = model->projects.items[0]->files;
        return project;
    }
    PUSH(source->arena, project->files, own);
    struct circle circle = {e, source->tree, .project = project};
    map_add(e->arena, &circle.members, str_of(own->name));
    if (own->language == LANGUAGE_CMAKE)
        add_cmake_files(&circle, own->name);
    else if (own->language == LANGUAGE_MAKE)
        add_make_files(&circle);
    return project;
}

struct project *project_of(struct evaluation *e, struct source *source)
{
    EACH (assumption, e->pack->assumed)
        if (same(assumption->macro, "CUDA_VERSION") && assumption->low > 0)
            return project_for(
                e, source, assumption->low,
                MIN(assumption->high, assumption->low - assumption->low % 1000 + 999));
    return project_for(e, source, 0, 99999);
}

/* Whether the project reads this module or folder of CMake only where the toolkit does not come. */
static bool is_only_read_elsewhere(struct evaluation *e, struct project *project, const char *name)
{
    const bool is_folder = is_named(name, "CMakeLists.txt");
    const char *last = path_name(is_folder ? path_folder(e->arena, name) : name);
    const struct str stem = {last, is_folder ? strlen(last) : strcspn(last, ".")};
    bool any = false;

    EACH (file, project->files)
        EACH (call,
              variable_named(*file, is_folder ? S("add_subdirectory()") : S("include()"))->uses) {
            if (str_find(text_in(*file, call->clause->text), stem) == NOT_FOUND)
                continue;
            if (!is_dead(project, call->clause->choice))
                return false;
            any = true;
        }
    return any;
}

enum truth build_place_reached(struct evaluation *e, const struct capture *place, long lowest,
                               long highest)
{
    const struct choice *choice = choice_at(build_file_of(place->source), place->start);

    if (place->source->tokens.language == LANGUAGE_CMAKE &&
        is_only_read_elsewhere(e, project_for(e, place->source, lowest, highest),
                               place->source->version.file->name))
        return NO;
    if (!choice)
        return YES;
    const struct value value =
        choice_value(project_for(e, place->source, lowest, highest), choice, NULL);
    if (is_doubtful(value))
        return doubt(e, "it stands under a test of the toolkit whose outcome is not clear");
    return is_false(value) && value.assumed ? NO : YES;
}

enum truth build_place_taken(struct evaluation *e, const struct capture *place)
{
    const struct value toolkit = project_of(e, place->source)->toolkit;

    return build_place_reached(e, place, (long)toolkit.low, (long)toolkit.high);
}
