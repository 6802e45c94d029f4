#include "model/gpus/entries.h"
#include "base/regex.h"
#include "syntax/lex/words.h"

static bool fits(struct regex *_Atomic *slot, const char *pattern, struct str text)
{
    return regex_test(regex_once(slot, pattern), text);
}

static bool any_fits(struct regex *_Atomic *slot, const char *pattern, const strings *texts)
{
    EACH (text, *texts)
        if (fits(slot, pattern, str_of(*text)))
            return true;
    return false;
}

static struct str name_around(const struct clause *clause)
{
    while (clause && (!clause->name.len || clause->role == ROLE_CALL))
        clause = clause->parent;
    return clause ? clause->name : S("");
}

/* Options do not stand in a list of architectures, nor does the 0 of the capability (10, 0). */
static bool could_be_list(const struct clause *clause)
{
    EACH (word, clause->words) {
        const struct str text = text_in(clause->file, word->text);

        if (str_starts(text, "-") || (text.len == 1 && is_digit(*text.ptr)))
            return false;
    }
    return !str_among(clause->command, "math execute_process");
}

static bool has_suffixes(const struct clause *clause)
{
    const struct str text = text_in(clause->file, clause->text);

    return str_find(text, S("-real")) != NOT_FOUND || str_find(text, S("-virtual")) != NOT_FOUND;
}

/* A project may well append "-real" by itself, so CMake's suffixes are for a list that has some. */
static bool read_as_listed(struct project *project, const struct clause *clause, struct str word,
                           struct arch_text *spelling)
{
    static struct regex *_Atomic torch, *_Atomic with_ptx, *_Atomic makes_ptx;
    const struct flow *flow = flow_from(project, clause);

    if (any_fits(&torch, "^(?:TORCH_CUDA_ARCH_LIST|(?:cuda_select_)?nvcc_arch_flags)$",
                 &flow->names))
        return read_number(project->arena, word, NOTATION_TORCH, CODE_BINARY, spelling);
    const bool has_ptx =
        any_fits(&with_ptx, "CUDA_ARCHITECTURES$|CUDAARCHS|(?i:ptx)", &flow->names) ||
        any_fits(&makes_ptx, "(?<!arch=)compute_@|-arch(?:itecture)?[= ](?:sm_|compute_)?@",
                 &flow->forms);
    return read_number(project->arena, word,
                       has_suffixes(clause) ? NOTATION_CMAKE : NOTATION_NUMBER,
                       CODE_BINARY | (has_ptx || has_suffixes(clause) ? CODE_PTX : 0), spelling);
}

/* Whether the words are seen to become options, or to reach a tool that makes options of them. */
static bool becomes_options(const struct flow *flow, unsigned number)
{
    static struct regex *_Atomic option, *_Atomic major, *_Atomic tool;

    /* In sm_${major}${minor}, 12 is a major version. */
    if (number < 20 && any_fits(&major, "_@[@{$%\\d]", &flow->forms))
        return false;
    return any_fits(&option, "(?:\\b(?:sm|compute)_|-arch(?:itecture)?[= ]|-code=)@",
                    &flow->forms) ||
           any_fits(&tool,
                    "^(?:(?:CMAKE_)?CUDA_ARCHITECTURES(?:_ALL\\w*)?|CUDAARCHS|TORCH_CUDA_ARCH_LIST|"
                    "(?:cuda_select_)?nvcc_arch_flags|CodeGeneration)$",
                    &flow->names);
}

static bool is_named_as_list(const struct flow *flow, const struct clause *clause, struct str word)
{
    static struct regex *_Atomic list, *_Atomic holder, *_Atomic prose;

    return any_fits(
               &list,
               "(?i)^(?!.*(?<![a-z])(?:MIN|MAX|UNSUPPORTED|DEPRECATED|REMOVED|EXCLUDE|DISABLE|"
               "OLD|LEGACY|EARLIEST|LATEST))(?:SMS|COMPUTE|(?:\\w*_)?COMPUTE_CAPABILIT(?:Y|IES)|"
               "(?:\\w*_)?(?:CUDA|NVCC|GPU|SM)_(?:COMPUTE_|SUPPORTED_|DEFAULT_)?"
               "ARCH(?:S|ITECTURES?)?(?:_(?:LIST|BIN|PTX|DEFAULT))?)$",
               &flow->names) ||
           (!is_digit(*word.ptr) &&
            fits(&holder, "(?i)^\\D*(?:arch|sm|gpu|cuda|code|compute)\\D*$", name_around(clause)) &&
            !fits(&prose, "\\s(?:for|and|or|the|is|are)\\s", text_in(clause->file, clause->text)));
}

