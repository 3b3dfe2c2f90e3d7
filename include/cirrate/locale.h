// cirrate/locale.h: text in the player's language, which is the variable `locale.language`.
//
//     cir_canvas_screen_text(context, at, cir_locale_plural(context, "{count} key", "{count} keys",
//                                                           key_count, NULL, ""), ...);
//
// The language is local to this machine, so a tick cannot translate: it keeps the source's text,
// and `draw` translates that. A result is markup, and lasts until the next translation.
#pragma once

#include "cirrate/api.h"

#define CIR_LOCALE_ARGUMENTS_PARAMETER                                                             \
    (TREE, arguments, "Text or a number for each `{name}`. Text is never read as markup.",         \
     .optional = true)
#define CIR_LOCALE_CONTEXT_PARAMETER                                                               \
    (TEXT, meaning, "Tells equal texts apart: gettext's context.", .optional = true)

// clang-format off
#define CIR_LOCALE_API(API)                                                                        \
    API(locale, text, LOCAL, TEXT, "Translates some text, and fills in its arguments.",            \
        (TEXT, text, "In the source language."),                                                   \
        CIR_LOCALE_ARGUMENTS_PARAMETER, CIR_LOCALE_CONTEXT_PARAMETER)                              \
    API(locale, plural, LOCAL, TEXT, "As `locale.text`, in the form that suits a number.",         \
        (TEXT, text, "The source's form for 1."),                                                  \
        (TEXT, plural, "Its form for other numbers."),                                             \
        (INT, count, "The number, which also stands for `{count}`."),                              \
        CIR_LOCALE_ARGUMENTS_PARAMETER, CIR_LOCALE_CONTEXT_PARAMETER)                              \
    API(locale, mark, PURE, TEXT,                                                                  \
        "Gives its text back. `cirrate extract` lists that, for `locale.text` to take later.",     \
        (TEXT, text, "In the source language."), CIR_LOCALE_CONTEXT_PARAMETER)                     \
    API(locale, current, LOCAL, TEXT, "Gives the code of the language in use, such as `pt_BR`.")   \
    API(locale, right_to_left, LOCAL, BOOL, "Whether that language's lines start at the right.")   \
    API(locale, languages, LOCAL, TREE,                                                            \
        "Lists the game's languages as `{code, name}`, each named in itself.")                     \
    API(locale, path, LOCAL, TEXT,                                                                 \
        "Gives the path of a file's variant in this language, or else the path itself.",           \
        (TEXT, path, "Such as `credits.sjson`."))
// clang-format on

CIR_LOCALE_API(CIR_API_DECLARE)
