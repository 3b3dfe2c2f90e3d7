"""Panoramas and balls, for the tests of the sky and of reflection probes."""

from math import cos, frexp, pi, sin

from studio import Camera, linear, shape, towards

# It looks along -Z at a ball of radius 1, whose normal at a pixel is therefore known.
BALL_CAMERA = Camera((0, 0, 2.5), orthographic_height=2.2)
MIRROR = "metallic = 1 roughness = 0 specular_antialiasing = false"


def ball(material="ball.material", position=(0, 0, 0)):
    return shape("sphere", position, (2, 2, 2), material)


def mirroring(direction):
    """The point of that ball which shows BALL_CAMERA the light from a direction."""
    x, y, z = towards((0, 0, 0), direction)
    return towards((0, 0, 0), (x, y, z + 1))


def light(shot, point):
    return tuple(linear(channel) for channel in shot.color_at(point))


def panorama(radiance, height=32):
    """A Radiance file of `radiance(x, y, z)`, with -Z in the middle and +X to its right."""
    header = f"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y {height} +X {2 * height}\n"
    data = bytearray(header.encode())
    for row in range(height):
        descent = (row + 0.5) / height * pi
        for column in range(2 * height):
            bearing = (column + 0.5) / height * pi - pi
            level = sin(descent)
            color = radiance(sin(bearing) * level, cos(descent), -cos(bearing) * level)
            exponent = frexp(max(color))[1]
            data += bytes(int(channel * 2 ** (8 - exponent)) for channel in color)
            data.append(exponent + 128)
    return bytes(data)
