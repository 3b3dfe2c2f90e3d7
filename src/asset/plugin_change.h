// asset/plugin_change.h: moves loaded resources from one set of plug-ins to the next.
//
//     cir_assets_begin_plugin_change(assets, base);
//     ... release what depends on the plug-ins, drop spares, and update until there is no news ...
//     cir_assets_change_plugins(assets, &desc, &error);
//     ... acquire it again ...
//     cir_assets_end_plugin_change(assets);
//
// Data that a plug-in's schema has shaped cannot be read by another build's, even as a last good
// version, so it has to go. All else stays loaded. `base` is the registry without any plug-in.
#pragma once

#include "asset/assets.h"

// Holds each resource in use that does not depend on plug-ins, until the end.
void cir_assets_begin_plugin_change(CirAssets *assets, const CirRegistry *base);
void cir_assets_end_plugin_change(CirAssets *assets);

// A resource that depends on plug-ins and is still held. 0 if there is none.
CirName cir_assets_find_plugin_dependent(CirAssets *assets, const CirRegistry *base);

// Goes on with the registry and the plug-ins of `desc`, and a new compiler. No resource that
// depends on plug-ins may be left. After a failure nothing more loads.
bool cir_assets_change_plugins(CirAssets *assets, const CirAssetsDesc *desc, CirError *error);
