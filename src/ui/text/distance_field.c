// Curves are cut into short straight edges. Each edge lowers the distances of the texels within its
// reach, and marks where it crosses each row; a sum along the rows then tells inside from outside.
#include "ui/text/distance_field.h"

#include "draw/canvas.h"

#include <math.h>

#define SPREAD ((float)CIR_DISTANCE_FIELD_SPREAD)
#define FLATNESS 0.02f // How far an edge may stray from its curve, in texels.

// In texels, such that the centre of the top left one is (0, 0).
typedef struct Point {
    float x;
    float y;
} Point;

typedef struct Tracer {
    CirDistanceField *field;
    Point pen;
} Tracer;

static float clamp(float value, float least, float most)
{
    return value < least ? least : value > most ? most : value;
}

static Point mix(Point from, Point to, float share)
{
    return (Point){from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

// The first of `count` texels whose centre is at or past `place`; `count` if there is none.
static uint32_t first_texel_from(float place, uint32_t count)
{
    return (uint32_t)ceilf(clamp(place, 0, (float)count));
}

static void lower_distances(CirDistanceField *field, Point from, Point to)
{
    const uint32_t left = first_texel_from(fminf(from.x, to.x) - SPREAD, field->width);
    const uint32_t right = first_texel_from(fmaxf(from.x, to.x) + SPREAD, field->width);
    const uint32_t top = first_texel_from(fminf(from.y, to.y) - SPREAD, field->height);
    const uint32_t bottom = first_texel_from(fmaxf(from.y, to.y) + SPREAD, field->height);

    const Point along = {to.x - from.x, to.y - from.y};
    const float per_length = 1 / fmaxf(along.x * along.x + along.y * along.y, 1e-12f);
    for (uint32_t y = top; y < bottom; y++) {
        CirFieldTexel *row = field->texels.items + y * field->width;
        for (uint32_t x = left; x < right; x++) {
            const Point offset = {(float)x - from.x, (float)y - from.y};
            const float share = clamp((offset.x * along.x + offset.y * along.y) * per_length, 0, 1);
            const Point away = {offset.x - along.x * share, offset.y - along.y * share};
            const float squared = away.x * away.x + away.y * away.y;
            row[x].squared_distance = CIR_MIN(row[x].squared_distance, squared);
        }
    }
}

// An edge owns its upper end and not its lower, so a row through a corner is crossed once.
static void mark_crossings(CirDistanceField *field, Point from, Point to)
{
    const uint32_t top = first_texel_from(fminf(from.y, to.y), field->height);
    const uint32_t bottom = first_texel_from(fmaxf(from.y, to.y), field->height);
    for (uint32_t y = top; y < bottom; y++) {
        const Point crossing = mix(from, to, ((float)y - from.y) / (to.y - from.y));
        const uint32_t x = first_texel_from(crossing.x, field->width - 1);
        field->texels.items[y * field->width + x].winding += to.y > from.y ? 1 : -1;
    }
}

static void add_edge(Tracer *tracer, Point to)
{
    lower_distances(tracer->field, tracer->pen, to);
    mark_crossings(tracer->field, tracer->pen, to);
    tracer->pen = to;
}

static float bend_at(Point before, Point at, Point after)
{
    const Point bend = {before.x - 2 * at.x + after.x, before.y - 2 * at.y + after.y};
    return sqrtf(bend.x * bend.x + bend.y * bend.y);
}

// The number of edges is Wang's bound, and their ends are found by de Casteljau's method.
static void add_cubic(Tracer *tracer, Point first, Point second, Point to)
{
    const Point from = tracer->pen;
    const float bend = fmaxf(bend_at(from, first, second), bend_at(first, second, to));
    const uint32_t count = (uint32_t)ceilf(sqrtf(0.75f * bend / FLATNESS));

    for (uint32_t i = 1; i < count; i++) {
        const float share = (float)i / (float)count;
        const Point middle = mix(first, second, share);
        const Point early = mix(mix(from, first, share), middle, share);
        const Point late = mix(middle, mix(second, to, share), share);
        add_edge(tracer, mix(early, late, share));
    }
    add_edge(tracer, to);
}

static Point point_of(const Tracer *tracer, const FT_Vector *point)
{
    return (Point){(float)point->x / 64 - (float)tracer->field->left - 0.5f,
                   (float)-point->y / 64 - (float)tracer->field->top - 0.5f};
}

static int move_to(const FT_Vector *to, void *data)
{
    Tracer *tracer = data;
    tracer->pen = point_of(tracer, to);
    return 0;
}

static int line_to(const FT_Vector *to, void *data)
{
    add_edge(data, point_of(data, to));
    return 0;
}

static int conic_to(const FT_Vector *control, const FT_Vector *to, void *data)
{
    Tracer *tracer = data;
    const Point middle = point_of(tracer, control);
    const Point end = point_of(tracer, to);
    add_cubic(tracer, mix(tracer->pen, middle, 2.0f / 3), mix(end, middle, 2.0f / 3), end);
    return 0;
}

static int cubic_to(const FT_Vector *first, const FT_Vector *second, const FT_Vector *to,
                    void *data)
{
    add_cubic(data, point_of(data, first), point_of(data, second), point_of(data, to));
    return 0;
}

static bool fit_around(CirDistanceField *field, FT_BBox box, uint32_t largest_side)
{
    const FT_Pos farthest = (FT_Pos)largest_side * 64;
    if (box.xMin < -farthest || box.yMin < -farthest || box.xMax > farthest ||
        box.yMax > farthest) {
        return false;
    }

    const int32_t margin = CIR_DISTANCE_FIELD_SPREAD;
    field->left = (int32_t)floorf((float)box.xMin / 64) - margin;
    field->top = (int32_t)floorf((float)-box.yMax / 64) - margin;
    field->width = (uint32_t)((int32_t)ceilf((float)box.xMax / 64) + margin - field->left);
    field->height = (uint32_t)((int32_t)ceilf((float)-box.yMin / 64) + margin - field->top);
    return field->width <= largest_side && field->height <= largest_side;
}

bool cir_distance_field_measure(CirDistanceField *field, const CirFreeType *freetype,
                                FT_Outline *outline, uint32_t largest_side)
{
    FT_BBox box;
    freetype->Outline_Get_CBox(outline, &box);
    if (outline->n_points == 0 || !fit_around(field, box, largest_side) ||
        !CIR_ARRAY_RESIZE(field->heap, field->texels, field->width * field->height)) {
        return false;
    }
    for (uint32_t i = 0; i < field->texels.count; i++) {
        field->texels.items[i] = (CirFieldTexel){SPREAD * SPREAD};
    }

    static const FT_Outline_Funcs steps = {move_to, line_to, conic_to, cubic_to};
    if (freetype->Outline_Decompose(outline, &steps, &(Tracer){field}) != 0) {
        return false;
    }

    // Outlines are closed, so each row's crossings cancel, and one sum serves for all the rows.
    for (uint32_t i = 1; i < field->texels.count; i++) {
        field->texels.items[i].winding += field->texels.items[i - 1].winding;
    }
    return true;
}

// Where two strokes overlap, as a letter and its hook may, an edge of each lies inside the other
// and would show as a crack. But no true edge comes near a texel whose neighbours are all inside.
// The margin keeps what is inside away from the field's border.
static float depth_of(const CirFieldTexel *texel, ptrdiff_t width)
{
    const float distance = sqrtf(texel->squared_distance);
    if (texel->winding == 0) {
        return -distance;
    }

    const bool is_enclosed = texel[-1].winding != 0 && texel[1].winding != 0 &&
                             texel[-width].winding != 0 && texel[width].winding != 0;
    return is_enclosed ? fmaxf(distance, sqrtf(0.5f)) : distance;
}

void cir_distance_field_write(const CirDistanceField *field, uint8_t *top_row, size_t pitch)
{
    for (uint32_t y = 1; y + 1 < field->height; y++) {
        for (uint32_t x = 0; x < field->width; x++) {
            const float depth = depth_of(&field->texels.items[y * field->width + x], field->width);
            top_row[y * pitch + x] = (uint8_t)clamp(128.5f + depth * (128 / SPREAD), 0, 255);
        }
    }
}

void cir_distance_field_free(CirDistanceField *field)
{
    CIR_ARRAY_FREE(field->heap, field->texels);
}
