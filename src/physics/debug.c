#include "physics/debug.h"

#include "base/variables.h"
#include "cirrate/canvas.h"
#include "cirrate/draw.h"
#include "cirrate/transform.h"
#include "physics/cooked.h"
#include "world/state.h"

enum {
    HALF_TURN_STEPS = 12
};

// Lines are drawn this share of the way towards the eye. That leaves them in the same place on the
// screen, but in front of a mesh of the same shape.
#define LIFT 0.004

#define STATIC_COLOR ((CirVec4){{0.1f, 0.9f, 0.2f, 1}})
#define AWAKE_COLOR ((CirVec4){{1, 0.55f, 0.02f, 1}})
#define ASLEEP_COLOR ((CirVec4){{0.1f, 0.35f, 1, 1}})
#define KINEMATIC_COLOR ((CirVec4){{0.9f, 0.15f, 1, 1}})
#define CONTACT_COLOR ((CirVec4){{1, 0.02f, 0.02f, 1}})

const CirVariableDesc cir_physics_debug_variable = {
    .name = "physics.debug",
    .doc = "Draws colliders, contacts, joints and triggers.",
    .initial = {&cir_type_bool, {.boolean = false}},
};

const CirVariableDesc cir_physics_range_variable = {
    .name = "physics.debug_range",
    .doc = "How far from a camera `physics.debug` draws, in metres.",
    .initial = {&cir_type_float, {.number = 60}},
    .min = 0,
    .max = 1e6,
};

static float range_of(CirContext *context)
{
    return cir_variables_find(context->variables, cir_physics_range_variable.name)->value.number;
}

// 0 while `physics.debug` is off.
static float debug_range(CirContext *context)
{
    if (context->world == NULL ||
        !cir_variables_find(context->variables, cir_physics_debug_variable.name)->value.boolean) {
        return 0;
    }
    return range_of(context);
}

typedef struct Pen {
    CirContext *context;
    float range;
    CirPoint eye;
    CirFigure figure;
    CirVec4 color;
} Pen;

static CirVec3 lift(const Pen *pen, CirPoint local)
{
    const CirPoint point = cir_basis_move_out(&pen->figure.basis, local);
    return cir_point_round(cir_point_add_scaled(point, cir_point_sub(pen->eye, point), LIFT));
}

static void draw_line(const Pen *pen, CirPoint from, CirPoint to)
{
    cir_canvas_line(pen->context, lift(pen, from), lift(pen, to), pen->color, 0, false);
}

static void draw_box(const Pen *pen, CirPoint half)
{
    for (int axis = 0; axis < 3; axis++) {
        for (int edge = 0; edge < 4; edge++) {
            CirPoint from = half;
            from.raw[(axis + 1) % 3] *= edge % 2 == 0 ? 1 : -1;
            from.raw[(axis + 2) % 3] *= edge / 2 == 0 ? 1 : -1;
            CirPoint to = from;
            to.raw[axis] *= -1;
            draw_line(pen, from, to);
        }
    }
}

// From `center + start`, by way of `center + middle`.
static void draw_half_circle(const Pen *pen, CirPoint center, CirPoint start, CirPoint middle)
{
    CirPoint previous = cir_point_add(center, start);
    for (int step = 1; step <= HALF_TURN_STEPS; step++) {
        const float angle = CIR_PI * (float)step / HALF_TURN_STEPS;
        const CirPoint along = cir_point_add_scaled(center, start, cosf(angle));
        const CirPoint next = cir_point_add_scaled(along, middle, sinf(angle));
        draw_line(pen, previous, next);
        previous = next;
    }
}

static void draw_round(const Pen *pen, const CirConvex *convex)
{
    const double radius = convex->radius + convex->extent.x;
    const CirPoint spokes[2] = {{{radius, 0, 0}}, {{0, 0, radius}}};
    const CirPoint top = {{0, convex->extent.y, 0}};

    for (int side = -1; side <= 1; side += 2) {
        const CirPoint end = cir_point_scale(top, side);
        draw_half_circle(pen, end, spokes[0], spokes[1]);
        draw_half_circle(pen, end, spokes[0], cir_point_scale(spokes[1], -1));
        for (int i = 0; i < 2; i++) {
            const CirPoint spoke = cir_point_scale(spokes[i], side);
            draw_half_circle(pen, end, spoke, (CirPoint){{0, side * convex->radius, 0}});
            draw_line(pen, cir_point_sub(spoke, top), cir_point_add(spoke, top));
        }
    }
}

static bool is_before(CirPoint left, CirPoint right)
{
    if (left.x != right.x) {
        return left.x < right.x;
    }
    return left.y != right.y ? left.y < right.y : left.z < right.z;
}

