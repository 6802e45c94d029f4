#include "model/clang/names.h"
#include "model/clang/types.h"

struct local {
    CXCursor cursor;
    struct range scope;
};

typedef LIST(struct local) locals;

static void add_cursor(struct map *map, struct str key, CXCursor cursor)
{
    cursors *list = map_get(map, key);

    if (!list)
        map_put(lasting(), map, key, list = NEW(lasting(), cursors));
    PUSH(lasting(), *list, cursor);
}

static cursors cursors_at(const struct map *map, struct str key)
{
    const cursors *list = map_get(map, key);

    return list ? *list : (cursors){0};
}

static enum CXChildVisitResult index_name(CXCursor cursor, CXCursor parent, CXClientData data)
{
    struct parse *parse = data;

    (void)parent;
    if (!clang.isDeclaration(cursor.kind))
        return CXChildVisit_Continue;
    if (cursor.kind == CXCursor_Namespace || cursor.kind == CXCursor_LinkageSpec ||
        cursor.kind == CXCursor_UnexposedDecl)
        return CXChildVisit_Recurse;
    add_cursor(&parse->declarations, str_of(spelling_of(cursor)), cursor);
    if (declares_type(cursor))
        PUSH(lasting(), parse->types, cursor);
    if (cursor.kind == CXCursor_VarDecl && same(origin_of(parse, cursor), "project"))
        PUSH(lasting(), parse->variables, cursor);
    return cursor.kind == CXCursor_EnumDecl && !clang.EnumDecl_isScoped(cursor)
               ? CXChildVisit_Recurse
               : CXChildVisit_Continue;
}

static void index_names(struct parse *parse)
{
    if (!parse->declarations.count)
        clang.visitChildren(clang.getTranslationUnitCursor(parse->unit), index_name, parse);
}

cursors declarations_named(struct parse *parse, struct str name)
{
    index_names(parse);
    return cursors_at(&parse->declarations, name);
}

cursors global_variables(struct parse *parse)
{
    index_names(parse);
    return parse->variables;
}

cursors aliases_of(struct parse *parse, CXType type)
{
    index_names(parse);
    if (!parse->aliases.count)
        EACH (cursor, parse->types)
            if (is_alias(*cursor) && !clang.isInvalidDeclaration(*cursor))
                add_cursor(&parse->aliases,
                           str_of(canonical_spelling(clang.getTypedefDeclUnderlyingType(*cursor))),
                           *cursor);
    return cursors_at(&parse->aliases, str_of(canonical_spelling(type)));
}

static void add_local(struct parse *parse, CXCursor variable, CXCursor scope)
{
    const struct str name = str_of(spelling_of(variable));
    locals *list = map_get(&parse->locals, name);

    if (!list)
        map_put(lasting(), &parse->locals, name, list = NEW(lasting(), locals));
    PUSH(lasting(), *list, {variable, {start_of(variable, false).offset, end_of(scope)}});
}

static enum CXChildVisitResult index_local(CXCursor cursor, CXCursor parent, CXClientData data)
{
    if (cursor.kind == CXCursor_DeclStmt) {
        const cursors declared = children_of(cursor);

        EACH (variable, declared)
            add_local(data, *variable, parent);
    } else if (clang.isDeclaration(cursor.kind) && parent.kind != CXCursor_DeclStmt) {
        add_local(data, cursor, parent);
    }
    return CXChildVisit_Recurse;
}

/* Probes come in order, so one function's names are kept at a time. */
static cursors look_in_function(struct parse *parse, const struct probe *probe, struct str name)
{
    cursors found = {0};

    if (!clang.equalCursors(parse->function_of_locals, probe->outermost)) {
        parse->locals = (struct map){0};
        clang.visitChildren(parse->function_of_locals = probe->outermost, index_local, parse);
    }
    const locals *list = map_get(&parse->locals, name);
    for (size_t i = list ? list->count : 0; i-- && !found.count;)
        if (list->items[i].scope.start <= probe->site.start &&
            probe->site.start < list->items[i].scope.end)
            PUSH(lasting(), found, list->items[i].cursor);
    return found;
}

