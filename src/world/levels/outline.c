// The bytes are a Header, the entities, the marks, and the name of each property as text.
#include "world/levels/outline.h"

#include "base/name.h"
#include "base/schema_type.h"
#include "world/state.h"
#include "world/state_stream.h"

#include <string.h>

typedef struct Header {
    uint32_t entity_count;
    uint32_t mark_count;
} Header;

typedef struct Writer {
    const CirWorld *world;
    CirBuffer *bytes;
    uint32_t mark_count;
    uint64_t sum; // Of the hashes of an entity's marks, whose order does not matter.

    CirBuffer texts;
    CirMap written_texts;
} Writer;

uint32_t cir_mark_value(const void *value, size_t size)
{
    return (uint32_t)cir_hash(value, size);
}

uint32_t cir_mark_field_value(const CirType *type, const void *value)
{
    const CirScalar scalar = cir_any_load(type, value).as;
    if (type->kind == CIR_KIND_ENUM && scalar.natural < cir_type_choice_count(type)) {
        const char *choice = type->choices[scalar.natural];
        return cir_mark_value(choice, strlen(choice));
    }
    if (type->kind != CIR_KIND_INT && type->kind != CIR_KIND_UINT) {
        return cir_mark_value(value, type->size);
    }

    const double whole = type->kind == CIR_KIND_INT ? (double)scalar.integer : scalar.natural;
    const float number = (float)whole;
    return (double)number == whole ? cir_mark_value(&number, sizeof number)
                                   : cir_mark_value(&whole, sizeof whole);
}

static void add_mark(Writer *writer, uint32_t owner, CirName name, uint32_t value)
{
    const CirMark mark = {name, owner, value};
    cir_buffer_write(writer->bytes, &mark, sizeof mark);
    writer->mark_count++;
    writer->sum += cir_hash(&mark, sizeof mark);
}

static void mark_field(Writer *writer, uint32_t owner, const CirField *field, const void *parent,
                       const void *defaults)
{
    const char *value = (const char *)parent + field->offset;
    if (memcmp(value, (const char *)defaults + field->offset, field->size) != 0) {
        add_mark(writer, owner, cir_name_hash(field->name),
                 cir_mark_field_value(field->type, value));
    }
}

static void mark_property(Writer *writer, uint32_t owner, const CirProperty *property)
{
    add_mark(writer, owner, property->name, cir_mark_value(property, sizeof *property));

    if (cir_map_find(&writer->written_texts, property->name) == NULL) {
        const char *text = cir_name_text(property->name);
        cir_buffer_write(&writer->texts, text, strlen(text) + 1);
        writer->texts.failed |=
            !cir_map_put(&writer->written_texts, property->name, (CirMapValue){0});
    }
}

static void mark_component(Writer *writer, const CirLevelComponent *component)
{
    CirStore *store = cir_map_pointer(&writer->world->store_by_name, component->data.tag);
    const CirType *type = store->component->type;
    const void *defaults = cir_store_draft(store, NULL);
    const uint32_t owner = cir_level_owner(component->data.tag);

    add_mark(writer, owner, 0, 0);
    for (uint32_t i = 0; i < type->field_count; i++) {
        mark_field(writer, owner, &type->fields[i], cir_span_items(&component->data.value),
                   defaults);
    }
    for (uint32_t i = 0; i < component->properties.count; i++) {
        mark_property(writer, owner, &CIR_ITEMS(component->properties)[i]);
    }
}

