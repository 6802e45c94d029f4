#include "model/functions/calls.h"
#include "base/fs.h"
#include "syntax/phrase/syntax.h"

enum { MARKER_DEPTH = 4, BYTES_PER_EFFORT = 8 };
enum mark { MARK_HOST = 1, MARK_DEVICE = 2, MARK_KERNEL = 4, MARK_UNSEEN = 8 };

struct program_file *program_add(struct program *program, struct index_view *index)
{
    struct program_file *added = NEW(program->arena, struct program_file);

    *added = (struct program_file){program, index->file, index,
                                   .functions = {program->arena, index->tokens, .file = added}};
    map_put(program->arena, &program->files, file_key(index->file), added);
    program->origin = program->origin ? program->origin : added;
    return added;
}

struct program_file *file_alone(struct program *program)
{
    if (program->alone)
        return program->alone;
    const struct index_view *whole = program->origin->index;
    struct index_view *index = NEW(program->arena, struct index_view);
    struct program *partial = NEW(program->arena, struct program);

    *index = (struct index_view){program->arena, whole->tree,      whole->file,
                                 whole->tokens,  whole->is_edited, .related.arena = program->arena};
    file_set_add(&index->related, whole->file);
    *partial = (struct program){program->arena, .is_partial = true};
    program->alone = program_add(partial, index);
    program->alone->tags = program->origin->tags;
    return program->alone;
}

static struct program_file *lexed(struct program_file *from, struct file *file)
{
    struct program_file *known = map_get(&from->program->files, file_key(file));
    struct arena *arena = from->program->arena;
    struct str text;

    if (known)
        return known;
    if (!file_read(from->index->tree, file, arena, &text, &(struct error){0}))
        text = fs_padded(arena, S(""));
    from->program->effort += text.len / BYTES_PER_EFFORT;
    const struct tokens tokens = lex(arena, LANGUAGE_CUDA, text);
    const struct index_view index = {arena, from->index->tree, file,
                                     .tokens = arena_copy(arena, &tokens, sizeof tokens)};
    return program_add(from->program, arena_copy(arena, &index, sizeof index));
}

struct call_site site_at(struct program_file *from, struct file *file, uint32_t offset)
{
    struct program_file *holder = lexed(from, file);

    return (struct call_site){holder, (uint32_t)token_at(holder->functions.tokens, offset), 0};
}

static const struct token_index *tags_of(struct program_file *file)
{
    if (!file->tags)
        file->tags = token_index_of(file->program->arena, file->functions.tokens);
    return file->tags;
}

const token_places *places_of(struct program_file *file, struct str name)
{
    const struct tokens *tokens = file->functions.tokens;
    struct arena *arena = file->program->arena;
    token_places *list = map_get(&file->places, name);

    if (list)
        return list;
    map_put(arena, &file->places, str_copy(arena, name), list = NEW(arena, token_places));
    if (name.len && !tokens->problem)
        EACH_TAGGED (at, tags_of(file), tag_of(name))
            if (token_kind(tokens, at) == TOKEN_NAME && str_eq(token_text(tokens, at), name))
                PUSH(arena, *list, at);
    return list;
}

bool is_switched_off(struct program_file *file, size_t at)
{
    const struct tokens *tokens = file->functions.tokens;

    if (!file->outline)
        file->outline = outline_of(file->program->arena, tokens->text);
    const struct branch *branches = file->outline->branches.items;
    for (int32_t i = branch_at(file->outline, tokens->items[at].start); i != NO_BRANCH;
         i = branches[i].parent) {
        const size_t first = token_at(tokens, branches[i].condition);

        if (branches[i].kind == BRANCH_IF && token_is(tokens, first, "0") &&
            token_kind(tokens, first + 1) == TOKEN_END)
            return true;
    }
    return false;
}

bool is_read_for_device(struct program_file *file, size_t at)
{
    const struct reach_view *known = file->program->reach;

    if (!known)
        return !is_switched_off(file, at);
    if (!file->reach) {
        file->reach = NEW(file->program->arena, struct reach_view);
        *file->reach = (struct reach_view){file->index, known->all, .evidence = known->evidence};
    }
    return pass_may_reach(file->reach, known->all->items, file->functions.tokens->items[at].start,
                          false);
}

