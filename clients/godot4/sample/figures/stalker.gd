extends "figure.gd"
## The stalker's body. Every pose of it must fit the `silhouette_radius_m` in the chapel's settings.

const Props := preload("../level/props.gd")


func _init() -> void:
	head_roll_deg = 17


func _make_rig() -> Rig:
	var rig := Rig.new({
		"Hips": Vector3(0, 1.4, 0), "Spine": Vector3(0, 1.6, 0), "Chest": Vector3(0, 1.86, 0),
		"Neck": Vector3(0, 2.16, 0), "Head": Vector3(0, 2.33, 0.02),
		"UpperArm": Vector3(0.24, 2.1, 0), "LowerArm": Vector3(0.24, 1.61, 0), "Hand": Vector3(0.24, 1.13, 0),
		"UpperLeg": Vector3(0.1, 1.4, 0), "LowerLeg": Vector3(0.1, 0.73, 0), "Foot": Vector3(0.1, 0.07, 0),
	})
	var skin := Rig.mottled(Color(0.56, 0.57, 0.54), 0.5)
	var glow := Props.paint(Color(1, 0.85, 0.6), 0, 9)
	var rags := Rig.mottled(Color(0.22, 0.23, 0.23), 1, 1.28)
	rig.add_tube(skin, ["Hips", "Spine", "Chest"], [
		[0, 2.2, -0.01, 0.03, 0.03], [0, 2.15, -0.01, 0.14, 0.07], [0, 2.09, 0, 0.235, 0.095],
		[0, 1.99, 0.01, 0.185, 0.13], [0, 1.88, 0.015, 0.175, 0.135], [0, 1.77, 0.01, 0.15, 0.115],
		[0, 1.65, -0.015, 0.09, 0.06], [0, 1.48, 0, 0.145, 0.085], [0, 1.34, 0, 0.1, 0.05],
	], _ribs, 44)
	rig.add_tube(skin, ["Chest", "Neck", "Head"], [
		[0, 2.38, 0.01, 0.04, 0.045], [0, 2.26, 0, 0.033, 0.038], [0, 2.12, 0, 0.06, 0.055],
	])
	rig.add_tube(skin, ["Head"], [
		[0, 2.62, 0.01, 0, 0], [0, 2.595, 0.01, 0.068, 0.08], [0, 2.53, 0.02, 0.102, 0.118],
		[0, 2.46, 0.03, 0.102, 0.115], [0, 2.4, 0.045, 0.092, 0.098], [0, 2.33, 0.07, 0.064, 0.072],
		[0, 2.25, 0.09, 0.046, 0.05], [0, 2.215, 0.1, 0, 0],
	], _face, 56)
	rig.add_tube(rags, ["Hips", "Spine"], [
		[0, 1.57, 0, 0.125, 0.085], [0, 1.48, 0, 0.18, 0.125], [0, 1.35, 0, 0.215, 0.15], [0, 1.2, 0, 0.2, 0.12],
	], _folds, 48)
	for side in Rig.SIDES:
		rig.add_ball(glow, "Head", Vector3(Rig.SIDES[side] * 0.036, 2.459, 0.106), Vector3.ONE * 0.005)
		rig.add_tube(rags, [side + "UpperLeg"], [
			[0.08, 1.46, 0, 0.08, 0.09], [0.09, 1.2, 0, 0.125, 0.14], [0.1, 0.7, 0, 0.14, 0.16],
		], _folds, 32)
		_add_limbs(rig, side, skin)
	for tooth in range(-4, 5):
		var root := Vector3(0.062 * sin(tooth * 0.2), 2.36 + 0.0008 * tooth * tooth, 0.07 + 0.068 * cos(tooth * 0.2))
		var tip_m := root.y - 0.026 - 0.012 * (absi(tooth) % 2)
		rig.add_tube(skin, ["Head"], [
			[root.x, root.y, root.z, 0.0065, 0.005], [root.x, tip_m, root.z + 0.004, 0.001, 0.001],
		], Callable(), 6)
	rig.finish()
	return rig


