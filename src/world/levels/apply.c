#include "world/levels/apply.h"

#include "base/name.h"
#include "base/schema_type.h"
#include "world/levels/links.h"
#include "world/state.h"

#include <string.h>

static bool add_component(CirStore *store, CirEntity entity, const CirLevelComponent *component,
                          CirError *error)
{
    cir_store_draft(store, cir_span_items(&component->data.value));
    if (!cir_store_commit(store, entity, error)) {
        return false;
    }

    for (uint32_t i = 0; i < component->properties.count; i++) {
        if (!cir_store_add_property(store, entity, &CIR_ITEMS(component->properties)[i])) {
            return cir_fail_memory(error);
        }
    }
    return true;
}

static bool fill_entity(CirWorld *world, uint32_t index, const CirLevelEntity *written,
                        CirError *error)
{
    *cir_transforms_edit(&world->transforms, index) =
        (CirPose){written->position, written->rotation, written->scale};

    bool has_room = cir_partitions_set_static(&world->partitions, index, written->is_static);
    for (uint32_t i = 0; has_room && i < written->tags.count; i++) {
        has_room = cir_labels_add(&world->tags, index, CIR_ITEMS(written->tags)[i]);
    }

    bool filled = has_room || cir_fail_memory(error);
    const CirEntity entity = cir_entities_handle(&world->entities, index);
    for (uint32_t i = 0; filled && i < written->components.count; i++) {
        const CirLevelComponent *component = &CIR_ITEMS(written->components)[i];
        CirStore *store = cir_map_pointer(&world->store_by_name, component->data.tag);
        filled = add_component(store, entity, component, error);
    }
    return filled;
}

uint32_t cir_level_create_entity(CirWorld *world, const CirLevelEntity *written, uint32_t parent,
                                 CirError *error)
{
    const uint32_t index = cir_world_add_entity(world, cir_text(&written->name), parent, error);
    if (index != 0 && !fill_entity(world, index, written, error)) {
        cir_world_remove_entity(world, index);
        return 0;
    }
    return index;
}

// A label may not be 0.
static CirName pin_of(uint32_t key)
{
    return (CirName)1 << 32 | key;
}

bool cir_level_pin_overrides(CirWorld *world, uint32_t index, const CirLevelEntity *written)
{
    for (uint32_t i = 0; i < written->overrides.count; i++) {
        const CirName pin = pin_of(CIR_ITEMS(written->overrides)[i]);
        if (!cir_labels_add(&world->levels.pins, index, pin)) {
            return false;
        }
    }
    return true;
}

static bool is_pinned(const CirEntityEdit *edit, uint32_t owner, CirName name)
{
    const CirName pin = pin_of(cir_level_key(owner, name));
    return cir_labels_has(&edit->world->levels.pins, edit->entity.index, pin);
}

const CirPropertySite *cir_levels_find_property(CirWorld *world, CirEntity entity,
                                                CirName component, CirName name)
{
    const CirLevels *levels = &world->levels;
    const CirName pin = pin_of(cir_level_key(cir_level_owner(component), name));
    const CirOrigin origin =
        entity.index < levels->origins.count ? levels->origins.items[entity.index] : (CirOrigin){0};
    if (origin.file == 0 || cir_labels_has(&levels->pins, entity.index, pin)) {
        return NULL;
    }

    const CirLevelData *level = cir_resource_data(levels->files.items[origin.file - 1].resource);
    if (level == NULL || origin.index >= level->entities.count) {
        return NULL;
    }

    const CirLevelComponent *written =
        cir_level_entity_component(&CIR_ITEMS(level->entities)[origin.index], component);
    for (uint32_t i = written == NULL ? 0 : written->sites.count; i > 0; i--) {
        if (CIR_ITEMS(written->sites)[i - 1].name == name) {
            return &CIR_ITEMS(written->sites)[i - 1];
        }
    }
    return NULL;
}

