#include "translate/reported_assembly.h"

#include "translate/assembly.h"
#include "translate/counter.h"
#include "translate/rewrite.h"

#define GRT_REPORT_START "gpurtc-asm "
#define GRT_REPORT_END " gpurtc-asm-end"

bool grt_take_reports(grt_reports *reports, const char *log)
{
    size_t before = reports->known.count;
    for (const char *at = log, *end = NULL;
         (at = strstr(at, ": " GRT_REPORT_START)) && (end = strstr(at, GRT_REPORT_END)); at = end) {
        grt_span report = grt_span_between(at, end);
        uint64_t value = 0;
        if (!grt_span_take(&report, ": " GRT_REPORT_START)) continue;
        const char *digits = report.data;
        if (!grt_span_take_number(&report, &value)) continue;
        grt_span number = grt_span_between(digits, report.data);
        if (grt_map_get(&reports->known, number)) continue;
        grt_map_set(&reports->known, number, reports);
        grt_strings_add_span(&reports->numbers, number);
        grt_strings_add_span(&reports->statements, report);
        if (grt_memory_failed()) return false;
        if (grt_is_end_of_source(reports->statements.items[reports->statements.count - 1]))
            reports->end = value;
    }
    return reports->known.count > before;
}

void grt_forget_reports(grt_reports *reports)
{
    grt_strings_free(&reports->numbers);
    grt_strings_free(&reports->statements);
    grt_map_free(&reports->known);
    reports->end = 0;
}

void grt_reports_free(grt_reports *reports)
{
    grt_forget_reports(reports);
    grt_buf_free(&reports->counter_table);
}

grt_recount grt_recount_around_reports(grt_reports *reports, const grt_units *units)
{
    enum { MOST_RECOUNTS = 16 };
    if (!grt_is_counter_shielded(units)) return GRT_COUNTER_IS_RIGHT;
    if (!reports->end) return GRT_COUNTER_IS_UNKNOWN;
    grt_buf table = {0};
    grt_write_counter_table(&reports->known, reports->end, &table);
    bool is_right = grt_span_equal(grt_buf_span(&table), grt_buf_span(&reports->counter_table));
    grt_buf_move(&reports->counter_table, &table);
    if (is_right) return GRT_COUNTER_IS_RIGHT;
    grt_forget_reports(reports);
    return ++reports->recounts > MOST_RECOUNTS ? GRT_COUNTER_NEVER_SETTLES : GRT_COUNTER_IS_UNKNOWN;
}

void grt_answer_reports(const grt_reports *reports, grt_units *units)
{
    grt_unit *prelude = grt_find_unit(units, GRT_PRELUDE_UNIT);
    if (!prelude || (!reports->numbers.count && !reports->counter_table.size)) return;
    grt_strings codes = {0};
    grt_buf macros = {0}, needs = {0};
    grt_lower_expanded_statements(&reports->statements, units, &codes, &needs);
    grt_buf_add_span(&macros, grt_buf_span(&reports->counter_table));
    for (size_t i = 0; i < codes.count && !grt_memory_failed(); i++) {
        const char *number = reports->numbers.items[i];
        grt_buf_printf(&macros,
                       "#define __GPURTC_ASM_KNOWN_%s , __GPURTC_ASM_%s\n"
                       "#define __GPURTC_ASM_%s(...) %s\n",
                       number, number, number, codes.items[i]);
    }
    grt_wrap_unit(prelude, grt_buf_text(&needs), "");
    grt_wrap_unit(&units->items[0], grt_buf_text(&macros), "");
    grt_strings_free(&codes);
    grt_buf_free(&macros);
    grt_buf_free(&needs);
}

bool grt_is_for_reporting(const grt_complaint *complaint)
{
    grt_span message = complaint->remarks.items[0].message;
    return grt_span_starts(message, GRT_REPORT_START) ||
           grt_span_starts(message, "too many errors emitted");
}

void grt_hide_reports(grt_buf *log)
{
    if (!strstr(grt_buf_text(log), ": " GRT_REPORT_START)) return;
    grt_complaints complaints = {0};
    grt_read_complaints(grt_buf_span(log), &complaints);
    grt_buf others = {0};
    for (size_t i = 0; i < complaints.count; i++)
        if (!grt_is_for_reporting(&complaints.items[i]))
            grt_buf_printf(&others, "%.*s\n", GRT_SPAN_ARGS(complaints.items[i].whole));
    if (others.size) grt_buf_move(log, &others);
    grt_complaints_free(&complaints);
}
