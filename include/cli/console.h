/* console.h - the sink that writes to stderr. */
#pragma once

#include "base/sink.h"

struct sink *console(void);
/* From now on, as a bar that is redrawn in place. */
void console_show_progress(void);
/* From now on, each message is shown once, as later plans of one run repeat those of the first. */
void console_skip_repeats(void);
