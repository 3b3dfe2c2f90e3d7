// Bits, packed input, and the rules for input that is missing or late.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "net/match/input_codec.h"
#include "net/match/input_rules.h"
#include "support/test.h"
#include "toy_hands.h"

static void fill_with_noise(CirRandom *random, void *bytes, size_t size)
{
    for (size_t i = 0; i < size; i++) {
        ((uint8_t *)bytes)[i] = (uint8_t)cir_random_next(random);
    }
}

// Gives the bits that it took.
static size_t assert_travels(CirInputCodec codecs[2], const CirInput *input)
{
    uint8_t bytes[CIR_PACKED_INPUT_MAX_BYTES];
    CirBitWriter writer = {bytes, sizeof bytes};
    cir_input_pack(&codecs[0], &writer, input);

    CirBitReader reader = {bytes, cir_bits_size(&writer)};
    const CirInput unpacked = cir_input_unpack(&codecs[1], &reader);
    assert_true(cir_bits_ended_well(&reader));
    assert_memory_equal(&unpacked, input, sizeof unpacked);
    return writer.bit_count;
}

CIR_TEST(numbers_have_the_codes_of_exponential_golomb)
{
    // 0 is 1; 1 is 010; 4 is 00110 with its last two bits lowest first; 5 at order 2 is 01100.
    uint8_t bytes[32];
    CirBitWriter writer = {bytes, sizeof bytes};
    cir_bits_write_number(&writer, 0, 0);
    cir_bits_write_number(&writer, 1, 0);
    cir_bits_write_number(&writer, 4, 0);
    cir_bits_write_number(&writer, 5, 2);
    assert_int_equal(writer.bit_count, 14);
    assert_memory_equal(bytes, "\xC5\x0C", 2);

    for (int64_t value = 1; llabs(value) < 1ll << 50; value *= -3) {
        writer.bit_count = 0;
        cir_bits_write_signed(&writer, value, 3);
        assert_int_equal(writer.bit_count, cir_bits_of_signed(value, 3));

        CirBitReader whole = {bytes, cir_bits_size(&writer)};
        CirBitReader cut = {bytes, whole.size - 1};
        assert_int_equal(cir_bits_read_signed(&whole, 3), value);
        assert_int_equal(cir_bits_read_signed(&cut, 3), 0);
        assert_true(cut.failed && !whole.failed);
    }
}

CIR_TEST(rounding_keeps_what_a_game_compares_with_and_drops_what_is_no_number)
{
    CirInput input = {
        .mouse_position = {{3839, 0.5f}},
        .mouse_motion = {{-7, NAN}},
        .axes = {1, -1, 0.3f, -0.0f, INFINITY},
        .text = "a\xff",
        .choice = {"two words"},
    };
    cir_input_clean(&input);

    const CirInput expected = {
        .mouse_position = {{3839, 0.5f}},
        .mouse_motion = {{-7, 0}},
        .axes = {1, -1, 19661 / 65536.0f, 0, 16384},
        .text = "a?",
    };
    assert_memory_equal(&input, &expected, sizeof input);
}

CIR_TEST(a_moving_mouse_takes_about_8_bytes_a_tick_and_a_resting_one_a_bit)
{
    enum {
        TICKS = 600
    };
    CirInputCodec codecs[2] = {0};
    ToyHands hands = {TOY_AIMING};
    size_t bits = 0;
    for (uint32_t i = 0; i < TICKS; i++) {
        CirInput input = toy_hands_move(&hands);
        cir_input_clean(&input);
        bits += assert_travels(codecs, &input);
    }
    assert_in_range(bits / TICKS, 20, 72);

    hands.style = TOY_RESTING;
    CirInput input = toy_hands_move(&hands);
    cir_input_clean(&input);
    assert_travels(codecs, &input);
    assert_int_equal(assert_travels(codecs, &input), 1);
}

CIR_TEST(any_record_travels_once_it_is_clean)
{
    CirRandom random = {1};
    CirInputCodec codecs[2] = {0};
    for (uint32_t i = 0; i < 2000; i++) {
        CirInput input;
        fill_with_noise(&random, &input, sizeof input);
        if (i % 2 == 0) {
            memcpy(input.choice.name, "a_name_of_23_characters", CIR_CHOICE_NAME_BYTES);
            input.choice.kind %= CIR_CHOICE_TEXT + 1;
        }

        cir_input_clean(&input);
        assert_travels(codecs, &input);
    }
}

