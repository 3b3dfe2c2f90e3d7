#include "compile/cplus/inspect.h"

#include "base/json_writer.h"
#include "base/math.h"
#include "compile/cplus/signature.h"

#include <string.h>

static void write_text(CirBuffer *json, const char *before, const char *text)
{
    cir_buffer_write_text(json, before);
    cir_json_write_string(json, text, strlen(text));
}

static const char *truth(uint32_t flag)
{
    return flag ? "true" : "false";
}

// An array or a handle has none that a level could type.
static void write_default(const CirCplusGlobal *global, CirBuffer *json)
{
    if (!global->is_property || global->type.rows > 0 || global->type.kind == CIR_CPLUS_HANDLE) {
        return;
    }

    CirCplusSlot slots[CIR_CPLUS_STRING_SLOTS] = {0};
    for (uint32_t i = 0; i < CIR_MIN(global->initial.count, CIR_COUNT(slots)); i++) {
        slots[i] = ((const CirCplusSlot *)cir_span_items(&global->initial.span))[i];
    }

    cir_buffer_write_text(json, ", \"default\": ");
    if (global->type.kind == CIR_CPLUS_INT) {
        cir_buffer_format(json, "%d", slots[0].integer);
    } else if (global->type.kind == CIR_CPLUS_FLOAT) {
        cir_json_write_float(json, slots[0].number);
    } else if (global->type.kind == CIR_CPLUS_STRING) {
        write_text(json, "", (const char *)slots);
    } else {
        for (uint32_t i = 0; i < CIR_CPLUS_VECTOR_SLOTS; i++) {
            cir_buffer_write_text(json, i == 0 ? "[" : ", ");
            cir_json_write_float(json, slots[i].number);
        }
        cir_buffer_write_text(json, "]");
    }
}

static void write_globals(const CirCplusProgram *program, CirBuffer *json)
{
    for (uint32_t i = 0; i < program->globals.count; i++) {
        const CirCplusGlobal *global = &CIR_ITEMS(program->globals)[i];
        write_text(json, i == 0 ? "{\"name\": " : ", {\"name\": ", cir_name_text(global->name));
        write_text(json, ", \"type\": ", cir_cplus_type_text(global->type).text);
        write_default(global, json);
        cir_buffer_format(json, ", \"property\": %s, \"const\": %s}", truth(global->is_property),
                          truth(global->is_constant));
    }
}

static void write_functions(const CirCplusProgram *program, CirBuffer *json)
{
    for (uint32_t i = 0; i < program->functions.count; i++) {
        const CirCplusFunction *function = &CIR_ITEMS(program->functions)[i];
        write_text(json, i == 0 ? "{\"name\": " : ", {\"name\": ", cir_name_text(function->name));
        write_text(json, ", \"signature\": ", cir_cplus_spell_function(function).text);
        write_text(json, ", \"result\": ", cir_cplus_type_text(function->result).text);
        cir_buffer_format(json,
                          ", \"thread\": %s, \"event\": %s, \"waits\": %u, \"instructions\": %u, "
                          "\"frame_bytes\": %zu}",
                          truth(function->is_thread), truth(function->is_event),
                          function->sites.count, function->code.count,
                          function->frame_slots * sizeof(CirCplusSlot));
    }
}

void cir_cplus_inspect(const void *data, CirBuffer *json)
{
    const CirCplusProgram *program = data;
    cir_buffer_write_text(json, "\"files\": [");
    for (uint32_t i = 0; i < program->files.count; i++) {
        write_text(json, i == 0 ? "" : ", ", cir_text(&CIR_ITEMS(program->files)[i]));
    }

    cir_buffer_format(json, "], \"global_bytes\": %zu, \"globals\": [",
                      program->global_slots * sizeof(CirCplusSlot));
    write_globals(program, json);
    cir_buffer_write_text(json, "], \"functions\": [");
    write_functions(program, json);
    cir_buffer_write_text(json, "]");
}
