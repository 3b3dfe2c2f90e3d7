"""Sets up Debian's ioquake3 to draw OpenArena's oa_dm1, at its fastest fair settings."""

import subprocess
from pathlib import Path

from measure import Peer

OPENARENA = Path("/usr/share/games/openarena/baseoa")

UNTIMED_FRAMES = 80
TIMED_FRAMES = 60

# Full-size textures and lightmaps, with no vsync, sound, bots, HUD or weapon.
SETTINGS = {
    "r_mode": -1,
    "r_customwidth": 640,
    "r_customheight": 360,
    "r_fullscreen": 0,
    "r_swapInterval": 0,
    "r_picmip": 0,
    "r_vertexLight": 0,
    "com_maxfps": 0,
    "com_introplayed": 1,
    "s_initsound": 0,
    "bot_enable": 0,
    "in_mouse": 0,
    "cl_motd": 0,
    "cg_draw2D": 0,
    "cg_drawGun": 0,
    "cg_fov": 90,
    "con_notifytime": -1,
    "pmove_fixed": 1,
}

GL2_EFFECTS = "r_hdr r_postProcess r_toneMap r_autoExposure r_depthPrepass r_sunShadows".split()

# The player slides to rest from a spawn point. `wait` counts half frames, and `com_speeds` makes
# each frame write a line.
COMMANDS = f"""echo @first
fixedtime 16
wait 20
setviewpos 1128 1424 72 225
wait 100
com_speeds 1
wait {2 * (UNTIMED_FRAMES + TIMED_FRAMES) + 10}
quit
"""


def quake_peer(renderer: int, scratch: Path) -> Peer:
    home = scratch / f"ioq3-gl{renderer}"
    settings = SETTINGS | {name: 0 for name in GL2_EFFECTS if renderer == 2}
    (home / "baseoa").mkdir(parents=True)
    (home / "baseoa" / "view.cfg").write_text(COMMANDS)
    (home / "baseoa" / "autoexec.cfg").write_text(
        "".join(f"set {name} {value}\n" for name, value in settings.items())
    )

    # No network, and the game's code as native libraries.
    start = {
        "net_enabled": "0",
        "com_basegame": "baseoa",
        "fs_basepath": "/usr/lib/openarena",
        "fs_homepath": str(home),
        "cl_renderer": f"opengl{renderer}",
        "ttycon": "0",
        "sv_pure": "0",
        "vm_game": "0",
        "vm_cgame": "0",
        "vm_ui": "0",
        "activeAction": "exec view.cfg",
    }
    command = ["/usr/lib/ioquake3/ioquake3"]
    for name, value in start.items():
        command += ["+set", name, value]

    query = ["dpkg-query", "--show", "--showformat", "${Version}", "ioquake3"]
    version = subprocess.check_output(query, text=True)
    timed = range(UNTIMED_FRAMES, UNTIMED_FRAMES + TIMED_FRAMES)
    return Peer(home.name, version, command + ["+devmap", "oa_dm1"], timed)


def quake_peers(scratch: Path) -> list[Peer]:
    return [quake_peer(renderer, scratch) for renderer in (1, 2)]