static func _add_limbs(rig: Rig, side: String, skin: Material) -> void:
	rig.add_tube(skin, [side + "UpperArm", side + "LowerArm", side + "Hand"], [
		[0.23, 2.15, 0, 0, 0], [0.235, 2.09, 0, 0.052, 0.056], [0.24, 1.93, 0, 0.035, 0.042],
		[0.24, 1.7, 0, 0.026, 0.03], [0.24, 1.61, -0.005, 0.036, 0.04], [0.24, 1.48, 0, 0.034, 0.036],
		[0.24, 1.2, 0, 0.02, 0.018], [0.24, 1.11, 0, 0.032, 0.018], [0.24, 1.03, 0, 0.048, 0.015],
		[0.24, 1.0, 0, 0.03, 0],
	])
	for finger in 5:
		var aside := (finger - 2) * 0.02
		var length_m := 0.25 - 1.6 * absf(aside) - (0.07 if finger == 0 else 0.0)
		rig.add_tube(skin, [side + "Hand"], [
			[0.24 + aside * 0.7, 1.06, 0, 0.011, 0.011],
			[0.24 + aside * 1.6, 1.03 - 0.35 * length_m, 0.012, 0.01, 0.011],
			[0.24 + aside * 2.2, 1.03 - 0.7 * length_m, -0.005, 0.008, 0.009],
			[0.24 + aside * 2.4, 1.03 - length_m, -0.05, 0, 0],
		], Callable(), 6)
	rig.add_tube(skin, [side + "UpperLeg", side + "LowerLeg", side + "Foot"], [
		[0.09, 1.45, 0, 0.03, 0.04], [0.1, 1.25, 0, 0.062, 0.07], [0.1, 0.85, 0, 0.038, 0.042],
		[0.1, 0.73, 0.008, 0.048, 0.054], [0.1, 0.63, 0, 0.036, 0.04], [0.1, 0.5, -0.012, 0.042, 0.05],
		[0.1, 0.16, 0, 0.023, 0.027], [0.1, 0.03, 0, 0.034, 0.045],
	])
	rig.add_ball(skin, side + "Foot", Vector3(0.1, 0.03, 0.09), Vector3(0.045, 0.035, 0.17))


static func _ribs(point: Vector3) -> float:
	var cage := smoothstep(1.72, 1.8, point.y) * smoothstep(2.07, 2.0, point.y) * smoothstep(0.01, 0.05, absf(point.x))
	var between := pow(0.5 + 0.5 * sin((point.y + 0.3 * absf(point.x)) * 115), 2)
	var belly := Rig.hollow(point, Vector3(0, 1.7, 0.09), Vector3(0.1, 0.17, 0.1))
	var collar := Rig.hollow(point, Vector3(0.09, 2.135, 0.06), Vector3(0.08, 0.03, 0.06))
	return 0.012 * cage * between + 0.013 * belly + 0.011 * collar


static func _face(point: Vector3) -> float:
	var slanted := point + Vector3.DOWN * 0.45 * absf(point.x)
	var eyes := Rig.hollow(slanted, Vector3(0.046, 2.442, 0.125), Vector3(0.046, 0.032, 0.08))
	var nose := Rig.hollow(point, Vector3(0.007, 2.41, 0.14), Vector3(0.009, 0.022, 0.05))
	var grinning := point + Vector3.DOWN * 7 * point.x * point.x
	var mouth := Rig.hollow(grinning, Vector3(0, 2.315, 0.135), Vector3(0.075, 0.052, 0.085))
	var temples := Rig.hollow(point, Vector3(0.098, 2.51, 0.06), Vector3(0.03, 0.05, 0.05))
	return 0.036 * eyes + 0.024 * nose + 0.036 * mouth + 0.008 * temples


static func _folds(point: Vector3) -> float:
	var angle := atan2(point.x, point.z)
	return 0.009 * (1 + sin(angle * 11 + 2 * sin(angle * 3 + point.y * 4)))
