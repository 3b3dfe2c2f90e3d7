// Marching squares cuts the outline into straight edges, and each claims the texels beside it. Two
// sweeps then hand edges on from texel to texel, as in Danielsson's "Euclidean distance mapping"
// (1980). So distances are exact where they shape the outline, and the time is linear for any mask.
#include "compile/field/distances.h"

#include <math.h>
#include <string.h>

#define HALF_COVERED 127.5f
#define EXACT_REACH 1.5f // In texels. Filtering reads no farther from the outline than this.

// In texels, such that the centre of the top left one is (0, 0).
typedef struct Point {
    float x;
    float y;
} Point;

typedef struct Edge {
    Point from;
    Point to;
} Edge;

typedef struct Nearest {
    Edge edge;
    float squared_distance; // Infinite while there is no edge.
} Nearest;

typedef struct Field {
    const CirMask *mask;
    int32_t width;
    int32_t height;
    Point origin; // The centre of the mask's top left pixel.
    float pixel_size;
    Nearest *texels;
} Field;

static float clamp(float value, float least, float most)
{
    return fminf(fmaxf(value, least), most);
}

static float mix(float from, float to, float share)
{
    return from + (to - from) * share;
}

// Beyond the mask nothing is covered, which closes an outline that touches its side.
static float coverage_at(const CirMask *mask, int32_t x, int32_t y)
{
    const bool is_within = (uint32_t)x < mask->width && (uint32_t)y < mask->height;
    return is_within ? (float)mask->coverage[(size_t)y * mask->width + (size_t)x] : 0;
}

static Nearest *texel_at(const Field *field, int32_t x, int32_t y)
{
    return &field->texels[y * field->width + x];
}

static void offer_edge(const Field *field, int32_t x, int32_t y, Edge edge)
{
    const Point along = {edge.to.x - edge.from.x, edge.to.y - edge.from.y};
    const Point offset = {(float)x - edge.from.x, (float)y - edge.from.y};
    const float squared_length = fmaxf(along.x * along.x + along.y * along.y, 1e-12f);
    const float share = clamp((offset.x * along.x + offset.y * along.y) / squared_length, 0, 1);
    const Point away = {offset.x - along.x * share, offset.y - along.y * share};

    const float squared_distance = away.x * away.x + away.y * away.y;
    Nearest *nearest = texel_at(field, x, y);
    if (squared_distance < nearest->squared_distance) {
        *nearest = (Nearest){edge, squared_distance};
    }
}

// The first of `count` texels whose centre is at or past `place`; `count` if there is none.
static int32_t first_texel_from(float place, int32_t count)
{
    return (int32_t)ceilf(clamp(place, 0, (float)count));
}

static void add_edge(const Field *field, Point from, Point to)
{
    const int32_t left = first_texel_from(fminf(from.x, to.x) - EXACT_REACH, field->width);
    const int32_t right = first_texel_from(fmaxf(from.x, to.x) + EXACT_REACH, field->width);
    const int32_t top = first_texel_from(fminf(from.y, to.y) - EXACT_REACH, field->height);
    const int32_t bottom = first_texel_from(fmaxf(from.y, to.y) + EXACT_REACH, field->height);

    for (int32_t y = top; y < bottom; y++) {
        for (int32_t x = left; x < right; x++) {
            offer_edge(field, x, y, (Edge){from, to});
        }
    }
}

// The square's corners are the centres of four pixels, of which this is the top left.
static void trace_square(const Field *field, int32_t left, int32_t top)
{
    static const int32_t corners[5][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};

    Point crossings[4];
    uint32_t count = 0;
    float start = coverage_at(field->mask, left, top);
    for (uint32_t side = 0; side < 4; side++) {
        const int32_t *from = corners[side];
        const int32_t *to = corners[side + 1];
        const float end = coverage_at(field->mask, left + to[0], top + to[1]);

        if ((start > HALF_COVERED) != (end > HALF_COVERED)) {
            const float share = (HALF_COVERED - start) / (end - start);
            const float x = (float)left + mix((float)from[0], (float)to[0], share);
            const float y = (float)top + mix((float)from[1], (float)to[1], share);
            crossings[count++] = (Point){field->origin.x + x * field->pixel_size,
                                         field->origin.y + y * field->pixel_size};
        }
        start = end;
    }

    for (uint32_t i = 1; i < count; i += 2) {
        add_edge(field, crossings[i - 1], crossings[i]);
    }
}

