#include "ui/locale/service.h"

#include "asset/variants.h"
#include "base/context.h"
#include "base/variables.h"
#include "cirrate/engine.h"
#include "cirrate/service.h"
#include "platform/language.h"
#include "ui/locale/catalogue.h"
#include "ui/locale/locale.h"
#include "ui/locale/pseudo.h"

static const CirService locale_service;

static const CirVariableDesc language_variable = {
    .name = "locale.language",
    .doc = "The player's language, such as `pl`; or `pseudo` or `pseudo_rtl`, to test menus. "
           "Empty: the system's, if the game has that.",
    .initial = {&cir_type_name},
};

static CirResource *load(CirAssets *assets, const CirResourceType *type, CirName name)
{
    CirResource *resource = cir_assets_acquire(assets, type, name);
    cir_assets_wait(assets, resource);
    return resource;
}

// The old ones go last, so that those which both languages use stay loaded.
static void load_catalogues(CirAssets *assets, CirLocale *locale)
{
    CirResource *loaded[CIR_COUNT(locale->catalogues)] = {0};
    for (size_t i = 0; i < locale->chain.count; i++) {
        const CirLanguage *language = locale->chain.languages[i];
        loaded[2 * i] = load(assets, &cir_catalogue_resource, language->catalogue);
        loaded[2 * i + 1] = load(assets, &cir_catalogue_resource, language->core_catalogue);
    }

    for (uint32_t i = 0; i < CIR_COUNT(loaded); i++) {
        cir_assets_release(assets, locale->catalogues[i]);
        locale->catalogues[i] = loaded[i];
    }
}

static bool is_translated(const CirLanguage *language)
{
    return language->is_in_game || language->core_catalogue != 0;
}

// One that nothing is translated into gives way to the next, so that English is never mirrored.
static const CirLanguage *leading_language(const CirLanguageChain *chain)
{
    for (uint32_t i = 0; i < chain->count; i++) {
        if (is_translated(chain->languages[i])) {
            return chain->languages[i];
        }
    }
    return NULL;
}

static void warn_if_absent(CirContext *context, CirName wanted, CirName used)
{
    while (wanted != 0 && wanted != used) {
        const CirName parent = cir_language_parent(wanted);
        if (parent == 0) {
            cir_warn(context->diagnostics, CIR_ERROR_UNKNOWN, CIR_NOWHERE,
                     "there is no " CIR_LOCALE_FOLDER "/%s.po, so the language is \"%s\"",
                     cir_name_text(wanted), cir_name_text(used));
        }
        wanted = parent;
    }
}

static void choose_language(CirContext *context, CirLocale *locale)
{
    const CirLanguageIndex *index = cir_resource_data(locale->index);
    const CirName wanted = cir_language_code(cir_name_text(locale->variable->value.name));
    const bool is_mirrored_pseudo = wanted == cir_name(CIR_PSEUDO_MIRRORED_LANGUAGE);
    locale->is_pseudo = is_mirrored_pseudo || wanted == cir_name(CIR_PSEUDO_LANGUAGE);

    locale->chain = (CirLanguageChain){0};
    if (index != NULL) {
        const CirName code = wanted != 0 ? wanted : cir_language_choose(index, locale->preferences);
        locale->chain = cir_language_chain(index, code);
    }

    const CirLanguage *leader = leading_language(&locale->chain);
    locale->code = leader != NULL ? leader->code : cir_name("en");
    locale->is_mirrored = is_mirrored_pseudo || (leader != NULL && leader->right_to_left);
    if (locale->is_pseudo) {
        locale->code = wanted;
    } else if (index != NULL) {
        warn_if_absent(context, wanted, locale->code);
    }
    load_catalogues(context->assets, locale);
}

static uint32_t version_of(const CirResource *resource)
{
    return resource == NULL ? 0 : cir_resource_version(resource);
}

CirLocale *cir_locale_service(CirContext *context)
{
    CirLocale *locale = cir_service_data(context, &locale_service);
    if (locale == NULL) {
        return NULL;
    }
    if (locale->version == 0) {
        locale->index =
            load(context->assets, &cir_languages_resource, cir_name(CIR_LANGUAGE_INDEX));
    }

    const bool is_new_choice = locale->version == 0 ||
                               locale->variable_version != locale->variable->version ||
                               locale->index_version != version_of(locale->index);
    if (is_new_choice) {
        locale->variable_version = locale->variable->version;
        locale->index_version = version_of(locale->index);
        choose_language(context, locale);
    }

    uint32_t catalogue_versions = 0;
    for (uint32_t i = 0; i < CIR_COUNT(locale->catalogues); i++) {
        catalogue_versions += version_of(locale->catalogues[i]);
    }
    locale->version += is_new_choice || catalogue_versions != locale->catalogue_versions;
    locale->catalogue_versions = catalogue_versions;
    return locale;
}

static void choose_variants(CirContext *context, CirLocale *locale)
{
    CirPath codes = {""};
    for (uint32_t i = 0; i < locale->chain.count; i++) {
        const CirLanguage *language = locale->chain.languages[i];
        if (language->variants.count > 0) {
            codes = cir_path_format("%s%s ", codes.text, cir_name_text(language->code));
        }
    }

    cir_assets_choose_variants(context->assets, codes.text);
    locale->variants_version = locale->version;
}

// A game that shows no translated text, to a player who has named no language, loads nothing.
static void follow(CirContext *context, void *data)
{
    CirLocale *locale = data;
    const bool is_wanted =
        locale->version > 0 || locale->variable->value.name != 0 || locale->preferences[0] != '\0';
    if (is_wanted && cir_locale_service(context) != NULL &&
        locale->variants_version != locale->version) {
        choose_variants(context, locale);
    }
}

static bool create(CirContext *context, void *data, const CirEngineDesc *desc, CirError *error)
{
    (void)error;

    CirLocale *locale = data;
    *locale = (CirLocale){
        .variable = cir_variables_find(context->variables, language_variable.name),
        .preferences = desc->mode == CIR_ENGINE_WINDOW ? cir_user_languages() : "",
        .pseudo_text = {.heap = context->heap},
        .results = {{.heap = context->heap}, {.heap = context->heap}},
        .listing = {.heap = context->heap},
    };
    return true;
}

static void destroy(CirContext *context, void *data)
{
    CirLocale *locale = data;
    for (uint32_t i = 0; i < CIR_COUNT(locale->catalogues); i++) {
        cir_assets_release(context->assets, locale->catalogues[i]);
    }
    cir_assets_release(context->assets, locale->index);

    cir_buffer_free(&locale->pseudo_text);
    cir_buffer_free(&locale->results[0]);
    cir_buffer_free(&locale->results[1]);
    cir_arena_free(&locale->listing);
}

static const CirService locale_service = {
    .name = "locale",
    .size = sizeof(CirLocale),
    .create = create,
    .destroy = destroy,
    .between_ticks = follow,
};

const CirModule cir_locale_module = {
    .name = "locale",
    .resource_types = CIR_ALL(CirResourceType, &cir_catalogue_resource, &cir_languages_resource),
    .services = CIR_ALL(CirService, &locale_service),
    .variables = CIR_ALL(CirVariableDesc, &language_variable),
    .apis = CIR_ALL(CirApi, &cir_locale_api),
};
