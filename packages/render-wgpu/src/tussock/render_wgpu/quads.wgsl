// Draws every kind of quad, so that mixing kinds never breaks a batch.

// Where this pipeline's texels may come from. A software driver pays for both sides of a branch.
override ATLAS: bool;
override OWN: bool;

const SOLID = 0u;
const TRIANGLE = 1u;
const ROUNDED = 2u;
const NEAREST = 3u;
const LINEAR = 4u;
const ADD = 1u;

// Hard edges and nearest texels are decided this far right of and below a pixel's centre, so
// that the ties of ordinary coordinates fall the same way on every device.
const NUDGE = 1.0 / 128.0;
// Half a pixel for a rounded box's soft edge, and enough to make up for the nudge.
const SOFT_EDGE = 0.5 + 2.0 * NUDGE;
// Beyond this, clipping a slanted edge overflows. Upright quads are clipped here instead.
const FARTHEST_SLANT = 1e18;

struct Draw {
    axes: vec4f,
    offset: vec2f,
    target_size: vec2f,
    tint: u32,
    blend: u32,
    first_place: u32,
    place_count: u32,
    first_shape: u32,
    shape_count: u32,
    // The first row of the particles' positions, which lie two to a row.
    positions: u32,
    // Bits for the particle columns that exist: angles, scales, colours, frames.
    columns: u32,
    // The first word of each of those.
    column_words: vec4u,
    // How many texels a custom shader draws beyond each quad's edges.
    margin: f32,
}

@group(0) @binding(0) var<uniform> draw: Draw;
// A texture's place is one row: x, y, layer (-1 for its own binding), width and height in 16 bits
// each. The top bit of x marks a silhouette.
// A particle shape is three rows. A console is two, and then its tiles, fg and bg.
// Particles' columns are here too, which saves binding five vertex buffers for each draw.
@group(0) @binding(1) var<storage, read> tables: array<vec4u>;
@group(0) @binding(2) var atlas: texture_2d_array<f32>;
@group(0) @binding(3) var bilinear: sampler;
@group(1) @binding(0) var own: texture_2d<f32>;

struct Quad {
    @location(0) origin: vec2f,
    @location(1) axes: vec4f,
    @location(2) source: vec4f,
    @location(3) color: vec4f,
    // Texture in 16 bits, then kind and blend in 8 each.
    @location(4) style: u32,
}

// Nothing is interpolated: snapping vertices to the rasteriser's grid would shift the texels.
struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat, either) color: vec4f,
    // A pixel's offset from anchor.xy, through these two rows, plus anchor.zw, is its local point:
    // a texel coordinate, or an offset from a rounded box's centre.
    @location(1) @interpolate(flat, either) rows: vec4f,
    @location(2) @interpolate(flat, either) anchor: vec4f,
    // The least and greatest texel coordinates, or a box's straight half sides, radius and outline.
    @location(3) @interpolate(flat, either) limits: vec4f,
    // The scale and offset from texels to the sampler's coordinates.
    @location(4) @interpolate(flat, either) mapping: vec4f,
    @location(5) @interpolate(flat, either) kind_and_layer: vec2i,
    // Only custom shaders read the rest: the straight colour, the quad's sides in pixels, and its
    // source rectangle, which for a shape is its size.
    @location(6) @interpolate(flat, either) tint: vec4f,
    @location(7) @interpolate(flat, either) axes: vec4f,
    @location(8) @interpolate(flat, either) source: vec4f,
    @location(9) @interpolate(flat, either) is_silhouette: u32,
}

// By bits, because a shader compiler may assume that floats are finite.
fn finite(values: vec4f) -> bool {
    return all((bitcast<vec4u>(values) & vec4u(0x7f800000u)) != vec4u(0x7f800000u));
}

fn longest(v: vec2f) -> f32 {
    return max(abs(v.x), abs(v.y));
}

fn stretch(axes: vec4f, point: vec2f) -> vec2f {
    return axes.xy * point.x + axes.zw * point.y;
}

