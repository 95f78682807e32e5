//! `--profile`: the timeline of a command, in Chrome's Trace Event Format.

use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use clap::builder::{PathBufValueParser, TypedValueParser};
use serde_json::{Map, Value, json};
use ttir_golden::profile::{Event, Recording};

use crate::output::Output;

/// Reads the path of a profile. Asking for `.json` keeps `--profile model.mlir` from replacing the module.
pub(crate) fn profile_file() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().try_map(|path| {
        if Profile::fits(&path) { Ok(path) } else { Err("expected a name that ends in .json") }
    })
}

/// A profile that is being recorded. Dropping it leaves no file.
pub struct Profile {
    output: Output,
    origin: Instant,
    recording: Recording,
}

impl Profile {
    /// Whether `path` ends in `.json`, as a profile's should.
    pub fn fits(path: &Path) -> bool {
        path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
    }

    /// Starts to record what all threads of the process do, for a Chrome trace at `path`.
    pub fn start(path: &Path) -> io::Result<Self> {
        let (output, origin) = (Output::create(path)?, Instant::now());
        let recording = Recording::start()
            .ok_or_else(|| io::Error::other("this process is recording a profile already"))?;
        Ok(Self { output, origin, recording })
    }

    /// Ends the recording, and writes the file.
    pub fn commit(mut self) -> io::Result<()> {
        let mut events = self.recording.finish();
        // Viewers nest events that start together in the order of the file.
        events.sort_by_key(|event| (event.start, std::cmp::Reverse(event.duration)));
        write_trace(&mut BufWriter::new(&mut self.output), &events, self.origin)?;
        self.output.commit()
    }
}

fn write_trace(out: &mut impl Write, events: &[Event], origin: Instant) -> io::Result<()> {
    let name_of = |what, track, name: &str| json!({"ph": "M", "pid": 1, "tid": track, "name": what, "args": {"name": name}});
    let microseconds = |time: Duration| time.as_nanos() as f64 / 1e3;
    write!(out, "{{\"traceEvents\": [\n{}", name_of("process_name", 1, "ttir"))?;
    let mut threads = Vec::new();
    for event in events {
        let known = threads.iter().position(|thread| *thread == event.thread);
        let track = known.unwrap_or(threads.len()) + 1;
        if known.is_none() {
            threads.push(event.thread);
            write!(out, ",\n{}", name_of("thread_name", track, event.thread.map_or("GPU", |_| "CPU")))?;
        }
        let counts = event.counts.iter().map(|&(key, count)| (key.into(), count.into()));
        let texts = event.texts.iter().map(|(key, text)| (key.to_string(), text.as_str().into()));
        let entry = json!({
            "ph": "X", "pid": 1, "tid": track, "cat": event.category, "name": event.name,
            "ts": microseconds(event.start - origin), "dur": microseconds(event.duration),
            "args": counts.chain(texts).collect::<Map<String, Value>>(),
        });
        write!(out, ",\n{entry}")?;
    }
    writeln!(out, "\n]}}").and_then(|()| out.flush())
}
