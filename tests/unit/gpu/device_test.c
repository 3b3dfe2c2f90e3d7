// Memory, lifetimes, the pipeline cache, and what a device says when it cannot do something.
#define _GNU_SOURCE
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "fixture.h"
#include "platform/files.h"
#include "support/project.h"

static void uploads_larger_than_staging_arrive_whole(void **state)
{
    Fixture *fixture = *state;
    const uint32_t side = 2300; // 21 MB: more than both staging buffers, and a block of its own.
    uint32_t *texels = CIR_ARENA_NEW(&fixture->arena, uint32_t, side * side);
    for (uint32_t i = 0; i < side * side; i++) {
        texels[i] = i * 2654435761U;
    }

    const CirGpuTextureDesc desc = {.format = CIR_PIXEL_R32UI,
                                    .width = side,
                                    .height = side,
                                    .data = texels,
                                    .data_size = 4 * side * side};
    const CirGpuTextureRead read = {make_texture(fixture, desc), CIR_GPU_STATE_SAMPLED};
    assert_int_equal(memcmp(read_texture(fixture, read).pixels, texels, desc.data_size), 0);

    const CirGpuTextureDesc blocks = {.format = CIR_PIXEL_BC7,
                                      .width = 4001,
                                      .height = 3001,
                                      .data = texels,
                                      .data_size = 1001 * 751 * 16};
    const CirGpuTextureRead banded = {make_texture(fixture, blocks), CIR_GPU_STATE_SAMPLED};
    assert_int_equal(memcmp(read_texture(fixture, banded).pixels, texels, blocks.data_size), 0);

    const CirGpuRange whole = {
        make_buffer(fixture, (CirGpuBufferDesc){.size = desc.data_size, .data = texels})};
    void *copy = cir_arena_push(&fixture->arena, desc.data_size);
    assert_true(cir_gpu_read_buffer(fixture->gpu, whole, copy, NULL));
    assert_int_equal(memcmp(copy, texels, desc.data_size), 0);

    const uint64_t reserved = cir_gpu_stats(fixture->gpu).reserved_bytes;
    cir_gpu_destroy_texture(fixture->gpu, read.texture);
    assert_true(cir_gpu_wait_idle(fixture->gpu, NULL));
    assert_true(cir_gpu_stats(fixture->gpu).reserved_bytes <= reserved - 2 * desc.data_size);
}

static void small_resources_share_blocks(void **state)
{
    Fixture *fixture = *state;
    CirGpuTexture textures[300];
    for (uint32_t i = 0; i < CIR_COUNT(textures); i++) {
        const CirGpuTextureDesc desc = {
            .format = CIR_PIXEL_R32UI, .width = 1, .height = 1, .data = &i, .data_size = 4};
        textures[i] = make_texture(fixture, desc);
        make_buffer(fixture, (CirGpuBufferDesc){.size = 4, .data = &i});
    }
    assert_in_range(cir_gpu_stats(fixture->gpu).memory_blocks, 2, 3);

    for (uint32_t i = 0; i < CIR_COUNT(textures); i += 23) {
        const CirGpuTextureRead read = {textures[i], CIR_GPU_STATE_SAMPLED};
        assert_memory_equal(read_texture(fixture, read).pixels, &i, 4);
    }
}

static void destruction_waits_for_the_frame(void **state)
{
    Fixture *fixture = *state;
    begin_frame(fixture);
    const uint32_t count = cir_gpu_stats(fixture->gpu).object_count;
    cir_gpu_destroy_buffer(fixture->gpu, make_buffer(fixture, (CirGpuBufferDesc){.size = 4}));

    for (uint32_t i = 0; i < CIR_GPU_FRAMES_IN_FLIGHT; i++) {
        end_frame(fixture);
        assert_int_equal(cir_gpu_stats(fixture->gpu).object_count, count + 1);
        begin_frame(fixture);
    }
    assert_int_equal(cir_gpu_stats(fixture->gpu).object_count, count);
    end_frame(fixture);
}

static void a_steady_frame_allocates_nothing(void **state)
{
    Fixture *fixture = *state;
    const CirGpuPipeline fill = make_fill(fixture, (CirGpuPipelineDesc){0}, (CirVec4){0}, 0);
    size_t allocation_count = 0;

    for (uint32_t frame = 0; frame < 6; frame++) {
        if (frame == CIR_GPU_FRAMES_IN_FLIGHT) {
            allocation_count = fixture->heap.allocation_count;
        }
        begin_frame(fixture);
        for (size_t size = 3; size < 10 << 20; size *= 7) {
            const CirGpuTransient transient = cir_gpu_transient(fixture->gpu, size);
            memset(transient.memory, 1, size);
            assert_int_equal(transient.range.offset % cir_gpu_info(fixture->gpu)->buffer_alignment,
                             0);
        }
        begin_back_pass(fixture);
        draw_triangle(fixture, fill);
        cir_gpu_end_pass(fixture->commands);
        end_frame(fixture);
    }
    assert_int_equal(fixture->heap.allocation_count, allocation_count);
}

static bool use_device(CirHeap *heap, const CirGpuPipelineDesc *pipeline, CirError *error)
{
    CirGpu *gpu = cir_gpu_create(heap, &(CirGpuDesc){.width = 4, .height = 4}, error);
    const CirGpuTextureDesc texture = {
        .format = CIR_PIXEL_R8, .width = 1, .height = 1, .data = "", .data_size = 1};
    CirGpuFrame frame;
    const bool is_done = gpu != NULL && cir_gpu_create_texture(gpu, &texture, error).generation &&
                         cir_gpu_create_pipeline(gpu, pipeline, error).generation &&
                         cir_gpu_sampler(gpu, &(CirSamplerDesc){0}, error).generation &&
                         cir_gpu_begin_frame(gpu, &frame, error) && cir_gpu_end_frame(gpu, error);
    cir_gpu_destroy(gpu);
    return is_done;
}

