#include "compile/render/config_compiler.h"

#include <math.h>

#include "app/project.h"
#include "base/map.h"
#include "base/name.h"
#include "compile/build.h"
#include "render/link/link.h"

// A program that is not compiled yet is asked for, and linked in the next round.
static void check_link(CirBuild *build, const CirLinkSubject *subject, CirArena *scratch)
{
    CirName names[CIR_LINK_PROGRAM_COUNT];
    const CirProgram *programs[CIR_LINK_PROGRAM_COUNT] = {NULL};
    cir_link_program_names(subject, names);

    bool are_compiled = true;
    for (uint32_t i = 0; i < CIR_COUNT(names); i++) {
        if (names[i] == 0) {
            continue;
        }

        cir_build_request(build, &cir_program_resource, names[i]);
        programs[i] = cir_build_find(build, &cir_program_resource, names[i]);
        are_compiled &= programs[i] != NULL;
    }

    if (are_compiled) {
        cir_link(subject, programs, scratch, cir_build_diagnostics(build));
        cir_arena_reset(scratch);
    }
}

static void request_shader_passes(CirBuild *build, CirName layer)
{
    CirBuilt built = {0};
    while (cir_build_next(build, &cir_shader_resource, &built)) {
        const CirShader *shader = built.data;
        for (uint32_t i = 0; i < shader->passes.count; i++) {
            const CirShaderPass *pass = &CIR_ITEMS(shader->passes)[i];
            if (pass->layer.name == layer) {
                cir_build_request(build, &cir_program_resource, pass->vertex);
            }
            if (pass->layer.name == layer && pass->fragment != 0) {
                cir_build_request(build, &cir_program_resource, pass->fragment);
            }
        }
    }
}

// Equal for materials that link alike. Which fraction a parameter holds makes no difference to
// that, and nor does which image fills a slot.
static uint64_t shape_of(const CirMaterial *material)
{
    uint64_t hash = material->shader;
    for (uint32_t i = 0; i < material->parameters.count; i++) {
        const CirNamedLiteral *given = &CIR_ITEMS(material->parameters)[i];
        const uint64_t facts[] = {given->key.name, given->value.kind, given->value.word};
        hash = cir_hash_more(hash, facts, sizeof facts);

        for (uint32_t j = 0; j < CIR_COUNT(given->value.numbers.raw); j++) {
            const float number = given->value.numbers.raw[j];
            const float kind = number == floorf(number) ? number : copysignf(0.5f, number);
            hash = cir_hash_more(hash, &kind, sizeof kind);
        }
    }

    for (uint32_t i = 0; i < material->textures.count; i++) {
        const CirMaterialTexture *use = &CIR_ITEMS(material->textures)[i];
        const uint64_t facts[] = {use->slot, use->texture != 0, use->uv_set};
        hash = cir_hash_more(hash, facts, sizeof facts);
    }
    return hash | 1U;
}

static void check_materials(CirBuild *build, const CirGraph *graph, CirArena *scratch)
{
    const CirDiagnostics *diagnostics = cir_build_diagnostics(build);
    CirMap sound_shapes = {.heap = scratch->heap};
    CirBuilt built = {0};
    while (cir_build_next(build, &cir_material_resource, &built)) {
        CirLinkSubject subject = {.graph = graph, .material = built.data};
        subject.shader = cir_build_find(build, &cir_shader_resource, subject.material->shader);
        const uint64_t shape = shape_of(subject.material);
        if (subject.shader == NULL || cir_map_find(&sound_shapes, shape) != NULL) {
            continue;
        }

        // Every model brings standard materials, which a game with its own shaders may never show.
        if (subject.material->shader != cir_name(CIR_STANDARD_SHADER)) {
            cir_link_warn_if_undrawn(&subject, cir_build_diagnostics(build));
        }

        const uint32_t errors_before = diagnostics->error_count;
        while (cir_link_next_material_pass(&subject)) {
            check_link(build, &subject, scratch);
        }
        if (diagnostics->error_count == errors_before) {
            (void)cir_map_put(&sound_shapes, shape, (CirMapValue){0});
        }
    }
    cir_map_free(&sound_shapes);
}

// Materials are linked under the project's own config only. Another need not suit all of them.
static void check_config(CirBuild *build, const CirBuilt *built, bool is_projects_own)
{
    const CirRenderConfig *config = built->data;
    CirArena graphs = {.heap = cir_build_arena(build)->heap};
    CirArena scratch = {.heap = graphs.heap};
    const CirGraphDesc desc = {&graphs, cir_build_diagnostics(build), cir_build_registry(build),
                               cir_name_text(built->name), config};
    if (is_projects_own && config->viewports.count == 0) {
        cir_report(desc.diagnostics, CIR_ERROR_VALUE, CIR_IN_FILE(desc.path),
                   "the project's config needs a viewport; add " CIR_VIEWPORT_ADVICE);
    }

    for (uint32_t i = 0; i < config->viewports.count; i++) {
        const CirGraph *graph = cir_graph_build(&desc, &CIR_ITEMS(config->viewports)[i]);
        for (uint32_t pass = 0; graph != NULL && pass < graph->pass_count; pass++) {
            if (graph->passes[pass]->kind == CIR_PASS_MESHES) {
                request_shader_passes(build, graph->passes[pass]->name);
            } else if (cir_graph_pass_has_programs(graph->passes[pass])) {
                check_link(build, &(CirLinkSubject){graph, pass}, &scratch);
            }
        }
        if (graph != NULL && is_projects_own) {
            check_materials(build, graph, &scratch);
        }
    }

    cir_arena_free(&scratch);
    cir_arena_free(&graphs);
}

void cir_render_config_finish(CirBuild *build)
{
    const CirProject *project =
        cir_build_find(build, &cir_project_resource, cir_name(CIR_PROJECT_FILE));
    const CirName own_config = project == NULL ? 0 : project->render_config;
    if (own_config != 0) {
        cir_build_request(build, &cir_render_config_resource, own_config);
    }

    CirBuilt built = {0};
    while (cir_build_next(build, &cir_render_config_resource, &built)) {
        check_config(build, &built, built.name == own_config);
    }
}
