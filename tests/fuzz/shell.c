#include "base/shell.h"
#include "checks.h"

const char *check_shell(struct str input)
{
    strings words = {0}, again = {0};

    shell_split(lasting(), input, &words);
    if (!shell_split(lasting(), str_of(shell_join(lasting(), &words)), &again))
        return "a joined line leaves a quote open";
    if (again.count != words.count)
        return "a joined line splits into another number of words";
    for (size_t i = 0; i < words.count; i++)
        if (!same(words.items[i], again.items[i]))
            return "a joined line splits into other words";
    return NULL;
}
