"""Sets up Debian's Godot 3 to run the scripts in peers/godot, at its fastest fair settings."""

import json
import shutil
import subprocess
from pathlib import Path

from measure import Peer

SCRIPTS = Path(__file__).resolve().parent / "peers" / "godot"

VARIANTS = {
    "startup": ["godot", "godot-gles2"],
    "headless": ["godot-server"],
    "cubes": ["godot", "godot-gles2", "godot-threaded"],
    "lights": ["godot", "godot-gles2"],
    "transforms": ["godot"],
    "skinning": ["godot-server"],
    "bodies": ["godot"],
    "script": ["godot-server"],
}

SIZES = {"transforms": (64, 64), "bodies": (64, 64), "lights": (1280, 720)}

SCENE = """[gd_scene load_steps=2 format=2]
[ext_resource path="res://{workload}.gd" type="Script" id=1]
[node name="main" type="Spatial"]
script = ExtResource( 1 )
"""


def project_settings(workload: str, variant: str) -> str:
    width, height = SIZES.get(workload, (640, 360))
    is_start = workload in ("startup", "headless")
    settings = {
        "application/run/main_scene": "res://main.tscn",
        "debug/settings/gdscript/max_call_stack": 8192,
        "display/window/size/width": width,
        "display/window/size/height": height,
        "display/window/vsync/use_vsync": False,
        "logging/file_logging/enable_file_logging": False,
        "memory/limits/message_queue/max_size_kb": 1024 if is_start else 16384,
        "physics/3d/active_soft_world": False,
        "physics/3d/default_linear_damp": 0.0,
        "physics/3d/default_angular_damp": 0.0,
        "rendering/quality/driver/driver_name": "GLES2" if variant == "godot-gles2" else "GLES3",
        "rendering/quality/depth/hdr": False,
        "rendering/quality/depth_prepass/enable": False,
        "rendering/quality/intended_usage/framebuffer_allocation": 3,
        "rendering/quality/directional_shadow/size": 256,
        "rendering/quality/shadow_atlas/size": 256,
        "rendering/threads/thread_model": 2 if variant == "godot-threaded" else 1,
    }

    lines = ["config_version=4"]
    for path, value in settings.items():
        section, key = path.split("/", 1)
        lines += [f"[{section}]", f"{key}={json.dumps(value)}"]
    return "\n".join(lines) + "\n"


def godot_peers(workload: str, scratch: Path) -> list[Peer]:
    """Writes a project under `scratch` for each way of running the workload."""
    peers = []
    for variant in VARIANTS.get(workload, []):
        program = "godot3-server" if variant == "godot-server" else "godot3-runner"
        query = ["dpkg-query", "--show", "--showformat", "${Version}", program]
        version = subprocess.check_output(query, text=True)

        project = scratch / f"{workload}-{variant}"
        shutil.copytree(SCRIPTS, project)
        (project / "main.tscn").write_text(SCENE.format(workload=workload))
        (project / "project.godot").write_text(project_settings(workload, variant))

        command = [program, "--path", str(project), "--audio-driver", "Dummy", "--fixed-fps", "60"]
        if workload in ("transforms", "bodies"):
            command.append("--disable-render-loop")
        peers.append(Peer(variant, version, command))
    return peers
