// audio/music/music.h: the music's module, and what the mixer asks of it.
#pragma once

#include "audio/held.h"
#include "cirrate/module.h"

extern const CirModule cir_music_module;

// Holds each track that should be heard now. The mixer calls it in every update.
void cir_music_hold(CirContext *context, CirAudio *audio);

// False while there is nothing to hold, so that a game with no music need open no device.
bool cir_music_is_live(CirContext *context);
