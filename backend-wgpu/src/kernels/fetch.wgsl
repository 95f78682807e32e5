// Four elements, read one by one. Those past the end, or in the padding, are zero.
fn fetch_$x(line: Place, tap: Place, k: u32) -> Quad {
    let inside = $inside;
    var quad = Quad();
    if $du < STEP && inside && k + $du < p.$group_count { quad[$d] = read_$x(along_$group(line, k + $du).$x + tap.$x); }
    return quad;
}

fn factors_$x(fetched: Quad) -> Quad { return flushed_quad(fetched); }
