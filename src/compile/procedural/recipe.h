// compile/procedural/recipe.h: compiles a .procedural file's GLSL, and binds its uniforms by name.
#pragma once

#include "asset/recipe.h"
#include "compile/procedural/source.h"

// The recipe's lists live in the job's arena.
bool cir_recipe_build(CirCompileJob *job, const CirProceduralSource *source, CirRecipe *recipe);
