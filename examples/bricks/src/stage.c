// What there is to see.
#include "bricks.h"

#include <stdio.h>

#define CUBE "core/models/cube"

CirEntity add_shape(CirContext *context, const char *model, CirVec3 position, CirVec3 scale,
                    CirVec4 tint)
{
    const CirEntity shape = cir_entity_create(context, "", CIR_NO_ENTITY);
    cir_entity_set_position(context, shape, position);
    cir_entity_set_scale(context, shape, scale);

    CirMesh mesh = CIR_MESH_DEFAULTS;
    mesh.model = cir_name(model);
    mesh.tint = tint;
    cir_component_set(context, &cir_mesh_component, shape, &mesh);
    return shape;
}

static void add_lamp(CirContext *context, CirEntity parent, CirVec3 position, CirVec3 color,
                     float intensity)
{
    const CirEntity lamp = cir_entity_create(context, "lamp", parent);
    cir_entity_set_local_position(context, lamp, position);

    CirLight light = CIR_LIGHT_DEFAULTS;
    light.type = CIR_LIGHT_POINT;
    light.color = color;
    light.intensity = intensity;
    cir_component_set(context, &cir_light_component, lamp, &light);
}

static void build_view(CirContext *context)
{
    const CirEntity camera = cir_entity_create(context, "camera", CIR_NO_ENTITY);
    CirCamera lens = CIR_CAMERA_DEFAULTS;
    lens.fov = 42;
    cir_component_set(context, &cir_camera_component, camera, &lens);
    cir_entity_set_position(context, camera, (CirVec3){{0, 9.5f, 12}});
    cir_entity_look_at(context, camera, (CirVec3){{0, 0, 0.4f}}, (CirVec3){{0, 1, 0}});

    const CirSky night = {
        .zenith = {{0.1f, 0.11f, 0.22f}},
        .horizon = {{0.06f, 0.04f, 0.1f}},
        .ground = {{0.01f, 0.01f, 0.02f}},
        .intensity = 1,
    };
    cir_component_set(context, &cir_sky_component, camera, &night);

    add_lamp(context, CIR_NO_ENTITY, (CirVec3){{0, 6, -1}}, (CirVec3){{1, 0.95f, 0.9f}}, 90);
    add_lamp(context, CIR_NO_ENTITY, (CirVec3){{-8, 2, -2}}, (CirVec3){{1, 0.15f, 0.6f}}, 50);
    add_lamp(context, CIR_NO_ENTITY, (CirVec3){{8, 2, -2}}, (CirVec3){{0.1f, 0.6f, 1}}, 50);
}

static void build_court(CirContext *context)
{
    const CirVec4 slate = {{0.035f, 0.04f, 0.07f, 1}};
    const CirVec4 steel = {{0.45f, 0.48f, 0.6f, 1}};
    const float edge = COURT_HALF_WIDTH + 0.15f;
    const CirVec3 side = {{0.3f, 0.6f, -2 * COURT_FAR}};

    add_shape(context, CUBE, (CirVec3){{0, -0.3f, 0}}, (CirVec3){{80, 0.2f, 80}}, slate);
    add_shape(context, CUBE, (CirVec3){{-edge, 0, 0}}, side, steel);
    add_shape(context, CUBE, (CirVec3){{edge, 0, 0}}, side, steel);
    add_shape(context, CUBE, (CirVec3){{0, 0, COURT_FAR - 0.15f}},
              (CirVec3){{2 * edge + 0.3f, 0.6f, 0.3f}}, steel);
}

static CirEntity build_ball(CirContext *context)
{
    const float size = 2 * BALL_RADIUS;
    const CirEntity ball = cir_entity_create(context, "ball", CIR_NO_ENTITY);
    cir_entity_set_scale(context, ball, (CirVec3){{size, size, size}});

    CirMesh mesh = CIR_MESH_DEFAULTS;
    mesh.model = cir_name("core/models/sphere");
    mesh.material = cir_name("glow.material");
    cir_component_set(context, &cir_mesh_component, ball, &mesh);

    add_lamp(context, ball, (CirVec3){{0, 1.5f, 0}}, (CirVec3){{1, 0.7f, 0.35f}}, 14);
    return ball;
}

void build_stage(CirContext *context, Game *game)
{
    build_view(context);
    build_court(context);
    game->ball = build_ball(context);
    game->paddle =
        add_shape(context, CUBE, (CirVec3){{0, 0, PADDLE_Z}},
                  (CirVec3){{2 * PADDLE_HALF_WIDTH, 0.35f, 0.35f}}, (CirVec4){{1, 1, 1, 1}});
}

void build_wall(CirContext *context, Game *game)
{
    static const CirVec4 colors[ROWS] = {
        {{0.9f, 0.04f, 0.1f, 1}},  {{1, 0.25f, 0.02f, 1}}, {{1, 0.7f, 0.03f, 1}},
        {{0.08f, 0.7f, 0.15f, 1}}, {{0.03f, 0.4f, 1, 1}},  {{0.4f, 0.1f, 0.95f, 1}},
    };

    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < COLUMNS; column++) {
            const float x = (float)column - (COLUMNS - 1) / 2.0f;
            const CirVec3 position = {{x, 0, COURT_FAR + 1.6f + 0.75f * (float)row}};
            game->bricks[row * COLUMNS + column] =
                add_shape(context, CUBE, position, BRICK_SIZE, colors[row]);
        }
    }
    game->bricks_left = ROWS * COLUMNS;
}

void draw_score(CirContext *context, void *data)
{
    const Game *game = data;
    const CirVec2 picture = cir_window_picture_size(context);
    const float margin = picture.y / 24;

    char text[64];
    snprintf(text, sizeof text, "^|^g%u\n^|^.%s", game->score,
             game->has_player ? "" : "Press Left or Right to play");
    cir_canvas_set_font(context, CIR_FONT_SANS, margin);
    cir_canvas_screen_text(context, (CirVec2){{0, margin}}, text, CIR_CANVAS_WHITE, 0, picture.x);
}
