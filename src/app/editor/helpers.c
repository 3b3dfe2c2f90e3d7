// What an editor draws besides its file: the selection, and shapes for what has no mesh.
#include "app/editor/state.h"

#include <cglm/struct.h>

#include "app/editor/measure.h"
#include "base/math.h"
#include "cirrate/canvas.h"
#include "cirrate/character.h"
#include "cirrate/decal.h"
#include "cirrate/sockets.h"
#include "cirrate/sound.h"
#include "map/gameplay.h"
#include "physics/debug.h"
#include "play/trigger/triggers.h"
#include "world/state.h"

enum {
    // The canvas holds only so many lines. Past these, a selection has one box around all of it,
    // and no more of a kind of shape are drawn.
    MOST_OUTLINES = 2000,
    MOST_SHAPES = 500,
};

// Where there are too many shapes, those farther off than this are left out.
#define SHAPE_RANGE 150.0f

#define SELECTED_COLOR ((CirVec4){{1, 0.36f, 0.02f, 1}})
#define LIGHT_COLOR ((CirVec4){{1, 0.8f, 0.25f, 1}})
#define CAMERA_COLOR ((CirVec4){{0.75f, 0.45f, 1, 1}})
#define SOUND_COLOR ((CirVec4){{0.2f, 0.55f, 1, 1}})
#define TRIGGER_COLOR ((CirVec4){{0.05f, 0.8f, 0.9f, 1}})
#define SOLID_COLOR ((CirVec4){{0.1f, 0.9f, 0.2f, 1}})
#define VOLUME_COLOR ((CirVec4){{0.7f, 0.75f, 0.8f, 1}})

static const CirField option_fields[] = {
    {CIR_FIELD(CirHelperOptions, grid, &cir_type_bool), .doc = "Lines on the ground."},
    {CIR_FIELD(CirHelperOptions, grid_size, &cir_type_float), .min = 0, .max = 1e6,
     .doc = "The metres between those, from near by. Default: 1."},
    {CIR_FIELD(CirHelperOptions, shapes, &cir_type_bool),
     .doc = "Shapes for lights, cameras, triggers, sounds and the like."},
    {CIR_FIELD(CirHelperOptions, colliders, &cir_type_bool), .doc = "The outlines of colliders."},
};

const CirType cir_type_helper_options = {
    CIR_STRUCT("helper_options", CirHelperOptions, option_fields),
    .doc = "What an editor draws besides its file. What is selected has its shapes regardless.",
};

// One entity, as its shape is drawn.
typedef struct Sketch {
    CirContext *context;
    CirVec3 eye;
    CirEntity entity;
    CirVec3 position;
    CirQuat rotation;
    CirVec4 color;
    bool is_selected;
} Sketch;

static CirVec3 place(const Sketch *sketch, float x, float y, float z)
{
    return glms_vec3_add(sketch->position,
                         glms_quat_rotatev(sketch->rotation, (CirVec3){{x, y, z}}));
}

static void draw_line(const Sketch *sketch, CirVec3 from, CirVec3 to)
{
    cir_canvas_line(sketch->context, from, to, sketch->color, 0, false);
}

static void draw_box(const Sketch *sketch, CirVec3 offset, CirVec3 size)
{
    cir_canvas_box(sketch->context, place(sketch, offset.x, offset.y, offset.z), size,
                   sketch->color, 0, false, sketch->rotation);
}

// About its -Z. `reach` is along the cone's side.
static void draw_cone(const Sketch *sketch, float degrees, float reach)
{
    const float radius = reach * sinf(degrees * CIR_DEGREES);
    const float depth = -reach * cosf(degrees * CIR_DEGREES);
    const CirVec3 axis = glms_vec3_sub(place(sketch, 0, 0, 1), sketch->position);
    cir_canvas_circle(sketch->context, place(sketch, 0, 0, depth), radius, sketch->color, 0, false,
                      axis);
    for (int side = -1; side <= 1; side += 2) {
        draw_line(sketch, sketch->position, place(sketch, (float)side * radius, 0, depth));
        draw_line(sketch, sketch->position, place(sketch, 0, (float)side * radius, depth));
    }
}

static void draw_light(const Sketch *sketch, const void *component)
{
    const CirLight *light = component;
    const float reach = sketch->is_selected && light->range > 0 ? light->range : 0;
    if (light->type == CIR_LIGHT_DIRECTIONAL) {
        cir_canvas_arrow(sketch->context, sketch->position, place(sketch, 0, 0, -1.5f),
                         sketch->color, 0, false);
    } else if (light->type == CIR_LIGHT_SPOT) {
        draw_cone(sketch, light->outer_angle, reach > 0 ? reach : 1);
    } else {
        cir_canvas_sphere(sketch->context, sketch->position, reach > 0 ? reach : 0.15f,
                          sketch->color, 0, false);
    }
}

