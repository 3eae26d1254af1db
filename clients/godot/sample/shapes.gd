# The simple solids that the sample's figures and furnishings are made of.


static func paint(colour: Color, glow := 0.0) -> SpatialMaterial:
	var material := SpatialMaterial.new()
	material.albedo_color = colour
	material.roughness = 0.75
	material.emission_enabled = glow > 0
	material.emission = colour
	material.emission_energy = glow
	return material


static func joint(parent: Spatial, at: Vector3) -> Spatial:
	var node := Spatial.new()
	node.translation = at
	parent.add_child(node)
	return node


static func box(parent: Spatial, at: Vector3, size: Vector3, material: Material) -> MeshInstance:
	var mesh := CubeMesh.new()
	mesh.size = size
	return _place(parent, at, mesh, material)


static func egg(parent: Spatial, at: Vector3, radii: Vector3, material: Material) -> MeshInstance:
	var mesh := SphereMesh.new()
	mesh.radial_segments = 20
	mesh.rings = 10
	var node := _place(parent, at, mesh, material)
	node.scale = radii
	return node


# Hangs from `top`. `radii` are those of its top and its bottom.
static func taper(
	parent: Spatial, top: Vector3, length: float, radii: Vector2, material: Material
) -> MeshInstance:
	var mesh := CylinderMesh.new()
	mesh.height = length
	mesh.top_radius = radii.x
	mesh.bottom_radius = radii.y
	mesh.radial_segments = 16
	mesh.rings = 0
	return _place(parent, top + Vector3.DOWN * length / 2, mesh, material)


static func lamp(parent: Spatial, at: Vector3, colour: Color, reach_m: float) -> OmniLight:
	var light := OmniLight.new()
	light.translation = at
	light.light_color = colour
	light.light_energy = 1.6
	light.omni_range = reach_m
	light.omni_attenuation = 2.5
	parent.add_child(light)
	return light


static func _place(parent: Spatial, at: Vector3, mesh: Mesh, material: Material) -> MeshInstance:
	var node := MeshInstance.new()
	node.mesh = mesh
	node.material_override = material
	node.translation = at
	parent.add_child(node)
	return node
