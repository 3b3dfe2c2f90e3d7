// cirrate/sockets.h: named places on an entity: its `sockets`, or else the nodes of its model.
//
//     CirSocketPose muzzle;
//     cir_entity_socket_pose(context, turret, "muzzle", &muzzle);
//     cir_entity_attach(context, sword, knight, "hand");
#pragma once

#include "cirrate/component.h"

// Each of an entity's `sockets` is a nameless child that has this component.
typedef struct CirSocket {
    CirName name;
} CirSocket;

extern const CirComponentType cir_socket_component;

// Keeps an entity at a node of its parent's model, as that is animated.
typedef struct CirAttachment {
    CirName joint;
    CirEntity owner; // The parent that it was bound to. Under another, the component is removed.
    CirVec3 position;
    CirQuat rotation;
    uint32_t reserved;
} CirAttachment;

extern const CirComponentType cir_attachment_component;

// In world space.
typedef struct CirSocketPose {
    CirVec3 position;
    CirQuat rotation;
    CirVec3 forward; // Its -Z axis, of length 1.
} CirSocketPose;

// clang-format off
#define CIR_SOCKET_API(API)                                                                        \
    API(entity, socket, READS, TREE,                                                               \
        "Gives a socket's `position`, `rotation` (a quaternion) and `forward`, in the world.",     \
        (ENTITY, entity, "The entity."),                                                           \
        (TEXT, name, "One of its `sockets`, or a node of its model."))                             \
    API(entity, has_socket, READS, BOOL, "Whether an entity has a socket.",                        \
        (ENTITY, entity, "The entity."),                                                           \
        (TEXT, name, "One of its `sockets`, or a node of its model."))                             \
    API(entity, attach, WRITES, VOID,                                                              \
        "Puts an entity at another's socket, and keeps it there, even on an animated joint.",      \
        (ENTITY, entity, "The entity to move."),                                                   \
        (ENTITY, owner, "The entity that has the socket."),                                        \
        (TEXT, name, "The socket."))
// clang-format on

CIR_SOCKET_API(CIR_API_DECLARE)

// `entity.socket` for C. False after failing the call.
bool cir_entity_socket_pose(CirContext *context, CirEntity entity, const char *name,
                            CirSocketPose *pose);
