// The state machines in a save: for each file, its names once and then its performers' arrays.
#include "anim/machine/system.h"
#include "base/context.h"
#include "base/name.h"
#include "world/state_stream.h"

#include <math.h>
#include <stdio.h>

static void save_names(CirStateWriter *writer, const CirKeptNames *names)
{
    cir_state_write(writer, &names->count, sizeof names->count);
    for (uint32_t i = 0; i < names->count; i++) {
        cir_state_write_text(writer, cir_name_text(names->items[i]));
    }
}

static void save_array(CirStateWriter *writer, const CirArray *array, size_t item_size)
{
    if (array->count > 0) {
        cir_state_write(writer, array->items, array->count * item_size);
    }
}

static void save_troupe(CirStateWriter *writer, const CirTroupe *troupe)
{
    cir_state_write_text(writer, cir_name_text(troupe->file));
    save_names(writer, &troupe->names.variables);
    save_names(writer, &troupe->names.events);
    save_names(writer, &troupe->names.layers);
    for (uint32_t i = 0; i < troupe->names.layers.count; i++) {
        save_names(writer, &troupe->names.states[i]);
    }

    cir_state_write(writer, &troupe->performers.count, sizeof troupe->performers.count);
    save_array(writer, &troupe->performers.untyped, sizeof(CirPerformer));
    save_array(writer, &troupe->values.untyped, sizeof(CirMachineValue));
    save_array(writer, &troupe->layers.untyped, sizeof(CirLayerPlay));
}

// They are saved in the order of their names, since their order in memory outlasts a rewind.
static const CirTroupe *next_troupe(const CirMachines *machines, CirName after)
{
    const CirTroupe *next = NULL;
    for (uint32_t i = 0; i < machines->troupes.count; i++) {
        const CirTroupe *troupe = &machines->troupes.items[i];
        if (troupe->performers.count > 0 && troupe->file > after &&
            (next == NULL || troupe->file < next->file)) {
            next = troupe;
        }
    }
    return next;
}

bool cir_machines_save(CirContext *context, void *data, CirStateWriter *writer, CirError *error)
{
    (void)context;
    (void)error;
    const CirMachines *machines = data;
    uint32_t count = 0;
    for (uint32_t i = 0; i < machines->troupes.count; i++) {
        count += machines->troupes.items[i].performers.count > 0;
    }

    cir_state_write(writer, &count, sizeof count);
    for (const CirTroupe *troupe = next_troupe(machines, 0); troupe != NULL;
         troupe = next_troupe(machines, troupe->file)) {
        save_troupe(writer, troupe);
    }
    return true;
}

static bool fail_damaged(CirError *error)
{
    return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE, "the saved state machines are damaged");
}

static bool read_name(CirStateReader *reader, CirName *name, CirError *error)
{
    const char *text = NULL;
    return cir_state_read_text(reader, &text, error) && cir_name_intern_made(text, name, error);
}

static bool read_names(CirStateReader *reader, CirHeap *heap, uint32_t most, CirKeptNames *names,
                       CirError *error)
{
    uint32_t count = 0;
    if (!cir_state_read(reader, &count, sizeof count, error)) {
        return false;
    }
    if (count > most) {
        return fail_damaged(error);
    }
    if (!CIR_ARRAY_RESIZE(heap, *names, count)) {
        return cir_fail_memory(error);
    }

    bool is_read = true;
    for (uint32_t i = 0; is_read && i < count; i++) {
        is_read = read_name(reader, &names->items[i], error);
    }
    return is_read;
}

static bool read_all_names(CirStateReader *reader, CirHeap *heap, CirMachineNames *names,
                           CirError *error)
{
    bool is_read = read_names(reader, heap, CIR_MAX_MACHINE_VARIABLES, &names->variables, error) &&
                   read_names(reader, heap, CIR_MAX_MACHINE_EVENTS, &names->events, error) &&
                   read_names(reader, heap, CIR_MAX_MACHINE_LAYERS, &names->layers, error);
    for (uint32_t i = 0; is_read && i < names->layers.count; i++) {
        is_read = read_names(reader, heap, CIR_MAX_LAYER_STATES, &names->states[i], error);
    }
    return is_read && (names->layers.count > 0 || fail_damaged(error));
}

