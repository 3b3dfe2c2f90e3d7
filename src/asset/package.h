// asset/package.h: a `.package` file, which lists resources that load and unload together.
#pragma once

#include "asset/assets.h"

typedef struct CirPackage {
    CIR_LIST(CirName) resources;
} CirPackage;

extern const CirResourceType cir_package_resource;

// The share of a resource, and of all that it names, that has loaded or failed. It may fall, as
// what has loaded turns out to name more.
float cir_assets_loaded_fraction(CirAssets *assets, CirResource *resource);
