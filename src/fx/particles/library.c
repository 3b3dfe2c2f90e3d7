#include "fx/particles/library.h"

#include "asset/triangles.h"
#include "base/math.h"

#include <cglm/struct.h>

static CirLoadedEffect *find_or_add(CirEffectLibrary *library, CirName name)
{
    for (uint32_t i = 0; i < library->effects.count; i++) {
        if (library->effects.items[i]->name == name) {
            return library->effects.items[i];
        }
    }

    CirLoadedEffect *effect = cir_heap_allocate(library->heap, sizeof *effect);
    CirLoadedEffect **place =
        effect == NULL ? NULL : CIR_ARRAY_PUSH(library->heap, library->effects);
    if (place == NULL) {
        cir_heap_free(library->heap, effect);
        return NULL;
    }
    effect->name = name;
    *place = effect;
    return effect;
}

CirLoadedEffect *cir_library_acquire(CirEffectLibrary *library, CirName name)
{
    CirLoadedEffect *effect = find_or_add(library, name);
    if (effect != NULL && effect->user_count++ == 0) {
        effect->resource = cir_assets_acquire(library->assets, &cir_effect_resource, name);
    }
    return effect;
}

void cir_library_release(CirEffectLibrary *library, CirLoadedEffect *effect)
{
    if (--effect->user_count == 0) {
        cir_assets_release(library->assets, effect->resource);
        effect->resource = NULL;
        effect->file = NULL;
    }
}

// Leaves out those with no area. `area` is that of the model's triangles so far.
static void add_triangles(CirHeap *heap, CirLoadedEffect *effect, const CirModel *model,
                          const CirModelPart *part, double *area)
{
    const CirPrimitive *primitive = &CIR_ITEMS(model->primitives)[part->primitive];
    const uint32_t count =
        primitive->mode == CIR_PRIMITIVE_TRIANGLES ? primitive->index_count / 3 : 0;
    if (!CIR_ARRAY_RESERVE(heap, effect->triangles, (size_t)effect->triangles.count + count)) {
        return;
    }

    const bool is_mirrored = cir_affine_determinant(&part->transform) < 0;
    for (uint32_t i = 0; i < count; i++) {
        CirVec3 corners[3];
        cir_primitive_triangle(model, primitive, 3 * i, corners);
        const CirVec3 first = cir_affine_point(&part->transform, corners[0]);
        const CirVec3 second = cir_affine_point(&part->transform, corners[is_mirrored ? 2 : 1]);
        const CirVec3 third = cir_affine_point(&part->transform, corners[is_mirrored ? 1 : 2]);
        const float own_area = glms_vec3_norm(
            glms_vec3_cross(glms_vec3_sub(second, first), glms_vec3_sub(third, first)));
        if (isnormal(own_area)) {
            *area += own_area;
            effect->triangles.items[effect->triangles.count++] =
                (CirSurfaceTriangle){{first, second, third}, *area};
        }
    }
}

static CirSurface add_surface(CirEffectLibrary *library, CirLoadedEffect *effect,
                              const CirMeshController *controller)
{
    const CirModel *model =
        cir_assets_data(library->assets, &cir_model_resource, controller->model);
    const uint32_t first = effect->triangles.count;
    double area = 0;
    for (uint32_t i = 0; model != NULL && i < model->parts.count; i++) {
        add_triangles(library->heap, effect, model, &CIR_ITEMS(model->parts)[i], &area);
    }
    return (CirSurface){first, effect->triangles.count - first};
}

static void prepare(CirEffectLibrary *library, CirLoadedEffect *effect)
{
    effect->checksum = cir_resource_checksum(effect->resource);
    effect->longest_life = cir_effect_longest_life(effect->file);
    effect->system_count = effect->file->systems.count;
    effect->triangles.count = 0;

    for (uint32_t i = 0; i < effect->system_count; i++) {
        CirLoadedSystem *system = &effect->systems[i];
        system->values = cir_effect_system(effect->file, i);
        system->shape = cir_system_shape(system->values);
        cir_stack_read(&system->stack, system->values);
        system->collide = cir_stack_find(&system->stack, CIR_CONTROLLER_COLLIDE);

        for (uint32_t j = 0; j < system->stack.count; j++) {
            const CirController *controller = &system->stack.items[j];
            if (controller->kind == CIR_CONTROLLER_MESH) {
                system->surfaces[j] = add_surface(library, effect, controller->values);
            } else if (controller->kind == CIR_CONTROLLER_VELOCITY) {
                const CirVelocityController *velocity = controller->values;
                system->spread_cosines[j] = cosf(velocity->spread * CIR_DEGREES);
            }
        }
    }
}

void cir_library_refresh(CirEffectLibrary *library)
{
    for (uint32_t i = 0; i < library->effects.count; i++) {
        CirLoadedEffect *effect = library->effects.items[i];
        const CirEffectFile *file = cir_resource_data(effect->resource);

        // Any edit may have been to a model that it names.
        const uint64_t reload_count = cir_assets_reload_count(library->assets);
        const bool has_changed = file != effect->file || reload_count != effect->reload_count;
        effect->file = file;
        effect->reload_count = reload_count;
        if (has_changed && file != NULL) {
            prepare(library, effect);
        }
    }
}

void cir_library_free(CirEffectLibrary *library)
{
    for (uint32_t i = 0; i < library->effects.count; i++) {
        CirLoadedEffect *effect = library->effects.items[i];
        cir_assets_release(library->assets, effect->resource);
        CIR_ARRAY_FREE(library->heap, effect->triangles);
        cir_heap_free(library->heap, effect);
    }
    CIR_ARRAY_FREE(library->heap, library->effects);
}
