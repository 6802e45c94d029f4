/* answers.h - libclang's answers, kept from one run to the next.
 *
 * They lie in the user's own cache folder, so that a plain check leaves nothing in the tree. One
 * holds under the same terms as a compiler's verdict: see project/units/header_search.h. Any thread
 * may get and put. */
#pragma once

#include "model/clang/sema.h"

/* cushift's own, under XDG_CACHE_HOME or HOME. NULL if neither is set. */
const char *user_cache_folder(void);
/* Chooses the cache. One that keeps nothing on disk stays in use. */
void answers_open(struct sema *sema);
/* `key` is the request as encoded without a preamble. The answers are a lasting copy. */
bool answers_get(const struct sema *sema, const struct unit *unit, struct str key,
                 struct str *answers);
void answers_put(const struct sema *sema, const struct unit *unit, struct str key,
                 const strings *reads, struct str answers);
/* Removes what no run has written for a month. */
void answers_prune(const struct sema *sema);
