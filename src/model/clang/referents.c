#include "model/clang/referents.h"
#include "base/fs.h"
#include "model/clang/calls.h"
#include "model/clang/names.h"
#include "model/clang/types.h"

static bool is_named_after_class(CXCursor cursor)
{
    return cursor.kind == CXCursor_Constructor || cursor.kind == CXCursor_Destructor ||
           clang.getTemplateCursorKind(cursor) == CXCursor_Constructor;
}

/* The first declaration of what gives the name: for an instance its template, for a constructor
 * its class. */
static CXCursor origin_of_name(CXCursor cursor)
{
    if (is_named_after_class(cursor))
        cursor = clang.getCursorSemanticParent(cursor);
    for (unsigned depth = 0; depth < NESTING_FOLLOWED; depth++) {
        const CXCursor template = clang.getSpecializedCursorTemplate(cursor);

        if (!clang.isDeclaration(template.kind))
            break;
        cursor = template;
    }
    return clang.getCanonicalCursor(cursor);
}

static bool is_parameter(CXCursor cursor)
{
    return cursor.kind == CXCursor_ParmDecl || cursor.kind == CXCursor_TemplateTypeParameter ||
           cursor.kind == CXCursor_NonTypeTemplateParameter ||
           cursor.kind == CXCursor_TemplateTemplateParameter;
}

/* `typedef struct {...} Point;` lends its name to the struct. */
static const char *scope_name(CXCursor scope)
{
    const char *name = spelling_of(scope);

    if (*name || !declares_type(scope))
        return name;
    const char *type = spelling_of_type(clang.getCursorType(scope));
    return strchr(type, '(') || !strchr(type, ':') ? type : strrchr(type, ':') + 1;
}

/* Unlike qualified_name, it is "" for what a function declares. */
static const char *full_name(CXCursor declaration, bool with_enum)
{
    const char *name = is_parameter(declaration) ? "" : spelling_of(declaration);

    for (CXCursor scope = clang.getCursorSemanticParent(declaration);
         *name && clang.isDeclaration(scope.kind); scope = clang.getCursorSemanticParent(scope)) {
        const bool counts =
            scope.kind == CXCursor_Namespace
                ? *spelling_of(scope) && !clang.Cursor_isInlineNamespace(scope)
            : scope.kind == CXCursor_EnumDecl
                ? with_enum || clang.EnumDecl_isScoped(scope)
                : declares_type(scope) && !clang.Cursor_isAnonymousRecordDecl(scope);

        if (is_function(scope))
            return "";
        if (counts)
            name = format(lasting(), "%s::%s", scope_name(scope), name);
    }
    return name;
}

static struct declared declared_at(CXCursor origin)
{
    const struct file_offset place = place_of(clang.getCursorLocation(origin), true);
    const char *path =
        place.file ? fs_real_path(lasting(), clang_text(clang.getFileName(place.file))) : NULL;

    return (struct declared){full_name(origin, false), path ? path : "", path ? place.offset : 0};
}

static void add_known_overrides(CXCursor method, struct referent *referent)
{
    CXCursor *overridden;
    unsigned count;

    clang.getOverriddenCursors(method, &overridden, &count);
    for (unsigned i = 0; i < count; i++) {
        PUSH(lasting(), referent->overrides, declared_at(origin_of_name(overridden[i])));
        add_known_overrides(overridden[i], referent);
    }
}

/* clang leaves out a base that it cannot find. */
static bool has_lost_base(const struct parse *parse, CXCursor record, const cursors *members)
{
    const struct file_offset name = place_of(clang.getCursorLocation(record), false);

    EACH (member, *members)
        if (clang.isDeclaration(member->kind) && !is_parameter(*member))
            return problem_within(parse, name.file, name.offset, start_of(*member, false).offset);
    return false;
}

/* Those with its parameters; or else all with as many, since a template's may stand for them. */
static void add_overridden_among(const cursors *members, CXCursor method, struct referent *referent)
{
    const size_t known = referent->overrides.count;

    for (int pass = 0; pass < 2 && referent->overrides.count == known; pass++)
        EACH (member, *members)
            if (clang.CXXMethod_isVirtual(*member) &&
                same(spelling_of(*member), spelling_of(method)) &&
                (pass
                     ? clang.Cursor_getNumArguments(*member) == clang.Cursor_getNumArguments(method)
                     : same(describe_overload(*member).canonical, referent->overload.canonical)))
                PUSH(lasting(), referent->overrides, declared_at(origin_of_name(*member)));
}

/* clang does not look into a base that depends on a template's parameter, but its template shows
 * what every instance will override. `is_hidden` says that the way here led through such a base. */
static void add_hidden_overrides(const struct parse *parse, CXCursor method, CXCursor record,
                                 bool is_hidden, unsigned depth, struct referent *referent)
{
    const cursors members = children_of(written_definition(record));

    referent->may_override |= has_lost_base(parse, written_definition(record), &members);
    if (is_hidden)
        add_overridden_among(&members, method, referent);
    EACH (member, members) {
        if (member->kind != CXCursor_CXXBaseSpecifier || depth == NESTING_FOLLOWED)
            continue;
        const CXType type = clang.getCanonicalType(clang.getCursorType(*member));
        const CXCursor base = clang.getTypeDeclaration(type);
        if (!declares_type(base))
            referent->may_override = true;
        else if (!same(qualified_name(base), qualified_name(record)))
            add_hidden_overrides(parse, method, base, is_hidden || type.kind != CXType_Record,
                                 depth + 1, referent);
    }
}

