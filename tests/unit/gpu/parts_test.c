// Levels, layers and areas of textures; copies; and textures that share memory.
#include <string.h>

#include "fixture.h"

enum {
    DRAWN = CIR_GPU_TEXTURE_COLOR_TARGET | CIR_GPU_TEXTURE_SAMPLED,
};

static void move_part(Fixture *fixture, CirGpuTexture texture, CirGpuPart part, CirGpuState before,
                      CirGpuState after)
{
    const CirGpuBarrier barrier = {texture, .before = before, .after = after, .part = part};
    cir_gpu_barriers(fixture->commands, &barrier, 1);
}

static void paint(Fixture *fixture, CirGpuAttachment target)
{
    target.load = CIR_GPU_LOAD_CLEAR;
    cir_gpu_begin_pass(fixture->commands, &(CirGpuPassDesc){{target}, 1});
    cir_gpu_end_pass(fixture->commands);
}

static void one_level_of_a_face_is_drawn_from_another(void **state)
{
    Fixture *fixture = *state;
    const CirGpuTexture sky =
        make_texture(fixture, (CirGpuTextureDesc){"sky", CIR_TEXTURE_CUBE, CIR_PIXEL_R8G8B8A8,
                                                  .mip_count = 2, .usage = DRAWN});
    const CirGpuPipelineDesc desc = {
        .slots = {CIR_GPU_SLOT_TEXTURE}, .colors = {{CIR_PIXEL_R8G8B8A8}}, .color_count = 1};
    const CirGpuPipeline swap =
        make_pipeline(fixture, desc, fill_vertex,
                      "layout(binding = 0) uniform sampler2D face;\n"
                      "layout(location = 0) out vec4 color;\n"
                      "void main() { color = texture(face, vec2(0.5)).bgra; }\n");
    const CirGpuPart read = {0, 1, 3, 1};

    begin_frame(fixture);
    move_texture(fixture, sky, CIR_GPU_STATE_NONE, CIR_GPU_STATE_COLOR_TARGET);
    paint(fixture, (CirGpuAttachment){sky, .clear = {.x = 1}, .layer = 3});
    paint(fixture, (CirGpuAttachment){sky, .clear = {.y = 1}, .layer = 2});
    move_part(fixture, sky, read, CIR_GPU_STATE_COLOR_TARGET, CIR_GPU_STATE_SAMPLED);

    const CirGpuPassDesc pass = {{{sky, CIR_GPU_LOAD_CLEAR, .mip = 1, .layer = 5}}, 1};
    cir_gpu_begin_pass(fixture->commands, &pass);
    cir_gpu_bind_texture_part(fixture->commands, 0, sky, read,
                              make_sampler(fixture, (CirSamplerDesc){0}));
    draw_triangle(fixture, swap);
    cir_gpu_end_pass(fixture->commands);
    end_frame(fixture);

    const CirGpuImage image =
        read_texture(fixture, (CirGpuTextureRead){sky, CIR_GPU_STATE_COLOR_TARGET, 1, 5});
    assert_int_equal(color_at(image, SIDE / 2 - 1, SIDE / 2 - 1), 0x0000FF);
}

static void each_level_has_a_state_of_its_own(void **state)
{
    Fixture *fixture = *state;
    const CirGpuTexture bloom =
        make_texture(fixture, (CirGpuTextureDesc){"bloom", .format = CIR_PIXEL_R8, .mip_count = 3,
                                                  .usage = DRAWN});

    begin_frame(fixture);
    move_part(fixture, bloom, (CirGpuPart){.mip = 1}, CIR_GPU_STATE_NONE,
              CIR_GPU_STATE_COLOR_TARGET);
    paint(fixture, (CirGpuAttachment){bloom, .mip = 1});
    paint(fixture, (CirGpuAttachment){bloom, .mip = 2});
    assert_int_equal(cir_gpu_stats(fixture->gpu).validation_errors, 0);
    paint(fixture, (CirGpuAttachment){bloom, .mip = 0});
    fixture->expected_errors = 1;
    end_frame(fixture);

    assert_contains(cir_buffer_text(&fixture->log), "barrier bloom:1-2: none -> color_target\n"
                                                    "pass 8x8: bloom:1 clear store\n");
}

