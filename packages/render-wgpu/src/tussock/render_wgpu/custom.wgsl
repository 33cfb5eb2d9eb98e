// Follows a game's shader, and calls its `shade`. The names of quads.wgsl and cells.wgsl have the
// prefix `tussock_` here, which leaves every ordinary name to the game.

struct Pixel {
    color: vec4f,
    tint: vec3f,
    uv: vec2f,
    size: vec2f,
    texel: vec2f,
    point: vec2f,
    position: vec2f,
    axes: mat2x2f,
    time: f32,
}

struct tussock_Context {
    // From the coordinates of `pixel.point` to the target's pixels.
    axes: vec4f,
    offset: vec2f,
    // The size of an effect's area, or 0 in a draw of quads.
    size: vec2f,
    time: f32,
}

struct tussock_Image {
    // Its rectangle in the texture that holds it.
    rect: vec4f,
    // Its atlas layer, or -1 if it has its own binding.
    layer: i32,
    nearest: i32,
}

override tussock_CELLS: bool;
var<private> tussock_in: tussock_Fragment;

fn tussock_undo(axes: vec4f, offset: vec2f) -> vec2f {
    let area = axes.x * axes.w - axes.y * axes.z;
    return vec2f(offset.x * axes.w - offset.y * axes.z, offset.y * axes.x - offset.x * axes.y) / area;
}

// Added light has colour and no alpha, so it is given just enough alpha to keep that colour.
fn tussock_straight(color: vec4f) -> vec4f {
    let alpha = max(max(color.r, color.g), max(color.b, color.a));
    return vec4f(color.rgb / max(alpha, 1e-6), alpha);
}

fn tussock_color_of(position: vec2f) -> vec4f {
    var moved = tussock_in;
    moved.position = vec4f(position, 0.0, 1.0);
    moved.color = vec4f(1.0);
    if tussock_CELLS {
        return tussock_straight(tussock_cells_color(moved));
    }
    return tussock_straight(tussock_quad_color(moved));
}

fn tussock_read(image: tussock_Image, own: texture_2d<f32>, uv: vec2f) -> vec4f {
    let point = uv * image.rect.zw;
    let centred = select(point, floor(point) + 0.5, image.nearest != 0);
    let texel = image.rect.xy + clamp(centred, vec2f(0.5), image.rect.zw - 0.5);
    if image.layer < 0 {
        let at = texel / vec2f(textureDimensions(own));
        return tussock_straight(textureSampleLevel(own, tussock_bilinear, at, 0.0));
    }
    let at = texel / vec2f(textureDimensions(tussock_atlas));
    return tussock_straight(textureSampleLevel(tussock_atlas, tussock_bilinear, at, image.layer, 0.0));
}

fn untinted(uv: vec2f) -> vec4f {
    let in = tussock_in;
    let color = tussock_color_of(in.anchor.xy + tussock_stretch(in.axes, uv));
    let kind = select(u32(in.kind_and_layer.x), tussock_NEAREST, tussock_CELLS);
    // An effect's picture goes on beyond its edges, and a rounded box has soft edges of its own.
    let endless = u.tussock_context.size.x > 0.0 || kind == tussock_ROUNDED;
    let nudge = select(tussock_NUDGE, 0.0, kind == tussock_NEAREST);
    let nudged = uv + tussock_undo(in.axes, vec2f(nudge));
    let inside = all(nudged >= vec2f(0.0)) && all(nudged < vec2f(1.0));
    return select(vec4f(0.0), color, inside || endless);
}

fn sample(uv: vec2f) -> vec4f {
    return untinted(uv) * vec4f(tussock_in.tint.rgb, 1.0);
}

fn original(uv: vec2f) -> vec4f {
    if u.tussock_context.size.x > 0.0 {
        return tussock_read(u.tussock_original, tussock_original, uv);
    }
    return sample(uv);
}

fn uv_of(point: vec2f) -> vec2f {
    let position = tussock_stretch(u.tussock_context.axes, point) + u.tussock_context.offset;
    return tussock_undo(tussock_in.axes, position - tussock_in.anchor.xy);
}

override tussock_MARGIN: bool;

@fragment
fn tussock_custom(in: tussock_Fragment) -> @location(0) vec4f {
    // An overlay colour takes the shape that the shader gives to the image itself.
    let is_overlay = in.is_silhouette != 0u;
    tussock_in = in;
    tussock_in.is_silhouette = 0u;
    tussock_in.tint = select(in.tint, vec4f(1.0), is_overlay);
    let context = u.tussock_context;
    var pixel: Pixel;
    pixel.position = in.position.xy;
    pixel.uv = tussock_undo(in.axes, pixel.position - in.anchor.xy);
    pixel.size = select(abs(in.source.zw), context.size, context.size.x > 0.0);
    pixel.texel = in.source.xy + pixel.uv * in.source.zw;
    pixel.point = tussock_undo(context.axes, pixel.position - context.offset);
    pixel.axes = mat2x2f(in.axes.xy, in.axes.zw);
    pixel.time = context.time;
    pixel.tint = tussock_in.tint.rgb;
    if tussock_MARGIN && u32(in.kind_and_layer.x) != tussock_TRIANGLE {
        pixel.color = sample(pixel.uv);
    } else {
        pixel.color = tussock_color_of(pixel.position) * vec4f(pixel.tint, 1.0);
    }
    let result: vec4f = shade(pixel);
    let color = saturate(vec4f(select(result.rgb, in.tint.rgb, is_overlay), result.a));
    let alpha = color.a * in.tint.a;
    // As in quads.wgsl, light is added by giving it an alpha of 0.
    return vec4f(color.rgb * alpha, select(0.0, alpha, in.color.a > 0.0));
}
