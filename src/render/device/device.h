// render/device/device.h: what the renderer keeps on the GPU for loaded resources, and shares.
#pragma once

#include "asset/assets.h"
#include "asset/model.h"
#include "asset/shader.h"
#include "base/array.h"
#include "base/map.h"
#include "gpu/gpu.h"
#include "jobs/jobs.h"
#include "render/shadows/counts.h"

typedef enum CirStandIn {
    CIR_STAND_IN_WHITE = CIR_FALLBACK_WHITE,
    CIR_STAND_IN_BLACK = CIR_FALLBACK_BLACK,
    CIR_STAND_IN_NORMAL = CIR_FALLBACK_NORMAL,
    CIR_STAND_IN_MISSING, // A chequer that is hard to overlook.
    CIR_STAND_IN_COUNT,
} CirStandIn;

// What is put aside while a job has the device: see loan.c.
typedef struct CirDeviceLoan {
    CirJobs *jobs; // NULL: the main thread has the device.
    CirTask task;
    CirAssets *assets;
    CirDiagnostics *outer_diagnostics;
    CirDiagnostics diagnostics;
    CIR_ARRAY(CirError) reports;
    bool has_lost_reports;
} CirDeviceLoan;

typedef struct CirDevice {
    CirHeap *heap;
    CirGpu *gpu;
    CirAssets *assets; // NULL in the job that draws a frame.
    CirDeviceLoan loan;

    // Takes paths within the project. Many materials share a shader, so it drops repeats.
    CirDiagnostics diagnostics;
    CirDiagnostics *outer_diagnostics;
    CirMap reported;

    CirMap textures; // CirDeviceTexture, by name.
    CirGpuTexture stand_ins[CIR_TEXTURE_CUBE + 1][CIR_STAND_IN_COUNT];
    CirGpuTexture blank_textures[CIR_TEXTURE_CUBE + 1][CIR_PIXEL_CLASS_DEPTH + 1];
    CirGpuBuffer blank_buffer;
    uint64_t target_bytes;       // In the resources of render_configs.
    uint64_t saved_target_bytes; // What they would need besides, if none shared memory.
    CirMap models;               // CirDeviceModel, by name.
    CirGpuBuffer absent_streams; // One vertex, for the streams that a primitive lacks.
    uint32_t primitive_modes;    // A bit for each CirPrimitiveMode that any model has used.
    uint32_t model_upload_count;
    uint32_t content_version;      // Goes up when materials or textures may have changed.
    uint32_t scene_features;       // Likewise for each CirSceneFeature that any scene has had.
    uint32_t lit_model_count;      // Models that have lights.
    CirMap pipelines;              // By a hash of their description.
    CirMap programs;               // By name.
    bool has_undrawn;              // Some material waits for cir_materials_warn_undrawn.
    bool draws_canvas;             // Something has been on it, so its passes are built.
    const struct CirBakes *bakes;  // The renderer's: see baked/bakes.h.
    struct CirPoses *poses;        // Likewise: see poses/poses.h.
    CirShadowCounts shadow_counts; // Of the frame being drawn, or else the last.
} CirDevice;

// The device must stay at its address. Free it whether or not this succeeds.
bool cir_device_init(CirDevice *device, CirHeap *heap, CirGpu *gpu, CirAssets *assets,
                     CirDiagnostics *diagnostics, CirError *error);
void cir_device_free(CirDevice *device);

// Uploads or frees a texture or a model. Other changes are ignored.
void cir_device_apply_change(CirDevice *device, const CirChange *change);

// Reports an error of the GPU layer, which has no position of its own. Always false.
bool cir_device_report(CirDevice *device, CirPosition position, const CirError *error);

// loan.c: both are for the main thread.

// Gives the device, and all that is built on it, to a job. That can reach neither the assets nor
// the engine's diagnostics, which stay with the main thread.
void cir_device_lend(CirDevice *device, CirJobs *jobs, const CirTaskDesc *job);

// Waits for the job, if there is one, and passes on what it reported.
void cir_device_reclaim(CirDevice *device);

// textures.c

typedef struct CirDeviceTexture {
    CirGpuTexture texture;
    CirTextureShape shape;
    uint32_t width;
    uint32_t height;
    bool is_drawn; // A view has put its picture in place of the file's.
} CirDeviceTexture;

void cir_device_set_texture(CirDevice *device, CirName name, const CirTexture *data);

// Replaces the image of that name. The device owns the new one, unless this reports a failure.
bool cir_device_put_texture(CirDevice *device, CirName name, CirDeviceTexture image);

// The null handle after reporting a failure.
CirGpuTexture cir_device_stand_in(CirDevice *device, CirTextureShape shape, CirStandIn kind);

// blanks.c: zeros, or the far plane. Each gives the null handle after reporting a failure.

CirGpuTexture cir_device_blank_texture(CirDevice *device, CirTextureShape shape,
                                       CirPixelClass pixel_class);

// For storage or for texels.
CirGpuBuffer cir_device_blank_buffer(CirDevice *device);
void cir_device_free_blanks(CirDevice *device);

// models.c

typedef struct CirRig CirRig;

typedef struct CirDeviceModel {
    CirName name;
    const CirModel *data;
    CirGpuBuffer geometry;
    bool has_lights;
    uint32_t version;                   // No other upload has had it.
    const struct CirDecalModel *decals; // NULL unless it is a batch of them: see decals/models.h.
    CirRig *rig;                        // Made when a mesh of it first has a pose: see poses/rig.h.
    bool has_tried_rig;
} CirDeviceModel;

bool cir_device_create_absent_streams(CirDevice *device, CirError *error);
void cir_device_set_model(CirDevice *device, CirName name, const CirModel *data);

// Binds the indices of one level of detail, and the streams that have a bit in `streams`.
void cir_device_bind_primitive(const CirDevice *device, CirGpuCommands *commands,
                               const CirDeviceModel *model, const CirPrimitive *primitive,
                               uint32_t level, uint32_t streams);

// pipelines.c: materials that differ only in their values share a pipeline.

// Adds a reference to the pipeline for `desc`, and gives the key that releases it.
CirGpuPipeline cir_device_acquire_pipeline(CirDevice *device, const CirGpuPipelineDesc *desc,
                                           uint64_t *key, CirError *error);
void cir_device_release_pipeline(CirDevice *device, uint64_t key);

// programs.c: a program is loaded for as long as each refresh asks for it.

// Starts loading it if need be. NULL only if memory runs out.
const CirResource *cir_device_want_program(CirDevice *device, CirName name);

// Waits until each has loaded or failed.
void cir_device_wait_for_programs(CirDevice *device);

// Releases those that were not asked for since the last sweep. True if any that stay are loading.
bool cir_device_sweep_programs(CirDevice *device);
