#include "platform/language.h"

#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

static const char *read_variable(const char *name)
{
    const char *value = getenv(name);
    return value == NULL ? "" : value;
}

// The same variables as gettext reads, in its order. As there, the C locale overrules LANGUAGE.
const char *cir_user_languages(void)
{
    const char *locale = read_variable("LC_ALL");
    locale = locale[0] != '\0' ? locale : read_variable("LC_MESSAGES");
    locale = locale[0] != '\0' ? locale : read_variable("LANG");

    const bool is_plain = strcspn(locale, ".") <= 1 || strcmp(locale, "POSIX") == 0;
    if (is_plain) {
        return "";
    }

    const char *list = read_variable("LANGUAGE");
    return list[0] != '\0' ? list : locale;
}
