#include "ui/locale/locale.h"

#include "asset/assets.h"
#include "ui/locale/catalogue.h"
#include "ui/locale/pseudo.h"
#include "ui/locale/service.h"
#include "ui/locale/template.h"

#include <math.h>
#include <string.h>

#define LARGEST_COUNT 0x1p63

// gettext's rules know only whole numbers, so a fraction takes the form of 2, as in "1.5 metres".
static uint64_t count_of(const CirPhrase *phrase)
{
    const CirPhraseArgument *count =
        cir_phrase_find_argument(phrase, CIR_PHRASE_COUNT, strlen(CIR_PHRASE_COUNT));
    if (phrase->plural == NULL || phrase->plural[0] == '\0' || count == NULL) {
        return 1;
    }

    const CirNumberFormat format = cir_template_find_format(phrase->plural, CIR_PHRASE_COUNT);
    const double size = fabs(cir_number_as_shown(count->number, format));
    const bool is_whole = size == trunc(size) && format.decimals == 0;
    return is_whole && size < LARGEST_COUNT ? (uint64_t)size : 2;
}

static const char *translate(const CirLocale *locale, const CirPhrase *phrase)
{
    const uint64_t count = count_of(phrase);
    const char *meaning = phrase->context == NULL ? "" : phrase->context;

    for (uint32_t i = 0; locale != NULL && i < CIR_COUNT(locale->catalogues); i++) {
        const CirCatalogue *catalogue = cir_resource_data(locale->catalogues[i]);
        const char *found =
            catalogue == NULL ? NULL : cir_catalogue_find(catalogue, meaning, phrase->text, count);
        if (found != NULL) {
            return found;
        }
    }
    return count == 1 ? phrase->text : phrase->plural;
}

bool cir_phrase_has_words(const char *text)
{
    for (CirTemplatePiece piece; cir_template_next(&text, &piece);) {
        for (size_t i = 0; !piece.is_name && i < piece.length; i++) {
            const uint8_t byte = (uint8_t)piece.text[i];
            const bool is_letter = byte >= 0x80 || ((byte | 0x20U) >= 'a' && (byte | 0x20U) <= 'z');
            if (is_letter) {
                return true;
            }
            i += byte == '^';
        }
    }
    return false;
}

void cir_locale_write(CirContext *context, const CirPhrase *phrase, CirBuffer *markup)
{
    CirLocale *locale = cir_locale_service(context);
    const char *template = translate(locale, phrase);

    if (locale != NULL && locale->is_pseudo && cir_phrase_has_words(template)) {
        cir_buffer_clear(&locale->pseudo_text);
        cir_pseudo_translate(template, &locale->pseudo_text);
        template = cir_buffer_text(&locale->pseudo_text);
    }
    cir_template_fill(template, phrase, markup);
}

uint32_t cir_locale_version(CirContext *context)
{
    const CirLocale *locale = cir_locale_service(context);
    return locale == NULL ? 1 : locale->version;
}

const char *cir_locale_code(CirContext *context)
{
    const CirLocale *locale = cir_locale_service(context);
    return locale == NULL ? "en" : cir_name_text(locale->code);
}

bool cir_locale_is_mirrored(CirContext *context)
{
    const CirLocale *locale = cir_locale_service(context);
    return locale != NULL && locale->is_mirrored;
}
