#include "play/player/audience.h"

#include "cirrate/entity.h"
#include "cirrate/service.h"
#include "cirrate/transform.h"
#include "play/player/player.h"

static const CirService audience_service = {.name = "audience", .size = sizeof(CirAudience)};

static CirAudience audience_of(CirContext *context)
{
    const CirAudience *audience = cir_service_data(context, &audience_service);
    return audience == NULL ? (CirAudience){0} : *audience;
}

void cir_audience_set(CirContext *context, CirAudience audience)
{
    *(CirAudience *)cir_service_data(context, &audience_service) = audience;
}

bool cir_audience_has(CirContext *context, uint32_t player)
{
    return (audience_of(context).elsewhere >> player & 1) == 0;
}

uint32_t cir_audience_first(CirContext *context)
{
    return audience_of(context).first;
}

const CirPlayer *cir_player_above(CirContext *context, CirEntity entity)
{
    for (CirEntity at = entity; !cir_entity_is_null(at); at = cir_entity_parent(context, at)) {
        const CirPlayer *player = cir_player_of(context, at);
        if (player != NULL) {
            return player;
        }
    }
    return NULL;
}

bool cir_audience_excludes(CirContext *context, CirEntity entity)
{
    if (audience_of(context).elsewhere == 0) {
        return false;
    }

    const CirPlayer *owner = cir_player_above(context, entity);
    return owner != NULL && !cir_audience_has(context, owner->index);
}

const CirModule cir_audience_module = {
    .name = "audience",
    .services = CIR_ALL(CirService, &audience_service),
};
