// compile/sound/file.h: looks into a sound file before it is decoded, and tidies it.
//
// Tags and pictures are left out, since a decoder would hold them in memory for as long as a track
// plays. What is cut off or damaged ends at its last whole piece. The
// kind of file is told by its contents, whatever it is called.
#pragma once

#include "base/buffer.h"
#include "cirrate/error.h"
#include "compile/sound/bytes.h"

typedef enum CirSoundFlaw {
    CIR_SOUND_FLAW_NONE,
    CIR_SOUND_FLAW_CUT_OFF,
    CIR_SOUND_FLAW_DAMAGED,
    CIR_SOUND_FLAW_CHAINED, // Another Ogg stream follows the first.
} CirSoundFlaw;

// In frames. Zero where the file does not say.
typedef struct CirLoopTags {
    uint64_t start;
    uint64_t end;
    uint64_t length;
    uint32_t rate;      // That they are counted at. 0: the file's.
    bool is_unreadable; // One of them is not a whole number.
} CirLoopTags;

typedef struct CirSoundFile {
    CirBytes bytes;   // What to decode: part of the original, or all of `tidied`.
    CirBuffer tidied; // The caller gives it a heap, and frees it.
    bool can_stream;  // As it is. Otherwise a long one is compressed afresh.
    CirSoundFlaw flaw;
    CirLoopTags loop;
} CirSoundFile;

// Errors have no position. A file of no known kind is passed on, for the decoder to judge.
bool cir_sound_file_prepare(CirBytes original, CirSoundFile *file, CirError *error);

// The parts of preparing. Each looks at `file->bytes`, and may write `file->tidied`.
void cir_wav_prepare(CirSoundFile *file);
void cir_flac_prepare(CirSoundFile *file);
bool cir_ogg_prepare(CirSoundFile *file, CirError *error);
void cir_mp3_prepare(CirSoundFile *file);

// Finds LOOPSTART, LOOPLENGTH and LOOPEND in a list of Vorbis comments.
void cir_comments_read_loop(CirBytes comments, CirLoopTags *loop);

// What follows any ID3 tags at the start.
CirBytes cir_skip_id3(CirBytes bytes);
