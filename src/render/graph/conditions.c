// Turns conditions into switches; or, for those on the device, into a plain yes or no.
#include "render/graph/builder.h"

#include "base/name.h"
#include "base/path.h"
#include "base/pixel_format_alias.h"
#include "base/suggest.h"
#include "gpu/gpu.h"
#include "render/view/values.h"

#include <float.h>
#include <string.h>

#define SCENE "scene."
#define DEVICE "device."
#define FORMAT DEVICE "format."

static bool starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

static bool find_view_value(CirSubject *subject, CirSuggestion *suggestion)
{
#define ROW_OF(name, components, columns, items)                                                   \
    {SCENE #name, offsetof(CirViewValues, name) / sizeof(CirVec4), (components) * (items) == 1},
    static const struct {
        const char *word;
        uint32_t row;
        bool is_number;
    } values[] = {CIR_VIEW_VALUES(ROW_OF)};

    for (uint32_t i = 0; i < CIR_COUNT(values); i++) {
        if (values[i].is_number && strcmp(values[i].word, suggestion->typed) == 0) {
            subject->row = values[i].row;
            subject->min = 0;
            return true;
        }
        if (values[i].is_number) {
            cir_suggestion_offer(suggestion, values[i].word);
        }
    }
    return false;
}

static bool find_feature(CirSubject *subject)
{
    const CirSceneFeature feature = cir_scene_feature_named(subject->name);
    if (feature == CIR_FEATURE_COUNT) {
        return false;
    }

    subject->row = offsetof(CirViewValues, features) / sizeof(CirVec4) + feature;
    subject->max = 1;
    subject->is_whole = true;
    subject->feature_bit = 1u << feature;
    return true;
}

static bool can_draw_to(const CirGpu *gpu, CirPixelFormat format)
{
    const CirPixelClass pixel_class = cir_pixel_format_info(format)->pixel_class;
    const uint32_t target = pixel_class == CIR_PIXEL_CLASS_DEPTH ? CIR_GPU_TEXTURE_DEPTH_TARGET
                                                                 : CIR_GPU_TEXTURE_COLOR_TARGET;
    const uint32_t smooth = pixel_class == CIR_PIXEL_CLASS_COLOR
                                ? CIR_GPU_TEXTURE_FILTERED | CIR_GPU_TEXTURE_BLENDED
                                : 0;
    return cir_gpu_supports(gpu, format, target | smooth | CIR_GPU_TEXTURE_SAMPLED);
}

// With no device every format is taken to be there, or each list of them would multiply the passes.
static bool find_format(const CirGpu *gpu, CirSubject *subject, CirSuggestion *suggestion)
{
    suggestion->typed += strlen(FORMAT);
    for (uint32_t format = CIR_PIXEL_NONE + 1; format < CIR_PIXEL_FORMAT_COUNT; format++) {
        const char *name = cir_pixel_format_info(format)->name;
        if (strcmp(name, suggestion->typed) == 0) {
            subject->initial = gpu == NULL || can_draw_to(gpu, format);
            subject->min = subject->initial;
            subject->max = subject->initial;
            return true;
        }
        cir_suggestion_offer(suggestion, name);
    }

    const CirPixelFormat meant = cir_pixel_format_meant(suggestion->typed);
    if (meant != CIR_PIXEL_NONE) {
        suggestion->nearest = cir_pixel_format_info(meant)->name;
        suggestion->distance = 0;
    }
    return false;
}

// With no device each can be anything, so that `cirrate build` checks every branch.
static bool find_capability(const CirGpu *gpu, CirSubject *subject, CirSuggestion *suggestion)
{
    static const CirGpuInfo usual = {.has_tessellation = true,
                                     .has_depth_clamp = true,
                                     .max_samples = 4,
                                     .max_color_targets = 8,
                                     .max_texture_side = 16384};
    const CirGpuInfo *info = gpu == NULL ? &usual : cir_gpu_info(gpu);
    const struct {
        const char *word;
        uint32_t value;
        float max;
    } capabilities[] = {
        {DEVICE "cpu", info->is_cpu, 1},
        {DEVICE "tessellation", info->has_tessellation, 1},
        {DEVICE "depth_clamp", info->has_depth_clamp, 1},
        {DEVICE "max_samples", info->max_samples, FLT_MAX},
        {DEVICE "max_color_targets", info->max_color_targets, FLT_MAX},
        {DEVICE "max_texture_side", info->max_texture_side, FLT_MAX},
    };

    for (uint32_t i = 0; i < CIR_COUNT(capabilities); i++) {
        if (strcmp(capabilities[i].word, suggestion->typed) == 0) {
            subject->initial = (float)capabilities[i].value;
            subject->min = gpu == NULL ? 0 : subject->initial;
            subject->max = gpu == NULL ? capabilities[i].max : subject->initial;
            subject->is_whole = true;
            return true;
        }
        cir_suggestion_offer(suggestion, capabilities[i].word);
    }
    return false;
}

static bool find_setting(const CirRenderConfig *config, CirSubject *subject,
                         CirSuggestion *suggestion)
{
    for (uint32_t i = 0; i < config->settings.count; i++) {
        const CirNamedLiteral *initial = &CIR_ITEMS(config->settings)[i];
        if (initial->key.name != subject->name) {
            cir_suggestion_offer(suggestion, cir_name_text(initial->key.name));
            continue;
        }

        const CirSetting *setting = &CIR_ITEMS(config->declared_settings)[i].setting;
        const uint32_t choice_count = setting->choices.count;
        subject->setting = &CIR_ITEMS(config->declared_settings)[i];
        subject->row = CIR_VIEW_ROW_COUNT + i;
        subject->is_whole = choice_count > 0 || setting->value.kind == CIR_LITERAL_BOOL;
        subject->initial = setting->texture != 0 ? 1 : initial->value.numbers.x;
        subject->min = subject->is_whole ? 0 : setting->min;
        subject->max = choice_count > 0    ? (float)(choice_count - 1)
                       : subject->is_whole ? 1
                                           : setting->max;
        return true;
    }
    return false;
}

static bool find_subject(CirGraphBuilder *builder, const CirWord *word, CirSubject *subject)
{
    CirSuggestion suggestion = {.typed = cir_name_text(word->name)};
    *subject = (CirSubject){word->name, .max = FLT_MAX};

    const char *what = "setting";
    bool is_found = false;
    if (starts_with(suggestion.typed, SCENE)) {
        what = "number of the view";
        is_found = find_view_value(subject, &suggestion);
    } else if (starts_with(suggestion.typed, FORMAT)) {
        what = "format";
        is_found = find_format(builder->desc->gpu, subject, &suggestion);
    } else if (starts_with(suggestion.typed, DEVICE)) {
        what = "capability";
        is_found = find_capability(builder->desc->gpu, subject, &suggestion);
    } else {
        is_found =
            find_setting(builder->graph->config, subject, &suggestion) || find_feature(subject);
    }
    return is_found ||
           cir_builder_fail(builder, CIR_ERROR_UNKNOWN, word->place, "unknown %s \"%s\"%s", what,
                            suggestion.typed, cir_suggestion_hint(&suggestion));
}

static bool find_number(CirGraphBuilder *builder, const CirCondition *condition,
                        const CirNamedSetting *named, float *number)
{
    const CirWord *word = &condition->word;
    const CirSetting *setting = named == NULL ? NULL : &named->setting;
    if (setting != NULL && setting->value.count > 1) {
        return cir_builder_fail(builder, CIR_ERROR_TYPE, word->place,
                                "a condition cannot test \"%s\", which is %s",
                                cir_name_text(word->name), cir_literal_describe(&setting->value));
    }
    *number = condition->number;
    if (condition->choice == 0) {
        return true;
    }
    if (setting == NULL || setting->choices.count == 0) {
        return cir_builder_fail(builder, CIR_ERROR_TYPE, word->place,
                                "\"%s\" has no choices, so compare it with a number, not \"%s\"",
                                cir_name_text(word->name), cir_name_text(condition->choice));
    }

    CirError error;
    const CirLiteral choice = {CIR_LITERAL_WORD, 1, .word = condition->choice};
    *number = (float)cir_setting_find_choice(setting, choice.word);
    return cir_setting_accepts(named, &choice, &error) ||
           cir_builder_fail(builder, error.code, word->place, "%s", error.message);
}

// The bit that stands for a comparison, or 0 after an error.
static CirSwitches switch_for(CirGraphBuilder *builder, const CirCondition *condition,
                              const CirSubject *subject, float number)
{
    CirGraph *graph = builder->graph;
    CirSwitch wanted = {0, condition->relation, number};
    while (wanted.subject < graph->subject_count &&
           graph->subjects[wanted.subject].name != subject->name) {
        wanted.subject++;
    }

    for (uint32_t i = 0; i < graph->switch_count; i++) {
        const CirSwitch *known = &graph->switches[i];
        if (known->subject == wanted.subject && known->relation == wanted.relation &&
            known->number == number) {
            return (CirSwitches)1 << i;
        }
    }
    if (graph->switch_count == CIR_GRAPH_MAX_SWITCHES) {
        cir_builder_fail(builder, CIR_ERROR_LIMIT, condition->word.place,
                         "a viewport can test at most %d conditions", CIR_GRAPH_MAX_SWITCHES);
        return 0;
    }

    if (wanted.subject == graph->subject_count) {
        graph->subjects[graph->subject_count++] = *subject;
    }
    const CirSwitches bit = (CirSwitches)1 << graph->switch_count;
    graph->switches[graph->switch_count++] = wanted;
    graph->subjects[wanted.subject].switches |= bit;
    return bit;
}

bool cir_graph_require(CirGraphBuilder *builder, const CirConditionList *conditions)
{
    bool can_hold = true;
    for (uint32_t i = 0; i < conditions->count; i++) {
        const CirCondition *condition = &CIR_ITEMS(*conditions)[i];
        CirSubject subject;
        float number = 0;
        if (!find_subject(builder, &condition->word, &subject) ||
            !find_number(builder, condition, subject.setting, &number)) {
            return false;
        }

        if (subject.min == subject.max) {
            can_hold &= cir_relation_holds(condition->relation, subject.initial, number) !=
                        condition->is_negated;
        } else if (condition->is_negated) {
            builder->needs_off |= switch_for(builder, condition, &subject, number);
        } else {
            builder->needs_on |= switch_for(builder, condition, &subject, number);
        }
    }
    return can_hold &&
           cir_graph_switches_can_be(builder->graph, builder->needs_on, builder->needs_off);
}

// A switch that the resource needs, and that the builder's own leave open; or 0.
static CirSwitches first_open_switch(const CirGraphBuilder *builder,
                                     const CirGraphResource *resource)
{
    for (uint32_t i = 0; i < builder->graph->switch_count; i++) {
        const CirSwitches bit = (CirSwitches)1 << i;
        if (((resource->needs_on | resource->needs_off) & bit) != 0 &&
            cir_graph_switches_can_be(builder->graph,
                                      builder->needs_on | (resource->needs_off & bit),
                                      builder->needs_off | (resource->needs_on & bit))) {
            return bit;
        }
    }
    return 0;
}

uint32_t cir_graph_choose_resource(const CirGraphBuilder *builder, CirName name)
{
    const CirGraph *graph = builder->graph;
    for (uint32_t i = 0; i < graph->resource_count; i++) {
        const CirGraphResource *resource = &graph->resources[i];
        if (resource->desc->name.name == name &&
            cir_graph_switches_can_be(graph, builder->needs_on | resource->needs_on,
                                      builder->needs_off | resource->needs_off)) {
            if (builder->open_switch != NULL && *builder->open_switch == 0) {
                *builder->open_switch = first_open_switch(builder, resource);
            }
            return i;
        }
    }
    return graph->resource_count;
}

static bool declares(const CirFrameResourceList *resources, CirName name)
{
    bool found = false;
    for (uint32_t i = 0; i < resources->count; i++) {
        found |= CIR_ITEMS(*resources)[i].name.name == name;
    }
    return found;
}

bool cir_graph_is_switched_off(const CirGraphBuilder *builder, CirName word)
{
    const CirGraph *graph = builder->graph;
    const char *text = cir_name_text(word);
    const CirName name = cir_name_hash(cir_path_format("%.*s", (int)strcspn(text, ":"), text).text);
    return cir_graph_choose_resource(builder, name) == graph->resource_count &&
           (declares(&graph->config->global_resources, name) ||
            declares(&graph->viewport->body.resources, name));
}
