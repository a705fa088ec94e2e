/* Messages and exit codes. */
#include "cli/cli.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void complain(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fputs("gpurtc: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
}

static exit_code exit_code_for(gpurtc_status status)
{
    switch (status) {
    case GPURTC_OK: return EXIT_DONE;
    case GPURTC_E_UNAVAILABLE: return EXIT_UNAVAILABLE;
    case GPURTC_E_ARGUMENT:
    case GPURTC_E_ENVIRONMENT:
    case GPURTC_E_OPTION:
    case GPURTC_E_TARGET:
    case GPURTC_E_FILE:
    case GPURTC_E_NOT_FOUND:
    case GPURTC_E_LAUNCH: return EXIT_USAGE;
    default: return EXIT_FAILED;
    }
}

exit_code check(gpurtc_status status)
{
    if (status != GPURTC_OK) complain("%s", gpurtc_last_error());
    return exit_code_for(status);
}

exit_code check_compile(gpurtc_status status, const gpurtc_program *program)
{
    const char *log = gpurtc_program_log(program), *message = gpurtc_last_error();
    if (*log) fprintf(stderr, "%s%s", log, log[strlen(log) - 1] == '\n' ? "" : "\n");
    if (status == GPURTC_OK || !program) return check(status);
    /* The rest of the message quotes the log. */
    return fail(exit_code_for(status), "%.*s", (int)strcspn(message, "\n"), message);
}
