#include "render/link/linker.h"

#include "base/name.h"
#include "base/path.h"
#include "render/link/prune.h"

#include <string.h>

// A define and not a constant, so that other meshes pay for no attribute, buffer or GLSL of it.
static CirName posed_program(CirName vertex)
{
    const char *text = cir_name_text(vertex);
    return cir_name(cir_path_format("%s%cPOSED", text, strchr(text, '?') == NULL ? '?' : ',').text);
}

void cir_link_program_names(const CirLinkSubject *subject, CirName names[CIR_LINK_PROGRAM_COUNT])
{
    const CirGraphPass *pass = subject->graph->passes[subject->pass];
    const CirShaderPass *shader_pass = subject->shader_pass;
    names[CIR_LINK_VERTEX] = shader_pass == NULL ? pass->programs[0] : shader_pass->vertex;
    names[CIR_LINK_FRAGMENT] = shader_pass == NULL ? pass->programs[1] : shader_pass->fragment;
    if (subject->posing != 0) {
        names[CIR_LINK_VERTEX] = posed_program(names[CIR_LINK_VERTEX]);
    }

    const bool is_tessellated = shader_pass != NULL && !subject->is_distant &&
                                cir_material_is_tessellated(subject->material, subject->shader);
    names[CIR_LINK_CONTROL] = is_tessellated ? shader_pass->control : 0;
    names[CIR_LINK_EVALUATION] = is_tessellated ? shader_pass->evaluation : 0;
}

bool cir_link_next_material_pass(CirLinkSubject *subject)
{
    const CirShaderPass *shader_passes = CIR_ITEMS(subject->shader->passes);
    uint32_t next =
        subject->shader_pass == NULL ? 0 : (uint32_t)(subject->shader_pass - shader_passes) + 1;

    for (; subject->pass < subject->graph->pass_count; subject->pass++, next = 0) {
        const CirGraphPass *pass = subject->graph->passes[subject->pass];
        for (; pass->kind == CIR_PASS_MESHES && next < subject->shader->passes.count; next++) {
            subject->shader_pass = &shader_passes[next];
            if (subject->shader_pass->layer.name == pass->name &&
                cir_material_uses_pass(subject->material, subject->shader, subject->shader_pass)) {
                return true;
            }
        }
    }
    return false;
}

static bool draws_meshes_in(const CirRenderConfig *config, CirSuggestion *layer)
{
    bool is_found = false;
    for (uint32_t i = 0; i < config->layer_configs.count; i++) {
        const CirLayerConfig *layers = &CIR_ITEMS(config->layer_configs)[i];
        for (uint32_t j = 0; j < layers->layers.count; j++) {
            const CirLayer *candidate = &CIR_ITEMS(layers->layers)[j];
            if (cir_layer_draws_meshes(candidate)) {
                is_found |= candidate->name.name == cir_name_hash(layer->typed);
                cir_suggestion_offer(layer, cir_name_text(candidate->name.name));
            }
        }
    }
    return is_found;
}

void cir_link_warn_if_undrawn(const CirLinkSubject *subject, CirDiagnostics *diagnostics)
{
    const CirShaderPass *first = NULL;
    CirSuggestion first_layer = {0};
    for (uint32_t i = 0; i < subject->shader->passes.count; i++) {
        const CirShaderPass *pass = &CIR_ITEMS(subject->shader->passes)[i];
        CirSuggestion layer = {.typed = cir_name_text(pass->layer.name)};
        if (!cir_material_uses_pass(subject->material, subject->shader, pass)) {
            continue;
        }
        if (draws_meshes_in(subject->graph->config, &layer)) {
            return;
        }
        if (first == NULL) {
            first = pass;
            first_layer = layer;
        }
    }

    if (first == NULL && subject->shader->passes.count > 0) {
        const CirShaderPass *pass = &CIR_ITEMS(subject->shader->passes)[0];
        cir_warn(diagnostics, CIR_ERROR_VALUE,
                 (CirPosition){cir_name_text(pass->path), pass->place},
                 "a material of %s is not drawn, because it meets the \"when\" of no pass",
                 cir_name_text(subject->material->shader));
    }

    // A config that draws no meshes at all means to show none.
    if (first != NULL && first_layer.nearest != NULL) {
        cir_warn(diagnostics, CIR_ERROR_UNKNOWN,
                 (CirPosition){cir_name_text(first->path), first->layer.place},
                 "materials that need this pass are not drawn, because %s has no layer \"%s\"%s",
                 subject->graph->path, first_layer.typed, cir_suggestion_hint(&first_layer));
    }
}

