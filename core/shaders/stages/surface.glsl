// The `surface` of stages.shader.

#include "fold.glsl"

#define DECLARE_STAGE(N)                                                                           \
    layout(constant_id = 200 + 10 * N) const int image_##N = 0;                                    \
    layout(constant_id = 201 + 10 * N) const int mapping_##N = 0;                                  \
    layout(constant_id = 202 + 10 * N) const int source_##N = 1;                                   \
    layout(constant_id = 203 + 10 * N) const int target_##N = 0;                                   \
    layout(constant_id = 204 + 10 * N) const int cut_##N = 0;                                      \
    layout(constant_id = 205 + 10 * N) const int vertex_color_##N = 0;                             \
    layout(constant_id = 206 + 10 * N) const int vertex_alpha_##N = 0;                             \
    layout(constant_id = 207 + 10 * N) const bool has_waves_##N = false;                           \
    uniform sampler2D texture_##N;                                                                 \
    uniform Stage##N {                                                                             \
        mat2x4 texture_##N##_uv;                                                                   \
        vec4 color_##N;                                                                            \
        vec2 frames_##N;                                                                           \
        vec4 drift_##N;                                                                            \
        vec4 shapes_##N;                                                                           \
        vec4 color_wave_##N;                                                                       \
        vec4 alpha_wave_##N;                                                                       \
        vec4 stretch_##N;                                                                          \
        vec4 turbulence_##N;                                                                       \
    };                                                                                             \
    void draw_stage_##N(inout Drawing drawing)                                                     \
    {                                                                                              \
        StageKind kind = StageKind(image_##N, mapping_##N, source_##N, target_##N, cut_##N,        \
                                   vertex_color_##N, vertex_alpha_##N, has_waves_##N);             \
        StageValues values =                                                                       \
            StageValues(texture_##N##_uv, color_##N, frames_##N, drift_##N, shapes_##N,            \
                        color_wave_##N, alpha_wave_##N, stretch_##N, turbulence_##N);              \
        draw_stage(drawing, kind, stage_color(kind, values, texture_##N), N == 1);                 \
    }

struct Drawing {
    Fold fold;
    bool is_kept;
    bool has_glow;
    bool reads_vertex_color;
    bool doubles_light;
};

void draw_stage(inout Drawing drawing, StageKind kind, vec4 color, bool is_first)
{
    drawing.fold = with_stage(drawing.fold, kind, color, is_first);
    drawing.reads_vertex_color = drawing.reads_vertex_color || kind.vertex_color != VERTEX_UNUSED ||
                                 kind.vertex_alpha != VERTEX_UNUSED;
    if (kind.image == IMAGE_LIGHTMAP) {
        drawing.doubles_light = kind.source == TARGET_COLOR && kind.target == SOURCE_COLOR;
    }
    if (is_first) {
        drawing.is_kept = is_kept(kind.cut, color.a);
    }

    // Constants decide this, so a surface that is only lit is spared the sum for its emission.
    if (kind.image == IMAGE_LIGHTMAP && kind.target == ZERO && alpha != ALPHA_BLEND) {
        drawing.has_glow = false;
    } else if (kind.source != ZERO && kind.source != TARGET_COLOR) {
        drawing.has_glow = true;
    }
}

DECLARE_STAGE(1)
DECLARE_STAGE(2)
DECLARE_STAGE(3)
DECLARE_STAGE(4)
DECLARE_STAGE(5)

Surface material_surface()
{
    Drawing drawing = Drawing(NOTHING_DRAWN, true, alpha == ALPHA_BLEND, false, false);
    if (image_1 != IMAGE_NONE) {
        draw_stage_1(drawing);
    }
    if (image_2 != IMAGE_NONE) {
        draw_stage_2(drawing);
    }
    if (image_3 != IMAGE_NONE) {
        draw_stage_3(drawing);
    }
    if (image_4 != IMAGE_NONE) {
        draw_stage_4(drawing);
    }
    if (image_5 != IMAGE_NONE) {
        draw_stage_5(drawing);
    }

    Surface surface = plain_surface();
    surface.alpha = alpha == ALPHA_MASK ? float(drawing.is_kept) : 1.0;
    fill_surface(surface, drawing.fold, drawing.has_glow);

    // That blend is how a script gets light above 1 where there is none, so it is not raised twice.
    if (drawing.doubles_light) {
        surface.baked_light = min(surface.baked_light, 1.0);
    }

    // A face with no lightmap has its light in its vertices.
    if (!drawing.reads_vertex_color) {
        surface.base_color *= vertex_color.rgb;
    }
    return surface;
}
