#include "world/save/variables.h"

#include "world/save/record.h"

// The variables are written as one record each, since each has an address of its own.
static CirField as_field(const CirVariable *variable)
{
    const CirVariableDesc *desc = &variable->desc;
    return (CirField){
        .name = desc->name,
        .size = desc->initial.type->size,
        .type = desc->initial.type,
        .min = desc->min,
        .max = desc->max,
    };
}

void cir_variables_write_portable(const CirVariables *variables, CirStateWriter *writer)
{
    for (uint32_t i = 0; variables != NULL && i < variables->all.count; i++) {
        const CirVariable *variable = variables->all.items[i];
        if (variable->desc.is_state) {
            const CirField field = as_field(variable);
            const CirType type = {.fields = &field, .field_count = 1};
            cir_state_write_text(writer, field.name);
            cir_record_write_layout(writer, &type);
            cir_record_write(writer, &type, &variable->value);
        }
    }
}

static bool read_variable(CirVariables *variables, CirStateReader *reader, CirArena *scratch,
                          CirError *error)
{
    const char *name = NULL;
    if (!cir_state_read_text(reader, &name, error)) {
        return false;
    }

    CirVariable *variable = cir_variables_find(variables, name);
    const bool is_state = variable != NULL && variable->desc.is_state;
    const CirField field = is_state ? as_field(variable) : (CirField){0};
    const CirType type = {.fields = &field, .field_count = is_state ? 1 : 0};

    CirSavedLayout layout;
    return cir_record_read_layout(reader, scratch, &type, &layout, error) &&
           cir_record_read(reader, &layout, is_state ? &variable->value : NULL, error);
}

bool cir_variables_read_portable(CirVariables *variables, CirStateReader reader, CirArena *scratch,
                                 CirError *error)
{
    if (variables == NULL) {
        return true;
    }

    for (uint32_t i = 0; i < variables->all.count; i++) {
        CirVariable *variable = variables->all.items[i];
        if (variable->desc.is_state) {
            variable->value = variable->desc.initial.as;
            variable->version++;
        }
    }

    while (reader.size > 0) {
        if (!read_variable(variables, &reader, scratch, error)) {
            return false;
        }
    }
    return true;
}
