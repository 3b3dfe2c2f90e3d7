#include "ui/locale/locale.h"

#include "ui/locale/template.h"

#include <string.h>

void cir_locale_write(CirContext *context, const CirPhrase *phrase, CirBuffer *markup)
{
    (void)context;
    const CirPhraseArgument *count =
        cir_phrase_find_argument(phrase, CIR_PHRASE_COUNT, strlen(CIR_PHRASE_COUNT));
    const bool is_plural =
        phrase->plural != NULL && phrase->plural[0] != '\0' && count != NULL && count->number != 1;
    cir_template_fill(is_plural ? phrase->plural : phrase->text, phrase, markup);
}

uint32_t cir_locale_version(CirContext *context)
{
    (void)context;
    return 1;
}

const char *cir_locale_code(CirContext *context)
{
    (void)context;
    return "en";
}

bool cir_locale_is_mirrored(CirContext *context)
{
    (void)context;
    return false;
}
