// compile/cplus/project/project.h: what `cirrate build` does with all of a project's C+ together.
#pragma once

#include "compile/build.h"

// Requests each `.cplus` file, apart from one that is included and makes no sense alone. That is
// checked as a part of each script that includes it. True if any is yet to be compiled.
bool cir_cplus_request_scripts(CirBuild *build);

// Checks that the handlers of each event agree, and that the calls of it fit them.
void cir_cplus_check_project_events(CirBuild *build);

// Checks that each property that a level or a unit sets is one of its script's, and of its type.
void cir_cplus_check_project_properties(CirBuild *build);