static void add_macro(struct program_file *from, const struct macro *macro, call_sites *found)
{
    if (macro->is_undef)
        return;
    struct call_site site = site_at(from, macro->file, macro->offset);
    const struct tokens *tokens = site.file->functions.tokens;
    if (tokens->problem || !names_a_macro(tokens, site.name))
        return;
    site.opener = (uint32_t)macro_opener(tokens, site.name);
    PUSH(from->program->arena, *found, site);
}

const call_sites *macros_named(struct program_file *from, struct str name)
{
    struct program *program = from->program;
    struct program_file *origin = program->origin;
    call_sites *found = map_get(&from->macros, name);

    if (found)
        return found;
    map_put(program->arena, &from->macros, name, found = NEW(program->arena, call_sites));
    /* Only the origin's view knows its edited text. */
    const bool stale = from != origin && origin->index->is_edited &&
                       file_set_has(index_related(from->index), origin->file);
    const macro_list *all = index_macros(from->index, name),
                     *own = stale ? index_macros(origin->index, name) : &(macro_list){0};
    EACH (macro, *all)
        if (!stale || (*macro)->file != origin->file)
            add_macro(from, *macro, found);
    EACH (macro, *own)
        if ((*macro)->file == origin->file)
            add_macro(from, *macro, found);
    return found;
}

bool head_has(const struct declaration *declaration, const char *words)
{
    const struct tokens *tokens = declaration->file->functions.tokens;

    for (size_t at = declaration_start(tokens, declaration->name); at < declaration->name; at++)
        if (token_listed(tokens, at, words) &&
            (!token_is(tokens, at, "template") || token_is(tokens, at + 2, ">")))
            return true;
    return false;
}

static unsigned marks_in(struct program_file *file, struct range head, unsigned depth)
{
    const struct tokens *tokens = file->functions.tokens;
    unsigned marks = 0;

    for (size_t at = head.start; at < head.end; at = unit_end(tokens, at))
        marks |= token_is(tokens, at, "__global__")   ? MARK_KERNEL
                 : token_is(tokens, at, "__device__") ? MARK_DEVICE
                 : token_is(tokens, at, "__host__")   ? MARK_HOST
                                                      : 0;
    if (marks & (MARK_KERNEL | MARK_DEVICE) || depth == MARKER_DEPTH)
        return marks;
    for (size_t at = head.start; at < head.end; at = unit_end(tokens, at)) {
        if (!is_plain_name(tokens, at) || is_type_word(tokens, at))
            continue;
        const call_sites *macros = macros_named(file, token_text(tokens, at));
        if (!macros->count && looks_like_macro(token_text(tokens, at)))
            marks |= MARK_UNSEEN;
        EACH (macro, *macros)
            marks |= marks_in(macro->file, macro_body(macro->file->functions.tokens, macro->name),
                              depth + 1);
    }
    return marks;
}

static enum space marker_space(struct program_file *file, struct range head)
{
    const unsigned marks = marks_in(file, head, 0);

    return marks & MARK_KERNEL   ? SPACE_KERNEL
           : marks & MARK_DEVICE ? SPACE_DEVICE
           : marks & MARK_UNSEEN ? SPACE_UNKNOWN
                                 : SPACE_HOST;
}

bool runs_only_on_device(struct program_file *file, size_t at)
{
    const unsigned marks =
        marks_in(file, range_of(declaration_start(file->functions.tokens, at), at), 0);

    return marks & (MARK_KERNEL | MARK_DEVICE) && !(marks & MARK_HOST);
}

enum space space_of(struct program_file *file, size_t at)
{
    const struct tokens *tokens = file->functions.tokens;
    size_t end = at;

    if (!token_is(tokens, at, "["))
        return marker_space(file, range_of(declaration_start(tokens, at), at));
    while (token_kind(tokens, end) != TOKEN_EDGE && !token_among(tokens, end, "{ ;"))
        end = unit_end(tokens, end);
    const enum space own = marker_space(file, range_of(at, end));
    const struct function_tokens around = function_around(tokens, at);
    if (own != SPACE_HOST || !around.body)
        return own == SPACE_HOST ? SPACE_UNKNOWN : own;
    const enum space outer = space_of(file, around.name ? around.name : around.start);
    return MIN(outer, SPACE_DEVICE);
}

