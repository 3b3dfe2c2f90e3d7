// The checks that every API call passes through, whoever makes it.
#include "cirrate/api_table.h"

#include "base/context.h"
#include "cirrate/service.h"
#include "cirrate/timeline.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>

void cir_call_fail(CirContext *context, CirErrorCode code, const char *format, ...)
{
    CirError *error = &context->call_error;
    if (error->code != CIR_OK) {
        return;
    }

    *error = (CirError){.code = code};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

bool cir_call_take_error(CirContext *context, CirError *error)
{
    if (context->call_error.code == CIR_OK) {
        return false;
    }

    if (error != NULL) {
        *error = context->call_error;
    }
    context->call_error.code = CIR_OK;
    return true;
}

bool cir_call_is_allowed(CirContext *context, CirAccess access, const char *function)
{
    const CirPhase phase = context->phase;
    if (access == CIR_ACCESS_WRITES && phase == CIR_PHASE_DRAW) {
        cir_call_fail(context, CIR_ERROR_ACCESS,
                      "%s changes the game, which drawing may not do; call it from update",
                      function);
        return false;
    }
    if (access == CIR_ACCESS_LOCAL && (phase == CIR_PHASE_TICK || phase == CIR_PHASE_TICK_AGAIN)) {
        cir_call_fail(context, CIR_ERROR_ACCESS,
                      "%s depends on this machine, which a tick may not do; call it from draw",
                      function);
        return false;
    }
    if (access == CIR_ACCESS_WRITES && phase == CIR_PHASE_OUTSIDE) {
        cir_timeline_note_write(context);
    }
    return access != CIR_ACCESS_EFFECT || phase != CIR_PHASE_TICK_AGAIN;
}

bool cir_call_check_finite(CirContext *context, const char *parameter, const void *floats,
                           size_t size)
{
    const float *numbers = floats;
    for (size_t i = 0; i < size / sizeof(float); i++) {
        if (!isfinite(numbers[i])) {
            cir_call_fail(context, CIR_ERROR_VALUE, "\"%s\" must be finite, but holds %s",
                          parameter, isnan(numbers[i]) ? "NaN" : "an infinity");
            return false;
        }
    }
    return true;
}

bool cir_call_check_text(CirContext *context, const char *parameter, const char *text)
{
    if (text == NULL) {
        cir_call_fail(context, CIR_ERROR_TYPE, "\"%s\" must be text, not NULL", parameter);
    }
    return text != NULL;
}

bool cir_call_check_any(CirContext *context, const char *parameter, const CirAny *any)
{
    switch (any->type == NULL ? CIR_KIND_VOID : any->type->kind) {
    case CIR_KIND_FLOAT:
    case CIR_KIND_FLOATS:
    case CIR_KIND_ROTATION:
        return cir_call_check_finite(context, parameter, &any->as,
                                     CIR_MIN(any->type->size, sizeof any->as));
    case CIR_KIND_TEXT:
        return cir_call_check_text(context, parameter, any->as.text);
    default:
        return true;
    }
}

void *cir_service_data(CirContext *context, const CirService *service)
{
    return cir_map_pointer(&context->services, (uintptr_t)service);
}

void cir_timeline_note_write(CirContext *context)
{
    context->has_outside_write = true;
}
