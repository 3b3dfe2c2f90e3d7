#include "net/link/handshake.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "cirrate/version.h"
#include "net/line.h"

static const uint8_t mark[] = {'C', 'I', 'R', 'R'};

// After a wrong password no claim is judged for this long, however many connections a guesser has.
static const double wrong_password_pause_seconds = 0.25;

static void forget_password(CirLink *link)
{
    CirBuffer *password = &link->terms.password;
    if (password->size > 0) {
        link->sodium.wipe(password->bytes, password->size);
    }
    cir_buffer_free(password);
}

// Argon2id makes each guess cost as much as this does. It fails only for lack of memory.
static bool stretch_password(CirLink *link)
{
    CirLinkTerms *terms = &link->terms;
    if (!terms->has_password) {
        return true;
    }

    const int result = link->sodium.stretch_password(
        terms->password_key, sizeof terms->password_key, cir_buffer_text(&terms->password),
        terms->password.size, terms->salt, crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE,
        crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE, crypto_pwhash_ALG_ARGON2ID13);
    forget_password(link);
    return result == 0;
}

bool cir_handshake_set_terms(CirLink *link, const CirLinkDesc *desc, CirError *error)
{
    if (desc->notes_size > CIR_LINK_MAX_BULK_BYTES) {
        return cir_fail(error, CIR_ERROR_LIMIT, CIR_NOWHERE,
                        "the notes on the content have %zu bytes, and only %d can be sent",
                        desc->notes_size, CIR_LINK_MAX_BULK_BYTES);
    }

    CirLinkTerms *terms = &link->terms;
    *terms = (CirLinkTerms){
        .protocol = desc->protocol,
        .content = desc->content,
        .has_password = desc->password != NULL && desc->password[0] != '\0',
        .password = {.heap = link->heap},
        .notes = {.heap = link->heap},
        .explain = desc->explain,
        .explain_context = desc->explain_context,
    };
    snprintf(terms->engine, sizeof terms->engine, "%s",
             desc->engine != NULL ? desc->engine : CIR_VERSION);
    if (terms->has_password) {
        cir_buffer_write_text(&terms->password, desc->password);
    }
    if (desc->notes_size > 0) {
        cir_buffer_write(&terms->notes, desc->notes, desc->notes_size);
    }
    if (terms->password.failed || terms->notes.failed) {
        return cir_fail_memory(error);
    }

    // One salt serves all of a server's clients, so that no caller can make it stretch again.
    if (link->is_server) {
        link->sodium.fill_randomly(terms->salt, sizeof terms->salt);
        return stretch_password(link) || cir_fail_memory(error);
    }
    return true;
}

void cir_handshake_free_terms(CirLink *link)
{
    forget_password(link);
    cir_buffer_free(&link->terms.notes);
}

static CirWireGreeting make_greeting(const CirLink *link)
{
    CirWireGreeting greeting;
    memcpy(greeting.mark, mark, sizeof mark);
    cir_wire_write(greeting.version, sizeof greeting.version, CIR_WIRE_VERSION);
    cir_wire_write(greeting.protocol, sizeof greeting.protocol, link->terms.protocol);
    return greeting;
}

static void make_proof(const CirLink *link, const CirConnection *connection, uint8_t *proof)
{
    CirWireTranscript transcript = connection->transcript;
    transcript.is_from_server = link->is_server;
    link->sodium.prove(proof, (const uint8_t *)&transcript, sizeof transcript,
                       link->terms.password_key);
}

static bool is_proof_right(const CirLink *link, const CirConnection *connection,
                           const uint8_t *proof)
{
    CirWireTranscript transcript = connection->transcript;
    transcript.is_from_server = !link->is_server;
    return link->sodium.check_proof(proof, (const uint8_t *)&transcript, sizeof transcript,
                                    link->terms.password_key) == 0;
}

// False if the peer's key is one of the few that would give a result that anyone could know.
static bool agree_keys(CirLink *link, CirConnection *connection)
{
    const CirSodium *sodium = &link->sodium;
    const uint8_t *client = connection->transcript.hello.public_key;
    const uint8_t *server = connection->transcript.answer.public_key;
    uint8_t *receiving = connection->seal.receiving_key;
    uint8_t *sending = connection->seal.sending_key;
    uint8_t *secret = connection->secret_key;

    const int result = link->is_server
                           ? sodium->agree_as_server(receiving, sending, server, secret, client)
                           : sodium->agree_as_client(receiving, sending, client, secret, server);
    sodium->wipe(secret, sizeof connection->secret_key);
    return result == 0;
}

