// What `cirrate inspect` shows of an animation: the names that games go by, and the clips' sizes.
#include "anim/set.h"
#include "base/json_writer.h"
#include "compile/anim/compiler.h"
#include "compile/inspect_names.h"

static void write_events(CirBuffer *json, const CirAnimationClip *clip)
{
    cir_buffer_write_text(json, ", \"events\": [");
    for (uint32_t i = 0; i < clip->events.count; i++) {
        cir_buffer_write_text(json, i > 0 ? ", [" : "[");
        cir_inspect_name(json, CIR_ITEMS(clip->events)[i].name);
        cir_buffer_write_text(json, ", ");
        cir_json_write_float(json, CIR_ITEMS(clip->events)[i].time);
        cir_buffer_write_text(json, "]");
    }
    cir_buffer_write_text(json, "]");
}

static void write_clip(CirBuffer *json, const CirAnimationClip *clip)
{
    cir_buffer_write_text(json, "{\"name\": ");
    cir_inspect_name(json, clip->name);
    cir_buffer_write_text(json, ", \"length_s\": ");
    cir_json_write_float(json, clip->duration);
    cir_buffer_format(json, ", \"loop\": %s, \"additive\": %s, \"speed\": ",
                      clip->loops ? "true" : "false", clip->is_additive ? "true" : "false");
    cir_json_write_float(json, clip->speed);
    write_events(json, clip);
    cir_buffer_format(json, ", \"bytes\": %zu, \"raw_bytes\": %u}", cir_clip_size(clip),
                      clip->raw_size);
}

static void write_machine(CirBuffer *json, const CirMachine *machine)
{
    CIR_INSPECT_NAMES(json, "variable_names", machine->variables);
    CIR_INSPECT_NAMES(json, "event_names", machine->events);
    cir_buffer_write_text(json, ", \"layers\": [");
    for (uint32_t i = 0; i < machine->layers.count; i++) {
        const CirMachineLayer *layer = &CIR_ITEMS(machine->layers)[i];
        cir_buffer_write_text(json, i > 0 ? ", {\"name\": " : "{\"name\": ");
        cir_inspect_name(json, layer->name);
        CIR_INSPECT_NAMES(json, "state_names", layer->states);
        cir_buffer_format(json, ", \"states_at_once\": %u}", layer->room);
    }
    cir_buffer_write_text(json, "]");
}

void cir_animation_inspect(const void *data, CirBuffer *json)
{
    const CirAnimationSet *set = data;
    cir_buffer_write_text(json, "\"model\": ");
    cir_inspect_name(json, set->model);

    size_t size = 0;
    size_t raw_size = 0;
    cir_buffer_write_text(json, ", \"clips\": [");
    for (uint32_t i = 0; i < set->clips.count; i++) {
        const CirAnimationClip *clip = &CIR_ITEMS(set->clips)[i];
        cir_buffer_write_text(json, i > 0 ? ", " : "");
        write_clip(json, clip);
        size += cir_clip_size(clip);
        raw_size += clip->raw_size;
    }
    cir_buffer_format(json, "], \"clip_bytes\": %zu, \"raw_clip_bytes\": %zu", size, raw_size);

    CIR_INSPECT_NAMES(json, "joint_names", set->skeleton.joints);
    CIR_INSPECT_NAMES(json, "shape_names", set->skeleton.shapes);
    CIR_INSPECT_NAMES(json, "weight_set_names", set->weight_sets);
    if (set->machine.layers.count > 0) {
        write_machine(json, &set->machine);
    }
}
