/* pasting.h - arguments that a macro makes part of another name. */
#pragma once

#include "match/search/source.h"

/* Whether it is one token of an argument, which a macro of the project pastes, or hands to one that
 * does. The second is harmless where it stays a macro of the same value, since it is expanded on
 * the way. */
bool is_pasted_argument(const struct capture *place, bool stays_a_macro);
