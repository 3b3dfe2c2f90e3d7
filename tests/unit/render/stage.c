#include "stage.h"

#include "app/modules.h"
#include "base/math.h"

#include <string.h>

#define FRAGMENT "#version 450\nlayout(location = 0) out vec4 color;\n"
#define COMPUTE "#version 450\nlayout(local_size_x = 8, local_size_y = 8) in;\n"

static const char *const shaders[][2] = {
    {"fill.frag", FRAGMENT "void main() { color = vec4(1); }"},
    {"copy.frag", FRAGMENT "uniform sampler2D source;\n"
                           "void main() { color = texture(source, vec2(0)); }"},
    {"show.frag", FRAGMENT "readonly buffer Sums { float sum; } sums;\n"
                           "void main() { color = vec4(sums.sum); }"},
    {"fill.comp", COMPUTE "layout(rgba8) uniform image2D target;\n"
                          "void main() { imageStore(target, ivec2(0), vec4(1)); }"},
    {"sum.comp", COMPUTE "uniform sampler2D source;\nbuffer Sums { float sum; } sums;\n"
                         "void main() { sums.sum += texelFetch(source, ivec2(0), 0).r; }"},
};

int stage_set_up(void **state)
{
    const CirRegistry *registry = *state == NULL ? &cir_builtin_registry : *state;
    CirTestProject *project = cir_test_project_create(&(CirTestProjectDesc){.registry = registry});
    CirHeap *heap = &project->heap;
    for (uint32_t i = 0; i < CIR_COUNT(shaders); i++) {
        cir_test_project_write(project, shaders[i][0], shaders[i][1]);
    }

    Stage *stage = cir_heap_allocate(heap, sizeof *stage);
    *stage = (Stage){project, cir_test_project_assets(project), .log = {heap}, .scene = {heap}};
    assert_true(cir_variables_init(&stage->variables, heap, registry, NULL));
    stage->jobs = cir_jobs_create(heap, 2, NULL);

    const CirGpuDesc gpu = {CIR_GPU_NULL, .width = 64, .height = 32, .log = &stage->log};
    stage->gpu = cir_gpu_create(heap, &gpu, NULL);
    const CirRendererDesc desc = {
        heap,          registry,   &project->diagnostics.sink, &stage->variables, stage->jobs,
        stage->assets, stage->gpu,
    };
    stage->renderer = cir_renderer_create(&desc, NULL);
    assert_non_null(stage->renderer);

    *CIR_ARRAY_PUSH(heap, stage->scene.cameras) =
        (CirSceneCamera){.transform = CIR_AFFINE_IDENTITY, .values = CIR_CAMERA_DEFAULTS};
    *state = stage;
    return 0;
}

int stage_tear_down(void **state)
{
    Stage *stage = *state;
    CirTestProject *project = stage->project;
    cir_renderer_destroy(stage->renderer);

    // The null device follows every resource's state, so a wrong barrier is counted here.
    const uint32_t validation_errors = cir_gpu_destroy(stage->gpu);
    cir_scene_free(&stage->scene);
    cir_buffer_free(&stage->log);
    cir_jobs_destroy(stage->jobs);
    cir_variables_free(&stage->variables);
    cir_heap_free(&project->heap, stage);
    cir_test_project_destroy(project);
    return (int)validation_errors;
}

void stage_settle(Stage *stage)
{
    cir_test_diagnostics(&stage->project->diagnostics);
    cir_assets_refresh(stage->assets);
    do {
        cir_assets_wait_all(stage->assets);
        cir_renderer_update(stage->renderer, cir_assets_update(stage->assets));
    } while (cir_renderer_is_loading(stage->renderer));
}

void stage_configure(Stage *stage, const char *config)
{
    cir_test_project_write(stage->project, STAGE_CONFIG, config);
    cir_renderer_set_config(stage->renderer, cir_name(STAGE_CONFIG));
    stage_settle(stage);
}

CirSceneMesh *stage_add_cube(Stage *stage, CirVec3 position, const char *material)
{
    CirSceneMesh *mesh = CIR_ARRAY_PUSH(stage->scene.heap, stage->scene.meshes);
    *mesh = (CirSceneMesh){
        .transform = cir_affine_compose(position, CIR_QUAT_IDENTITY, (CirVec3){{1, 1, 1}}),
        .model = cir_name("core/models/cube"),
        .material = cir_name(material),
        .slot = stage->scene.slot_count++,
        .light_sets = 1,
        .casts_shadows = true,
    };
    cir_assets_acquire(stage->assets, NULL, mesh->model);
    cir_assets_acquire(stage->assets, NULL, mesh->material);
    return mesh;
}

const char *stage_draw(Stage *stage, const char *first_words)
{
    cir_buffer_clear(&stage->log);
    assert_true(cir_renderer_start_frame(stage->renderer, &stage->scene, NULL));
    assert_true(cir_renderer_finish_frame(stage->renderer, NULL));

    static char kept[8192];
    size_t size = 0;
    for (const char *line = cir_buffer_text(&stage->log); *line != '\0';) {
        char word[32] = "";
        memcpy(word, line, CIR_MIN(strcspn(line, " \n"), sizeof word - 1));

        const size_t length = strcspn(line, "\n") + 1;
        if (strstr(first_words, word) != NULL) {
            assert_true(size + length < sizeof kept);
            memcpy(kept + size, line, length);
            size += length;
        }
        line += length;
    }
    kept[size] = '\0';
    return kept;
}
