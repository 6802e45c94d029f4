#include "sema/libclang.h"

enum { DEPTH_LIMIT = 16 };

struct field_list {
    struct buf out;
    unsigned depth;
    bool first_only; /* a union is initialised through its first member */
};

static bool is_reference(CXType type)
{
    return type.kind == CXType_LValueReference || type.kind == CXType_RValueReference;
}

static enum CXChildVisitResult find_encapsulation(CXCursor cursor, CXCursor parent,
                                                  CXClientData data)
{
    (void)parent;
    *(bool *)data |=
        cursor.kind == CXCursor_Constructor ||
        (cursor.kind == CXCursor_FieldDecl && clang.getCXXAccessSpecifier(cursor) > CX_CXXPublic) ||
        cursor.kind == CXCursor_CXXBaseSpecifier;
    return CXChildVisit_Continue;
}

/* Whether a list of its fields in braces makes one. */
static bool is_plain(CXType record)
{
    bool encapsulated = false;

    clang.visitChildren(clang.getTypeDeclaration(record), find_encapsulation, &encapsulated);
    return clang.isPODType(record) && !encapsulated;
}

static const char *kind_of(CXType type)
{
    const CXType canonical = clang.getCanonicalType(type);

    switch (canonical.kind) {
    case CXType_Void:
        return "void";
    case CXType_Bool:
        return "bool";
    case CXType_Enum:
        return "enum";
    case CXType_Pointer:
    case CXType_NullPtr:
    case CXType_MemberPointer:
        return "pointer";
    case CXType_ConstantArray:
    case CXType_IncompleteArray:
    case CXType_VariableArray:
        return "array";
    case CXType_FunctionProto:
    case CXType_FunctionNoProto:
        return "function";
    case CXType_Record:
        return is_plain(canonical) ? "struct" : "class";
    case CXType_Invalid:
    case CXType_Unexposed:
    case CXType_Dependent:
    case CXType_Overload:
    case CXType_Auto:
        return NULL;
    default:
        break;
    }
    if (is_reference(canonical))
        return kind_of(clang.getPointeeType(canonical)) ? "reference" : NULL;
    if (canonical.kind >= CXType_Char_U && canonical.kind <= CXType_LongDouble)
        return canonical.kind <= CXType_UInt128  ? "unsigned"
               : canonical.kind <= CXType_Int128 ? "signed"
                                                 : "float";
    return "other";
}

/* Without the type's own const and volatile; those of what it points to stay. */
static const char *unqualified_spelling(CXType type)
{
    struct str text = str_of(clang_text(clang.getTypeSpelling(type)));

    for (size_t before = 0; before != text.len; text = str_trim(text)) {
        before = text.len;
        if (str_ends(text, "*const") || str_ends(text, "*volatile") ||
            str_ends(text, "*__restrict") || str_ends(text, "*restrict"))
            text.len = (size_t)((const char *)memrchr(text.ptr, '*', text.len) - text.ptr) + 1;
        else if (type.kind != CXType_Pointer && !is_reference(type) &&
                 (str_starts(text, "const ") || str_starts(text, "volatile ")))
            text = str_from(text, strcspn(text.ptr, " "));
    }
    return str_cstr(lasting(), text);
}

static void add_name(strings *names, const char *name)
{
    if (str_starts(str_of(name), "struct ") || str_starts(str_of(name), "enum ") ||
        str_starts(str_of(name), "union "))
        name = strchr(name, ' ') + 1;
    PUSH(lasting(), *names, name);
}

/* Follows the type through typedefs and references to what it is made of. */
static CXType collect_names(CXType type, strings *names)
{
    for (unsigned steps = 0; steps < 4 * DEPTH_LIMIT; steps++) {
        const CXCursor declaration = clang.getTypeDeclaration(type);

        if (is_reference(type)) {
            type = clang.getPointeeType(type);
        } else if (type.kind == CXType_Elaborated) {
            type = clang.Type_getNamedType(type);
        } else if (declaration.kind == CXCursor_TypedefDecl ||
                   declaration.kind == CXCursor_TypeAliasDecl) {
            add_name(names, qualified_name(declaration));
            type = clang.getTypedefDeclUnderlyingType(declaration);
        } else {
            break;
        }
    }
    if (is_reference(clang.getCanonicalType(type)))
        type = clang.getPointeeType(clang.getCanonicalType(type));
    const CXCursor declaration = clang.getTypeDeclaration(clang.getCanonicalType(type));
    if (clang.isDeclaration(declaration.kind))
        add_name(names, qualified_name(declaration));
    add_name(names, unqualified_spelling(clang.getCanonicalType(type)));
    return type;
}

static void list_fields(CXType type, struct field_list *list);

static enum CXVisitorResult list_field(CXCursor field, CXClientData data)
{
    struct field_list *list = data;
    const CXType type = clang.getCursorType(field);
    const CXCursor declaration = clang.getTypeDeclaration(type);
    const char *kind = kind_of(type), *name = clang_text(clang.getCursorSpelling(field));

    if (kind && same(kind, "struct") && list->depth < DEPTH_LIMIT) {
        const bool anonymous = clang.Cursor_isAnonymousRecordDecl(declaration);

        buf_adds(&list->out, anonymous ? "(\n" : format(lasting(), "{ %s\n", name));
        list_fields(type, list);
        buf_adds(&list->out, anonymous ? ")\n" : "}\n");
    } else if (*name) {
        /* The name that the struct uses for an enum may mean nothing outside it. */
        buf_printf(&list->out, "%s %s %s\n", kind ? kind : "other", name,
                   kind && same(kind, "enum") ? qualified_name(declaration)
                                              : unqualified_spelling(type));
    }
    return list->first_only ? CXVisit_Break : CXVisit_Continue;
}

static void list_fields(CXType type, struct field_list *list)
{
    const CXType canonical = clang.getCanonicalType(type);
    struct field_list inner = {list->out, list->depth + 1,
                               clang.getTypeDeclaration(canonical).kind == CXCursor_UnionDecl};

    clang.Type_visitFields(canonical, list_field, &inner);
    list->out = inner.out;
}

static bool is_broken(CXType type)
{
    const CXCursor declaration = clang.getTypeDeclaration(type);

    /* A typedef of an unknown type is recovered as int. */
    return (declaration.kind == CXCursor_TypedefDecl ||
            declaration.kind == CXCursor_TypeAliasDecl) &&
           (clang.isInvalidDeclaration(declaration) ||
            is_broken(clang.getTypedefDeclUnderlyingType(declaration)));
}

const struct type_facts *describe_type(CXType type)
{
    struct type_facts *facts = NEW(lasting(), struct type_facts);
    struct field_list fields = {.out = {.arena = lasting()}};

    if (!(facts->kind = kind_of(type)) || is_broken(type))
        return NULL;
    facts->spelling = unqualified_spelling(type);
    CXType bare = collect_names(type, &facts->names);
    if (same(facts->kind, "struct"))
        list_fields(bare, &fields);
    facts->fields = buf_str(&fields.out).ptr;
    if (bare.kind != CXType_Pointer && bare.kind != CXType_ConstantArray)
        bare = clang.getCanonicalType(bare);
    facts->pointee = describe_type(bare.kind == CXType_Pointer ? clang.getPointeeType(bare)
                                                               : clang.getArrayElementType(bare));
    return facts;
}
