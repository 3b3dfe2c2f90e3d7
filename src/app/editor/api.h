// app/editor/api.h: the functions that tools call. docs/tools/engine.md shows what each gives.
#pragma once

#include "cirrate/entity.h"

#define CIR_API_TYPE_TOOL_CAMERA                                                                   \
    (const struct CirToolCamera *, cir_type_tool_camera, scalar.record, PLAIN)
#define CIR_API_TYPE_HELPER_OPTIONS                                                                \
    (const struct CirHelperOptions *, cir_type_helper_options, scalar.record, PLAIN)

#define CIR_API_TYPE_PRETENCE (const struct CirPretence *, pretence_type, scalar.record, PLAIN)

struct CirToolCamera;
struct CirPretence;
struct CirHelperOptions;

// clang-format off
#define CIR_PROJECT_PATH (TEXT, path, "A file's path within the project.")

#define CIR_SOURCES_API(API)                                                                       \
    API(schema, describe, TOOL, TREE,                                                              \
        "Describes what may be typed in each component and each type of file.")                    \
    API(content, override, TOOL, TREE,                                                             \
        "Uses a text in place of a file, which need not exist. Gives its `problems`.",             \
        CIR_PROJECT_PATH,                                                                          \
        (TEXT, text, "All that the file would hold."))                                             \
    API(content, restore, TOOL, TREE, "Undoes `content.override`. Gives the file's `problems`.",   \
        CIR_PROJECT_PATH)

#define CIR_STAGE_API(API)                                                                         \
    API(editor, show, TOOL, TREE, "Shows one file in a fresh world, and describes it.",            \
        (TEXT, path, "A level, unit, model, animation, material, effect, texture or font. "        \
                     "Default: nothing.", .optional = true),                                       \
        (TEXT, model, "What a material is put on. Default: a sphere.", .optional = true))          \
    API(editor, camera, TOOL, VOID, "Draws from a tool's camera. A running game takes one too.",   \
        (TOOL_CAMERA, camera, "Default: the world's own again.", .optional = true))                \
    API(editor, size, TOOL, VOID, "Changes the size of a picture that is drawn off screen.",       \
        (UINT, width, "In pixels, up to 8192."),                                                   \
        (UINT, height, "Likewise."))                                                               \
    API(editor, helpers, TOOL, VOID, "Chooses what is drawn besides the file.",                    \
        (HELPER_OPTIONS, helpers, "Default: nothing.", .optional = true))                          \
    API(editor, play, TOOL, VOID, "Lets time pass in what is shown, or stops it.",                 \
        (BOOL, playing, "False holds it as it is."))                                               \
    API(editor, restart, TOOL, ENTITY, "Stages what is shown afresh, and gives its entity.")       \
    API(editor, clip, TOOL, VOID, "Poses the model or the animation that is shown.",               \
        (TEXT, name, "A clip. Empty: the state machine, or the rest pose."),                       \
        (FLOAT, time, "The seconds from its start. Default: 0.", .optional = true),                \
        (BOOL, playing, "Whether it loops on from there. Default: no.", .optional = true))         \
    API(editor, thumbnail, TOOL, TREE, "Gives a square picture of a file, as `png` in base 64.",   \
        CIR_PROJECT_PATH,                                                                          \
        (UINT, size, "Its side in pixels, up to 1024."))

#define CIR_PLACING_API(API)                                                                       \
    API(editor, pick, LOCAL, TREE,                                                                 \
        "Gives the `entity`, `keys`, `position` and `normal` of the mesh at a pixel, if any.",     \
        (FLOAT, x, "From the picture's left."),                                                    \
        (FLOAT, y, "From its top."),                                                               \
        (BOOL, past_selection, "Looks through what is selected.", .optional = true))               \
    API(editor, pick_box, LOCAL, TREE,                                                             \
        "Gives the key path of each entity that lies wholly within a rectangle of the picture.",   \
        (FLOAT, x0, "One corner, in pixels."),                                                     \
        (FLOAT, y0, "Of that corner."),                                                            \
        (FLOAT, x1, "The opposite one."),                                                          \
        (FLOAT, y1, "Of that corner."))                                                            \
    API(editor, entities, LOCAL, TREE,                                                             \
        "Gives the `keys` and the `entity` of each that is written in the file that is shown.")    \
    API(editor, entity, LOCAL, ENTITY, "Gives the entity that is written at a key path, or none.", \
        (TREE, keys, "Such as `[\"entities\", 3]`."))                                              \
    API(editor, bounds, LOCAL, TREE,                                                               \
        "Gives the `min` and `max` of the box around some entities and all below them, if any.",   \
        (TREE, paths, "A list of key paths. Default: all worth framing.", .optional = true),       \
        (BOOL, own_space, "Only their meshes, and each in its own space.", .optional = true))      \
    API(editor, select, TOOL, VOID, "Outlines some entities, in place of those that were.",        \
        (TREE, paths, "A list of key paths. Default: none.", .optional = true))                    \
    API(editor, hide, TOOL, VOID,                                                                  \
        "Hides the meshes at and below some entities, in place of those that were hidden.",        \
        (TREE, paths, "A list of key paths. Default: none.", .optional = true))                    \
    API(editor, pose, TOOL, VOID, "Moves entities, static or not, without an edit: for a drag.",   \
        (TREE, poses, "A list of `keys`, each with any of a local `position`, `rotation` and "     \
                      "`scale`."))

#define CIR_REHEARSAL_API(API)                                                                     \
    API(editor, machine, LOCAL, TREE,                                                              \
        "Gives the `layers` and `variables` of the state machine that is shown, as they are now.") \
    API(editor, character, TOOL, VOID,                                                             \
        "Has that machine sense a character that is not there, until it is staged afresh.",        \
        (PRETENCE, character, "What its formulas read as `character.speed` and so on."))
// clang-format on

CIR_SOURCES_API(CIR_API_DECLARE)
CIR_STAGE_API(CIR_API_DECLARE)
CIR_PLACING_API(CIR_API_DECLARE)
CIR_REHEARSAL_API(CIR_API_DECLARE)

extern const CirApi cir_sources_api;
extern const CirApi cir_stage_api;
extern const CirApi cir_placing_api;
extern const CirApi cir_rehearsal_api;