/* As in `if cuda_version >= 12: return 50` of a function min_supported_capability. */
static bool is_minimum(struct project *project, const struct clause *clause)
{
    static struct regex *_Atomic minimum;

    return clause->words.count == 1 && clause->choice && resets(clause) &&
           fits(&minimum,
                "(?i)^(?=.*(?:arch|capabilit|compute|(?<![a-z])(?:sm|cc)(?![a-z])))"
                ".*(?<![a-z])(?:min(?:imum)?|earliest|lowest|oldest)(?![a-z])",
                clause->name) &&
           choice_value(project, clause->choice, clause->choice->parent).assumed;
}

/* Python's ("compute_70", "sm_70"). Gives its first word. */
static const struct word *pair_around(const struct clause *clause, const struct word *word)
{
    const struct word *first = word - (word > clause->words.items && word->tuple.end &&
                                       word[-1].tuple.start == word->tuple.start);

    return first->tuple.end && first < &LAST(clause->words) &&
                   first[1].tuple.start == first->tuple.start &&
                   str_count(text_in(clause->file, first->tuple), '_') == 2 &&
                   str_starts(text_in(clause->file, first->text), "compute_")
               ? first
               : NULL;
}

static bool read_listed(struct project *project, struct entry *entry)
{
    static struct regex *_Atomic several;
    const struct clause *clause = entry->item.clause;
    const struct word *pair = pair_around(clause, entry->item.word);
    const bool is_pair = pair || clause->file->language == LANGUAGE_MSBUILD;

    if (pair) {
        entry->item = item_from(clause, pair);
        entry->text = (struct range){pair->text.start, pair[1].text.end};
        entry->removal = pair->tuple;
    }
    const struct str text = text_in(clause->file, entry->text);
    const bool has_names = pair || fits(&several, "\\A(?:(?:sm|compute)_\\w+,)+\\w+\\z", text);
    if (!(has_names ? read_names(project->arena, text, is_pair ? NOTATION_PAIR : NOTATION_CODES,
                                 &entry->spelling)
                    : read_number(project->arena, text, NOTATION_NUMBER, 0, &entry->spelling)) ||
        !entry->spelling.codes.count || (is_digit(*text.ptr) && !could_be_list(clause)))
        return false;
    if (is_minimum(project, clause)) {
        entry->form = FORM_MINIMUM;
        entry->removal = (struct range){0};
        return read_number(project->arena, text, NOTATION_NUMBER, CODE_BINARY | CODE_PTX,
                           &entry->spelling);
    }
    const struct flow *flow = flow_from(project, clause);
    entry->form = FORM_LIST;
    const bool is_seen = becomes_options(flow, entry->spelling.codes.items->number);
    entry->by_name = !is_seen && !str_has(text, '_') && clause->words.count < 3;
    if (has_names && clause->file->language == LANGUAGE_MSBUILD)
        entry->spelling.codes.items->kinds |= CODE_PTX;
    return (is_seen || is_named_as_list(flow, clause, text)) &&
           (has_names || read_as_listed(project, clause, text, &entry->spelling));
}

static bool read_gencode(struct project *project, struct entry *entry, struct str value)
{
    struct arch_text *spelling = &entry->spelling;

    if (!read_names(project->arena, value, NOTATION_GENCODE, spelling))
        return false;
    entry->form = entry->item.name.len && spelling->virtual && spelling->codes.count ? FORM_GENCODE
                                                                                     : FORM_VIRTUAL;
    if (entry->form == FORM_VIRTUAL)
        entry->removal = (struct range){0};
    EACH (code, spelling->codes)
        if (toolkit_refuses((long)project->toolkit.low, code->number) !=
            toolkit_refuses((long)project->toolkit.low, spelling->virtual))
            entry->form = FORM_VIRTUAL;
    return true;
}

