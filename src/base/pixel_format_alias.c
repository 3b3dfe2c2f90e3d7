#include "base/pixel_format_alias.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

typedef struct Spelling {
    char text[48];
} Spelling;

// As `simplified` spells them.
static const struct {
    const char *name;
    CirPixelFormat format;
} aliases[] = {
    {"RG8", CIR_PIXEL_R8G8},
    {"RGB8", CIR_PIXEL_R8G8B8A8},
    {"RGBA", CIR_PIXEL_R8G8B8A8},
    {"RGBA8", CIR_PIXEL_R8G8B8A8},
    {"RGBA8SRGB", CIR_PIXEL_R8G8B8A8_SRGB},
    {"SRGB8ALPHA8", CIR_PIXEL_R8G8B8A8_SRGB},
    {"BGRA8SRGB", CIR_PIXEL_B8G8R8A8_SRGB},
    {"RG16F", CIR_PIXEL_R16G16F},
    {"RGB16F", CIR_PIXEL_R16G16B16A16F},
    {"RGBA16", CIR_PIXEL_R16G16B16A16F},
    {"RGBA16F", CIR_PIXEL_R16G16B16A16F},
    {"R16G16B16A16F", CIR_PIXEL_R16G16B16A16F},
    {"RG32F", CIR_PIXEL_R32G32F},
    {"RGB32F", CIR_PIXEL_R32G32B32A32F},
    {"RGBA32F", CIR_PIXEL_R32G32B32A32F},
    {"RG11B10F", CIR_PIXEL_R11G11B10F},
    {"B10G11R11F", CIR_PIXEL_R11G11B10F},
    {"R11FG11FB10F", CIR_PIXEL_R11G11B10F},
    {"RGB10A2", CIR_PIXEL_R10G10B10A2},
    {"A2B10G10R10", CIR_PIXEL_R10G10B10A2},
    {"DEPTH16", CIR_PIXEL_D16},
    {"DEPTH24", CIR_PIXEL_D24S8},
    {"D24S8UI", CIR_PIXEL_D24S8},
    {"DEPTH24STENCIL8", CIR_PIXEL_D24S8},
    {"DEPTH", CIR_PIXEL_D32F},
    {"DEPTH32F", CIR_PIXEL_D32F},
};

static void shorten(Spelling *spelling, const char *word, const char *shorter)
{
    char *found = strstr(spelling->text, word);
    if (found != NULL) {
        const Spelling before = *spelling;
        const size_t start = (size_t)(found - spelling->text);
        snprintf(found, sizeof spelling->text - start, "%s%s", shorter,
                 before.text + start + strlen(word));
    }
}

// In capitals, with no punctuation, and without the words in which the interfaces differ.
static Spelling simplified(const char *name)
{
    static const char *const words[][2] = {
        {"VKFORMAT", ""}, {"DXGIFORMAT", ""}, {"GL", ""},     {"COMPONENT", ""},
        {"PACK32", ""},   {"PLUS", ""},       {"UNORM", ""},  {"UINT", "UI"},
        {"SFLOAT", "F"},  {"UFLOAT", "F"},    {"FLOAT", "F"},
    };

    Spelling spelling = {""};
    size_t length = 0;
    for (; *name != '\0' && length + 1 < sizeof spelling.text; name++) {
        if (isalnum((unsigned char)*name)) {
            spelling.text[length++] = (char)toupper((unsigned char)*name);
        }
    }

    for (uint32_t i = 0; i < CIR_COUNT(words); i++) {
        shorten(&spelling, words[i][0], words[i][1]);
    }
    return spelling;
}

CirPixelFormat cir_pixel_format_meant(const char *typed)
{
    const Spelling spelling = simplified(typed);
    for (uint32_t i = 0; i < CIR_COUNT(aliases); i++) {
        if (strcmp(spelling.text, aliases[i].name) == 0) {
            return aliases[i].format;
        }
    }
    for (CirPixelFormat format = CIR_PIXEL_NONE; format < CIR_PIXEL_FORMAT_COUNT; format++) {
        if (strcmp(spelling.text, simplified(cir_pixel_format_info(format)->name).text) == 0) {
            return format;
        }
    }
    return CIR_PIXEL_NONE;
}
