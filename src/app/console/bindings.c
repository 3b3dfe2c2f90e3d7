#include "app/console/bindings.h"

#include <stdio.h>
#include <string.h>

#include "base/path.h"
#include "base/suggest.h"

// In the order of CirModifier's bits.
static const char *const modifier_names[] = {"ctrl", "shift", "alt", "super", NULL};

static bool find_word(const char *const *words, const char *word, const char *what, uint32_t *index,
                      CirError *error)
{
    CirSuggestion suggestion = {.typed = word};
    for (*index = 0; words[*index] != NULL; (*index)++) {
        if (strcmp(words[*index], word) == 0) {
            return true;
        }
        cir_suggestion_offer(&suggestion, words[*index]);
    }
    return cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE, "unknown %s \"%.100s\"%s", what, word,
                    cir_suggestion_hint(&suggestion));
}

bool cir_chord_parse(const char *text, CirChord *chord, CirError *error)
{
    CirPath lower = cir_path_fold(text);
    char *word = lower.text;
    uint32_t index = 0;
    *chord = (CirChord){0};

    for (char *plus = strchr(word, '+'); plus != NULL; plus = strchr(word, '+')) {
        *plus = '\0';
        if (!find_word(modifier_names, word, "modifier", &index, error)) {
            return false;
        }
        chord->modifiers |= 1U << index;
        word = plus + 1;
    }

    // The first choice is "none".
    if (!find_word(cir_type_key.choices + 1, word, "key", &index, error)) {
        return false;
    }
    chord->key = (CirKey)(index + 1);
    return true;
}

CirKeyBinding *cir_key_bindings_find(const CirKeyBindings *bindings, CirChord chord)
{
    for (uint32_t i = 0; i < bindings->all.count; i++) {
        CirKeyBinding *binding = &bindings->all.items[i];
        if (binding->chord.key == chord.key && binding->chord.modifiers == chord.modifiers) {
            return binding;
        }
    }
    return NULL;
}

bool cir_key_bindings_set(CirKeyBindings *bindings, CirChord chord, const char *line,
                          CirError *error)
{
    if (chord.key == CIR_KEY_GRAVE && chord.modifiers == 0) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_NOWHERE,
                        "\"grave\" opens the console; bind another key");
    }
    if (strlen(line) >= CIR_CONSOLE_LINE_SIZE) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "the line is over %d bytes; put it in a file and bind `exec FILE`",
                        CIR_CONSOLE_LINE_SIZE - 1);
    }

    CirKeyBinding *binding = cir_key_bindings_find(bindings, chord);
    if (binding == NULL) {
        binding = CIR_ARRAY_PUSH(bindings->heap, bindings->all);
    }
    if (binding == NULL) {
        return cir_fail_memory(error);
    }

    binding->chord = chord;
    snprintf(binding->line, sizeof binding->line, "%s", line);
    return true;
}

void cir_key_bindings_remove(CirKeyBindings *bindings, CirChord chord)
{
    CirKeyBinding *binding = cir_key_bindings_find(bindings, chord);
    if (binding != NULL) {
        *binding = bindings->all.items[--bindings->all.count];
    }
}

void cir_key_bindings_write(const CirKeyBindings *bindings, CirBuffer *text)
{
    for (uint32_t i = 0; i < bindings->all.count; i++) {
        const CirKeyBinding *binding = &bindings->all.items[i];
        cir_buffer_write_text(text, "bind ");
        for (uint32_t bit = 0; modifier_names[bit] != NULL; bit++) {
            if (binding->chord.modifiers & (1U << bit)) {
                cir_buffer_format(text, "%s+", modifier_names[bit]);
            }
        }
        cir_buffer_format(text, "%s %s\n", cir_type_key.choices[binding->chord.key], binding->line);
    }
}

void cir_key_bindings_free(CirKeyBindings *bindings)
{
    CIR_ARRAY_FREE(bindings->heap, bindings->all);
}
