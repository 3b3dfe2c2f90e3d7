#include "render/visibility/pieces.h"

enum {
    BAND_COUNT = 48,
    BANDS_IN_A_DOUBLING = 4,

    // Opaque pieces end at 4 and at 16 metres.
    FIRST_OPAQUE_END = 16,
    SECOND_OPAQUE_END = 24,

    // A surface's key is its depth in steps, and this if a live light may reach it.
    KEY_STEPS = UINT16_MAX,
    KEY_IS_LIT = KEY_STEPS + 1,
};

// In metres: the first band starts here.
#define LEAST_DEPTH 0.25f

typedef struct Gathering {
    CirPieces *pieces;
    const CirPiecesInput *input;
    const CirFrameMap *map;
    CirFrustum frustum; // In the map's space.

    // Of the primitive in hand.
    uint32_t primitive;
    bool blends;
    bool minds_lights;
    float margin;
    uint32_t nearest[BAND_COUNT]; // The least depth in each band, hidden surfaces included.
} Gathering;

void cir_pieces_clear(CirPieces *pieces)
{
    pieces->items.count = 0;
    pieces->surfaces.count = 0;
    pieces->index_bytes = 0;
}

static bool make_room(CirPieces *pieces, CirHeap *heap, size_t surface_count,
                      size_t primitive_count)
{
    const size_t piece_count = CIR_MIN(surface_count, primitive_count * BAND_COUNT);
    return CIR_ARRAY_RESERVE(heap, pieces->items, pieces->items.count + piece_count) &&
           CIR_ARRAY_RESERVE(heap, pieces->surfaces, pieces->surfaces.count + surface_count) &&
           CIR_ARRAY_RESERVE(heap, pieces->entries, 2 * surface_count);
}

bool cir_pieces_reserve(CirPieces *pieces, CirHeap *heap, const CirFrameMap *map)
{
    return make_room(pieces, heap, map->known->bsp->surfaces.count, map->model->data->parts.count);
}

// The top bits of a positive float are in its order, and nearly its logarithm. These count 64
// steps to a band.
static uint32_t steps_of(float depth)
{
    const float floats[] = {depth > LEAST_DEPTH ? depth : LEAST_DEPTH, LEAST_DEPTH};
    uint32_t bits[2];
    memcpy(bits, floats, sizeof bits);
    return (bits[0] - bits[1]) >> 15;
}

static float depth_at(uint32_t steps)
{
    return LEAST_DEPTH * ldexpf(1 + (float)(steps % 256) / 256, (int)(steps / 256));
}

static uint32_t band_of(const Gathering *gathering, uint32_t steps)
{
    const uint32_t band = CIR_MIN(steps / (256 / BANDS_IN_A_DOUBLING), BAND_COUNT - 1);
    if (gathering->input->is_whole) {
        return 0;
    }
    return gathering->blends ? band
                             : (uint32_t)(band >= FIRST_OPAQUE_END) + (band >= SECOND_OPAQUE_END);
}

// False if it has no material to be drawn with.
static bool begin_primitive(Gathering *gathering, uint32_t primitive)
{
    const CirPiecesInput *input = gathering->input;
    const CirSceneMesh *mesh = &input->scene->meshes.items[gathering->map->mesh];
    const CirDeviceMaterial *material =
        cir_material_of_primitive(input->materials, mesh, gathering->map->model->data, primitive);
    if (material == NULL || !material->current.is_built) {
        return false;
    }

    gathering->primitive = primitive;
    gathering->margin = material->current.bounds_margin;
    gathering->blends = material->current.blends;
    gathering->minds_lights = material->current.minds_lights;
    memset(gathering->nearest, UINT8_MAX, sizeof gathering->nearest);
    return true;
}

static bool is_lit(const Gathering *gathering, uint32_t surface)
{
    const CirViewLights *lights = gathering->input->lights;
    if (!gathering->minds_lights || lights == NULL) {
        return true;
    }

    const CirFrameMap *map = gathering->map;
    const CirBounds *bounds = &CIR_ITEMS(map->known->bsp->surfaces)[surface].bounds;
    CirBox box = cir_box_around(bounds, &map->to_world);
    cir_box_grow(&box, gathering->margin);
    return cir_view_lights_may_reach(lights, &box);
}

// Blended surfaces must stay in the order of their depths, so light plays no part in their keys.
static uint32_t key_of(const Gathering *gathering, uint32_t surface, uint32_t steps)
{
    if (gathering->blends) {
        return KEY_STEPS - steps;
    }
    return steps | (is_lit(gathering, surface) ? KEY_IS_LIT : 0);
}

