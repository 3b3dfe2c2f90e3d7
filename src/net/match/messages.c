#include "net/match/messages.h"

#include <string.h>

#include "net/line.h"
#include "net/match/bits.h"

enum {
    KIND_BITS = 8,
    SMALL_ORDER = 4,

    // A state that differs goes on differing, so hashing them all would only find it sooner.
    HASH_INTERVAL = 8,
};

bool cir_match_is_hashed(const CirMatchRules *rules, uint64_t tick)
{
    return tick % HASH_INTERVAL == 0 || tick == rules->last_tick;
}

// Writing

static void write_double(CirBitWriter *writer, double value)
{
    uint64_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    cir_bits_write(writer, bits, 64);
}

static void write_welcome(CirBitWriter *writer, const CirWelcome *welcome)
{
    write_double(writer, welcome->rules.tick_seconds);
    cir_bits_write_number(writer, welcome->rules.awaited_players, SMALL_ORDER);
    cir_bits_write(writer, welcome->rules.relative_axes, CIR_MAX_AXIS_VALUES);
    cir_bits_write(writer, welcome->rules.last_tick, 64);
    cir_bits_write_field(writer, &welcome->ticket, sizeof welcome->ticket);

    cir_bits_write_number(writer, welcome->seats.count, SMALL_ORDER);
    for (uint32_t i = 0; i < welcome->seats.count; i++) {
        cir_bits_write_number(writer, welcome->seats.players[i], SMALL_ORDER);
    }
}

static void write_body(CirBitWriter *writer, const CirMessage *message)
{
    switch (message->kind) {
    case CIR_MESSAGE_HELLO:
        cir_bits_write_number(writer, message->hello.seat_count, SMALL_ORDER);
        cir_bits_write_field(writer, &message->hello.ticket, sizeof message->hello.ticket);
        cir_bits_write_field(writer, message->hello.name, CIR_MATCH_NAME_BYTES);
        break;
    case CIR_MESSAGE_MISMATCH:
        cir_bits_write(writer, message->mismatch_tick, 64);
        break;
    case CIR_MESSAGE_CHAT:
        cir_bits_write_number(writer, message->chat.player, SMALL_ORDER);
        cir_bits_write_field(writer, message->chat.text, CIR_MATCH_CHAT_BYTES);
        break;
    case CIR_MESSAGE_WELCOME:
        write_welcome(writer, &message->welcome);
        break;
    case CIR_MESSAGE_PLAYERS:
        for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
            cir_bits_write_flag(writer, message->players[i].is_connected);
            cir_bits_write_field(writer, message->players[i].name, CIR_MATCH_NAME_BYTES);
        }
        break;
    case CIR_MESSAGE_SPEED:
        write_double(writer, message->speed);
        break;
    default:
        break;
    }
}

void cir_message_send(CirLink *link, CirPeer peer, const CirMessage *message)
{
    uint8_t bytes[CIR_LINK_MAX_MESSAGE_BYTES];
    CirBitWriter writer = {bytes, sizeof bytes};
    cir_bits_write(&writer, message->kind, KIND_BITS);
    write_body(&writer, message);
    cir_link_send(link, peer, CIR_LANE_RELIABLE, bytes, cir_bits_size(&writer));
}

// Reading

static double read_double(CirBitReader *reader, double least, double most)
{
    const uint64_t bits = cir_bits_read(reader, 64);
    double value = 0;
    memcpy(&value, &bits, sizeof value);

    reader->failed |= !(value >= least && value <= most);
    return value;
}

static uint32_t read_small(CirBitReader *reader, uint32_t least, uint32_t most)
{
    const uint32_t value = (uint32_t)cir_bits_read_bounded(reader, SMALL_ORDER, most);
    reader->failed |= value < least;
    return value;
}

static void read_line(CirBitReader *reader, char *line, size_t size)
{
    cir_bits_read_field(reader, line, size);
    cir_line_copy(line, size, line);
}

static void read_welcome(CirBitReader *reader, CirWelcome *welcome)
{
    CirMatchRules *rules = &welcome->rules;
    rules->tick_seconds = read_double(reader, CIR_MATCH_SHORTEST_TICK, CIR_MATCH_LONGEST_TICK);
    rules->awaited_players = read_small(reader, 0, CIR_MAX_PLAYERS);
    rules->relative_axes = (uint32_t)cir_bits_read(reader, CIR_MAX_AXIS_VALUES);
    rules->last_tick = cir_bits_read(reader, 64);
    cir_bits_read_field(reader, &welcome->ticket, sizeof welcome->ticket);

    // The numbers rise, so none comes twice.
    uint32_t lowest = 0;
    welcome->seats.count = read_small(reader, 1, CIR_MAX_PLAYERS);
    for (uint32_t i = 0; i < welcome->seats.count; i++) {
        welcome->seats.players[i] = read_small(reader, lowest, CIR_MAX_PLAYERS - 1);
        lowest = welcome->seats.players[i] + 1;
    }
}

static void read_body(CirBitReader *reader, CirMessage *message)
{
    switch (message->kind) {
    case CIR_MESSAGE_HELLO:
        message->hello.seat_count = read_small(reader, 1, CIR_MAX_PLAYERS);
        cir_bits_read_field(reader, &message->hello.ticket, sizeof message->hello.ticket);
        read_line(reader, message->hello.name, CIR_MATCH_NAME_BYTES);
        break;
    case CIR_MESSAGE_MISMATCH:
        message->mismatch_tick = cir_bits_read(reader, 64);
        break;
    case CIR_MESSAGE_CHAT:
        message->chat.player = read_small(reader, 0, CIR_MATCH_NOBODY);
        read_line(reader, message->chat.text, CIR_MATCH_CHAT_BYTES);
        break;
    case CIR_MESSAGE_WELCOME:
        read_welcome(reader, &message->welcome);
        break;
    case CIR_MESSAGE_PLAYERS:
        for (uint32_t i = 0; i < CIR_MAX_PLAYERS; i++) {
            message->players[i].is_connected = cir_bits_read_flag(reader);
            read_line(reader, message->players[i].name, CIR_MATCH_NAME_BYTES);
        }
        break;
    case CIR_MESSAGE_SPEED:
        message->speed = read_double(reader, CIR_MATCH_SLOWEST, CIR_MATCH_FASTEST);
        break;
    default:
        break;
    }
}

bool cir_message_read(const CirLinkEvent *event, CirMessage *message)
{
    CirBitReader reader = {event->bytes, event->size};
    const uint64_t kind = cir_bits_read(&reader, KIND_BITS);
    if (kind >= CIR_MESSAGE_KIND_COUNT) {
        return false;
    }

    memset(message, 0, sizeof *message);
    message->kind = (CirMessageKind)kind;
    read_body(&reader, message);
    return cir_bits_ended_well(&reader);
}
