#include "asset/variants.h"

#include <string.h>

#include "asset/stock.h"

const char *cir_variant_original(const char *path)
{
    const size_t length = strlen(CIR_LOCALE_FOLDER "/");
    const bool is_within = strncmp(path, CIR_LOCALE_FOLDER "/", length) == 0;
    const char *slash = is_within ? strchr(path + length, '/') : NULL;
    return slash == NULL ? NULL : slash + 1;
}

bool cir_folder_is_target(const char *folder)
{
    return strchr(folder, '/') == NULL && cir_path_has_extension(folder, CIR_TARGET_EXTENSION);
}

void cir_assets_choose_variants(CirAssets *assets, const char *languages)
{
    const CirName name = cir_name(languages);
    cir_mutex_lock(&assets->mutex);
    const bool is_news = name != assets->languages;
    assets->languages = name;
    if (is_news && assets->has_started) {
        cir_stock_send_languages(assets);
    }
    cir_mutex_unlock(&assets->mutex);

    if (is_news) {
        cir_assets_refresh(assets);
    }
}
