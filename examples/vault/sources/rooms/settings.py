"""The keys of each map's worldspawn."""

from .mapfile import Value

INDOORS: dict[str, Value] = {
    "_navigation": 1,
    "nav_mesh.step_height": 0.35,
    "baked_light.quality": "low",
    "baked_light.bounces": 2,
    "baked_light.least_albedo": 0.25,
    "baked_light.minimum_light": (0.008, 0.026, 0.036),
    "sky.zenith": (0.01, 0.035, 0.07),
    "sky.horizon": (0.05, 0.13, 0.2),
    "sky.ground": (0.03, 0.03, 0.03),
}

# The moon is in the south-west.
NIGHT: dict[str, Value] = INDOORS | {
    "_sunlight": 260,
    "_sun_mangle": (20, -38, 0),
    "_sunlight_color": (0.5, 0.78, 1),
}
