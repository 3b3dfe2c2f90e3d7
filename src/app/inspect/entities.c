// Lists a running game's entities, and reads and writes one in the units of a level file.
#include "cirrate/inspect.h"

#include <cglm/struct/vec3.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "app/inspect/inspect.h"
#include "app/socket/methods.h"
#include "base/math.h"
#include "base/name.h"
#include "base/schema_type.h"
#include "cirrate/api_table.h"
#include "cirrate/component.h"
#include "cirrate/transform.h"
#include "world/state.h"

static uint64_t hash_items(uint64_t hash, const void *items, uint32_t count, size_t size)
{
    return count == 0 ? hash : cir_hash_more(hash, items, count * size);
}

// Of all that the list shows, so that a tool can poll a large world for next to nothing.
static uint64_t version_of(const CirWorld *world)
{
    const uint32_t count = world->entities.slots.count;
    const CirPartitions *partitions = &world->partitions;
    uint64_t hash = hash_items(0, world->entities.slots.items, count, sizeof(CirEntitySlot));
    hash = hash_items(hash, world->transforms.links + 1, count - 1, sizeof(CirLinks));
    hash = hash_items(hash, partitions->traits.items, partitions->traits.count, sizeof(CirTraits));
    for (uint32_t i = 0; i < world->stores.count; i++) {
        const CirStore *store = &world->stores.items[i];
        hash =
            hash_items(hash + i, store->entities.items, store->entities.count, sizeof(CirEntity));
    }
    return hash;
}

static void write_handle(CirBuffer *json, const CirWorld *world, uint32_t index)
{
    const CirEntity entity =
        index == 0 ? CIR_NO_ENTITY : cir_entities_handle(&world->entities, index);
    cir_method_write_value(json, &cir_type_entity, &(CirScalar){.entity = entity});
}

static void write_row(CirBuffer *json, const CirWorld *world, uint32_t index)
{
    cir_finding_next(json);
    cir_buffer_write_text(json, "{\"entity\": ");
    write_handle(json, world, index);
    cir_buffer_write_text(json, ", \"parent\": ");
    write_handle(json, world, world->transforms.links[index].parent);
    cir_finding_text(json, ", \"name\": ", cir_entities_name(&world->entities, index));
    cir_buffer_format(json, ", \"world\": %u, \"components\": [",
                      cir_partitions_traits(&world->partitions, index).partition);

    for (uint32_t i = 0; i < world->stores.count; i++) {
        const CirStore *store = &world->stores.items[i];
        if (cir_store_find(store, index) != NULL) {
            cir_finding_next(json);
            cir_finding_text(json, "", store->component->type->name);
        }
    }
    cir_buffer_write_text(json, "]}");
}

static void write_rows(CirBuffer *json, const CirWorld *world)
{
    const CirLinks *links = world->transforms.links;
    cir_buffer_write_text(json, ", \"entities\": [");
    for (uint32_t top = 1; top < world->entities.slots.count; top++) {
        if (!cir_entities_is_alive(&world->entities, top) || links[top].parent != 0) {
            continue;
        }
        for (uint32_t at = top; at != 0; at = cir_links_next_in_subtree(links, top, at)) {
            write_row(json, world, at);
        }
    }
    cir_buffer_write_text(json, "]");
}

static const CirNode *inspect_entities(CirContext *context, const char *known)
{
    CirBuffer *json = cir_finding_begin(context);
    if (json == NULL) {
        return NULL;
    }

    char version[17];
    snprintf(version, sizeof version, "%016" PRIx64, version_of(context->world));
    cir_finding_text(json, "{\"version\": ", version);
    if (strcmp(version, known) != 0) {
        write_rows(json, context->world);
    }
    cir_buffer_write_text(json, "}");
    return cir_finding_end(context);
}

// To a thousandth, so that what a file gave as 50 does not come back as 50.000004.
static CirVec3 degrees_of(CirQuat rotation)
{
    CirVec3 angles = cir_quat_to_angles(rotation);
    for (uint32_t i = 0; i < 3; i++) {
        angles.raw[i] = roundf(angles.raw[i] / CIR_DEGREES * 1000) / 1000 + 0.0f;
    }
    return angles;
}

static void write_member(CirBuffer *json, const char *key, const CirType *type, const void *value)
{
    CirAny any = cir_any_load(type, value);
    if (type->kind == CIR_KIND_ROTATION) {
        any = (CirAny){&cir_type_vec3, {.vec3 = degrees_of(any.as.rotation)}};
    }

    cir_finding_next(json);
    cir_finding_text(json, "", key);
    cir_buffer_write_text(json, ": ");
    cir_method_write_value(json, any.type, &any.as);
}

