#include "app/console/choices.h"

#include <stdio.h>
#include <string.h>

#include "base/source.h"

const char *cir_last_word(const char *line)
{
    const char *space = strrchr(line, ' ');
    return space == NULL ? line : space + 1;
}

static const char *after(const char *word)
{
    return word + strlen(word) + 1;
}

const char *cir_choices_at(const CirChoices *choices, uint32_t index)
{
    const char *word = cir_buffer_text(&choices->words);
    for (uint32_t i = 0; i < index; i++) {
        word = after(word);
    }
    return word;
}

size_t cir_choices_widest(const CirChoices *choices)
{
    size_t widest = 0;
    const char *word = cir_buffer_text(&choices->words);
    for (uint32_t i = 0; i < choices->count; i++, word = after(word)) {
        widest = CIR_MAX(widest, strlen(word));
    }
    return widest;
}

// The words are in order, so what the first and the last share, all do.
static size_t shared_length(const CirChoices *choices)
{
    const char *first = cir_choices_at(choices, 0);
    const char *last = cir_choices_at(choices, choices->count - 1);

    size_t length = 0;
    while (first[length] != '\0' && first[length] == last[length]) {
        length++;
    }
    while (length > 0 && !cir_byte_starts_character(first[length])) {
        length--;
    }
    return length;
}

const char *cir_choices_begin(CirChoices *choices, const char *words)
{
    choices->count = 0;
    choices->has_chosen = false;
    cir_buffer_clear(&choices->words);
    cir_buffer_write_text(&choices->words, words);
    if (choices->words.failed || choices->words.size == 0) {
        return NULL;
    }

    choices->count = 1;
    for (char *next = (char *)choices->words.bytes; (next = strchr(next, '\n')) != NULL;) {
        *next++ = '\0';
        choices->count++;
    }

    // A group or a folder goes on, so no space follows it.
    const size_t length = shared_length(choices);
    const bool is_alone = choices->count == 1;
    const bool is_finished = is_alone && length > 0 && strchr("./", words[length - 1]) == NULL;
    snprintf(choices->typed, sizeof choices->typed, "%.*s%s", (int)length, words,
             is_finished ? " " : "");
    choices->count = is_alone ? 0 : choices->count;
    return choices->typed;
}

const char *cir_choices_move(CirChoices *choices, bool is_forward)
{
    const uint32_t count = choices->count;
    if (choices->has_chosen) {
        choices->chosen = (choices->chosen + (is_forward ? 1 : count - 1)) % count;
    } else {
        choices->chosen = is_forward ? 0 : count - 1;
    }

    choices->has_chosen = true;
    return cir_choices_at(choices, choices->chosen);
}
