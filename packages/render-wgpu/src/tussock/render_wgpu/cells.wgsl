// Follows quads.wgsl. A console is one NEAREST quad, whose texels are looked up cell by cell.

@vertex
fn cells_corner(@builtin(vertex_index) vertex: u32) -> Fragment {
    let grid = bitcast<vec4f>(tables[draw.first_shape]);
    let sizes = bitcast<vec4f>(tables[draw.first_shape + 1u]);
    let extent = grid.xy * grid.zw;
    let source = vec4f(0.0, 0.0, grid.xy * sizes.xy);
    let quad = Quad(vec2f(0.0), vec4f(extent.x, 0.0, 0.0, extent.y), source, vec4f(1.0), NEAREST << 16u);
    var out = corner_of(quad, vertex, true);
    // Here `limits` are the columns, the rows and a tile's size, and `mapping` is the texture's
    // place and its tiles to a row. The kind gives way to the first word of the cells.
    out.limits = vec4f(grid.xy, sizes.xy);
    out.mapping = vec4f(vec2f(tables[draw.first_place].xy), floor((sizes.z + 0.5) / sizes.x), 0.0);
    out.kind_and_layer.x = i32(4u * (draw.first_shape + 2u));
    return out;
}

fn color_at(index: u32) -> vec4f {
    let color = unpack4x8unorm(word(index));
    return vec4f(color.rgb * color.a, color.a);
}

fn cells_color(in: Fragment) -> vec4f {
    let offset = in.position.xy - in.anchor.xy;
    let point = vec2f(dot(in.rows.xy, offset), dot(in.rows.zw, offset));
    let size = in.limits.zw;
    let texel = clamp(floor(point), vec2f(0.0), in.limits.xy * size - 1.0);
    // Half a texel in, so that an inexact division cannot fall into the cell before.
    let cell = floor((texel + 0.5) / size);
    let grid = vec2u(in.limits.xy);
    let index = u32(in.kind_and_layer.x) + u32(cell.y) * grid.x + u32(cell.x);
    let number = f32(word(index));
    let row = floor((number + 0.5) / in.mapping.z);
    let tile = vec2f(number - row * in.mapping.z, row);
    let at = vec2i(in.mapping.xy + texel + (tile - cell) * size);
    var ink = color_at(index + grid.x * grid.y);
    if OWN {
        ink *= textureLoad(own, at, 0);
    } else if ATLAS {
        ink *= textureLoad(atlas, at, in.kind_and_layer.y, 0);
    }
    return (ink + color_at(index + 2u * grid.x * grid.y) * (1.0 - ink.a)) * in.color;
}

@fragment
fn shade_cells(in: Fragment) -> @location(0) vec4f {
    return cells_color(in);
}