const struct function *declaring_function(struct program_file *file, size_t at)
{
    const struct function *function = function_at(&file->functions, at);
    const struct c_variable *variable = variable_at(function, at);

    while (variable && !variable->declared_at && function->kind == FUNCTION_LAMBDA) {
        function = function_at(&file->functions, function->head.start);
        variable = variable_at(function, at);
    }
    return variable && variable->declared_at ? function : NULL;
}

size_t local_declaration(struct program_file *file, size_t at)
{
    const struct function *function = declaring_function(file, at);

    return function ? variable_at(function, at)->declared_at : 0;
}

const struct index_symbol *outer_declaration(struct program_file *file, struct str name)
{
    return map_get(&index_summary(file->index, file->file)->symbols, name);
}

/* A qualifier may name a namespace as well. */
static struct str class_of(struct program_file *from, const struct index_symbol *symbol)
{
    const struct str owner = owner_name(symbol);
    const symbol_list *named = owner.len && symbol->scope->kind == SCOPE_OF_QUALIFIER
                                   ? index_symbols(from->index, owner)
                                   : &(symbol_list){0};
    bool is_namespace = false;

    EACH (each, *named) {
        if ((*each)->kind == SYMBOL_CLASS)
            return owner;
        is_namespace |= (*each)->kind == SYMBOL_NAMESPACE;
    }
    return is_namespace ? S("") : owner;
}

const struct function *declared_function(const struct declaration *declaration)
{
    return function_defined_at(&declaration->file->functions, declaration->name);
}

static void add_declaration(struct meaning *meaning, struct call_site site, bool is_macro,
                            struct str owner)
{
    struct arena *arena = site.file->program->arena;

    PUSH(arena, meaning->declarations,
         {site.file, site.name, site.opener,
          starts_definition(site.file->functions.tokens, site.name), is_macro, owner,
          signature_of(arena, site.file->functions.tokens, site.opener)});
}

static void add_symbol(struct program_file *from, struct meaning *meaning,
                       const struct index_symbol *symbol)
{
    meaning->is_class |= symbol->kind == SYMBOL_CLASS;
    meaning->is_imported |= symbol->kind == SYMBOL_USING;
    if (symbol->kind == SYMBOL_VARIABLE || symbol->kind == SYMBOL_ENUMERATOR) {
        meaning->is_variable |= !symbol->is_constant;
        PUSH(from->program->arena, meaning->values, symbol);
    }
    if (symbol->kind != SYMBOL_FUNCTION)
        return;
    struct call_site site = site_at(from, symbol->file, symbol->offset);
    site.opener = (uint32_t)call_opener(site.file->functions.tokens, site.name);
    if (site.opener)
        add_declaration(meaning, site, false, class_of(from, symbol));
}

static void add_symbols_in(struct program_file *from, struct meaning *meaning, const files *all,
                           struct str name)
{
    struct program_file *origin = from->program->origin;
    struct arena *arena = from->program->arena;
    symbol_list found = {0};

    from->program->effort += all->count;
    EACH (file, *all) {
        if (*file != origin->file)
            index_add_symbols(arena, from->index->tree, *file, name, &found);
        else
            for (const struct index_symbol *s = outer_declaration(origin, name); s; s = s->earlier)
                PUSH(arena, found, s);
    }
    EACH (symbol, found)
        add_symbol(from, meaning, *symbol);
}

/* A prototype in a header lets in callers and a definition that are compiled apart. */
static void find_files_apart(struct program_file *from, struct meaning *meaning)
{
    struct arena scratch = {0};
    struct file_set further = {.arena = &scratch}, headers = {.arena = &scratch};

    EACH (declaration, meaning->declarations)
        if (!declaration->is_defined && declaration->file != from &&
            file_set_add(&headers, declaration->file->file))
            EACH (file, index_related(declaration->file->index)->list)
                if (!file_set_has(index_related(from->index), *file) &&
                    file_set_add(&further, *file))
                    PUSH(from->program->arena, meaning->apart, *file);
    arena_release(&scratch);
}

