// <image>: see widget.h.
#include "ui/menu/menu.h"
#include "ui/menu/painter.h"
#include "ui/sprites/atlas.h"

#include <math.h>

typedef enum Fit {
    FIT_CONTAIN,
    FIT_COVER,
    FIT_STRETCH,
} Fit;

typedef struct Image {
    CirName source;
    Fit fit;
    bool mirrors;
} Image;

typedef struct Playing {
    CirName source;
    double seconds;
    CirSprite sprite; // The frame that was last found.
} Playing;

static const CirType fit_type = {CIR_ENUM("fit", "contain", "cover", "stretch")};

static const CirField image_fields[] = {
    {CIR_FIELD(Image, source, &cir_type_sprite), .doc = "An image file, or a sprite of an atlas."},
    {CIR_FIELD(Image, fit, &fit_type),
     .doc = "In a box of another shape, it shows whole, fills it and is cut, or is stretched."},
    {CIR_FIELD(Image, mirrors, &cir_type_bool),
     .doc = "It flips in a right-to-left language, as an arrow should."},
};

static const CirType image_type = {
    CIR_STRUCT("image", Image, image_fields),
    .doc =
        "Shows an image, at a point for each texel unless it is sized. An animated sprite plays.",
};

// NULL if it has nothing to show.
static const CirSprite *find_sprite(CirWidget *widget)
{
    const Image *image = widget->attributes;
    Playing *playing = widget->state;
    if (playing->source != image->source) {
        *playing = (Playing){.source = image->source};
    }
    if (image->source != 0) {
        (void)cir_sprite_find(widget->menu->context, image->source, playing->seconds,
                              &playing->sprite);
    }

    const CirSprite *sprite = &playing->sprite;
    cir_widget_set_awake(widget, sprite->seconds > 0);
    return sprite->size[0] > 0 && sprite->size[1] > 0 ? sprite : NULL;
}

static void update(CirWidget *widget, float seconds)
{
    if (!cir_widget_is_shown(widget)) {
        return;
    }

    Playing *playing = widget->state;
    const CirSprite before = playing->sprite;
    playing->seconds += seconds;
    const CirSprite *sprite = find_sprite(widget);
    if (sprite == NULL || sprite->image != before.image || sprite->texel[0] != before.texel[0] ||
        sprite->texel[1] != before.texel[1]) {
        cir_widget_invalidate(widget, CIR_CHANGED_LOOK);
    }
}

// One side follows from the other, if only that is given.
static CirVec2 measure(CirWidget *widget, CirVec2 room)
{
    const CirSprite *sprite = find_sprite(widget);
    if (sprite == NULL) {
        return (CirVec2){{0, 0}};
    }

    const CirStyleLayout *layout = &widget->style.layout;
    const float aspect = (float)sprite->size[0] / (float)sprite->size[1];
    if (layout->size[1].unit == CIR_LENGTH_POINTS) {
        const float frame = layout->padding.top + layout->padding.bottom + 2 * layout->border_width;
        const float height = fmaxf(layout->size[1].amount - frame, 0);
        return (CirVec2){{height * aspect, height}};
    }

    const bool has_width = layout->size[0].unit != CIR_LENGTH_AUTO && isfinite(room.x);
    const float width = has_width ? room.x : fminf(sprite->size[0], room.x);
    return (CirVec2){{width, width / aspect}};
}

static CirBox fitted(CirBox box, const CirSprite *sprite, Fit fit)
{
    if (fit == FIT_STRETCH) {
        return box;
    }

    const float across = box.width / (float)sprite->size[0];
    const float down = box.height / (float)sprite->size[1];
    const float scale = fit == FIT_COVER ? fmaxf(across, down) : fminf(across, down);
    const float width = (float)sprite->size[0] * scale;
    const float height = (float)sprite->size[1] * scale;
    return (CirBox){box.x + (box.width - width) / 2, box.y + (box.height - height) / 2, width,
                    height};
}

static void paint(CirWidget *widget, CirMenuPainter *painter)
{
    const CirSprite *sprite = find_sprite(widget);
    if (sprite == NULL) {
        return;
    }

    const Image *image = widget->attributes;
    const CirBox content = cir_widget_content(widget);
    const bool is_flipped = image->mirrors && cir_widget_is_mirrored(widget);
    const CirBox clip = cir_menu_paint_clip(painter, content);
    cir_menu_paint_sprite(painter, &widget->style, sprite, fitted(content, sprite, image->fit),
                          is_flipped);
    cir_menu_paint_unclip(painter, clip);
}

const CirWidgetKind cir_image_kind = {
    .attributes = &image_type,
    .state_size = sizeof(Playing),
    .update = update,
    .measure = measure,
    .paint = paint,
};
