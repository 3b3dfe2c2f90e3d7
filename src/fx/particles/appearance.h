// fx/particles/appearance.h: what a particle looks like at one moment.
//
// None of it is stored: size, colour and spin follow from a particle's seed and age when it is
// drawn.
#pragma once

#include "draw/particles.h"
#include "fx/particles/swarm.h"

// What all the particles of one system share, at the moment that is drawn.
typedef struct CirAppearance {
    const CirPlaying *playing;
    const CirLoadedSystem *system;
    const CirParticleLook *look;
    const CirAlignController *align; // May be NULL.
    CirAffine transform;             // The effect's.
    CirVec3 axis;                    // Of the alignment, in the world.
    CirVec3 pivot;
    CirVec4 color;
    float scale;
    float lag; // How many seconds before the effect's age that moment is.
} CirAppearance;

CirAppearance cir_appearance_of(const CirPlaying *playing, const CirLoadedSystem *system,
                                const CirAffine *transform, float lag);

// Fills all but `batch`.
void cir_appearance_particle(const CirAppearance *appearance, const CirPage *page, uint32_t index,
                             CirSceneParticle *particle);

// Where that particle's mesh is.
CirAffine cir_appearance_mesh(const CirAppearance *appearance, const CirSceneParticle *particle,
                              uint32_t seed);

// The most that a particle which is no mesh reaches from its position.
float cir_appearance_reach(const CirAppearance *appearance, const CirSceneParticle *particle);
