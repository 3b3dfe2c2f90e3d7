#include "script/cplus/game/engine_events.h"

#include "base/path.h"
#include "base/suggest.h"

#include <string.h>

enum {
    MOST_SLIPS = 2
};

static const CirCplusEventParameter of_update[] = {{"seconds", CIR_CPLUS_FLOAT}};
static const CirCplusEventParameter of_lost_thread[] = {{"function", CIR_CPLUS_STRING}};
static const CirCplusEventParameter of_entity_event[] = {
    {"other", CIR_CPLUS_HANDLE},
    {"point", CIR_CPLUS_VECTOR},
    {"normal", CIR_CPLUS_VECTOR},
    {"amount", CIR_CPLUS_FLOAT},
};
static const CirCplusEventParameter of_labelled[] = {
    {"name", CIR_CPLUS_STRING},
    {"amount", CIR_CPLUS_FLOAT},
};

#define WITH(list) list, CIR_COUNT(list)

static const CirCplusEngineEvent events[] = {
    {"engine::init", "The entity has its script and its properties."},
    {"engine::update", "A tick of the entity's world.", WITH(of_update)},
    {"engine::destroy", "The script has ended. Its entity may be gone."},
    {"engine::thread_lost", "A saved thread no longer fits the code.", WITH(of_lost_thread)},
    {"engine::contact", "It has touched `other`; `amount` is the impulse.", WITH(of_entity_event)},
    {"engine::separate", "It has stopped touching `other`.", WITH(of_entity_event)},
    {"engine::broken", "A joint has broken; `amount` is the load.", WITH(of_entity_event)},
    {"engine::enter", "`other` has come into this trigger.", WITH(of_entity_event)},
    {"engine::leave", "`other` has left this trigger.", WITH(of_entity_event)},
    {"engine::enter_trigger", "It has come into the trigger `other`.", WITH(of_entity_event)},
    {"engine::leave_trigger", "It has left the trigger `other`.", WITH(of_entity_event)},
    {"engine::activate", "It is a target that `other` has set off.", WITH(of_entity_event)},
    {"engine::jump", "The character has jumped.", WITH(of_entity_event)},
    {"engine::land", "The character has landed on `other`.", WITH(of_entity_event)},
    {"engine::shove", "The character is being shoved by `other`.", WITH(of_entity_event)},
    {"engine::arrive", "The agent has reached its goal.", WITH(of_entity_event)},
    {"engine::unreachable", "The agent can get no nearer to its goal.", WITH(of_entity_event)},
    {"engine::link", "The agent is at the link `other`, to `point`.", WITH(of_entity_event)},
    {"engine::dormant", "The prop `other` is about to lose this instance.", WITH(of_entity_event)},
    {"engine::animation", "A clip's event; `amount` is the clip's weight.", WITH(of_labelled)},
    {"engine::animation_end", "The clip `name` has reached its end.", WITH(of_labelled)},
};

const CirCplusEngineEvent *cir_cplus_engine_event(uint32_t index)
{
    return index < CIR_COUNT(events) ? &events[index] : NULL;
}

CirCplusType cir_cplus_event_parameter_type(const CirCplusEventParameter *parameter)
{
    const bool is_entity = parameter->kind == CIR_CPLUS_HANDLE;
    return (CirCplusType){is_entity ? cir_name("entity") : 0, parameter->kind};
}

bool cir_cplus_is_engine_event(const char *name)
{
    return strncmp(name, CIR_CPLUS_ENGINE_GROUP, strlen(CIR_CPLUS_ENGINE_GROUP)) == 0;
}

static const CirCplusEngineEvent *find_event(const char *name)
{
    for (uint32_t i = 0; i < CIR_COUNT(events); i++) {
        if (strcmp(events[i].name, name) == 0) {
            return &events[i];
        }
    }
    return NULL;
}

static CirPath spell_parameters(const CirCplusEngineEvent *event)
{
    CirPath list = {0};
    for (uint32_t i = 0; i < event->parameter_count; i++) {
        const CirCplusType type = cir_cplus_event_parameter_type(&event->parameters[i]);
        list = cir_path_format("%s%s%s %s", list.text, i > 0 ? ", " : "",
                               cir_cplus_type_text(type).text, event->parameters[i].name);
    }
    return list;
}

bool cir_cplus_check_engine_handler(const char *name, const CirCplusType *parameters,
                                    uint32_t count, CirError *error)
{
    if (!cir_cplus_is_engine_event(name)) {
        return true;
    }

    const bool takes_label = count > 0 && parameters[0].kind == CIR_CPLUS_STRING;
    const bool is_labelled = takes_label && cir_cplus_engine_event_meant(name) == NULL;
    const CirCplusEngineEvent unlisted =
        is_labelled ? (CirCplusEngineEvent){name, NULL, WITH(of_labelled)}
                    : (CirCplusEngineEvent){name, NULL, WITH(of_entity_event)};
    const CirCplusEngineEvent *listed = find_event(name);
    const CirCplusEngineEvent *event = listed != NULL ? listed : &unlisted;

    bool fits = count <= event->parameter_count;
    for (uint32_t i = 0; fits && i < count; i++) {
        fits = cir_cplus_type_equals(parameters[i],
                                     cir_cplus_event_parameter_type(&event->parameters[i]));
    }
    if (fits) {
        return true;
    }

    const char *meant = cir_cplus_engine_event_meant(name);
    if (meant != NULL) {
        return cir_fail(error, CIR_ERROR_UNKNOWN, CIR_NOWHERE,
                        "the engine has no event \"%s\"; did you mean \"%s\"?", name, meant);
    }
    return cir_fail(error, CIR_ERROR_TYPE, CIR_NOWHERE, "the engine raises this event as %s(%s)%s",
                    name, spell_parameters(event).text,
                    event->parameter_count > 0 ? "; take those parameters, or the first of them"
                                               : "; take no parameters");
}

const char *cir_cplus_engine_event_meant(const char *name)
{
    if (!cir_cplus_is_engine_event(name) || find_event(name) != NULL) {
        return NULL;
    }

    CirSuggestion suggestion = {.typed = name};
    for (uint32_t i = 0; i < CIR_COUNT(events); i++) {
        cir_suggestion_offer(&suggestion, events[i].name);
    }
    return suggestion.distance <= MOST_SLIPS ? suggestion.nearest : NULL;
}