static void write_components(CirBuffer *json, CirWorld *world, uint32_t index, bool as_defaults)
{
    cir_buffer_format(json, ", \"%s\": {", as_defaults ? "defaults" : "components");
    for (uint32_t i = 0; i < world->stores.count; i++) {
        CirStore *store = &world->stores.items[i];
        const CirType *type = store->component->type;
        const char *item = cir_store_find(store, index);
        if (item == NULL) {
            continue;
        }
        item = as_defaults ? cir_store_draft(store, NULL) : item;

        cir_finding_next(json);
        cir_finding_text(json, "", type->name);
        cir_buffer_write_text(json, ": {");
        for (const CirField *field = type->fields; field < type->fields + type->field_count;
             field++) {
            write_member(json, field->name, field->type, item + field->offset);
        }
        cir_buffer_write_text(json, "}");
    }
    cir_buffer_write_text(json, "}");
}

static void write_tags(CirBuffer *json, const CirLabels *tags, uint32_t index)
{
    cir_buffer_write_text(json, ", \"tags\": [");
    uint32_t at = index < tags->first_of_entity.count ? tags->first_of_entity.items[index] : 0;
    for (; at != 0; at = tags->items.items[at].next_of_entity) {
        cir_finding_next(json);
        cir_finding_text(json, "", cir_name_text(tags->items.items[at].name));
    }
    cir_buffer_write_text(json, "]");
}

static const CirNode *inspect_entity(CirContext *context, CirEntity entity)
{
    CirWorld *world = context->world;
    CirBuffer *json = cir_finding_begin(context);
    if (json == NULL || !cir_entities_contain(&world->entities, entity)) {
        return NULL;
    }

    const CirPose *pose = &world->transforms.poses[entity.index];
    cir_finding_text(json, "{\"name\": ", cir_entities_name(&world->entities, entity.index));
    cir_buffer_format(json, ", \"slot\": %" PRIu32, entity.index);
    write_member(json, "position", &cir_type_vec3, &pose->position);
    write_member(json, "rotation", &cir_type_rotation, &pose->rotation);
    write_member(json, "scale", &cir_type_vec3, &pose->scale);
    cir_finding_flag(json, ", \"static\": ", cir_entity_is_static(context, entity));
    write_tags(json, &world->tags, entity.index);
    write_components(json, world, entity.index, false);
    write_components(json, world, entity.index, true);
    cir_buffer_write_text(json, "}");
    return cir_finding_end(context);
}

// NULL if there is no such field.
static const CirType *type_of_field(const CirWorld *world, const char *path)
{
    if (strcmp(path, "position") == 0 || strcmp(path, "scale") == 0) {
        return path[0] == 's' ? &cir_type_scale : &cir_type_vec3;
    }
    if (strcmp(path, "rotation") == 0) {
        return &cir_type_rotation;
    }

    const CirMapValue *place =
        path[0] == '\0' ? NULL : cir_map_find(&world->field_by_name, cir_name_hash(path));
    if (place == NULL) {
        return NULL;
    }
    const CirType *component = world->stores.items[place->number >> 32].component->type;
    return component->fields[(uint32_t)place->number].type;
}

// A path stays text, which entity.set checks against the type of resource.
static bool read_value(const CirType *type, const char *field, const CirNode *node, CirAny *any,
                       CirError *error)
{
    const bool is_rotation = type->kind == CIR_KIND_ROTATION;
    const CirType *typed = type->kind == CIR_KIND_RESOURCE ? &cir_type_text : type;
    const CirParameter parameter = {is_rotation ? &cir_type_vec3 : typed, field};
    CirValue value = {.any = {0}};
    if (!cir_method_read_value(NULL, &parameter, node, &value, error)) {
        return false;
    }

    *any = (CirAny){typed, value.scalar};
    if (is_rotation) {
        any->as.rotation = cir_quat_from_angles(glms_vec3_scale(value.scalar.vec3, CIR_DEGREES));
    }
    return true;
}

static void inspect_set(CirContext *context, CirEntity entity, const char *field,
                        const CirNode *value)
{
    const CirType *type = type_of_field(context->world, field);
    CirAny any = {0};
    CirError error;
    if (type != NULL && !read_value(type, field, value ? value : &(CirNode){0}, &any, &error)) {
        cir_call_fail_with(context, &error);
    } else if (strcmp(field, "position") == 0) {
        cir_entity_set_local_position(context, entity, any.as.vec3);
    } else if (strcmp(field, "rotation") == 0) {
        cir_entity_set_local_rotation(context, entity, any.as.rotation);
    } else if (strcmp(field, "scale") == 0) {
        cir_entity_set_local_scale(context, entity, any.as.vec3);
    } else {
        // It also says what is wrong with an unknown field.
        cir_entity_set(context, entity, field, any);
    }
}

CIR_API_DEFINE(cir_inspect_entities_api, CIR_INSPECT_ENTITIES_API);
