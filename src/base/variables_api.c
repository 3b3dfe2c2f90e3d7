#include "cirrate/variables.h"

#include "base/context.h"
#include "base/log.h"
#include "base/variables.h"
#include "cirrate/api_table.h"

static CirVariable *find_variable(CirContext *context, const char *name)
{
    CirVariable *variable = cir_variables_find(context->variables, name);
    if (variable == NULL) {
        CirSuggestion suggestion = {.typed = name};
        cir_call_fail(context, CIR_ERROR_UNKNOWN, "unknown variable \"%s\"%s", name,
                      cir_variables_hint(context->variables, &suggestion));
    }
    return variable;
}

static CirAny variable_get(CirContext *context, const char *name)
{
    const CirVariable *variable = find_variable(context, name);
    if (variable == NULL) {
        return (CirAny){0};
    }

    const CirAccess access = variable->desc.is_state ? CIR_ACCESS_READS : CIR_ACCESS_LOCAL;
    if (!cir_call_is_allowed(context, access, name)) {
        return (CirAny){0};
    }
    return (CirAny){variable->desc.initial.type, variable->value};
}

static void change(CirContext *context, const char *name, const CirAny *value, bool is_state)
{
    CirVariable *variable = find_variable(context, name);
    if (variable == NULL) {
        return;
    }

    CirError error;
    if (variable->desc.is_state != is_state) {
        cir_call_fail(context, CIR_ERROR_ACCESS, "\"%s\" is %s; change it with variable.%s", name,
                      is_state ? "local" : "state", is_state ? "set" : "set_state");
    } else if (!cir_variable_set_any(variable, value, &error)) {
        cir_call_fail(context, error.code, "%s", error.message);
    }
}

static void variable_set(CirContext *context, const char *name, CirAny value)
{
    change(context, name, &value, false);
}

static void variable_set_state(CirContext *context, const char *name, CirAny value)
{
    change(context, name, &value, true);
}

static void log_info(CirContext *context, const char *text)
{
    if (!context->awaits_load) {
        cir_log(CIR_LOG_INFO, "%s", text);
    }
}

static void log_warning(CirContext *context, const char *text)
{
    if (!context->awaits_load) {
        cir_warn(context->diagnostics, CIR_ERROR_SCRIPT, CIR_NOWHERE, "%s", text);
    }
}

CIR_API_DEFINE(cir_variable_api, CIR_VARIABLE_API);

const CirModule cir_base_module = {
    .name = "base",
    .apis = CIR_ALL(CirApi, &cir_variable_api),
};
