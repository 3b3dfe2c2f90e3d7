#include "base/diagnostics.h"

#include <stdarg.h>
#include <stdio.h>

__attribute__((format(printf, 4, 0))) static void fill(CirError *error, CirErrorCode code,
                                                       CirPosition position, const char *format,
                                                       va_list arguments)
{
    // Built aside, since the arguments may quote the error that this one replaces.
    CirError filled = {.code = code, .place = position.place};
    snprintf(filled.path, sizeof filled.path, "%s", position.path == NULL ? "" : position.path);
    vsnprintf(filled.message, sizeof filled.message, format, arguments);
    *error = filled;
}

void cir_error_set(CirError *error, CirErrorCode code, CirPosition position, const char *format,
                   ...)
{
    if (error == NULL) {
        return;
    }

    va_list arguments;
    va_start(arguments, format);
    fill(error, code, position, format, arguments);
    va_end(arguments);
}

void cir_diagnostics_add(CirDiagnostics *diagnostics, const CirError *error)
{
    if (error->is_warning) {
        diagnostics->warning_count++;
    } else {
        diagnostics->error_count++;
    }

    if (diagnostics->receive == NULL) {
        cir_error_print(error);
    } else {
        diagnostics->receive(diagnostics->context, error);
    }

    for (const CirDiagnosticsListener *each = diagnostics->listeners; each; each = each->next) {
        each->receive(each->context, error);
    }
}

void cir_diagnostics_listen(CirDiagnostics *diagnostics, CirDiagnosticsListener *listener)
{
    listener->next = diagnostics->listeners;
    diagnostics->listeners = listener;
}

void cir_diagnostics_stop_listening(CirDiagnostics *diagnostics, CirDiagnosticsListener *listener)
{
    for (CirDiagnosticsListener **link = &diagnostics->listeners; *link; link = &(*link)->next) {
        if (*link == listener) {
            *link = listener->next;
            return;
        }
    }
}

void cir_diagnostics_error(CirDiagnostics *diagnostics, CirErrorCode code, CirPosition position,
                           const char *format, ...)
{
    CirError error;
    va_list arguments;
    va_start(arguments, format);
    fill(&error, code, position, format, arguments);
    va_end(arguments);

    cir_diagnostics_add(diagnostics, &error);
}

void cir_warn(CirDiagnostics *diagnostics, CirErrorCode code, CirPosition position,
              const char *format, ...)
{
    CirError warning;
    va_list arguments;
    va_start(arguments, format);
    fill(&warning, code, position, format, arguments);
    va_end(arguments);

    warning.is_warning = true;
    cir_diagnostics_add(diagnostics, &warning);
}
