// draw/sockets.h: the table of cirrate/sockets.h, which is here because it looks into models.
#pragma once

#include "base/suggest.h"
#include "cirrate/sockets.h"

extern const CirApi cir_socket_api;

// Holds the tree that entity.socket gives.
extern const CirSystem cir_socket_system;

// Gives a joint's present transform in its entity's space. False if the entity does not animate it.
typedef bool CirNodePoser(CirContext *context, CirEntity entity, CirName joint, CirAffine *matrix);

// For the animators, which lie in a later layer.
void cir_sockets_set_poser(CirContext *context, CirNodePoser *poser);

// Gives a node of an entity's model, as it is now, in that entity's space. If there is none of that
// name, the others are offered to `suggestion`, which may be NULL.
bool cir_sockets_find_node(CirContext *context, CirEntity entity, CirName name, CirVec3 *position,
                           CirQuat *rotation, CirSuggestion *suggestion);

// Moves each entity that has an `attachment` to its joint. For a tick, once poses are known.
void cir_attachments_follow(CirContext *context);
