// anim/machine/program.h: moves a layer's voices on by a tick, and writes the steps that pose them.
#pragma once

#include "anim/function.h"
#include "anim/machine/layer.h"

// Call it for each layer in turn, on a program that starts empty. It is valid after each call.
void cir_layer_play(CirLayerPlay *play, const CirMachineLayer *layer, const CirAnimationSet *set,
                    const CirFormulaInputs *inputs, float seconds, CirPoseProgram *program);
