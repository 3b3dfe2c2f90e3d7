// app/preview/subject.h: the file that is being viewed, as something to put on an entity.
//
// A model is shown as it is, and so is that of an `.animation` file; a material on a sphere; and a
// texture on a quad of its shape.
#pragma once

#include "asset/assets.h"
#include "asset/model.h"
#include "base/context.h"
#include "cirrate/draw.h"

typedef struct CirSubjectDesc {
    const char *file; // As the user typed it.
    bool is_posed;
    bool plays;
    uint32_t clip;
    float time;
} CirSubjectDesc;

typedef struct CirSubject {
    CirContext *context;
    CirResource *resource;
    CirResource *model; // The same, or the one that it animates. NULL for other files.
    CirMesh mesh;
    CirQuat rotation;
    bool is_flat;
    bool is_effect; // It has no mesh: see effect_stage.h.

    // These follow the resource's data.
    uint32_t version;
    uint32_t model_version;
    CirVec3 scale;
    CirBounds bounds; // With the rotation and the scale applied.
    bool has_lights;
    float seconds; // For which an effect lasts. Infinite if it has no end.
} CirSubject;

// The type of resource that the file is. NULL, with an error, if it is not one that can be shown.
const CirResourceType *cir_subject_type(const char *file, CirError *error);

// Waits for the file to load. If it is broken, that is reported and `version` stays 0.
bool cir_subject_open(CirSubject *subject, CirContext *context, const CirSubjectDesc *desc,
                      CirError *error);

// The same for a resource of one of those types. A texture needs a loose file's assets.
bool cir_subject_open_resource(CirSubject *subject, CirContext *context,
                               const CirResourceType *type, CirName name, CirError *error);

// Lets go of its resources. Accepts one of zeros.
void cir_subject_close(CirSubject *subject);

// Takes in a reload. True if there has been one.
bool cir_subject_refresh(CirSubject *subject);

// NULL if it has none, or that is broken.
const CirModel *cir_subject_model(const CirSubject *subject);

// The name of the animation set of a subject that is a model or an `.animation` file.
CirName cir_subject_animation(const CirSubject *subject);
