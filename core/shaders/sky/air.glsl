// The Earth's air: molecules, haze and ozone. Lengths are in kilometres.
#ifndef SKY_AIR_GLSL
#define SKY_AIR_GLSL

uniform Air {
    vec3 sun_direction;
    float sky_haze;
    vec3 sky_albedo;
    float sky_sun_size; // In radians.
} air;

const float EARTH_RADIUS = 6360.0;
const float EYE_HEIGHT = 0.2;

// The share of light that a kilometre scatters at sea level, and the height over which it thins.
const vec3 MOLECULE_SCATTERING = vec3(5.8e-3, 13.6e-3, 33.1e-3);
const float MOLECULE_HEIGHT = 8.0;
const float HAZE_SCATTERING = 22e-3;
const float HAZE_HEIGHT = 1.2;

// A thin shell, and the optical depth straight through it. It keeps a dusk's zenith blue.
const vec3 OZONE_DEPTH = vec3(0.024, 0.030, 0.0013);
const float OZONE_HEIGHT = 25.0;

// The air between a point and space, as a length at sea level: a close form of Chapman's function.
// `rise` is the cosine from the zenith. It is vast for a ray that meets the ground.
float air_column(float height, float rise, float scale_height)
{
    float radius = (EARTH_RADIUS + height) / scale_height;
    float level = sqrt(1.5708 * radius);
    float upwards = level / ((level - 1.0) * abs(rise) + 1.0) * exp(-height / scale_height);

    float lowest = radius * sqrt(max(1.0 - rise * rise, 0.0));
    float both_ways = 2.0 * level * exp(min(EARTH_RADIUS / scale_height - lowest, 20.0));
    return scale_height * (rise >= 0.0 ? upwards : both_ways - upwards);
}

// The share of sunlight that reaches a point.
vec3 air_transmittance(float height, float rise)
{
    float nearness = min((EARTH_RADIUS + height) / (EARTH_RADIUS + OZONE_HEIGHT), 0.999);
    float slant = inversesqrt(1.0 - nearness * nearness * (1.0 - rise * rise));
    return exp(-MOLECULE_SCATTERING * air_column(height, rise, MOLECULE_HEIGHT) -
               HAZE_SCATTERING * air.sky_haze * air_column(height, rise, HAZE_HEIGHT) -
               OZONE_DEPTH * slant);
}

// The table of the air's light is for a sun towards -Z. It is finest there, and at the horizon.
vec2 air_table_place(vec3 direction)
{
    float bearing = atan(abs(direction.x) + 1e-9, -direction.z) / 3.14159265;
    float elevation = asin(clamp(direction.y, -1.0, 1.0)) / 1.57079633;
    return vec2(sqrt(bearing), 0.5 - 0.5 * sign(elevation) * sqrt(abs(elevation)));
}

vec3 air_table_direction(vec2 place)
{
    float bearing = place.x * place.x * 3.14159265;
    float up = 1.0 - 2.0 * place.y;
    float elevation = up * abs(up) * 1.57079633;
    return vec3(sin(bearing) * cos(elevation), sin(elevation), -cos(bearing) * cos(elevation));
}

#endif