const struct meaning *meaning_of(struct program_file *from, struct str name)
{
    struct arena *arena = from->program->arena;
    struct meaning *meaning = map_get(&from->meanings, name);

    if (meaning)
        return meaning;
    map_put(arena, &from->meanings, name, meaning = NEW(arena, struct meaning));
    const call_sites *macros = macros_named(from, name);
    meaning->is_macro = macros->count;
    EACH (macro, *macros)
        add_declaration(meaning, *macro, true, S(""));
    add_symbols_in(from, meaning, &index_related(from->index)->list, name);
    find_files_apart(from, meaning);
    add_symbols_in(from, meaning, &meaning->apart, name);
    meaning->is_constant = meaning->values.count && !meaning->is_variable;
    return meaning;
}

struct survey {
    const struct meaning *meaning;
    struct symbol *symbol;
    bool bare; /* it stands as a value, which a variable of that name would explain */
};

static bool is_in_index(struct program_file *file, size_t at)
{
    const struct tokens *tokens = file->functions.tokens;

    for (const struct index_symbol *symbol = outer_declaration(file, token_text(tokens, at));
         symbol; symbol = symbol->earlier)
        if (symbol->offset == tokens->items[at].start)
            return true;
    return false;
}

static void note_value(struct survey *s, struct program_file *file, size_t at, bool in_function)
{
    const struct tokens *tokens = file->functions.tokens;

    if (token_among(tokens, at - 1, ". ->") || !token_among(tokens, at + 1, ", ; ) } < > :") ||
        is_declared_at(tokens, at) || (in_function && local_declaration(file, at)))
        return;
    const size_t start = expression_start(tokens, at + 1, PRECEDENCE_POSTFIX);
    s->bare = true;
    s->symbol->is_addressed |= start < at && token_is(tokens, start - 1, "&");
}

static void note_use(struct survey *s, struct program_file *file, size_t at)
{
    const struct tokens *tokens = file->functions.tokens;
    const size_t opener = call_opener(tokens, at);
    const size_t next = token_is(tokens, at + 1, "<") ? unit_end(tokens, at + 1) : at + 1;
    size_t hash = tokens->items[at].in_directive ? at : 0;

    while (hash && token_kind(tokens, hash) != TOKEN_DIRECTIVE)
        hash = tokens->items[hash].parent;
    if (hash && (at <= hash + 2 || !token_is(tokens, hash + 1, "define")))
        return;
    const bool in_function = function_around(tokens, at).body;
    if (!in_function && !s->meaning->is_macro && is_in_index(file, at))
        return;
    if (token_is(tokens, next, "<<<"))
        PUSH(file->program->arena, s->symbol->launches, {file, (uint32_t)at, (uint32_t)next});
    else if (s->meaning->is_macro ||
             (opener && (hash || in_function) && !is_declared_at(tokens, at)))
        PUSH(file->program->arena, s->symbol->calls, {file, (uint32_t)at, (uint32_t)opener});
    else if (opener)
        s->bare |= !is_declared_at(tokens, at);
    else
        note_value(s, file, at, in_function);
}

static void survey_files(struct survey *s, struct program_file *from, const files *all,
                         struct str name)
{
    EACH (file, *all) {
        if (*file != from->program->origin->file && !file_may_hold(from->index->tree, *file, name))
            continue;
        struct program_file *holder = lexed(from, *file);
        const token_places *places = places_of(holder, name);
        EACH (at, *places)
            note_use(s, holder, *at);
    }
}

const struct symbol *symbol_named(struct program_file *from, struct str name)
{
    struct arena *arena = from->program->arena;
    struct survey s = {meaning_of(from, name), .symbol = map_get(&from->symbols, name)};

    if (s.symbol)
        return s.symbol;
    map_put(arena, &from->symbols, name, s.symbol = NEW(arena, struct symbol));
    /* An operator or a lambda is called without its name. */
    if (!name.len || str_is(name, "operator")) {
        s.symbol->is_referred_to = true;
        return s.symbol;
    }
    survey_files(&s, from, &index_related(from->index)->list, name);
    survey_files(&s, from, &s.meaning->apart, name);
    s.symbol->is_referred_to =
        s.symbol->is_addressed || (s.bare && !s.meaning->is_variable && !s.meaning->is_class);
    return s.symbol;
}