static CirOutlineEntity mark_entity(Writer *writer, const CirLevelEntity *entity)
{
    const uint32_t first_mark = writer->mark_count;
    writer->sum = entity->id;

    const CirName name = cir_name_hash(cir_text(&entity->name));
    if (name != 0) {
        add_mark(writer, CIR_OWNER_ENTITY, cir_name_hash("name"),
                 cir_mark_value(&name, sizeof name));
    }

    const CirType *type = &cir_level_entity_type;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const CirField *field = &type->fields[i];
        const CirKind kind = field->type->kind;
        const bool is_plain =
            kind == CIR_KIND_FLOATS || kind == CIR_KIND_ROTATION || kind == CIR_KIND_BOOL;
        if (is_plain && !field->derived) {
            mark_field(writer, CIR_OWNER_ENTITY, field, entity, type->defaults);
        }
    }

    for (uint32_t i = 0; i < entity->tags.count; i++) {
        add_mark(writer, CIR_OWNER_TAGS, CIR_ITEMS(entity->tags)[i], 0);
    }
    for (uint32_t i = 0; i < entity->components.count; i++) {
        mark_component(writer, &CIR_ITEMS(entity->components)[i]);
    }

    return (CirOutlineEntity){
        .key = entity->id != 0 ? entity->id : name,
        .content = writer->sum,
        .parent = entity->parent,
        .descendant_count = entity->descendant_count,
        .first_mark = first_mark,
        .mark_count = writer->mark_count - first_mark,
    };
}

static CirOutlineEntity *entities_in(const CirBuffer *bytes)
{
    return (CirOutlineEntity *)(bytes->bytes + sizeof(Header));
}

static void add_children_to_contents(CirOutlineEntity *entities, uint32_t count)
{
    for (uint32_t i = count; i-- > 0;) {
        if (entities[i].parent != 0) {
            uint64_t *above = &entities[entities[i].parent - 1].content;
            *above = cir_hash_more(*above, &entities[i].content, sizeof(uint64_t));
        }
    }
}

bool cir_outline_write(const CirWorld *world, const CirLevelData *level, bool is_unit,
                       CirBuffer *bytes)
{
    const uint32_t count = level->entities.count;
    cir_buffer_clear(bytes);
    cir_buffer_extend(bytes, sizeof(Header) + count * sizeof(CirOutlineEntity));

    CirHeap *heap = bytes->heap;
    Writer writer = {world, bytes, .texts = {.heap = heap}, .written_texts = {.heap = heap}};
    for (uint32_t i = 0; i < count && !bytes->failed; i++) {
        const CirOutlineEntity entity = mark_entity(&writer, &CIR_ITEMS(level->entities)[i]);
        entities_in(bytes)[i] = entity;
    }
    cir_buffer_write(bytes, cir_buffer_text(&writer.texts), writer.texts.size);

    const bool is_whole = !bytes->failed && !writer.texts.failed;
    cir_buffer_free(&writer.texts);
    cir_map_free(&writer.written_texts);
    if (!is_whole) {
        return false;
    }

    *(Header *)bytes->bytes = (Header){count, writer.mark_count};
    add_children_to_contents(entities_in(bytes), count);

    // The top of a unit is the same entity whatever it is renamed to.
    if (is_unit) {
        entities_in(bytes)[0].key = 0;
    }
    return true;
}

bool cir_outline_check(const CirBuffer *bytes, CirError *error)
{
    CirStateReader reader = {bytes->bytes, bytes->size};
    Header header = {0};
    if (bytes->size > 0 && !cir_state_read(&reader, &header, sizeof header, error)) {
        return false;
    }

    CirStateReader arrays;
    const size_t size =
        header.entity_count * sizeof(CirOutlineEntity) + header.mark_count * sizeof(CirMark);
    if (!cir_state_read_part(&reader, size, &arrays, error)) {
        return false;
    }

    for (uint32_t i = 0; i < header.entity_count; i++) {
        const CirOutlineEntity *entity = &entities_in(bytes)[i];
        if ((uint64_t)entity->first_mark + entity->mark_count > header.mark_count) {
            return cir_state_fail_mismatch(error);
        }
    }

    // A buffer ends with a zero byte, so even damaged text stops within it.
    for (size_t at = bytes->size - reader.size; at < bytes->size;) {
        const char *text = (const char *)bytes->bytes + at;
        CirName name = 0;
        if (!cir_name_intern_made(text, &name, error)) {
            return false;
        }
        at += strlen(text) + 1;
    }
    return true;
}

CirOutline cir_outline_view(const CirBuffer *bytes)
{
    if (bytes->size == 0) {
        return (CirOutline){0};
    }

    const uint32_t count = ((const Header *)bytes->bytes)->entity_count;
    const CirOutlineEntity *entities = entities_in(bytes);
    return (CirOutline){entities, count, (const CirMark *)(entities + count)};
}