static bool read_written(struct project *project, const struct clause *clause,
                         const struct word *word, struct entry *entry)
{
    const struct item own = item_from(clause, word),
                      item = own.name.len ? own : item_holding(clause, word);
    const struct str option = text_in(clause->file, item.word->text),
                     value = text_in(clause->file, item.value);

    *entry = (struct entry){FORM_FLAG, .item = item, .text = item.value};
    if (!value.len)
        return false;
    if (!item_removal(&item, &entry->removal))
        entry->removal = (struct range){0};
    if (str_is(item.name, "-gencode") ||
        (!item.name.len && (str_starts(value, "arch=") || str_starts(value, "code="))))
        return read_gencode(project, entry, value);
    if (!item.name.len)
        return read_listed(project, entry);
    if (!str_among(item.name, "-arch -code"))
        return false;
    /* clang takes its option once for each architecture. */
    if (str_starts(option, "--cuda-gpu-arch") || str_starts(option, "--offload-arch"))
        return str_starts(value, "sm_") &&
               read_number(project->arena, value, NOTATION_NUMBER, CODE_BINARY, &entry->spelling);
    entry->removal = (struct range){0};
    return read_names(project->arena, value,
                      str_is(item.name, "-arch") ? NOTATION_ARCH : NOTATION_CODES,
                      &entry->spelling);
}

/* Its codes are those of all the words. False unless each is an entry that the name speaks of. */
static bool read_definition(struct project *project, const struct clause *clause,
                            struct entry *entry)
{
    const gpu_set named = gpus_mentioned(clause->name);
    struct entry next;

    EACH (word, clause->words) {
        if (item_holding(clause, word).word != word)
            continue;
        const bool is_first = word == clause->words.items;
        if (!read_written(project, clause, word, is_first ? entry : &next))
            return false;
        EACH (code, (is_first ? entry : &next)->spelling.codes) {
            if (!(named & gpu_numbered(code->number)))
                return false;
            if (!is_first)
                PUSH(project->arena, entry->spelling.codes, *code);
        }
    }
    return clause->words.count && entry->item.word && entry->spelling.codes.count;
}

const struct clause *named_definition(struct project *project, struct str variable)
{
    const struct clause *only = NULL;

    if (!gpus_mentioned(variable))
        return NULL;
    EACH (file, project->files)
        EACH (change, variable_named(*file, variable)->changes) {
            /* Another file may define it in the same words. */
            if (!assigns(*change) ||
                (only && (*file == only->file || !str_eq(text_in(*file, (*change)->text),
                                                         text_in(only->file, only->text)))))
                return NULL;
            only = only ? only : *change;
        }
    return only && !only->parent && only->stands_alone &&
                   read_definition(project, only, &(struct entry){0})
               ? only
               : NULL;
}

bool entry_at(struct project *project, const struct clause *clause, const struct word *word,
              struct entry *entry)
{
    const struct clause *definition = named_definition(project, word->variable);

    if (!definition)
        return read_written(project, clause, word, entry);
    read_definition(project, definition, entry);
    entry->definition = definition;
    entry->item = item_holding(clause, word);
    entry->text = word->text;
    if (!item_removal(&entry->item, &entry->removal))
        entry->removal = (struct range){0};
    return true;
}

/* Whether the file puts a name together from the stem and more than what only its user sets. */
static bool composes_name(struct project *project, struct str text, struct str stem)
{
    const struct str start = str_of(format(project->arena, "%.*s$", SPAN(stem)));

    for (size_t at; (at = str_find(text, start)) != NOT_FOUND;) {
        struct str rest = text = str_from(text, at + start.len), part = S("");

        if (!next_word(&rest, &part) || part.ptr != text.ptr + 1 || is_digit(*part.ptr) ||
            !is_one_of(*rest.ptr, ")}"))
            return true;
        EACH (file, project->files)
            if (variable_named(*file, part)->changes.count)
                return true;
    }
    return false;
}

