// cli/rename/plan.h: all that renaming a file or a folder takes, worked out before anything
// changes.
//
//     CirRenamePlan plan = {.arena = {heap}, .project = "game"};
//     const bool is_done = cir_rename_choose_moves(&plan, "a.png", "art/b.png", &error) &&
//                          cir_rename_choose_edits(&plan, uses, &error) &&
//                          cir_rename_apply(&plan, &error);
//     cir_rename_plan_free(&plan);
//
// Paths start from the project's folder.
#pragma once

#include "asset/uses.h"
#include "base/array.h"
#include "base/path.h"

typedef struct CirRenameMove {
    const char *from;
    const char *to;
} CirRenameMove;

typedef struct CirRenameEdit {
    const CirUse *use;
    const char *text; // What takes the place of the use's bytes.
} CirRenameEdit;

// A use that the rename would break.
typedef struct CirRenameObstacle {
    const char *path;
    CirPlace place;
    const char *message;
} CirRenameObstacle;

typedef struct CirRenamePlan {
    CirArena arena;
    const char *project; // From the working folder.
    const CirUses *uses;
    CIR_ARRAY(CirRenameMove) moves; // What was asked for, and then its companions.
    CIR_ARRAY(CirRenameEdit) edits; // By file, and within that by offset.
    CIR_ARRAY(CirRenameObstacle) obstacles;
} CirRenamePlan;

// If `to` is a folder that exists, `from` goes into it.
bool cir_rename_choose_moves(CirRenamePlan *plan, const char *from, const char *to,
                             CirError *error);

bool cir_rename_choose_edits(CirRenamePlan *plan, const CirUses *uses, CirError *error);

// Does all of it, or puts back what it has done.
bool cir_rename_apply(CirRenamePlan *plan, CirError *error);

// The path that a file will have.
CirPath cir_rename_destination(const CirRenamePlan *plan, const char *path);

// False if a link takes the path, or the nearest folder above it that exists, out of the project.
bool cir_rename_stays_inside(const CirRenamePlan *plan, const char *path);

void cir_rename_plan_free(CirRenamePlan *plan);
