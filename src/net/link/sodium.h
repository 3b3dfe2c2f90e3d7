// net/link/sodium.h: libsodium, which is loaded when the first link is made. Threads: any.
#pragma once

#include <sodium/core.h>
#include <sodium/crypto_aead_chacha20poly1305.h>
#include <sodium/crypto_auth.h>
#include <sodium/crypto_kx.h>
#include <sodium/crypto_pwhash.h>
#include <sodium/randombytes.h>
#include <sodium/utils.h>

#include "cirrate/error.h"

// Our name for each, and its own.
#define CIR_SODIUM_FUNCTIONS(FUNCTION)                                                             \
    FUNCTION(start, sodium_init)                                                                   \
    FUNCTION(wipe, sodium_memzero)                                                                 \
    FUNCTION(to_base64, sodium_bin2base64)                                                         \
    FUNCTION(fill_randomly, randombytes_buf)                                                       \
    FUNCTION(make_key_pair, crypto_kx_keypair)                                                     \
    FUNCTION(agree_as_client, crypto_kx_client_session_keys)                                       \
    FUNCTION(agree_as_server, crypto_kx_server_session_keys)                                       \
    FUNCTION(stretch_password, crypto_pwhash)                                                      \
    FUNCTION(prove, crypto_auth)                                                                   \
    FUNCTION(check_proof, crypto_auth_verify)                                                      \
    FUNCTION(encrypt, crypto_aead_chacha20poly1305_ietf_encrypt)                                   \
    FUNCTION(decrypt, crypto_aead_chacha20poly1305_ietf_decrypt)

#define CIR_SODIUM_MEMBER(name, symbol) __typeof__(symbol) *name;

typedef struct CirSodium {
    CIR_SODIUM_FUNCTIONS(CIR_SODIUM_MEMBER)
} CirSodium;

bool cir_sodium_load(CirSodium *sodium, CirError *error);