static void a_viewport_a_scissor_and_a_clear_keep_to_their_areas(void **state)
{
    Fixture *fixture = *state;
    const CirGpuPipeline red = make_fill(fixture, (CirGpuPipelineDesc){0}, (CirVec4){.x = 1}, 0);
    const CirGpuAreaClear green = {{2, 10, 2, 2}, .color_mask = 1, .color = {.y = 1}};

    begin_frame(fixture);
    begin_back_pass(fixture);
    cir_gpu_clear_area(fixture->commands, &green);
    cir_gpu_set_viewport(fixture->commands, (CirGpuArea){8, 0, 8, 8});
    cir_gpu_set_scissor(fixture->commands, (CirGpuArea){0, 4, 16, 12});
    draw_triangle(fixture, red);

    const CirGpuImage image = finish_picture(fixture);
    assert_int_equal(color_at(image, 8, 4), 0xFF0000);
    assert_int_equal(color_at(image, 8, 3), 0);
    assert_int_equal(color_at(image, 7, 4), 0);
    assert_int_equal(color_at(image, 3, 11), 0x00FF00);
    assert_int_equal(color_at(image, 4, 11), 0);
}

static CirGpuRange upload(Fixture *fixture, const void *bytes, size_t size)
{
    const CirGpuTransient transient = cir_gpu_transient(fixture->gpu, size);
    assert_non_null(transient.memory);
    memcpy(transient.memory, bytes, size);
    return transient.range;
}

static void texels_are_uploaded_copied_and_averaged(void **state)
{
    Fixture *fixture = *state;
    const CirGpuTextureDesc desc = {
        .format = CIR_PIXEL_R8, .width = 4, .height = 4, .mip_count = 2};
    const CirGpuTexture first = make_texture(fixture, desc);
    const CirGpuTexture second = make_texture(fixture, desc);
    const CirGpuRegion corner = {second, .area = {2, 0, 2, 2}};
    const CirGpuRegion middle = {first, .area = {1, 1, 2, 2}};
    const uint8_t texels[] = {0, 40, 80, 120};

    begin_frame(fixture);
    move_texture(fixture, first, CIR_GPU_STATE_NONE, CIR_GPU_STATE_COPY_TARGET);
    move_texture(fixture, second, CIR_GPU_STATE_NONE, CIR_GPU_STATE_COPY_TARGET);
    cir_gpu_copy_to_texture(fixture->commands, upload(fixture, texels, sizeof texels), middle);
    move_texture(fixture, first, CIR_GPU_STATE_COPY_TARGET, CIR_GPU_STATE_COPY_SOURCE);
    cir_gpu_copy_texture(fixture->commands, middle, corner);
    move_part(fixture, second, (CirGpuPart){0, 1}, CIR_GPU_STATE_COPY_TARGET,
              CIR_GPU_STATE_COPY_SOURCE);
    cir_gpu_blit(fixture->commands, corner, (CirGpuRegion){second, 1, .area = {1, 0, 1, 1}},
                 CIR_FILTER_LINEAR);
    end_frame(fixture);

    const CirGpuImage image =
        read_texture(fixture, (CirGpuTextureRead){second, CIR_GPU_STATE_COPY_TARGET, 1});
    assert_in_range(image.pixels[1], 59, 61);
}

static void texel_buffers_come_from_transient_and_lasting_memory(void **state)
{
    Fixture *fixture = *state;
    const CirGpuBuffer lasting =
        make_buffer(fixture, (CirGpuBufferDesc){.size = 8, .usage = CIR_GPU_BUFFER_TEXELS});
    const CirGpuPipelineDesc desc = {
        .slots = {CIR_GPU_SLOT_TEXEL_BUFFER, CIR_GPU_SLOT_TEXEL_BUFFER}};
    const CirGpuPipeline fetch = make_pipeline(
        fixture, desc, fill_vertex,
        "layout(binding = 0) uniform samplerBuffer colors;\n"
        "layout(binding = 1) uniform usamplerBuffer choice;\n"
        "layout(location = 0) out vec4 color;\n"
        "void main() { color = texelFetch(colors, int(texelFetch(choice, 1).x)); }\n");
    const float colors[][4] = {{1, 0, 0, 1}, {0, 1, 0, 1}, {0, 0, 1, 1}};
    const CirGpuBarrier writing = {.buffer = lasting, .after = CIR_GPU_STATE_COPY_TARGET};
    const CirGpuBarrier reading = {
        .buffer = lasting, CIR_GPU_STATE_COPY_TARGET, CIR_GPU_STATE_STORAGE_GRAPHICS};

    for (uint32_t i = 0; i < CIR_COUNT(colors); i++) {
        begin_frame(fixture);
        CirGpuCommands *commands = fixture->commands;
        cir_gpu_barriers(commands, &writing, 1);
        cir_gpu_copy_buffer(commands, upload(fixture, &i, sizeof i), (CirGpuRange){lasting, 4});
        cir_gpu_barriers(commands, &reading, 1);

        begin_back_pass(fixture);
        cir_gpu_bind_texel_buffer(commands, 0, upload(fixture, colors, sizeof colors),
                                  CIR_PIXEL_R32G32B32A32F);
        cir_gpu_bind_texel_buffer(commands, 1, (CirGpuRange){lasting}, CIR_PIXEL_R32UI);
        draw_triangle(fixture, fetch);
        assert_int_equal(color_at(finish_picture(fixture), 0, 0), 0xFF0000 >> (8 * i));
    }
}

