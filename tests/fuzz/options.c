/* Any line of options is refused with a message, or is read the same once it is spelled out. */
#include "source/options.h"

#include "common/error.h"
#include "fuzz.h"

static void check_spelling(const grt_option *option)
{
    grt_span value = grt_buf_span(&option->value);
    if (grt_span_trim(value).size < value.size) return; /* only a word of its own keeps blanks */
    grt_buf word = {0};
    grt_option_spell(option, &word);
    const char *text = grt_buf_text(&word);
    grt_options again = {.backend = "none"};
    require(grt_options_parse(&again, &text, 1) == GPURTC_OK);
    require(grt_span_is(value, grt_option_value(&again, option->id)));
    grt_options_free(&again);
    grt_buf_free(&word);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const backends[] = {"cuda", "hip", "cpu"};
    char *line = grt_strndup((const char *)data, size);
    grt_strings words = {0};
    grt_options options = {.backend = backends[size % GRT_COUNT(backends)]};
    grt_set_error("%s", "");
    if (grt_split_words(line, &words)) {
        gpurtc_status status =
            grt_options_parse(&options, (const char *const *)words.items, words.count);
        require(status == GPURTC_OK || (status == GPURTC_E_OPTION && *grt_error()));
    }
    for (size_t i = 0; i < options.given.count; i++) check_spelling(&options.given.items[i]);
    grt_options_free(&options);
    grt_strings_free(&words);
    free(line);
    return 0;
}
