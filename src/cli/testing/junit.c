#include "cli/testing/junit.h"

#include <inttypes.h>
#include <string.h>
#include <utf8proc.h>

// XML 1.0 cannot hold the others in any form, not even as a numbered reference.
static bool is_xml_character(int32_t code)
{
    const bool is_space = code == '\t' || code == '\n' || code == '\r';
    return is_space || (code >= ' ' && code != 0xFFFE && code != 0xFFFF);
}

static void write_escaped(CirBuffer *xml, const char *text)
{
    while (text[0] != '\0') {
        int32_t code = 0;
        const utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)text, -1, &code);
        if (size < 0 || !is_xml_character(code)) {
            cir_buffer_write_text(xml, "&#xFFFD;");
        } else if (size == 1 && strchr("<>&\"\t\n\r", code) != NULL) {
            cir_buffer_format(xml, "&#%" PRId32 ";", code);
        } else {
            cir_buffer_write(xml, text, (size_t)size);
        }
        text += CIR_MAX(size, 1);
    }
}

static void write_attribute(CirBuffer *xml, const char *name, const char *value)
{
    cir_buffer_format(xml, " %s=\"", name);
    write_escaped(xml, value);
    cir_buffer_write_text(xml, "\"");
}

static void write_totals(CirBuffer *xml, const CirTestCase *cases, uint32_t count)
{
    uint32_t failed_count = 0;
    double seconds = 0;
    for (uint32_t i = 0; i < count; i++) {
        failed_count += cases[i].has_failed;
        seconds += cases[i].seconds;
    }
    cir_buffer_format(xml, " tests=\"%" PRIu32 "\" failures=\"%" PRIu32 "\" time=\"%.3f\">\n",
                      count, failed_count, seconds);
}

static void write_failure(CirBuffer *xml, const CirError *failure)
{
    cir_buffer_write_text(xml, "      <failure");
    write_attribute(xml, "message", failure->message);
    cir_buffer_write_text(xml, ">");

    write_escaped(xml, failure->path);
    if (failure->place.line != 0) {
        cir_buffer_format(xml, ":%" PRIu32 ":%" PRIu32, failure->place.line, failure->place.column);
    }
    cir_buffer_write_text(xml, failure->path[0] == '\0' ? "" : ": ");
    write_escaped(xml, failure->message);
    cir_buffer_write_text(xml, "</failure>\n");
}

static void write_suite(CirBuffer *xml, const CirTestCase *cases, uint32_t count)
{
    cir_buffer_write_text(xml, "  <testsuite");
    write_attribute(xml, "name", cases[0].file);
    write_totals(xml, cases, count);

    for (uint32_t i = 0; i < count; i++) {
        cir_buffer_write_text(xml, "    <testcase");
        write_attribute(xml, "classname", cases[i].file);
        write_attribute(xml, "name", cases[i].name);
        cir_buffer_format(xml, " time=\"%.3f\">\n", cases[i].seconds);
        if (cases[i].has_failed) {
            write_failure(xml, &cases[i].failure);
        }
        cir_buffer_write_text(xml, "    </testcase>\n");
    }
    cir_buffer_write_text(xml, "  </testsuite>\n");
}

void cir_junit_write(CirBuffer *xml, const CirTestCase *cases, uint32_t count)
{
    cir_buffer_write_text(xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites");
    write_totals(xml, cases, count);

    uint32_t first = 0;
    for (uint32_t end = 1; end <= count; end++) {
        if (end == count || strcmp(cases[end].file, cases[first].file) != 0) {
            write_suite(xml, &cases[first], end - first);
            first = end;
        }
    }
    cir_buffer_write_text(xml, "</testsuites>\n");
}