static void send_step(CirLink *link, CirConnection *connection, CirWireKind kind, const void *body,
                      size_t size)
{
    cir_connection_send(link, connection, &(CirLetter){CIR_LANE_RELIABLE, kind, body, size});
}

static void reject(CirLink *link, CirConnection *connection)
{
    cir_connection_reject(link, connection, "did not follow the handshake of a Cirrate game");
}

void cir_handshake_begin(CirLink *link, CirConnection *connection)
{
    if (link->is_server) {
        cir_connection_reset(link, connection, CIR_STAGE_AWAITS_HELLO);
        return;
    }

    CirWireHello *hello = &connection->transcript.hello;
    hello->greeting = make_greeting(link);
    link->sodium.make_key_pair(hello->public_key, connection->secret_key);

    connection->stage = CIR_STAGE_AWAITS_ANSWER;
    cir_connection_send_clear(link, connection, hello, sizeof *hello);
}

static void answer_hello(CirLink *link, CirConnection *connection)
{
    CirWireAnswer *answer = &connection->transcript.answer;
    answer->greeting = make_greeting(link);
    answer->has_password = link->terms.has_password;
    memcpy(answer->salt, link->terms.salt, sizeof answer->salt);
    link->sodium.make_key_pair(answer->public_key, connection->secret_key);
    if (!agree_keys(link, connection)) {
        reject(link, connection);
        return;
    }

    connection->stage = CIR_STAGE_AWAITS_CLAIM;
    cir_connection_send_clear(link, connection, answer, sizeof *answer);
}

static void make_claim(CirLink *link, CirConnection *connection)
{
    CirLinkTerms *terms = &link->terms;
    const CirWireAnswer *answer = &connection->transcript.answer;

    // To go on without the password would let anyone on the way pose as the server.
    if ((answer->has_password != 0) != terms->has_password) {
        cir_connection_refuse(link, connection,
                              terms->has_password
                                  ? "this server has no password, so it may not be the one that "
                                    "you mean; to play there, join without one"
                                  : "this server needs a password");
        return;
    }
    if (!agree_keys(link, connection)) {
        reject(link, connection);
        return;
    }

    memcpy(terms->salt, answer->salt, sizeof terms->salt);
    if (!stretch_password(link)) {
        cir_connection_end(link, connection, CIR_PARTING_LOST, "out of memory");
        return;
    }

    CirWireClaim claim;
    make_proof(link, connection, claim.proof);
    memcpy(claim.engine, terms->engine, sizeof claim.engine);
    cir_wire_write(claim.content, sizeof claim.content, terms->content);

    connection->stage = CIR_STAGE_AWAITS_WELCOME;
    send_step(link, connection, CIR_WIRE_CLAIM, &claim, sizeof claim);
}

static void refuse_protocol(CirLink *link, CirConnection *connection, const CirWireGreeting *other)
{
    if (link->is_server) {
        const CirWireGreeting own = make_greeting(link);
        cir_connection_send_clear(link, connection, &own, sizeof own);
    }

    cir_connection_end(link, connection, CIR_PARTING_REFUSED,
                       "the server speaks protocol %" PRIu64 ".%" PRIu64 " and this game %d.%u; "
                       "both need the same version of Cirrate",
                       cir_wire_read(other->version, sizeof other->version),
                       cir_wire_read(other->protocol, sizeof other->protocol), CIR_WIRE_VERSION,
                       link->terms.protocol);
}

void cir_handshake_take_clear(CirLink *link, CirConnection *connection,
                              const CirTransportEvent *packet)
{
    CirWireGreeting greeting;
    if (packet->size < sizeof greeting || memcmp(packet->bytes, mark, sizeof mark) != 0) {
        reject(link, connection);
        return;
    }

    const CirWireGreeting own = make_greeting(link);
    memcpy(&greeting, packet->bytes, sizeof greeting);
    if (memcmp(&greeting, &own, sizeof own) != 0) {
        refuse_protocol(link, connection, &greeting);
        return;
    }

    const CirLinkStage stage = connection->stage;
    if (stage == CIR_STAGE_AWAITS_HELLO && packet->size == sizeof(CirWireHello)) {
        memcpy(&connection->transcript.hello, packet->bytes, packet->size);
        answer_hello(link, connection);
    } else if (stage == CIR_STAGE_AWAITS_ANSWER && packet->size == sizeof(CirWireAnswer)) {
        memcpy(&connection->transcript.answer, packet->bytes, packet->size);
        make_claim(link, connection);
    } else {
        reject(link, connection);
    }
}