static bool read_array(CirStateReader *reader, CirHeap *heap, CirArray *array, size_t item_size,
                       size_t count, CirError *error)
{
    if (count > reader->size / item_size) {
        return fail_damaged(error);
    }
    if (!cir_array_resize(heap, array, item_size, count)) {
        return cir_fail_memory(error);
    }
    return count == 0 || cir_state_read(reader, array->items, count * item_size, error);
}

static bool is_troupe_sound(const CirTroupe *troupe)
{
    bool is_sound = true;
    for (uint32_t i = 0; i < troupe->values.count; i++) {
        const CirMachineValue *value = &troupe->values.items[i];
        is_sound &= fabsf(value->value) <= 2 * CIR_MAX_FORMULA_VALUE &&
                    fabsf(value->target) <= CIR_MAX_FORMULA_VALUE && value->seconds_left >= 0;
    }
    for (uint32_t i = 0; i < troupe->layers.count; i++) {
        const CirKeptNames *states = &troupe->names.states[i % troupe->names.layers.count];
        is_sound &= cir_layer_is_sound(&troupe->layers.items[i], states->count);
    }
    return is_sound;
}

static void empty_troupe(CirTroupe *troupe)
{
    troupe->checksum = 0;
    troupe->performers.count = 0;
    troupe->values.count = 0;
    troupe->layers.count = 0;
}

// All that follows the file's name. A failure leaves the troupe empty.
static bool read_troupe(CirStateReader *reader, CirHeap *heap, CirTroupe *troupe, CirError *error)
{
    uint32_t count = 0;
    const CirMachineNames *names = &troupe->names;
    const bool is_read =
        read_all_names(reader, heap, &troupe->names, error) &&
        cir_state_read(reader, &count, sizeof count, error) &&
        read_array(reader, heap, &troupe->performers.untyped, sizeof(CirPerformer), count, error) &&
        read_array(reader, heap, &troupe->values.untyped, sizeof(CirMachineValue),
                   (size_t)count * names->variables.count, error) &&
        read_array(reader, heap, &troupe->layers.untyped, sizeof(CirLayerPlay),
                   (size_t)count * names->layers.count, error) &&
        (is_troupe_sound(troupe) || fail_damaged(error));
    if (!is_read) {
        empty_troupe(troupe);
    }
    return is_read;
}

static bool restore_troupe(CirContext *context, CirMachines *machines, CirStateReader *reader,
                           CirError *error)
{
    CirName file = 0;
    if (!read_name(reader, &file, error)) {
        return false;
    }

    CirTroupe *troupe = cir_machines_troupe_of(machines, context->heap, file);
    if (troupe == NULL) {
        return cir_fail_memory(error);
    }
    if (!read_troupe(reader, context->heap, troupe, error)) {
        return false;
    }

    const uint32_t index = (uint32_t)(troupe - machines->troupes.items);
    for (uint32_t i = 0; i < troupe->performers.count; i++) {
        if (cir_entity_exists(context, troupe->performers.items[i].entity) &&
            !cir_machines_note_casting(machines, context->heap, index, i)) {
            return cir_fail_memory(error);
        }
    }
    return true;
}

bool cir_machines_restore(CirContext *context, void *data, CirStateReader *reader, CirError *error)
{
    CirMachines *machines = data;
    machines->castings.count = 0;
    for (uint32_t i = 0; i < machines->troupes.count; i++) {
        empty_troupe(&machines->troupes.items[i]);
    }

    uint32_t count = 0;
    bool is_read = cir_state_read(reader, &count, sizeof count, error);
    for (uint32_t i = 0; is_read && i < count; i++) {
        is_read = restore_troupe(context, machines, reader, error);
    }
    return is_read;
}

