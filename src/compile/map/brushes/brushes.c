#include "compile/map/brushes/brushes.h"

#include "compile/map/brushes/csg.h"
#include "compile/map/brushes/division.h"
#include "compile/map/brushes/mesh.h"

#define NOT_SOLIDS (CIR_CONTENTS_AREA_PORTAL | CIR_CONTENTS_ORIGIN | CIR_CONTENTS_HINT)

// One model on its way.
typedef struct Builder {
    CirWorkspace *work;
    CirMapImport *map;
    const CirMapBrushSet *set;
    const CirMapSurface *patches;
    CirMapModel *model;
    CirDivision division; // Only the world is divided.
} Builder;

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

static CirExtent patches_extent(const Builder *builder)
{
    CirExtent extent = CIR_EXTENT_EMPTY;
    for (uint32_t i = 0; i < builder->set->patch_count; i++) {
        const CirMapSurface *patch = &builder->patches[i];
        for (uint32_t j = 0; j < patch->vertex_count; j++) {
            extent = cir_extent_add(extent, cir_point(patch->vertices[j].position));
        }
    }
    return extent;
}

static void add_surface(Builder *builder, CirMapSurface surface, const CirIndexList *leaves)
{
    CirMapModel *model = builder->model;
    if (surface.index_count > 0) {
        cir_division_mark(builder->work, &builder->division, leaves, model->surface_count);
        model->surfaces[model->surface_count++] = surface;
    }
}

static bool add_faces(Builder *builder, const CirPolyhedra *all)
{
    CirWorkspace *work = builder->work;
    CirCompileJob *job = builder->map->job;
    const CirCsgRules rules = cir_csg_drawn_rules(builder->map);
    CirFaceList faces = cir_csg_faces(work, all, &rules);
    CirIndexList *leaves = cir_division_place_faces(work, &builder->division, &faces);

    CirFaceMesh mesh;
    CirMapSurface *surfaces =
        CIR_ARENA_NEW(job->arena, CirMapSurface, faces.count + builder->set->patch_count);
    if (leaves == NULL || surfaces == NULL || !cir_face_mesh_build(work, &faces, &mesh) ||
        !cir_face_mesh_surfaces(work, job, &mesh, surfaces)) {
        return false;
    }

    // A face is only ever merged into a later one.
    builder->model->surfaces = surfaces;
    for (uint32_t i = 0; i < faces.count; i++) {
        for (uint32_t j = 0; mesh.merged_into[i] != i && j < leaves[i].count; j++) {
            CIR_WORK_ADD(work, leaves[mesh.merged_into[i]], leaves[i].items[j]);
        }
        add_surface(builder, surfaces[i], &leaves[i]);
    }
    return true;
}

static void add_patches(Builder *builder)
{
    for (uint32_t i = 0; i < builder->set->patch_count; i++) {
        const CirMapSurface *patch = &builder->patches[i];
        const CirIndexList leaves =
            cir_division_place_surface(builder->work, &builder->division, patch);
        if (!builder->division.is_filled || leaves.count > 0) {
            add_surface(builder, *patch, &leaves);
        }
    }
}

// False if memory ran out.
static bool build_model(Builder *builder)
{
    CirWorkspace *work = builder->work;
    CirMapImport *map = builder->map;
    CirPolyhedra all = {0};
    if (!cir_polyhedra_of_brushes(work, map->job, builder->set, &all) ||
        !add_solids(map->job->arena, &all, builder->model)) {
        return false;
    }

    const bool is_world = builder->model == &map->models[0];
    if (is_world &&
        !cir_division_build(work, map, &all, patches_extent(builder), &builder->division)) {
        return false;
    }

    if (!add_faces(builder, &all)) {
        return false;
    }
    add_patches(builder);

    if (!is_world) {
        find_origin(&all, builder->model);
        return !work->failed;
    }
    cir_tree_find_areas(work, map, &all, &builder->division.tree);
    return cir_tree_export(work, map, &builder->division.tree);
}

bool cir_map_build_brushes(CirMapImport *map, const CirMapBrushSet *sets)
{
    for (uint32_t i = 0; i < map->model_count; i++) {
        const CirMapSurface *patches = tessellate_patches(map, &sets[i]);
        if (patches == NULL) {
            return false;
        }

        CirWorkspace work = cir_work_begin(map->job);
        Builder builder = {&work, map, &sets[i], patches, &map->models[i]};
        work.failed = !build_model(&builder);
        if (!cir_work_end(&work, map->job)) {
            return false;
        }
    }
    return true;
}
