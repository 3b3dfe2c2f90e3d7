// Folds stages into one Surface. They blend in the colours that are shown, and with two things that
// a surface cannot know: its light, and what is behind it. So the sum is kept as a term for each.
// Where the terms do not part exactly in linear light, the result is right for a usual value.
#ifndef STAGES_FOLD_GLSL
#define STAGES_FOLD_GLSL

#include "stage.glsl"

const float USUAL_LIGHT = 0.7;
const float USUAL_BEHIND = 0.25;

// The factors of a blend.
const int ZERO = 0;
const int ONE = 1;
const int SOURCE_COLOR = 2;
const int ONE_MINUS_SOURCE_COLOR = 3;
const int SOURCE_ALPHA = 4;
const int ONE_MINUS_SOURCE_ALPHA = 5;
const int TARGET_COLOR = 6;
const int ONE_MINUS_TARGET_COLOR = 7;
const int TARGET_ALPHA = 8;
const int ONE_MINUS_TARGET_ALPHA = 9;

// It stands for lit * light + glow + through * behind.
struct Fold {
    vec3 lit;
    vec3 glow;
    vec3 through;
    float opacity; // What a stage's TARGET_ALPHA reads.
};

const Fold NOTHING_DRAWN = Fold(vec3(0.0), vec3(0.0), vec3(1.0), 1.0);

// The part of a factor that depends on neither colour.
float plain_part(int factor, float source_alpha, float target_alpha)
{
    if (factor == SOURCE_ALPHA || factor == ONE_MINUS_SOURCE_ALPHA) {
        return factor == SOURCE_ALPHA ? source_alpha : 1.0 - source_alpha;
    }
    if (factor == TARGET_ALPHA || factor == ONE_MINUS_TARGET_ALPHA) {
        return factor == TARGET_ALPHA ? target_alpha : 1.0 - target_alpha;
    }
    return float(factor == ONE || factor == ONE_MINUS_SOURCE_COLOR ||
                 factor == ONE_MINUS_TARGET_COLOR);
}

// A blend is source * added + target * kept + source * target * crossed.
Fold blended(Fold fold, StageKind kind, vec4 color)
{
    float added = plain_part(kind.source, color.a, fold.opacity);
    float kept = plain_part(kind.target, color.a, fold.opacity);
    float crossed = float(kind.source == TARGET_COLOR) + float(kind.target == SOURCE_COLOR) -
                    float(kind.source == ONE_MINUS_TARGET_COLOR) -
                    float(kind.target == ONE_MINUS_SOURCE_COLOR);
    float opacity = clamp(color.a * added + fold.opacity * (kept + color.a * crossed), 0.0, 1.0);

    if (kind.image == IMAGE_LIGHTMAP) {
        vec3 under = fold.glow + fold.lit * USUAL_LIGHT;
        return Fold(fold.lit * kept + color.rgb * (added + under * crossed), fold.glow * kept,
                    fold.through * (kept + color.rgb * (USUAL_LIGHT * crossed)), opacity);
    }

    vec3 scale = kept + color.rgb * crossed;
    return Fold(fold.lit * scale, fold.glow * scale + color.rgb * added, fold.through * scale,
                opacity);
}

// A first stage that covers what is behind has no need of the sum: its cut is the material's.
Fold with_stage(Fold fold, StageKind kind, vec4 color, bool is_first)
{
    Fold next = blended(fold, kind, color);
    if (kind.cut == KEEP_ALL || (is_first && alpha == ALPHA_MASK)) {
        return next;
    }

    bvec3 shows = bvec3(is_kept(kind.cut, color.a));
    return Fold(mix(fold.lit, next.lit, shows), mix(fold.glow, next.glow, shows),
                mix(fold.through, next.through, shows), shows.x ? next.opacity : fold.opacity);
}

// sRGB's curve as a cubic, which is within a level or two of 255.
vec3 decoded(vec3 shown)
{
    vec3 value = max(shown, 0.0);
    vec3 curve = value * (value * (value * 0.305306 + 0.682171) + 0.012523);
    return max(curve, value / 12.92);
}

float largest(vec3 color)
{
    return max(max(color.r, color.g), color.b);
}

void fill_surface(inout Surface surface, Fold fold, bool has_glow)
{
    vec3 own = fold.glow + fold.lit * USUAL_LIGHT;
    vec3 behind = decoded(vec3(USUAL_BEHIND));
    vec3 whole = decoded(min(own + fold.through * USUAL_BEHIND, 1.0));
    float opacity = 1.0;

    if (alpha == ALPHA_MULTIPLY) {
        surface.base_color = whole / behind;
        return;
    }
    if (alpha == ALPHA_ADD) {
        whole -= behind;
    } else if (alpha == ALPHA_BLEND) {
        float hidden = largest(1.0 - decoded(fold.through * USUAL_BEHIND) / behind);
        opacity = clamp(max(hidden, largest(whole - behind)), 1e-3, 1.0);
        whole = (whole - behind * (1.0 - opacity)) / opacity;
        surface.alpha = opacity;
    }

    surface.base_color = unlit ? whole : decoded(min(fold.lit / opacity, 1.0));
    if (!unlit && has_glow) {
        surface.emission = whole - decoded(min(fold.lit / opacity, 1.0) * USUAL_LIGHT);
    }
}

#endif
