#include "base/schema_pack.h"

#include "base/schema_type.h"

#include <string.h>

enum {
    BULK_ALIGNMENT = 16,
    ITEM_ALIGNMENT = 8,
    MAX_DEPTH = 1000,
};

// True if any bytes are a valid value, with no padding, span or name among them.
static bool is_plain(const CirType *type)
{
    uint32_t size = 0;
    switch (type->kind) {
    case CIR_KIND_INT:
    case CIR_KIND_UINT:
    case CIR_KIND_FLOAT:
    case CIR_KIND_FLOATS:
    case CIR_KIND_ROTATION:
    case CIR_KIND_ENTITY:
    case CIR_KIND_PLACE:
        return true;
    case CIR_KIND_STRUCT:
        for (uint32_t i = 0; i < type->field_count && is_plain(type->fields[i].type); i++) {
            size += type->fields[i].size;
        }
        return size == type->size;
    default:
        return false;
    }
}

typedef struct Packing {
    const CirPacker *packer;
    CirBuffer *block;
    const CirType *unknown_variant;
} Packing;

// Each function here writes at an offset, since the block moves as it grows.
static void pack_value(Packing *packing, const CirType *type, const void *value, size_t at);

static void put(Packing *packing, size_t at, const void *bytes, size_t size)
{
    if (!packing->block->failed) {
        memcpy(packing->block->bytes + at, bytes, size);
    }
}

// Aligns the end of the block, and points the span at `at` to it.
static size_t start_span(Packing *packing, size_t at, uint32_t count, size_t alignment)
{
    cir_buffer_align(packing->block, alignment);
    const size_t start = packing->block->size;
    const CirSpan packed = {.offset = (int64_t)(start - at), .count = count, .is_packed = 1};
    put(packing, at, &packed, sizeof packed);
    return start;
}

static void pack_bytes(Packing *packing, const CirSpan *span, size_t at, bool is_text)
{
    if (span->count > 0) {
        start_span(packing, at, span->count, is_text ? 1 : BULK_ALIGNMENT);
        cir_buffer_write(packing->block, cir_span_items(span), span->count);
        cir_buffer_extend(packing->block, is_text ? 1 : 0);
    }
}

static void pack_items(Packing *packing, const CirType *item_type, const CirSpan *span, size_t at)
{
    if (span->count == 0) {
        return;
    }

    const uint8_t *items = cir_span_items(span);
    const size_t size = (size_t)span->count * item_type->size;
    const size_t start = start_span(packing, at, span->count, ITEM_ALIGNMENT);
    if (is_plain(item_type)) {
        cir_buffer_write(packing->block, items, size);
        return;
    }

    cir_buffer_extend(packing->block, size);
    for (size_t offset = 0; offset < size; offset += item_type->size) {
        pack_value(packing, item_type, items + offset, start + offset);
    }
}

static void pack_name(Packing *packing, const CirType *type, const CirName *name, size_t at)
{
    put(packing, at, name, sizeof *name);
    if (*name != 0 && packing->packer->found_name != NULL) {
        packing->packer->found_name(packing->packer->context, type, *name);
    }
}

static void pack_variant(Packing *packing, const CirType *type, const CirVariant *variant,
                         size_t at)
{
    if (variant->tag == 0) {
        return;
    }

    const CirType *chosen = cir_type_find_case(type, packing->packer->registry, variant->tag);
    if (chosen == NULL) {
        packing->unknown_variant = type;
        return;
    }
    pack_name(packing, &cir_type_name, &variant->tag, at + offsetof(CirVariant, tag));
    pack_items(packing, chosen, &variant->value, at + offsetof(CirVariant, value));
}

static void pack_value(Packing *packing, const CirType *type, const void *value, size_t at)
{
    switch (type->kind) {
    case CIR_KIND_NAME:
    case CIR_KIND_RESOURCE:
        pack_name(packing, type, value, at);
        break;
    case CIR_KIND_TEXT:
    case CIR_KIND_BYTES:
        pack_bytes(packing, value, at, type->kind == CIR_KIND_TEXT);
        break;
    case CIR_KIND_LIST:
        pack_items(packing, type->element, value, at);
        break;
    case CIR_KIND_VARIANT:
        pack_variant(packing, type, value, at);
        break;
    case CIR_KIND_STRUCT:
        for (uint32_t i = 0; i < type->field_count; i++) {
            const CirField *field = &type->fields[i];
            pack_value(packing, field->type, (const uint8_t *)value + field->offset,
                       at + field->offset);
        }
        break;
    default:
        put(packing, at, value, type->size);
        break;
    }
}

