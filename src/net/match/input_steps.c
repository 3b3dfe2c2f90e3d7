#include "net/match/input_steps.h"

#include <math.h>
#include <string.h>

#include "net/line.h"

// Steps are powers of two, so nothing is lost on the way back to a float.
static const struct {
    size_t offset;
    uint32_t first;
    uint32_t count;
    float steps_in_one;
} fields[] = {
    {offsetof(CirInput, mouse_motion), CIR_STEPS_MOTION, 2, 16},
    {offsetof(CirInput, mouse_position), CIR_STEPS_POSITION, 2, 16},
    {offsetof(CirInput, mouse_point), CIR_STEPS_POINT, 2, 16384},
    {offsetof(CirInput, mouse_wheel), CIR_STEPS_WHEEL, 2, 256},
    {offsetof(CirInput, axes), CIR_STEPS_AXES, CIR_MAX_AXIS_VALUES, 65536},
};

static int32_t round_to_step(float steps)
{
    if (steps == 0 || isnan(steps)) {
        return 0;
    }
    return (int32_t)roundf(fminf(fmaxf(steps, -CIR_STEPS_LIMIT), CIR_STEPS_LIMIT));
}

CirInputSteps cir_input_to_steps(const CirInput *input)
{
    CirInputSteps steps = {0};
    for (uint32_t field = 0; field < CIR_COUNT(fields); field++) {
        const float *numbers = (const float *)((const char *)input + fields[field].offset);
        int32_t *values = &steps.values[fields[field].first];
        for (uint32_t i = 0; i < fields[field].count; i++) {
            values[i] = round_to_step(numbers[i] * fields[field].steps_in_one);
        }
    }
    return steps;
}

void cir_input_from_steps(CirInput *input, const CirInputSteps *steps)
{
    for (uint32_t field = 0; field < CIR_COUNT(fields); field++) {
        float *numbers = (float *)((char *)input + fields[field].offset);
        const int32_t *values = &steps->values[fields[field].first];
        for (uint32_t i = 0; i < fields[field].count; i++) {
            numbers[i] = (float)values[i] / fields[field].steps_in_one;
        }
    }
}

void cir_input_clean(CirInput *input)
{
    const CirInputSteps steps = cir_input_to_steps(input);
    cir_input_from_steps(input, &steps);

    cir_line_copy(input->text, sizeof input->text, input->text);
    input->flags &= (1u << CIR_INPUT_FLAG_BITS) - 1;
    if (cir_choice_value(&input->choice).type == NULL) {
        memset(&input->choice, 0, sizeof input->choice);
    }
}
