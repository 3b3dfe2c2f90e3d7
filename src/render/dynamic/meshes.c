#include "render/dynamic/meshes.h"

#include "base/context.h"
#include "base/math.h"
#include "base/name.h"
#include "cirrate/api_table.h"
#include "draw/dynamic_mesh.h"
#include "render/dynamic/geometry.h"
#include "render/views.h"

#define DEFAULT_MATERIAL "core/materials/default.material"

// The model points at the members after it. Its geometry is only on the device.
typedef struct Mesh {
    CirModel model;
    CirPrimitive primitive;
    CirModelPart part;
    CirModelMaterial material;
} Mesh;

void cir_dynamic_meshes_init(CirDynamicMeshes *meshes, CirDevice *device)
{
    *meshes = (CirDynamicMeshes){device, {.heap = device->heap}, {.heap = device->heap}};
}

static void remove_mesh(CirDynamicMeshes *meshes, CirName name)
{
    cir_device_reclaim(meshes->device);
    cir_device_set_model(meshes->device, cir_dynamic_mesh_model(name), NULL);
    cir_heap_free(meshes->device->heap, cir_map_pointer(&meshes->by_name, name));
    cir_map_remove(&meshes->by_name, name);
}

void cir_dynamic_meshes_free(CirDynamicMeshes *meshes)
{
    // Removing an entry may move another into its slot.
    for (uint32_t i = 0; i < meshes->by_name.capacity; i++) {
        while (meshes->by_name.slots[i].key != 0) {
            remove_mesh(meshes, meshes->by_name.slots[i].key);
        }
    }

    cir_assets_release(meshes->device->assets, meshes->default_material);
    cir_map_free(&meshes->by_name);
    cir_arena_free(&meshes->scratch);
}

static Mesh *find_or_add(CirDynamicMeshes *meshes, CirName name)
{
    CirHeap *heap = meshes->device->heap;
    Mesh *mesh = cir_map_pointer(&meshes->by_name, name);
    if (mesh != NULL) {
        return mesh;
    }

    mesh = cir_heap_allocate(heap, sizeof *mesh);
    if (mesh == NULL || !cir_map_put(&meshes->by_name, name, (CirMapValue){.pointer = mesh})) {
        cir_heap_free(heap, mesh);
        return NULL;
    }
    return mesh;
}

static void upload(CirDynamicMeshes *meshes, CirName name, Mesh *mesh, const CirGeometry *geometry)
{
    CirDevice *device = meshes->device;
    cir_device_reclaim(device);

    *mesh = (Mesh){
        .model = {.bounds = geometry->primitive.bounds},
        .primitive = geometry->primitive,
        .part = {.transform = CIR_AFFINE_IDENTITY},
        .material = {.resource = cir_name(DEFAULT_MATERIAL)},
    };
    CIR_SET_ITEMS(mesh->model.primitives, &mesh->primitive, 1);
    CIR_SET_ITEMS(mesh->model.parts, &mesh->part, 1);
    CIR_SET_ITEMS(mesh->model.materials, &mesh->material, 1);

    CIR_SET_ITEMS(mesh->model.geometry, geometry->bytes, geometry->size);
    cir_device_set_model(device, cir_dynamic_mesh_model(name),
                         geometry->size == 0 ? NULL : &mesh->model);
    CIR_SET_ITEMS(mesh->model.geometry, NULL, 0);

    if (meshes->default_material == NULL) {
        meshes->default_material =
            cir_assets_acquire(device->assets, &cir_material_resource, mesh->material.resource);
    }
}

static bool set_mesh(CirDynamicMeshes *meshes, const char *text, const CirDynamicMeshDesc *desc,
                     CirError *error)
{
    const CirName name = cir_name_hash(text);
    if (name == 0) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE, "\"name\" may not be empty");
    }

    CirGeometry geometry;
    if (!cir_geometry_build(&meshes->scratch, desc, &geometry, error)) {
        return false;
    }

    Mesh *mesh = find_or_add(meshes, name);
    if (mesh == NULL) {
        return cir_fail_memory(error);
    }
    if (meshes->device->gpu != NULL) {
        upload(meshes, name, mesh, &geometry);
    }
    return true;
}

// NULL where no engine runs the context, and so nothing could be seen.
static CirDynamicMeshes *meshes_of(const CirContext *context)
{
    return context->views == NULL ? NULL : context->views->dynamic_meshes;
}

static void finish_call(CirContext *context, bool succeeded, const CirError *error)
{
    cir_arena_reset(&meshes_of(context)->scratch);
    if (!succeeded) {
        cir_call_fail(context, error->code, "%s", error->message);
    }
}

void cir_dynamic_mesh_set_arrays(CirContext *context, const char *name,
                                 const CirDynamicMeshDesc *desc)
{
    CirError error;
    const bool hides_failure = cir_call_begin_effect(context);
    if (cir_call_is_allowed(context, CIR_ACCESS_EFFECT, "dynamic_mesh.set") &&
        cir_call_check_text(context, "name", name) && meshes_of(context) != NULL) {
        finish_call(context, set_mesh(meshes_of(context), name, desc, &error), &error);
    }
    if (hides_failure) {
        cir_call_end_effect(context, "dynamic_mesh.set");
    }
}

static void dynamic_mesh_set(CirContext *context, const char *name, const CirNode *geometry)
{
    CirDynamicMeshes *meshes = meshes_of(context);
    if (meshes == NULL) {
        return;
    }

    CirError error;
    CirDynamicMeshDesc desc;
    const bool is_set = cir_geometry_read_tree(&meshes->scratch, geometry, &desc, &error) &&
                        set_mesh(meshes, name, &desc, &error);
    finish_call(context, is_set, &error);
}

static bool dynamic_mesh_exists(CirContext *context, const char *name)
{
    const CirDynamicMeshes *meshes = meshes_of(context);
    return meshes != NULL && cir_map_pointer(&meshes->by_name, cir_name_hash(name)) != NULL;
}

static void dynamic_mesh_remove(CirContext *context, const char *name)
{
    if (dynamic_mesh_exists(context, name)) {
        remove_mesh(meshes_of(context), cir_name_hash(name));
    }
}

CIR_API_DEFINE(cir_dynamic_mesh_api, CIR_DYNAMIC_MESH_API);
