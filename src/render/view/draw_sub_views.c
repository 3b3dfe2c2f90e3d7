// Records the sub-views of a pass, in one GPU pass for each layer that they draw to.
#include "render/view/draw_meshes.h"

#include <cglm/struct.h>
#include <string.h>

// The values in which a sub-view differs from its view.
#define EYE_VALUES(VALUE)                                                                          \
    VALUE(view)                                                                                    \
    VALUE(projection)                                                                              \
    VALUE(view_projection)                                                                         \
    VALUE(inverse_view)                                                                            \
    VALUE(inverse_projection)                                                                      \
    VALUE(camera_position)                                                                         \
    VALUE(eye)                                                                                     \
    VALUE(camera_near)                                                                             \
    VALUE(camera_far)                                                                              \
    VALUE(viewport_size)

#define EYE_MEMBER(name) __typeof__(((CirViewValues *)NULL)->name) name;

typedef struct EyeValues {
    EYE_VALUES(EYE_MEMBER)
} EyeValues;

static float distance_at_depth(mat4s inverse_projection, float depth)
{
    const CirVec4 point = glms_mat4_mulv(inverse_projection, (CirVec4){{0, 0, depth, 1}});
    return -point.z / point.w;
}

static EyeValues values_of(const CirSubView *view)
{
    const mat4s inverse_view = glms_mat4_inv(view->view);
    const mat4s inverse_projection = glms_mat4_inv(view->projection);
    const bool has_perspective = view->projection.m23 != 0;

    EyeValues values = {
        .camera_position = {inverse_view.col[3]},
        .eye = {inverse_view.col[has_perspective ? 3 : 2]},
        .camera_near = {{{distance_at_depth(inverse_projection, 0)}}},
        .camera_far = {{{distance_at_depth(inverse_projection, 1)}}},
        .viewport_size = {{{(float)view->area.width, (float)view->area.height}}},
    };
    cir_rows_set_matrix(values.view, view->view);
    cir_rows_set_matrix(values.projection, view->projection);
    cir_rows_set_matrix(values.view_projection, glms_mat4_mul(view->projection, view->view));
    cir_rows_set_matrix(values.inverse_view, inverse_view);
    cir_rows_set_matrix(values.inverse_projection, inverse_projection);
    return values;
}

// So doing it twice puts the view's own back.
static void exchange_values(CirRecorder *recorder, EyeValues *eye)
{
    const EyeValues given = *eye;
    CirViewValues *values = recorder->values;
#define EXCHANGE(name)                                                                             \
    memcpy(eye->name, values->name, sizeof eye->name);                                             \
    memcpy(values->name, given.name, sizeof given.name);
    EYE_VALUES(EXCHANGE)
#undef EXCHANGE
}

static void clear_area(CirGpuCommands *commands, const CirGpuPassDesc *targets, CirGpuArea area)
{
    for (uint32_t i = 0; i < targets->color_count; i++) {
        const CirGpuAreaClear color = {area, 1u << i, .color = targets->colors[i].clear};
        cir_gpu_clear_area(commands, &color);
    }
    if (targets->depth.texture.generation != 0 && !targets->depth.read_only) {
        const CirGpuAreaClear depth = {area, .clears_depth = true, .depth = targets->depth.clear.x};
        cir_gpu_clear_area(commands, &depth);
    }
}

static void draw_one(CirRecorder *recorder, const CirGpuPassDesc *targets, uint32_t index)
{
    CirGpuCommands *commands = recorder->commands;
    const CirSubViewDraws *draws = &recorder->meshes->sub_views.items.items[index];
    const CirSubView *view = &draws->view;
    const CirGpuArea area = {view->area.x, view->area.y, view->area.width, view->area.height};

    cir_gpu_set_viewport(commands, area);
    if (view->clears) {
        clear_area(commands, targets, area);
    }
    if (draws->batches.instance_count == 0) {
        return;
    }

    EyeValues values = values_of(view);
    const uint64_t own_key = recorder->values_key;
    exchange_values(recorder, &values);
    recorder->values_key = own_key + index + 1;

    cir_gpu_set_depth_bias(commands, (CirGpuDepthBias){view->depth_bias, view->slope_bias});
    const CirItemRange all = draws->batches.passes[draws->pass];
    cir_recorder_draw_batches(recorder, &draws->batches, all, view->is_mirrored);

    exchange_values(recorder, &values);
    recorder->values_key = own_key;
}

// A target with one layer serves every layer of the others, so it must wait for the last one.
static CirGpuPassDesc enter_layer(const CirRecorder *recorder, uint32_t pass_index,
                                  const CirGpuPassDesc *desc, uint32_t layer, bool is_first)
{
    const CirGraphPass *pass = recorder->viewport->graph->passes[pass_index];
    CirGpuPassDesc targets = *desc;
    uint32_t color_count = 0;

    for (uint32_t i = 0; i < pass->use_count; i++) {
        const CirGraphUse *use = &pass->uses[i];
        if (!cir_graph_access_is_attached(use->access)) {
            continue;
        }

        const bool is_color = use->access == CIR_GRAPH_COLOR;
        CirGpuAttachment *attachment = is_color ? &targets.colors[color_count++] : &targets.depth;
        if (recorder->uses[i].layer_count > 1) {
            attachment->layer += layer;
        } else if (!is_first) {
            cir_record_resume_target(recorder->commands, attachment, is_color);
        }
    }
    return targets;
}

static bool is_in(const CirSubViewDraws *draws, uint32_t pass, uint32_t layer)
{
    return draws->pass == pass && draws->view.layer == layer;
}

static void draw_layer(CirRecorder *recorder, uint32_t pass, const CirGpuPassDesc *desc,
                       uint32_t layer, bool is_first)
{
    const CirSubViews *sub_views = &recorder->meshes->sub_views;
    const CirGpuPassDesc targets = enter_layer(recorder, pass, desc, layer, is_first);

    recorder->values->target_layer[0].x = (float)layer;
    cir_gpu_begin_pass(recorder->commands, &targets);
    for (uint32_t i = 0; i < sub_views->count; i++) {
        if (is_in(&sub_views->items.items[i], pass, layer)) {
            draw_one(recorder, &targets, i);
        }
    }
    cir_gpu_set_depth_bias(recorder->commands, (CirGpuDepthBias){0});
    cir_gpu_end_pass(recorder->commands);
}

void cir_recorder_draw_sub_views(CirRecorder *recorder, uint32_t pass, const CirGpuPassDesc *desc)
{
    const CirSubViews *sub_views = &recorder->meshes->sub_views;
    const CirSubViewDraws *all = sub_views->items.items;
    bool has_drawn = false;

    for (uint32_t i = 0; i < sub_views->count; i++) {
        uint32_t first = 0;
        while (first < i && !is_in(&all[first], pass, all[i].view.layer)) {
            first++;
        }
        if (first == i && all[i].pass == pass) {
            draw_layer(recorder, pass, desc, all[i].view.layer, !has_drawn);
            has_drawn = true;
        }
    }

    // The pass may still have its targets to clear.
    if (!has_drawn) {
        draw_layer(recorder, pass, desc, 0, true);
    }
}