fn corner_of(quad: Quad, vertex: u32, valid: bool) -> Fragment {
    let texture = quad.style & 0xffffu;
    let kind = (quad.style >> 16u) & 0xffu;
    let blend = select(draw.blend, quad.style >> 24u, (quad.style >> 24u) != 0u);

    let origin = stretch(draw.axes, quad.origin) + draw.offset;
    let u = stretch(draw.axes, quad.axes.xy);
    let v = stretch(draw.axes, quad.axes.zw);
    // Normalised first, so that the determinant of a huge quad does not overflow.
    let reach = vec2f(longest(u), longest(v));
    let unit = vec4f(u / reach.x, v / reach.y);
    let area = unit.x * unit.w - unit.y * unit.z;
    let s_row = vec2f(unit.w, -unit.z) / (area * reach.x);
    let t_row = vec2f(-unit.y, unit.x) / (area * reach.y);
    let upright = kind != TRIANGLE && ((u.y == 0.0 && v.x == 0.0) || (u.x == 0.0 && v.y == 0.0));

    // Neighbours that share a corner in the batch get the very same bits for it, so no seam opens.
    let index = select(vertex, min(vertex, 2u), kind == TRIANGLE);
    let st = vec2f(f32(index & 1u), f32(index >> 1u));
    var corner = stretch(draw.axes, quad.origin + stretch(quad.axes, st)) + draw.offset;

    var out: Fragment;
    let color = quad.color * unpack4x8unorm(draw.tint);
    out.color = vec4f(color.rgb * color.a, select(color.a, 0.0, blend == ADD));
    out.rows = vec4f(s_row * quad.source.z, t_row * quad.source.w);
    out.kind_and_layer = vec2i(i32(kind), 0);
    out.anchor = vec4f(origin, 0.0, 0.0);
    out.tint = color;
    out.axes = vec4f(u, v);
    let sides = vec4f(0.0, 0.0, length(quad.axes.xy), length(quad.axes.zw));
    out.source = select(sides, quad.source, kind >= NEAREST);
    if draw.margin > 0.0 && kind != TRIANGLE {
        corner += stretch(out.axes, (st * 2.0 - 1.0) * draw.margin / abs(out.source.zw));
    }
    var drawn = valid && kind <= LINEAR && color.a > 0.0
        && min(reach.x, reach.y) > 0.0 && area != 0.0
        && finite(vec4f(origin, origin + u + v)) && finite(vec4f(origin + u, origin + v))
        && finite(vec4f(s_row, t_row)) && finite(quad.source)
        && (upright || longest(origin) + longest(reach) < FARTHEST_SLANT);

    if kind == ROUNDED {
        let half = quad.source.xy * 0.5;
        let radius = clamp(quad.source.z, 0.0, min(half.x, half.y));
        let pixel = vec2f(length(s_row), length(t_row));
        corner += stretch(vec4f(u, v), (st * 2.0 - 1.0) * pixel * SOFT_EDGE);
        out.color /= max(longest(pixel), 1.0);
        out.tint.a /= max(longest(pixel), 1.0);
        out.rows = vec4f(s_row * quad.source.x, t_row * quad.source.y);
        out.anchor = vec4f(origin, -half);
        out.limits = vec4f(half - radius, radius, quad.source.w);
        drawn = drawn && min(half.x, half.y) > 0.0 && finite(vec4f(pixel, pixel));
    } else if kind >= NEAREST {
        let place = tables[draw.first_place + select(0u, texture, texture < draw.place_count)];
        let size = vec2f(f32(place.w & 0xffffu), f32(place.w >> 16u));
        let layer = bitcast<i32>(place.z);
        var low = min(quad.source.xy, quad.source.xy + quad.source.zw);
        var high = max(quad.source.xy, quad.source.xy + quad.source.zw);
        out.anchor = vec4f(origin, quad.source.xy);
        if kind == NEAREST {
            low = floor(low);
            high = max(ceil(high), low + 1.0);
            out.anchor = vec4f(origin - NUDGE, quad.source.xy);
        }
        let middle = (low + high) * 0.5;
        let limits = vec4f(min(low + 0.5, middle), max(high - 0.5, middle));
        // A source that leaves its texture must not show its neighbour in the atlas.
        out.limits = clamp(limits, vec4f(0.5), size.xyxy - 0.5);
        let scale = 1.0 / select(vec2f(textureDimensions(atlas)), size, layer < 0);
        out.mapping = vec4f(scale, vec2f(place.xy & vec2u(0xffffu)) * scale);
        out.is_silhouette = place.x >> 31u;
        out.kind_and_layer.y = layer;
        drawn = drawn && texture < draw.place_count;
    }

    corner -= NUDGE;
    if upright {
        // Whole pixels leave nothing to the rasteriser's precision.
        corner = clamp(ceil(corner - 0.5), vec2f(0.0), draw.target_size);
    }
    let clip = corner / draw.target_size * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0);
    out.position = vec4f(select(vec2f(-1.0), clip, drawn), 0.0, 1.0);
    return out;
}

