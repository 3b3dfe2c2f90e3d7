// script/cplus/debug/expression.h: evaluates C+ in a stopped frame.
//
// The game has no compiler, so this knows a part of the language: names, items, components,
// literals, `vector(x, y, z)`, arithmetic, comparisons and logic. It calls nothing.
#pragma once

#include "base/arena.h"
#include "script/cplus/debug/scope.h"

// `target = value` is allowed if `has_written` is given. New values live in the arena.
bool cir_cplus_evaluate(const CirCplusScope *scope, CirArena *arena, const char *text,
                        bool *has_written, CirCplusDatum *result, CirError *error);
