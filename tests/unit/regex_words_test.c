#include "base/regex_syntax.h"
#include "rules/pattern/regex_words.h"
#include "unit.h"

static const char *shown(const char *regex)
{
    const word_choices all = words_of_regex(lasting(), regex);
    strings choices = {0};

    EACH (choice, all) {
        strings words = {0};

        EACH (word, *choice)
            strings_add_new(lasting(), &words, word->ptr);
        PUSH(lasting(), choices, strings_join(lasting(), &words, "|"));
    }
    return strings_join(lasting(), &choices, " & ");
}

static void words_are_derived(void **state)
{
    static const char *const rows[][2] = {
        {"\\bcudaFree\\b", "cudaFree"},
        {"cudaFree", "*cudaFree*"},
        {"\\btexture\\s*<", "texture"},
        {"\\bnppi\\w+\\(", "nppi*"},
        {"\\b(?:alpha|beta\\w*)\\b", "alpha|beta*"},
        {"\\b(?:alpha|beta\\.\\w+)\\s+x", "alpha|beta"},
        {"\\bshfl(?:_up)?\\(", "shfl|shfl_up"},
        {"(?<![\\w.])(?<NAME>long_name) = \\d+; other$", "long_name & other"},
        {"(?x) \\b one \\s+ # a comment\n three \\b", "three & one"},
        {"\\bitems?\\b", "item|items"},
        {"(?xn) \\b one_ two \\b", "one_two"},
        {"\\b(?x: one )two three\\b", "onetwo & three"},
        {"\\b(?i:project)\\(CUDA\\b", "CUDA"},
        {"\\boperator\\+(?=\\((?:const )?half\\b)", "operator & half"},
        {"(?<Q>['\"])archive\\k<Q> (a)\\1\\bcub\\b", "archive* & cub"},
        {"#define ACME_\\w+", "ACME_*"},
        {"\\blong_name\\(cuda\\w+", "long_name"},
        {"/include\\w*", ""},
        {"(?i)\\bword\\b", ""},
        {"\\bword\\b|.", ""},
        {"(?:\\bword\\b)?x", ""},
        {"(?!\\bword\\b)x", ""},
    };

    (void)state;
    for (size_t i = 0; i < COUNT(rows); i++)
        assert_string_equal(shown(rows[i][0]), rows[i][1]);
}

static unsigned draw(unsigned *seed, size_t count)
{
    *seed = *seed * 1103515245 + 12345;
    return (*seed >> 16) % (unsigned)count;
}

static const char *random_regex(unsigned *seed, unsigned depth)
{
    static const char *const atoms[] = {"abc", "abc",     "xyz",         "c",    " ",    "\\b",
                                        "\\s", "\\w",     "-",           ".",    "[ -]", "[ax]",
                                        "^",   "(?!\\w)", "(?<![\\w-])", "(?=x)"};
    static const char *const openings[] = {"?:", "?:", "?:", "?=", "?i:", "?x:"};
    static const char *const quantifiers[] = {"", "", "", "", "?", "*", "+", "{2}", "{0,2}"};
    struct buf out = {.arena = lasting()};

    for (unsigned left = 1 + draw(seed, 4); left; left--) {
        if (depth < 2 && !draw(seed, 4))
            buf_printf(&out, "(%s%s|%s)", openings[draw(seed, COUNT(openings))],
                       random_regex(seed, depth + 1), random_regex(seed, depth + 1));
        else
            buf_adds(&out, atoms[draw(seed, COUNT(atoms))]);
        buf_adds(&out, quantifiers[draw(seed, COUNT(quantifiers))]);
    }
    return buf_str(&out).ptr;
}

static bool holds_one_of(struct str text, const word_choice *choice)
{
    EACH (word, *choice) {
        const bool open_start = str_starts(*word, "*"), open_end = str_ends(*word, "*");
        const struct str bare = str_slice(*word, open_start, word->len - open_end);

        for (size_t at = 0; at + bare.len <= text.len; at++)
            if (str_eq(str_slice(text, at, at + bare.len), bare) &&
                (open_start || !at || !is_word(text.ptr[at - 1])) &&
                (open_end || !is_word(text.ptr[at + bare.len])))
                return true;
    }
    return false;
}

static void no_match_is_lost(void **state)
{
    static const char *const parts[] = {"abc", "ABC", "xyz", "c", " ", "-", "a", "\n"};
    unsigned seed = 1, demands_met = 0;

    (void)state;
    for (unsigned round = 0; round < 4000; round++) {
        const char *pattern = random_regex(&seed, 0);
        struct regex *regex = regex_new(pattern);

        if (!regex_check(regex, &(struct error){0}))
            continue;
        const word_choices all = words_of_regex(lasting(), pattern);
        for (unsigned i = 0; all.count && i < 100; i++) {
            struct buf text = {.arena = lasting()};

            for (unsigned left = 1 + draw(&seed, 6); left; left--)
                buf_adds(&text, parts[draw(&seed, COUNT(parts))]);
            if (!regex_test(regex, buf_str(&text)))
                continue;
            EACH (choice, all)
                if (!holds_one_of(buf_str(&text), choice))
                    fail_msg("'%s' matches '%s', which lacks %s", pattern, text.ptr,
                             shown(pattern));
            demands_met++;
        }
    }
    assert_true(demands_met > 1000);
}

static void only_a_delimited_group_takes_a_whole_word(void **state)
{
    static const char *const others[] = {
        "(?<N>\\w++)",     "\\b(?<N>\\w+)_v2",       "\\\\b(?<N>\\w++)",
        "\\b(?<NN>\\w++)", "\\b(?<N>\\w++)|(?<N>x)", "\\b(?<N>\\w++)|(?P<N>x)",
    };

    (void)state;
    assert_true(group_takes_whole_word("(?!__)\\b(?<N>\\w++)\\(", S("N")));
    for (size_t i = 0; i < COUNT(others); i++)
        assert_false(group_takes_whole_word(others[i], S("N")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(words_are_derived),
                                       cmocka_unit_test(only_a_delimited_group_takes_a_whole_word),
                                       cmocka_unit_test(no_match_is_lost)};

    return cmocka_run_group_tests(tests, NULL, NULL);
}
