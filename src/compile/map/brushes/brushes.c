#include "compile/map/brushes/brushes.h"

#include "compile/map/brushes/csg.h"
#include "compile/map/brushes/mesh.h"

#define NOT_SOLIDS (CIR_CONTENTS_AREA_PORTAL | CIR_CONTENTS_ORIGIN | CIR_CONTENTS_HINT)

static void find_origin(const CirPolyhedra *all, CirMapModel *model)
{
    CirExtent extent = CIR_EXTENT_EMPTY;
    for (uint32_t i = 0; i < all->shapes.count; i++) {
        if ((all->shapes.items[i].brush->contents & CIR_CONTENTS_ORIGIN) != 0) {
            extent = cir_extent_join(extent, all->shapes.items[i].extent);
        }
    }

    if (!cir_extent_is_empty(extent)) {
        model->origin = cir_point_round(cir_extent_middle(extent));
        model->has_origin = true;
    }
}

static bool add_solids(CirArena *arena, const CirPolyhedra *all, CirMapModel *model)
{
    model->solids = CIR_ARENA_NEW(arena, CirMapSolid, all->shapes.count);
    if (model->solids == NULL) {
        return false;
    }

    for (uint32_t i = 0; i < all->shapes.count; i++) {
        const CirPolyhedron *shape = &all->shapes.items[i];
        if ((shape->brush->contents & NOT_SOLIDS) != 0) {
            continue;
        }

        CirMapPlane *planes = CIR_ARENA_NEW(arena, CirMapPlane, shape->face_count);
        if (planes == NULL) {
            return false;
        }
        for (uint32_t j = 0; j < shape->face_count; j++) {
            planes[j] = shape->faces[j].plane;
        }
        model->solids[model->solid_count++] =
            (CirMapSolid){planes, shape->face_count, shape->brush->contents};
    }
    return true;
}

// Gives a surface for each patch, or NULL after reporting why not.
static CirMapSurface *tessellate_patches(CirMapImport *map, const CirMapBrushSet *set)
{
    CirMapSurface *surfaces = CIR_ARENA_NEW(map->job->arena, CirMapSurface, set->patch_count);
    if (surfaces == NULL) {
        cir_report_memory(map->job->diagnostics);
        return NULL;
    }

    for (uint32_t i = 0; i < set->patch_count; i++) {
        CirMapSurface *surface = &surfaces[i];
        if (!cir_map_tessellate_patch(map, &set->patches[i], surface)) {
            return NULL;
        }

        surface->is_solid = (map->materials[surface->material].contents & CIR_CONTENTS_SOLID) != 0;
        for (uint32_t j = 0; j < surface->vertex_count; j++) {
            surface->vertices[j].color = (CirVec4){{1, 1, 1, 1}};
        }
    }
    return surfaces;
}

static bool build_model(CirWorkspace *work, CirMapImport *map, const CirMapBrushSet *set,
                        const CirMapSurface *patches, CirMapModel *model)
{
    CirPolyhedra all = {0};
    if (!cir_polyhedra_of_brushes(work, map->job, set, &all) ||
        !add_solids(map->job->arena, &all, model)) {
        return false;
    }
    find_origin(&all, model);

    const CirCsgRules rules = cir_csg_drawn_rules(map);
    const CirFaceList faces = cir_csg_faces(work, &all, &rules);
    CirFaceMesh mesh;
    model->surfaces = CIR_ARENA_NEW(map->job->arena, CirMapSurface, faces.count + set->patch_count);
    if (model->surfaces == NULL || !cir_face_mesh_build(work, &faces, &mesh) ||
        !cir_face_mesh_surfaces(work, map->job, &mesh, model->surfaces)) {
        return false;
    }

    for (uint32_t i = 0; i < faces.count + set->patch_count; i++) {
        const CirMapSurface surface =
            i < faces.count ? model->surfaces[i] : patches[i - faces.count];
        if (surface.index_count > 0) {
            model->surfaces[model->surface_count++] = surface;
        }
    }
    return true;
}

bool cir_map_build_brushes(CirMapImport *map, const CirMapBrushSet *sets)
{
    for (uint32_t i = 0; i < map->model_count; i++) {
        const CirMapSurface *patches = tessellate_patches(map, &sets[i]);
        if (patches == NULL) {
            return false;
        }

        CirWorkspace work = cir_work_begin(map->job);
        work.failed = !build_model(&work, map, &sets[i], patches, &map->models[i]);
        if (!cir_work_end(&work, map->job)) {
            return false;
        }
    }

    map->leaves = CIR_ARENA_NEW(map->job->arena, CirBspLeaf, 1);
    if (map->leaves == NULL) {
        return cir_report_memory(map->job->diagnostics);
    }
    map->leaves[0] = (CirBspLeaf){.cluster = CIR_BSP_NONE, .area = CIR_BSP_NONE};
    map->leaf_count = 1;
    return true;
}
