#include "model/buildfile/options.h"
#include "project/nvcc_options.h"
#include "syntax/lex/references.h"

enum { QUOTED_WORDS = 8 };

static struct str without_prefix(struct str word)
{
    return str_starts(word, "SHELL:") ? str_from(word, 6) : word;
}

bool takes_next_word(struct str word)
{
    return nvcc_option_of(without_prefix(word)).takes_next;
}

/* Gives the name, and leaves the value in `word`. */
static struct str take_name(struct str *word)
{
    const struct nvcc_option option = nvcc_option_of(*word);
    struct str name = *word, rest = *word;

    if (option.has_value) {
        *word = option.value;
        return option.name;
    }
    str_next(&rest, '=', &name);
    *word = str_from(*word, MIN(name.len + 1, word->len));
    return name;
}

/* The statement before or after that adds to the same variable in the same branch, or NULL. */
static const struct clause *neighbour(const struct clause *clause, int step)
{
    const clauses *changes = &variable_named(clause->file, clause->name)->changes;
    size_t at;

    FIRST_WHERE(at, changes->count, changes->items[at]->order >= clause->order);
    at += (size_t)step;
    if (!assigns(clause) || at >= changes->count)
        return NULL;
    const struct clause *other = changes->items[at], *first = step > 0 ? clause : other,
                        *second = step > 0 ? other : clause;
    const bool adjacent =
        first->statement.end <= second->statement.start &&
        !str_trim(str_slice(clause->file->text, first->statement.end, second->statement.start)).len;
    return adjacent && second->role == ROLE_APPEND && other->choice == clause->choice &&
                   other->words.count
               ? other
               : NULL;
}

static size_t count_quotes(struct str text, char quote)
{
    size_t count = 0;

    for (size_t i = 0; i < text.len; i += 1 + (text.ptr[i] == '\\'))
        count += text.ptr[i] == quote;
    return count;
}

static struct range balanced(const struct build_file *file, struct range range)
{
    for (const char *quote = "\"'"; *quote; quote++)
        if (count_quotes(text_in(file, range), *quote) % 2) {
            if (file->text.ptr[range.end] == *quote)
                range.end++;
            else if (range.start && file->text.ptr[range.start - 1] == *quote)
                range.start--;
        }
    return range;
}

/* In -Xptxas "-abi=no -v", the value is all that the quotes hold. */
static void take_quoted_words(struct item *item)
{
    const struct str text = item->clause->file->text;
    const char quote = text.ptr[item->value.start - 1];

    if (!is_one_of(quote, "\"'") || item->value.start <= item->word->text.end)
        return;
    for (const struct word *last = item->value_word; last <= &LAST(item->value_clause->words);
         last++) {
        if (text.ptr[last->text.end] == quote) {
            item->value_word = last;
            item->value.end = last->text.end;
        }
        if (!is_blank(text.ptr[last->text.end]) || last + 1 > &LAST(item->value_clause->words) ||
            str_trim(str_slice(text, last->text.end, last[1].text.start)).len)
            return;
    }
}

struct item item_from(const struct clause *clause, const struct word *word)
{
    const struct build_file *file = clause->file;
    struct str text = without_prefix(text_in(file, word->text));
    struct item item = {S(""), word->text, word->text, clause, clause, word, word};

    if (text.len < 2 || *text.ptr != '-')
        return item;
    const bool is_last = word == &LAST(clause->words);
    const struct clause *holder = !takes_next_word(text) ? NULL
                                  : is_last              ? neighbour(clause, 1)
                                                         : clause;
    item.name = take_name(&text);
    if (text.len > 1 && is_one_of(*text.ptr, "\"'") && text.ptr[text.len - 1] == *text.ptr)
        text = str_slice(text, 1, text.len - 1);
    item.value.start = (uint32_t)(text.ptr - file->text.ptr);
    item.value.end = item.value.start + (uint32_t)text.len;
    if (holder) {
        item.value_clause = holder;
        item.value_word = is_last ? holder->words.items : word + 1;
        item.value = item.value_word->text;
        take_quoted_words(&item);
        item.text = balanced(file, (struct range){word->text.start, item.value.end});
    }
    return item;
}

struct item item_holding(const struct clause *clause, const struct word *word)
{
    const struct word *first = word;

    /* Back to the first of the words that share a pair of quotes. */
    while (first > clause->words.items && word - first < QUOTED_WORDS &&
           !str_trim(str_slice(clause->file->text, first[-1].text.end, first->text.start)).len)
        first--;
    if (!first->text.start || !is_one_of(clause->file->text.ptr[first->text.start - 1], "\"'"))
        first = word;
    for (;; first = word) {
        const struct clause *holder = first > clause->words.items ? clause : neighbour(clause, -1);
        const struct item before =
            holder ? item_from(holder, holder == clause ? first - 1 : &LAST(holder->words))
                   : (struct item){0};

        if (before.value_clause == clause && before.value_word >= word)
            return before;
        if (first == word)
            break;
    }
    return item_from(clause, word);
}

struct str item_spelling(struct arena *arena, const struct item *item)
{
    const struct str value = unquoted(arena, text_in(item->clause->file, item->value));

    if (!item->name.len)
        return value;
    return str_of(format(arena, "%.*s%s%.*s", SPAN(item->name), value.len ? "=" : "", SPAN(value)));
}

const struct word *first_appended(const struct clause *clause)
{
    if (!(clause->role == ROLE_APPEND || clause->extends) || !clause->words.count)
        return NULL;
    /* In Python, what is nested in the clause has no word of its own there. */
    if (has_python_syntax(clause->file->language) &&
        clause_at(clause->file, clause->text.start) != clause)
        return NULL;
    for (uint32_t at = clause->text.start; at < clause->text.end; at++)
        if (is_word(clause->file->text.ptr[at]) && !word_at(clause, at) &&
            clause_at(clause->file, at) != clause)
            return NULL;
    return clause->words.items +
           (clause->extends && str_eq(clause->words.items->variable, clause->name));
}

/* Whether the statement adds these words to its variable or to the build, and does nothing else. */
static bool only_appends(const struct clause *clause, const struct word *first,
                         const struct word *last)
{
    const bool adds_to_build =
        clause->role == ROLE_CALL &&
        str_among(clause->name, "include_directories link_directories link_libraries "
                                "add_definitions add_compile_options");

    return clause->removable && last == &LAST(clause->words) &&
           first == (adds_to_build ? clause->words.items : first_appended(clause));
}

bool item_removal(const struct item *item, struct range *removal)
{
    const bool apart = item->clause != item->value_clause;

    *removal = (struct range){item->clause->statement.start, item->value_clause->statement.end};
    if (apart)
        return only_appends(item->clause, item->word, item->word) &&
               only_appends(item->value_clause, item->value_word, item->value_word);
    if (only_appends(item->clause, item->word, item->value_word))
        return true;
    *removal = item->text;
    return !item->word->fixed && !item->value_word->fixed;
}
