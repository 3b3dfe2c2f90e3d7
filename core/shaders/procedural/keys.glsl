// The keys of the .procedural file that is being generated.
#pragma once

uniform Procedural {
    float size;   // Of each side, in pixels,
    float extent; // and in metres.
    float depth;  // Metres from a height of 0 to one of 1.
    uint seed;
}
procedural;

float texel_metres()
{
    return procedural.extent / procedural.size;
}