CIR_TEST(any_bits_unpack_to_a_clean_record)
{
    CirRandom random = {2};
    CirInputCodec codec = {0};
    for (uint32_t i = 0; i < 5000; i++) {
        uint8_t bytes[64];
        fill_with_noise(&random, bytes, sizeof bytes);
        const size_t size = cir_random_up_to(&random, sizeof bytes);

        CirBitReader reader = {bytes + sizeof bytes - size, size};
        const CirInput input = cir_input_unpack(&codec, &reader);
        CirInput clean = input;
        cir_input_clean(&clean);
        assert_memory_equal(&input, &clean, sizeof input);
    }
}

CIR_TEST(what_is_held_repeats_and_what_happens_once_does_not)
{
    CirInput latest = {.axes = {1, 0, 0.5f}, .text = "a", .choice = {"buy"}};
    cir_input_set_key(&latest, CIR_KEY_W, true);

    const CirInput by_stick = cir_input_repeat(&latest, TOY_LOOK_AXES);
    assert_memory_equal(&by_stick, (&(CirInput){latest.held, .axes = {1, 0, 0.5f}}), sizeof latest);

    latest.mouse_motion.x = 3;
    const CirInput by_mouse = cir_input_repeat(&latest, TOY_LOOK_AXES);
    assert_memory_equal(&by_mouse, (&(CirInput){latest.held, .axes = {1}}), sizeof latest);
}

CIR_TEST(merged_records_keep_a_tap_and_add_up_the_mouse)
{
    CirInput earlier = {.mouse_motion.x = 2, .axes = {1, 0, 0.5f}, .text = "ab", .choice = {"buy"}};
    CirInput later = {.mouse_motion.x = 1, .axes = {-1, 0, 0.25f}, .text = "c"};
    cir_input_set_key(&earlier, CIR_KEY_SPACE, true);
    later.released = earlier.held;

    const CirInput expected = {
        .pressed = earlier.held,
        .released = earlier.held,
        .mouse_motion.x = 3,
        .axes = {-1, 0, 0.75f},
        .text = "abc",
        .choice = {"buy"},
    };
    assert_true(cir_input_can_merge(&earlier, &later));
    cir_input_merge(&earlier, &later, TOY_LOOK_AXES);
    assert_memory_equal(&earlier, &expected, sizeof expected);

    assert_false(cir_input_can_merge(&earlier, &(CirInput){.choice = {"sell"}}));
    assert_false(cir_input_can_merge(&earlier, &(CirInput){.text = "13 more bytes"}));
}

CIR_TEST(a_button_never_changes_without_a_press_or_a_release)
{
    CirInput latest = {0};
    CirInput input = {0};
    cir_input_set_key(&latest, CIR_KEY_A, true);
    cir_input_set_action(&input, 40, true);
    cir_input_next_tick(&input);

    cir_input_settle(&input, &latest, 0);
    assert_true(cir_buttons_have_action(&input.pressed, 40));
    assert_true(cir_buttons_have_key(&input.released, CIR_KEY_A));

    const CirInput absent = cir_input_absent(&input);
    assert_true(cir_buttons_have_action(&absent.released, 40));
    assert_int_equal(absent.flags, 0);
}

int match_input_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_have_the_codes_of_exponential_golomb),
        cmocka_unit_test(rounding_keeps_what_a_game_compares_with_and_drops_what_is_no_number),
        cmocka_unit_test(a_moving_mouse_takes_about_8_bytes_a_tick_and_a_resting_one_a_bit),
        cmocka_unit_test(any_record_travels_once_it_is_clean),
        cmocka_unit_test(any_bits_unpack_to_a_clean_record),
        cmocka_unit_test(what_is_held_repeats_and_what_happens_once_does_not),
        cmocka_unit_test(merged_records_keep_a_tap_and_add_up_the_mouse),
        cmocka_unit_test(a_button_never_changes_without_a_press_or_a_release),
    };
    return cmocka_run_group_tests_name("match input", tests, NULL, NULL);
}
