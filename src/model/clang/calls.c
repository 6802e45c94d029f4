#include "model/clang/calls.h"
#include "model/clang/types.h"

static bool has_default(CXCursor parameter)
{
    const cursors parts = children_of(parameter);

    return parts.count && clang.isExpression(LAST(parts).kind) &&
           end_of(LAST(parts)) == end_of(parameter);
}

static cursors parameters_of(CXCursor function)
{
    const int count = clang.Cursor_getNumArguments(function);
    const cursors parts = count < 0 ? children_of(function) : (cursors){0};
    cursors parameters = {0};

    for (int i = 0; i < count; i++)
        PUSH(lasting(), parameters, clang.Cursor_getArgument(function, (unsigned)i));
    EACH (part, parts)
        if (part->kind == CXCursor_ParmDecl)
            PUSH(lasting(), parameters, *part);
    return parameters;
}

static CXType function_type(CXCursor declaration)
{
    enum { STEP_LIMIT = 32 }; /* libclang can lead from a dependent type back to itself */
    CXType type = clang.getCursorType(declaration);

    for (int step = 0; type.kind && clang.getNumArgTypes(type) < 0; step++) {
        const CXCursor alias = clang.getTypeDeclaration(type);

        if (step == STEP_LIMIT)
            return (CXType){0};
        type = is_alias(alias) ? clang.getTypedefDeclUnderlyingType(alias)
               : clang.getPointeeType(type).kind
                   ? clang.getPointeeType(type)
                   : clang.getPointeeType(clang.getCanonicalType(type));
    }
    return type;
}

static struct signature signature_of(struct parse *parse, CXCursor declaration, CXType type)
{
    const cursors declared = parameters_of(declaration);
    const unsigned count = (unsigned)clang.getNumArgTypes(type);
    struct signature signature = {.variadic = clang.isFunctionTypeVariadic(type)};

    for (unsigned i = 0; i < count; i++) {
        const CXType written = clang.getArgType(type, i);
        const CXCursor *cursor = declared.count == count ? &declared.items[i] : NULL;
        const bool valid = !cursor || !clang.isInvalidDeclaration(*cursor);

        if (str_ends(str_of(spelling_of_type(written)), "...")) {
            signature.variadic = true;
            break;
        }
        PUSH(lasting(), signature.parameters,
             {cursor ? spelling_of(*cursor) : "",
              valid ? describe_parameter_type(parse, written) : NULL,
              cursor && has_default(*cursor)});
    }
    return signature;
}

signatures describe_callees(struct parse *parse, const cursors *declarations)
{
    enum { OVERLOAD_LIMIT = 64 };
    signatures all = {0};

    if (declarations->count > OVERLOAD_LIMIT)
        return all;
    EACH (declaration, *declarations) {
        const CXType type = function_type(*declaration);

        if (!type.kind || declares_type(*declaration))
            return (signatures){0};
        PUSH(lasting(), all, signature_of(parse, *declaration, type));
        /* Only a call shows how long a pack is, and so where the parameters after it stand. */
        if ((int)LAST(all).parameters.count + 1 < clang.getNumArgTypes(type))
            return (signatures){0};
    }
    return all;
}

static const char *parameter_list(CXCursor function, CXType type)
{
    const enum CXRefQualifierKind reference = clang.Type_getCXXRefQualifier(type);
    strings types = {0};

    for (int i = 0; i < clang.getNumArgTypes(type); i++)
        PUSH(lasting(), types, spelling_of_type(clang.getArgType(type, (unsigned)i)));
    if (type.kind != CXType_FunctionNoProto && clang.isFunctionTypeVariadic(type))
        PUSH(lasting(), types, "...");
    return format(lasting(), "(%s)%s%s", strings_join(lasting(), &types, ", "),
                  clang.CXXMethod_isConst(function) ? " const" : "",
                  reference == CXRefQualifier_LValue   ? " &"
                  : reference == CXRefQualifier_RValue ? " &&"
                                                       : "");
}

struct overload describe_overload(CXCursor declaration)
{
    if (!is_function(declaration))
        return (struct overload){"", "", .most = UINT32_MAX};
    const CXType type = function_type(declaration);
    const cursors parameters = parameters_of(declaration);
    struct overload overload = {parameter_list(declaration, type),
                                parameter_list(declaration, clang.getCanonicalType(type)),
                                .most = (uint32_t)parameters.count,
                                .is_invalid = clang.isInvalidDeclaration(declaration)};

    EACH (parameter, parameters)
        overload.least +=
            !has_default(*parameter) &&
            !str_ends(str_of(canonical_spelling(clang.getCursorType(*parameter))), "...");
    if (strstr(overload.written, "..."))
        overload.most = UINT32_MAX;
    /* clang reads an unknown type as int, so such a list must equal no other. */
    if (overload.is_invalid) {
        overload.written = "(with a type that is not known)";
        overload.canonical = format(lasting(), "(? %u)", start_of(declaration, false).offset);
    }
    return overload;
}
