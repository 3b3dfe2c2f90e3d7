// render/view/detail.h: how far away each part of a mesh is, and how coarse it may be drawn.
//
// A camera remembers how it saw each mesh, and goes by that until the truth is a tenth off. So
// nothing flickers at the distance where one level of detail gives way to the next.
#pragma once

#include "asset/model.h"
#include "base/math.h"
#include "draw/scene.h"

typedef struct CirSighting {
    CirVec3 to_eye;  // From the middle of the mesh.
    float tolerance; // The viewer's, over the radius of the mesh.
} CirSighting;

typedef struct CirViewer {
    CirVec3 eye;
    float tolerance; // The metres of error that do not show: a metre away, if there is perspective.
    bool has_perspective;
    CirSighting *sightings; // By the mesh's `slot`. NULL: it remembers nothing.
} CirViewer;

// `threshold` is the error in pixels that does not show, in a picture `height` pixels high.
CirViewer cir_viewer_make(CirVec3 eye, const mat4s *projection, uint32_t height, float threshold);

typedef struct CirDetail {
    float distance; // To the sphere around the part, over the mesh's `lod_bias`.
    uint32_t level; // 0 is the primitive itself, and 1 the first of its `lods`.
} CirDetail;

// Threads: any, for different meshes.
CirDetail cir_viewer_detail(const CirViewer *viewer, const CirSceneMesh *mesh,
                            const CirModel *model, const CirModelPart *part);

enum {
    CIR_REMEMBERED_CAMERAS = 8
};

typedef struct CirCameraSightings {
    CirEntity camera;
    uint32_t frame; // The last that it drew in.
    CIR_ARRAY(CirSighting) items;
} CirCameraSightings;

// Zero is empty.
typedef struct CirSightings {
    CirCameraSightings cameras[CIR_REMEMBERED_CAMERAS];
} CirSightings;

// For a viewer's `sightings`. NULL if memory runs out, or too many cameras draw in this frame.
CirSighting *cir_sightings_of(CirSightings *sightings, CirHeap *heap, const CirScene *scene,
                              CirEntity camera, uint32_t frame);

void cir_sightings_free(CirSightings *sightings, CirHeap *heap);
