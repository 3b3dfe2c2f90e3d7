// net/link/wire.h: the bytes that links exchange. Numbers start with their lowest byte.
//
//     client                          server
//       Hello      ------------------>           in the clear
//                  <------------------  Answer   in the clear
//       CLAIM      ------------------>           sealed, as is all that follows
//                  <------------------  WELCOME, or REFUSAL or OTHER_CONTENT
//       READY      ------------------>
//
// The client proves that it knows the password first, so that merely calling a server gives
// nothing to test guesses against. READY keeps a server's other lanes from overtaking WELCOME.
#pragma once

#include "net/link/sodium.h"

enum {
    CIR_WIRE_VERSION = 1, // Raise it with any change below.
    CIR_WIRE_ENGINE_BYTES = 32,
};

// Every version must start with this, so that any two can tell that they differ. It is all that a
// server answers when they do.
typedef struct CirWireGreeting {
    uint8_t mark[4];
    uint8_t version[4];
    uint8_t protocol[4]; // Of the messages above the link.
} CirWireGreeting;

typedef struct CirWireHello {
    CirWireGreeting greeting;
    uint8_t public_key[crypto_kx_PUBLICKEYBYTES];
} CirWireHello;

typedef struct CirWireAnswer {
    CirWireGreeting greeting;
    uint8_t public_key[crypto_kx_PUBLICKEYBYTES];
    uint8_t has_password;
    uint8_t salt[crypto_pwhash_SALTBYTES];
} CirWireAnswer;

// What each end authenticates with the password. It holds both keys, so a proof is worthless on
// any other connection, and who speaks, so that it cannot be sent back.
typedef struct CirWireTranscript {
    uint8_t is_from_server;
    CirWireHello hello;
    CirWireAnswer answer;
} CirWireTranscript;

typedef struct CirWireClaim {
    uint8_t proof[crypto_auth_BYTES];
    uint8_t engine[CIR_WIRE_ENGINE_BYTES]; // Text, padded with zeros.
    uint8_t content[8];
} CirWireClaim;

// The first byte inside a seal, and what follows it.
typedef enum CirWireKind {
    CIR_WIRE_MESSAGE,       // The caller's bytes.
    CIR_WIRE_HEARTBEAT,     // Nothing.
    CIR_WIRE_CLAIM,         // A CirWireClaim.
    CIR_WIRE_WELCOME,       // The server's proof.
    CIR_WIRE_READY,         // Nothing.
    CIR_WIRE_REFUSAL,       // Text.
    CIR_WIRE_OTHER_CONTENT, // The server's notes.
    CIR_WIRE_GOODBYE,       // Nothing.
} CirWireKind;

static inline void cir_wire_write(uint8_t *bytes, size_t size, uint64_t number)
{
    for (size_t i = 0; i < size; i++) {
        bytes[i] = (uint8_t)(number >> (8 * i));
    }
}

static inline uint64_t cir_wire_read(const uint8_t *bytes, size_t size)
{
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++) {
        number |= (uint64_t)bytes[i] << (8 * i);
    }
    return number;
}
