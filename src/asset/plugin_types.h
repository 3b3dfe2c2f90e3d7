// asset/plugin_types.h: which compiled data is out of date once a plug-in has been rebuilt.
#pragma once

#include "cirrate/module.h"

// True for a plug-in's own type, which is one that `base` lacks, and for a type that can hold
// registered structs, as a level holds components. Models, images and shaders are neither.
bool cir_resource_type_follows_plugins(const CirRegistry *base, const CirResourceType *type);
