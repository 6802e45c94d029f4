#include "base/fs.h"
#include "checks.h"
#include "match/search/uncommented.h"
#include "syntax/lex/c_text.h"
#include "syntax/lex/lexer.h"
#include "syntax/lex/lines.h"
#include "syntax/lex/outline.h"
#include "syntax/lex/words.h"

static bool is_gap(struct str text, size_t at, size_t end)
{
    while (at < end && (is_space(text.ptr[at]) || !text.ptr[at] || c_skip_splices(text, at) > at))
        at = MAX(c_skip_splices(text, at), at + 1);
    return at == end;
}

static const char *check_rejoining(const struct tokens *tokens)
{
    const struct range *comment = tokens->comments.items;
    size_t at = bom_length(tokens->text), comments_left = tokens->comments.count;

    for (size_t i = 1; i < tokens->count; i++) {
        const struct token *token = &tokens->items[i];

        for (; comments_left && comment->start < token->start; comments_left--) {
            if (!is_gap(tokens->text, at, comment->start) || comment->end <= comment->start)
                return "text is lost before a comment";
            at = comment++->end;
        }
        if (!is_gap(tokens->text, at, token->start) || token->end < token->start)
            return "text is lost before a token";
        if ((token->end == token->start) != (token->kind == TOKEN_EDGE || token->kind == TOKEN_END))
            return "a token is empty";
        /* Several branches of an #if may close one bracket, whose partner is then the last. */
        if (token->parent >= i || (token->partner && tokens->items[token->partner].partner < i))
            return "brackets do not pair up";
        at = token->end;
    }
    return comments_left ? "a comment lies past the end" : NULL;
}

static void add_words(struct dictionary *dictionary, enum word_place place, struct str text)
{
    for (struct str word; next_word(&text, &word);)
        dictionary_add(dictionary, place, word);
}

/* Otherwise a rule would skip the file in silence. */
static const char *check_prefilter(const struct tokens *tokens)
{
    struct dictionary *dictionary = NEW(lasting(), struct dictionary);

    for (size_t i = 1; i < tokens->count; i++)
        if (token_kind(tokens, i) == TOKEN_NAME &&
            tokens->items[i - 1].end < tokens->items[i].start)
            add_words(dictionary, IN_CODE, token_text(tokens, i));
    EACH (comment, tokens->comments)
        add_words(dictionary, IN_COMMENTS, str_slice(tokens->text, comment->start, comment->end));
    const struct word_set *apart = dictionary_scan(lasting(), dictionary, tokens->text,
                                                   &tokens->comments),
                          *together = dictionary_scan(lasting(), dictionary, tokens->text, NULL);
    return apart->everything ||
                   (apart->count == dictionary->count && together->count == apart->count)
               ? NULL
               : "the word scan misses a word";
}

/* The standard leaves quotes, backslashes and comments in an include's path undefined. Nor does
 * the quick scan look back across a splice to tell a digit separator. */
static bool is_beyond_the_scan(const struct tokens *tokens, size_t at)
{
    const struct str text = token_text(tokens, at);

    if (tokens->items[at].spliced)
        return str_has(tokens->text, '\'');
    return (token_among(tokens, at - 1, "include include_next import") ||
            (token_is(tokens, at - 1, "(") && token_is(tokens, at - 2, "__has_include"))) &&
           (str_has(text, '*') || str_has(text, '\\') || str_has(text, '\'') ||
            str_find(text, S("//")) != NOT_FOUND || (*text.ptr == '<' && str_has(text, '"')));
}

static const char *check_walk(const struct tokens *tokens)
{
    struct c_walk walk = {.text = tokens->text, .arena = lasting()};
    struct range directive;

    for (size_t i = 1; i < tokens->count; i++)
        if (is_beyond_the_scan(tokens, i))
            return NULL;
    EACH (token, *tokens)
        if (token->kind == TOKEN_DIRECTIVE) {
            if (!c_next_directive(&walk, &directive) || directive.start != token->start)
                return "the directive scan and the lexer disagree on a start";
            if (directive.end < tokens->items[token->partner].end)
                return "the directive scan and the lexer disagree on an end";
        }
    if (c_next_directive(&walk, &directive))
        return "the lexer misses a directive";
    EACH (token, *tokens)
        for (size_t at = token->start; token->kind == TOKEN_STRING && at < token->end; at++)
            if (tokens->text.ptr[token->start] != '<' && !may_be_in_literal(&walk.literals, at))
                return "the directive scan misses a string";
    return walk.comments.count == tokens->comments.count &&
                   (!walk.comments.count || memcmp(walk.comments.items, tokens->comments.items,
                                                   walk.comments.count * sizeof directive) == 0)
               ? NULL
               : "the directive scan and the lexer disagree on a comment";
}

