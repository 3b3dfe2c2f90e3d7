#include "render/graph/graph.h"

#include <math.h>

CirSwitches cir_subject_switches(const CirGraph *graph, uint32_t subject, float value)
{
    CirSwitches switches = 0;
    for (uint32_t i = 0; i < graph->switch_count; i++) {
        const CirSwitch *each = &graph->switches[i];
        if (each->subject == subject && cir_relation_holds(each->relation, value, each->number)) {
            switches |= (CirSwitches)1 << i;
        }
    }
    return switches;
}

CirSwitches cir_graph_switches(const CirGraph *graph, const CirVec4 *rows)
{
    CirSwitches switches = 0;
    for (uint32_t i = 0; i < graph->switch_count; i++) {
        const CirSwitch *each = &graph->switches[i];
        const float value = rows[graph->subjects[each->subject].row].x;
        switches |= (CirSwitches)cir_relation_holds(each->relation, value, each->number) << i;
    }
    return switches;
}

CirSwitches cir_graph_initial_switches(const CirGraph *graph)
{
    CirSwitches switches = 0;
    for (uint32_t i = 0; i < graph->subject_count; i++) {
        switches |= cir_subject_switches(graph, i, graph->subjects[i].initial);
    }
    return switches;
}

uint32_t cir_graph_needed_features(const CirGraph *graph, CirSwitches on, CirSwitches off)
{
    uint32_t features = 0;
    for (uint32_t i = 0; i < graph->subject_count; i++) {
        const CirSubject *subject = &graph->subjects[i];
        const CirSwitches without = cir_subject_switches(graph, i, 0);
        if ((on & subject->switches & ~without) != 0 || (off & without) != 0) {
            features |= subject->feature_bit;
        }
    }
    return features;
}

static uint32_t add_case(const CirGraph *graph, uint32_t index, float value, float *cases,
                         uint32_t count)
{
    const CirSubject *subject = &graph->subjects[index];
    const CirSwitches switches = cir_subject_switches(graph, index, value);

    bool is_new = value >= subject->min && value <= subject->max &&
                  (!subject->is_whole || value == floorf(value));
    for (uint32_t i = 0; is_new && i < count; i++) {
        is_new = cir_subject_switches(graph, index, cases[i]) != switches;
    }
    if (is_new) {
        cases[count++] = value;
    }
    return count;
}

// The numbers that are compared with cut the line into points and the stretches between them. Round
// neighbours are tried first, since they read better in a message.
uint32_t cir_subject_cases(const CirGraph *graph, uint32_t subject,
                           float cases[CIR_SUBJECT_MAX_CASES])
{
    uint32_t count = 0;
    cases[count++] = graph->subjects[subject].initial;
    for (uint32_t i = 0; i < graph->switch_count; i++) {
        if (graph->switches[i].subject != subject) {
            continue;
        }

        const float number = graph->switches[i].number;
        const float tries[] = {number, floorf(number) + 1, ceilf(number) - 1,
                               nextafterf(number, INFINITY), nextafterf(number, -INFINITY)};
        for (uint32_t j = 0; j < CIR_COUNT(tries); j++) {
            count = add_case(graph, subject, tries[j], cases, count);
        }
    }
    return count;
}

bool cir_graph_switches_can_be(const CirGraph *graph, CirSwitches on, CirSwitches off)
{
    for (uint32_t i = 0; i < graph->subject_count; i++) {
        const CirSwitches own = graph->subjects[i].switches;
        if (((on | off) & own) == 0) {
            continue;
        }

        float cases[CIR_SUBJECT_MAX_CASES];
        const uint32_t count = cir_subject_cases(graph, i, cases);
        bool is_possible = false;
        for (uint32_t j = 0; j < count; j++) {
            const CirSwitches switches = cir_subject_switches(graph, i, cases[j]);
            is_possible |= (on & own & ~switches) == 0 && (off & switches) == 0;
        }
        if (!is_possible) {
            return false;
        }
    }
    return true;
}
