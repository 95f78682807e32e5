// Four consecutive elements in one load, or zeros past the end of the depth and in the padding.
fn fetch_$x(line: Place, tap: Place, k: u32) -> Quad {
    if $inside && k < p.depth_count { return read_$x(along_depth(line, k).$x + tap.$x); }
    return Quad();
}
