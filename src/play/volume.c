#include "play/volume.h"

#include "cirrate/character.h"
#include "cirrate/draw.h"
#include "physics/cooked.h"
#include "world/state.h"

const CirType cir_type_volume_shape = {CIR_ENUM("volume_shape", "box", "sphere", "convex")};

const CirComponentType *const cir_volume_components[] = {
    &cir_trigger_component, &cir_water_component, &cir_ladder_component, NULL};

CirVolumeForm cir_volume_form(const CirComponentType *type, const void *value)
{
    if (type == &cir_water_component) {
        return CIR_VOLUME_FORM((const CirWater *)value);
    }
    if (type == &cir_ladder_component) {
        return CIR_VOLUME_FORM((const CirLadder *)value);
    }
    return CIR_VOLUME_FORM((const CirTrigger *)value);
}

CirVolumeHull cir_volume_hull(CirContext *context, CirEntity entity, const CirVolumeForm *form)
{
    if (form->shape != CIR_VOLUME_CONVEX) {
        return (CirVolumeHull){0};
    }

    const CirMesh *mesh = cir_component_get(context, &cir_mesh_component, entity);
    const CirName model = form->model == 0 && mesh != NULL ? mesh->model : form->model;
    if (model == 0) {
        cir_call_fail(context, CIR_ERROR_VALUE,
                      "the convex volume \"%s\" has no model; give it a \"model\", or a mesh",
                      cir_entity_name(context, entity));
        return (CirVolumeHull){0};
    }

    CirShapeDesc desc = {.kind = CIR_SHAPE_CONVEX, .source = model};
    const CirCooked *cooked = cir_cooked_find(cir_physics_sync(context), &desc);
    return (CirVolumeHull){cooked, desc.version};
}

bool cir_volume_place(const CirVolumeForm *form, const CirCooked *hull, const CirAffine *matrix,
                      CirFigure *figure)
{
    if (form->shape == CIR_VOLUME_CONVEX && hull == NULL) {
        return false;
    }

    const uint32_t kinds[] = {CIR_SHAPE_BOX, CIR_SHAPE_SPHERE, CIR_SHAPE_CONVEX};
    const CirCollider collider = {
        .shape = kinds[form->shape], .size = form->size, .offset = form->offset};
    *figure = cir_figure_of_collider(&collider, hull, matrix);
    return true;
}

bool cir_volume_figure(CirContext *context, CirEntity entity, const CirVolumeForm *form,
                       CirFigure *figure)
{
    const CirAffine matrix = cir_transforms_matrix(&context->world->transforms, entity.index);
    return cir_volume_place(form, cir_volume_hull(context, entity, form).cooked, &matrix, figure);
}

bool cir_volume_is_near(const CirFigure *figure, const CirConvex *shape, float margin)
{
    const CirConvex volume = cir_figure_convex(figure);
    const CirPoint guess = cir_point_sub(shape->basis.origin, volume.basis.origin);
    const double gap = cir_cores_touch(shape, &volume, guess).gap - shape->radius - volume.radius;
    return gap <= margin + CIR_VOLUME_TOUCHING;
}

bool cir_volume_is_near_point(const CirFigure *figure, CirVec3 point, float margin)
{
    const CirConvex dot = {.kind = CIR_CORE_BOX, .basis = {.origin = cir_point(point)}};
    return cir_volume_is_near(figure, &dot, margin);
}
