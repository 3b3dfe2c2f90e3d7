// hub/file_server.h: compiles a project for games on other machines. See asset/served.h.
//
// It has a port and a token of its own, which give compiled content and nothing else. All of its
// work is done on other threads.
#pragma once

#include "app/socket/guard.h"
#include "asset/assets.h"

typedef struct CirFileServer CirFileServer;

typedef struct CirFileServerDesc {
    CirAssetsDesc content; // Only the project, the mounts and the count of workers are used.
    const char *address;   // NULL: 127.0.0.1.
    const char *port_file; // Must outlast the server.
} CirFileServerDesc;

CirFileServer *cir_file_server_start(const CirFileServerDesc *desc, CirError *error);
void cir_file_server_stop(CirFileServer *server);

CirEndpoint cir_file_server_endpoint(const CirFileServer *server);
