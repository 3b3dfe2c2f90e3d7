#include "app/project.h"

#include "app/input/bindings_file.h"
#include "physics/groups.h"
#include "render/config.h"
#include "script/lua/resource.h"
#include "world/level.h"

static const CirField project_fields[] = {
    {CIR_FIELD(CirProject, name, &cir_type_text), .doc = "The game's name, shown on its window."},
    {CIR_FIELD(CirProject, release, &cir_type_text),
     .doc = "The version that players see, such as \"1.0.2\": in `play --version` and crash logs."},
    {CIR_FIELD(CirProject, icon, &cir_type_text), .doc = "A PNG file, for the game's window."},
    {CIR_FIELD(CirProject, version, &cir_type_uint),
     .doc = "Raise it when the state changes shape: an older save then goes through `migrate`."},
    {CIR_FIELD(CirProject, rewind_reach, &cir_type_uint),
     .doc = "The most ticks that the game's own `engine.rewind` goes back. Saves hold them too."},
    {CIR_FIELD(CirProject, render_config,
               CIR_RESOURCE_OF(&cir_render_config_resource, .lazy = true)),
     .doc = "How frames are drawn. Default: " CIR_DEFAULT_RENDER_CONFIG "."},
    {CIR_FIELD(CirProject, level, CIR_RESOURCE_OF(&cir_level_resource)),
     .doc = "The level that the game starts in."},
    {CIR_FIELD(CirProject, script, CIR_RESOURCE_OF(&cir_script_resource)),
     .doc = "The game's Lua script."},
    {CIR_FIELD(CirProject, input, CIR_RESOURCE_OF(&cir_bindings_resource)),
     .doc = "The game's actions and axes, and their bindings."},
    {CIR_FIELD(CirProject, collision_groups, &cir_type_group_list),
     .doc = "The game's own collision groups, besides those that are built in."},
    {CIR_FIELD(CirProject, native_scripts, &cir_type_bool),
     .doc = "`cirrate build` makes native code of each C+ script, and every run uses it."},
    {CIR_FIELD(CirProject, include, CIR_LIST_OF(&cir_type_text)),
     .doc = "Files to pack though nothing names them. `*` is any text in one folder, `**` in any."},
    {CIR_FIELD(CirProject, plugins, CIR_LIST_OF(&cir_type_text)),
     .doc = "Shared libraries that add to the engine, by their paths from the project's folder."},
    {CIR_FIELD(CirProject, mounts, CIR_LIST_OF(&cir_type_text)),
     .doc = "Folders and archives whose files lie beneath the project's own. A later one wins."},
};
static const CirType project_type = {CIR_STRUCT("project", CirProject, project_fields)};

const CirResourceType cir_project_resource = {
    .name = "project",
    .doc = "What a game starts with.",
    .extensions = CIR_EXTENSIONS(CIR_PROJECT_FILE),
    .data = &project_type,
};

const CirModule cir_project_module = {
    .name = "project",
    .resource_types = CIR_ALL(CirResourceType, &cir_project_resource),
};
