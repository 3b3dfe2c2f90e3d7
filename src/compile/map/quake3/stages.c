#include "compile/map/quake3/stages.h"

#include <cglm/struct.h>
#include <string.h>

#include "base/name.h"
#include "compile/texture/import.h"

// As in core/shaders/stages/stage.glsl.
typedef enum StageImage {
    IMAGE_WHITE = 1,
    IMAGE_LIGHTMAP,
    IMAGE_TEXTURE,
    IMAGE_FRAMES,
    IMAGE_CLAMPED_FRAMES,
} StageImage;

enum {
    LARGEST_FRAME = CIR_TEXTURE_MAX_SIDE / CIR_QUAKE3_MAX_FRAMES
};

// One that cannot be used is a warning, and is black.
static CirImage decode_frame(CirCompileJob *job, CirArena *arena, const char *path)
{
    static const uint8_t black[4] = {0, 0, 0, 255};
    CirSource source;
    CirImage image = {0};
    CirError error;
    const bool is_decoded = cir_job_try_read(job, path, &source, &error) &&
                            cir_image_decode(arena, source, &image, &error) &&
                            (image.format == CIR_PIXEL_R8G8B8A8 ||
                             cir_fail(&error, CIR_ERROR_UNSUPPORTED, CIR_IN_FILE(path),
                                      "a frame or a side of a sky must be a plain 8-bit image"));
    if (is_decoded) {
        return image;
    }

    error.is_warning = true;
    cir_job_report(job, &error);
    return (CirImage){
        .width = 1, .height = 1, .pixels = cir_arena_copy(arena, black, sizeof black)};
}

static void copy_frame(const CirImage *frame, uint32_t width, uint32_t height, uint8_t *pixels)
{
    for (size_t y = 0; y < height; y++) {
        const uint8_t *row = frame->pixels + y * frame->height / height * frame->width * 4;
        for (size_t x = 0; x < width; x++) {
            memcpy(pixels + (y * width + x) * 4, row + x * frame->width / width * 4, 4);
        }
    }
}

// Each frame is stretched to the size of the largest.
static bool stack_frames(CirCompileJob *job, CirArena *arena, const CirQuake3Stage *stage,
                         CirImage *stack)
{
    CirImage frames[CIR_QUAKE3_MAX_FRAMES];
    uint32_t width = 1;
    uint32_t height = 1;
    for (uint32_t i = 0; i < stage->frame_count; i++) {
        frames[i] = decode_frame(job, arena, stage->frames[i]);
        if (frames[i].pixels == NULL) {
            return false;
        }
        width = CIR_MIN(CIR_MAX(width, frames[i].width), LARGEST_FRAME);
        height = CIR_MIN(CIR_MAX(height, frames[i].height), LARGEST_FRAME);
    }

    CirError error;
    const CirImageDecode decode = {arena, job->path, "stacked", .image = stack, .error = &error};
    const CirImage shape = {
        .format = CIR_PIXEL_R8G8B8A8,
        .width = width,
        .height = height * stage->frame_count,
    };
    if (!cir_image_allocate(&decode, shape)) {
        return false;
    }

    for (size_t i = 0; i < stage->frame_count; i++) {
        copy_frame(&frames[i], width, height, stack->pixels + i * width * height * 4);
    }
    return true;
}

static bool emit_frames(CirCompileJob *job, const char *part, const CirQuake3Stage *stage)
{
    CirArena arena = {.heap = job->heap};
    const CirTextureSettings settings = {.mipmaps = stage->mapping != CIR_QUAKE3_BY_BOX};
    const CirTextureImport import = {&arena, job->jobs, job->diagnostics, CIR_TEXTURE_USAGE_DATA,
                                     &settings};

    CirImage stack;
    CirTexture texture;
    const bool is_emitted =
        (stack_frames(job, &arena, stage, &stack) || cir_report_memory(job->diagnostics)) &&
        cir_texture_from_image(&import, job->path, stack, &texture) &&
        cir_job_emit_part(job, part, &cir_texture_resource, &texture);
    cir_arena_free(&arena);
    return is_emitted;
}

static bool add_texture(CirMapImport *map, const char *key, const CirQuake3Stage *stage,
                        CirStagesDraft *draft)
{
    const CirPath slot = cir_path_format("texture_%u", draft->stage_count);
    const CirPath part = cir_path_format(
        "texture/%016llx/%u", (unsigned long long)cir_name_hash(key), draft->stage_count);
    const char *suffix = cir_texture_usage_suffix(CIR_TEXTURE_USAGE_DATA);
    const bool is_stacked = stage->frame_count > 1;
    const CirName name = is_stacked
                             ? cir_job_part_name(map->job, part.text)
                             : cir_name(cir_path_format("%s%s", stage->frames[0], suffix).text);

    CirMaterialTexture *use = &draft->textures[draft->texture_count++];
    *use = cir_map_look_slot(map, &(CirMapLook){.is_clamped = stage->is_clamped}, slot.text, name);
    use->uv_transform = (CirUvTransform){{stage->motion.rows[0], stage->motion.rows[1]}};
    return !is_stacked || emit_frames(map->job, part.text, stage);
}

