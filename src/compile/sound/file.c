#include "compile/sound/file.h"

typedef struct Signature {
    uint32_t offset;
    const char *mark;
    const char *kind;
} Signature;

// What turns up under a sound file's name, and cannot be played.
static const Signature foreign_kinds[] = {
    {4, "ftyp", "an MP4 or M4A file"},
    {0, "\x1a\x45\xdf\xa3", "a WebM or Matroska file"},
    {0, "\x30\x26\xb2\x75", "a Windows Media file"},
    {0, "\xff\xf1", "an AAC file"},
    {0, "\xff\xf9", "an AAC file"},
    {0, "MThd", "a MIDI file"},
};

// Their samples could be mistaken for the headers of MP3 frames.
static const char *const plain_marks[] = {"RIFX", "RF64", "riff", "FORM", "caff", ".snd"};

static bool is_plain(CirBytes bytes)
{
    for (uint32_t i = 0; i < CIR_COUNT(plain_marks); i++) {
        if (cir_bytes_have(bytes, 0, plain_marks[i])) {
            return true;
        }
    }
    return false;
}

static bool check_is_not_foreign(CirBytes bytes, CirError *error)
{
    for (uint32_t i = 0; i < CIR_COUNT(foreign_kinds); i++) {
        if (cir_bytes_have(bytes, foreign_kinds[i].offset, foreign_kinds[i].mark)) {
            return cir_fail(error, CIR_ERROR_UNSUPPORTED, CIR_NOWHERE,
                            "this is %s, whatever its name says; convert it to WAV, Ogg Vorbis, "
                            "Opus, FLAC or MP3",
                            foreign_kinds[i].kind);
        }
    }
    return true;
}

bool cir_sound_file_prepare(CirBytes original, CirSoundFile *file, CirError *error)
{
    // Taggers put ID3 in front of any kind of file.
    file->bytes = cir_skip_id3(original);
    if (!check_is_not_foreign(file->bytes, error)) {
        return false;
    }

    if (cir_bytes_have(file->bytes, 0, "OggS")) {
        if (!cir_ogg_prepare(file, error)) {
            return false;
        }
    } else if (cir_bytes_have(file->bytes, 0, "RIFF")) {
        cir_wav_prepare(file);
    } else if (cir_bytes_have(file->bytes, 0, "fLaC")) {
        cir_flac_prepare(file);
    } else if (!is_plain(file->bytes)) {
        cir_mp3_prepare(file);
    }

    if (file->tidied.size > 0) {
        file->bytes = (CirBytes){file->tidied.bytes, file->tidied.size};
    }
    return !file->tidied.failed || cir_fail_memory(error);
}
