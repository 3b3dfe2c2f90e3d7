#include "cli/doctor/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/json_writer.h"
#include "cirrate/version.h"

static const char *const health_names[] = {
    [CIR_HEALTH_OK] = "ok",
    [CIR_HEALTH_ABSENT] = "absent",
    [CIR_HEALTH_MISSING] = "missing",
};

void cir_health_begin(CirHealthReport *report)
{
    cir_buffer_write_text(&report->text, report->is_json ? "{\"version\": \"" CIR_VERSION
                                                           "\", \"checks\": ["
                                                         : "Cirrate " CIR_VERSION "\n");
}

void cir_health_begin_group(CirHealthReport *report, const char *group)
{
    report->group = group;
    if (!report->is_json) {
        cir_buffer_format(&report->text, "\n%s\n", group);
    }
}

static void write_member(CirBuffer *text, const char *before, const char *key, const char *value)
{
    cir_buffer_format(text, "%s\"%s\": ", before, key);
    cir_json_write_string(text, value, strlen(value));
}

void cir_health_add(CirHealthReport *report, CirHealth health, const char *name, const char *format,
                    ...)
{
    char detail[2048];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(detail, sizeof detail, format, arguments);
    va_end(arguments);

    CirBuffer *text = &report->text;
    if (report->is_json) {
        write_member(text, report->count == 0 ? "\n  {" : ",\n  {", "group", report->group);
        write_member(text, ", ", "name", name);
        write_member(text, ", ", "status", health_names[health]);
        write_member(text, ", ", "detail", detail);
        cir_buffer_write_text(text, "}");
    } else {
        cir_buffer_format(text, "  %-8s %-20s %s\n", health_names[health], name, detail);
    }

    report->count++;
    report->missing_count += health == CIR_HEALTH_MISSING;
}

void cir_health_end(CirHealthReport *report)
{
    const uint32_t count = report->missing_count;
    if (report->is_json) {
        cir_buffer_format(&report->text, "\n], \"missing\": %u}", count);
    } else if (count == 0) {
        cir_buffer_write_text(&report->text, "\nNothing is missing.");
    } else {
        cir_buffer_format(&report->text, "\n%u %s missing.", count,
                          count == 1 ? "thing is" : "things are");
    }
}
