//! Assembles WGSL. The text depends on a kernel's structure alone, so it is the key of a pipeline;
//! shapes, strides, offsets and constants go into the parameter buffer `p`.

mod finish;
mod library;
mod operands;
mod places;
pub(crate) mod types;

pub(crate) use library::link;

/// The invocations in a workgroup: the most that WebGPU promises.
pub(crate) const WORKGROUP: usize = 256;

/// A shader under construction, and the values of its parameters.
#[derive(Default)]
pub(crate) struct Shader {
    text: String,
    fields: String,
    values: Vec<u32>,
}

impl Shader {
    /// Adds a line or more of WGSL.
    pub(crate) fn add(&mut self, text: impl AsRef<str>) {
        self.text.extend([text.as_ref(), "\n"]);
    }

    /// Adds a template, unrolled: a line that holds a marker, such as `$r`, is repeated with each
    /// number below the marker's count in its place. Drivers keep only unrolled arrays in registers.
    pub(crate) fn unroll(&mut self, template: &str, markers: &[(&str, usize)]) {
        for line in template.lines() {
            match markers.iter().position(|(marker, _)| line.contains(marker)) {
                None => self.add(line),
                Some(found) => {
                    let (marker, count) = markers[found];
                    for number in 0..count {
                        self.unroll(&line.replace(marker, &number.to_string()), &markers[found + 1..]);
                    }
                }
            }
        }
    }

    /// Declares a constant, which makes each of its values another pipeline.
    pub(crate) fn constant(&mut self, name: &str, value: usize) {
        self.add(format!("const {name} = {value}u;"));
    }

    /// Declares a parameter, and gives the expression that reads it.
    pub(crate) fn parameter(&mut self, name: &str, value: u32) -> String {
        self.fields.extend([name, ": u32, "]);
        self.values.push(value);
        format!("p.{name}")
    }

    /// As [`parameter`](Self::parameter), for a pair of words.
    pub(crate) fn wide_parameter(&mut self, name: &str, value: u64) -> String {
        let low = self.parameter(&format!("{name}_low"), value as u32);
        format!("vec2({low}, {})", self.parameter(&format!("{name}_high"), (value >> 32) as u32))
    }
}
