#include "project/nvcc_options.h"
#include "base/lifetime.h"

#include <limits.h>
#include <pthread.h>

enum value_form {
    NO_VALUE,
    SEPARATE, /* -x cu or -x=cu */
    JOINED,   /* also -Ifolder */
};

/* Spaces part the options of a row, and a | the spellings of one, the short one first. The first
 * row that fits counts, so the commonest come early, and -l comes after -lib. */
static const struct row {
    const char *options;
    enum value_form form;
    enum flag_role role;
    const char *clang;
    unsigned traits;
} rows[] = {
    {"-I|--include-path", JOINED, FLAG_FOLDER, "-I", 0},
    {"-D|--define-macro", JOINED, FLAG_PLAIN, "-D", 0},
    {"-isystem|--system-include", JOINED, FLAG_FOLDER, "-isystem", 0},
    {"-iquote", JOINED, FLAG_FOLDER, "-iquote", 0},
    {"-idirafter", JOINED, FLAG_FOLDER, "-idirafter", 0},
    {"-include|--pre-include", SEPARATE, FLAG_FORCED, "-include", 0},
    {"-imacros", SEPARATE, FLAG_FORCED, "-imacros", 0},
    {"-std|--std", SEPARATE, FLAG_PLAIN, "-std=", 0},
    {"-x|--x", SEPARATE, FLAG_LANGUAGE, NULL, 0},
    {"-Xcompiler|--compiler-options", SEPARATE, FLAG_HOST, NULL, 0},
    {"-optf|--options-file", SEPARATE, FLAG_OPTION_FILE, NULL, 0},
    {"-gencode|--generate-code|--gencode -code|--gpu-code|--code "
     "-arch|--gpu-architecture|--arch|-gpu-architecture|--gpu-name|--cuda-gpu-arch|--offload-arch",
     SEPARATE, FLAG_TARGET, NULL, 0},
    {"-o|--output-file -odir|--output-directory --dependency-output --dependency-target-name "
     "-keep-dir|--keep-dir -time|--time -fdevice-time-trace -include-pch --serialize-diagnostics",
     SEPARATE, FLAG_OUTPUT, NULL, 0},
    {"-MF -MT -MQ -MJ -Wp,-M -save-temps= -fdiagnostics-color= -fdiagnostics-format= -fdeps-",
     JOINED, FLAG_OUTPUT, NULL, 0},
    {"-c|--compile -S -dw|--device-w -ptx|--ptx -cubin|--cubin -fatbin|--fatbin -cuda|--cuda "
     "-optix-ir|--optix-ir -lib|--lib -dlink|--device-link",
     NO_VALUE, FLAG_OUTPUT, NULL, OPTION_SKIPS_LINK},
    {"-MD|--generate-dependencies-with-compile -MMD|--generate-nonsystem-dependencies-with-compile "
     "-MP|--generate-dependency-targets -MG -keep|--keep -save-temps|--save-temps -run|--run "
     "-shared|--shared -v|--verbose -link|--link -fdiagnostics-color -fcolor-diagnostics -emit-pch "
     "--",
     NO_VALUE, FLAG_OUTPUT, NULL, 0},
    {"-E|--preprocess -M|--dependencies|--generate-dependencies "
     "-MM|--user-dependencies|--generate-nonsystem-dependencies",
     NO_VALUE, FLAG_NO_CODE, NULL, OPTION_SKIPS_LINK},
    {"-dryrun|--dryrun -### -clean|--clean-targets", NO_VALUE, FLAG_NO_CODE, NULL, 0},
    {"-dc|--device-c", NO_VALUE, FLAG_RELOCATABLE, "-D__CUDACC_RDC__",
     OPTION_SKIPS_LINK | OPTION_ALLOWS_MORE},
    {"-rdc=true|--relocatable-device-code=true", NO_VALUE, FLAG_PLAIN, "-D__CUDACC_RDC__",
     OPTION_ALLOWS_MORE},
    {"-extended-lambda|--extended-lambda|-expt-extended-lambda|--expt-extended-lambda", NO_VALUE,
     FLAG_PLAIN, "-D__CUDACC_EXTENDED_LAMBDA__", OPTION_ALLOWS_MORE},
    {"-expt-relaxed-constexpr|--expt-relaxed-constexpr", NO_VALUE, FLAG_PLAIN,
     "-D__CUDACC_RELAXED_CONSTEXPR__", OPTION_ALLOWS_MORE},
    {"-funsigned-char", NO_VALUE, FLAG_PLAIN, "-funsigned-char", 0},
    {"-fno-exceptions", NO_VALUE, FLAG_PLAIN, "-fno-exceptions", 0},
    {"-ccbin|--compiler-bindir|--ccbin", SEPARATE, FLAG_HOST_COMPILER, NULL, 0},
    {"-V|--version", NO_VALUE, FLAG_OTHER, NULL, OPTION_SKIPS_LINK},
    {"-lineinfo|--generate-line-info -lto|--lto", NO_VALUE, FLAG_OTHER, NULL, 0},
    {"-Xptxas|--ptxas-options -Xlinker|--linker-options -Xnvlink|--nvlink-options -Xcudafe -Xcicc "
     "-Xfatbin -Xarchive -Xassembler -Xpreprocessor -Xclang -maxrregcount|--maxrregcount "
     "-t|--threads -rdc|--relocatable-device-code -cudart|--cudart -ldir|--libdevice-directory "
     "-default-stream|--default-stream -diag-suppress|--diag-suppress -diag-error|--diag-error "
     "-diag-warn|--diag-warn --Werror -ftz|--ftz -fmad|--fmad -prec-div|--prec-div "
     "-prec-sqrt|--prec-sqrt -m|--machine --optimize -split-compile|--split-compile --sysroot "
     "-isysroot -target -mllvm",
     SEPARATE, FLAG_OTHER, NULL, 0},
    {"-l|--library -L|--library-path", JOINED, FLAG_OTHER, NULL, 0},
    {"-U|--undefine-macro", JOINED, FLAG_PLAIN, "-U", 0},
};