// Two textures of different formats, at the start of one heap.
static CirGpuHeap share_memory(Fixture *fixture, CirGpuTexture textures[2])
{
    CirGpuTextureDesc descs[] = {
        {"wide", .format = CIR_PIXEL_R16G16B16A16F, SIDE, SIDE, .usage = DRAWN},
        {"narrow", .format = CIR_PIXEL_R8G8B8A8, SIDE, SIDE, .usage = DRAWN},
    };
    CirGpuNeeds all = {.memory_kinds = UINT32_MAX};
    for (uint32_t i = 0; i < 2; i++) {
        CirGpuNeeds needs;
        assert_true(cir_gpu_texture_needs(fixture->gpu, &descs[i], &needs, NULL));
        all.size = CIR_MAX(all.size, needs.size);
        all.alignment = CIR_MAX(all.alignment, needs.alignment);
        all.memory_kinds &= needs.memory_kinds;
    }

    const CirGpuHeap heap = cir_gpu_create_heap(fixture->gpu, "targets", all, NULL);
    for (uint32_t i = 0; i < 2; i++) {
        descs[i].heap = heap;
        textures[i] = make_texture(fixture, descs[i]);
    }
    assert_int_equal(cir_gpu_stats(fixture->gpu).used_bytes, all.size);

    descs[0].heap_offset = all.alignment;
    assert_int_equal(cir_gpu_create_texture(fixture->gpu, &descs[0], NULL).generation, 0);

    begin_frame(fixture);
    for (uint32_t i = 0; i < 2; i++) {
        move_texture(fixture, textures[i], CIR_GPU_STATE_NONE, CIR_GPU_STATE_COLOR_TARGET);
        paint(fixture, (CirGpuAttachment){textures[i], .clear = {.y = (float)i}});
    }
    return heap;
}

static void textures_take_turns_in_a_heap(void **state)
{
    Fixture *fixture = *state;
    CirGpuTexture textures[2];
    const CirGpuHeap heap = share_memory(fixture, textures);
    end_frame(fixture);

    const CirGpuTextureRead read = {textures[1], CIR_GPU_STATE_COLOR_TARGET};
    assert_int_equal(color_at(read_texture(fixture, read), 5, 5), 0x00FF00);
    cir_gpu_destroy_texture(fixture->gpu, textures[0]);
    cir_gpu_destroy_texture(fixture->gpu, textures[1]);
    cir_gpu_destroy_heap(fixture->gpu, heap);
}

static void a_texture_that_lost_its_memory_must_be_discarded(void **state)
{
    Fixture *fixture = *state;
    CirGpuTexture textures[2];
    share_memory(fixture, textures);
    move_texture(fixture, textures[1], CIR_GPU_STATE_COLOR_TARGET, CIR_GPU_STATE_SAMPLED);
    assert_int_equal(cir_gpu_stats(fixture->gpu).validation_errors, 0);
    move_texture(fixture, textures[0], CIR_GPU_STATE_COLOR_TARGET, CIR_GPU_STATE_SAMPLED);
    fixture->expected_errors = 1;
    end_frame(fixture);
}

int parts_tests(void)
{
    const struct CMUnitTest tests[] = {
        VULKAN_TEST(one_level_of_a_face_is_drawn_from_another),
        NULL_TEST(each_level_has_a_state_of_its_own),
        VULKAN_TEST(a_viewport_a_scissor_and_a_clear_keep_to_their_areas),
        VULKAN_TEST(texels_are_uploaded_copied_and_averaged),
        VULKAN_TEST(texel_buffers_come_from_transient_and_lasting_memory),
        VULKAN_TEST(textures_take_turns_in_a_heap),
        NULL_TEST(a_texture_that_lost_its_memory_must_be_discarded),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
