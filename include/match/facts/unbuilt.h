/* unbuilt.h - places that no build of the project is seen to compile. */
#pragma once

#include "match/evaluate.h"

/* Whether it stands under a switch of the project's own that is off, and offered nowhere. */
bool needs_idle_switch(struct evaluation *e, struct source *source, size_t offset);
/* Whether it does not, and its file is built; see model/buildfile/sources.h. */
bool place_is_built(struct evaluation *e, const struct capture *place);
