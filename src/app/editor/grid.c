// The ground grid. It follows the camera, grows coarser with height, and fades with distance.
#include "app/editor/state.h"

#include <cglm/struct.h>

#include "cirrate/canvas.h"

enum {
    LINES_EACH_WAY = 60,
    PIECES_EACH_WAY = 8, // A line has one colour, so it is cut up to fade.
    MAJOR_EVERY = 10,
};

// The grid reaches at least this many times as far as the eye is high.
#define REACH_IN_HEIGHTS 2.5f

// Lines are drawn this share of the way towards the eye, in front of a floor at the same height.
#define LIFT 0.002f

typedef struct Grid {
    CirContext *context;
    const CirToolCamera *camera;
    CirVec3 middle;
    float reach;
} Grid;

static CirVec3 lift(const Grid *grid, CirVec3 point)
{
    const CirToolCamera *camera = grid->camera;
    if (camera->orthographic_height == 0) {
        return glms_vec3_lerp(point, camera->position, LIFT);
    }

    const CirVec3 back = {{0, 0, LIFT * camera->orthographic_height}};
    return glms_vec3_add(point, glms_quat_rotatev(camera->rotation, back));
}

// `along` is the axis that it runs along, and `at` its place on the other.
static void draw_line(const Grid *grid, int along, float at, CirVec4 color)
{
    const float length = grid->reach / PIECES_EACH_WAY;
    for (int piece = -PIECES_EACH_WAY; piece < PIECES_EACH_WAY; piece++) {
        CirVec3 from = grid->middle;
        from.raw[along] += (float)piece * length;
        from.raw[2 - along] = at;
        CirVec3 to = from;
        to.raw[along] += length;

        const float away = glms_vec3_distance(glms_vec3_center(from, to), grid->middle);
        const float left = 1 - away / grid->reach;
        CirVec4 faded = color;
        faded.w *= left * left;
        if (left > 0.05f) {
            cir_canvas_line(grid->context, lift(grid, from), lift(grid, to), faded, 0, false);
        }
    }
}

static void draw_lines(const Grid *grid, int along, float step)
{
    static const CirVec4 minor = {{0.5f, 0.5f, 0.52f, 0.3f}};
    static const CirVec4 major = {{0.6f, 0.6f, 0.62f, 0.6f}};
    static const CirVec4 axes[] = {{{0.9f, 0.08f, 0.1f, 1}}, {{0}}, {{0.08f, 0.25f, 1, 1}}};

    const double first = round((double)grid->middle.raw[2 - along] / step) - LINES_EACH_WAY;
    for (int i = 0; i <= 2 * LINES_EACH_WAY; i++) {
        const double number = first + i;
        const CirVec4 color = fmod(number, MAJOR_EVERY) == 0 ? major : minor;
        draw_line(grid, along, (float)(number * step), number == 0 ? axes[along] : color);
    }
}

void cir_grid_draw(CirContext *context, const CirToolCamera *camera, float step)
{
    const float height =
        camera->orthographic_height > 0 ? camera->orthographic_height : fabsf(camera->position.y);
    while (step * LINES_EACH_WAY < REACH_IN_HEIGHTS * height && isfinite(step)) {
        step *= MAJOR_EVERY;
    }

    // Its middle is where the camera looks at the ground, unless that is far off.
    Grid grid = {context, camera, .reach = step * LINES_EACH_WAY};
    const CirVec3 forward = glms_quat_rotatev(camera->rotation, (CirVec3){{0, 0, -1}});
    const float to_ground =
        forward.y * camera->position.y < 0 ? -camera->position.y / forward.y : INFINITY;
    const bool is_exact = camera->orthographic_height > 0 && isfinite(to_ground);
    const float ahead = is_exact ? to_ground : fminf(to_ground, grid.reach / 4);
    grid.middle = glms_vec3_add(camera->position, glms_vec3_scale(forward, ahead));
    grid.middle.y = 0;

    cir_canvas_set_line_width(context, 1);
    draw_lines(&grid, 0, step);
    draw_lines(&grid, 2, step);
}