void cir_levels_fail_field(CirContext *context, CirEntity entity, const char *component,
                           const char *field, const CirError *error)
{
    const CirPropertySite *site =
        cir_levels_find_property(context->world, entity, cir_name(component), cir_name(field));
    const CirPosition position =
        site == NULL ? CIR_NOWHERE : (CirPosition){cir_name_text(site->file), site->place};

    const char *name = cir_entity_name(context, entity);
    const CirPath owner = name[0] == '\0' ? (CirPath){""} : cir_path_format(" of \"%s\"", name);

    CirError placed;
    cir_error_set(&placed, error->code, position, "%s.%s%s: %s", component, field, owner.text,
                  error->message);
    cir_call_fail_with(context, &placed);
}

static const CirMark *find_mark(const CirEntityEdit *edit, uint32_t owner, CirName name)
{
    for (uint32_t i = 0; i < edit->mark_count; i++) {
        if (edit->marks[i].owner == owner && edit->marks[i].name == name) {
            return &edit->marks[i];
        }
    }
    return NULL;
}

// Whoever edits a level means that very entity, but a unit's value is only where its copies start.
static bool yields_to_game(const CirEntityEdit *edit, uint32_t owner, CirName name)
{
    const CirLevelEntity *written = edit->written;
    for (uint32_t i = 0; !edit->is_spawned && i < written->overrides.count; i++) {
        if (CIR_ITEMS(written->overrides)[i] == cir_level_key(owner, name)) {
            return false;
        }
    }
    return edit->is_spawned || written->is_of_unit;
}

typedef struct Value {
    uint32_t owner;
    const char *name;
    const CirType *type;
    const void *initial; // The default.
    const void *written;
} Value;

// Copies the written value to `current` if the edit calls for it, and says whether it did.
static bool edit_value(const CirEntityEdit *edit, Value value, void *current)
{
    const CirName name = cir_name_hash(value.name);
    const CirMark *mark = find_mark(edit, value.owner, name);
    const uint32_t before =
        mark != NULL ? mark->value : cir_mark_field_value(value.type, value.initial);
    if (before == cir_mark_field_value(value.type, value.written) ||
        is_pinned(edit, value.owner, name)) {
        return false;
    }
    if (before != cir_mark_field_value(value.type, current) &&
        yields_to_game(edit, value.owner, name)) {
        return false;
    }

    memcpy(current, value.written, value.type->size);
    return true;
}

static Value field_value(uint32_t owner, const CirField *field, const void *defaults,
                         const void *written)
{
    return (Value){owner, field->name, field->type, (const char *)defaults + field->offset,
                   (const char *)written + field->offset};
}

static bool edit_own_value(const CirEntityEdit *edit, const char *name, void *current)
{
    const CirType *type = &cir_level_entity_type;
    const CirField *field = cir_type_find_field(type, name);
    const Value value = field_value(CIR_OWNER_ENTITY, field, type->defaults, edit->written);
    return edit_value(edit, value, current);
}

static void edit_pose(const CirEntityEdit *edit)
{
    CirTransforms *transforms = &edit->world->transforms;
    CirPose pose = transforms->poses[edit->entity.index];

    bool edited = edit_own_value(edit, "position", &pose.position);
    edited |= edit_own_value(edit, "rotation", &pose.rotation);
    edited |= edit_own_value(edit, "scale", &pose.scale);
    if (edited) {
        *cir_transforms_edit(transforms, edit->entity.index) = pose;
        cir_moves_jump(edit->world, edit->entity.index);
        cir_world_note_move(edit->world, edit->entity.index);
    }
}

static bool edit_name(const CirEntityEdit *edit, CirError *error)
{
    CirEntities *entities = &edit->world->entities;
    const char *text = cir_text(&edit->written->name);
    const CirName none = 0;
    const CirName written = cir_name_hash(text);

    CirName name = entities->slots.items[edit->entity.index].name;
    const Value value = {CIR_OWNER_ENTITY, "name", &cir_type_name, &none, &written};
    return !edit_value(edit, value, &name) ||
           cir_entities_rename(entities, edit->entity.index, text, error);
}