/* Only a short spelling may have its value joined to it. */
static bool is_spelled(struct str word, struct str spelling, enum value_form form, bool is_short)
{
    if (word.len < spelling.len || memcmp(word.ptr, spelling.ptr, spelling.len) != 0)
        return false;
    return word.len == spelling.len || (form == JOINED && is_short) ||
           (form != NO_VALUE && word.ptr[spelling.len] == '=');
}

struct spelling {
    struct str text, name;
    const struct row *row;
};

/* By the byte after their first dash, in the order of the table. */
static LIST(struct spelling) spellings[UCHAR_MAX + 1];

static void list_spellings(void)
{
    struct lifetime *outer = lifetime_enter(lifetime_of_program());

    for (const struct row *row = rows; row < rows + COUNT(rows); row++)
        for (struct str rest = str_of(row->options), option; str_next(&rest, ' ', &option);)
            for (struct str text, name = {0}; str_next(&option, '|', &text);) {
                name = name.len ? name : text;
                PUSH(lasting(), spellings[(unsigned char)text.ptr[1]], {text, name, row});
            }
    lifetime_enter(outer);
}

struct nvcc_option nvcc_option_of(struct str word)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    const struct nvcc_option none = {S(""), .value = str_from(word, word.len)};

    if (word.len < 2 || *word.ptr != '-')
        return none;
    if (str_is(word, "-m32") || str_is(word, "-m64"))
        return (struct nvcc_option){S("-m"), str_from(word, 2), .has_value = true};
    pthread_once(&once, list_spellings);
    EACH (spelling, spellings[(unsigned char)word.ptr[1]]) {
        const struct row *row = spelling->row;

        if (!is_spelled(word, spelling->text, row->form, spelling->name.ptr == spelling->text.ptr))
            continue;
        const struct str rest = str_from(word, spelling->text.len);
        return (struct nvcc_option){spelling->name,
                                    str_from(rest, str_starts(rest, "=")),
                                    .takes_next = row->form != NO_VALUE && !rest.len,
                                    .has_value = row->form != NO_VALUE,
                                    .role = row->role,
                                    .traits = row->traits,
                                    .clang = row->clang};
    }
    return none;
}