static void draw_camera(const Sketch *sketch, const void *component)
{
    const CirCamera *camera = component;
    const float depth = 0.6f;
    const float top = depth * tanf(fminf(camera->fov, 120) * CIR_DEGREES / 2);
    const float side = top * 16 / 9;
    const CirVec3 corners[] = {place(sketch, -side, top, -depth), place(sketch, side, top, -depth),
                               place(sketch, side, -top, -depth),
                               place(sketch, -side, -top, -depth)};
    for (uint32_t i = 0; i < CIR_COUNT(corners); i++) {
        draw_line(sketch, sketch->position, corners[i]);
        draw_line(sketch, corners[i], corners[(i + 1) % CIR_COUNT(corners)]);
    }

    // A peak shows which way is up.
    const CirVec3 peak = place(sketch, 0, 1.5f * top, -depth);
    draw_line(sketch, place(sketch, -side / 3, top, -depth), peak);
    draw_line(sketch, place(sketch, side / 3, top, -depth), peak);
}

static void draw_sound(const Sketch *sketch, const void *component)
{
    const CirSoundSource *sound = component;
    const CirSoundSettings *settings = &sound->settings;
    if (sound->flat || !sketch->is_selected) {
        cir_canvas_sphere(sketch->context, sketch->position, 0.15f, sketch->color, 0, false);
        return;
    }

    cir_canvas_sphere(sketch->context, sketch->position, settings->radius, sketch->color, 0, false);
    cir_canvas_circle(sketch->context, sketch->position, settings->range, sketch->color, 0, false,
                      glms_vec3_zero());
    if (settings->cone < 360) {
        draw_cone(sketch, settings->cone / 2, settings->radius);
    }
}

static void draw_trigger(const Sketch *sketch, const void *component)
{
    const CirTrigger *trigger = component;
    CirFigure figure;
    if (cir_volume_figure(sketch->context, sketch->entity, &CIR_VOLUME_FORM(trigger), &figure)) {
        cir_physics_draw_figure(sketch->context, sketch->eye, &figure, sketch->color);
    }
}

static void draw_collider(const Sketch *sketch, const void *component)
{
    (void)component;
    cir_physics_draw_collider(sketch->context, sketch->eye, sketch->entity, sketch->color);
}

static void draw_figure(const Sketch *sketch, float radius, float height)
{
    for (int end = 0; end < 2; end++) {
        cir_canvas_circle(sketch->context, place(sketch, 0, (float)end * height, 0), radius,
                          sketch->color, 0, false, glms_vec3_zero());
    }
    for (int side = -1; side <= 1; side += 2) {
        const float out = (float)side * radius;
        draw_line(sketch, place(sketch, out, 0, 0), place(sketch, out, height, 0));
        draw_line(sketch, place(sketch, 0, 0, out), place(sketch, 0, height, out));
    }
    cir_canvas_arrow(sketch->context, place(sketch, 0, height / 2, 0),
                     place(sketch, 0, height / 2, -radius - 0.5f), sketch->color, 0, false);
}

static void draw_character(const Sketch *sketch, const void *component)
{
    const CirCharacter *character = component;
    draw_figure(sketch, character->radius, character->height);
}

static void draw_start(const Sketch *sketch, const void *component)
{
    (void)component;
    draw_character(sketch, cir_character_component.type->defaults);
}

static void draw_socket(const Sketch *sketch, const void *component)
{
    (void)component;
    cir_canvas_axis(sketch->context, sketch->position, sketch->rotation, 0.15f, 0, true);
}

static void draw_reverb_zone(const Sketch *sketch, const void *component)
{
    draw_box(sketch, glms_vec3_zero(), ((const CirReverbZone *)component)->size);
}

static void draw_probe(const Sketch *sketch, const void *component)
{
    draw_box(sketch, glms_vec3_zero(), ((const CirReflectionProbe *)component)->size);
}

static void draw_decal(const Sketch *sketch, const void *component)
{
    const CirDecal *decal = component;
    const float depth = decal->depth > 0 ? 2 * decal->depth : fmaxf(decal->size.x, decal->size.y);
    draw_box(sketch, glms_vec3_zero(), (CirVec3){{decal->size.x, decal->size.y, depth}});
}

typedef enum Showing {
    WITH_SHAPES,
    WITH_COLLIDERS,
    ONLY_SELECTED,
} Showing;

typedef struct Shape {
    const CirComponentType *component;
    void (*draw)(const Sketch *sketch, const void *component);
    CirVec4 color;
    Showing showing;
} Shape;

static void draw_shape(Sketch sketch, const Shape *shape, uint32_t index)
{
    const CirWorld *world = sketch.context->world;
    const void *component = cir_store_find(cir_world_store(world, shape->component), index);
    if (component == NULL) {
        return;
    }

    sketch.entity = cir_entities_handle(&world->entities, index);
    sketch.position = cir_affine_column(&world->transforms.worlds[index], 3);
    sketch.rotation = cir_transforms_rotation(&world->transforms, index);
    sketch.color = shape->color;
    sketch.color.w = sketch.is_selected ? 1 : 0.55f;
    shape->draw(&sketch, component);
}