static void add_numbers(CirStagesDraft *draft, const char *key, CirVec4 numbers, uint32_t count)
{
    const CirPath name = cir_path_format("%s_%u", key, draft->stage_count);
    draft->parameters[draft->parameter_count++] =
        cir_map_parameter_numbers(name.text, numbers.raw, count);
}

static void add_choice(CirStagesDraft *draft, const char *key, uint32_t choice)
{
    add_numbers(draft, key, (CirVec4){{(float)choice}}, 1);
}

static void add_wave(CirStagesDraft *draft, const char *key, CirQuake3Wave wave)
{
    add_numbers(draft, key, (CirVec4){{wave.base, wave.amplitude, wave.phase, wave.frequency}}, 4);
}

static bool is_steady(CirQuake3Wave wave)
{
    return wave.base == 1 && wave.amplitude == 0;
}

static bool has_waves(const CirQuake3Stage *stage)
{
    const CirQuake3Motion *motion = &stage->motion;
    return !is_steady(stage->color_wave) || !is_steady(stage->alpha_wave) ||
           !is_steady(motion->stretch) || motion->turn != 0 || motion->turbulence.amplitude != 0;
}

static void add_waves(CirStagesDraft *draft, const CirQuake3Stage *stage)
{
    const CirQuake3Motion *motion = &stage->motion;
    const CirVec4 shapes = {{(float)stage->color_wave.shape, (float)stage->alpha_wave.shape,
                             (float)motion->stretch.shape, motion->turn}};
    const CirPath flag = cir_path_format("has_waves_%u", draft->stage_count);

    draft->parameters[draft->parameter_count++] = cir_map_parameter_flag(flag.text, true);
    add_numbers(draft, "shapes", shapes, 4);
    add_wave(draft, "color_wave", stage->color_wave);
    add_wave(draft, "alpha_wave", stage->alpha_wave);
    add_wave(draft, "stretch", motion->stretch);
    add_wave(draft, "turbulence", motion->turbulence);
}

static StageImage image_of(const CirQuake3Stage *stage)
{
    if (stage->frame_count > 1) {
        return stage->is_clamped ? IMAGE_CLAMPED_FRAMES : IMAGE_FRAMES;
    }
    if (stage->frame_count == 1) {
        return IMAGE_TEXTURE;
    }
    return stage->is_lightmap ? IMAGE_LIGHTMAP : IMAGE_WHITE;
}

bool cir_stages_add(CirMapImport *map, const char *key, const CirQuake3Stage *stage,
                    CirStagesDraft *draft)
{
    if (draft->stage_count == CIR_STAGES_MAX) {
        return true;
    }
    draft->stage_count++;

    add_choice(draft, "image", image_of(stage));
    add_choice(draft, "mapping", stage->frame_count > 0 ? stage->mapping : CIR_QUAKE3_BY_UV);
    add_choice(draft, "source", stage->source);
    add_choice(draft, "target", stage->target);
    add_choice(draft, "cut", stage->cut);
    add_choice(draft, "vertex_color", stage->vertex_color);
    add_choice(draft, "vertex_alpha", stage->vertex_alpha);

    const CirVec2 scroll = stage->motion.scroll;
    const CirVec2 pivot = stage->motion.pivot;
    add_numbers(draft, "color", stage->color, 4);
    add_numbers(draft, "frames", (CirVec4){{(float)stage->frame_count, stage->frame_rate}}, 2);
    add_numbers(draft, "drift", (CirVec4){{scroll.x, scroll.y, pivot.x, pivot.y}}, 4);
    if (has_waves(stage)) {
        add_waves(draft, stage);
    }
    return stage->frame_count == 0 || add_texture(map, key, stage, draft);
}

bool cir_stage_is_plain(const CirQuake3Stage *stage)
{
    const CirQuake3Motion *motion = &stage->motion;
    const bool is_still = glms_vec3_eqv(motion->rows[0], (CirVec3){{1, 0, 0}}) &&
                          glms_vec3_eqv(motion->rows[1], (CirVec3){{0, 1, 0}}) &&
                          motion->scroll.x == 0 && motion->scroll.y == 0 && !has_waves(stage);
    const bool is_untinted = glms_vec4_eq(stage->color, 1) &&
                             stage->vertex_color == CIR_QUAKE3_VERTEX_UNUSED &&
                             stage->vertex_alpha == CIR_QUAKE3_VERTEX_UNUSED;
    const bool is_one_image = stage->frame_count == 1 && stage->mapping == CIR_QUAKE3_BY_UV;
    return is_still && is_untinted && (stage->is_lightmap || is_one_image);
}