static bool edit_static(const CirEntityEdit *edit)
{
    CirPartitions *partitions = &edit->world->partitions;
    bool is_static = cir_partitions_traits(partitions, edit->entity.index).is_static;
    return !edit_own_value(edit, "static", &is_static) ||
           cir_partitions_set_static(partitions, edit->entity.index, is_static);
}

static bool has_tag(const CirLevelEntity *written, CirName tag)
{
    for (uint32_t i = 0; i < written->tags.count; i++) {
        if (CIR_ITEMS(written->tags)[i] == tag) {
            return true;
        }
    }
    return false;
}

static bool edit_tags(const CirEntityEdit *edit)
{
    CirLabels *tags = &edit->world->tags;
    for (uint32_t i = 0; i < edit->mark_count; i++) {
        const CirMark *mark = &edit->marks[i];
        if (mark->owner == CIR_OWNER_TAGS && !has_tag(edit->written, mark->name) &&
            !is_pinned(edit, CIR_OWNER_TAGS, mark->name)) {
            cir_labels_remove(tags, edit->entity.index, mark->name);
        }
    }

    for (uint32_t i = 0; i < edit->written->tags.count; i++) {
        const CirName tag = CIR_ITEMS(edit->written->tags)[i];
        if (find_mark(edit, CIR_OWNER_TAGS, tag) == NULL &&
            !cir_labels_add(tags, edit->entity.index, tag)) {
            return false;
        }
    }
    return true;
}

static bool edit_fields(const CirEntityEdit *edit, CirStore *store,
                        const CirLevelComponent *component, CirError *error)
{
    const CirType *type = store->component->type;
    void *defaults = cir_arena_push(edit->scratch, type->size);
    if (defaults == NULL) {
        return cir_fail_memory(error);
    }
    cir_type_initialize(type, defaults);

    const uint32_t owner = cir_level_owner(component->data.tag);
    const void *written = cir_span_items(&component->data.value);
    char *draft = cir_store_draft(store, cir_store_find(store, edit->entity.index));

    bool edited = false;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const CirField *field = &type->fields[i];
        const Value value = field_value(owner, field, defaults, written);
        edited |= field->type != &cir_type_entity && edit_value(edit, value, draft + field->offset);
    }
    return !edited || cir_store_commit(store, edit->entity, error);
}

static bool has_key(const CirType *type, const CirLevelComponent *component, CirName name)
{
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (cir_name_hash(type->fields[i].name) == name) {
            return true;
        }
    }
    for (uint32_t i = 0; i < component->properties.count; i++) {
        if (CIR_ITEMS(component->properties)[i].name == name) {
            return true;
        }
    }
    return false;
}

// False when memory runs out.
static bool edit_properties(const CirEntityEdit *edit, CirStore *store,
                            const CirLevelComponent *component)
{
    const uint32_t owner = cir_level_owner(component->data.tag);
    bool has_room = true;

    for (uint32_t i = 0; i < edit->mark_count; i++) {
        const CirName name = edit->marks[i].name;
        const bool is_gone = edit->marks[i].owner == owner && name != 0 &&
                             !has_key(store->component->type, component, name);
        if (is_gone && cir_name_find(name) != NULL && !is_pinned(edit, owner, name)) {
            has_room &= cir_store_add_property(store, edit->entity, &(CirProperty){.name = name});
        }
    }

    for (uint32_t i = 0; i < component->properties.count; i++) {
        const CirProperty *property = &CIR_ITEMS(component->properties)[i];
        const CirMark *mark = find_mark(edit, owner, property->name);
        const bool is_edited =
            mark == NULL || mark->value != cir_mark_value(property, sizeof *property);
        if (is_edited && !is_pinned(edit, owner, property->name)) {
            has_room &= cir_store_add_property(store, edit->entity, property);
        }
    }
    return has_room;
}

