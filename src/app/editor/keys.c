#include "app/editor/keys.h"

#include <string.h>

#include "base/json_writer.h"
#include "base/name.h"
#include "cirrate/node.h"
#include "world/state.h"

// A socket is an entity with this before its name, as its id.
#define SOCKET_PREFIX "socket "

CirKeyHash cir_key_hash_of_top(void)
{
    return 1;
}

static CirKeyHash add_word(CirKeyHash hash, const char *word)
{
    return cir_hash_more(hash, word, strlen(word)) | 2U;
}

static CirKeyHash add_index(CirKeyHash hash, uint32_t index)
{
    return cir_hash_more(~hash, &index, sizeof index) | 2U;
}

CirKeyHash cir_key_hash(CirContext *context, const CirNode *path)
{
    CirKeyHash hash = path != NULL && path->kind == CIR_NODE_ARRAY ? cir_key_hash_of_top() : 0;
    const CirNode *key = hash == 0 ? NULL : path->first_child;
    for (; key != NULL && hash != 0; key = key->next) {
        if (key->kind == CIR_NODE_STRING) {
            hash = add_word(hash, key->text);
        } else if (key->kind == CIR_NODE_NUMBER && key->number >= 0 && key->number < UINT32_MAX) {
            hash = add_index(hash, (uint32_t)key->number);
        } else {
            hash = 0;
        }
    }

    if (hash == 0) {
        cir_call_fail(context, CIR_ERROR_TYPE,
                      "a key path is a list of keys and indices, such as [\"entities\", 3]");
    }
    return hash;
}

static const char *socket_name(const CirLevelEntity *entity)
{
    const char *id = cir_name_text(entity->id);
    const size_t length = strlen(SOCKET_PREFIX);
    return strncmp(id, SOCKET_PREFIX, length) == 0 ? id + length : id;
}

static const char *list_key(const CirLevelEntity *entity)
{
    if (entity->listed_at == CIR_LISTED_AS_SOCKET) {
        return "sockets";
    }
    return entity->parent == 0 ? "entities" : "children";
}

static CirKeyHash hash_of(const CirKeys *keys, const CirLevelEntity *entity)
{
    if (keys->is_unit && entity->parent == 0) {
        return cir_key_hash_of_top();
    }

    const CirKeyHash above =
        entity->parent == 0 ? cir_key_hash_of_top() : keys->hashes.items[entity->parent - 1];
    if (above == 0 || entity->listed_at == CIR_NOT_LISTED) {
        return 0;
    }

    const CirKeyHash list = add_word(above, list_key(entity));
    return entity->listed_at == CIR_LISTED_AS_SOCKET ? add_word(list, socket_name(entity))
                                                     : add_index(list, entity->listed_at - 1);
}

static bool hash_places(CirKeys *keys, CirHeap *heap)
{
    const uint32_t count = keys->level->entities.count;
    keys->places.heap = heap;
    cir_map_clear(&keys->places);

    bool has_room = CIR_ARRAY_RESIZE(heap, keys->hashes, count);
    for (uint32_t i = 0; has_room && i < count; i++) {
        const CirKeyHash hash = hash_of(keys, &CIR_ITEMS(keys->level->entities)[i]);
        keys->hashes.items[i] = hash;
        has_room = hash == 0 || cir_map_put(&keys->places, hash, (CirMapValue){.number = i});
    }
    return has_room;
}

// A script may have spawned more copies of a unit. The first is the one that is shown.
static bool find_entities(CirKeys *keys, const CirWorld *world, uint32_t file)
{
    keys->entities.count = 0;
    if (!CIR_ARRAY_RESIZE(world->context->heap, keys->entities, keys->level->entities.count)) {
        return false;
    }

    const CirLevels *levels = &world->levels;
    for (uint32_t i = levels->origins.count; i-- > 1;) {
        const CirOrigin origin = levels->origins.items[i];
        if (origin.file == file && origin.index < keys->entities.count) {
            keys->entities.items[origin.index] = i;
        }
    }
    return true;
}

void cir_keys_follow(CirKeys *keys, CirContext *context, CirName file)
{
    const CirLevels *levels = &context->world->levels;
    uint32_t slot = 0;
    while (slot < levels->files.count && levels->files.items[slot].name != file) {
        slot++;
    }

    const bool is_open = file != 0 && slot < levels->files.count;
    const CirResource *resource = is_open ? levels->files.items[slot].resource : NULL;
    keys->level = cir_resource_data(resource);
    if (keys->level == NULL) {
        keys->entities.count = 0;
        return;
    }

    const bool is_unit = cir_resource_type(resource) == &cir_unit_resource;
    const bool is_known =
        keys->checksum == cir_resource_checksum(resource) && keys->is_unit == is_unit;
    keys->is_unit = is_unit;
    keys->checksum = cir_resource_checksum(resource);
    if (!(is_known || hash_places(keys, context->heap)) ||
        !find_entities(keys, context->world, slot + 1)) {
        cir_keys_free(keys, context->heap);
        cir_call_fail_memory(context);
    }
}

void cir_keys_free(CirKeys *keys, CirHeap *heap)
{
    CIR_ARRAY_FREE(heap, keys->entities);
    CIR_ARRAY_FREE(heap, keys->hashes);
    cir_map_free(&keys->places);
    *keys = (CirKeys){0};
}

uint32_t cir_keys_find(const CirKeys *keys, CirKeyHash hash)
{
    const CirMapValue *place =
        keys->level == NULL || hash == 0 ? NULL : cir_map_find(&keys->places, hash);
    return place == NULL ? 0 : keys->entities.items[place->number];
}

uint32_t cir_keys_owner(const CirKeys *keys, uint32_t place)
{
    // A parent of 0 is none, which the subtraction makes CIR_NO_PLACE.
    while (place != CIR_NO_PLACE && keys->hashes.items[place] == 0) {
        place = CIR_ITEMS(keys->level->entities)[place].parent - 1;
    }
    return place;
}

uint32_t cir_keys_owner_of_entity(const CirKeys *keys, const CirWorld *world, uint32_t index)
{
    const CirLevels *levels = &world->levels;
    for (; index != 0; index = world->transforms.links[index].parent) {
        const uint32_t place =
            index < levels->origins.count ? levels->origins.items[index].index : CIR_NO_PLACE;
        if (place < keys->entities.count && keys->entities.items[place] == index) {
            return cir_keys_owner(keys, place);
        }
    }
    return CIR_NO_PLACE;
}

// The parser limits how deep entities are written, and so this recursion. True if it wrote a key.
static bool write_steps(const CirKeys *keys, uint32_t place, CirBuffer *json)
{
    const CirLevelEntity *entity = &CIR_ITEMS(keys->level->entities)[place];
    if (keys->is_unit && entity->parent == 0) {
        return false;
    }

    const bool follows = entity->parent != 0 && write_steps(keys, entity->parent - 1, json);
    cir_buffer_format(json, "%s\"%s\", ", follows ? ", " : "", list_key(entity));
    if (entity->listed_at == CIR_LISTED_AS_SOCKET) {
        cir_json_write_string(json, socket_name(entity), strlen(socket_name(entity)));
    } else {
        cir_buffer_format(json, "%u", entity->listed_at - 1);
    }
    return true;
}

void cir_keys_write(const CirKeys *keys, uint32_t place, CirBuffer *json)
{
    if (place == CIR_NO_PLACE) {
        cir_buffer_write_text(json, "null");
        return;
    }

    cir_buffer_write_text(json, "[");
    write_steps(keys, place, json);
    cir_buffer_write_text(json, "]");
}
