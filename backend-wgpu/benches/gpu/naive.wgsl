// The plainest f32 product of row-major matrices: one invocation for each element.
override M: u32;
override K: u32;
override N: u32;

@group(0) @binding(0) var<storage, read> a: array<f32>;
@group(0) @binding(1) var<storage, read> b: array<f32>;
@group(0) @binding(2) var<storage, read_write> out: array<f32>;

@compute @workgroup_size(16, 16)
fn main(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.y >= M || id.x >= N { return; }
    var sum = 0.0;
    for (var k = 0u; k < K; k++) {
        sum += a[id.y * K + k] * b[k * N + id.x];
    }
    out[id.y * N + id.x] = sum;
}