static bool edit_component(const CirEntityEdit *edit, CirStore *store, CirError *error)
{
    const CirName tag = cir_name_hash(store->component->type->name);
    const CirLevelComponent *component = cir_level_entity_component(edit->written, tag);
    const bool was_written = find_mark(edit, cir_level_owner(tag), 0) != NULL;
    const bool is_overridden = is_pinned(edit, cir_level_owner(tag), 0);

    if (component == NULL) {
        if (was_written && !is_overridden) {
            cir_store_remove(store, edit->entity.index);
        }
        return true;
    }

    // A component that the game or an override has removed stays removed.
    if (cir_store_find(store, edit->entity.index) == NULL) {
        return was_written || is_overridden || add_component(store, edit->entity, component, error);
    }

    if (!edit_fields(edit, store, component, error)) {
        return false;
    }
    return !store->component->has_properties || edit_properties(edit, store, component) ||
           cir_fail_memory(error);
}

bool cir_level_edit_entity(const CirEntityEdit *edit, CirError *error)
{
    edit_pose(edit);

    bool applied = edit_name(edit, error);
    applied &= (edit_static(edit) && edit_tags(edit)) || cir_fail_memory(error);
    for (uint32_t i = 0; i < edit->world->stores.count; i++) {
        applied &= edit_component(edit, &edit->world->stores.items[i], error);
    }
    return applied;
}

// Gives `current` the written target if the edit calls for it, and says whether it did.
static bool edit_link(const CirEntityEdit *edit, const CirCopyEdit *copy,
                      const CirLevelComponent *component, const CirField *field, CirEntity *current)
{
    const uint32_t owner = cir_level_owner(component->data.tag);
    const CirName name = cir_name_hash(field->name);
    const CirMark *mark = find_mark(edit, owner, name);
    const uint32_t before = mark == NULL || mark->value > copy->before_count ? 0 : mark->value;
    const uint32_t after = cir_link_target(component, field);

    const bool is_same =
        after == 0 ? before == 0 : before != 0 && copy->matches[after - 1] == before;
    if (is_same || is_pinned(edit, owner, name)) {
        return false;
    }

    const CirEntities *entities = &edit->world->entities;
    const CirEntity old = before == 0 ? CIR_NO_ENTITY : copy->before[before - 1];
    const bool are_both_gone = before != 0 && cir_entity_is_null(old) &&
                               !cir_entity_is_null(*current) &&
                               !cir_entities_contain(entities, *current);
    if (!cir_entity_equals(*current, old) && !are_both_gone && yields_to_game(edit, owner, name)) {
        return false;
    }

    // To name what the game has destroyed is not to name nothing. Slot 0 never has an entity.
    const CirEntity destroyed = {.index = 0, .generation = 1};
    *current = after == 0 ? CIR_NO_ENTITY : copy->after[after - 1];
    if (after != 0 && cir_entity_is_null(*current)) {
        *current = destroyed;
    }
    return true;
}

bool cir_level_edit_links(const CirEntityEdit *edit, const CirCopyEdit *copy, CirError *error)
{
    bool applied = true;
    for (uint32_t i = 0; i < edit->written->components.count; i++) {
        const CirLevelComponent *component = &CIR_ITEMS(edit->written->components)[i];
        CirStore *store = cir_map_pointer(&edit->world->store_by_name, component->data.tag);
        const void *item = cir_store_find(store, edit->entity.index);
        if (item == NULL) {
            continue;
        }

        const CirType *type = store->component->type;
        char *draft = cir_store_draft(store, item);
        bool edited = false;
        for (uint32_t j = 0; j < type->field_count; j++) {
            const CirField *field = &type->fields[j];
            edited |= field->type == &cir_type_entity &&
                      edit_link(edit, copy, component, field, (CirEntity *)(draft + field->offset));
        }
        applied &= !edited || cir_store_commit(store, edit->entity, error);
    }
    return applied;
}
