// net/link/seal.h: encrypts and authenticates the packets of one connection, and opens each once.
//
// A packet is its number in its lane, then ChaCha20-Poly1305 of a kind and a body. The nonce is the
// lane and that number, and each direction has its own key, so no nonce is used twice, and a packet
// opens nowhere but where it was sent.
#pragma once

#include "cirrate/transport.h"
#include "net/link/wire.h"

enum {
    CIR_SEAL_NUMBER_BYTES = 8,
    CIR_SEAL_OVERHEAD = CIR_SEAL_NUMBER_BYTES + 1 + crypto_aead_chacha20poly1305_ietf_ABYTES,
    CIR_SEAL_WINDOW = 512, // An unreliable packet that this many have overtaken is not opened.
};

// Zero, with the keys, is a new connection.
typedef struct CirSeal {
    uint8_t sending_key[crypto_kx_SESSIONKEYBYTES];
    uint8_t receiving_key[crypto_kx_SESSIONKEYBYTES];
    uint64_t last_sent[CIR_LANE_COUNT]; // Numbers start at 1.
    uint64_t highest_opened[CIR_LANE_COUNT];
    uint64_t opened[CIR_SEAL_WINDOW]; // Unreliable numbers, each at its remainder.
} CirSeal;

typedef struct CirLetter {
    CirLane lane;
    uint8_t kind; // A CirWireKind, if the sender is honest.
    const uint8_t *body;
    size_t size;
} CirLetter;

// Writes CIR_SEAL_OVERHEAD more bytes than the body has, and gives their count.
size_t cir_seal_close(CirSeal *seal, const CirSodium *sodium, const CirLetter *letter,
                      uint8_t *packet);

// The body goes in `room`, which is as large as the packet. False, with the seal unchanged, if the
// packet is forged, altered, repeated or out of its turn.
bool cir_seal_open(CirSeal *seal, const CirSodium *sodium, const CirTransportEvent *packet,
                   uint8_t *room, CirLetter *letter);