static const char *check_uncommented(const struct tokens *tokens)
{
    const struct str text = tokens->text;
    const struct uncommented view = uncomment(lasting(), text, &tokens->comments, true);
    size_t code = 0;

    for (size_t at = 0; at < text.len; at++) {
        if (is_space(text.ptr[at]) || ranges_hold(&tokens->comments, at))
            continue;
        const size_t shown = offset_in_view(&view, at);
        if (view.text.ptr[shown] != text.ptr[at] || offset_in_source(&view, shown) != at ||
            offset_in_source(&view, shown + 1) != at + 1)
            return "a regex sees code at the wrong place";
        code++;
    }
    for (size_t at = 0; at < view.text.len; at++)
        code -= !is_space(view.text.ptr[at]);
    return code ? "a regex sees a comment" : NULL;
}

static const char *check_outline(struct str text)
{
    const struct outline *outline = outline_of(lasting(), text);

    EACH (branch, outline->branches)
        if (branch->keyword > branch->condition || branch->condition > branch->body ||
            branch->body > branch->end)
            return "the parts of a branch are out of order";
    EACH (include, outline->includes)
        if (branch_at(outline, include->start) != include->branch)
            return "an include is in the wrong branch";
    return NULL;
}

static const char *check_positions(const struct tokens *tokens)
{
    struct line_counter counter = {.text = tokens->text};
    size_t line = 1, start = bom_length(tokens->text), at = 0;

    for (size_t i = 1; i < tokens->count; i++) {
        for (; at < tokens->items[i].start; at++)
            if (tokens->text.ptr[at] == '\n') {
                line++;
                start = at + 1;
            }
        const struct position position = position_of(&counter, at);
        if (position.line != line || position.column != at - start + 1)
            return "a position is wrong";
    }
    return NULL;
}

static struct str as_on_windows(struct str text)
{
    struct buf out = {.arena = lasting()};

    for (size_t i = 0; i < text.len; i++)
        buf_add(&out, text.ptr[i] == '\n' ? S("\r\n") : str_slice(text, i, i + 1));
    return buf_str(&out);
}

static const char *check_windows_twin(const struct tokens *tokens)
{
    struct buf text = {.arena = lasting()};

    if (str_has(tokens->text, '\r') || bom_length(tokens->text))
        return NULL;
    buf_add(&text, S("\xef\xbb\xbf"));
    buf_add(&text, as_on_windows(tokens->text));
    const struct tokens twin =
        lex(lasting(), tokens->language, fs_padded(lasting(), buf_str(&text)));
    if (!twin.problem != !tokens->problem)
        return "CRLF and a BOM change whether the text is understood";
    if (twin.count != tokens->count || twin.comments.count != tokens->comments.count)
        return "CRLF and a BOM change the number of tokens";
    for (size_t i = 0; i < twin.count; i++)
        if (token_kind(&twin, i) != token_kind(tokens, i) ||
            !str_eq(token_text(&twin, i), as_on_windows(token_text(tokens, i))))
            return "CRLF and a BOM change a token";
    return NULL;
}

static const char *check_python_comments(const struct tokens *tokens)
{
    const ranges skimmed = python_comments(lasting(), tokens->language, tokens->text);

    return skimmed.count == tokens->comments.count &&
                   (!skimmed.count || memcmp(skimmed.items, tokens->comments.items,
                                             skimmed.count * sizeof *skimmed.items) == 0)
               ? NULL
               : "the skim and the lexer disagree on Python's comments";
}

const char *check_lexers(struct str input)
{
    const struct str text = fs_padded(lasting(), input);
    const char *fault = check_outline(text);

    for (enum language language = 0; !fault && language < LANGUAGE_BY_CONTENT; language++) {
        if (language == LANGUAGE_TEXT || language == LANGUAGE_ANY_PYTHON)
            continue;
        const struct tokens tokens = lex(lasting(), language, text);

        fault = check_rejoining(&tokens);
        fault = fault ? fault : check_windows_twin(&tokens);
        if (has_python_syntax(language))
            fault = fault ? fault : check_python_comments(&tokens);
        if (language == LANGUAGE_CUDA && !tokens.problem) {
            fault = fault ? fault : check_prefilter(&tokens);
            fault = fault ? fault : check_walk(&tokens);
            fault = fault ? fault : check_uncommented(&tokens);
            fault = fault ? fault : check_positions(&tokens);
        }
    }
    return fault;
}
