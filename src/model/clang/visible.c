/* The variables that code at a place can name without a qualifier. */
#include "model/clang/names.h"
#include "model/clang/referents.h"
#include "model/clang/types.h"
#include "syntax/lex/words.h"

struct sight {
    const struct probe *probe;
    cursors locals; /* outermost first */
    CXCursor function;
    bool has_this;
    struct map hidden; /* the names that an inner scope has taken */
    cursors found;
};

static bool is_captured(struct str list, const char *name)
{
    const struct str first = str_trim((struct str){list.ptr, strcspn(list.ptr, ",]")});

    return text_has_word(list, str_of(name)) || str_among(first, "& =");
}

/* What the lambda does not capture still hides outer names. */
static void enter_lambda(struct sight *sight, CXCursor lambda)
{
    const char *start =
        sight->probe->text.ptr - sight->probe->site.start + start_of(lambda, false).offset + 1;
    const struct str list = {start, strcspn(start, "]")};
    size_t kept = 0;

    EACH (local, sight->locals)
        if (clang.Cursor_hasVarDeclGlobalStorage(*local) == 1 ||
            is_captured(list, spelling_of(*local)))
            sight->locals.items[kept++] = *local;
        else
            map_add(lasting(), &sight->hidden, str_of(spelling_of(*local)));
    sight->locals.count = kept;
    sight->has_this &= is_captured(list, "this");
}

static void enter_function(struct sight *sight, CXCursor function)
{
    sight->locals.count = 0;
    sight->function = function;
    sight->has_this = !clang.CXXMethod_isStatic(function);
}

static enum CXChildVisitResult find_locals(CXCursor cursor, CXCursor parent, CXClientData data)
{
    struct sight *sight = data;
    const uint32_t at = sight->probe->site.start;

    (void)parent;
    if (start_of(cursor, false).offset > at)
        return CXChildVisit_Continue;
    if (end_of(cursor) <= at) {
        if (cursor.kind == CXCursor_VarDecl || cursor.kind == CXCursor_ParmDecl)
            PUSH(lasting(), sight->locals, cursor);
        return cursor.kind == CXCursor_DeclStmt ? CXChildVisit_Recurse : CXChildVisit_Continue;
    }
    if (cursor.kind == CXCursor_LambdaExpr)
        enter_lambda(sight, cursor);
    else if (is_function(cursor))
        enter_function(sight, cursor);
    return CXChildVisit_Recurse;
}

static void offer(struct sight *sight, CXCursor variable, bool is_usable)
{
    const char *name = spelling_of(variable);

    if (*name && map_add(lasting(), &sight->hidden, str_of(name)) && is_usable)
        PUSH(lasting(), sight->found, variable);
}

/* The members of a base that depends on a template's parameter need a qualifier. */
static void offer_members(struct sight *sight, CXCursor record, unsigned depth)
{
    const cursors members = children_of(written_definition(record));

    EACH (member, members)
        if (member->kind == CXCursor_VarDecl || member->kind == CXCursor_FieldDecl)
            offer(sight, *member,
                  (sight->has_this || member->kind == CXCursor_VarDecl) &&
                      (!depth || clang.getCXXAccessSpecifier(*member) != CX_CXXPrivate));
    EACH (member, members) {
        const CXType base = clang.getCanonicalType(clang.getCursorType(*member));

        if (member->kind == CXCursor_CXXBaseSpecifier && base.kind == CXType_Record &&
            depth < NESTING_FOLLOWED &&
            (!depth || clang.getCXXAccessSpecifier(*member) != CX_CXXPrivate))
            offer_members(sight, clang.getTypeDeclaration(base), depth + 1);
    }
}

static void offer_globals(struct parse *parse, struct sight *sight)
{
    const struct str function = str_of(qualified_name(sight->function));
    const cursors globals = global_variables(parse);

    for (size_t i = globals.count; i--;) {
        const CXCursor global = globals.items[i];
        const struct file_offset place = start_of(global, false);
        const struct str name = str_of(qualified_name(global));
        const struct str scope = str_slice(name, 0, name.len - strlen(spelling_of(global)));

        if (scope.len < function.len && str_eq(scope, str_slice(function, 0, scope.len)) &&
            !declares_type(clang.getCursorSemanticParent(global)) &&
            (!same_file(place.file, sight->probe->file) || place.offset < sight->probe->site.start))
            offer(sight, global, true);
    }
}

void describe_scope(struct parse *parse, const struct probe *probe, struct facts *facts)
{
    struct sight sight = {.probe = probe};

    if (!probe->outermost.kind)
        return;
    enter_function(&sight, probe->outermost);
    clang.visitChildren(probe->outermost, find_locals, &sight);
    const struct map uncaptured = sight.hidden;
    sight.hidden = (struct map){0};
    for (size_t i = sight.locals.count; i--;)
        offer(&sight, sight.locals.items[i], true);
    const size_t local_count = sight.found.count;
    const CXCursor owner = clang.getCursorSemanticParent(sight.function);
    if (declares_type(owner))
        offer_members(&sight, owner, 0);
    offer_globals(parse, &sight);
    for (size_t i = 0; i < sight.found.count; i++) {
        const CXCursor variable = sight.found.items[i];

        if (i < local_count || !map_get(&uncaptured, str_of(spelling_of(variable))))
            PUSH(lasting(), facts->variables,
                 {spelling_of(variable),
                  .type = has_unknown_type(parse, variable)
                              ? NULL
                              : describe_type(parse, clang.getCursorType(variable))});
    }
}
