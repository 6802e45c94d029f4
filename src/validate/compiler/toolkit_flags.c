/* A database names the headers of the toolkit that it was made with, which need not be the one that
 * is to judge the result. */
#include "base/fs.h"
#include "base/path.h"
#include "project/units/flags.h"
#include "validate/compiler/check.h"

static bool is_toolkit_folder(const struct run *run, const struct unit *unit,
                              const struct flag *flag)
{
    if (unit->origin != UNIT_FROM_DATABASE || flag->role != FLAG_FOLDER)
        return false;
    const char *folder =
        fs_real_path(lasting(), path_resolve(lasting(), unit->folder, flag->value));
    if (folder && same(path_name(folder), "cccl"))
        folder = path_folder(lasting(), folder);
    return folder && !path_below(run->plan->tree->root, folder) &&
           fs_is_file(path_join(lasting(), folder, "cuda_runtime_api.h"));
}

bool names_a_toolkit(const struct run *run, const struct unit *unit)
{
    const flags list = flags_read(lasting(), &unit->args);

    EACH (flag, list)
        if (is_toolkit_folder(run, unit, flag))
            return true;
    return false;
}

strings args_for_toolkit(const struct run *run, const struct unit *unit,
                         const struct toolkit *toolkit)
{
    const flags list = flags_read(lasting(), &unit->args);
    strings args = {0};
    bool replaced = false;

    if (!unit->host_compiler.count)
        strings_add_all(lasting(), &args, &toolkit->args);
    EACH (flag, list) {
        if (!toolkit->version || !is_toolkit_folder(run, unit, flag)) {
            strings_add_all(lasting(), &args, &flag->words);
        } else if (!replaced) {
            EACH (folder, toolkit->include_folders) {
                PUSH(lasting(), args, flag->clang);
                PUSH(lasting(), args, *folder);
            }
            replaced = true;
        }
    }
    return args;
}
