// app/editor/state.h: what an editor is made of, for the files of this folder.
#pragma once

#include "app/editor/keys.h"
#include "app/preview/effect_stage.h"
#include "asset/inquiry.h"
#include "cirrate/service.h"

typedef enum CirStagedKind {
    CIR_STAGED_NOTHING,
    CIR_STAGED_LEVEL,
    CIR_STAGED_UNIT,
    CIR_STAGED_SUBJECT, // A model, an animation, a material or an effect.
    CIR_STAGED_TEXTURE,
    CIR_STAGED_FONT,
} CirStagedKind;

typedef struct CirStaged {
    CirStagedKind kind;
    CirName name;
    CirName model; // That a material is put on. 0: a sphere.
    const CirResourceType *type;

    CirResource *flat; // A texture or a font. The world holds a level or a unit.
    CirSubject subject;
    CirEffectStage effect_stage;

    // Of the world that it was last staged in.
    const struct CirWorld *world;
    CirEntity stand; // Holds a subject, or is the top of a unit.
    CirEntity sun;
    uint32_t level_version;
    uint64_t tick;
    bool has_hidden;  // `editor.hide` has changed that world.
    CirBounds bounds; // What is worth framing.
    CirBounds reach;  // All that there is to draw.
} CirStaged;

typedef struct CirToolCamera {
    CirVec3 position;
    CirQuat rotation;
    float fov;
    float orthographic_height;
    float near_distance;
    float far_distance;
} CirToolCamera;

typedef struct CirHelperOptions {
    bool grid;
    bool shapes;
    bool colliders;
    float grid_size;
} CirHelperOptions;

typedef struct CirLoan {
    CirName file;    // That is overridden.
    uint64_t lender; // See cir_socket_caller.
} CirLoan;

typedef CIR_ARRAY(CirKeyHash) CirKeyHashes;

typedef struct CirEditor {
    CirStaged shown;
    CirKeys keys;
    CirKeyHashes selection;
    CirKeyHashes hidden;
    CirHelperOptions helpers;
    bool is_bare; // A thumbnail is being drawn, which has no helpers.

    CirToolCamera asked;
    bool has_asked;
    CirToolCamera aimed;
    bool has_aimed;

    CIR_ARRAY(CirLoan) loans;
    uint64_t camera_lender; // 0: `asked` stays until it is changed.

    CirBuffer json; // The answer that is being written, and what it is parsed into.
    CirArena answer;
} CirEditor;

extern const CirService cir_editor_service;

// service.c. Each gives NULL after failing the call.

CirEditor *cir_editor_of(CirContext *context);

// Only in an engine that was started for editing.
CirEditor *cir_editor_with_stage(CirContext *context);

// Gives what has been written to `json` as a tree, and empties that.
const CirNode *cir_editor_answer(CirContext *context, CirEditor *editor);

// Makes a path that a tool has given into a name. 0 after failing the call.
CirName cir_editor_name_file(CirContext *context, const char *path);

void cir_editor_write_floats(CirBuffer *json, const float *numbers, uint32_t count);

// `null` if they are empty.
void cir_editor_write_bounds(CirBuffer *json, CirBounds bounds);

// sources.c

void cir_editor_write_problems(CirContext *context, CirBuffer *json, CirProblems problems);

// loans.c

// Records who has overridden a file last, or that nobody does. False when memory runs out.
bool cir_loans_note_text(CirContext *context, CirEditor *editor, CirName file, bool is_overridden);

// show.c

// A name of 0 shows nothing. False after failing the call, with what was shown left alone.
bool cir_staged_open(CirContext *context, CirStaged *shown, CirName name, CirName model);
void cir_staged_close(CirContext *context, CirStaged *shown);

// Makes a fresh world for it.
void cir_staged_stage(CirContext *context, CirStaged *shown);

// Takes in edits, and the ticks that have run.
void cir_staged_follow(CirContext *context, CirStaged *shown);

void cir_staged_run_ticks(CirContext *context, CirStaged *shown, uint32_t count);

// Gives the subject an animator, if it has none.
void cir_staged_animate(CirContext *context, const CirStaged *shown);

// placing_api.c

// Applies `editor.hide` to a fresh world, unless that is a thumbnail's.
void cir_staged_hide(CirContext *context, CirStaged *shown);

// flat.c: textures and fonts, which the canvas draws.

CirBounds cir_flat_bounds(const CirStaged *shown);
void cir_flat_draw(CirContext *context, const CirStaged *shown);

// camera.c

extern const CirType cir_type_tool_camera;

// The camera that a picture would now have. False if that is the world's own.
bool cir_editor_find_camera(CirContext *context, const CirEditor *editor, CirToolCamera *camera);

// One that has all of what is shown in view, from the front and a little to the side.
CirToolCamera cir_editor_framing(CirContext *context, const CirStaged *shown);

// helpers.c

extern const CirType cir_type_helper_options;
void cir_helpers_draw(CirContext *context, CirEditor *editor);

// grid.c

void cir_grid_draw(CirContext *context, const CirToolCamera *camera, float step);

// thumbnail.c: writes `{"png": ...}`. False after failing the call.

bool cir_thumbnail_write(CirContext *context, CirEditor *editor, CirName name, uint32_t size);
