/* tree.h - the user's files: which there are, and their text.
 *
 * A file is known by its real path, so one reached by two paths is one file. Text is read again
 * whenever it is needed, which keeps memory flat; a hash tells when it has changed meanwhile.
 * Everything here lasts as long as the plan, and may be called from any thread. */
#pragma once

#include "base/error.h"
#include "base/map.h"
#include "syntax/lex/language.h"
#include "syntax/lex/outline.h"
#include "syntax/lex/words.h"

#include <pthread.h>
#include <stdatomic.h>

struct file;
typedef LIST(struct file *) files;

struct file {
    const char *path;
    const char *name; /* relative to the tree's root; the whole path for a file outside it */
    size_t id;
    uint64_t endings; /* of the name; see path_endings */
    _Atomic enum language language;
    enum dialect dialect;  /* by its name */
    bool outside;          /* reached through a link that leaves the tree */
    bool target;           /* rules are applied to it */
    bool named;            /* it was asked for by name */
    bool indexed;          /* it is in tree_files */
    bool is_new;           /* a fix creates it */
    bool has_command;      /* a build, or its database, compiles it */
    bool overlaid;         /* `overlay` stands in for what is on disk */
    atomic_bool read_once; /* see file_is_read_once */
    atomic_bool may_stop;  /* see file_may_stop */
    struct str overlay;
    const struct str *_Atomic kept; /* see tree_keep_texts */
    const char *saved_at;           /* where its old text lies once a fix has been written */
    _Atomic uint64_t hash;          /* of the text as first read */
    const struct macro_notes *_Atomic defined; /* see file_may_define */
    struct outline *_Atomic outline;
    const include_list *_Atomic includes;
    const struct skim *_Atomic skim;      /* see file_keep_skim; without its definitions */
    const struct word_set *_Atomic words; /* those of the tree's dictionary */
    const struct word_signature *_Atomic other_words; /* see file_may_hold */
    const struct map *_Atomic macros;                 /* these four are the symbol index's */
    const struct undeclared *_Atomic undeclared;
    const struct file_summary *_Atomic summary;
    const char *_Atomic redirects;
    struct links *_Atomic links; /* see graph.h */
    files includers;
};

/* A symbolic link in the tree. */
struct symlink {
    const char *path, *real;
    struct file *file; /* NULL when it leads to a folder */
    bool dangles;
};

struct unreadable_folder {
    const char *path;
    int cause;
};

/* A folder of a repository that git failed to list, and whose files were taken from the disk. */
struct unlisted_folder {
    const char *path, *reason;
};

/* What is_installed_header, in graph.h, has found out. */
struct installed_headers {
    pthread_mutex_t lock;
    strings system_folders;
    struct map answers[2];
};

struct tree {
    const char *root, *cwd;
    strings search_folders; /* every -I that some command has */
    strings toolkit_folders;
    struct installed_headers *installed;
    const struct dictionary *dictionary; /* the words to note of each file; or NULL */
    pthread_mutex_t lock, index_lock;
    struct map by_path, by_name;
    struct map on_disk; /* whether anything lies at a path where an include was looked for */
    files all, targets;
    LIST(struct symlink) symlinks;
    LIST(struct unreadable_folder) unreadable;
    LIST(struct unlisted_folder) unlisted;
    struct map reported; /* the links and folders that the user has been told of */
    atomic_size_t file_count;
    struct kept_texts *kept; /* or NULL */
    atomic_size_t next_to_link;
    atomic_bool listed, linked;
    bool is_being_built;     /* the run has the project's own build as its judge */
    atomic_bool passed_over; /* the user has been told that a pack leaves some of it out */
};

/* The temporary files of a write are named like this, and are no part of the tree. */
#define SIBLING_START ".cushift-"
#define SIBLING_END ".tmp"
bool is_sibling_name(const char *name);
/* Such as third_party. */
bool is_vendor_folder_name(struct str name);
/* What follows the first such folder in a path; or nothing. */
struct str vendored_part(struct str path);
bool is_vendored_file(const struct file *file);

struct tree *tree_open(const char *root, const char *cwd);
/* An absolute path with the links in it followed as far as it exists, as for an unsaved buffer. */
const char *real_path_so_far(struct arena *arena, const char *path);
/* The file at a real, absolute path, which need not exist. */
struct file *tree_file(struct tree *tree, const char *path);
/* Every file that git does not ignore, by path. */
const files *tree_files(struct tree *tree);
/* Those of them with this last path component, by path; NULL for none. */
const files *tree_files_named(struct tree *tree, const char *name);
/* The file that has been seen at this path, or through a link there; or NULL. */
struct file *tree_lookup(struct tree *tree, const char *path);

struct exclusions {
    strings globs;
    const char *base; /* what the globs are relative to */
};

typedef LIST(struct exclusions) exclusion_sets;

bool is_excluded(const exclusion_sets *sets, const char *path);
/* Makes a file a target, or all files below a folder that are not excluded. */
bool tree_add_target(struct tree *tree, const char *path, const exclusion_sets *excluded,
                     bool exclude_named, struct error *err);
void tree_sort_targets(struct tree *tree);
/* Takes the targets for all files, unless the tree is listed already. An include is then only
 * found beside its includer. For a first answer that costs the same in any tree. */
void tree_narrow_to_targets(struct tree *tree);

/* Opening a small file costs more than keeping it. While this is on, some megabytes of them are
 * read only once, and so a change on disk goes unnoticed. */
void tree_keep_texts(struct tree *tree, bool on);
/* Most sources are needed once, so file_read keeps one only from its second reading. */
void file_keep(const struct tree *tree, struct file *file, struct str text);
/* The same for the skim of a source that will be read again, within a limit of its own. */
void file_keep_skim(const struct tree *tree, struct file *file, const struct skim *skim);

/* The path to print: relative to the working directory. */
const char *file_label(const struct tree *tree, const struct file *file);
void file_overlay(struct file *file, struct str text);
/* The text is padded as by fs_read. Settles LANGUAGE_BY_CONTENT. Fails when the file cannot be
 * read or is no longer what it was when first read. */
bool file_read(const struct tree *tree, struct file *file, struct arena *arena, struct str *text,
               struct error *err);
enum language file_language(const struct tree *tree, struct file *file);
/* These three are empty for a file that cannot be read. Pass the text if it is at hand, or NULL.
 * Whichever read finds the includes notes the words too, so that most files are read once. */
const struct word_set *file_words(const struct tree *tree, struct file *file,
                                  const struct str *text);
const include_list *file_includes(const struct tree *tree, struct file *file,
                                  const struct str *text);
const struct outline *file_outline(const struct tree *tree, struct file *file,
                                   const struct str *text);
/* Notes the words and includes from a skim that the caller needs too. */
void file_note_skim(const struct tree *tree, struct file *file, struct str text,
                    const struct skim *skim);
/* False only if the word is nowhere in the code of this file of C, C++ or CUDA. Where the notes
 * cannot tell, the first question reads the file once more. */
bool file_may_hold(const struct tree *tree, struct file *file, struct str word);
/* False only if it has no #define or #undef of this name. */
bool file_may_define(const struct tree *tree, struct file *file, struct str macro);
/* Whether one of its outermost branches starts with #error. */
bool file_may_stop(const struct tree *tree, struct file *file);
/* Whether it has an include guard or `#pragma once`. */
bool file_is_read_once(const struct tree *tree, struct file *file);

/* A key for maps of files. */
static inline struct str file_key(const struct file *file)
{
    return (struct str){(const char *)&file->id, sizeof file->id};
}

void files_sort(files *list);
