#include "model/clang/libclang.h"

#include <dlfcn.h>

struct libclang clang;

bool libclang_load(const char *library, struct error *err)
{
#define CLANG_SLOT(name) {"clang_" #name, (void **)&clang.name},
    const struct {
        const char *name;
        void **slot;
    } functions[] = {CLANG_FUNCTIONS(CLANG_SLOT)};
    void *handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL);

    if (!handle)
        return fail(err, "cannot load libclang: %s", dlerror());
    for (size_t i = 0; i < COUNT(functions); i++)
        if (!(*functions[i].slot = dlsym(handle, functions[i].name)))
            return fail(err, "%s has no %s", library, functions[i].name);
    return true;
}

const char *clang_text(CXString string)
{
    const char *bytes = clang.getCString(string),
               *copy = str_cstr(lasting(), str_of(bytes ? bytes : ""));

    clang.disposeString(string);
    return copy;
}

static enum CXChildVisitResult add_child(CXCursor cursor, CXCursor parent, CXClientData data)
{
    (void)parent;
    PUSH(lasting(), *(cursors *)data, cursor);
    return CXChildVisit_Continue;
}

cursors children_of(CXCursor cursor)
{
    cursors children = {0};

    clang.visitChildren(cursor, add_child, &children);
    return children;
}

const char *spelling_of(CXCursor cursor)
{
    return clang_text(clang.getCursorSpelling(cursor));
}

const char *spelling_of_type(CXType type)
{
    return clang_text(clang.getTypeSpelling(type));
}

static bool is_class(CXCursor cursor)
{
    return cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_ClassDecl ||
           cursor.kind == CXCursor_UnionDecl || cursor.kind == CXCursor_ClassTemplate ||
           cursor.kind == CXCursor_ClassTemplatePartialSpecialization;
}

const char *qualified_name(CXCursor declaration)
{
    const char *name = spelling_of(declaration);

    for (CXCursor scope = clang.getCursorSemanticParent(declaration);
         clang.isDeclaration(scope.kind); scope = clang.getCursorSemanticParent(scope)) {
        const bool named =
            scope.kind == CXCursor_Namespace || is_class(scope) || clang.EnumDecl_isScoped(scope);

        if (named && !clang.Cursor_isAnonymous(scope) && !clang.Cursor_isInlineNamespace(scope))
            name = format(lasting(), "%s::%s", spelling_of(scope), name);
    }
    return name;
}

bool is_function(CXCursor cursor)
{
    return cursor.kind == CXCursor_FunctionDecl || cursor.kind == CXCursor_CXXMethod ||
           cursor.kind == CXCursor_FunctionTemplate || cursor.kind == CXCursor_Constructor ||
           cursor.kind == CXCursor_Destructor || cursor.kind == CXCursor_ConversionFunction;
}

bool is_alias(CXCursor cursor)
{
    return cursor.kind == CXCursor_TypedefDecl || cursor.kind == CXCursor_TypeAliasDecl;
}

bool declares_type(CXCursor cursor)
{
    return is_class(cursor) || is_alias(cursor) || cursor.kind == CXCursor_EnumDecl ||
           cursor.kind == CXCursor_TypeAliasTemplateDecl;
}

CXCursor written_definition(CXCursor record)
{
    if (record.kind == CXCursor_ClassTemplate &&
        clang.isDeclaration(clang.getCursorDefinition(record).kind))
        return clang.getCursorDefinition(record);
    const cursors parts = children_of(record);
    EACH (part, parts)
        if (clang.isDeclaration(part->kind) || part->kind == CXCursor_CXXBaseSpecifier)
            return record;
    const CXCursor template = clang.getSpecializedCursorTemplate(record);
    if (!clang.isDeclaration(template.kind))
        return record;
    const CXCursor definition = clang.getCursorDefinition(template);
    return written_definition(clang.isDeclaration(definition.kind) ? definition : template);
}

CXCursor function_of(CXCursor body)
{
    if (body.kind != CXCursor_LambdaExpr)
        return body;
    const cursors members = children_of(clang.getTypeDeclaration(clang.getCursorType(body)));
    EACH (member, members)
        if (is_function(*member) && same(spelling_of(*member), "operator()"))
            return *member;
    return body;
}

unsigned space_marks(CXCursor body)
{
    const cursors parts = children_of(function_of(body));
    unsigned marks = 0;

    EACH (part, parts) {
        marks |= part->kind == CXCursor_CUDAHostAttr;
        marks |=
            (part->kind == CXCursor_CUDADeviceAttr || part->kind == CXCursor_CUDAGlobalAttr) * 2U;
    }
    return marks;
}
