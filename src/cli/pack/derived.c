// What the engine asks for under names of its own making, such as `rock.glb?convex`.
#include "cli/pack/packing.h"

#include <string.h>

#include "anim/set.h"
#include "asset/model.h"
#include "asset/program.h"
#include "asset/shader.h"
#include "base/name.h"
#include "cirrate/physics.h"
#include "physics/cooked/data.h"
#include "render/graph/graph.h"
#include "script/cplus/native/resource.h"
#include "script/cplus/program.h"
#include "world/level.h"

// NULL unless the item's own block is of that type.
static const void *data_of(const CirPackItem *item, const CirResourceType *type)
{
    const CirBlock *block = item->has_blocks ? cir_block_file_find(&item->file, item->unit) : NULL;
    return block != NULL && block->type == cir_name_hash(type->name) ? block->data : NULL;
}

static CirName with_option(CirName unit, const char *option)
{
    const char *text = cir_name_text(unit);
    return cir_name(cir_path_format("%s%c%s", text, strchr(text, '?') ? ',' : '?', option).text);
}

// A script may give any model a collider or an animator.
static void derive_from_model(CirPacking *packing, CirPackItem *item)
{
    if (strstr(cir_name_text(item->unit), "?tracks") != NULL) {
        return;
    }

    cir_packing_want(packing, item, cir_cooked_name(CIR_SHAPE_CONVEX, item->unit),
                     &cir_cooked_resource, true);
    cir_packing_want(packing, item, cir_cooked_name(CIR_SHAPE_MESH, item->unit),
                     &cir_cooked_resource, true);
    cir_packing_want(packing, item, with_option(item->unit, "animation"), &cir_animation_resource,
                     true);
}

static void derive_from_level(CirPacking *packing, CirPackItem *item, const CirLevelData *level)
{
    const CirName tag = cir_name_hash(cir_collider_component.type->name);
    for (uint32_t i = 0; level != NULL && i < level->entities.count; i++) {
        const CirLevelEntity *entity = &CIR_ITEMS(level->entities)[i];
        const CirLevelComponent *found = cir_level_entity_component(entity, tag);
        const CirCollider *collider = found == NULL ? NULL : cir_span_items(&found->data.value);
        if (collider != NULL && collider->shape == CIR_SHAPE_HEIGHT_FIELD) {
            const CirName heights =
                cir_cooked_name(collider->shape, cir_cooked_source(collider, 0));
            cir_packing_want(packing, item, heights, &cir_cooked_resource, false);
        }

        // A recording compares the files that the entities came from.
        cir_packing_want(packing, item, entity->source_unit, NULL, true);
    }
}

static void check_native_code(const CirPacking *packing, const CirCplusLibrary *library)
{
    if (library != NULL && library->failure.span.count > 0) {
        cir_warn(packing->diagnostics, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                 "C+ will run on the interpreter, since no native code was built: %s",
                 cir_text(&library->failure));
    }
}

void cir_packing_derive(CirPacking *packing, CirPackItem *item)
{
    if (data_of(item, &cir_model_resource) != NULL) {
        derive_from_model(packing, item);
    }
    if (data_of(item, &cir_cplus_resource) != NULL && packing->desc.kind == CIR_PACK_BUNDLE) {
        cir_packing_want(packing, item, cir_cplus_library_name(item->unit),
                         &cir_cplus_library_resource, true);
    }

    derive_from_level(packing, item, data_of(item, &cir_level_resource));
    derive_from_level(packing, item, data_of(item, &cir_unit_resource));
    check_native_code(packing, data_of(item, &cir_cplus_library_resource));
}

// Guesses, since the build has linked those that the project's materials use.
static void want_passes(CirPacking *packing, const CirShader *shader, CirName layer)
{
    for (uint32_t i = 0; i < shader->passes.count; i++) {
        const CirShaderPass *pass = &CIR_ITEMS(shader->passes)[i];
        if (pass->layer.name != layer) {
            continue;
        }

        const CirName names[] = {pass->vertex, with_option(pass->vertex, "POSED"), pass->fragment,
                                 pass->control, pass->evaluation};
        for (uint32_t name = 0; name < CIR_COUNT(names); name++) {
            cir_packing_want(packing, NULL, names[name], &cir_program_resource, true);
        }
    }
}

static void want_layer(CirPacking *packing, CirName layer)
{
    for (uint32_t i = 0; i < packing->items.count; i++) {
        const CirPackItem *item = packing->items.items[i];
        for (uint32_t index = 0; item->has_blocks && index < item->file.blocks.count; index++) {
            const CirBlock *block = &item->file.blocks.items[index];
            if (block->type == cir_name_hash(cir_shader_resource.name)) {
                want_passes(packing, block->data, layer);
            }
        }
    }
}

static void want_graph(CirPacking *packing, const CirGraph *graph)
{
    for (uint32_t i = 0; graph != NULL && i < graph->pass_count; i++) {
        const CirGraphPass *pass = graph->passes[i];
        if (pass->kind == CIR_PASS_MESHES) {
            want_layer(packing, pass->name);
        } else if (cir_graph_pass_has_programs(pass)) {
            cir_packing_want(packing, NULL, pass->programs[0], &cir_program_resource, false);
            cir_packing_want(packing, NULL, pass->programs[1], &cir_program_resource, false);
        }
    }
}

void cir_packing_want_programs(CirPacking *packing)
{
    CirArena arena = {.heap = packing->heap};
    for (uint32_t i = 0; i < packing->items.count; i++) {
        const CirPackItem *item = packing->items.items[i];
        const CirGraphDesc desc = {&arena, packing->diagnostics, packing->assets.registry,
                                   cir_name_text(item->unit),
                                   data_of(item, &cir_render_config_resource)};

        for (uint32_t view = 0; desc.config != NULL && view < desc.config->viewports.count;
             view++) {
            want_graph(packing, cir_graph_build(&desc, &CIR_ITEMS(desc.config->viewports)[view]));
            cir_arena_reset(&arena);
        }
    }
    cir_arena_free(&arena);
}
