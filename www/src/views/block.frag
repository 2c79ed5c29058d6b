// Paints a block's stickers and lights them. Every shape is a signed distance, so it is sharp at any size.

uniform mat4 view;
uniform mat4 rotation;
uniform vec3 position;
// For each of the faces U R F D L B: the sticker's colour, with an alpha of 0 if there is no sticker.
uniform vec4 shades[6];
// For each face: its symbol (0 for none), and whether it is dimmed, marked and focused.
uniform vec4 marks[6];

in vec3 onBlock;
centroid in vec3 seenNormal;
in vec3 seenPoint;

layout(location = 0) out vec4 pixel;

const vec3 PLASTIC = vec3(0.085, 0.09, 0.11);
const vec3 DIMMED = vec3(0.3, 0.32, 0.36);
const vec3 WARNING = vec3(0.95, 0.1, 0.75);
// The lights move with the camera, so that no face is ever in the dark.
const vec3 KEY_LIGHT = normalize(vec3(-0.3, 0.65, 0.7));

float box(vec2 point, vec2 reach, float radius) {
    vec2 beyond = abs(point) - reach + radius;
    return length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
}

// The same shapes as the style sheet gives white, red, green, yellow, orange and blue.
float symbol(int kind, vec2 point) {
    if (kind == 1) return abs(length(point) - 0.15) - 0.04;
    if (kind == 2) return max(abs(point.x) * 0.866 + (point.y + 0.04) * 0.5, -point.y - 0.04) - 0.115;
    if (kind == 3) return min(box(point, vec2(0.2, 0.055), 0.0), box(point, vec2(0.055, 0.2), 0.0));
    if (kind == 4) return length(point) - 0.13;
    if (kind == 5) return box(point, vec2(0.15), 0.0);
    return (abs(point.x) + abs(point.y) - 0.22) * 0.707;
}

void main() {
    vec3 reach = abs(onBlock);
    vec3 outward = sign(onBlock) * step(max(reach.yzx, reach.zxy), reach);
    int face = outward.y != 0.0 ? 0 : outward.x != 0.0 ? 1 : 2;
    if (dot(outward, vec3(1.0)) < 0.0) face += 3;
    vec3 up = outward.y != 0.0 ? vec3(0.0, 0.0, -outward.y) : vec3(0.0, 1.0, 0.0);
    vec3 right = cross(up, outward);
    vec2 point = vec2(dot(onBlock, right), dot(onBlock, up));
    float blur = 0.6 * max(length(dFdx(onBlock)), length(dFdy(onBlock)));

    // Corners that point at the middle of the face are rounder, as on a speedcube.
    vec2 place = vec2(dot(position, right), dot(position, up));
    bool isInner = all(lessThanEqual(point * place, vec2(0.0))) && place.x * place.y == 0.0;
    float edge = box(point, vec2(0.432), isInner ? 0.21 : 0.085);
    float cover = shades[face].a * (1.0 - smoothstep(-blur, blur, edge));

    vec3 colour = shades[face].rgb;
    vec4 mark = marks[face];
    if (mark.x > 0.0) {
        vec3 ink = dot(colour, vec3(0.3, 0.6, 0.1)) > 0.42 ? PLASTIC : vec3(1.0);
        colour = mix(ink, colour, smoothstep(-blur, blur, symbol(int(mark.x), point)));
    }
    // A dimmed sticker keeps a patch of its true colour, since a darker orange would be brown.
    colour = mix(colour, DIMMED, mark.y * smoothstep(-blur, blur, box(point, vec2(0.22), 0.08)));
    colour = mix(colour, vec3(1.0), mark.z * smoothstep(-blur, blur, edge + 0.13));
    colour = mix(colour, WARNING, mark.z * smoothstep(-blur, blur, edge + 0.1));
    colour = mix(colour, PLASTIC, mark.w * (1.0 - smoothstep(-blur, blur, abs(edge + 0.13) - 0.06)));
    colour = mix(colour, vec3(1.0), mark.w * (1.0 - smoothstep(-blur, blur, abs(edge + 0.13) - 0.025)));
    colour = mix(PLASTIC, colour, cover);

    // Each sticker bulges a little, so that the light slides across it.
    vec3 bulge = mat3(view * rotation) * (right * point.x + up * point.y);
    vec3 normal = normalize(normalize(seenNormal) + bulge * cover * (0.16 + 0.5 * smoothstep(-0.05, 0.0, edge)));
    vec3 toEye = normalize(-seenPoint);
    float diffuse = 0.8 + 0.18 * dot(normal, KEY_LIGHT) + 0.07 * normal.z;
    float gloss = pow(max(dot(normal, normalize(KEY_LIGHT + toEye)), 0.0), 36.0);
    float rim = pow(1.0 - clamp(dot(normal, toEye), 0.0, 1.0), 4.0);
    pixel = vec4(colour * diffuse + 0.2 * gloss + 0.12 * rim, 1.0);
}