static void refuse_engine(CirLink *link, CirConnection *connection)
{
    char other[CIR_WIRE_ENGINE_BYTES];
    cir_line_copy(other, sizeof other, (const char *)connection->claim.engine);

    char reason[CIR_LINK_REASON_BYTES];
    snprintf(reason, sizeof reason,
             "the server runs Cirrate %s and this game %s; both need the same version",
             link->terms.engine, other);
    cir_connection_refuse(link, connection, reason);
}

static void refuse_content(CirLink *link, CirConnection *connection)
{
    const CirBuffer *notes = &link->terms.notes;
    const CirLetter letter = {CIR_LANE_BULK, CIR_WIRE_OTHER_CONTENT, notes->bytes, notes->size};
    cir_connection_send(link, connection, &letter);
    cir_connection_end(link, connection, CIR_PARTING_REFUSED, "the content differs");
}

// The password comes first, so that a stranger learns nothing of the rest.
static void judge_claim(CirLink *link, CirConnection *connection)
{
    const CirWireClaim *claim = &connection->claim;
    if (!is_proof_right(link, connection, claim->proof)) {
        link->next_verdict_at =
            link->terms.has_password ? link->clock + wrong_password_pause_seconds : 0;
        cir_connection_refuse(link, connection,
                              link->terms.has_password ? "the password is wrong"
                                                       : "the handshake was altered on its way");
    } else if (memcmp(claim->engine, link->terms.engine, sizeof claim->engine) != 0) {
        refuse_engine(link, connection);
    } else if (cir_wire_read(claim->content, sizeof claim->content) != link->terms.content) {
        refuse_content(link, connection);
    } else {
        uint8_t proof[crypto_auth_BYTES];
        make_proof(link, connection, proof);
        connection->stage = CIR_STAGE_AWAITS_READY;
        send_step(link, connection, CIR_WIRE_WELCOME, proof, sizeof proof);
    }
}

static CirConnection *find_oldest_claim(CirLink *link)
{
    CirConnection *oldest = NULL;
    for (CirPeer peer = 0; peer < CIR_LINK_MAX_PEERS; peer++) {
        CirConnection *connection = &link->connections[peer];
        if (connection->stage == CIR_STAGE_AWAITS_VERDICT &&
            (oldest == NULL || connection->heard_at < oldest->heard_at)) {
            oldest = connection;
        }
    }
    return oldest;
}

void cir_handshake_judge_claims(CirLink *link)
{
    while (link->clock >= link->next_verdict_at) {
        CirConnection *connection = find_oldest_claim(link);
        if (connection == NULL) {
            return;
        }
        judge_claim(link, connection);
    }
}

static void take_welcome(CirLink *link, CirConnection *connection, const uint8_t *proof)
{
    if (!is_proof_right(link, connection, proof)) {
        cir_connection_end(link, connection, CIR_PARTING_REFUSED,
                           "the server could not prove that it knows the password");
        return;
    }

    connection->stage = CIR_STAGE_OPEN;
    send_step(link, connection, CIR_WIRE_READY, NULL, 0);
}

static void take_notes(CirLink *link, CirConnection *connection, const CirLetter *notes)
{
    char wording[CIR_LINK_REASON_BYTES] =
        "the server has different content; both need the same version of the game";
    if (link->terms.explain != NULL) {
        link->terms.explain(link->terms.explain_context, notes->body, notes->size, wording);
    }

    // It may quote the server.
    cir_line_copy(wording, sizeof wording, wording);
    cir_connection_end(link, connection, CIR_PARTING_REFUSED, "%s", wording);
}

static bool is_step(const CirLetter *letter, CirWireKind kind, size_t size)
{
    return letter->lane == CIR_LANE_RELIABLE && letter->kind == kind && letter->size == size;
}

void cir_handshake_take_letter(CirLink *link, CirConnection *connection, const CirLetter *letter)
{
    const CirLinkStage stage = connection->stage;
    if (stage == CIR_STAGE_AWAITS_CLAIM && is_step(letter, CIR_WIRE_CLAIM, sizeof(CirWireClaim))) {
        memcpy(&connection->claim, letter->body, letter->size);
        connection->stage = CIR_STAGE_AWAITS_VERDICT;
    } else if (stage == CIR_STAGE_AWAITS_WELCOME &&
               is_step(letter, CIR_WIRE_WELCOME, crypto_auth_BYTES)) {
        take_welcome(link, connection, letter->body);
    } else if (stage == CIR_STAGE_AWAITS_WELCOME && letter->kind == CIR_WIRE_OTHER_CONTENT) {
        take_notes(link, connection, letter);
    } else if (stage == CIR_STAGE_AWAITS_READY && is_step(letter, CIR_WIRE_READY, 0)) {
        connection->stage = CIR_STAGE_OPEN;
    } else {
        reject(link, connection);
    }
}
