#include "ui/sprites/atlas_source.h"

#include "asset/texture.h"

#include <math.h>

#define TEXELS .min = 0, .max = CIR_TEXTURE_MAX_SIDE

const CirSpriteSource cir_sprite_source_defaults = {.fps = 10};

static const CirField sprite_fields[] = {
    {CIR_FIELD(CirSpriteSource, place, &cir_type_place)},
    {CIR_FIELD(CirSpriteSource, image, &cir_type_word), .doc = "The file that it is cut from."},
    {CIR_FIELD(CirSpriteSource, images, CIR_LIST_OF(&cir_type_word)),
     .doc = "In place of `image`: several files, whose frames follow one another."},
    {CIR_FIELD(CirSpriteSource, area, &cir_type_vec4), TEXELS,
     .doc = "The left, top, width and height of the part to use. Default: all."},
    {CIR_FIELD(CirSpriteSource, grid, &cir_type_vec2), TEXELS,
     .doc = "Cuts that into frames of this width and height, row by row."},
    {CIR_FIELD(CirSpriteSource, spacing, &cir_type_uint), TEXELS,
     .doc = "The pixels between the cells of the grid."},
    {CIR_FIELD(CirSpriteSource, frames, CIR_LIST_OF(&cir_type_uint)),
     .doc = "Which frames to use and in what order, counted from 1. Default: all."},
    {CIR_FIELD(CirSpriteSource, fps, &cir_type_float), .min = 0.01, .max = 1000,
     .doc = "Frames in a second."},
    {CIR_FIELD(CirSpriteSource, seconds, CIR_LIST_OF(&cir_type_float)),
     .doc = "In place of `fps`: how long each frame shows."},
    {CIR_FIELD(CirSpriteSource, play, &cir_type_sprite_play),
     .doc = "What follows the last frame. With `once` it stays."},
    {CIR_FIELD(CirSpriteSource, pivot, &cir_type_vec2), .min = -100, .max = 100,
     .doc = "The point that it is placed by and turns about, as fractions of its size."},
    {CIR_FIELD(CirSpriteSource, border, &cir_type_vec4), TEXELS,
     .doc = "Makes it a nine-slice: the pixels at its left, top, right and bottom that keep "
            "their size."},
    {CIR_FIELD(CirSpriteSource, tiled, &cir_type_bool),
     .doc = "What is not border repeats, and is not stretched."},
};

static bool are_whole(const float *numbers, size_t count)
{
    bool is_whole = true;
    for (size_t i = 0; i < count; i++) {
        is_whole &= numbers[i] == floorf(numbers[i]);
    }
    return is_whole;
}

static const char *find_fault(const CirSpriteSource *sprite)
{
    if ((sprite->image.name != 0) == (sprite->images.count > 0)) {
        return "a sprite needs either \"image\" or \"images\"";
    }
    if (!are_whole(sprite->area.raw, 4) || !are_whole(sprite->grid.raw, 2) ||
        !are_whole(sprite->border.raw, 4)) {
        return "\"area\", \"grid\" and \"border\" are in pixels, so give whole numbers";
    }

    const CirVec4 area = sprite->area;
    if (area.x + area.y + area.z + area.w > 0 && (area.z == 0 || area.w == 0)) {
        return "\"area\" is left, top, width and height, and its last two must be above 0";
    }
    if ((sprite->grid.x == 0) != (sprite->grid.y == 0)) {
        return "\"grid\" is the width and height of a frame, and both must be above 0";
    }
    if (sprite->spacing > 0 && sprite->grid.x == 0) {
        return "\"spacing\" lies between the cells of a \"grid\", so give one";
    }

    for (uint32_t i = 0; i < sprite->seconds.count; i++) {
        const float seconds = CIR_ITEMS(sprite->seconds)[i];
        if (!(seconds >= 0.001f && seconds <= 3600)) {
            return "each of \"seconds\" must be from 0.001 to 3600";
        }
    }
    return NULL;
}

static bool check_sprite(const void *value, CirError *error)
{
    const char *fault = find_fault(value);
    return fault == NULL || cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "%s", fault);
}

static const CirType sprite_type = {
    CIR_STRUCT("sprite", CirSpriteSource, sprite_fields),
    .doc = "An image or an animation. A path alone stands for its `image`.",
    .defaults = &cir_sprite_source_defaults,
    .shorthand = "image",
    .check = check_sprite,
};

static const CirField named_fields[] = {
    {CIR_FIELD(CirNamedSpriteSource, name, &cir_type_word)},
    {CIR_FIELD(CirNamedSpriteSource, sprite, &sprite_type)},
};
static const CirType named_type = {CIR_STRUCT("named_sprite", CirNamedSpriteSource, named_fields)};

static const CirField atlas_fields[] = {
    {CIR_FIELD(CirAtlasSource, sprites, CIR_LIST_OF(&named_type, .keyed = true)),
     .doc = "Each by its name."},
    {CIR_FIELD(CirAtlasSource, folders, CIR_LIST_OF(&cir_type_word)),
     .doc = "Each image in these is a sprite too, named as its file is without the extension."},
    {CIR_FIELD(CirAtlasSource, filter, &cir_type_filter), .doc = "`nearest` suits pixel art."},
};

const CirType cir_type_atlas_source = {
    CIR_STRUCT("atlas", CirAtlasSource, atlas_fields),
    .doc = "Sprites that are packed into one texture.",
};
