// `.sound` files.
#include "signals.h"

static const CirSound *compile_sound(CirTestProject *project, const char *text)
{
    signal_write(project, "a.wav", (Signal){SIGNAL_WAV, 8000, 1, 10});
    signal_write(project, "b.wav", (Signal){SIGNAL_WAV, 8000, 1, 10});
    cir_test_project_write(project, "step.sound", text);
    return cir_test_project_compile(project, "step.sound");
}

static void choices_follow_their_weights_and_fill_their_ranges(void **state)
{
    const CirSound *sound = compile_sound(
        *state, "variations = [\"a.wav\" {file = \"b.wav\" weight = 3 volume = 0.5}]\n"
                "volume = 0.8 pitch = [0.5 2]");
    uint32_t second_count = 0;
    CirRange pitches = {2, 0.5f};
    for (uint64_t seed = 0; seed < 4000; seed++) {
        const CirSoundChoice choice = cir_sound_choose(sound, cir_name("step.sound"), seed, 0);
        const bool is_second = choice.recording == cir_name("b.wav");
        assert_true(is_second || choice.recording == cir_name("a.wav"));
        assert_float_equal(choice.volume, is_second ? 0.4 : 0.8, 1e-6);

        second_count += is_second;
        pitches.low = CIR_MIN(pitches.low, choice.pitch);
        pitches.high = CIR_MAX(pitches.high, choice.pitch);
    }

    assert_in_range(second_count, 2900, 3100);
    assert_true(pitches.low >= 0.5f && pitches.low < 0.51f);
    assert_true(pitches.high <= 2 && pitches.high > 1.99f);
}

static void the_last_choice_is_avoided_unless_it_is_the_only_one(void **state)
{
    const CirName first = cir_name("a.wav");
    const CirSound *two = compile_sound(*state, "variations = [\"a.wav\" \"b.wav\"]");
    const CirSound *one = compile_sound(*state, "variations = [\"a.wav\"]");
    for (uint64_t seed = 0; seed < 50; seed++) {
        assert_int_equal(cir_sound_choose(two, 0, seed, first).recording, cir_name("b.wav"));
        assert_int_equal(cir_sound_choose(one, 0, seed, first).recording, first);
    }
}

static void each_fault_is_one_error_at_its_line(void **state)
{
    static const char *const texts[] = {
        "variations = [\n\"step.sound\"]",
        "variations = [\n\"a.png\"]",
        "variations = [\n\"\"]",
        "variations = [\n{file = \"a.wav\" weight = 0}]",
        "variations = [\"a.wav\"]\npitch = 0",
        "variations = [\"a.wav\"]\npitch = [2 1]",
        "variations = [\"a.wav\"]\nrecording = {}",
    };

    CirTestProject *project = *state;
    for (uint32_t i = 0; i < CIR_COUNT(texts); i++) {
        assert_null(compile_sound(project, texts[i]));
        assert_int_equal(project->diagnostics.kept_count, 1);
        assert_int_equal(project->diagnostics.kept[0].place.line, 2);
    }

    assert_null(compile_sound(project, "variations = []"));
    assert_contains(project->diagnostics.kept[0].message, "at least one");
}

int variations_tests(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(choices_follow_their_weights_and_fill_their_ranges),
        cmocka_unit_test(the_last_choice_is_avoided_unless_it_is_the_only_one),
        cmocka_unit_test(each_fault_is_one_error_at_its_line),
    };
    return cmocka_run_group_tests(tests, signal_set_up, signal_tear_down);
}
