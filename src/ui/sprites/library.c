#include "ui/sprites/library.h"

#include "asset/assets.h"
#include "asset/resource_name.h"
#include "asset/texture.h"
#include "base/name.h"
#include "ui/sprites/atlas.h"

// The device draws its chequer for the image 0.
static const CirSprite chequer = {.size = {8, 8}, .frame_count = 1, .is_pixelated = true};

// NULL after reporting why not.
static CirHeldSprite *find_or_add(CirSpriteLibrary *library, CirName name)
{
    const CirMapValue *known = cir_map_find(&library->indices, name);
    if (known != NULL) {
        return &library->held.items[known->number];
    }

    CirContext *context = library->context;
    library->indices.heap = context->heap;
    const uint32_t index = library->held.count;
    if (!CIR_ARRAY_RESERVE(context->heap, library->held, index + 1) ||
        !cir_map_put(&library->indices, name, (CirMapValue){.number = index})) {
        cir_report_memory(context->diagnostics);
        return NULL;
    }

    return CIR_ARRAY_PUSH(context->heap, library->held);
}

// NULL after reporting why not.
static CirHeldSprite *hold(CirSpriteLibrary *library, CirName name)
{
    CirHeldSprite *held = find_or_add(library, name);
    if (held == NULL) {
        return NULL;
    }

    if (held->resource == NULL) {
        // A part may be an atlas's sprite, or an image within a model.
        const bool is_part = cir_resource_name_part(cir_name_text(name))[0] != '\0';
        const CirResourceType *type = is_part ? NULL : &cir_texture_resource;
        held->resource = cir_assets_acquire(library->context->assets, type, name);
    }
    held->is_wanted = true;
    return held;
}

static bool make_name(const char *typed, CirName *name, CirError *error)
{
    const CirPath path = cir_path_normalize(typed);
    if (path.text[0] == '\0') {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "the name is empty; give an image file, or \"FILE.atlas|SPRITE\"");
    }
    if (cir_path_leaves_root(path.text)) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "\"%s\" is outside the project; give a path from the project's folder",
                        typed);
    }
    return cir_sprite_check_name(path.text, error) && cir_name_intern_made(path.text, name, error);
}

CirName cir_sprite_library_name(CirSpriteLibrary *library, const char *typed, bool starts_loading)
{
    CirName name = cir_name_hash(typed);
    if (name != 0 && cir_map_find(&library->indices, name) != NULL) {
        return name;
    }

    CirError error;
    if (!make_name(typed, &name, &error)) {
        cir_call_fail(library->context, error.code, "%s", error.message);
        return 0;
    }
    if (starts_loading && library->context->assets != NULL) {
        hold(library, name);
    }
    return name;
}

static const CirAtlasSprite *as_atlas_sprite(const CirResource *resource)
{
    return cir_resource_type(resource) == &cir_sprite_resource ? cir_resource_data(resource) : NULL;
}

static CirName texture_of(const CirResource *resource)
{
    const CirAtlasSprite *sprite = as_atlas_sprite(resource);
    return sprite != NULL ? sprite->texture : cir_resource_name(resource);
}

static uint64_t checksum_of(const CirSpriteLibrary *library, const CirResource *resource)
{
    const CirResource *texture = cir_assets_find(library->context->assets, texture_of(resource));
    const uint64_t texels = cir_resource_checksum(texture);
    return cir_hash_more(cir_resource_checksum(resource), &texels, sizeof texels);
}

// 0 when memory runs out.
static uint32_t number_image(CirSpriteLibrary *library, CirName texture)
{
    const CirMapValue *known = cir_map_find(&library->image_numbers, texture);
    if (known != NULL) {
        return (uint32_t)known->number;
    }

    CirHeap *heap = library->context->heap;
    const uint32_t number = library->images.textures.count + 1;
    library->image_numbers.heap = heap;
    if (!CIR_ARRAY_RESERVE(heap, library->images.textures, number) ||
        !cir_map_put(&library->image_numbers, texture, (CirMapValue){.number = number})) {
        cir_report_memory(library->context->diagnostics);
        return 0;
    }

    *CIR_ARRAY_PUSH(heap, library->images.textures) = texture;
    return number;
}

static void take_frame(const CirAtlasSprite *source, CirSpriteMoment moment, CirSprite *sprite)
{
    const CirSpriteFrame *frames = CIR_ITEMS(source->frames);
    const uint32_t count = source->frames.count;
    const uint32_t index = moment.frame != 0 ? (moment.frame - 1) % count
                                             : cir_atlas_sprite_frame_at(source, moment.seconds);

    sprite->texel[0] = (uint16_t)frames[index].left;
    sprite->texel[1] = (uint16_t)frames[index].top;
    sprite->size[0] = (uint16_t)frames[index].width;
    sprite->size[1] = (uint16_t)frames[index].height;
    for (int side = 0; side < 4; side++) {
        sprite->border[side] = (uint16_t)source->border.raw[side];
    }
    sprite->pivot = source->pivot;
    sprite->frame_count = count;
    sprite->seconds = count > 1 ? frames[count - 1].end_seconds : 0;
    sprite->is_tiled = source->is_tiled;
}

