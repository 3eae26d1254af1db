// Tiled floors, and papered walls above panelling, all from the position in the world.
shader_type spatial;

const float STOREY_M = 3.6;

varying vec3 place;
varying vec3 facing;

void vertex() {
	place = (WORLD_MATRIX * vec4(VERTEX, 1.0)).xyz;
	facing = (WORLD_MATRIX * vec4(NORMAL, 0.0)).xyz;
}

// 1 where `value` is within `half_width` of a whole number, with a soft edge.
float line(float value, float half_width) {
	float blur = fwidth(value);
	return 1.0 - smoothstep(half_width - blur, half_width + blur, abs(fract(value + 0.5) - 0.5));
}

vec3 tiles(vec2 at) {
	vec2 turned = vec2(at.x + at.y, at.x - at.y) * 0.45;
	return mix(vec3(0.025, 0.025, 0.03), vec3(0.36, 0.33, 0.28), abs(line(turned.x, 0.25) - line(turned.y, 0.25)));
}

vec3 wall(float along, float height) {
	vec3 wood = vec3(0.085, 0.04, 0.018);
	float panel = line(along * 1.25, 0.39) * step(0.26, height) * step(height, 0.86);
	vec3 paper = mix(vec3(0.05, 0.11, 0.095), vec3(0.085, 0.16, 0.125), line(along * 3.5, 0.25));
	paper = mix(paper, vec3(0.3, 0.24, 0.1), 0.5 * line(along * 3.5, 0.025));
	if (height < 0.98) {
		return wood * (1.0 - 0.45 * panel);
	}
	if (height < 1.06 || (height > 2.95 && height < 3.6)) {
		return wood * 1.7;
	}
	return paper;
}

void fragment() {
	bool is_level = abs(facing.y) > 0.5;
	float height = mod(place.y, STOREY_M);
	ALBEDO = wall(abs(facing.x) > 0.5 ? place.z : place.x, height);
	ROUGHNESS = 0.8;
	if (is_level) {
		bool is_floor = facing.y > 0.0 && mod(place.y + 0.05, STOREY_M) < 0.1;
		ALBEDO = is_floor ? tiles(place.xz) : vec3(0.16, 0.14, 0.12);
		ROUGHNESS = is_floor ? 0.35 : 0.9;
	}
}
