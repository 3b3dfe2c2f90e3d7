// app/editor/editor.h: the engine's side of the browser tools. It shows one file in a world of its
// own, from a tool's camera, and says what is where in the terms of that file's text.
//
// docs/tools/engine.md is the manual.
#pragma once

#include "base/buffer.h"
#include "draw/scene.h"

// Puts a tool's camera, if there is one, in place of those that draw to the screen. Call it once
// the scene's own cameras are final. False when memory runs out.
bool cir_editor_aim(CirContext *context, CirScene *scene, CirError *error);

// Writes the camera that was last put there as JSON, or `null`.
void cir_editor_write_camera(CirContext *context, CirBuffer *json);

// Undoes the overrides and the camera that came over a WebSocket which has closed since.
void cir_editor_end_loans(CirContext *context);

extern const CirModule cir_editor_module;
