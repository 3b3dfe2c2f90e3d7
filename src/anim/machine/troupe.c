#include "anim/machine/troupe.h"

#include "anim/names.h"

uint32_t cir_kept_names_find(const CirKeptNames *names, CirName name)
{
    return cir_names_find((CirNames){(const uint8_t *)names->items, sizeof(CirName), names->count},
                          name);
}

static bool keep_names(CirHeap *heap, CirKeptNames *kept, CirNames names)
{
    if (!CIR_ARRAY_RESIZE(heap, *kept, names.count)) {
        return false;
    }

    for (uint32_t i = 0; i < names.count; i++) {
        kept->items[i] = cir_names_at(names, i);
    }
    return true;
}

static bool take_names(CirMachineNames *names, CirHeap *heap, const CirMachine *machine)
{
    bool has_memory = keep_names(heap, &names->variables, CIR_NAMES_OF(machine->variables)) &&
                      keep_names(heap, &names->events, CIR_NAMES_OF(machine->events)) &&
                      keep_names(heap, &names->layers, CIR_NAMES_OF(machine->layers));
    for (uint32_t i = 0; i < machine->layers.count; i++) {
        const CirMachineLayer *layer = &CIR_ITEMS(machine->layers)[i];
        has_memory &= keep_names(heap, &names->states[i], CIR_NAMES_OF(layer->states));
    }
    return has_memory;
}

CirRole cir_troupe_role(const CirTroupe *troupe, uint32_t index)
{
    const size_t value_count = troupe->names.variables.count;
    return (CirRole){&troupe->performers.items[index],
                     value_count == 0 ? NULL : &troupe->values.items[index * value_count],
                     &troupe->layers.items[(size_t)index * troupe->names.layers.count]};
}

static bool resize(CirTroupe *troupe, CirHeap *heap, size_t count)
{
    return CIR_ARRAY_RESIZE(heap, troupe->values, count * troupe->names.variables.count) &&
           CIR_ARRAY_RESIZE(heap, troupe->layers, count * troupe->names.layers.count) &&
           CIR_ARRAY_RESIZE(heap, troupe->performers, count);
}

bool cir_troupe_add(CirTroupe *troupe, CirHeap *heap, const CirMachine *machine, CirEntity entity)
{
    const uint32_t index = troupe->performers.count;
    if (!resize(troupe, heap, (size_t)index + 1)) {
        return false;
    }

    const CirRole role = cir_troupe_role(troupe, index);
    role.performer->entity = entity;
    for (uint32_t i = 0; i < troupe->names.variables.count; i++) {
        const float start = CIR_ITEMS(machine->variables)[i].start;
        role.values[i] = (CirMachineValue){.value = start, .target = start};
    }
    for (uint32_t i = 0; i < troupe->names.layers.count; i++) {
        role.layers[i] = cir_layer_start(&CIR_ITEMS(machine->layers)[i]);
    }
    return true;
}

void cir_troupe_remove(CirTroupe *troupe, uint32_t index)
{
    const CirRole gap = cir_troupe_role(troupe, index);
    const CirRole last = cir_troupe_role(troupe, troupe->performers.count - 1);
    *gap.performer = *last.performer;
    for (uint32_t i = 0; i < troupe->names.variables.count; i++) {
        gap.values[i] = last.values[i];
    }
    for (uint32_t i = 0; i < troupe->names.layers.count; i++) {
        gap.layers[i] = last.layers[i];
    }

    troupe->performers.count--;
    troupe->values.count -= troupe->names.variables.count;
    troupe->layers.count -= troupe->names.layers.count;
}

static void carry_variable(const CirTroupe *old, uint32_t old_index, CirTroupe *troupe)
{
    const uint32_t index =
        cir_kept_names_find(&troupe->names.variables, old->names.variables.items[old_index]);
    for (size_t i = 0; index != CIR_MODEL_NONE && i < old->performers.count; i++) {
        troupe->values.items[i * troupe->names.variables.count + index] =
            old->values.items[i * old->names.variables.count + old_index];
    }
}

static void carry_event(const CirTroupe *old, uint32_t old_index, CirTroupe *troupe)
{
    const uint32_t index =
        cir_kept_names_find(&troupe->names.events, old->names.events.items[old_index]);
    for (uint32_t i = 0; index != CIR_MODEL_NONE && i < old->performers.count; i++) {
        const uint64_t is_sent = old->performers.items[i].events >> old_index & 1;
        troupe->performers.items[i].events |= is_sent << index;
    }
}

static void carry_layer(const CirTroupe *old, uint32_t old_index, CirTroupe *troupe,
                        const CirMachine *machine)
{
    const uint32_t index =
        cir_kept_names_find(&troupe->names.layers, old->names.layers.items[old_index]);
    if (index == CIR_MODEL_NONE) {
        return;
    }

    uint32_t new_states[CIR_MAX_LAYER_STATES] = {0};
    const CirKeptNames *old_states = &old->names.states[old_index];
    for (uint32_t i = 0; i < old_states->count; i++) {
        new_states[i] = cir_kept_names_find(&troupe->names.states[index], old_states->items[i]);
    }

    for (uint32_t i = 0; i < old->performers.count; i++) {
        CirLayerPlay *play = &cir_troupe_role(troupe, i).layers[index];
        *play = cir_troupe_role(old, i).layers[old_index];
        cir_layer_renumber(play, &CIR_ITEMS(machine->layers)[index], new_states);
    }
}

bool cir_troupe_match(CirTroupe *troupe, CirHeap *heap, const CirMachine *machine)
{
    CirTroupe matched = {.file = troupe->file};
    bool has_memory = take_names(&matched.names, heap, machine);
    for (uint32_t i = 0; has_memory && i < troupe->performers.count; i++) {
        has_memory = cir_troupe_add(&matched, heap, machine, troupe->performers.items[i].entity);
    }
    if (!has_memory) {
        cir_troupe_free(&matched, heap);
        return false;
    }

    for (uint32_t i = 0; i < matched.performers.count; i++) {
        matched.performers.items[i].has_begun = troupe->performers.items[i].has_begun;
    }
    for (uint32_t i = 0; i < troupe->names.variables.count; i++) {
        carry_variable(troupe, i, &matched);
    }
    for (uint32_t i = 0; i < troupe->names.events.count; i++) {
        carry_event(troupe, i, &matched);
    }
    for (uint32_t i = 0; i < troupe->names.layers.count; i++) {
        carry_layer(troupe, i, &matched, machine);
    }

    cir_troupe_free(troupe, heap);
    *troupe = matched;
    return true;
}

void cir_troupe_free(CirTroupe *troupe, CirHeap *heap)
{
    CIR_ARRAY_FREE(heap, troupe->names.variables);
    CIR_ARRAY_FREE(heap, troupe->names.events);
    CIR_ARRAY_FREE(heap, troupe->names.layers);
    for (uint32_t i = 0; i < CIR_MAX_MACHINE_LAYERS; i++) {
        CIR_ARRAY_FREE(heap, troupe->names.states[i]);
    }
    CIR_ARRAY_FREE(heap, troupe->performers);
    CIR_ARRAY_FREE(heap, troupe->values);
    CIR_ARRAY_FREE(heap, troupe->layers);
}
