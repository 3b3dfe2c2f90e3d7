#include "anim/animator/match.h"

#include "asset/resource_name.h"
#include "base/name.h"
#include "cirrate/draw.h"
#include "world/state.h"

#include <string.h>

static CirPath path_of(CirName model)
{
    return cir_resource_name_path(cir_name_text(model));
}

bool cir_is_same_model(CirName first, CirName second)
{
    return first == second || strcmp(path_of(first).text, path_of(second).text) == 0;
}

// 0 if it has none.
static CirName model_of(CirContext *context, CirEntity entity)
{
    const CirMesh *mesh = cir_component_get(context, &cir_mesh_component, entity);
    return mesh == NULL ? 0 : mesh->model;
}

// A child that shows the puppet's model, or any if it has none, and has no animator of its own.
static CirEntity find_unposed_child(CirContext *context, const CirPuppet *puppet)
{
    const CirSpan children = cir_entity_children(context, puppet->entity);
    const CirEntity *items = cir_span_items(&children);
    for (uint32_t i = 0; i < children.count; i++) {
        const CirEntity child = items[i];
        const CirName model = model_of(context, child);
        if (model != 0 && (puppet->set == NULL || cir_is_same_model(model, puppet->set->model)) &&
            cir_component_get(context, &cir_animator_component, child) == NULL) {
            return child;
        }
    }
    return CIR_NO_ENTITY;
}

static void check_without_mesh(CirContext *context, const CirPuppet *puppet,
                               const CirAnimator *animator)
{
    CirError error;
    const CirEntity child = find_unposed_child(context, puppet);
    if (!cir_entity_is_null(child)) {
        cir_error_set(&error, CIR_ERROR_VALUE, CIR_NOWHERE,
                      "an animator poses only its own entity's mesh; move the parent's `animator` "
                      "to this child");
        cir_levels_fail_field(context, child, "mesh", "model", &error);
    } else if (animator->file == 0 && animator->clip != 0) {
        cir_error_set(&error, CIR_ERROR_VALUE, CIR_NOWHERE,
                      "there is no model to play it on; put the animator on the entity that has "
                      "the mesh");
        cir_levels_fail_field(context, puppet->entity, "animator", "clip", &error);
    }
}

void cir_puppet_check_mesh(CirContext *context, const CirPuppet *puppet,
                           const CirAnimator *animator)
{
    // A broken file has been reported already.
    if (puppet->set == NULL && puppet->file != 0) {
        return;
    }

    const CirName model = model_of(context, puppet->entity);
    if (model == 0) {
        check_without_mesh(context, puppet, animator);
    } else if (puppet->set != NULL && !cir_is_same_model(model, puppet->set->model)) {
        CirError error;
        cir_error_set(&error, CIR_ERROR_VALUE, CIR_NOWHERE,
                      "\"%s\" poses \"%s\", but the mesh is \"%s\"; make them the same model",
                      path_of(puppet->file).text, path_of(puppet->set->model).text,
                      path_of(model).text);
        cir_levels_fail_field(context, puppet->entity, "animator", "file", &error);
    }
}
