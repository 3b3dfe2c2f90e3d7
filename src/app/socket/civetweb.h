// app/socket/civetweb.h: the functions of civetweb that the socket calls, looked up at run time.
#pragma once

#include <civetweb.h>

#include "cirrate/error.h"

#define CIR_CIVETWEB_FUNCTIONS(FUNCTION)                                                           \
    FUNCTION(close_connection)                                                                     \
    FUNCTION(connect_client)                                                                       \
    FUNCTION(connect_websocket_client)                                                             \
    FUNCTION(get_header)                                                                           \
    FUNCTION(get_response)                                                                         \
    FUNCTION(get_response_code_text)                                                               \
    FUNCTION(get_response_info)                                                                    \
    FUNCTION(get_server_ports)                                                                     \
    FUNCTION(get_user_connection_data)                                                             \
    FUNCTION(get_var)                                                                              \
    FUNCTION(init_library)                                                                         \
    FUNCTION(lock_connection)                                                                      \
    FUNCTION(printf)                                                                               \
    FUNCTION(read)                                                                                 \
    FUNCTION(set_user_connection_data)                                                             \
    FUNCTION(set_websocket_handler)                                                                \
    FUNCTION(start)                                                                                \
    FUNCTION(start_thread)                                                                         \
    FUNCTION(stop)                                                                                 \
    FUNCTION(strcasecmp)                                                                           \
    FUNCTION(strncasecmp)                                                                          \
    FUNCTION(unlock_connection)                                                                    \
    FUNCTION(websocket_client_write)                                                               \
    FUNCTION(websocket_write)                                                                      \
    FUNCTION(write)

#define CIR_CIVETWEB_MEMBER(name) __typeof__(mg_##name) *mg_##name;

typedef struct CirCivetweb {
    CIR_CIVETWEB_FUNCTIONS(CIR_CIVETWEB_MEMBER)
} CirCivetweb;

bool cir_civetweb_load(CirCivetweb *web, CirError *error);

// For a callback that is given only a connection, and so has no table yet. `user_data` leads to it.
const struct mg_request_info *cir_civetweb_request_info(const struct mg_connection *connection);
