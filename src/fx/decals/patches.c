// Keeps each patch's triangles up to date with its receiver's model.
#include "fx/decals/decals.h"

#include "asset/assets.h"
#include "asset/material.h"
#include "base/name.h"
#include "world/state.h"

#include <string.h>

enum {
    // Of all that a game has added. Past it the oldest give way, as they do past the budget.
    MOST_MARK_VERTICES = 1 << 17,

    // Vertices of patches that have gone are left where they are until there are this many.
    LEAST_WASTE = 4096,
};

const CirMesh *cir_patch_mesh(CirContext *context, const CirPatch *patch)
{
    return cir_entities_contain(&context->world->entities, patch->receiver)
               ? cir_component_get(context, &cir_mesh_component, patch->receiver)
               : NULL;
}

// 0 if the material has not loaded.
static float parameter_of(const CirAssets *assets, CirName name, const char *parameter)
{
    const CirMaterial *material = cir_assets_data(assets, &cir_material_resource, name);
    const CirShader *shader =
        material == NULL ? NULL : cir_assets_data(assets, &cir_shader_resource, material->shader);
    return shader == NULL ? 0 : cir_material_number(material, shader, cir_name_hash(parameter));
}

static bool is_first_warning(CirDecals *decals, CirName subject)
{
    return cir_map_find(&decals->warned, subject) == NULL &&
           cir_map_put(&decals->warned, subject, (CirMapValue){0});
}

static void check_material(CirContext *context, CirDecals *decals, CirName name)
{
    const bool is_loaded = cir_assets_data(context->assets, &cir_material_resource, name) != NULL;
    if (is_loaded && parameter_of(context->assets, name, "decal") == 0 &&
        is_first_warning(decals, name)) {
        cir_warn(context->diagnostics, CIR_ERROR_VALUE, CIR_IN_FILE(cir_name_text(name)),
                 "a decal with this material would flicker against its surface; add `decal = true` "
                 "and `alpha = \"blend\"`");
    }
}

// A map's model has its sky and its liquids too. And what bends would leave a decal behind.
static bool takes_decals(const CirAssets *assets, const CirMesh *mesh, const CirModel *model,
                         const CirModelPart *part)
{
    const CirPrimitive *primitive = &CIR_ITEMS(model->primitives)[part->primitive];
    const CirName own = CIR_ITEMS(model->materials)[primitive->material].resource;
    const CirName material = mesh->material != 0 ? mesh->material : own;
    return model->skins.count == 0 && parameter_of(assets, material, "sky") == 0 &&
           parameter_of(assets, material, "warp") == 0;
}

static bool cut_patch(CirContext *context, CirDecals *decals, CirPatch *patch, const CirMesh *mesh,
                      const CirModel *model)
{
    CirDecalCut cut = {
        .heap = context->heap,
        .decal = &patch->decal,
        .model = model,
        .checksum = cir_resource_checksum(cir_assets_find(context->assets, mesh->model)),
        .blocks = &decals->blocks,
        .to_decal = patch->to_decal,
        .vertices = &decals->vertices,
    };
    patch->first_vertex = decals->vertices.count;

    bool has_room = true;
    for (uint32_t i = 0; has_room && i < model->parts.count; i++) {
        const CirModelPart *part = &CIR_ITEMS(model->parts)[i];
        if (cir_decal_may_reach_part(&cut, part) &&
            takes_decals(context->assets, mesh, model, part)) {
            has_room = cir_decal_cut_part(&cut, part);
        }
    }
    patch->vertex_count = decals->vertices.count - patch->first_vertex;

    if (cut.is_too_fine && is_first_warning(decals, mesh->model)) {
        cir_warn(context->diagnostics, CIR_ERROR_LIMIT, CIR_IN_FILE(cir_name_text(mesh->model)),
                 "a decal covers more than %d triangles of this model, so some of it is left out; "
                 "make the decal smaller",
                 CIR_DECAL_MAX_TRIANGLES);
    }
    return has_room;
}

static bool refresh(CirContext *context, CirDecals *decals, CirPatch *patch)
{
    const CirMesh *mesh = cir_patch_mesh(context, patch);
    const CirModel *model =
        mesh == NULL ? NULL : cir_assets_data(context->assets, &cir_model_resource, mesh->model);
    if (model == NULL) {
        patch->model = 0;
        patch->vertex_count = 0;
        return true;
    }

    const uint32_t version = cir_resource_version(cir_assets_find(context->assets, mesh->model));
    const uint64_t source_hash = mesh->material + version;
    if (patch->model == mesh->model && patch->source_hash == source_hash) {
        return true;
    }

    patch->model = mesh->model;
    patch->source_hash = source_hash;
    return cut_patch(context, decals, patch, mesh, model);
}

static void move_vertices(CirDecals *decals, const CirPatches *patches)
{
    CirDecalVertices *kept = &decals->spare_vertices;
    for (uint32_t i = 0; i < patches->count; i++) {
        CirPatch *patch = &patches->items[i];
        if (patch->vertex_count > 0) {
            memcpy(&kept->items[kept->count], &decals->vertices.items[patch->first_vertex],
                   patch->vertex_count * sizeof *kept->items);
        }
        patch->first_vertex = kept->count;
        kept->count += patch->vertex_count;
    }
}

static bool close_gaps(CirHeap *heap, CirDecals *decals, size_t used_count)
{
    if (decals->vertices.count < 2 * used_count + LEAST_WASTE) {
        return true;
    }
    if (!CIR_ARRAY_RESERVE(heap, decals->spare_vertices, decals->vertices.capacity)) {
        return false;
    }

    decals->spare_vertices.count = 0;
    move_vertices(decals, &decals->placed);
    move_vertices(decals, &decals->marks);

    const CirDecalVertices kept = decals->spare_vertices;
    decals->spare_vertices = decals->vertices;
    decals->vertices = kept;
    return true;
}

// A material may load after its decal is cut, so each frame looks, once for each run of them.
static void check_materials(CirContext *context, CirDecals *decals, const CirPatches *patches)
{
    CirName last = 0;
    for (uint32_t i = 0; i < patches->count; i++) {
        const CirName material = patches->items[i].decal.material;
        if (material != last) {
            check_material(context, decals, material);
        }
        last = material;
    }
}

bool cir_patches_cut(CirContext *context, CirDecals *decals)
{
    check_materials(context, decals, &decals->placed);
    check_materials(context, decals, &decals->marks);

    size_t used_count = 0;
    for (uint32_t i = decals->marks.count; i-- > 0;) {
        CirPatch *patch = &decals->marks.items[i];
        if (!refresh(context, decals, patch)) {
            return false;
        }
        used_count += patch->vertex_count;

        // The newest stays, however large, or it would take all the others and show nothing.
        const uint64_t newest = decals->marks.items[decals->marks.count - 1].serial;
        if (used_count > MOST_MARK_VERTICES && patch->serial != newest) {
            cir_marks_drop_through(decals, i);
            break;
        }
    }

    for (uint32_t i = 0; i < decals->placed.count; i++) {
        if (!refresh(context, decals, &decals->placed.items[i])) {
            return false;
        }
        used_count += decals->placed.items[i].vertex_count;
    }
    return close_gaps(context->heap, decals, used_count);
}
