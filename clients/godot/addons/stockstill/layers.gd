# Which physics layers are scenery. The exporter and the client's ray cast both ask here, so that
# the server and the game agree on what hides the stalker.

const SOLID := "stockstill/solid_layers"
const OPAQUE := "stockstill/opaque_layers"
const DEFAULT := 1


# Takes SOLID or OPAQUE.
static func mask(setting: String) -> int:
	return ProjectSettings.get_setting(setting) if ProjectSettings.has_setting(setting) else DEFAULT


# Bodies that move are never exported, so they must not hide anything either.
static func is_scenery(collider: Object) -> bool:
	return collider is StaticBody or not (collider is CollisionObject)


static func add_settings() -> void:
	for setting in [SOLID, OPAQUE]:
		ProjectSettings.set_setting(setting, mask(setting))
		ProjectSettings.set_initial_value(setting, DEFAULT)
		ProjectSettings.add_property_info(
			{name = setting, type = TYPE_INT, hint = PROPERTY_HINT_LAYERS_3D_PHYSICS}
		)
