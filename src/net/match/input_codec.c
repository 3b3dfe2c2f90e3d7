#include "net/match/input_codec.h"

#include <string.h>

#include "net/match/button_words.h"
#include "net/match/input_numbers.h"

enum {
    BIT_INDEX_BITS = 5,
    CHOICE_KIND_BITS = 2,
};

// The three sets of buttons, as how each differs from what is expected of it.
typedef struct ButtonNews {
    CirButtonWords held;
    CirButtonWords pressed;
    CirButtonWords released;
} ButtonNews;

// What is newly held is expected to be pressed, so only a tap within one tick costs more.
static ButtonNews news_of(CirButtons last_held, const CirInput *input)
{
    const CirButtonWords last = {last_held};
    ButtonNews news = {{input->held}, {input->pressed}, {input->released}};
    for (uint32_t i = 0; i < CIR_BUTTON_WORDS; i++) {
        news.pressed.words[i] ^= news.held.words[i] & ~last.words[i];
        news.released.words[i] ^= last.words[i] & ~news.held.words[i];
        news.held.words[i] ^= last.words[i];
    }
    return news;
}

static void apply_news(CirButtons last_held, ButtonNews news, CirInput *input)
{
    const CirButtonWords last = {last_held};
    for (uint32_t i = 0; i < CIR_BUTTON_WORDS; i++) {
        news.held.words[i] ^= last.words[i];
        news.pressed.words[i] ^= news.held.words[i] & ~last.words[i];
        news.released.words[i] ^= last.words[i] & ~news.held.words[i];
    }

    input->held = news.held.buttons;
    input->pressed = news.pressed.buttons;
    input->released = news.released.buttons;
}

static void pack_word(CirBitWriter *writer, uint32_t word)
{
    if (!cir_bits_write_flag(writer, word != 0)) {
        return;
    }

    const bool has_one_bit = (word & (word - 1)) == 0;
    if (cir_bits_write_flag(writer, has_one_bit)) {
        cir_bits_write(writer, cir_bit_length(word) - 1, BIT_INDEX_BITS);
    } else {
        cir_bits_write(writer, word, 32);
    }
}

static uint32_t unpack_word(CirBitReader *reader)
{
    if (!cir_bits_read_flag(reader)) {
        return 0;
    }

    const bool has_one_bit = cir_bits_read_flag(reader);
    return has_one_bit ? 1u << cir_bits_read(reader, BIT_INDEX_BITS)
                       : (uint32_t)cir_bits_read(reader, 32);
}

static void pack_words(CirBitWriter *writer, const CirButtonWords *set)
{
    static const CirButtonWords none;
    if (cir_bits_write_flag(writer, memcmp(set->words, none.words, sizeof none.words) != 0)) {
        for (uint32_t i = 0; i < CIR_BUTTON_WORDS; i++) {
            pack_word(writer, set->words[i]);
        }
    }
}

static void unpack_words(CirBitReader *reader, CirButtonWords *set)
{
    if (cir_bits_read_flag(reader)) {
        for (uint32_t i = 0; i < CIR_BUTTON_WORDS; i++) {
            set->words[i] = unpack_word(reader);
        }
    }
}

static void pack_rarities(CirBitWriter *writer, const CirInput *input)
{
    const CirChoice *choice = &input->choice;
    cir_bits_write(writer, input->flags, CIR_INPUT_FLAG_BITS);
    cir_bits_write_field(writer, input->text, sizeof input->text);

    if (cir_bits_write_flag(writer, choice->name[0] != '\0')) {
        cir_bits_write(writer, choice->kind, CHOICE_KIND_BITS);
        cir_bits_write_field(writer, choice->name, sizeof choice->name);
        cir_bits_write_field(writer, &choice->as, sizeof choice->as);
    }
}

static void unpack_rarities(CirBitReader *reader, CirInput *input)
{
    CirChoice *choice = &input->choice;
    input->flags = (uint32_t)cir_bits_read(reader, CIR_INPUT_FLAG_BITS);
    cir_bits_read_field(reader, input->text, sizeof input->text);

    if (cir_bits_read_flag(reader)) {
        choice->kind = (uint32_t)cir_bits_read(reader, CHOICE_KIND_BITS);
        cir_bits_read_field(reader, choice->name, sizeof choice->name);
        cir_bits_read_field(reader, &choice->as, sizeof choice->as);
    }
}

void cir_input_pack(CirInputCodec *codec, CirBitWriter *writer, const CirInput *input)
{
    static const ButtonNews no_news;
    const ButtonNews news = news_of(codec->held, input);
    const CirInputSteps steps = cir_input_to_steps(input);

    const bool has_buttons = memcmp(&news, &no_news, sizeof news) != 0;
    const bool has_numbers = memcmp(&steps, &codec->steps, sizeof steps) != 0;
    const bool has_rarities =
        input->flags != codec->flags || input->text[0] != '\0' || input->choice.name[0] != '\0';
    if (!cir_bits_write_flag(writer, has_buttons || has_numbers || has_rarities)) {
        return;
    }

    if (cir_bits_write_flag(writer, has_buttons)) {
        pack_words(writer, &news.held);
        pack_words(writer, &news.pressed);
        pack_words(writer, &news.released);
    }
    if (cir_bits_write_flag(writer, has_rarities)) {
        pack_rarities(writer, input);
    }
    cir_input_pack_numbers(codec, writer, &steps);

    codec->held = input->held;
    codec->flags = input->flags;
}

CirInput cir_input_unpack(CirInputCodec *codec, CirBitReader *reader)
{
    CirInput input = {.held = codec->held, .flags = codec->flags};
    if (!cir_bits_read_flag(reader)) {
        cir_input_from_steps(&input, &codec->steps);
        return input;
    }

    if (cir_bits_read_flag(reader)) {
        ButtonNews news = {0};
        unpack_words(reader, &news.held);
        unpack_words(reader, &news.pressed);
        unpack_words(reader, &news.released);
        apply_news(codec->held, news, &input);
    }
    if (cir_bits_read_flag(reader)) {
        unpack_rarities(reader, &input);
    }
    cir_input_unpack_numbers(codec, reader);

    codec->held = input.held;
    codec->flags = input.flags;
    cir_input_from_steps(&input, &codec->steps);
    cir_input_clean(&input);
    return input;
}
