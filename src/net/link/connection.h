// net/link/connection.h: what a link keeps, and how one of its connections sends and ends.
#pragma once

#include "base/buffer.h"
#include "net/link/link.h"
#include "net/link/seal.h"
#include "net/transport/transport.h"

typedef enum CirLinkStage {
    CIR_STAGE_UNUSED,
    CIR_STAGE_ENDED, // And the caller has yet to be told.

    CIR_STAGE_CALLING,       // A client.
    CIR_STAGE_AWAITS_HELLO,  // A server.
    CIR_STAGE_AWAITS_ANSWER, // A client.

    // From here on there are keys.
    CIR_STAGE_AWAITS_CLAIM,   // A server.
    CIR_STAGE_AWAITS_VERDICT, // A server, which has the claim and has yet to judge it.
    CIR_STAGE_AWAITS_WELCOME, // A client.
    CIR_STAGE_AWAITS_READY,   // A server.
    CIR_STAGE_OPEN,
} CirLinkStage;

// Times are by the link's own clock.
typedef struct CirConnection {
    CirPeer peer;
    CirLinkStage stage;
    double heard_at; // During the handshake, when that began.
    double sent_at;
    double packet_debt; // Rises with each packet, and falls with time.

    uint8_t secret_key[crypto_kx_SECRETKEYBYTES]; // Until the keys are agreed.
    CirWireTranscript transcript;
    CirWireClaim claim;
    CirSeal seal;

    CirParting parting;
    char reason[CIR_LINK_REASON_BYTES];
} CirConnection;

// What the two ends must agree on.
typedef struct CirLinkTerms {
    uint32_t protocol;
    char engine[CIR_WIRE_ENGINE_BYTES];
    uint64_t content;

    bool has_password;
    CirBuffer password; // Until it has been stretched into the key.
    uint8_t salt[crypto_pwhash_SALTBYTES];
    uint8_t password_key[crypto_auth_KEYBYTES]; // Zero with no password.

    CirBuffer notes;
    CirLinkExplain *explain;
    void *explain_context;
} CirLinkTerms;

struct CirLink {
    CirHeap *heap;
    CirSodium sodium;
    CirTransport transport;
    bool is_server;
    CirLinkTerms terms;
    double timeout_seconds;
    double packet_limit;

    bool has_time;
    double now;   // The caller's.
    double clock; // Leaves out most of any long pause, in which no peer could have been heard.
    double next_verdict_at;
    uint32_t events_taken; // From the transport, since a poll last gave false.

    CirConnection connections[CIR_LINK_MAX_PEERS];
    char reason[CIR_LINK_REASON_BYTES]; // Of the last event.
    uint8_t incoming[CIR_TRANSPORT_MAX_PACKET_BYTES];
    uint8_t outgoing[CIR_TRANSPORT_MAX_PACKET_BYTES];
};

static inline bool cir_connection_is_live(const CirConnection *connection)
{
    return connection->stage > CIR_STAGE_ENDED;
}

static inline bool cir_connection_has_keys(const CirConnection *connection)
{
    return connection->stage >= CIR_STAGE_AWAITS_CLAIM;
}

// Forgets all about the last one that had this place, its keys included.
void cir_connection_reset(CirLink *link, CirConnection *connection, CirLinkStage stage);

// If one of these fails, the connection ends. So set its next stage before sending.
void cir_connection_send_clear(CirLink *link, CirConnection *connection, const void *bytes,
                               size_t size);
void cir_connection_send(CirLink *link, CirConnection *connection, const CirLetter *letter);

// Disconnects, if it is still live. The caller of the link is told, if it knows of this peer.
void cir_connection_end(CirLink *link, CirConnection *connection, CirParting parting,
                        const char *format, ...) CIR_PRINTF(4);

// Tells the peer why, if there are keys to do it with, and disconnects.
void cir_connection_refuse(CirLink *link, CirConnection *connection, const char *reason);

// Ends it for something that no honest peer does: "sent too much", say.
void cir_connection_reject(CirLink *link, CirConnection *connection, const char *offence);
