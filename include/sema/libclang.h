/* libclang.h - libclang, loaded on demand, and types as facts. For the parsing child only. */
#pragma once

#include "base/error.h"
#include "sema/facts.h"

#include <clang-c/Index.h>

/* clang-format off */
#define CLANG_FUNCTIONS(X) \
    X(createIndex) X(parseTranslationUnit2) X(getTranslationUnitCursor) X(visitChildren) \
    X(getCString) X(disposeString) X(getFile) X(getFileName) X(getFileContents) X(getInclusions) \
    X(getCursorLocation) X(getCursorExtent) X(getRangeStart) X(getRangeEnd) X(getFileLocation) \
    X(getSpellingLocation) X(getCursorSpelling) X(getCursorType) X(getCursorResultType) \
    X(getCursorReferenced) X(getCursorSemanticParent) X(Cursor_isNull) X(isExpression) \
    X(isDeclaration) X(isReference) X(isInvalidDeclaration) X(isCursorDefinition) \
    X(Location_isInSystemHeader) X(getSkippedRanges) X(disposeSourceRangeList) \
    X(getNumDiagnostics) X(getDiagnostic) X(getDiagnosticSeverity) X(getDiagnosticLocation) \
    X(getDiagnosticSpelling) X(disposeDiagnostic) X(getTypeSpelling) X(getCanonicalType) \
    X(getPointeeType) X(getResultType) X(getTypeDeclaration) X(getTypedefDeclUnderlyingType) \
    X(Type_getNamedType) X(getArrayElementType) X(isPODType) X(Type_visitFields) \
    X(Cursor_isAnonymous) X(Cursor_isInlineNamespace) X(getNumOverloadedDecls) \
    X(getOverloadedDecl) X(File_isEqual) X(getCXXAccessSpecifier) \
    X(Cursor_isAnonymousRecordDecl)
/* clang-format on */

#define CLANG_MEMBER(name) __typeof__(clang_##name) *(name);
extern struct libclang {
    CLANG_FUNCTIONS(CLANG_MEMBER)
} clang;
#undef CLANG_MEMBER

bool libclang_load(const char *library, struct error *err);
/* Copies and releases the string. */
const char *clang_text(CXString string);
/* With its namespaces and classes, less inline and unnamed ones. */
const char *qualified_name(CXCursor declaration);
/* NULL for a type that is invalid or depends on a template parameter. */
const struct type_facts *describe_type(CXType type);
