"""The playground's character. As glTF asks, it is in metres and faces +Z, so its left is +X."""
