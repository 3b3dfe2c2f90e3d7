// Keeps each entity in the troupe of its animator's file.
#include "anim/machine/system.h"
#include "base/context.h"

const CirTroupe *cir_machines_find(const CirMachines *machines, CirEntity entity,
                                   uint32_t *performer)
{
    if (entity.index >= machines->castings.count) {
        return NULL;
    }

    const CirCasting casting = machines->castings.items[entity.index];
    if (casting.troupe >= machines->troupes.count) {
        return NULL;
    }

    const CirTroupe *troupe = &machines->troupes.items[casting.troupe];
    *performer = casting.performer;
    const bool is_current =
        casting.performer < troupe->performers.count &&
        cir_entity_equals(troupe->performers.items[casting.performer].entity, entity);
    return is_current ? troupe : NULL;
}

bool cir_machines_note_casting(CirMachines *machines, CirHeap *heap, uint32_t troupe,
                               uint32_t performer)
{
    const uint32_t index = machines->troupes.items[troupe].performers.items[performer].entity.index;
    if (index >= machines->castings.count &&
        !CIR_ARRAY_RESIZE(heap, machines->castings, (size_t)index + 1)) {
        return false;
    }

    machines->castings.items[index] = (CirCasting){.troupe = troupe, .performer = performer};
    return true;
}

// NULL for a performer who has been cast again since, or whose entity's slot has a new owner.
static CirCasting *casting_of(CirMachines *machines, uint32_t troupe, uint32_t performer)
{
    const uint32_t index = machines->troupes.items[troupe].performers.items[performer].entity.index;
    CirCasting *casting =
        index < machines->castings.count ? &machines->castings.items[index] : NULL;
    const bool is_current =
        casting != NULL && casting->troupe == troupe && casting->performer == performer;
    return is_current ? casting : NULL;
}

static void remove_performer(CirMachines *machines, uint32_t troupe, uint32_t performer)
{
    const uint32_t last = machines->troupes.items[troupe].performers.count - 1;
    CirCasting *moved = casting_of(machines, troupe, last);
    if (moved != NULL) {
        moved->performer = performer;
    }
    cir_troupe_remove(&machines->troupes.items[troupe], performer);
}

CirTroupe *cir_machines_troupe_of(CirMachines *machines, CirHeap *heap, CirName file)
{
    for (uint32_t i = 0; i < machines->troupes.count; i++) {
        if (machines->troupes.items[i].file == file) {
            return &machines->troupes.items[i];
        }
    }

    CirTroupe *troupe = CIR_ARRAY_PUSH(heap, machines->troupes);
    if (troupe != NULL) {
        troupe->file = file;
    }
    return troupe;
}

// False if the animator has another file since, or has been removed and added again.
static bool is_same_animator(const CirTroupe *troupe, uint32_t performer, const CirPuppet *puppet)
{
    return troupe->file == puppet->file &&
           !(troupe->performers.items[performer].has_begun && cir_puppet_is_new(puppet));
}

static CirTroupe *cast(CirMachines *machines, CirHeap *heap, const CirPuppet *puppet,
                       uint32_t *performer)
{
    const CirTroupe *found = cir_machines_find(machines, puppet->entity, performer);
    const uint32_t found_index = found == NULL ? 0 : (uint32_t)(found - machines->troupes.items);
    const bool is_cast = found != NULL && is_same_animator(found, *performer, puppet);
    if (found != NULL && !is_cast) {
        remove_performer(machines, found_index, *performer);
    }

    CirTroupe *troupe = is_cast ? &machines->troupes.items[found_index]
                                : cir_machines_troupe_of(machines, heap, puppet->file);
    const CirMachine *machine = &puppet->set->machine;
    if (troupe == NULL ||
        (troupe->checksum != puppet->checksum && !cir_troupe_match(troupe, heap, machine))) {
        return NULL;
    }
    troupe->checksum = puppet->checksum;
    if (is_cast) {
        return troupe;
    }

    *performer = troupe->performers.count;
    const uint32_t index = (uint32_t)(troupe - machines->troupes.items);
    const bool has_memory = cir_troupe_add(troupe, heap, machine, puppet->entity) &&
                            cir_machines_note_casting(machines, heap, index, *performer);
    return has_memory ? troupe : NULL;
}

CirTroupe *cir_machines_cast(CirContext *context, CirMachines *machines, const CirPuppet *puppet,
                             uint32_t *performer)
{
    CirTroupe *troupe = cast(machines, context->heap, puppet, performer);
    if (troupe == NULL) {
        cir_call_fail_memory(context);
    }
    return troupe;
}

void cir_machines_dismiss(CirMachines *machines)
{
    for (uint32_t i = 0; i < machines->troupes.count; i++) {
        for (uint32_t j = machines->troupes.items[i].performers.count; j-- > 0;) {
            CirCasting *casting = casting_of(machines, i, j);
            if (casting != NULL && casting->is_on_stage) {
                casting->is_on_stage = false;
            } else {
                remove_performer(machines, i, j);
            }
        }
    }
}
