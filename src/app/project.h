// app/project.h: project.sjson, the file that makes a folder a project.
//
//     CirResource *resource =
//         cir_assets_acquire(assets, &cir_project_resource, cir_name(CIR_PROJECT_FILE));
//
// cir_assets_create explains a folder that is not a project.
#pragma once

#include "asset/roots.h"

#define CIR_DEFAULT_RENDER_CONFIG "core/pipelines/forward.render_config"

typedef struct CirProject {
    CirText name;
    CirText release;
    CirText icon;
    uint32_t version;
    uint32_t rewind_reach;
    CirName render_config; // Never 0. Lazy, since a run may draw with another, or not at all.
    CirName level;         // 0: none.
    CirName script;        // 0: none.
    CirName input;         // 0: none.
    CIR_LIST(CirName) collision_groups;
    bool native_scripts;
    CIR_LIST(CirText) include; // Followed in the source: see compile/uses/mentions.c.

    // The engine takes these from the source: see app/plugins/set.h and asset/roots.h.
    CIR_LIST(CirText) plugins;
    CIR_LIST(CirText) mounts;
} CirProject;

extern const CirResourceType cir_project_resource;
extern const CirModule cir_project_module;
