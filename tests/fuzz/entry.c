/* libFuzzer's way in. FUZZ_TARGET names the check. */
#include "checks.h"

#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const char *target = getenv("FUZZ_TARGET");
    const char *fault = run_check(target ? target : "", (struct str){(const char *)data, size});

    if (fault) {
        fprintf(stderr, "fault: %s\n", fault);
        abort();
    }
    return 0;
}
