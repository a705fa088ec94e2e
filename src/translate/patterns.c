#include "translate/patterns.h"

static bool grt_matches(grt_span name, grt_span pattern)
{
    /* On a mismatch, the latest star takes one more character. */
    size_t at = 0, next = 0, star_at = 0, after_star = 0;
    while (at < name.size) {
        char wanted = next < pattern.size ? pattern.data[next] : (char)0;
        if (wanted == '*') {
            after_star = ++next;
            star_at = at;
        } else if (wanted == '#' ? grt_is_digit(name.data[at]) : wanted == name.data[at]) {
            at++;
            next++;
        } else if (after_star) {
            at = ++star_at;
            next = after_star;
        } else {
            return false;
        }
    }
    while (next < pattern.size && pattern.data[next] == '*') next++;
    return next == pattern.size;
}

bool grt_matches_any(grt_span name, const char *patterns)
{
    grt_span rest = grt_span_of(patterns), pattern = {0};
    while (grt_span_split(&rest, ' ', &pattern)) {
        bool has_option = pattern.size > 1 && pattern.data[pattern.size - 1] == '?';
        pattern.size -= has_option;
        if (grt_matches(name, pattern)) return true;
        if (has_option && grt_matches(name, (grt_span){pattern.data, pattern.size - 1}))
            return true;
    }
    return false;
}
