#include "ui/sprites/atlas.h"

#include "asset/resource_name.h"
#include "asset/texture.h"
#include "base/schema_read.h"

#include <math.h>

// A time that is exactly a frame's start may have been rounded to just before it.
#define ALLOWANCE_SECONDS 1e-4

const CirType cir_type_sprite_play = {CIR_ENUM("sprite_play", "loop", "once", "back_and_forth")};

static const CirField frame_fields[] = {
    {CIR_FIELD(CirSpriteFrame, left, &cir_type_uint)},
    {CIR_FIELD(CirSpriteFrame, top, &cir_type_uint)},
    {CIR_FIELD(CirSpriteFrame, width, &cir_type_uint)},
    {CIR_FIELD(CirSpriteFrame, height, &cir_type_uint)},
    {CIR_FIELD(CirSpriteFrame, end_seconds, &cir_type_float)},
};
static const CirType frame_type = {CIR_STRUCT("sprite_frame", CirSpriteFrame, frame_fields)};

static const CirField sprite_fields[] = {
    {CIR_FIELD(CirAtlasSprite, texture, CIR_RESOURCE_OF(&cir_texture_resource))},
    {CIR_FIELD(CirAtlasSprite, frames, CIR_LIST_OF(&frame_type))},
    {CIR_FIELD(CirAtlasSprite, border, &cir_type_vec4)},
    {CIR_FIELD(CirAtlasSprite, pivot, &cir_type_vec2)},
    {CIR_FIELD(CirAtlasSprite, play, &cir_type_sprite_play)},
    {CIR_FIELD(CirAtlasSprite, is_tiled, &cir_type_bool)},
};
static const CirType sprite_type = {CIR_STRUCT("atlas_sprite", CirAtlasSprite, sprite_fields)};

static bool side_is_sound(uint32_t start, uint32_t length, float near_border, float far_border)
{
    return start <= CIR_TEXTURE_MAX_SIDE && length <= CIR_TEXTURE_MAX_SIDE && near_border >= 0 &&
           far_border >= 0 && near_border + far_border < (float)length;
}

static bool check_sprite(const void *data, CirError *error)
{
    const CirAtlasSprite *sprite = data;
    const CirVec4 border = sprite->border;
    bool is_sound = sprite->frames.count > 0;
    float seconds = 0;
    for (uint32_t i = 0; i < sprite->frames.count; i++) {
        const CirSpriteFrame *frame = &CIR_ITEMS(sprite->frames)[i];
        is_sound &= side_is_sound(frame->left, frame->width, border.x, border.z) &&
                    side_is_sound(frame->top, frame->height, border.y, border.w) &&
                    isfinite(frame->end_seconds) && frame->end_seconds >= seconds;
        seconds = frame->end_seconds;
    }
    return (is_sound && seconds > 0) ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "a sprite's frames are damaged");
}

const CirResourceType cir_sprite_resource = {
    .name = "sprite",
    .doc = "One image or animation of an atlas.",
    .data = &sprite_type,
    .check = check_sprite,
};

static const CirField atlas_fields[] = {
    {CIR_FIELD(CirSpriteAtlas, texture, CIR_RESOURCE_OF(&cir_texture_resource))},
    {CIR_FIELD(CirSpriteAtlas, sprites, CIR_LIST_OF(CIR_RESOURCE_OF(&cir_sprite_resource)))},
};
static const CirType atlas_type = {CIR_STRUCT("sprite_atlas", CirSpriteAtlas, atlas_fields)};

const CirResourceType cir_atlas_resource = {
    .name = "atlas",
    .doc = "Sprites, packed into one texture.",
    .extensions = CIR_EXTENSIONS(".atlas"),
    .data = &atlas_type,
    .is_local = true,
};

bool cir_sprite_check_name(const char *name, CirError *error)
{
    const bool is_atlas = cir_path_has_extension(cir_resource_name_path(name).text, ".atlas");
    return !is_atlas || cir_resource_name_part(name)[0] != '\0' ||
           cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                    "\"%s\" holds many sprites; name one, as in \"%s|coin\"", name,
                    cir_resource_name_path(name).text);
}

static bool read_sprite_name(CirReader *reader, const CirNode *node, void *value)
{
    const CirType *texture_name = CIR_RESOURCE_OF(&cir_texture_resource);

    CirError error;
    if (node->kind == CIR_NODE_STRING && !cir_sprite_check_name(node->text, &error)) {
        return cir_report(reader->diagnostics, error.code,
                          ((CirPosition){reader->path, node->place}), "%s", error.message);
    }

    // A part passes for any type here, and is checked once it has loaded.
    return cir_schema_read(reader, texture_name, node, value);
}

const CirType cir_type_sprite = {
    .kind = CIR_KIND_NAME,
    .name = "sprite",
    .doc = "An image file, or `FILE.atlas|SPRITE`.",
    .size = sizeof(CirName),
    .read = read_sprite_name,
};

static double wrap(double seconds, double period)
{
    return seconds - floor(seconds / period) * period;
}

// The way back leaves out the last frame and the first, so that neither shows twice in a row.
static double fold(const CirSpriteFrame *frames, uint32_t count, double seconds)
{
    const double forth = frames[count - 1].end_seconds;
    const double turn = count < 2 ? 0 : frames[count - 2].end_seconds;
    const double back = fmax(turn - frames[0].end_seconds, 0);
    const double within = wrap(seconds, forth + back);
    return within < forth ? within : turn - (within - forth);
}

uint32_t cir_atlas_sprite_frame_at(const CirAtlasSprite *sprite, double seconds)
{
    const CirSpriteFrame *frames = CIR_ITEMS(sprite->frames);
    const uint32_t count = sprite->frames.count;

    double within = seconds + ALLOWANCE_SECONDS;
    if (sprite->play == CIR_SPRITE_LOOP) {
        within = wrap(within, frames[count - 1].end_seconds);
    } else if (sprite->play == CIR_SPRITE_BACK_AND_FORTH) {
        within = fold(frames, count, within);
    }

    uint32_t first = 0;
    uint32_t last = count - 1;
    while (first < last) {
        const uint32_t middle = (first + last) / 2;
        if (within < frames[middle].end_seconds) {
            last = middle;
        } else {
            first = middle + 1;
        }
    }
    return first;
}
