// cli/project_assets.h: for a command that reads a project's content and runs no game.
#pragma once

#include "asset/assets.h"
#include "asset/uses.h"
#include "cli/command.h"

typedef bool CirProjectWork(const CirInvocation *invocation, CirAssets *assets,
                            CirDiagnostics *diagnostics);

// Opens the project that the operand names, with its plug-ins, for as long as `work` runs.
CirExitStatus cir_with_project_assets(const CirInvocation *invocation, CirProjectWork *work);

// As cir_errand_survey, with the project's plug-ins. It prints what goes wrong.
const CirUses *cir_survey_project(const char *project, CirBuffer *storage);
