// asset/resource_name.h: the text of a resource's name, `path[?option,option=value][|part]`.
//
// Options choose a way of compiling a file: `wood.png?normal`. A part is an extra output of
// compiling it: `fox.glb|material/0`. The name without its part is a *unit*: one run of a compiler.
#pragma once

#include "base/path.h"
#include "cirrate/module.h"

// "fox.glb", for "fox.glb?tracks|material/0".
CirPath cir_resource_name_path(const char *name);

// "tracks" for the same; "" if there are none.
CirPath cir_resource_name_options(const char *name);

// Points to "material/0" in the same; to "" if there is no part.
const char *cir_resource_name_part(const char *name);

// "fox.glb?tracks" for the same.
CirPath cir_resource_name_unit(const char *name);

// True if `path` ends in one of `extensions`, in any letter case. An entry that does not start with
// a dot is a whole file name. Accepts NULL for the list.
bool cir_extensions_match(const char *const *extensions, const char *path);

// The type that a source file compiles to, or NULL.
const CirResourceType *cir_resource_type_of_path(const CirRegistry *registry, const char *path);

// The type whose `name` has this hash, or NULL.
const CirResourceType *cir_resource_type_named(const CirRegistry *registry, CirName name);
