/* The quick searches for words, at the edges of the blocks that they read at once. */
#include "unit.h"

#include "base/fs.h"
#include "base/lifetime.h"
#include "syntax/lex/distinct_words.h"
#include "syntax/lex/words.h"

enum { LONGEST = 140 };

static struct str repeated(char c, size_t len)
{
    return (struct str){memset(arena_alloc(lasting(), len + 1), c, len), len};
}

static void finds_a_word_of_any_length_at_any_offset(void **state)
{
    struct dictionary *dictionary = NEW(lasting(), struct dictionary);

    (void)state;
    for (size_t len = 1; len <= LONGEST; len++)
        dictionary_add(dictionary, IN_CODE, repeated('w', len));
    for (size_t len = 1; len <= LONGEST; len++)
        for (size_t offset = 0; offset <= LONGEST; offset++) {
            struct arena scratch = {0};
            const struct str word = repeated('w', len),
                             text = fs_padded(&scratch, str_of(format(&scratch, "%*s%s",
                                                                      (int)offset, "", word.ptr)));
            const struct word_set *found = dictionary_scan(&scratch, dictionary, text, NULL);

            assert_int_equal(found->count, 1);
            assert_int_equal(found->numbers[0], len - 1);
            assert_true(signature_has_word(signature_of_words(&scratch, text), word));
            arena_release(&scratch);
        }
}

static void finds_both_of_two_words_with_one_hash(void **state)
{
#define ONE "a_long_word_that_has_one_letter_of_its_own"
#define OTHER "a_long_work_that_has_one_letter_of_its_own"
    struct dictionary *dictionary = NEW(lasting(), struct dictionary);
    const struct str text = fs_padded(lasting(), S(ONE " " ONE " " OTHER));

    (void)state;
    assert_int_equal(word_hash(S(ONE)), word_hash(S(OTHER)));
    dictionary_add(dictionary, IN_CODE, S("so"));
    dictionary_add(dictionary, IN_CODE, S(ONE));
    dictionary_add(dictionary, IN_CODE, S(OTHER));
    assert_int_equal(dictionary_scan(lasting(), dictionary, text, NULL)->count, 2);
}

static void no_bytes_of_a_short_word_cancel_each_other_in_its_hash(void **state)
{
    enum { LEN = 24, LETTERS = 26 };

    (void)state;
    for (size_t one = 0; one < LEN; one++)
        for (size_t other = 0; other < one; other++) {
            struct arena scratch = {0};
            struct map seen = {0};
            char word[] = "kernel_1_blocks1_threads";

            for (int i = 0; i < LETTERS * LETTERS; i++) {
                word[one] = (char)('a' + i / LETTERS);
                word[other] = (char)('a' + i % LETTERS);
                const uint64_t hash = word_hash((struct str){word, LEN});
                assert_true(
                    map_add(&scratch, &seen,
                            str_copy(&scratch, (struct str){(const char *)&hash, sizeof hash})));
            }
            arena_release(&scratch);
        }
}

static void finds_each_word_of_a_long_text(void **state)
{
    enum { WORDS = 5000 };
    struct dictionary *dictionary = NEW(lasting(), struct dictionary);
    struct buf text = {.arena = lasting()};

    (void)state;
    for (int i = 0; i < WORDS; i++) {
        const char *word = format(lasting(), "%s%x", repeated('w', (size_t)i % 29).ptr, i);

        dictionary_add(dictionary, IN_CODE, str_of(word));
        buf_printf(&text, "%s%*s- ", word, i % 3, "");
    }
    assert_int_equal(
        dictionary_scan(lasting(), dictionary, fs_padded(lasting(), buf_str(&text)), NULL)->count,
        WORDS);
}

static void signs_the_words_of_the_code_alone(void **state)
{
    struct dictionary *dictionary = NEW(lasting(), struct dictionary);
    const struct str text = fs_padded(lasting(), S("first /* remark */ sec\\\nond"));

    (void)state;
    dictionary->signs = true;
    dictionary_add(dictionary, IN_CODE, S("so"));
    const struct word_signature *signature =
        dictionary_scan(lasting(), dictionary, text, &(ranges){&(struct range){6, 18}, 1, 1})
            ->signature;
    assert_true(signature_has_word(signature, S("first")));
    assert_true(signature_has_word(signature, S("second")));
    assert_false(signature_has_word(signature, S("remark")));
}

static void a_list_has_its_whole_words_and_no_others(void **state)
{
    struct word_list *list = WORD_LIST("if else for while do switch return break >>= , @");

    (void)state;
    for (struct str rest = list->text, word; str_next(&rest, ' ', &word);)
        assert_true(word_list_has(list, word) && str_listed(word, list->text));
    for (struct str rest = S("|i|f|els|lse|turn|if else|>>|>=|breaks| "), word;
         str_next(&rest, '|', &word);)
        assert_false(word_list_has(list, word) || str_listed(word, list->text));
    assert_true(str_among(S("b"), "a b"));
    assert_false(str_among(S("b"), "ab"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(finds_a_word_of_any_length_at_any_offset),
        cmocka_unit_test(finds_both_of_two_words_with_one_hash),
        cmocka_unit_test(no_bytes_of_a_short_word_cancel_each_other_in_its_hash),
        cmocka_unit_test(finds_each_word_of_a_long_text),
        cmocka_unit_test(signs_the_words_of_the_code_alone),
        cmocka_unit_test(a_list_has_its_whole_words_and_no_others),
    };

    return cmocka_run_group_tests(tests, NULL, NULL);
}
