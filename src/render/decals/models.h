// render/decals/models.h: makes each of a scene's batches of decals a model for one frame, so that
// it is culled and drawn as any mesh is, by whichever passes its material has.
//
// Zero is empty.
#pragma once

#include "draw/scene.h"
#include "render/device/device.h"

// The model points at the members after it. Its geometry is in the frame's transient memory.
typedef struct CirDecalModel {
    CirDeviceModel on_device;
    CirModel model;
    CirPrimitive primitive;
    CirModelPart part;
    CirModelMaterial material; // None: its mesh names one.

    uint32_t rank; // It is drawn after those of a lower one, and before all else that blends.
    CirSceneMesh receiver; // As far as baked light goes by it.
    const CirModel *receiver_model;
} CirDecalModel;

typedef CIR_ARRAY(CirDecalModel) CirDecalModels;

// Replaces the last frame's. For the main thread, after cir_bakes_follow.
void cir_decal_models_upload(CirDecalModels *models, CirDevice *device, const CirScene *scene);

// Before the device is freed.
void cir_decal_models_free(CirDecalModels *models, CirDevice *device);
