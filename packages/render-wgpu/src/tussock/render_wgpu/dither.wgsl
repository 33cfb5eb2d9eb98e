// Copies a texture as black and white, by the rule of tussock.draw.Dither.

@group(0) @binding(0) var source: texture_2d<f32>;
// A row is a tile's two halves and a colour. First come the 256 shades, then the patterns.
@group(0) @binding(1) var<storage, read> tiles: array<vec4u>;

@vertex
fn corner(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(f32(vertex & 1u) * 4.0 - 1.0, f32(vertex >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn shade(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let at = vec2u(position.xy);
    let rgb = vec3u(textureLoad(source, at, 0).rgb * 255.0 + 0.5);
    let color = rgb.r | (rgb.g << 8u) | (rgb.b << 16u);
    var tile = tiles[(77u * rgb.r + 150u * rgb.g + 29u * rgb.b + 128u) >> 8u];
    for (var row = 256u; row < arrayLength(&tiles); row++) {
        if tiles[row].z == color {
            tile = tiles[row];
        }
    }
    let bit = (at.y % 8u) * 8u + at.x % 8u;
    let lit = (select(tile.x, tile.y, bit >= 32u) >> (bit % 32u)) & 1u;
    return vec4f(vec3f(f32(lit)), 1.0);
}
