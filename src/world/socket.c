// The component that makes an entity a socket. Finding one is in draw/sockets.c, beside models.
#include "cirrate/sockets.h"

static const CirField socket_fields[] = {
    {CIR_FIELD(CirSocket, name, &cir_type_name), .doc = "What `entity.socket` knows it by."},
};

static const CirType socket_type = {
    CIR_STRUCT("socket", CirSocket, socket_fields),
    .doc = "Makes an entity a socket of those above it. Each of `sockets` is a child with this.",
    .shorthand = "name",
};

const CirComponentType cir_socket_component = {.type = &socket_type};
