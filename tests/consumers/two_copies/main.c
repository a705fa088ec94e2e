/* Each copy runs a kernel, and keeps its own message while the other fails in another way. */
#include <stdio.h>
#include <string.h>

const char *first(const char *source);
const char *second(const char *source);

int main(void)
{
    static const char source[] = "__global__ void k() {}";
    const char *error = first(source);
    if (!error) error = second(source);
    if (error) return fputs(error, stderr), 1;

    const char *mine = first("#include <mine.h>"), *yours = second("#include <yours.h>");
    return !(mine && yours && strstr(mine, "mine.h") && strstr(yours, "yours.h"));
}