static bool fill_slot(CirLinker *linker, const CirProgramBinding *binding, CirLinkedSlot *slot)
{
    static const CirGpuSlotKind kinds[] = {
        [CIR_BINDING_UNIFORM_BLOCK] = CIR_GPU_SLOT_UNIFORM_BUFFER,
        [CIR_BINDING_STORAGE_BUFFER] = CIR_GPU_SLOT_STORAGE_BUFFER,
        [CIR_BINDING_SAMPLED_TEXTURE] = CIR_GPU_SLOT_TEXTURE,
        [CIR_BINDING_STORAGE_IMAGE] = CIR_GPU_SLOT_STORAGE_IMAGE,
    };
    *slot = (CirLinkedSlot){
        .kind = binding->dimension == CIR_BINDING_TEXELS ? CIR_GPU_SLOT_TEXEL_BUFFER
                                                         : kinds[binding->kind],
        .declaration = binding->declaration,
        .resource = CIR_LINK_NO_RESOURCE,
    };
    if (slot->kind == CIR_GPU_SLOT_UNIFORM_BUFFER) {
        return cir_link_block(linker, binding, slot);
    }

    const uint64_t identity[] = {binding->declaration.name, binding->instance, binding->kind,
                                 binding->dimension,        binding->is_array, binding->is_shadow};
    slot->signature = cir_hash(identity, sizeof identity);
    return cir_link_resource(linker, binding, slot);
}

// What both stages declare alike takes one slot.
uint32_t cir_link_add_slot(CirLinker *linker, const CirLinkedSlot *slot)
{
    CirLinkage *link = linker->link;
    uint32_t number = 0;
    while (number < link->slot_count && link->slots[number].signature != slot->signature) {
        number++;
    }
    if (number == CIR_GPU_MAX_SLOTS) {
        cir_linker_fail(linker, CIR_ERROR_LIMIT, &slot->declaration,
                        "\"%s\" is past the limit of %d textures and buffers in a pass",
                        cir_name_text(slot->declaration.name), CIR_GPU_MAX_SLOTS);
        return 0;
    }

    link->slots[number] = *slot;
    link->slot_count = CIR_MAX(link->slot_count, number + 1);
    link->pipeline.slots[number] = slot->kind;
    return number;
}

static void link_binding(CirLinker *linker, const CirProgramBinding *binding, uint32_t *code)
{
    CirLinkedSlot slot;
    if (!fill_slot(linker, binding, &slot)) {
        return;
    }
    if (slot.kind != CIR_GPU_SLOT_UNIFORM_BUFFER) {
        code[binding->binding_word] = cir_link_add_slot(linker, &slot);
        return;
    }

    const CirBlockPlace place = cir_link_place_block(linker, &slot);
    code[binding->binding_word] = place.slot;
    for (uint32_t i = 0; i < binding->members.count; i++) {
        code[CIR_ITEMS(binding->members)[i].offset_word] += place.offset;
    }
}

// Each stage was compiled alone, so its bindings are rewritten in a copy of its code.
static void link_stage(CirLinker *linker, const CirProgram *program, CirGpuShader *shader)
{
    uint32_t *code = cir_arena_copy(linker->arena, CIR_ITEMS(program->code), program->code.count);
    if (code == NULL) {
        cir_report_memory(linker->diagnostics);
        return;
    }

    linker->program = program;
    for (uint32_t i = 0; i < program->bindings.count; i++) {
        link_binding(linker, &CIR_ITEMS(program->bindings)[i], code);
    }
    cir_link_constants(linker, program, shader);

    const uint32_t word_count =
        cir_spirv_prune(linker->arena->heap, code, program->code.count / sizeof *code,
                        shader->constants, shader->constant_count);
    shader->code = code;
    shader->size = word_count * sizeof *code;
}

