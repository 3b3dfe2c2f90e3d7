// platform/language.h: the languages that the user has told the system of.
#pragma once

// The best first, with colons between, as in "pt_BR.UTF-8:es". Empty if there are none.
const char *cir_user_languages(void);