// An atlas counts once, however many of its sprites are new.
static void count_new_texels(CirSpriteLibrary *library, CirName name, const CirTexture *texture)
{
    library->new_textures.heap = library->context->heap;
    if (cir_map_find(&library->new_textures, name) == NULL &&
        cir_map_put(&library->new_textures, name, (CirMapValue){0})) {
        library->new_texels += (uint64_t)texture->width * texture->height;
    }
}

// NULL if it is missing or broken, which the assets report, or is of no use here.
static const CirTexture *load_texture(CirSpriteLibrary *library, CirHeldSprite *held)
{
    CirContext *context = library->context;
    const bool is_new = !held->has_been_found;
    if (is_new) {
        cir_assets_wait(context->assets, held->resource);
        held->checksum = checksum_of(library, held->resource);
        held->has_been_found = true;
    }
    if (cir_resource_data(held->resource) == NULL) {
        return NULL;
    }

    const CirTexture *texture =
        cir_assets_data(context->assets, &cir_texture_resource, texture_of(held->resource));
    if (texture != NULL && texture->shape == CIR_TEXTURE_2D) {
        if (is_new) {
            count_new_texels(library, texture_of(held->resource), texture);
        }
        return texture;
    }

    if (!held->has_been_reported) {
        cir_report(context->diagnostics, CIR_ERROR_TYPE, CIR_NOWHERE,
                   "\"%s\" cannot be drawn; give a flat image, or \"FILE.atlas|SPRITE\"",
                   cir_name_text(cir_resource_name(held->resource)));
    }
    held->has_been_reported = true;
    return NULL;
}

bool cir_sprite_library_find(CirSpriteLibrary *library, CirName name, CirSpriteMoment moment,
                             CirSprite *sprite)
{
    *sprite = chequer;
    const bool can_load = name != 0 && library->context->assets != NULL;
    CirHeldSprite *held = can_load ? hold(library, name) : NULL;
    const CirTexture *texture =
        held == NULL || held->resource == NULL ? NULL : load_texture(library, held);
    if (texture == NULL) {
        return false;
    }

    CirSprite found = {
        .image = number_image(library, texture_of(held->resource)),
        .size = {(uint16_t)texture->width, (uint16_t)texture->height},
        .frame_count = 1,
        .is_pixelated = texture->sampler.filter == CIR_FILTER_NEAREST,
    };
    const CirAtlasSprite *source = as_atlas_sprite(held->resource);
    if (source != NULL) {
        take_frame(source, moment, &found);
    }

    // A sprite that an edit has removed keeps its old frames, which the new texture may lack.
    const bool is_usable = found.image != 0 &&
                           (uint32_t)found.texel[0] + found.size[0] <= texture->width &&
                           (uint32_t)found.texel[1] + found.size[1] <= texture->height;
    *sprite = is_usable ? found : chequer;
    return is_usable;
}

void cir_sprite_library_refresh(CirSpriteLibrary *library)
{
    if (library->held.count == 0 ||
        cir_assets_reload_count(library->context->assets) == library->reload_count) {
        return;
    }

    bool has_changed = false;
    for (uint32_t i = 0; i < library->held.count; i++) {
        CirHeldSprite *held = &library->held.items[i];
        if (held->has_been_found) {
            const uint64_t checksum = checksum_of(library, held->resource);
            has_changed |= checksum != held->checksum;
            held->checksum = checksum;
        }
    }
    library->images.version += has_changed;
    library->reload_count = cir_assets_reload_count(library->context->assets);
}

static void begin_census(CirSpriteLibrary *library)
{
    for (uint32_t i = 0; i < library->held.count; i++) {
        library->held.items[i].is_wanted = false;
    }
    cir_map_clear(&library->new_textures);
    library->new_texels = 0;
    library->census_pictures = CIR_SPRITE_CENSUS_PICTURES;
    library->images.version++;
}

// One that has failed to load takes no room, and would be reported again.
static void end_census(CirSpriteLibrary *library)
{
    for (uint32_t i = 0; i < library->held.count; i++) {
        CirHeldSprite *held = &library->held.items[i];
        if (!held->is_wanted && held->resource != NULL &&
            cir_resource_data(held->resource) != NULL) {
            cir_assets_release(library->context->assets, held->resource);
            held->resource = NULL;
            held->has_been_found = false;
        }
    }
}

void cir_sprite_library_end_picture(CirSpriteLibrary *library)
{
    if (library->census_pictures == 0 && library->new_texels >= CIR_SPRITE_CENSUS_TEXELS) {
        begin_census(library);
    } else if (library->census_pictures > 0 && --library->census_pictures == 0) {
        end_census(library);
    }
}

void cir_sprite_library_free(CirSpriteLibrary *library)
{
    CirContext *context = library->context;
    for (uint32_t i = 0; i < library->held.count; i++) {
        cir_assets_release(context->assets, library->held.items[i].resource);
    }
    CIR_ARRAY_FREE(context->heap, library->held);
    CIR_ARRAY_FREE(context->heap, library->images.textures);
    cir_map_free(&library->indices);
    cir_map_free(&library->image_numbers);
    cir_map_free(&library->new_textures);
}
