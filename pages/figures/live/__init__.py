"""Live pages: one HTML file each, which mounts the pictures of the app with no server."""
