#include "ui/locale/catalogue.h"

#include "base/text.h"

#include <stdlib.h>

static const CirField translation_fields[] = {
    {CIR_FIELD(CirTranslation, context, &cir_type_text)},
    {CIR_FIELD(CirTranslation, source, &cir_type_text)},
    {CIR_FIELD(CirTranslation, forms, CIR_LIST_OF(&cir_type_text))},
};
static const CirType translation_type = {
    CIR_STRUCT("translation", CirTranslation, translation_fields)};

static const CirField catalogue_fields[] = {
    {CIR_FIELD(CirCatalogue, plural_rule, &cir_type_plural_rule), .derived = true},
    {CIR_FIELD(CirCatalogue, translations, CIR_LIST_OF(&translation_type)), .derived = true},
};
static const CirType catalogue_type = {CIR_STRUCT("catalogue", CirCatalogue, catalogue_fields)};

static bool check(const void *data, CirError *error)
{
    const CirCatalogue *catalogue = data;
    return cir_plural_rule_is_sound(&catalogue->plural_rule) ||
           cir_fail(error, CIR_ERROR_FORMAT, CIR_NOWHERE, "the plural rule is damaged");
}

const CirResourceType cir_catalogue_resource = {
    .name = "catalogue",
    .doc = "The translations into one language, in gettext's form.",
    .extensions = CIR_EXTENSIONS(".po"),
    .data = &catalogue_type,
    .check = check,
};

int cir_translation_compare(const void *left, const void *right)
{
    const CirTranslation *first = left;
    const CirTranslation *second = right;
    const int order = strcmp(cir_text(&first->source), cir_text(&second->source));
    return order != 0 ? order : strcmp(cir_text(&first->context), cir_text(&second->context));
}

const char *cir_catalogue_find(const CirCatalogue *catalogue, const char *context,
                               const char *source, uint64_t count)
{
    if (catalogue->translations.count == 0) {
        return NULL;
    }

    const CirTranslation wanted = {cir_text_borrow(context), cir_text_borrow(source)};
    const CirTranslation *found =
        bsearch(&wanted, CIR_ITEMS(catalogue->translations), catalogue->translations.count,
                sizeof wanted, cir_translation_compare);
    if (found == NULL || found->forms.count == 0) {
        return NULL;
    }

    const uint64_t form = cir_plural_rule_evaluate(&catalogue->plural_rule, count);
    const char *text = cir_text(&CIR_ITEMS(found->forms)[form < found->forms.count ? form : 0]);
    return text[0] == '\0' ? NULL : text;
}
