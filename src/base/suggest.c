#include "base/suggest.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum {
    LONGEST_WORD = 96,
    FAR = 1000,
};

static bool same_letter(char left, char right)
{
    return tolower((unsigned char)left) == tolower((unsigned char)right);
}

// The fewest insertions, removals, changes and swaps of neighbours, in any letter case.
static uint32_t edit_distance(const char *left, const char *right)
{
    const size_t left_length = strlen(left);
    const size_t right_length = strlen(right);
    if (left_length >= LONGEST_WORD || right_length >= LONGEST_WORD) {
        return FAR;
    }

    uint8_t costs[LONGEST_WORD][LONGEST_WORD] = {{0}};
    for (size_t i = 0; i <= left_length; i++) {
        for (size_t j = 0; j <= right_length; j++) {
            if (i == 0 || j == 0) {
                costs[i][j] = (uint8_t)(i + j);
                continue;
            }

            const int changed = costs[i - 1][j - 1] + !same_letter(left[i - 1], right[j - 1]);
            int best = CIR_MIN(changed, CIR_MIN(costs[i - 1][j], costs[i][j - 1]) + 1);
            if (i > 1 && j > 1 && same_letter(left[i - 1], right[j - 2]) &&
                same_letter(left[i - 2], right[j - 1])) {
                best = CIR_MIN(best, costs[i - 2][j - 2] + 1);
            }
            costs[i][j] = (uint8_t)best;
        }
    }
    return costs[left_length][right_length];
}

static uint32_t largest_slip(const char *typed)
{
    return (uint32_t)strlen(typed) / 3 + 1;
}

static void add_to_offered(CirSuggestion *suggestion, const char *word)
{
    char *list = suggestion->offered;
    const size_t used = strlen(list);
    const size_t room = sizeof suggestion->offered - used;
    if (suggestion->is_cut_short) {
        return;
    }

    const bool fits = strlen(word) + sizeof ", , ..." <= room;
    snprintf(list + used, room, "%s%s", used == 0 ? "" : ", ", fits ? word : "...");
    suggestion->is_cut_short = !fits;
}

// "color" is a part of "base_color", and "rigid_body" is a sort of "body".
static bool is_related(const char *typed, const char *word)
{
    const size_t typed_length = strlen(typed);
    const size_t word_length = strlen(word);
    if (typed_length <= word_length) {
        return typed_length >= 3 && strstr(word, typed) != NULL;
    }
    return word_length >= 4 && edit_distance(typed + typed_length - word_length, word) == 0;
}

void cir_suggestion_offer(CirSuggestion *suggestion, const char *word)
{
    const char *typed = suggestion->typed;
    uint32_t distance = edit_distance(typed, word);

    // A related word is as good as a bad slip.
    if (is_related(typed, word)) {
        distance = CIR_MIN(distance, largest_slip(typed));
    }

    if (suggestion->nearest == NULL || distance < suggestion->distance) {
        suggestion->nearest = word;
        suggestion->distance = distance;
    }
    add_to_offered(suggestion, word);
}

const char *cir_suggestion_hint(CirSuggestion *suggestion)
{
    if (suggestion->typed == NULL) {
        return "";
    }

    // SJSON takes a bracket for the start of a key wherever it expects one.
    const char first = suggestion->typed[0];
    if (first == '{' || first == '[') {
        return "; a closing } above it is probably missing";
    }
    if (first == '}' || first == ']') {
        return "; an opening bracket above it is probably missing";
    }

    if (suggestion->nearest == NULL) {
        return "";
    }

    if (suggestion->distance <= largest_slip(suggestion->typed)) {
        snprintf(suggestion->hint, sizeof suggestion->hint, "; did you mean \"%s\"?",
                 suggestion->nearest);
    } else if (suggestion->is_cut_short && suggestion->whole_list != NULL) {
        snprintf(suggestion->hint, sizeof suggestion->hint, "; see %s", suggestion->whole_list);
    } else {
        snprintf(suggestion->hint, sizeof suggestion->hint, "; use one of: %s",
                 suggestion->offered);
    }
    return suggestion->hint;
}
