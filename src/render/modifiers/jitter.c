// Shifts the projection by a different part of a pixel in each frame, and tells shaders how this
// frame relates to the last, so that they can gather samples over time.
#include "render/modifier.h"

#include "render/view/camera.h"

#include <cglm/struct.h>

enum {
    PHASE_COUNT = 8,
    LONGEST_HISTORY = 1024,
};

typedef struct Jitter {
    CirPlace place;
    float cut_distance;
    float cut_angle;
} Jitter;

// The last view of this viewport instance.
typedef struct History {
    mat4s projection; // Not shifted.
    mat4s view;
    CirSceneCamera camera;
    double seconds;
    uint32_t width;
    uint32_t height;
    uint32_t frame_number;
    uint32_t length; // The frames since the last cut.
    uint32_t phase;
} History;

static const CirField fields[] = {
    {CIR_FIELD(Jitter, place, &cir_type_place)},
    {CIR_FIELD(Jitter, cut_distance, &cir_type_float), .min = 0, .max = 1e9,
     .doc = "A camera that moves more metres than this in a frame has cut."},
    {CIR_FIELD(Jitter, cut_angle, &cir_type_float), .min = 0, .max = 180,
     .doc = "So has one that turns more degrees than this."},
};

static const CirType type = {
    CIR_STRUCT("jitter", Jitter, fields),
    .doc = "Shifts the whole view by a part of a pixel in each frame. It sets the view values "
           "`jitter`, `jitter_phase`, `history_length`, `previous_view_projection` and "
           "`reprojection`.",
    .defaults = &(const Jitter){.cut_distance = 5, .cut_angle = 30},
};

static float halton(uint32_t index, uint32_t base)
{
    float sum = 0;
    for (float digit = 1 / (float)base; index > 0; index /= base) {
        sum += digit * (float)(index % base);
        digit /= (float)base;
    }
    return sum;
}

static bool follows_on(const CirViewCall *call, const History *last)
{
    const Jitter *own = call->modifier;
    const CirAffine *now = &call->camera->transform;
    const CirAffine *then = &last->camera.transform;
    const float moved = glms_vec3_distance(cir_affine_column(now, 3), cir_affine_column(then, 3));
    const float facing = glms_vec3_dot(cir_affine_column(now, 2), cir_affine_column(then, 2));

    return call->width == last->width && call->height == last->height &&
           call->frame_number == last->frame_number + 1 && call->scene->seconds >= last->seconds &&
           cir_entity_equals(call->camera->entity, last->camera.entity) &&
           moved <= own->cut_distance && facing >= cosf(own->cut_angle * CIR_DEGREES);
}

static void shift_view(const CirViewCall *call, const History *now, const History *last)
{
    // Less their means, so that the picture as a whole does not move.
    const float across = halton(now->phase, 2) - 0.4453f;
    const float up = halton(now->phase, 3) - 0.5f;
    const vec3s shift = {{2 * across / (float)now->width, 2 * up / (float)now->height}};
    const mat4s projection = glms_mat4_mul(glms_translate_make(shift), now->projection);

    CirViewValues *values = call->values;
    cir_rows_set_matrix(values->projection, projection);
    cir_rows_set_matrix(values->view_projection, glms_mat4_mul(projection, now->view));
    cir_rows_set_matrix(values->inverse_projection, glms_mat4_inv(projection));
    values->jitter[0] = glms_vec4(shift, 0);
    values->jitter_phase[0].x = (float)now->phase;
    values->history_length[0].x = (float)now->length;

    // The two views meet first, since far from the origin their product is small and they are not.
    const mat4s step = glms_mat4_mul(last->view, cir_rows_matrix(values->inverse_view));
    const mat4s unprojected = glms_mat4_mul(step, glms_mat4_inv(now->projection));
    cir_rows_set_matrix(values->reprojection, glms_mat4_mul(last->projection, unprojected));
    cir_rows_set_matrix(values->previous_view_projection,
                        glms_mat4_mul(last->projection, last->view));
}

static void prepare(CirViewCall *call)
{
    History *last = call->state;
    const bool continues = follows_on(call, last);
    const History now = {
        .projection = cir_rows_matrix(call->values->projection),
        .view = cir_rows_matrix(call->values->view),
        .camera = *call->camera,
        .seconds = call->scene->seconds,
        .width = call->width,
        .height = call->height,
        .frame_number = call->frame_number,
        .length = continues ? CIR_MIN(last->length + 1, LONGEST_HISTORY) : 0,
        .phase = continues ? last->phase % PHASE_COUNT + 1 : 1,
    };

    shift_view(call, &now, continues ? last : &now);
    *last = now;
}

static void declare(CirGraphBuilder *builder, const void *modifier)
{
    const Jitter *own = modifier;
    cir_graph_add_transfer(builder, &(CirPassDesc){.place = own->place});
}

const CirModifierType cir_jitter_modifier = {&type, declare, prepare, sizeof(History)};
