// play/volume.h: the shape that a trigger, water or a ladder fills.
#pragma once

#include "asset/model.h"
#include "cirrate/trigger.h"
#include "physics/cooked/data.h"
#include "physics/geometry/figure.h"

// Shapes that are this near, in metres, touch.
#define CIR_VOLUME_TOUCHING 1e-5

// The fields that those components have in common.
typedef struct CirVolumeForm {
    CirName model;  // Or the cooked hull.
    uint32_t shape; // CirVolumeShape
    CirVec3 size;
    CirVec3 offset;
} CirVolumeForm;

#define CIR_VOLUME_FORM(component)                                                                 \
    ((CirVolumeForm){(component)->cooked != 0 ? (component)->cooked : (component)->model,          \
                     (component)->shape, (component)->size, (component)->offset})

extern const CirType cir_type_volume_shape;

// clang-format off
#define CIR_VOLUME_FIELDS(Struct)                                                                  \
    {CIR_FIELD(Struct, shape, &cir_type_volume_shape),                                             \
     .doc = "A convex one is the hull of a model."},                                               \
    {CIR_FIELD(Struct, size, &cir_type_scale), .min = 1e-4, .max = 1e6,                            \
     .doc = "The box that the shape fills, before the entity's scale; or one number for all."},    \
    {CIR_FIELD(Struct, offset, &cir_type_vec3), .min = -1e6, .max = 1e6,                           \
     .doc = "Where the shape is in the entity's space."},                                          \
    {CIR_FIELD(Struct, model, CIR_RESOURCE_OF(&cir_model_resource)),                               \
     .doc = "What a convex shape is made from. Left out: the model of the entity's mesh."},     \
    {CIR_FIELD(Struct, cooked, CIR_RESOURCE_OF(&cir_cooked_resource)),                             \
     .doc = "In place of a `model`: one of a map's own hulls, such as `e1.map|volume/0/0`."}
// clang-format on

// Ends with NULL.
extern const CirComponentType *const cir_volume_components[];

// For a value of one of those.
CirVolumeForm cir_volume_form(const CirComponentType *type, const void *value);

// What a convex volume is the hull of. `version` differs once that has been edited.
typedef struct CirVolumeHull {
    const CirCooked *cooked; // NULL for a simple shape, and for a model that is missing or broken.
    uint64_t version;
} CirVolumeHull;

// Fails the call for a convex volume that names no model.
CirVolumeHull cir_volume_hull(CirContext *context, CirEntity entity, const CirVolumeForm *form);

// Each is false if the volume has no shape, as when its model is broken.
bool cir_volume_place(const CirVolumeForm *form, const CirCooked *hull, const CirAffine *matrix,
                      CirFigure *figure);
bool cir_volume_figure(CirContext *context, CirEntity entity, const CirVolumeForm *form,
                       CirFigure *figure);

// Whether a shape is no further from a figure than a margin.
bool cir_volume_is_near(const CirFigure *figure, const CirConvex *shape, float margin);
bool cir_volume_is_near_point(const CirFigure *figure, CirVec3 point, float margin);
