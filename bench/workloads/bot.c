#include "bot.h"

#include "cirrate/inject.h"

// A key, or else a mouse button, that may change once in each period.
typedef struct Habit {
    uint32_t control;
    uint32_t period; // In ticks.
    uint32_t percent_down;
} Habit;

static const Habit keys[] = {
    {CIR_KEY_W, 50, 90},    {CIR_KEY_A, 23, 30},          {CIR_KEY_D, 29, 30},
    {CIR_KEY_SPACE, 11, 5}, {CIR_KEY_LEFT_SHIFT, 70, 30},
};

static const Habit buttons[] = {{CIR_MOUSE_RIGHT, 90, 50}, {CIR_MOUSE_LEFT, 7, 50}};

// From 0 to 99.
static uint32_t roll(uint32_t bot, uint32_t topic, uint32_t turn)
{
    uint64_t bits = (uint64_t)bot << 48 | (uint64_t)topic << 32 | turn;
    for (int round = 0; round < 3; round++) {
        bits = (bits ^ bits >> 31) * 0x9E3779B97F4A7C15u;
    }
    return (uint32_t)(bits >> 32) % 100;
}

static bool is_down(Habit habit, uint32_t bot, uint32_t tick)
{
    // The bots are out of step, as people would be.
    const uint32_t turn = (tick + 13 * bot) / habit.period;
    return roll(bot, habit.period, turn) < habit.percent_down;
}

void bot_play(CirContext *context, uint32_t seat, uint32_t bot, uint32_t tick)
{
    for (uint32_t i = 0; i < CIR_COUNT(keys); i++) {
        cir_inject_key(context, keys[i].control, is_down(keys[i], bot, tick), seat);
    }
    for (uint32_t i = 0; i < CIR_COUNT(buttons); i++) {
        cir_inject_mouse_button(context, buttons[i].control, is_down(buttons[i], bot, tick), seat);
    }

    // A sweep one way or the other, with the shake of a hand on top. Mice count in whole numbers.
    const int sweep = (int)roll(bot, 0, tick / 40) / 2 - 25;
    const int shake_x = (int)roll(bot, 1, tick) % 9 - 4;
    const int shake_y = (int)roll(bot, 2, tick) % 5 - 2;
    cir_inject_mouse_motion(context, (CirVec2){{(float)(sweep + shake_x), (float)shake_y}}, seat);
}
