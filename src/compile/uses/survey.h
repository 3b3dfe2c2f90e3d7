// compile/uses/survey.h: works out which file of a project uses which, as asset/uses.h holds it.
//
// Texts are searched for their strings, which tells where each use is written, works on a file with
// errors, and finds what only a running script would ask for. Models and maps find files by rules
// of their own, so they are imported too, and the record of what that read is added.
#pragma once

#include "compile/driver/driver.h"

typedef struct CirSurvey CirSurvey;

// NULL when memory runs out.
CirSurvey *cir_survey_create(const CirWorkshop *workshop, CirDriver *driver);

// The driver must have been destroyed. Accepts NULL.
void cir_survey_destroy(CirSurvey *survey);

// Pass on each answer of the driver, from its thread.
void cir_survey_unit_finished(CirSurvey *survey, const CirUnit *unit);

// Appends a packed CirUses, or reports why not.
void cir_survey_run(CirSurvey *survey, CirDiagnostics *diagnostics, CirBuffer *packed);
