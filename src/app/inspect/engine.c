// What a tool sees of the engine itself: variables, the log, errors and names.
#include "cirrate/inspect.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "app/console/console.h"
#include "app/hud/hud.h"
#include "app/inspect/inspect.h"
#include "app/socket/methods.h"
#include "base/context.h"
#include "base/name.h"
#include "base/variables.h"
#include "cirrate/api_table.h"

static void write_variable(CirBuffer *json, const CirVariable *variable)
{
    const CirVariableDesc *desc = &variable->desc;
    const CirType *type = desc->initial.type;
    cir_finding_next(json);
    cir_finding_text(json, "{\"name\": ", desc->name);
    cir_finding_text(json, ", \"doc\": ", desc->doc == NULL ? "" : desc->doc);
    cir_finding_text(json, ", \"type\": ", type->name);
    cir_finding_flag(json, ", \"state\": ", desc->is_state);
    cir_finding_flag(json, ", \"set\": ", variable->is_set);
    cir_buffer_write_text(json, ", \"value\": ");
    cir_method_write_value(json, type, &variable->value);
    cir_buffer_write_text(json, ", \"default\": ");
    cir_method_write_value(json, type, &desc->initial.as);

    if (desc->min != desc->max) {
        cir_buffer_format(json, ", \"min\": %.9g, \"max\": %.9g", CIR_MAX(desc->min, -1e30),
                          CIR_MIN(desc->max, 1e30));
    }
    if (type->kind == CIR_KIND_ENUM) {
        cir_buffer_write_text(json, ", \"choices\": [");
        for (const char *const *choice = type->choices; *choice != NULL; choice++) {
            cir_finding_next(json);
            cir_finding_text(json, "", *choice);
        }
        cir_buffer_write_text(json, "]");
    }
    cir_buffer_write_text(json, "}");
}

static const CirNode *inspect_variables(CirContext *context)
{
    CirBuffer *json = cir_finding_begin(context);
    if (json == NULL) {
        return NULL;
    }

    cir_buffer_write_text(json, "[");
    for (uint32_t i = 0; i < context->variables->all.count; i++) {
        const CirVariable *variable = context->variables->all.items[i];
        if (variable->desc.initial.type != NULL) {
            write_variable(json, variable);
        }
    }
    cir_buffer_write_text(json, "]");
    return cir_finding_end(context);
}

static void write_line(void *json, CirTone tone, const char *text)
{
    static const char *const levels[] = {
        [CIR_TONE_PLAIN] = "output",    [CIR_TONE_QUIET] = "info",  [CIR_TONE_TYPED] = "typed",
        [CIR_TONE_WARNING] = "warning", [CIR_TONE_ERROR] = "error",
    };
    cir_finding_next(json);
    cir_finding_text(json, "{\"level\": ", levels[tone]);
    cir_finding_text(json, ", \"text\": ", text);
    cir_buffer_write_text(json, "}");
}

static const CirNode *inspect_log(CirContext *context)
{
    CirBuffer *json = cir_finding_begin(context);
    if (json == NULL) {
        return NULL;
    }

    cir_buffer_write_text(json, "[");
    cir_scrollback_visit(&cir_console_of(context)->panel.scrollback, write_line, json);
    cir_buffer_write_text(json, "]");
    return cir_finding_end(context);
}

static const CirNode *inspect_errors(CirContext *context)
{
    CirBuffer *json = cir_finding_begin(context);
    if (json == NULL) {
        return NULL;
    }

    const CirFaults *faults = cir_hud_faults(context);
    cir_buffer_write_text(json, "[");
    for (uint32_t i = 0; i < faults->all.count; i++) {
        const CirError *error = &faults->all.items[i].error;
        cir_finding_next(json);
        cir_finding_text(json, "{\"message\": ", error->message);
        cir_finding_text(json, ", \"path\": ", error->path);
        cir_buffer_format(json, ", \"line\": %u, \"column\": %u}", error->place.line,
                          error->place.column);
    }
    cir_buffer_write_text(json, "]");
    return cir_finding_end(context);
}

// NULL unless the whole text is a number in this base, and the hash of a name in use.
static const char *name_for(const char *digits, int base)
{
    char *end = NULL;
    errno = 0;
    const CirName hash = strtoull(digits, &end, base);
    return errno == 0 && *end == '\0' && hash != 0 ? cir_name_find(hash) : NULL;
}

static const CirNode *inspect_id(CirContext *context, const char *text)
{
    CirBuffer *json = cir_finding_begin(context);
    if (json == NULL) {
        return NULL;
    }

    const char *name = name_for(text, 16);
    cir_buffer_format(json, "{\"hash\": \"0x%016" PRIx64 "\"", cir_name_hash(text));
    cir_finding_text(json, ", \"name\": ", name != NULL ? name : name_for(text, 10));
    cir_buffer_write_text(json, "}");
    return cir_finding_end(context);
}

CIR_API_DEFINE(cir_inspect_engine_api, CIR_INSPECT_ENGINE_API);
