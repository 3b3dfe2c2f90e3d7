#include "app/state/input_log.h"

#include <assert.h>
#include <string.h>

#include "world/state_stream.h"

enum {
    WORD_SIZE = sizeof(uint32_t),
    WORD_COUNT = sizeof(CirTickInput) / WORD_SIZE,
    END_OF_TICK = UINT16_MAX,
};

static_assert(WORD_COUNT < END_OF_TICK, "a word's index fits 16 bits");

void cir_input_log_write(CirBuffer *log, CirTickInput *latest, const CirTickInput *input)
{
    for (size_t i = 0; i < WORD_COUNT; i++) {
        const uint8_t *word = (const uint8_t *)input + i * WORD_SIZE;
        if (memcmp(word, (const uint8_t *)latest + i * WORD_SIZE, WORD_SIZE) != 0) {
            cir_buffer_write(log, &(uint16_t){(uint16_t)i}, sizeof(uint16_t));
            cir_buffer_write(log, word, WORD_SIZE);
        }
    }

    cir_buffer_write(log, &(uint16_t){END_OF_TICK}, sizeof(uint16_t));
    *latest = *input;
}

bool cir_input_log_read(CirStateReader *log, CirTickInput *latest, CirError *error)
{
    uint16_t index = 0;
    while (cir_state_read(log, &index, sizeof index, error)) {
        if (index == END_OF_TICK) {
            for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
                latest->players[i].text[CIR_INPUT_TEXT_BYTES - 1] = '\0';
            }
            return true;
        }
        if (index >= WORD_COUNT) {
            return cir_state_fail_mismatch(error);
        }
        if (!cir_state_read(log, (uint8_t *)latest + (size_t)index * WORD_SIZE, WORD_SIZE, error)) {
            return false;
        }
    }
    return false;
}
