# Optional, anywhere in a level: the part of its world file that is written by hand.
tool
extends Spatial

# TOML, such as `tick_hz = 60` or an `[archetype.guard]` table. It opens the exported file.
export(String, MULTILINE) var settings := ""
