// Four consecutive elements in one load, or zeros past the end and in the padding.
// There is no branch, and nothing touches the words until they are used, so other work goes on while they arrive.
struct Fetched_$x { words: Words_$x, is_inside: bool }

fn fetch_$x(line: Place, tap: Place, k: u32) -> Fetched_$x {
    let is_inside = $inside && k < p.$group_count;
    return Fetched_$x($x_words[select(0u, along_$group(line, k).$x + tap.$x, is_inside) / 4u], is_inside);
}

fn factors_$x(fetched: Fetched_$x) -> Quad {
    return flushed_quad(select(Quad(), unpack_$x(fetched.words), fetched.is_inside));
}
