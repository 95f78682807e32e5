// Four elements along the depth, read one by one. Those past its end, or in the padding, are zero.
fn fetch_$x(line: Place, tap: Place, k: u32) -> Quad {
    let inside = $inside;
    var quad = Quad();
    if $du < STEP && inside && k + $du < p.depth_count { quad[$d] = read_$x(along_depth(line, k + $du).$x + tap.$x); }
    return quad;
}