void look_in_class(CXCursor record, struct str name, unsigned depth, cursors *found)
{
    enum { BASE_LIMIT = 16 };
    const cursors members = children_of(written_definition(record));
    const size_t known = found->count;

    EACH (member, members)
        if (clang.isDeclaration(member->kind) && str_is(name, spelling_of(*member)))
            PUSH(lasting(), *found, *member);
    if (found->count > known || depth == BASE_LIMIT)
        return;
    EACH (member, members)
        if (member->kind == CXCursor_CXXBaseSpecifier)
            look_in_class(
                clang.getTypeDeclaration(clang.getCanonicalType(clang.getCursorType(*member))),
                name, depth + 1, found);
}

static bool ends_in_name(const char *qualified, struct str name)
{
    const struct str whole = str_of(qualified);

    return whole.len >= name.len && str_eq(str_from(whole, whole.len - name.len), name) &&
           (whole.len == name.len || whole.ptr[whole.len - name.len - 1] == ':');
}

struct str trailing_name(struct str qualified)
{
    size_t start = qualified.len;

    while (start && is_word(qualified.ptr[start - 1]))
        start--;
    return str_from(qualified, start);
}

static bool is_chain_of_names(struct str text)
{
    for (size_t i = 0; i < text.len; i++)
        if (!is_word(text.ptr[i]) && text.ptr[i] != ':')
            return false;
    return text.len && !is_digit(*text.ptr);
}

/* The probe's text with the qualifiers before it; empty for a member of something. */
static struct str name_as_written(const struct probe *probe)
{
    struct str text = probe->text;
    const char *file = text.ptr - probe->site.start;

    while (text.ptr - file > 2 && str_is((struct str){text.ptr - 2, 2}, "::")) {
        const size_t more =
            trailing_name((struct str){file, (size_t)(text.ptr - 2 - file)}).len + 2;

        text = (struct str){text.ptr - more, text.len + more};
    }
    const struct str before = str_trim((struct str){file, (size_t)(text.ptr - file)});
    if (str_ends(before, ".") || str_ends(before, "->") || str_ends(before, "::") ||
        str_ends(before, "template") || (str_starts(text, "::") && str_ends(before, ">")))
        return S("");
    return text;
}

cursors look_up(struct parse *parse, const struct probe *probe)
{
    const struct str text = name_as_written(probe), name = trailing_name(text);
    const bool in_function = probe->outermost.kind;
    cursors found = {0};

    if (!is_chain_of_names(text))
        return found;
    if (in_function && name.len == text.len) {
        const CXCursor owner = clang.getCursorSemanticParent(probe->outermost);

        found = look_in_function(parse, probe, name);
        if (!found.count && declares_type(owner))
            look_in_class(owner, name, 0, &found);
        if (found.count)
            return found;
    }
    /* In a macro's body or argument, a word need not be a name at all. */
    const bool called = str_starts(str_trim(probe->after), "(") || str_starts(probe->after, "<");
    const cursors all = declarations_named(parse, name);
    EACH (one, all)
        if (one->kind != CXCursor_UsingDeclaration &&
            (called || (in_function && (one->kind == CXCursor_EnumConstantDecl ||
                                        same(origin_of(parse, *one), "project")))) &&
            ends_in_name(qualified_name(*one), str_from(text, str_starts(text, "::") ? 2 : 0)))
            PUSH(lasting(), found, *one);
    return found;
}

static bool is_declared(struct parse *parse, struct str name)
{
    const struct str last = trailing_name(name);
    const cursors all = declarations_named(parse, last);

    EACH (one, all)
        if (str_is(name, qualified_name(*one)))
            return true;
    /* What a class or a function declares is not looked for. */
    if (last.len == name.len)
        return map_get(&parse->inner_types, name);
    return name.len > last.len + 2 &&
           is_declared(parse, str_slice(name, 0, name.len - last.len - 2));
}

const char *undeclared_type(struct parse *parse, const char *name)
{
    strings known = {0};

    if (is_declared(parse, str_of(name)))
        return NULL;
    EACH (type, parse->types) {
        const char *qualified = qualified_name(*type);

        if (ends_in_name(qualified, str_of(name)))
            return format(lasting(), "; did you mean '%s'?", qualified);
        PUSH(lasting(), known, qualified);
    }
    return suggestion(name, &known);
}
