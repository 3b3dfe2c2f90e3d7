#include "toy_hands.h"

#include <math.h>
#include <string.h>

#include "support/test.h"

enum {
    TICKS_BETWEEN_TAPS = 100
};

static const CirVec2 picture = {{1920, 1080}};

static bool one_in(ToyHands *hands, uint32_t count)
{
    return cir_random_up_to(&hands->random, count - 1) == 0;
}

// A hand speeds up and slows down at random, to about 25 pixels a tick.
static void move_mouse(ToyHands *hands)
{
    CirInput *input = &hands->input;
    for (uint32_t i = 0; i < 2; i++) {
        const float push = (float)cir_random_up_to(&hands->random, 24) - 12;
        hands->speed.raw[i] = hands->speed.raw[i] * 0.95f + push;

        const float motion = roundf(hands->speed.raw[i]);
        const float place = input->mouse_position.raw[i] + motion;
        input->mouse_motion.raw[i] = motion;
        input->mouse_position.raw[i] = fminf(fmaxf(place, 0), picture.raw[i]);
        input->mouse_point.raw[i] = (input->mouse_position.raw[i] * 2 - picture.raw[i]) / picture.y;
        input->axes[2 + i] = motion * 0.037f;
    }
    input->mouse_point.y *= -1;
    input->flags |= CIR_INPUT_HAS_CURSOR;
}

static void run_about(ToyHands *hands)
{
    static const CirKey keys[] = {CIR_KEY_A, CIR_KEY_D, CIR_KEY_S, CIR_KEY_W};
    CirInput *input = &hands->input;
    if (one_in(hands, 15)) {
        const CirKey key = keys[cir_random_up_to(&hands->random, CIR_COUNT(keys) - 1)];
        cir_input_set_key(input, key, !cir_buttons_have_key(&input->held, key));
    }
    if (one_in(hands, 20)) {
        const bool is_down = !cir_buttons_have_action(&input->held, 3);
        cir_input_set_mouse_button(input, CIR_MOUSE_LEFT, is_down);
        cir_input_set_action(input, 3, is_down);
    }
}

static void steer_by_keys(CirInput *input)
{
    const CirButtons *held = &input->held;
    const int x = cir_buttons_have_key(held, CIR_KEY_D) - cir_buttons_have_key(held, CIR_KEY_A);
    const int y = cir_buttons_have_key(held, CIR_KEY_W) - cir_buttons_have_key(held, CIR_KEY_S);
    const float scale = x != 0 && y != 0 ? sqrtf(0.5f) : 1;
    input->axes[0] = (float)x * scale;
    input->axes[1] = (float)y * scale;
}

static void fidget(ToyHands *hands)
{
    CirInput *input = &hands->input;
    if (hands->tick_count % TICKS_BETWEEN_TAPS == 0) {
        cir_input_set_key(input, CIR_KEY_SPACE, true);
        cir_input_set_key(input, CIR_KEY_SPACE, false);
    }
    if (one_in(hands, 12)) {
        memcpy(input->text, "grüß", sizeof "grüß");
    }
    if (one_in(hands, 12)) {
        const CirAny value = {&cir_type_text, {.text = "sword"}};
        assert_true(cir_choice_make("buy", value, &input->choice, NULL));
    }
}

static void thrash(ToyHands *hands)
{
    CirInput *input = &hands->input;
    for (uint32_t i = 0; i < CIR_MAX_AXIS_VALUES; i++) {
        input->axes[i] = (float)cir_random_up_to(&hands->random, 1 << 30) / 65536;
    }
    for (uint32_t i = 0; i < CIR_INPUT_KEY_WORDS; i++) {
        input->held.keys[i] = (uint32_t)cir_random_next(&hands->random);
        input->pressed.keys[i] = (uint32_t)cir_random_next(&hands->random);
        input->released.keys[i] = (uint32_t)cir_random_next(&hands->random);
    }
}

CirInput toy_hands_move(ToyHands *hands)
{
    hands->tick_count++;
    if (hands->style != TOY_RESTING) {
        move_mouse(hands);
        run_about(hands);
    }
    if (hands->style == TOY_FIDGETING) {
        fidget(hands);
    }
    steer_by_keys(&hands->input);
    if (hands->style == TOY_THRASHING) {
        thrash(hands);
    }

    const CirInput input = hands->input;
    toy_deeds_add(&hands->deeds, &input);
    cir_input_next_tick(&hands->input);
    return input;
}

void toy_deeds_add(ToyDeeds *deeds, const CirInput *input)
{
    deeds->taps += cir_buttons_have_key(&input->pressed, CIR_KEY_SPACE);
    deeds->letters += (uint32_t)strlen(input->text);
    deeds->choices += input->choice.name[0] != '\0';
    deeds->motion += input->mouse_motion.x;
}
