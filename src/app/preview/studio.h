// app/preview/studio.h: the light that a single file is looked at in.
#pragma once

#include "cirrate/entity.h"

// An entity that faces as the sun does, with no components yet.
CirEntity cir_studio_create_sun(CirContext *context);

// Gives it the sun and the sky. They are dimmed for a model that brings its own lights.
void cir_studio_light(CirContext *context, CirEntity sun, bool is_dimmed);

// Gives an entity a plain, dark sky, for behind a flat picture.
void cir_studio_darken(CirContext *context, CirEntity backdrop);
