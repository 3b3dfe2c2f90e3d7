// cli/viewer/viewer.h: the little game behind `cirrate view`: a subject, a sun, a sky and a camera.
//
//     CirViewer viewer = {.desc = ...};
//     CirEngine *engine = cir_engine_create(&(CirEngineDesc){.game = cir_viewer_game(&viewer), ...
//     cir_viewer_open(&viewer, cir_engine_context(engine), &error);
#pragma once

#include "app/preview/effect_stage.h"
#include "app/preview/orbit.h"
#include "cirrate/engine.h"
#include "cli/viewer/clip_player.h"

typedef struct CirViewerDesc {
    CirSubjectDesc subject;
    float fov;
    const CirVec3 *eye;    // NULL: wherever shows the whole subject.
    const CirVec3 *target; // NULL: the subject's middle.
    bool has_captions;
} CirViewerDesc;

typedef struct CirViewer {
    CirViewerDesc desc;
    CirSubject subject;
    CirClipPlayer player;
    CirOrbit orbit;
    CirEffectStage effect_stage;
    float aspect;
    bool is_steered; // The user has moved the camera, so a reload or a resize leaves it alone.

    CirEntity stand; // Holds the subject.
    CirEntity sun;   // Holds the sky too.
    CirEntity camera;
} CirViewer;

CirGame cir_viewer_game(CirViewer *viewer);

// Call before the first frame.
bool cir_viewer_open(CirViewer *viewer, CirContext *context, CirError *error);