bool cir_schema_pack(const CirPacker *packer, const CirType *type, const void *value,
                     CirBuffer *block, CirError *error)
{
    cir_buffer_align(block, BULK_ALIGNMENT);
    const size_t start = block->size;
    cir_buffer_extend(block, type->size);

    Packing packing = {.packer = packer, .block = block};
    pack_value(&packing, type, value, start);
    if (packing.unknown_variant != NULL) {
        return cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE, "the data holds an unknown %s",
                        packing.unknown_variant->name);
    }
    return !block->failed || cir_fail_memory(error);
}

typedef struct Verifying {
    const CirRegistry *registry;
    const uint8_t *block;
    size_t size;
    size_t claimed; // Packing only appends, so spans that overlap or loop back are damage.
    uint32_t depth;
    const void *fault;
} Verifying;

static bool verify_value(Verifying *verifying, const CirType *type, const void *value);

static bool claim(Verifying *verifying, const CirSpan *span, size_t size, size_t alignment)
{
    if (span->is_packed != 1 || span->offset < 0 || (uint64_t)span->offset > verifying->size) {
        return false;
    }

    const size_t start = (size_t)((const uint8_t *)span - verifying->block) + (size_t)span->offset;
    if (start < verifying->claimed || start % alignment != 0 || start + size > verifying->size) {
        return false;
    }
    verifying->claimed = start + size;
    return true;
}

static bool is_empty(const CirSpan *span)
{
    return span->count == 0 && span->offset == 0;
}

static bool verify_items(Verifying *verifying, const CirType *item_type, const CirSpan *span)
{
    const size_t size = (size_t)span->count * item_type->size;
    if (verifying->depth == MAX_DEPTH || !claim(verifying, span, size, ITEM_ALIGNMENT)) {
        return false;
    }
    if (is_plain(item_type)) {
        return true;
    }

    bool valid = true;
    const uint8_t *items = cir_span_items(span);
    verifying->depth++;
    for (size_t offset = 0; valid && offset < size; offset += item_type->size) {
        valid = verify_value(verifying, item_type, items + offset);
    }
    verifying->depth--;
    return valid;
}

static bool verify_text(Verifying *verifying, const CirText *text)
{
    const uint32_t length = text->span.count;
    return claim(verifying, &text->span, (size_t)length + 1, 1) && cir_text(text)[length] == '\0';
}

static bool verify_variant(Verifying *verifying, const CirType *type, const CirVariant *variant)
{
    if (variant->tag == 0) {
        return is_empty(&variant->value);
    }

    const CirType *chosen = cir_type_find_case(type, verifying->registry, variant->tag);
    return chosen != NULL && variant->value.count == 1 &&
           verify_items(verifying, chosen, &variant->value);
}

static bool verify_fields(Verifying *verifying, const CirType *type, const uint8_t *value)
{
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (!verify_value(verifying, type->fields[i].type, value + type->fields[i].offset)) {
            return false;
        }
    }
    return true;
}

static bool verify_value(Verifying *verifying, const CirType *type, const void *value)
{
    const CirSpan *span = value;
    verifying->fault = value;

    switch (type->kind) {
    case CIR_KIND_BOOL:
        return *(const uint8_t *)value <= 1;
    case CIR_KIND_ENUM:
        return *(const uint32_t *)value < cir_type_choice_count(type);
    case CIR_KIND_TEXT:
        return is_empty(span) || verify_text(verifying, value);
    case CIR_KIND_BYTES:
        return is_empty(span) || claim(verifying, span, span->count, BULK_ALIGNMENT);
    case CIR_KIND_LIST:
        return is_empty(span) || verify_items(verifying, type->element, span);
    case CIR_KIND_VARIANT:
        return verify_variant(verifying, type, value);
    case CIR_KIND_STRUCT:
        return verify_fields(verifying, type, value);
    default:
        return true;
    }
}

bool cir_schema_verify(const CirRegistry *registry, const CirType *type, const void *block,
                       size_t size, CirError *error)
{
    Verifying verifying = {registry, block, size, .claimed = type->size, .fault = block};
    if (size >= type->size && verify_value(&verifying, type, block)) {
        return true;
    }
    return cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE,
                    "the compiled %s is cut off or damaged at byte %td", type->name,
                    (const uint8_t *)verifying.fault - verifying.block);
}
