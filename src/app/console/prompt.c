#include "app/console/prompt.h"

#include <ctype.h>
#include <string.h>

#include "base/source.h"

void cir_prompt_insert(CirPrompt *prompt, const char *text)
{
    const size_t room = sizeof prompt->text - 1 - strlen(prompt->text);
    size_t length = CIR_MIN(strlen(text), room);
    while (length > 0 && !cir_byte_starts_character(text[length])) {
        length--;
    }

    char *at = prompt->text + prompt->caret;
    memmove(at + length, at, strlen(at) + 1);
    for (size_t i = 0; i < length; i++) {
        at[i] = (char)CIR_MAX((unsigned char)text[i], ' ');
    }
    cir_text_replace_broken(at, length);
    prompt->caret += length;
}

// Removes all between the caret and `other`, on whichever side that is.
static void erase_to(CirPrompt *prompt, size_t other)
{
    const size_t start = CIR_MIN(prompt->caret, other);
    const char *end = prompt->text + CIR_MAX(prompt->caret, other);
    memmove(prompt->text + start, end, strlen(end) + 1);
    prompt->caret = start;
}

void cir_prompt_replace(CirPrompt *prompt, size_t start, const char *text)
{
    erase_to(prompt, start);
    cir_prompt_insert(prompt, text);
}

void cir_prompt_set(CirPrompt *prompt, const char *text)
{
    prompt->text[0] = '\0';
    prompt->caret = 0;
    cir_prompt_insert(prompt, text);
}

static bool is_in_word(char byte)
{
    return (unsigned char)byte >= 0x80 || isalnum((unsigned char)byte) || byte == '_';
}

static size_t step_back(const CirPrompt *prompt, bool by_word)
{
    const char *text = prompt->text;
    size_t at = prompt->caret;
    while (by_word && at > 0 && !is_in_word(text[at - 1])) {
        at--;
    }

    at -= at > 0;
    while (at > 0 && (by_word ? is_in_word(text[at - 1]) : !cir_byte_starts_character(text[at]))) {
        at--;
    }
    return at;
}

static size_t step_on(const CirPrompt *prompt, bool by_word)
{
    const char *text = prompt->text;
    size_t at = prompt->caret;
    while (by_word && text[at] != '\0' && !is_in_word(text[at])) {
        at++;
    }

    at += text[at] != '\0';
    while (by_word ? is_in_word(text[at]) : !cir_byte_starts_character(text[at])) {
        at++;
    }
    return at;
}

static bool edit_by_letter(CirPrompt *prompt, uint32_t letter)
{
    switch (letter) {
    case 'a':
        prompt->caret = 0;
        return true;
    case 'e':
        prompt->caret = strlen(prompt->text);
        return true;
    case 'u':
        erase_to(prompt, 0);
        return true;
    case 'k':
        erase_to(prompt, strlen(prompt->text));
        return true;
    case 'w':
        erase_to(prompt, step_back(prompt, true));
        return true;
    default:
        return false;
    }
}

bool cir_prompt_edit(CirPrompt *prompt, const CirEvent *key)
{
    const bool has_control = key->modifiers == CIR_MODIFIER_CONTROL;
    switch (key->key) {
    case CIR_KEY_LEFT:
        prompt->caret = step_back(prompt, has_control);
        return true;
    case CIR_KEY_RIGHT:
        prompt->caret = step_on(prompt, has_control);
        return true;
    case CIR_KEY_BACKSPACE:
        erase_to(prompt, step_back(prompt, has_control));
        return true;
    case CIR_KEY_DELETE:
        erase_to(prompt, step_on(prompt, has_control));
        return true;
    case CIR_KEY_HOME:
        return edit_by_letter(prompt, 'a');
    case CIR_KEY_END:
        return edit_by_letter(prompt, 'e');
    default:
        return has_control && edit_by_letter(prompt, key->character);
    }
}
