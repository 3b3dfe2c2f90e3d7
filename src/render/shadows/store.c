#include "render/shadows/store.h"

#include <string.h>

void cir_shadow_store_reset(CirShadowStore *store, uint32_t width, uint32_t height)
{
    memset(store->shadows, 0, sizeof store->shadows);
    store->atlas = cir_atlas_make(width, height);
}

void cir_shadow_store_drop_cache(CirShadowStore *store)
{
    for (uint32_t i = 0; i < CIR_SHADOW_STORE_CAPACITY; i++) {
        for (uint32_t face = 0; face < store->shadows[i].face_count; face++) {
            store->shadows[i].faces[face].is_cached = false;
        }
    }
}

static void release(CirShadowStore *store, CirShadow *shadow)
{
    for (uint32_t i = 0; i < shadow->face_count; i++) {
        cir_atlas_give(&store->atlas, shadow->faces[i].tile);
    }
    shadow->face_count = 0;
}

// Releases the shadow that has gone unused for longest, and returns its place. One that was used in
// the last frame is safe, since a later view of this frame may want it.
static CirShadow *evict(CirShadowStore *store, uint32_t frame)
{
    CirShadow *oldest = NULL;
    uint32_t oldest_age = 1;
    for (uint32_t i = 0; i < CIR_SHADOW_STORE_CAPACITY; i++) {
        CirShadow *shadow = &store->shadows[i];
        if (shadow->face_count > 0 && frame - shadow->used_frame > oldest_age) {
            oldest = shadow;
            oldest_age = frame - shadow->used_frame;
        }
    }

    if (oldest != NULL) {
        release(store, oldest);
    }
    return oldest;
}

// Gives `shadow` new tiles in place of those that it has, or leaves it as it is.
static bool try_to_place(CirShadowStore *store, CirShadow *shadow, const CirShadowRequest *request,
                         uint32_t size)
{
    const CirAtlasEnd end = request->shape == CIR_SHADOW_BOX ? CIR_ATLAS_FRONT : CIR_ATLAS_BACK;
    CirShadow placed = {
        .key = request->key,
        .face_count = cir_shadow_face_count(request->shape),
        .used_frame = request->frame,
        .size_wanted_frame = request->frame,
    };

    CirAtlas atlas = store->atlas;
    for (uint32_t i = 0; i < shadow->face_count; i++) {
        cir_atlas_give(&atlas, shadow->faces[i].tile);
    }
    for (uint32_t i = 0; i < placed.face_count; i++) {
        if (!cir_atlas_take(&atlas, size, end, &placed.faces[i].tile)) {
            return false;
        }
    }

    store->atlas = atlas;
    *shadow = placed;
    return true;
}

// At the largest size that fits, from the one asked for down to `smallest`.
static void place(CirShadowStore *store, CirShadow *shadow, const CirShadowRequest *request,
                  uint32_t smallest)
{
    uint32_t size = request->size;
    while (size >= smallest && !try_to_place(store, shadow, request, size)) {
        if (evict(store, request->frame) == NULL) {
            size /= 2;
        }
    }
}

// The shadow with this key; or else a free place; or NULL.
static CirShadow *find(CirShadowStore *store, const CirShadowRequest *request)
{
    CirShadow *vacant = NULL;
    for (uint32_t i = 0; i < CIR_SHADOW_STORE_CAPACITY; i++) {
        CirShadow *shadow = &store->shadows[i];
        if (shadow->face_count == 0) {
            vacant = shadow;
        } else if (shadow->key == request->key) {
            return shadow;
        }
    }
    return vacant != NULL ? vacant : evict(store, request->frame);
}

CirShadow *cir_shadow_store_obtain(CirShadowStore *store, const CirShadowRequest *request)
{
    CirShadow *shadow = find(store, request);
    if (shadow == NULL) {
        return NULL;
    }

    shadow->was_idle = request->frame - shadow->used_frame > 1;
    shadow->used_frame = request->frame;
    if (shadow->face_count != cir_shadow_face_count(request->shape)) {
        release(store, shadow);
        place(store, shadow, request, CIR_ATLAS_MIN_TILE);
    } else if (request->size >= cir_shadow_size(shadow)) {
        shadow->size_wanted_frame = request->frame;
        place(store, shadow, request, 2 * cir_shadow_size(shadow));
    } else if (request->frame - shadow->size_wanted_frame >= CIR_SHADOW_SHRINK_FRAMES) {
        place(store, shadow, request, CIR_ATLAS_MIN_TILE);
    }
    return shadow->face_count > 0 ? shadow : NULL;
}