typedef struct Listing {
    CirStateLister *lister;
    uint32_t entity;
    CirPath path;
} Listing;

static const char *path_of(Listing *listing, const char *group, CirName name, const char *part)
{
    char rest[256];
    snprintf(rest, sizeof rest, "machine.%s.%s%s", group, cir_name_text(name), part);
    listing->path = cir_state_entity_path(listing->lister, listing->entity, rest);
    return listing->path.text;
}

static void list_layer(Listing *listing, CirName name, const CirLayerPlay *play,
                       const CirKeptNames *states)
{
    CirStateLister *lister = listing->lister;
    const CirName announced =
        play->announced == CIR_MODEL_NONE ? 0 : states->items[play->announced];
    cir_state_list(lister, path_of(listing, "layers", name, ".state"), "%s",
                   cir_name_text(states->items[cir_layer_voice(play)->state]));
    cir_state_list(lister, path_of(listing, "layers", name, ".time"), "%.9g%s%s",
                   (double)play->time, play->is_new ? ", new" : "",
                   play->has_ended ? ", ended" : "");
    cir_state_list(lister, path_of(listing, "layers", name, ".fade"), "%.9g", (double)play->fade);
    cir_state_list(lister, path_of(listing, "layers", name, ".announced"), "%s",
                   announced == 0 ? "none" : cir_name_text(announced));

    for (uint32_t i = 0; i < play->voice_count; i++) {
        const CirVoice *voice = &play->voices[i];
        char part[32];
        snprintf(part, sizeof part, ".seen[%u]", i);
        cir_state_list(lister, path_of(listing, "layers", name, part),
                       "%s at phase %.9g with weight %.9g, led by point %u",
                       cir_name_text(states->items[voice->state]), (double)voice->phase,
                       (double)voice->weight, voice->leader);
    }
}

static void list_role(CirStateLister *lister, const CirTroupe *troupe, CirRole role)
{
    const CirMachineNames *names = &troupe->names;
    Listing listing = {.lister = lister, .entity = role.performer->entity.index};
    cir_state_list(lister, path_of(&listing, "begun", troupe->file, ""), "%s",
                   role.performer->has_begun ? "true" : "false");

    for (uint32_t i = 0; i < names->variables.count; i++) {
        const CirMachineValue *value = &role.values[i];
        const CirName name = names->variables.items[i];
        cir_state_list(lister, path_of(&listing, "variables", name, ""), "%.9g",
                       (double)value->value);
        if (value->target != value->value || value->seconds_left > 0) {
            cir_state_list(lister, path_of(&listing, "variables", name, ".target"),
                           "%.9g in %.9g seconds", (double)value->target,
                           (double)value->seconds_left);
        }
    }
    for (uint32_t i = 0; i < names->events.count; i++) {
        if ((role.performer->events >> i & 1) != 0) {
            cir_state_list(lister, path_of(&listing, "sent", names->events.items[i], ""), "true");
        }
    }
    for (uint32_t i = 0; i < names->layers.count; i++) {
        list_layer(&listing, names->layers.items[i], &role.layers[i], &names->states[i]);
    }
}

bool cir_machines_list(CirStateReader *reader, CirStateLister *lister, CirError *error)
{
    CirHeap heap = {0};
    CirTroupe troupe = {0};
    uint32_t count = 0;
    bool is_read = cir_state_read(reader, &count, sizeof count, error);
    for (uint32_t i = 0; is_read && i < count; i++) {
        is_read =
            read_name(reader, &troupe.file, error) && read_troupe(reader, &heap, &troupe, error);
        for (uint32_t j = 0; is_read && j < troupe.performers.count; j++) {
            list_role(lister, &troupe, cir_troupe_role(&troupe, j));
        }
    }

    cir_troupe_free(&troupe, &heap);
    return is_read;
}
