// cli/viewer/clip_player.h: plays and scrubs the clips of what is being viewed.
//
// It gives the subject an animator only once a clip is asked for, so a model that is only looked at
// loads nothing more.
#pragma once

#include "app/preview/subject.h"

#define CIR_NO_CLIP UINT32_MAX

typedef struct CirClipPlayer {
    const CirSubject *subject;
    CirEntity entity;
    CirResource *set; // NULL until it is needed.
    uint32_t version; // Of the set, when the entity was last posed.
    uint32_t clip;    // Or CIR_NO_CLIP.
    float time;
    bool is_playing;
    CirBounds bounds; // Of the subject, at rest and all through the clip.
} CirClipPlayer;

// Starts on the clip that `desc` asks for, if any. It is an error if the subject lacks that.
bool cir_clip_player_open(CirClipPlayer *player, CirContext *context, const CirSubject *subject,
                          CirEntity entity, const CirSubjectDesc *desc, CirError *error);

// Takes in a reload of the clips, or of the subject if that `is_reloaded`. True after either.
bool cir_clip_player_refresh(CirClipPlayer *player, CirContext *context, bool is_reloaded);

// Does as this tick's keys say. True if they chose another clip, which has bounds of its own.
bool cir_clip_player_steer(CirClipPlayer *player, CirContext *context, float seconds);

// Draws a line along the bottom of the picture, if the subject has clips.
void cir_clip_player_draw(const CirClipPlayer *player, CirContext *context);
