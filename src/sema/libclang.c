#include "sema/libclang.h"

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

const char *qualified_name(CXCursor declaration)
{
    const char *name = clang_text(clang.getCursorSpelling(declaration));

    for (CXCursor scope = clang.getCursorSemanticParent(declaration);
         clang.isDeclaration(scope.kind); scope = clang.getCursorSemanticParent(scope)) {
        const bool named = scope.kind == CXCursor_Namespace || scope.kind == CXCursor_StructDecl ||
                           scope.kind == CXCursor_ClassDecl || scope.kind == CXCursor_UnionDecl ||
                           scope.kind == CXCursor_ClassTemplate;

        if (named && !clang.Cursor_isAnonymous(scope) && !clang.Cursor_isInlineNamespace(scope))
            name = format(lasting(), "%s::%s", clang_text(clang.getCursorSpelling(scope)), name);
    }
    return name;
}
