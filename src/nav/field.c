#include "nav/field.h"

static size_t cell_count(const CirNavGrid *grid)
{
    return (size_t)grid->side_cells * (size_t)grid->side_cells;
}

static size_t block_size(const CirNavGrid *grid, uint32_t span_count)
{
    return span_count * (sizeof(CirNavSpan) + 1) + cell_count(grid);
}

bool cir_nav_field_create(CirArena *arena, const CirNavGrid *grid, uint32_t span_count,
                          CirNavField *field)
{
    CirNavSpan *spans = cir_arena_push(arena, block_size(grid, span_count));
    if (spans == NULL) {
        return false;
    }

    uint8_t *areas = (uint8_t *)(spans + span_count);
    *field = (CirNavField){spans, areas, areas + span_count, span_count};
    return true;
}

bool cir_nav_field_pack(CirArena *arena, const CirNavGrid *grid, const CirNavField *field,
                        CirNavBytes *packed)
{
    const size_t size = block_size(grid, field->span_count);
    const size_t capacity = ZSTD_compressBound(size);
    uint8_t *bytes = cir_arena_push_uncleared(arena, capacity);
    if (bytes == NULL) {
        return false;
    }

    const size_t written = ZSTD_compress(bytes, capacity, field->spans, size, ZSTD_CLEVEL_DEFAULT);
    *packed = (CirNavBytes){bytes, (uint32_t)written};
    return !ZSTD_isError(written);
}

bool cir_nav_field_unpack(CirArena *arena, ZSTD_DCtx *decompressor, const CirNavGrid *grid,
                          const CirNavBakedTile *tile, CirNavField *field)
{
    const size_t size = block_size(grid, tile->span_count);
    return cir_nav_field_create(arena, grid, tile->span_count, field) &&
           ZSTD_decompressDCtx(decompressor, field->spans, size, CIR_ITEMS(tile->field),
                               tile->field.count) == size;
}
