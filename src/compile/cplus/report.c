#include "compile/cplus/report.h"

#include "base/error_lines.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static bool comes_before(CirCplusPlace left, CirCplusPlace right)
{
    if (left.file != right.file) {
        return left.file > right.file; // What is included is read first.
    }
    return left.line != right.line ? left.line < right.line : left.column < right.column;
}

static CirPosition position_of(const CirCplusReport *report, CirCplusPlace place)
{
    return (CirPosition){report->files.items[place.file].path, {place.line, place.column}};
}

void cir_cplus_pass_error(CirCplusReport *report, CirCplusPlace place, const CirError *error)
{
    uint32_t *count = error->is_warning ? &report->warning_count : &report->error_count;
    *count += 1;
    if (*count > CIR_CPLUS_MAX_MESSAGES ||
        !cir_cplus_allocated(report, CIR_ARRAY_PUSH(report->heap, report->messages))) {
        return;
    }

    CirCplusMessage *messages = report->messages.items;
    uint32_t index = report->messages.count - 1;
    for (; index > 0 && comes_before(place, messages[index - 1].place); index--) {
        messages[index] = messages[index - 1];
    }
    messages[index] = (CirCplusMessage){place, *error};
}

__attribute__((format(printf, 4, 0))) static void add(CirCplusReport *report, CirError *error,
                                                      CirCplusPlace place, const char *format,
                                                      va_list arguments)
{
    const CirPosition position = position_of(report, place);
    error->place = position.place;
    snprintf(error->path, sizeof error->path, "%s", position.path);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    cir_cplus_pass_error(report, place, error);
}

void cir_cplus_add_error(CirCplusReport *report, CirErrorCode code, CirCplusPlace place,
                         const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(report, &(CirError){.code = code}, place, format, arguments);
    va_end(arguments);
}

void cir_cplus_warn(CirCplusReport *report, CirErrorCode code, CirCplusPlace place,
                    const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add(report, &(CirError){.code = code, .is_warning = true}, place, format, arguments);
    va_end(arguments);
}

void *cir_cplus_allocated(CirCplusReport *report, void *memory)
{
    report->is_out_of_memory |= memory == NULL;
    return memory;
}

bool cir_cplus_report_is_full(const CirCplusReport *report)
{
    return report->is_out_of_memory || report->error_count > CIR_CPLUS_MAX_MESSAGES;
}

bool cir_cplus_report_has_failed(const CirCplusReport *report)
{
    return report->is_out_of_memory || report->error_count > 0;
}

CirCplusPlaceText cir_cplus_place_text(const CirCplusReport *report, CirCplusPlace place,
                                       CirCplusPlace seen_from)
{
    const bool is_near = place.file == seen_from.file;
    CirCplusPlaceText result;
    snprintf(result.text, sizeof result.text, "line %u%s%.250s", place.line, is_near ? "" : " of ",
             is_near ? "" : report->files.items[place.file].path);
    return result;
}

const char *cir_cplus_near_hint(CirSuggestion *suggestion)
{
    const char *typed = suggestion->typed;
    const char *nearest = suggestion->nearest;
    const size_t length = strlen(typed);
    if (nearest == NULL || suggestion->distance >= length) {
        return "";
    }

    // Two slips turn most short words into some other, so more is allowed only of a related one.
    const bool is_related =
        length >= 4 && (strstr(nearest, typed) != NULL || strstr(typed, nearest) != NULL);
    const bool is_near = suggestion->distance <= CIR_MAX(1, length / 3 + is_related);
    return is_near ? cir_suggestion_hint(suggestion) : "";
}

void cir_cplus_report_finish(CirCplusReport *report, CirDiagnostics *diagnostics)
{
    // What was found after an allocation failed may only follow from that.
    for (uint32_t i = 0; i < report->messages.count && !report->is_out_of_memory; i++) {
        CirCplusMessage *message = &report->messages.items[i];
        const CirSource *source = &report->files.items[message->place.file];
        if (strcmp(source->path, message->error.path) == 0) {
            cir_error_quote_source(&message->error, source);
        }
        cir_diagnostics_add(diagnostics, &message->error);
    }

    if (report->is_out_of_memory) {
        cir_report_memory(diagnostics);
    } else if (report->error_count > CIR_CPLUS_MAX_MESSAGES) {
        cir_report(diagnostics, CIR_ERROR_LIMIT, CIR_IN_FILE(report->files.items[0].path),
                   "there are more errors; mend these %d first", CIR_CPLUS_MAX_MESSAGES);
    }

    CIR_ARRAY_FREE(report->heap, report->files);
    CIR_ARRAY_FREE(report->heap, report->messages);
}
