/* pages.h - blocks of one size, for arenas. They are cut from huge pages where the kernel has them,
 * since a fault for each small page takes a tenth of a run. Any thread may give one back. */
#pragma once

enum { PAGES_SIZE = 64 * 1024 };

void *pages_take(void); /* or NULL, when memory is out */
void pages_give_back(void *block);
