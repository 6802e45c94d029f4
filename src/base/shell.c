#include "base/shell.h"

static void add_escaped(struct buf *word, char c, char quote)
{
    if (quote && !is_one_of(c, "\"\\$`\n"))
        buf_addc(word, '\\');
    if (c != '\n')
        buf_addc(word, c);
}

bool shell_split(struct arena *arena, struct str line, strings *words)
{
    struct buf word = {.arena = arena};
    bool started = false;
    char quote = 0;

    for (size_t i = 0; i < line.len; i++) {
        char c = line.ptr[i];

        if (!quote && (is_space(c) || !c)) {
            if (started)
                PUSH(arena, *words, buf_str(&word).ptr);
            word = (struct buf){.arena = arena};
            started = false;
        } else if (c == '\\' && quote != '\'' && i + 1 < line.len) {
            add_escaped(&word, line.ptr[++i], quote);
            started |= word.len > 0;
        } else {
            if (quote ? c == quote : c == '"' || c == '\'')
                quote = (char)(quote ? '\0' : c);
            else
                buf_addc(&word, c);
            started = true;
        }
    }
    if (started)
        PUSH(arena, *words, buf_str(&word).ptr);
    return !quote;
}

static void add_quoted(struct buf *out, const char *word)
{
    const char *c = word;

    while (is_word(*c) || is_one_of(*c, "-+=/.,:@%"))
        c++;
    if (*word && !*c) {
        buf_adds(out, word);
        return;
    }
    buf_addc(out, '\'');
    for (c = word; *c; c++)
        if (*c == '\'')
            buf_adds(out, "'\\''");
        else
            buf_addc(out, *c);
    buf_addc(out, '\'');
}

const char *shell_join(struct arena *arena, const strings *words)
{
    struct buf out = {.arena = arena};

    EACH (word, *words) {
        buf_adds(&out, word == words->items ? "" : " ");
        add_quoted(&out, *word);
    }
    return buf_str(&out).ptr;
}

const char *shell_quote(struct arena *arena, const char *word)
{
    return shell_join(arena, &(strings){&word, 1, 1});
}
