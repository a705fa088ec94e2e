/* gpurtc cache. */
#include "cli/cli.h"

#include <stdio.h>
#include <string.h>

static void print_size(const char *label, uint64_t size)
{
    printf("%-8s %llu bytes (%.1f MiB)\n", label, (unsigned long long)size,
           (double)size / (1 << 20));
}

exit_code cache_command(const command_line *line)
{
    const char *action = line->operand_count == 1 ? line->operands[0] : "";
    gpurtc_status status = GPURTC_OK;
    if (strcmp(action, "trim") == 0)
        status = gpurtc_cache_trim(NULL);
    else if (strcmp(action, "clear") == 0)
        status = gpurtc_cache_clear(NULL);
    else if (strcmp(action, "stats") != 0)
        return fail(EXIT_USAGE, "cache needs one of stats, trim or clear");

    gpurtc_cache_info info = {.struct_size = sizeof info};
    if (status == GPURTC_OK) status = gpurtc_cache_query(NULL, &info);
    if (status == GPURTC_E_FILE) return fail(EXIT_FAILED, "%s", gpurtc_last_error());
    if (status != GPURTC_OK) return check(status);
    printf("folder:  %s\n", info.folder ? info.folder : "none; set GPURTC_CACHE_DIR or HOME");
    printf("entries: %llu\n", (unsigned long long)info.entries);
    print_size("size:", info.size);
    print_size("limit:", info.max_size);
    return EXIT_DONE;
}
