#include "world/save/input_list.h"

#include "base/path.h"
#include "cirrate/input.h"
#include "cirrate/keys.h"
#include "world/save/record.h"

#include <inttypes.h>

static bool has_bit(const uint32_t *words, uint32_t bit)
{
    return (words[bit / 32] >> bit % 32 & 1) != 0;
}

static void list_named(CirStateLister *lister, const char *prefix, const uint32_t *words,
                       const CirType *type)
{
    for (uint32_t i = 0; type->choices[i] != NULL; i++) {
        if (has_bit(words, i)) {
            const CirPath path = cir_path_format("%s.%s.%s", prefix, type->name, type->choices[i]);
            cir_state_list(lister, path.text, "true");
        }
    }
}

// A save does not hold the names of actions, so they go by number.
static void list_buttons(CirStateLister *lister, const char *player, const char *name,
                         const CirButtons *buttons)
{
    const CirPath prefix = cir_path_format("%s.%s", player, name);
    list_named(lister, prefix.text, buttons->keys, &cir_type_key);
    list_named(lister, prefix.text, &buttons->mouse, &cir_type_mouse_button);

    for (uint32_t i = 0; i < CIR_MAX_ACTIONS; i++) {
        if (has_bit(buttons->actions, i)) {
            const CirPath path = cir_path_format("%s.action[%" PRIu32 "]", prefix.text, i);
            cir_state_list(lister, path.text, "true");
        }
    }
}

static void list_pair(CirStateLister *lister, const char *player, const char *name, CirVec2 pair)
{
    cir_record_list_floats(lister, cir_path_format("%s.%s", player, name).text, pair.raw, 2);
}

static void list_choice(CirStateLister *lister, const char *player, const CirChoice *choice)
{
    const CirAny value = cir_choice_value(choice);
    if (value.type == NULL) {
        return;
    }

    const CirPath path = cir_path_format("%s.choice.%s", player, choice->name);
    if (choice->kind == CIR_CHOICE_TEXT) {
        cir_state_list(lister, path.text, "\"%s\"", value.as.text);
    } else if (choice->kind == CIR_CHOICE_FLOAT) {
        cir_record_list_floats(lister, path.text, &value.as.number, 1);
    } else if (choice->kind == CIR_CHOICE_INT) {
        cir_state_list(lister, path.text, "%" PRId32, value.as.integer);
    } else {
        cir_state_list(lister, path.text, "%s", value.as.boolean ? "true" : "false");
    }
}

static void list_player(CirStateLister *lister, const char *player, const CirInput *input)
{
    list_buttons(lister, player, "held", &input->held);
    list_buttons(lister, player, "pressed", &input->pressed);
    list_buttons(lister, player, "released", &input->released);
    list_pair(lister, player, "mouse_position", input->mouse_position);
    list_pair(lister, player, "mouse_point", input->mouse_point);
    list_pair(lister, player, "mouse_motion", input->mouse_motion);
    list_pair(lister, player, "mouse_wheel", input->mouse_wheel);

    for (uint32_t i = 0; i < CIR_MAX_AXIS_VALUES; i++) {
        const CirPath path = cir_path_format("%s.axis[%" PRIu32 "]", player, i);
        cir_record_list_floats(lister, path.text, &input->axes[i], 1);
    }

    cir_state_list(lister, cir_path_format("%s.text", player).text, "\"%.*s\"",
                   (int)sizeof input->text, input->text);
    cir_state_list(lister, cir_path_format("%s.flags", player).text, "%" PRIu32, input->flags);
    list_choice(lister, player, &input->choice);
}

bool cir_input_list(CirStateReader bytes, CirStateLister *lister)
{
    if (bytes.size != CIR_MAX_PLAYERS * sizeof(CirInput)) {
        return false;
    }

    CirInput input;
    for (uint32_t i = 0; cir_state_read(&bytes, &input, sizeof input, NULL); i++) {
        list_player(lister, cir_path_format("input[%" PRIu32 "]", i).text, &input);
    }
    return true;
}
