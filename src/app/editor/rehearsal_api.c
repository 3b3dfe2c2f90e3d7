// The functions that try out a state machine with no game around it.
#include "app/editor/api.h"

#include <string.h>

#include "anim/machine/system.h"
#include "anim/set.h"
#include "app/editor/state.h"
#include "base/json_writer.h"
#include "base/name.h"
#include "cirrate/api_table.h"
#include "cirrate/machine.h"
#include "cirrate/system.h"

typedef struct CirPretence {
    float speed;
    float forward;
    float right;
    float rise;
    bool grounded;
    bool crouching;
    bool swimming;
    bool climbing;
} CirPretence;

#define ANY_SPEED .min = -1e6, .max = 1e6

static const CirField pretence_fields[] = {
    {CIR_FIELD(CirPretence, speed, &cir_type_float), ANY_SPEED, .doc = "Over the ground."},
    {CIR_FIELD(CirPretence, forward, &cir_type_float), ANY_SPEED, .doc = "The way that it faces."},
    {CIR_FIELD(CirPretence, right, &cir_type_float), ANY_SPEED, .doc = "To its right."},
    {CIR_FIELD(CirPretence, rise, &cir_type_float), ANY_SPEED, .doc = "Upwards."},
    {CIR_FIELD(CirPretence, grounded, &cir_type_bool), .doc = "It stands on something."},
    {CIR_FIELD(CirPretence, crouching, &cir_type_bool), .doc = "It crouches."},
    {CIR_FIELD(CirPretence, swimming, &cir_type_bool), .doc = "It swims."},
    {CIR_FIELD(CirPretence, climbing, &cir_type_bool), .doc = "It is on a ladder."},
};

static const CirType pretence_type = {
    CIR_STRUCT("pretend_character", CirPretence, pretence_fields),
    .doc = "What a state machine senses in an editor. Speeds are in metres a second.",
};

static void write_key(CirBuffer *json, uint32_t index, const char *name)
{
    cir_buffer_write_text(json, index == 0 ? "" : ", ");
    cir_json_write_string(json, name, strlen(name));
    cir_buffer_write_text(json, ": ");
}

static void write_machine(CirContext *context, const CirMachine *machine, CirEntity entity,
                          CirBuffer *json)
{
    cir_buffer_write_text(json, "{\"layers\": {");
    for (uint32_t i = 0; i < machine->layers.count; i++) {
        const char *layer = cir_name_text(CIR_ITEMS(machine->layers)[i].name);
        const char *state = cir_machine_state(context, entity, layer);
        write_key(json, i, layer);
        cir_buffer_write_text(json, "{\"state\": ");
        cir_json_write_string(json, state ? state : "", state ? strlen(state) : 0);
        cir_buffer_write_text(json, ", \"phase\": ");
        cir_json_write_float(json, cir_machine_phase(context, entity, layer));
        cir_buffer_write_text(json, "}");
    }

    cir_buffer_write_text(json, "}, \"variables\": {");
    for (uint32_t i = 0; i < machine->variables.count; i++) {
        const char *variable = cir_name_text(CIR_ITEMS(machine->variables)[i].name);
        write_key(json, i, variable);
        cir_json_write_float(json, cir_machine_get(context, entity, variable));
    }
    cir_buffer_write_text(json, "}}");
}

static const CirNode *editor_machine(CirContext *context)
{
    CirEditor *editor = cir_editor_with_stage(context);
    const CirAnimationSet *set =
        editor == NULL
            ? NULL
            : cir_assets_data(context->assets, &cir_animation_resource, editor->shown.name);
    if (set == NULL || set->machine.layers.count == 0) {
        return NULL;
    }

    write_machine(context, &set->machine, editor->shown.stand, &editor->json);
    return cir_editor_answer(context, editor);
}

static void editor_character(CirContext *context, const CirPretence *character)
{
    if (cir_editor_with_stage(context) == NULL || character == NULL) {
        return;
    }

    CirMachines *machines = cir_system_data(context, &cir_machine_system);
    float *senses = machines->stand_in;
    senses[CIR_SENSE_SPEED] = character->speed;
    senses[CIR_SENSE_FORWARD] = character->forward;
    senses[CIR_SENSE_RIGHT] = character->right;
    senses[CIR_SENSE_RISE] = character->rise;
    senses[CIR_SENSE_GROUNDED] = character->grounded;
    senses[CIR_SENSE_CROUCHING] = character->crouching;
    senses[CIR_SENSE_SWIMMING] = character->swimming;
    senses[CIR_SENSE_CLIMBING] = character->climbing;
}

CIR_API_DEFINE(cir_rehearsal_api, CIR_REHEARSAL_API);