/* Another script may import a variable, and a name that is put together may be any. */
static bool each_use_is_entry(struct project *project, const struct clause *definition)
{
    struct str stem = definition->name;
    bool used = false;

    while (stem.len && is_digit(stem.ptr[stem.len - 1]))
        stem.len--;
    EACH (file, project->files) {
        if (composes_name(project, (*file)->text, stem))
            return false;
        EACH (use, variable_named(*file, definition->name)->uses) {
            const struct word *word = word_at(use->clause, use->at);

            if (!is_inert(use->clause) && (!word || !word->variable.len))
                return false;
            used = true;
        }
    }
    return used || definition->file->language == LANGUAGE_MAKE ||
           definition->file->language == LANGUAGE_CMAKE;
}

/* The branch around the clause that is taken when one of these GPUs is asked for; or NULL. */
static const struct choice *request_for(struct project *project, const struct clause *clause,
                                        gpu_set gpus)
{
    static struct regex *_Atomic other;

    for (const struct choice *choice = clause->choice; choice; choice = choice->parent)
        if (gpus_mentioned(choice->condition) & gpus && !own_value(project, choice).assumed &&
            !fits(&other,
                  "(?i)(?<![a-z])(?:not?|less|greater|disable|without)(?![a-z])|^ifndef|[<>]|!=|"
                  "\\s-(?:[lg][te]|ne)\\b|^ifneq(?!.*(?:findstring|filter ))|"
                  "^ifeq.*(?:findstring|filter |,\\s*(?:0|off)\\s*\\))",
                  choice->condition))
            return choice;
    return NULL;
}

/* Whether the build itself gives a variable of the condition the value that asks for them. */
static bool asks_by_default(struct project *project, const struct choice *request, gpu_set gpus)
{
    static struct regex *_Atomic on;

    for (struct str rest = request->condition, name; next_word(&rest, &name);)
        EACH (file, project->files)
            EACH (change, variable_named(*file, name)->changes) {
                const struct str value = str_trim(text_in(*file, (*change)->text));

                if (assigns(*change) && (*change)->source == VALUE_WRITTEN &&
                    !str_has(value, '$') && !request_for(project, *change, gpus) &&
                    (gpus_mentioned(value) & gpus ||
                     (gpus_mentioned(name) & gpus &&
                      fits(&on, "(?i)\\A\"?(?:1|on|yes|true)\"?\\z", value))))
                    return true;
            }
    return false;
}

static bool offers_supported_gpu(struct project *project, const struct build_file *file)
{
    const gpu_set supported = gpus_of_toolkit((long)project->toolkit.low);

    EACH (choice, file->choices)
        if (gpus_mentioned((*choice)->condition) & supported &&
            !own_value(project, *choice).assumed)
            return true;
    return false;
}

bool is_only_offered(struct project *project, const struct entry *entry)
{
    const struct clause *clause = entry->item.clause;
    const unsigned number = entry->spelling.codes.count ? entry->spelling.codes.items->number
                                                        : entry->spelling.virtual;
    const gpu_set generation = gpus_mentioned(str_of(generation_of(number)));
    const struct choice *request = request_for(project, clause, generation);

    if (flow_from(project, clause)->is_probed ||
        (named_definition(project, clause->name) == clause && each_use_is_entry(project, clause)))
        return true;
    /* A goal such as `make pascal`, beside one for a GPU that the toolkit supports. */
    EACH (other, clause->file->clauses)
        if (clause->file->language == LANGUAGE_MAKE &&
            gpus_mentioned(clause->target) & generation && assigns(clause) &&
            gpus_mentioned((*other)->target) & gpus_of_toolkit((long)project->toolkit.low))
            return true;
    if (!request)
        return false;
    /* The name that asks for such a list is an entry of another. */
    if (entry->form == FORM_LIST &&
        str_find(request->condition, str_of(generation_of(number))) != NOT_FOUND)
        return true;
    return offers_supported_gpu(project, clause->file) &&
           !asks_by_default(project, request, generation);
}