static void each_failed_allocation_is_an_error(void **state)
{
    const CirGpuPipelineDesc pipeline = {.compute =
                                             compile_shader(*state, "compute", "void main() {}")};
    CirHeap counted = {0};
    assert_true(use_device(&counted, &pipeline, NULL));

    for (size_t nth = 1; nth <= counted.allocation_count; nth++) {
        CirHeap heap = {.fail_at = nth};
        CirError error = {0};
        assert_false(use_device(&heap, &pipeline, &error));
        assert_int_equal(error.code, CIR_ERROR_MEMORY);
        assert_int_equal(heap.live_bytes, 0);
    }
}

// Gives the file's inode, which each save replaces.
static ino_t run_with_cache(const char *path)
{
    void *fixture = open_fixture((CirGpuDesc){.pipeline_cache_path = path});
    make_fill(fixture, (CirGpuPipelineDesc){0}, (CirVec4){0}, 0);
    close_fixture(&fixture);

    struct stat file;
    assert_int_equal(stat(path, &file), 0);
    return file.st_ino;
}

CIR_TEST(the_pipeline_cache_is_kept_unless_it_is_damaged)
{
    CirTestProject *project = cir_test_project_create(NULL);
    CirBuffer name = {.heap = &project->heap};
    cir_buffer_format(&name, "%s/pipelines", project->folder.text);
    const char *path = cir_buffer_text(&name);

    const ino_t first = run_with_cache(path);
    assert_int_equal(run_with_cache(path), first);

    CirBuffer file = {.heap = &project->heap};
    assert_true(cir_file_read(path, &file, NULL));
    file.bytes[0] ^= 1;
    assert_true(cir_file_write(path, file.bytes, file.size, NULL));
    run_with_cache(path);

    const uint8_t damaged = file.bytes[0];
    cir_buffer_clear(&file);
    assert_true(cir_file_read(path, &file, NULL));
    assert_int_equal(file.bytes[0], damaged ^ 1);

    cir_buffer_free(&file);
    cir_buffer_free(&name);
    cir_test_project_destroy(project);
}

static void assert_needs_package(const char *variable, const char *package)
{
    const char *previous = getenv(variable);
    char *kept = previous == NULL ? NULL : strdup(previous);
    setenv(variable, CIR_TEST_BINARY_DIR "/absent.json", 1);

    CirHeap heap = {0};
    CirError error = {0};
    const CirGpu *gpu = cir_gpu_create(&heap, &(CirGpuDesc){.validate = true}, &error);
    assert_int_equal(kept == NULL ? unsetenv(variable) : setenv(variable, kept, 1), 0);
    free(kept);

    assert_null(gpu);
    assert_contains(error.message, package);
    assert_int_equal(heap.live_bytes, 0);
}

CIR_TEST(a_missing_driver_or_layer_names_its_package)
{
    assert_needs_package("VK_DRIVER_FILES", "mesa-vulkan-drivers");
    assert_needs_package("VK_LAYER_PATH", "vulkan-validationlayers");
}

static void impossible_textures_are_errors(void **state)
{
    const struct {
        CirGpuTextureDesc desc;
        CirErrorCode code;
    } cases[] = {
        {{"wood", 0, CIR_PIXEL_R8, 0, 4}, CIR_ERROR_LIMIT},
        {{"wood", 0, CIR_PIXEL_R8, 1 << 20, 4}, CIR_ERROR_LIMIT},
        {{"wood", 0, CIR_PIXEL_R8, 4, 4, .mip_count = 4}, CIR_ERROR_VALUE},
        {{"wood", CIR_TEXTURE_CUBE, CIR_PIXEL_R8, 4, 8}, CIR_ERROR_VALUE},
        {{"wood", 0, CIR_PIXEL_NONE, 4, 4}, CIR_ERROR_UNSUPPORTED},
        {{"wood", 0, CIR_PIXEL_D32F, 4, 4, .usage = CIR_GPU_TEXTURE_BLENDED},
         CIR_ERROR_UNSUPPORTED},
        {{"wood", 0, CIR_PIXEL_R8, 4, 4, .data = "abc", .data_size = 3}, CIR_ERROR_FORMAT},
    };

    const Fixture *fixture = *state;
    for (uint32_t i = 0; i < CIR_COUNT(cases); i++) {
        CirError error = {0};
        assert_int_equal(cir_gpu_create_texture(fixture->gpu, &cases[i].desc, &error).generation,
                         0);
        assert_int_equal(error.code, cases[i].code);
        assert_contains(error.message, "'wood'");
    }
}

int device_tests(void)
{
    const struct CMUnitTest tests[] = {
        VULKAN_TEST(uploads_larger_than_staging_arrive_whole),
        VULKAN_TEST(small_resources_share_blocks),
        VULKAN_TEST(destruction_waits_for_the_frame),
        VULKAN_TEST(a_steady_frame_allocates_nothing),
        VULKAN_TEST(impossible_textures_are_errors),
        NULL_TEST(each_failed_allocation_is_an_error),
        cmocka_unit_test(the_pipeline_cache_is_kept_unless_it_is_damaged),
        cmocka_unit_test(a_missing_driver_or_layer_names_its_package),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
