// cli/viewer/map_viewer.h: the little game behind `cirrate view` of a map: the map, and a visitor
// who walks or flies. It is used as a CirViewer is.
#pragma once

#include "cli/viewer/viewer.h"

typedef struct CirMapViewer {
    CirViewerDesc desc;
    CirName name;
    CirResource *level;
    CirResource *bsp;
    bool is_loaded; // False while the file has always been broken.

    CirEntity visitor; // A player, or else a camera.
    bool is_walking;
    CirOrbit orbit; // Of the camera.
} CirMapViewer;

bool cir_file_is_map(const char *file);

CirGame cir_map_viewer_game(CirMapViewer *viewer);

// Call before the first frame. It waits for the map, and reports it if it is broken.
bool cir_map_viewer_open(CirMapViewer *viewer, CirContext *context, CirError *error);
