// Bends an image in the wind, more toward its top. Save this file while the example runs.
fn shade(pixel: Pixel) -> vec4f {
    let row = (floor(pixel.uv.y * pixel.size.y) + 0.5) / pixel.size.y;
    let height = saturate(1.0 - row);
    let gust = sin(pixel.time * 2.0 + pixel.point.x * 0.02) + 0.3 * sin(pixel.time * 5.3);
    let bend = gust * u.strength * height * height;
    return sample(pixel.uv - vec2f(bend / pixel.size.x, 0.0));
}
