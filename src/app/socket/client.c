#include "app/socket/client.h"

#include <string.h>

#include "app/socket/methods.h"
#include "base/json_writer.h"
#include "platform/files.h"

static const CirNode *find_of_kind(const CirNode *object, const char *key, CirNodeKind kind)
{
    const CirNode *node = cir_node_find(object, key);
    return node != NULL && node->kind == kind ? node : NULL;
}

static bool read_address(CirClient *client, const CirBuffer *text)
{
    const CirNode *root =
        cir_method_parse(&client->arena, cir_buffer_text(text), text->size, &(CirError){0});
    const CirNode *port = find_of_kind(root, "port", CIR_NODE_NUMBER);
    const CirNode *token = find_of_kind(root, "token", CIR_NODE_STRING);
    if (port == NULL || port->number < 1 || port->number > UINT16_MAX || token == NULL ||
        strspn(token->text, "0123456789abcdef") != CIR_TOKEN_LENGTH) {
        return false;
    }

    const CirNode *address = find_of_kind(root, "address", CIR_NODE_STRING);
    client->endpoint.port = (int)port->number;
    memcpy(client->token.text, token->text, CIR_TOKEN_LENGTH);
    return cir_endpoint_set_address(&client->endpoint, address == NULL ? NULL : address->text);
}

bool cir_client_open(CirClient *client, CirHeap *heap, const char *port_file, CirError *error)
{
    static const char advice[] = "start the game with --port-file, and name that file";
    *client = (CirClient){.arena = {.heap = heap}};

    CirBuffer text = {.heap = heap};
    const bool is_read = cir_file_read(port_file, &text, error);
    const bool is_valid = is_read && read_address(client, &text);
    cir_buffer_free(&text);

    if (!is_valid) {
        return cir_fail(error, CIR_ERROR_VALUE, CIR_IN_FILE(port_file), "%s; %s",
                        is_read ? "this is not a port file" : error->message, advice);
    }
    return cir_civetweb_load(&client->web, error);
}

void cir_client_close(CirClient *client)
{
    cir_arena_free(&client->arena);
}

// Gives the HTTP status, or 0 if there was no answer.
static int post(const CirClient *client, const CirBuffer *request, CirBuffer *reply)
{
    const CirCivetweb *web = &client->web;
    char bytes[4096];
    struct mg_connection *connection = web->mg_connect_client(
        client->endpoint.address, client->endpoint.port, 0, bytes, sizeof bytes);
    if (connection == NULL) {
        return 0;
    }

    web->mg_printf(connection,
                   "POST /rpc HTTP/1.1\r\nHost: %s:%d\r\nAuthorization: Bearer %s\r\n"
                   "Content-Type: application/json\r\nContent-Length: %zu\r\n\r\n",
                   client->endpoint.address, client->endpoint.port, client->token.text,
                   request->size);
    web->mg_write(connection, request->bytes, request->size);

    // A line such as `step 1000000` takes as long as it takes.
    int status = 0;
    if (web->mg_get_response(connection, bytes, sizeof bytes, INT32_MAX) >= 0) {
        status = web->mg_get_response_info(connection)->status_code;
        for (int count = 0; (count = web->mg_read(connection, bytes, sizeof bytes)) > 0;) {
            cir_buffer_write(reply, bytes, (size_t)count);
        }
    }
    web->mg_close_connection(connection);
    return status;
}

const char *cir_client_read_result(const CirNode *reply, CirError *error)
{
    const CirNode *result = find_of_kind(reply, "result", CIR_NODE_STRING);
    if (result != NULL) {
        return result->text;
    }

    const CirNode *failure = cir_node_find(reply, "error");
    const CirNode *message = find_of_kind(failure, "message", CIR_NODE_STRING);
    const CirNode *data = cir_node_find(failure, "data");
    const CirNode *path = find_of_kind(data, "path", CIR_NODE_STRING);
    const CirNode *line = find_of_kind(data, "line", CIR_NODE_NUMBER);
    const CirNode *column = find_of_kind(data, "column", CIR_NODE_NUMBER);

    CirPosition position = CIR_IN_FILE(path == NULL ? NULL : path->text);
    if (path != NULL && line != NULL && column != NULL) {
        position.place = (CirPlace){(uint32_t)line->number, (uint32_t)column->number};
    }
    cir_error_set(error, CIR_ERROR_VALUE, position, "%s",
                  message == NULL ? "the game's reply makes no sense" : message->text);
    return NULL;
}

static const CirNode *exchange(CirClient *client, const CirBuffer *request, CirError *error)
{
    CirBuffer reply = {.heap = client->arena.heap};
    const int status = request->failed ? 0 : post(client, request, &reply);
    const CirNode *root = NULL;

    client->is_lost = status != 200 && status != 413;
    if (request->failed || reply.failed) {
        (void)cir_fail_memory(error);
    } else if (client->is_lost) {
        cir_error_set(error, CIR_ERROR_SYSTEM, CIR_NOWHERE,
                      "the game on port %d %s; has it ended since it wrote the port file?",
                      client->endpoint.port,
                      status == 401 ? "has another token" : "does not answer");
    } else if (status == 413) {
        cir_error_set(error, CIR_ERROR_LIMIT, CIR_NOWHERE, "the line is too long to send");
    } else {
        root = cir_method_parse(&client->arena, cir_buffer_text(&reply), reply.size, error);
    }

    cir_buffer_free(&reply);
    return root;
}

void cir_client_write_request(CirBuffer *request, const char *method, const char *argument)
{
    cir_buffer_format(
        request, "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"%s\", \"params\": [", method);
    cir_json_write_string(request, argument, strlen(argument));
    cir_buffer_write_text(request, "]}");
}

const char *cir_client_call(CirClient *client, const char *method, const char *argument,
                            CirError *error)
{
    CirBuffer request = {.heap = client->arena.heap};
    cir_client_write_request(&request, method, argument);

    cir_arena_reset(&client->arena);
    const CirNode *reply = exchange(client, &request, error);
    cir_buffer_free(&request);
    return reply == NULL ? NULL : cir_client_read_result(reply, error);
}
