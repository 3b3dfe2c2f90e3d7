#include "net/link/seal.h"

#include <assert.h>
#include <string.h>

static_assert(crypto_kx_SESSIONKEYBYTES == crypto_aead_chacha20poly1305_ietf_KEYBYTES,
              "the agreed keys are used as they are");

typedef struct Nonce {
    uint8_t bytes[crypto_aead_chacha20poly1305_ietf_NPUBBYTES];
} Nonce;

static Nonce make_nonce(CirLane lane, uint64_t number)
{
    Nonce nonce = {0};
    cir_wire_write(nonce.bytes, CIR_SEAL_NUMBER_BYTES, number);
    nonce.bytes[CIR_SEAL_NUMBER_BYTES] = (uint8_t)lane;
    return nonce;
}

size_t cir_seal_close(CirSeal *seal, const CirSodium *sodium, const CirLetter *letter,
                      uint8_t *packet)
{
    const uint64_t number = ++seal->last_sent[letter->lane];
    cir_wire_write(packet, CIR_SEAL_NUMBER_BYTES, number);

    uint8_t *inside = packet + CIR_SEAL_NUMBER_BYTES;
    inside[0] = letter->kind;
    if (letter->size > 0) {
        memcpy(inside + 1, letter->body, letter->size);
    }

    const Nonce nonce = make_nonce(letter->lane, number);
    sodium->encrypt(inside, NULL, inside, 1 + letter->size, NULL, 0, NULL, nonce.bytes,
                    seal->sending_key);
    return letter->size + CIR_SEAL_OVERHEAD;
}

static bool is_new(const CirSeal *seal, CirLane lane, uint64_t number)
{
    const uint64_t highest = seal->highest_opened[lane];
    if (lane != CIR_LANE_UNRELIABLE) {
        return number > highest && number - highest == 1;
    }

    const bool is_recent = number > highest || highest - number < CIR_SEAL_WINDOW;
    return is_recent && number > seal->opened[number % CIR_SEAL_WINDOW];
}

static void note_opened(CirSeal *seal, CirLane lane, uint64_t number)
{
    if (number > seal->highest_opened[lane]) {
        seal->highest_opened[lane] = number;
    }
    if (lane == CIR_LANE_UNRELIABLE) {
        seal->opened[number % CIR_SEAL_WINDOW] = number;
    }
}

bool cir_seal_open(CirSeal *seal, const CirSodium *sodium, const CirTransportEvent *packet,
                   uint8_t *room, CirLetter *letter)
{
    if (packet->size < CIR_SEAL_OVERHEAD) {
        return false;
    }

    const uint64_t number = cir_wire_read(packet->bytes, CIR_SEAL_NUMBER_BYTES);
    if (!is_new(seal, packet->lane, number)) {
        return false;
    }

    const Nonce nonce = make_nonce(packet->lane, number);
    const uint8_t *inside = packet->bytes + CIR_SEAL_NUMBER_BYTES;
    const size_t inside_size = packet->size - CIR_SEAL_NUMBER_BYTES;
    if (sodium->decrypt(room, NULL, NULL, inside, inside_size, NULL, 0, nonce.bytes,
                        seal->receiving_key) != 0) {
        return false;
    }

    note_opened(seal, packet->lane, number);
    *letter = (CirLetter){
        .lane = packet->lane,
        .kind = room[0],
        .body = room + 1,
        .size = packet->size - CIR_SEAL_OVERHEAD,
    };
    return true;
}