// Of two triangles that share an edge, one draws it. A hull shows only its creases.
static double draw_triangle(void *user, uint32_t triangle, const CirPoint corners[3])
{
    const Pen *pen = user;
    const CirFigure *figure = &pen->figure;
    for (uint32_t edge = 0; edge < 3; edge++) {
        CirPoint beyond;
        if (cir_cooked_beyond(figure->cooked, triangle, edge, figure->size, &beyond)) {
            const CirPoint onward = cir_point_unit(cir_point_sub(beyond, corners[edge]));
            const bool is_flat = fabs(cir_point_dot(cir_triangle_normal(corners), onward)) < 1e-3;
            if (is_before(beyond, corners[(edge + 2) % 3]) ||
                (is_flat && figure->kind == CIR_SHAPE_CONVEX)) {
                continue;
            }
        }
        draw_line(pen, corners[edge], corners[(edge + 1) % 3]);
    }
    return 1;
}

static CirVec4 color_of(CirContext *context, const CirSolid *solid)
{
    if (solid->rigid == NULL || solid->rigid->type == CIR_BODY_STATIC) {
        return STATIC_COLOR;
    }
    if (solid->rigid->type == CIR_BODY_KINEMATIC) {
        return KINEMATIC_COLOR;
    }

    const CirBody *body = cir_component_get(context, &cir_body_component, solid->rigid->entity);
    return body->asleep ? ASLEEP_COLOR : AWAKE_COLOR;
}

static void draw_figure(Pen *pen)
{
    if (pen->figure.cooked != NULL) {
        const CirProbe probe = {cir_basis_move_in(&pen->figure.basis, pen->eye),
                                {{pen->range, pen->range, pen->range}}};
        cir_cooked_visit(pen->figure.cooked, pen->figure.size, &probe, draw_triangle, pen);
        return;
    }

    const CirConvex convex = cir_figure_convex(&pen->figure);
    if (pen->figure.kind == CIR_SHAPE_BOX) {
        draw_box(pen, convex.extent);
    } else {
        draw_round(pen, &convex);
    }
}

static void draw_solid(void *user, void *item)
{
    Pen *pen = user;
    const CirSolid *solid = item;
    pen->figure = cir_solid_figure(solid);
    pen->color = color_of(pen->context, solid);
    draw_figure(pen);
}

void cir_physics_draw_figure(CirContext *context, CirVec3 eye, const CirFigure *figure,
                             CirVec4 color)
{
    draw_figure(&(Pen){context, range_of(context), cir_point(eye), *figure, color});
}

void cir_physics_draw_collider(CirContext *context, CirVec3 eye, CirEntity entity, CirVec4 color)
{
    const CirSolid *solid = cir_physics_solid(cir_physics_sync(context), entity.index);
    if (solid != NULL) {
        const CirFigure figure = cir_solid_figure(solid);
        cir_physics_draw_figure(context, eye, &figure, color);
    }
}

static void draw_contacts(const Pen *pen, const CirPhysics *physics, const CirContacts *contacts)
{
    for (uint32_t i = 0; i < contacts->count; i++) {
        const CirContact *contact = &contacts->items[i];
        const CirSolid *second = cir_physics_solid(physics, contact->colliders[1].index);
        if (second == NULL || !cir_entity_equals(second->entity, contact->colliders[1])) {
            continue;
        }

        // Towards what is held up, whichever of the two that is.
        const double length = second->is_dynamic ? -0.2 : 0.2;
        for (uint32_t k = 0; k < contact->manifold.count; k++) {
            const CirContactPoint *point = &contact->manifold.points[k];
            const CirVec3 foot = cir_affine_point(&second->placed.matrix, point->on_second);
            const CirPoint tip =
                cir_point_add_scaled(cir_point(foot), cir_point(point->normal), length);
            if (cir_point_length(cir_point_sub(tip, pen->eye)) < pen->range) {
                cir_canvas_line(pen->context, foot, cir_point_round(tip), CONTACT_COLOR, 0, true);
            }
        }
    }
}

static void draw_around(CirContext *context, CirEntity camera, float range)
{
    const CirPhysics *physics = cir_physics_sync(context);
    const CirWorldId world = cir_entity_world(context, camera);
    const CirSpace *space = &physics->spaces[cir_world_slot(world)];
    const CirPoint reach = {{range, range, range}};
    Pen pen = {context, range, .eye = cir_point(cir_entity_position(context, camera))};

    const CirBounds bounds = {cir_point_round(cir_point_sub(pen.eye, reach)),
                              cir_point_round(cir_point_add(pen.eye, reach))};
    cir_canvas_set_world(context, world);
    cir_canvas_set_line_width(context, 1.5f);
    cir_tree_visit(&space->tree, bounds, draw_solid, &pen);
    draw_contacts(&pen, physics, &space->contacts);
}

void cir_physics_debug_draw(CirContext *context, CirDrawAround *draw_near)
{
    const float range = debug_range(context);
    if (range == 0) {
        return;
    }

    cir_canvas_reset(context);
    const CirComponentArray cameras = cir_component_array(context, &cir_camera_component);
    for (uint32_t i = 0; i < cameras.count; i++) {
        draw_near(context, cameras.entities[i], range);
    }
    cir_canvas_reset(context);
}

static void draw(CirContext *context, void *data)
{
    (void)data;
    cir_physics_debug_draw(context, draw_around);
}

const CirService cir_physics_debug_service = {.name = "physics_debug", .draw = draw};
