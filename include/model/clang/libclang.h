/* libclang.h - libclang, loaded on demand, and plain questions about cursors. For the parsing child
 * only. */
#pragma once

#include "base/error.h"

#include <clang-c/Index.h>

/* clang-format off */
#define CLANG_FUNCTIONS(X) \
    X(createIndex) X(parseTranslationUnit2) X(getTranslationUnitCursor) X(visitChildren) \
    X(getCString) X(disposeString) X(getFile) X(getFileName) X(getFileContents) X(getInclusions) \
    X(getCursorLocation) X(getCursorExtent) X(getRangeStart) X(getRangeEnd) X(getFileLocation) \
    X(getSpellingLocation) X(getCursorSpelling) X(getCursorType) X(getCursorResultType) \
    X(getCursorReferenced) X(getCursorSemanticParent) X(isExpression) \
    X(isDeclaration) X(isReference) X(isInvalidDeclaration) \
    X(Location_isInSystemHeader) X(getSkippedRanges) X(disposeSourceRangeList) \
    X(getNumDiagnostics) X(getDiagnostic) X(getDiagnosticSeverity) X(getDiagnosticLocation) \
    X(getDiagnosticSpelling) X(disposeDiagnostic) X(getTypeSpelling) X(getCanonicalType) \
    X(getPointeeType) X(getTypeDeclaration) X(getTypedefDeclUnderlyingType) \
    X(Type_getNamedType) X(getArrayElementType) X(isPODType) X(Type_visitFields) \
    X(Cursor_isAnonymous) X(Cursor_isInlineNamespace) X(getNumOverloadedDecls) \
    X(getOverloadedDecl) X(File_isEqual) X(getCXXAccessSpecifier) \
    X(Cursor_isAnonymousRecordDecl) X(Cursor_isBitField) X(EnumDecl_isScoped) X(equalCursors) \
    X(isCursorDefinition) X(getCursorDefinition) X(getSpecializedCursorTemplate) \
    X(getTemplateCursorKind) X(isConstQualifiedType) X(getNumArgTypes) X(getArgType) \
    X(isFunctionTypeVariadic) X(Cursor_getNumArguments) X(Cursor_getArgument) X(Cursor_Evaluate) \
    X(EvalResult_getKind) X(EvalResult_getAsDouble) X(EvalResult_isUnsignedInt) \
    X(EvalResult_getAsUnsigned) X(EvalResult_getAsLongLong) X(EvalResult_dispose) \
    X(saveTranslationUnit) X(getCanonicalCursor) X(getOverriddenCursors) X(getCursor) \
    X(CXXMethod_isVirtual) X(CXXMethod_isStatic) X(Cursor_hasVarDeclGlobalStorage) \
    X(CXXMethod_isConst) X(Type_getCXXRefQualifier)
/* clang-format on */

#define CLANG_MEMBER(name) __typeof__(clang_##name) *(name);
extern struct libclang {
    CLANG_FUNCTIONS(CLANG_MEMBER)
} clang;
#undef CLANG_MEMBER

bool libclang_load(const char *library, struct error *err);
/* Copies and releases the string. */
const char *clang_text(CXString string);

typedef LIST(CXCursor) cursors;

cursors children_of(CXCursor cursor);
const char *spelling_of(CXCursor cursor);
const char *spelling_of_type(CXType type);
/* With its namespaces, classes and scoped enums, less inline and unnamed ones. */
const char *qualified_name(CXCursor declaration);
bool is_function(CXCursor cursor);
bool is_alias(CXCursor cursor);
bool declares_type(CXCursor cursor);
/* Where a class's members are written. An instance of a template shows none of its own. */
CXCursor written_definition(CXCursor record);
/* A lambda's call operator; any other cursor itself. */
CXCursor function_of(CXCursor body);
/* Of a function or lambda: 1 for __host__, plus 2 for __device__ or __global__. */
unsigned space_marks(CXCursor body);
