#include "model/clang/types.h"
#include "model/clang/names.h"
#include "model/clang/values.h"
#include "syntax/lex/words.h"

static bool is_reference(CXType type)
{
    return type.kind == CXType_LValueReference || type.kind == CXType_RValueReference;
}

static bool is_array(CXType type)
{
    return type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray ||
           type.kind == CXType_VariableArray || type.kind == CXType_DependentSizedArray;
}

const char *kind_of(CXType type)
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
    case CXType_FunctionProto:
    case CXType_FunctionNoProto:
        return "function";
    case CXType_Record:
        return is_plain(canonical) ? "struct" : "class";
    case CXType_Float:
    case CXType_Double:
    case CXType_LongDouble:
    case CXType_Half:
    case CXType_Float16:
    case CXType_BFloat16:
    case CXType_Float128:
    case CXType_Ibm128:
        return "float";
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
    if (canonical.kind >= CXType_Char_U && canonical.kind <= CXType_Int128)
        return canonical.kind <= CXType_UInt128 ? "unsigned" : "signed";
    return is_array(canonical) ? "array" : "other";
}

/* Without the type's own const and volatile; those of what it points to stay. */
static const char *unqualified_spelling(CXType type)
{
    struct str text = str_of(spelling_of_type(type));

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

const char *canonical_spelling(CXType type)
{
    return unqualified_spelling(clang.getCanonicalType(type));
}

/* Newer clangs give sizeof and the like these types, which no program can name. */
static bool has_invented_name(struct str text)
{
    for (struct str word; next_word(&text, &word);)
        if (str_among(word, "__size_t __signed_size_t __ptrdiff_t"))
            return true;
    return false;
}

const char *code_spelling(CXType type)
{
    static const char hidden[] = "(anonymous namespace)::";
    const char *text = unqualified_spelling(type);

    text = has_invented_name(str_of(text)) ? canonical_spelling(type) : text;
    for (const char *at; (at = strstr(text, hidden));)
        text = format(lasting(), "%.*s%s", (int)(at - text), text, at + sizeof hidden - 1);
    return strstr(text, "(unnamed ") || strstr(text, "(anonymous ") || strstr(text, "(lambda at ")
               ? ""
               : text;
}

static void add_name(strings *names, const char *name)
{
    if (str_starts(str_of(name), "struct ") || str_starts(str_of(name), "enum ") ||
        str_starts(str_of(name), "union "))
        name = strchr(name, ' ') + 1;
    PUSH(lasting(), *names, name);
}

/* With the names that using-declarations give it in other namespaces. */
static void add_names_of(struct parse *parse, CXCursor declaration, strings *names)
{
    const cursors namesakes = declarations_named(parse, str_of(spelling_of(declaration)));
    const char *name = qualified_name(declaration);

    add_name(names, name);
    EACH (other, namesakes)
        if (other->kind == CXCursor_UsingDeclaration &&
            same(qualified_name(clang.getOverloadedDecl(clang.getCursorReferenced(*other), 0)),
                 name))
            add_name(names, qualified_name(*other));
}

/* libclang does not look through a using-declaration, but the spelling tells its name. */
static CXCursor declaration_behind(struct parse *parse, CXType type)
{
    const CXCursor direct = clang.getTypeDeclaration(type);

    if (type.kind != CXType_Unexposed || is_alias(direct))
        return direct;
    const char *spelling = unqualified_spelling(type), *colon = strrchr(spelling, ':');
    const cursors namesakes = declarations_named(parse, str_of(colon ? colon + 1 : spelling));
    EACH (other, namesakes) {
        if (other->kind != CXCursor_UsingDeclaration)
            continue;
        const CXCursor target = clang.getOverloadedDecl(clang.getCursorReferenced(*other), 0);
        if (same(canonical_spelling(clang.getCursorType(target)), canonical_spelling(type)))
            return target;
    }
    return direct;
}

/* Follows the type through typedefs and references to what it is made of. */
static CXType follow_aliases(struct parse *parse, CXType type, struct type_facts *facts)
{
    for (unsigned steps = 0; steps < 4 * NESTING_FOLLOWED; steps++) {
        const CXCursor declaration = declaration_behind(parse, type);

        if (is_reference(type)) {
            type = clang.getPointeeType(type);
        } else if (type.kind == CXType_Elaborated) {
            type = clang.Type_getNamedType(type);
        } else if (is_alias(declaration)) {
            add_names_of(parse, declaration, &facts->names);
            type = clang.getTypedefDeclUnderlyingType(declaration);
        } else {
            break;
        }
    }
    return type;
}

/* A template's argument and decltype keep the type, and lose the typedef that it had. */
static void add_lost_names(struct parse *parse, CXType type, CXType bare, struct type_facts *facts)
{
    const cursors aliases = aliases_of(parse, bare);
    CXType core = clang.getCanonicalType(bare);

    while (core.kind == CXType_Pointer)
        core = clang.getPointeeType(core);
    if (same(unqualified_spelling(type), "__size_t")) {
        add_name(&facts->names, "size_t");
        add_name(&facts->names, "std::size_t");
        return;
    }
    /* A name for a type of one library is that type's; `int` has many that mean other things. */
    const bool certain = core.kind == CXType_Record || core.kind == CXType_Enum;
    EACH (alias, aliases)
        add_names_of(parse, *alias, certain ? &facts->names : &facts->possible_names);
}

static CXType collect_names(struct parse *parse, CXType type, struct type_facts *facts)
{
    const CXType last = follow_aliases(parse, type, facts),
                 canonical = clang.getCanonicalType(last);
    const CXType bare = is_reference(canonical) ? clang.getPointeeType(canonical) : last;
    const CXCursor declaration = clang.getTypeDeclaration(clang.getCanonicalType(bare));

    if (clang.isDeclaration(declaration.kind))
        add_names_of(parse, declaration, &facts->names);
    if (last.kind == CXType_Unexposed || (last.kind == CXType_Auto && !facts->names.count))
        add_lost_names(parse, last, bare, facts);
    add_name(&facts->names, canonical_spelling(bare));
    return bare;
}

static bool is_broken(struct parse *parse, CXType type)
{
    const CXCursor declaration = declaration_behind(
        parse, type.kind == CXType_Elaborated ? clang.Type_getNamedType(type) : type);

    /* A typedef of an unknown type is recovered as int. */
    return is_alias(declaration) &&
           (clang.isInvalidDeclaration(declaration) ||
            is_broken(parse, clang.getTypedefDeclUnderlyingType(declaration)));
}

static void set_pointee(struct parse *parse, CXType pointee, struct type_facts *facts)
{
    facts->pointee = describe_type(parse, pointee);
    facts->partial = pointee.kind && (!facts->pointee || facts->pointee->partial);
}

/* Of `vector<T>`, the template's name is known. */
static bool describe_dependent(CXType type, struct type_facts *facts)
{
    const CXType canonical = clang.getCanonicalType(type);
    const CXCursor template = clang.getTypeDeclaration(
        is_reference(canonical) ? clang.getPointeeType(canonical) : canonical);

    if (template.kind != CXCursor_ClassTemplate)
        return false;
    add_name(&facts->names, qualified_name(template));
    add_name(&facts->names, facts->spelling);
    return true;
}

static const struct type_facts *describe_anew(struct parse *parse, CXType type)
{
    struct type_facts *facts = NEW(lasting(), struct type_facts);
    const char *kind = kind_of(type);

    *facts = type_unknown();
    facts->spelling = code_spelling(type);
    if (!kind || is_broken(parse, type))
        return !kind && describe_dependent(type, facts) ? facts : NULL;
    facts->kind = kind;
    CXType bare = collect_names(parse, type, facts);
    if (bare.kind != CXType_Pointer && !is_array(bare))
        bare = clang.getCanonicalType(bare);
    set_pointee(parse,
                bare.kind == CXType_Pointer ? clang.getPointeeType(bare)
                                            : clang.getArrayElementType(bare),
                facts);
    /* The fields of a struct with an error in it are clang's guesses. */
    if (bare.kind == CXType_Record && clang.isInvalidDeclaration(clang.getTypeDeclaration(bare))) {
        facts->kind = same(kind, "reference") ? kind : "";
        return facts;
    }
    if (same(kind, "struct"))
        facts->fields = list_fields(bare);
    describe_values(bare, facts);
    return facts;
}

const struct type_facts *describe_type(struct parse *parse, CXType type)
{
    const struct str key = {(const char *)&type.data[0], sizeof type.data[0]};
    const struct type_facts *facts = type.kind ? map_get(&parse->described, key) : NULL;

    if (!facts && type.kind && (facts = describe_anew(parse, type)))
        map_put(lasting(), &parse->described, str_copy(lasting(), key), facts);
    return facts;
}

const struct type_facts *describe_parameter_type(struct parse *parse, CXType type)
{
    const struct type_facts *written = describe_type(parse, type);

    if (!written || !str_among(str_of(written->kind), "array function"))
        return written;
    struct type_facts *facts = arena_copy(lasting(), written, sizeof *written);
    const CXType canonical = clang.getCanonicalType(type);
    const CXType target = is_array(canonical) ? clang.getArrayElementType(canonical) : canonical;
    const char *inner = spelling_of_type(target);
    const bool constant = is_array(canonical) && clang.isConstQualifiedType(canonical);

    facts->kind = "pointer";
    facts->pointee = is_array(canonical) ? written->pointee : written;
    /* A declarator would have to go round the * of a pointer to an array or a function. */
    facts->spelling = strpbrk(inner, "[(") ? ""
                      : strchr(inner, '*')
                          ? format(lasting(), "%s%s*", inner, constant ? "const " : "")
                          : format(lasting(), "%s%s *", constant ? "const " : "", inner);
    facts->names = (strings){0};
    strings_add_all(lasting(), &facts->names, &written->names);
    if (*facts->spelling) {
        facts->names.count--;
        add_name(&facts->names, facts->spelling);
    }
    describe_values(type, facts);
    return facts;
}