static void draw_all_of(Sketch sketch, const Shape *shape, CirEntity studio_sun)
{
    const CirAffine *worlds = sketch.context->world->transforms.worlds;
    const CirComponentArray all = cir_component_array(sketch.context, shape->component);
    uint32_t drawn_count = 0;
    for (uint32_t i = 0; i < all.count && drawn_count < MOST_SHAPES; i++) {
        const uint32_t index = all.entities[i].index;
        const CirVec3 position = cir_affine_column(&worlds[index], 3);
        const bool is_near = glms_vec3_distance(position, sketch.eye) < SHAPE_RANGE;
        if ((is_near || all.count <= MOST_SHAPES) && index != studio_sun.index) {
            draw_shape(sketch, shape, index);
            drawn_count++;
        }
    }
}

static void draw_shapes(Sketch sketch, const CirEditor *editor)
{
    const Shape shapes[] = {
        {&cir_light_component, draw_light, LIGHT_COLOR},
        {&cir_camera_component, draw_camera, CAMERA_COLOR},
        {&cir_sound_component, draw_sound, SOUND_COLOR},
        {&cir_reverb_zone_component, draw_reverb_zone, SOUND_COLOR},
        {&cir_trigger_component, draw_trigger, TRIGGER_COLOR},
        {&cir_player_start_component, draw_start, SOLID_COLOR},
        {&cir_socket_component, draw_socket, VOLUME_COLOR},
        {&cir_collider_component, draw_collider, SOLID_COLOR, WITH_COLLIDERS},
        {&cir_character_component, draw_character, SOLID_COLOR, WITH_COLLIDERS},
        {&cir_reflection_probe_component, draw_probe, VOLUME_COLOR, ONLY_SELECTED},
        {&cir_decal_component, draw_decal, VOLUME_COLOR, ONLY_SELECTED},
    };
    const bool is_on[] = {editor->helpers.shapes, editor->helpers.colliders, false};
    const uint32_t selected_count = CIR_MIN(editor->selection.count, (uint32_t)MOST_SHAPES);

    cir_canvas_set_line_width(sketch.context, 1.5f);
    for (const Shape *shape = shapes; shape < shapes + CIR_COUNT(shapes); shape++) {
        sketch.is_selected = false;
        if (is_on[shape->showing] && editor->keys.level != NULL) {
            draw_all_of(sketch, shape, editor->shown.sun);
        }

        // A selected collider would only double the outline of its mesh.
        sketch.is_selected = true;
        const bool is_shown = shape->showing != WITH_COLLIDERS || is_on[WITH_COLLIDERS];
        for (uint32_t i = 0; is_shown && i < selected_count; i++) {
            const uint32_t index = cir_keys_find(&editor->keys, editor->selection.items[i]);
            if (index != 0) {
                draw_shape(sketch, shape, index);
            }
        }
    }
}

// It shows faintly through what is in front of it.
static void outline(CirContext *context, CirBounds box, CirQuat rotation)
{
    const CirVec3 middle = glms_quat_rotatev(rotation, glms_vec3_center(box.min, box.max));
    const CirVec3 size = glms_vec3_sub(box.max, box.min);
    const CirVec3 padded = glms_vec3_adds(size, 0.01f * glms_vec3_min(size) + 0.004f);

    CirVec4 hidden = SELECTED_COLOR;
    hidden.w = 0.3f;
    cir_canvas_box(context, middle, padded, hidden, 0, true, rotation);
    cir_canvas_box(context, middle, padded, SELECTED_COLOR, 0, false, rotation);
}

static void draw_selection(CirContext *context, const CirEditor *editor)
{
    const bool is_many = editor->selection.count > MOST_OUTLINES;
    CirBounds all = CIR_BOUNDS_EMPTY;
    cir_canvas_set_line_width(context, 2);

    for (uint32_t i = 0; i < editor->selection.count; i++) {
        const uint32_t index = cir_keys_find(&editor->keys, editor->selection.items[i]);
        const CirQuat rotation =
            cir_transforms_rotation(&context->world->transforms, is_many ? 0 : index);
        const CirAffine unturn =
            cir_affine_compose(glms_vec3_zero(), glms_quat_conjugate(rotation), glms_vec3_one());
        const CirBounds box = cir_measure_subtree(context, index, &unturn, false);
        if (!cir_bounds_is_empty(box) && is_many) {
            all = cir_bounds_join(all, box);
        } else if (!cir_bounds_is_empty(box)) {
            outline(context, box, rotation);
        }
    }

    if (!cir_bounds_is_empty(all)) {
        outline(context, all, CIR_QUAT_IDENTITY);
    }
}

void cir_helpers_draw(CirContext *context, CirEditor *editor)
{
    CirToolCamera camera;
    cir_editor_find_camera(context, editor, &camera);
    cir_keys_follow(&editor->keys, context, editor->shown.name);
    cir_measure_begin(context);

    cir_canvas_reset(context);
    if (editor->helpers.grid) {
        const float step = editor->helpers.grid_size;
        cir_grid_draw(context, &camera, step >= 1e-4f ? step : 1);
    }
    draw_shapes((Sketch){context, camera.position}, editor);
    draw_selection(context, editor);
    cir_canvas_reset(context);
}
