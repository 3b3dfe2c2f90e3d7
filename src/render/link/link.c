#include "render/link/linker.h"

#include "base/name.h"

void cir_link_program_names(const CirLinkSubject *subject, CirName names[2])
{
    const CirGraphPass *pass = subject->graph->passes[subject->pass];
    const CirShaderPass *shader_pass = subject->shader_pass;
    names[0] = shader_pass == NULL ? pass->programs[0] : shader_pass->vertex;
    names[1] = shader_pass == NULL ? pass->programs[1] : shader_pass->fragment;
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

static bool fill_slot(CirLinker *linker, const CirProgramBinding *binding, CirLinkedSlot *slot)
{
    static const CirGpuSlotKind kinds[] = {
        [CIR_BINDING_UNIFORM_BLOCK] = CIR_GPU_SLOT_UNIFORM_BUFFER,
        [CIR_BINDING_STORAGE_BUFFER] = CIR_GPU_SLOT_STORAGE_BUFFER,
        [CIR_BINDING_SAMPLED_TEXTURE] = CIR_GPU_SLOT_TEXTURE,
        [CIR_BINDING_STORAGE_IMAGE] = CIR_GPU_SLOT_STORAGE_IMAGE,
    };
    *slot = (CirLinkedSlot){
        .kind = kinds[binding->kind],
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

// Gives the slot's number. What both stages declare alike takes one slot.
static uint32_t add_slot(CirLinker *linker, const CirProgramBinding *binding)
{
    CirLink *link = linker->link;
    CirLinkedSlot slot;
    if (!fill_slot(linker, binding, &slot)) {
        return 0;
    }

    uint32_t number = 0;
    while (number < link->slot_count && link->slots[number].signature != slot.signature) {
        number++;
    }
    if (number == CIR_GPU_MAX_SLOTS) {
        cir_linker_fail(linker, CIR_ERROR_LIMIT, &binding->declaration,
                        "\"%s\" is past the limit of %d textures and buffers in a pass",
                        cir_name_text(binding->declaration.name), CIR_GPU_MAX_SLOTS);
        return 0;
    }

    link->slots[number] = slot;
    link->slot_count = CIR_MAX(link->slot_count, number + 1);
    link->pipeline.slots[number] = slot.kind;
    return number;
}

// Each stage was compiled alone, so its binding numbers are rewritten in a copy of its code.
static void link_stage(CirLinker *linker, const CirProgram *program, CirGpuShader *shader)
{
    uint32_t *code = cir_arena_copy(linker->arena, CIR_ITEMS(program->code), program->code.count);
    if (code == NULL) {
        cir_report_memory(linker->diagnostics);
        return;
    }

    for (uint32_t i = 0; i < program->bindings.count; i++) {
        const CirProgramBinding *binding = &CIR_ITEMS(program->bindings)[i];
        code[binding->binding_word] = add_slot(linker, binding);
    }
    shader->code = code;
    shader->size = program->code.count;
    cir_link_constants(linker, program, shader);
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

static void link_graphics(CirLinker *linker, const CirProgram *vertex, const CirProgram *fragment)
{
    CirLink *link = linker->link;
    link_stage(linker, vertex, &link->pipeline.vertex);
    cir_link_attributes(linker, vertex);
    link->draws_points = vertex->writes_point_size;
    if (fragment != NULL) {
        link->may_leave_gaps = fragment->discards;
        link_stage(linker, fragment, &link->pipeline.fragment);
        cir_link_varyings(linker, vertex, fragment);
    }
    cir_link_targets(linker, fragment);

    if (linker->subject->shader_pass != NULL) {
        link->cull = cull_of(linker->subject);
    }
}

const CirLink *cir_link(const CirLinkSubject *subject, const CirProgram *const programs[2],
                        CirArena *arena, CirDiagnostics *diagnostics)
{
    CirLink *link = CIR_ARENA_NEW(arena, CirLink, 1);
    if (link == NULL) {
        cir_report_memory(diagnostics);
        return NULL;
    }

    const CirGraph *graph = subject->graph;
    CirLinker linker = {subject, graph, graph->passes[subject->pass], arena, diagnostics, link};
    const uint32_t earlier_errors = diagnostics->error_count;
    CirName names[2];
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
               ((programs[1] == NULL && subject->shader_pass != NULL) ||
                check_stage(&linker, programs[1], names[1], CIR_PROGRAM_FRAGMENT))) {
        link_graphics(&linker, programs[0], programs[1]);
    }
    return diagnostics->error_count == earlier_errors ? link : NULL;
}