// Fills the entries with those in view, keyed by their depths. False when memory runs out.
static bool find_surfaces(Gathering *gathering, uint32_t first, uint32_t end)
{
    const CirBspSurface *surfaces = CIR_ITEMS(gathering->map->known->bsp->surfaces);
    CirPieces *pieces = gathering->pieces;
    pieces->entries.count = 0;

    for (uint32_t i = first; i < end; i++) {
        const CirBox box = cir_box_of_bounds(&surfaces[i].bounds, gathering->margin);
        if (!cir_frustum_touches(&gathering->frustum, &box)) {
            continue;
        }

        const uint32_t steps = steps_of(cir_plane_distance(gathering->frustum.depth, box.center));
        uint32_t *nearest = &gathering->nearest[band_of(gathering, steps)];
        *nearest = CIR_MIN(*nearest, steps);
        if (!cir_sight_reaches_surface(gathering->input->sight, gathering->map, i)) {
            continue;
        }

        CirSortEntry *entry = CIR_ARRAY_PUSH(gathering->input->heap, pieces->entries);
        if (entry == NULL) {
            return false;
        }
        *entry = (CirSortEntry){key_of(gathering, i, steps), i};
    }
    return true;
}

static void make_pieces(const Gathering *gathering, const CirSortEntry *order, uint32_t count)
{
    CirPieces *pieces = gathering->pieces;
    const CirFrameMap *map = gathering->map;
    const CirBspSurface *surfaces = CIR_ITEMS(map->known->bsp->surfaces);
    const size_t index_size =
        CIR_ITEMS(map->model->data->primitives)[gathering->primitive].index_size;

    for (uint32_t i = 0, last_group = BAND_COUNT; i < count; i++) {
        const uint32_t key = (uint32_t)order[i].key;
        const uint32_t band =
            band_of(gathering, gathering->blends ? KEY_STEPS - key : key & KEY_STEPS);
        const uint32_t group = band | (key & KEY_IS_LIT);
        if (group != last_group) {
            pieces->index_bytes = (pieces->index_bytes + 3) / 4 * 4;
            pieces->items.items[pieces->items.count++] = (CirPiece){
                map, gathering->primitive, pieces->surfaces.count, .offset = pieces->index_bytes,
                .depth = depth_at(gathering->nearest[band])};
            last_group = group;
        }

        CirPiece *piece = &pieces->items.items[pieces->items.count - 1];
        piece->is_lit = piece->is_lit || (key & KEY_IS_LIT) != 0 ||
                        (gathering->blends && is_lit(gathering, order[i].index));
        piece->surface_count++;
        piece->index_count += surfaces[order[i].index].index_count;
        pieces->surfaces.items[pieces->surfaces.count++] = order[i].index;
        pieces->index_bytes += surfaces[order[i].index].index_count * index_size;
    }
}

static bool add_primitive(Gathering *gathering, uint32_t first, uint32_t end)
{
    CirPieces *pieces = gathering->pieces;
    if (!find_surfaces(gathering, first, end) ||
        !make_room(pieces, gathering->input->heap, pieces->entries.count, 1)) {
        return false;
    }

    CirSortEntry *entries = pieces->entries.items;
    const uint32_t count = pieces->entries.count;
    const bool needs_order = count > 1 && !gathering->input->is_whole;
    make_pieces(gathering,
                needs_order ? cir_sort_entries(entries, entries + count, count) : entries, count);
    return true;
}

bool cir_pieces_add(CirPieces *pieces, const CirPiecesInput *input, const CirFrameMap *map)
{
    const CirBsp *bsp = map->known->bsp;
    const CirBspSurface *surfaces = CIR_ITEMS(bsp->surfaces);
    Gathering gathering = {pieces, input, map, cir_frustum_within(input->frustum, &map->to_world)};

    for (uint32_t first = 0, end = 0; first < bsp->surfaces.count; first = end) {
        while (end < bsp->surfaces.count && surfaces[end].primitive == surfaces[first].primitive) {
            end++;
        }

        if (begin_primitive(&gathering, surfaces[first].primitive) &&
            !add_primitive(&gathering, first, end)) {
            return false;
        }
    }
    return true;
}

static void write_piece(const CirPieces *pieces, const CirPiece *piece)
{
    const CirModel *model = piece->map->model->data;
    const CirPrimitive *primitive = &CIR_ITEMS(model->primitives)[piece->primitive];
    const CirBspSurface *surfaces = CIR_ITEMS(piece->map->known->bsp->surfaces);
    const uint8_t *indices = CIR_ITEMS(model->geometry) + primitive->indices;
    const size_t index_size = primitive->index_size;

    uint8_t *next = (uint8_t *)pieces->indices.memory + piece->offset;
    for (uint32_t i = 0; i < piece->surface_count; i++) {
        const CirBspSurface *surface = &surfaces[pieces->surfaces.items[piece->first_surface + i]];
        memcpy(next, indices + surface->first_index * index_size,
               surface->index_count * index_size);
        next += surface->index_count * index_size;
    }
}

void cir_pieces_write_indices(const CirPieces *pieces)
{
    for (uint32_t i = 0; pieces->index_bytes > 0 && i < pieces->items.count; i++) {
        write_piece(pieces, &pieces->items.items[i]);
    }
}

void cir_pieces_free(CirPieces *pieces, CirHeap *heap)
{
    CIR_ARRAY_FREE(heap, pieces->items);
    CIR_ARRAY_FREE(heap, pieces->surfaces);
    CIR_ARRAY_FREE(heap, pieces->entries);
}