@vertex
fn quad_corner(@builtin(vertex_index) vertex: u32, quad: Quad) -> Fragment {
    return corner_of(quad, vertex, true);
}

fn word(index: u32) -> u32 {
    return tables[index >> 2u][index & 3u];
}

// A particle's word in one of the optional columns, or `otherwise` if there is no such column.
fn particle_word(column: u32, particle: u32, otherwise: u32) -> u32 {
    if (draw.columns & (1u << column)) == 0u {
        return otherwise;
    }
    return word(draw.column_words[column] + particle);
}

@vertex
fn particle_corner(
    @builtin(vertex_index) vertex: u32, @builtin(instance_index) particle: u32
) -> Fragment {
    let pair = tables[draw.positions + (particle >> 1u)];
    let position = bitcast<vec2f>(select(pair.xy, pair.zw, (particle & 1u) != 0u));
    let degrees = bitcast<f32>(particle_word(0u, particle, 0u));
    let scale = bitcast<f32>(particle_word(1u, particle, bitcast<u32>(1.0f)));
    let color = unpack4x8unorm(particle_word(2u, particle, 0xffffffffu));
    let frame = bitcast<i32>(particle_word(3u, particle, 0u));

    // Unsigned, because drivers disagree on the remainder of a negative number.
    let rest = u32(select(frame, ~frame, frame < 0)) % draw.shape_count;
    let row = draw.first_shape + 3u * select(rest, draw.shape_count - 1u - rest, frame < 0);
    let first = bitcast<vec4f>(tables[row]);
    let second = bitcast<vec4f>(tables[row + 1u]);
    let third = tables[row + 2u];

    // A GPU's sine is only accurate within half a turn of zero.
    let angle = radians(degrees - 360.0 * round(degrees / 360.0));
    let turn = select(vec2f(cos(angle), sin(angle)), vec2f(1.0, 0.0), angle == 0.0) * scale;
    let axes = vec4f(turn, -turn.y, turn.x);
    let quad = Quad(
        stretch(axes, first.xy) + position,
        vec4f(stretch(axes, first.zw), stretch(axes, second.xy)),
        vec4f(second.zw, bitcast<vec2f>(third.xy)),
        round(unpack4x8unorm(third.z) * color * 255.0) / 255.0,
        third.w,
    );
    return corner_of(quad, vertex, finite(vec4f(degrees, scale, position)));
}

fn box_coverage(point: vec2f, rows: vec4f, box: vec4f) -> f32 {
    let beyond = abs(point) - box.xy;
    let outside = max(beyond, vec2f(0.0));
    let corner = length(outside);
    let distance = corner + min(max(beyond.x, beyond.y), 0.0) - box.z;
    let side = select(vec2f(0.0, 1.0), vec2f(1.0, 0.0), beyond.x > beyond.y);
    let outward = select(side, outside, corner > 0.0);
    let normal = select(outward, -outward, point < vec2f(0.0));
    let gradient = stretch(rows, normal);
    let pixels = select(1.0, corner, corner > 0.0) * inverseSqrt(dot(gradient, gradient));
    let hole = select(0.0, saturate(0.5 - (distance + box.w) * pixels), box.w > 0.0);
    return saturate(0.5 - distance * pixels) - hole;
}

fn quad_color(in: Fragment) -> vec4f {
    let kind = u32(in.kind_and_layer.x);
    let offset = in.position.xy - in.anchor.xy;
    let point = vec2f(dot(in.rows.xy, offset), dot(in.rows.zw, offset)) + in.anchor.zw;
    var color = in.color;
    if kind == ROUNDED {
        color *= box_coverage(point, in.rows, in.limits);
    } else if kind >= NEAREST {
        // At a texel's centre the bilinear filter returns that texel alone.
        let texel = select(point, floor(point) + 0.5, kind == NEAREST);
        let uv = clamp(texel, in.limits.xy, in.limits.zw) * in.mapping.xy + in.mapping.zw;
        let layer = in.kind_and_layer.y;
        var found = vec4f(1.0);
        if ATLAS && (!OWN || layer >= 0) {
            found = textureSampleLevel(atlas, bilinear, uv, layer, 0.0);
        } else if OWN {
            found = textureSampleLevel(own, bilinear, uv, 0.0);
        }
        color *= select(found, found.aaaa, in.is_silhouette != 0u);
    }
    return color;
}

@fragment
fn shade(in: Fragment) -> @location(0) vec4f {
    return quad_color(in);
}