static bool check_stage(CirLinker *linker, const CirProgram *program, CirName name,
                        CirProgramStage stage)
{
    static const char *const extensions[] = {
        [CIR_PROGRAM_VERTEX] = ".vert",
        [CIR_PROGRAM_FRAGMENT] = ".frag",
        [CIR_PROGRAM_COMPUTE] = ".comp",
    };
    if (program != NULL && program->stage == stage) {
        return true;
    }
    return cir_graph_fail(linker->diagnostics, linker->graph, CIR_ERROR_TYPE, linker->pass->place,
                          "this pass needs a %s file, not \"%s\"", extensions[stage],
                          cir_name_text(name));
}

static CirGpuCull cull_of(const CirLinkSubject *subject)
{
    const CirShaderParameter *double_sided =
        cir_shader_find_parameter(subject->shader, cir_name_hash("double_sided"));
    const bool shows_back =
        double_sided != NULL && cir_material_value(subject->material, double_sided).x != 0;

    switch (subject->shader_pass->cull) {
    case CIR_SHADER_CULL_BACK:
        return shows_back ? CIR_GPU_CULL_NONE : CIR_GPU_CULL_BACK;
    case CIR_SHADER_CULL_FRONT:
        return CIR_GPU_CULL_FRONT;
    default:
        return CIR_GPU_CULL_NONE;
    }
}

static void link_graphics(CirLinker *linker,
                          const CirProgram *const programs[CIR_LINK_PROGRAM_COUNT])
{
    const CirProgram *vertex = programs[CIR_LINK_VERTEX];
    const CirProgram *fragment = programs[CIR_LINK_FRAGMENT];
    CirLinkage *link = linker->link;
    link_stage(linker, vertex, &link->pipeline.vertex);
    cir_link_attributes(linker, vertex);
    link->draws_points = vertex->writes_point_size;
    if (programs[CIR_LINK_CONTROL] != NULL) {
        link_stage(linker, programs[CIR_LINK_CONTROL], &link->pipeline.tessellation_control);
        link_stage(linker, programs[CIR_LINK_EVALUATION], &link->pipeline.tessellation_evaluation);
    }
    if (fragment != NULL) {
        link->may_leave_gaps = fragment->discards;
        link_stage(linker, fragment, &link->pipeline.fragment);
    }
    cir_link_varyings(linker, programs);
    cir_link_targets(linker, fragment);

    if (linker->subject->shader_pass != NULL) {
        link->cull = cull_of(linker->subject);
    }
}

const CirLinkage *cir_link(const CirLinkSubject *subject,
                           const CirProgram *const programs[CIR_LINK_PROGRAM_COUNT],
                           CirArena *arena, CirDiagnostics *diagnostics)
{
    size_t binding_count = 0;
    for (uint32_t i = 0; i < CIR_LINK_PROGRAM_COUNT; i++) {
        binding_count += programs[i] == NULL ? 0 : programs[i]->bindings.count;
    }

    CirLinkage *link = CIR_ARENA_NEW(arena, CirLinkage, 1);
    CirBlockPlace *blocks = CIR_ARENA_NEW(arena, CirBlockPlace, binding_count);
    if (link == NULL || blocks == NULL) {
        cir_report_memory(diagnostics);
        return NULL;
    }

    const CirGraph *graph = subject->graph;
    CirLinker linker = {subject, graph, graph->passes[subject->pass], arena, diagnostics,
                        link,    blocks};
    const uint32_t earlier_errors = diagnostics->error_count;
    CirName names[CIR_LINK_PROGRAM_COUNT];
    cir_link_program_names(subject, names);
    link->pipeline.name = cir_name_text(names[1] == 0 ? names[0] : names[1]);

    if (linker.pass->kind == CIR_PASS_COMPUTE) {
        if (check_stage(&linker, programs[0], names[0], CIR_PROGRAM_COMPUTE)) {
            link_stage(&linker, programs[0], &link->pipeline.compute);
            for (int axis = 0; axis < 3; axis++) {
                link->workgroup_size[axis] = CIR_MAX(programs[0]->workgroup_size[axis], 1);
            }
        }
    } else if (check_stage(&linker, programs[0], names[0], CIR_PROGRAM_VERTEX) &&
               (names[1] == 0 ||
                check_stage(&linker, programs[1], names[1], CIR_PROGRAM_FRAGMENT))) {
        link_graphics(&linker, programs);
    }
    return diagnostics->error_count == earlier_errors ? link : NULL;
}
