// compile/light/embree.h: the functions of Embree that the tracer calls, looked up at run time.
//
// The library is large, so a compiler that bakes nothing never loads it.
#pragma once

#include <embree3/rtcore.h>

#include "cirrate/error.h"

#define CIR_EMBREE_FUNCTIONS(FUNCTION)                                                             \
    FUNCTION(AttachGeometryByID)                                                                   \
    FUNCTION(CommitGeometry)                                                                       \
    FUNCTION(CommitScene)                                                                          \
    FUNCTION(GetDeviceError)                                                                       \
    FUNCTION(Intersect1)                                                                           \
    FUNCTION(Intersect8)                                                                           \
    FUNCTION(NewDevice)                                                                            \
    FUNCTION(NewGeometry)                                                                          \
    FUNCTION(NewScene)                                                                             \
    FUNCTION(Occluded8)                                                                            \
    FUNCTION(ReleaseDevice)                                                                        \
    FUNCTION(ReleaseGeometry)                                                                      \
    FUNCTION(ReleaseScene)                                                                         \
    FUNCTION(SetGeometryIntersectFilterFunction)                                                   \
    FUNCTION(SetGeometryOccludedFilterFunction)                                                    \
    FUNCTION(SetNewGeometryBuffer)                                                                 \
    FUNCTION(SetSceneFlags)

#define CIR_EMBREE_MEMBER(name) __typeof__(rtc##name) *rtc##name;

typedef struct CirEmbree {
    CIR_EMBREE_FUNCTIONS(CIR_EMBREE_MEMBER)
} CirEmbree;

bool cir_embree_load(CirEmbree *embree, CirError *error);
