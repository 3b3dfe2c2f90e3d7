#include "app/console/vocabulary.h"

#include <string.h>

#include "app/socket/methods.h"
#include "base/context.h"

// A command is a short name for a function.
typedef struct Alias {
    const char *name;
    const char *function;
} Alias;

// In the order of the help.
// clang-format off
static const Alias aliases[] = {
    {"help", "console.help"},
    {"set", "console.set"},
    {"toggle", "console.toggle"},
    {"bind", "console.bind"},
    {"unbind", "console.unbind"},
    {"binds", "console.binds"},
    {"exec", "console.exec"},
    {"lua", "lua.eval"},
    {"echo", "log.info"},
    {"clear", "console.clear"},
    {"pause", "engine.pause"},
    {"resume", "engine.resume"},
    {"step", "engine.step"},
    {"rewind", "engine.rewind"},
    {"save", "engine.save"},
    {"load", "engine.load"},
    {"screenshot", "engine.screenshot"},
    {"show", "render.show"},
    {"restart", "engine.restart"},
    {"quit", "engine.quit"},
};
// clang-format on

const CirFunction *cir_vocabulary_function(const CirContext *context, const char *name)
{
    for (uint32_t i = 0; i < CIR_COUNT(aliases); i++) {
        if (strcmp(aliases[i].name, name) == 0) {
            return cir_method_find(context->registry, aliases[i].function, NULL);
        }
    }
    return cir_method_find(context->registry, name, NULL);
}

bool cir_vocabulary_next(const CirContext *context, CirVocabulary *word)
{
    while (word->next_alias < CIR_COUNT(aliases)) {
        word->name = aliases[word->next_alias++].name;
        word->function = cir_vocabulary_function(context, word->name);
        word->is_command = true;
        if (word->function != NULL) {
            return true;
        }
    }

    word->is_command = false;
    word->function = cir_method_at(context->registry, word->next_function);
    if (word->function != NULL) {
        word->next_function++;
        word->name = cir_name_text(cir_name(cir_method_name(word->function).text));
        return true;
    }

    while (word->next_variable < context->variables->all.count) {
        word->name = context->variables->all.items[word->next_variable++]->desc.name;
        word->variable = cir_variables_find(context->variables, word->name);
        if (word->variable != NULL) {
            return true;
        }
    }
    return false;
}

bool cir_vocabulary_refuse(const CirContext *context, const char *typed, CirError *error)
{
    CirSuggestion suggestion = {.typed = typed};
    for (CirVocabulary word = {0}; cir_vocabulary_next(context, &word);) {
        cir_suggestion_offer(&suggestion, word.name);
    }

    // With no word near, the hint would list the first few of hundreds.
    const char *hint = cir_suggestion_hint(&suggestion);
    return cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE,
                    "unknown command, function or variable \"%.200s\"%s", typed,
                    strchr(hint, '?') != NULL ? hint : "; try `help`");
}