static struct referent describe_referent(const struct parse *parse, CXCursor declaration)
{
    const CXCursor origin = origin_of_name(declaration),
                   owner = clang.getCursorSemanticParent(origin);
    struct referent referent = {
        declared_at(origin), full_name(origin, true), .overload = describe_overload(origin),
        .is_member = declares_type(owner),
        .is_linked =
            !declares_type(owner) && (is_function(origin) || origin.kind == CXCursor_VarDecl)};

    if (origin.kind != CXCursor_CXXMethod || clang.CXXMethod_isStatic(origin))
        return referent;
    add_known_overrides(declaration, &referent);
    add_hidden_overrides(parse, origin, owner, false, 0, &referent);
    referent.is_virtual = clang.CXXMethod_isVirtual(origin) || referent.overrides.count;
    return referent;
}

/* Adds the declaration, or all that an overload set or a using-declaration stands for. False when
 * some of that is not known, as for a `using Base::name` that depends on a template's parameter. */
static bool add_declarations(const struct parse *parse, CXCursor cursor, unsigned depth,
                             cursors *found)
{
    const CXCursor target = clang.getCursorReferenced(cursor);
    const unsigned count = clang.getNumOverloadedDecls(target);

    if (clang.isDeclaration(target.kind) && target.kind != CXCursor_UsingDeclaration) {
        PUSH(lasting(), *found, target);
        return true;
    }
    for (unsigned i = 0; i < count; i++) {
        CXCursor one = clang.getOverloadedDecl(target, i);

        /* What a using-declaration brings in shows only as a place in that. */
        if (one.kind == CXCursor_UnexposedDecl)
            one = clang.getCursor(parse->unit, clang.getCursorLocation(one));
        if (depth == NESTING_FOLLOWED || !add_declarations(parse, one, depth + 1, found))
            return false;
    }
    return count;
}

/* The class that the name is a member of, by its object or its qualifier. */
static CXCursor owner_of(const struct probe *probe)
{
    CXType type = clang.getCanonicalType(clang.getCursorType(probe->object));

    if (probe->object.kind == CXCursor_TemplateRef)
        return clang.getCursorReferenced(probe->object);
    if (probe->through_arrow != (type.kind == CXType_Pointer))
        return (CXCursor){0};
    return clang.getTypeDeclaration(
        probe->through_arrow ? clang.getCanonicalType(clang.getPointeeType(type)) : type);
}

/* For `Tile<T>::size`, or `tile.load()` with a `Tile<T> tile`: the members of the template. */
static bool add_members_of_template(const struct parse *parse, const struct probe *probe,
                                    cursors *found)
{
    const CXCursor record = owner_of(probe);
    cursors members = {0};

    if (declares_type(record))
        look_in_class(record, probe->text, 0, &members);
    EACH (member, members)
        if (!add_declarations(parse, *member, 0, found))
            return false;
    return true;
}

static enum CXChildVisitResult note_foreign(CXCursor cursor, CXCursor parent, CXClientData data)
{
    struct parse *parse = data;

    if (!clang.isDeclaration(cursor.kind) || is_parameter(cursor))
        return CXChildVisit_Continue;
    if (clang.Location_isInSystemHeader(clang.getCursorLocation(cursor)))
        map_add(lasting(), &parse->foreign_names[declares_type(parent)],
                str_of(spelling_of(cursor)));
    return is_function(cursor) || cursor.kind == CXCursor_VarDecl ? CXChildVisit_Continue
                                                                  : CXChildVisit_Recurse;
}

static void look_for_foreign_namesake(struct parse *parse, struct str name, struct facts *facts)
{
    if (!parse->knows_foreign_names)
        clang.visitChildren(clang.getTranslationUnitCursor(parse->unit), note_foreign, parse);
    parse->knows_foreign_names = true;
    facts->is_foreign_name = map_get(&parse->foreign_names[false], name);
    facts->is_foreign_member = map_get(&parse->foreign_names[true], name);
}

static bool is_listed(const referents *list, const struct referent *referent)
{
    EACH (known, *list)
        if (same_declaration(&known->self, &referent->self))
            return true;
    return false;
}

/* All that the name may mean, or none if that is only known in part. */
static cursors meanings_of(const struct parse *parse, const struct probe *probe)
{
    cursors found = {0};

    EACH (cursor, probe->named)
        if (!add_declarations(parse, *cursor, 0, &found) &&
            cursor->kind == CXCursor_OverloadedDeclRef)
            return (cursors){0};
    return found.count || !probe->object.kind || add_members_of_template(parse, probe, &found)
               ? found
               : (cursors){0};
}

void describe_name(struct parse *parse, const struct probe *probe, struct facts *facts)
{
    const cursors found = meanings_of(parse, probe);
    CXCursor last = {0};

    EACH (cursor, probe->named)
        facts->is_overload_set |= cursor->kind == CXCursor_OverloadedDeclRef;
    EACH (one, found) {
        /* An implicit call or conversion has the place of the name beside it. */
        if (clang.equalCursors(*one, last) ||
            !str_is(probe->text, spelling_of(origin_of_name(*one))))
            continue;
        const struct referent referent = describe_referent(parse, last = *one);
        if (!is_listed(&facts->referents, &referent))
            PUSH(lasting(), facts->referents, referent);
    }
    if (!facts->referents.count)
        look_for_foreign_namesake(parse, probe->text, facts);
}
