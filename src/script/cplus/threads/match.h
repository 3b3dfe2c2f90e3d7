// script/cplus/threads/match.h: finds where a place that a thread waits at has gone in an edit.
#pragma once

#include "script/cplus/threads/shape.h"

// The site of `edited` that stands for one of `old`. NULL if it has gone, or if several might.
const CirCplusShapeSite *cir_cplus_match_site(const CirCplusShape *old,
                                              const CirCplusShapeSite *site,
                                              const CirCplusShape *edited);