static void take_from_neighbour(const Field *field, int32_t x, int32_t y, int32_t right,
                                int32_t down)
{
    if (x + right >= 0 && x + right < field->width && y + down >= 0 && y + down < field->height) {
        const Nearest *neighbour = texel_at(field, x + right, y + down);
        if (neighbour->squared_distance < INFINITY) {
            offer_edge(field, x, y, neighbour->edge);
        }
    }
}

// `behind` is the way to the row that was swept before this one.
static void sweep_row(const Field *field, int32_t y, int32_t behind)
{
    for (int32_t x = 0; x < field->width; x++) {
        take_from_neighbour(field, x, y, -1, 0);
        for (int32_t right = -1; right <= 1; right++) {
            take_from_neighbour(field, x, y, right, behind);
        }
    }
    for (int32_t x = field->width - 1; x >= 0; x--) {
        take_from_neighbour(field, x, y, 1, 0);
    }
}

static bool is_inside(const Field *field, int32_t texel_x, int32_t texel_y)
{
    const CirMask *mask = field->mask;
    const float x = ((float)texel_x - field->origin.x) / field->pixel_size;
    const float y = ((float)texel_y - field->origin.y) / field->pixel_size;
    const int32_t left = (int32_t)floorf(x);
    const int32_t top = (int32_t)floorf(y);

    const float across = x - (float)left;
    const float upper = mix(coverage_at(mask, left, top), coverage_at(mask, left + 1, top), across);
    const float lower =
        mix(coverage_at(mask, left, top + 1), coverage_at(mask, left + 1, top + 1), across);
    return mix(upper, lower, y - (float)top) > HALF_COVERED;
}

static void write_texels(const Field *field, float spread, uint8_t *pixel)
{
    for (int32_t y = 0; y < field->height; y++) {
        for (int32_t x = 0; x < field->width; x++, pixel += 4) {
            const float distance = fminf(sqrtf(texel_at(field, x, y)->squared_distance), spread);
            const float depth = is_inside(field, x, y) ? distance : -distance;
            memset(pixel, UINT8_MAX, 3);
            pixel[3] = (uint8_t)lroundf(HALF_COVERED * (1 + depth / spread));
        }
    }
}

static Field fit_mask(const CirMask *mask, float spread, const CirImage *image)
{
    const Point size = {(float)image->width, (float)image->height};
    const Point mask_size = {(float)mask->width, (float)mask->height};
    const float pixel_size =
        fminf((size.x - 2 * spread) / mask_size.x, (size.y - 2 * spread) / mask_size.y);

    return (Field){
        .mask = mask,
        .width = (int32_t)image->width,
        .height = (int32_t)image->height,
        .origin = {(size.x - 1 - (mask_size.x - 1) * pixel_size) / 2,
                   (size.y - 1 - (mask_size.y - 1) * pixel_size) / 2},
        .pixel_size = pixel_size,
    };
}

bool cir_mask_write_distances(CirArena *scratch, const CirMask *mask, float spread,
                              const CirImage *image)
{
    Field field = fit_mask(mask, spread, image);
    field.texels = CIR_ARENA_NEW(scratch, Nearest, field.width * field.height);
    if (field.texels == NULL) {
        return false;
    }
    for (int32_t i = 0; i < field.width * field.height; i++) {
        field.texels[i].squared_distance = INFINITY;
    }

    for (int32_t y = -1; y < (int32_t)mask->height; y++) {
        for (int32_t x = -1; x < (int32_t)mask->width; x++) {
            trace_square(&field, x, y);
        }
    }

    for (int32_t y = 0; y < field.height; y++) {
        sweep_row(&field, y, -1);
    }
    for (int32_t y = field.height - 1; y >= 0; y--) {
        sweep_row(&field, y, 1);
    }

    write_texels(&field, spread, image->pixels);
    return true;
}
