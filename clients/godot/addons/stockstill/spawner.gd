# Where the server spawns an agent, who takes this node's name and faces its +Z.
tool
extends Position3D

export var archetype := "guard"
export var route := ""  # empty for none
