// asset/variants.h: files that stand in for others in one language.
//
// `locale/pl/signs/exit.png` is the Polish variant of `signs/exit.png`. The compiler reads it in
// place of the other, under the same name, so what uses a resource only ever sees a reload.
// Only a type that `is_local` has variants.
#pragma once

#include "asset/assets.h"

#define CIR_LOCALE_FOLDER "locale"
#define CIR_TARGET_EXTENSION ".target"

// True for `low.target`, whose files count only when it is mounted, as `pack --target low` does.
bool cir_folder_is_target(const char *folder);

// Points to "signs/exit.png" in "locale/pl/signs/exit.png". NULL if the path is no variant's.
const char *cir_variant_original(const char *path);

// Chooses the languages whose variants are used: codes with spaces between, the best first. If
// that is news, it waits as cir_assets_refresh does.
void cir_assets_choose_variants(CirAssets *assets, const char *languages);
