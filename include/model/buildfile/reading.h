/* reading.h - what the reader of each language builds its model with. */
#pragma once

#include "model/buildfile/model.h"
#include "syntax/lex/references.h"
#include "syntax/script/shell.h"

enum { CLAUSE_DEPTH_LIMIT = 60 };

struct reader {
    struct arena *arena;
    struct build_file *file;
    const struct tokens *tokens;
    const struct choice *choice;
    struct range statement;
    struct str command, target;
    struct str function; /* in Make: the variable whose $(1) is meant */
    unsigned depth;
};

static inline struct range range_of(const struct reader *r, struct str part)
{
    const uint32_t start = (uint32_t)(part.ptr - r->file->text.ptr);

    return (struct range){start, start + (uint32_t)part.len};
}

/* The text of the tokens from `start` to before `end`. */
struct str text_of_tokens(const struct reader *r, size_t start, size_t end);
/* The letters, digits and underscores that the text starts with. */
struct str leading_name(struct str text);
void start_statement(struct reader *r, struct str text);
/* `text` is a slice of the file's. It gets no words yet. */
struct clause *add_clause(struct reader *r, struct clause *parent, enum role role, struct str name,
                          struct str text);
/* The same, with its words, in any language but Python. */
struct clause *read_clause(struct reader *r, struct clause *parent, enum role role, struct str name,
                           struct str text);
void read_words(struct reader *r, struct clause *clause, struct str text);
void add_use(struct reader *r, struct clause *clause, struct str name, struct str form,
             struct str where);
/* The name under which the calls of a CMake command or a shell function are its uses. */
struct str call_key(struct arena *arena, struct str name);
void add_call(struct reader *r, struct clause *clause, struct str name);
void note_indexed(struct reader *r, struct str variable);
/* The word, and any option that it is the value of, with @ for its part `hole`. */
struct str form_of(struct reader *r, const struct clause *clause, struct str word, struct str hole);
/* A printf or format string with @ for each placeholder. */
struct str form_of_format(struct arena *arena, struct str format);

/* An if; its next branch, which without a condition is the else; and its end. */
struct choice *open_choice(struct reader *r, struct str condition);
void next_choice(struct reader *r, struct str condition);
void close_choice(struct reader *r);
/* The same for an if whose heads and end are statements: each is the reader's at that time. */
void open_branch(struct reader *r, struct str condition);
void next_branch(struct reader *r, struct str condition);
void close_branch(struct reader *r);
/* What follows an if whose one branch returns. */
void open_rest(struct reader *r, const struct choice *returning);
void open_function(struct reader *r, struct str key);

void read_make(struct reader *r);
/* `inner` stands in $( ), in a word of `clause` whose form that is. */
void read_make_reference(struct reader *r, struct clause *clause, struct str inner,
                         struct str form);
void read_cmake(struct reader *r);
void read_python(struct reader *r);
void read_script(struct reader *r);
/* `around` takes what they print, and may be NULL. */
void read_command_line(struct reader *r, struct clause *around, struct str line);
/* The test for an arm of a case; none for the arm that takes all. */
struct str test_of_arm(struct arena *arena, struct str subject, const shell_words *patterns);
/* Those of the macro that a command ends in. False if they are to be read as plain commands. */
bool read_m4_arguments(struct reader *r, struct clause *around, const struct shell *node);
