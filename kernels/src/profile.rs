//! A timeline of what this process computes. While no [`Recording`] lives, a span costs one atomic load.
//!
//! ```
//! use ttir_kernels::profile::{self, Event, Recording};
//!
//! let recording = Recording::start().expect("no other is running");
//! drop(profile::span(|| Event::new("file", "read").count("bytes", 512)));
//! assert_eq!(recording.finish()[0].name, "read");
//! ```

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::thread::{self, ThreadId};
use std::time::{Duration, Instant};

use crate::kernel::Kernel;

static IS_ON: AtomicBool = AtomicBool::new(false);
static EVENTS: Mutex<Vec<Event>> = Mutex::new(Vec::new());

/// Something that took time.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Event {
    /// Its kind, such as `op` or `kernel`.
    pub category: &'static str,
    /// Which of that kind it is.
    pub name: String,
    /// The thread that did it, or `None` for a device.
    pub thread: Option<ThreadId>,
    /// When it began.
    pub start: Instant,
    /// How long it took.
    pub duration: Duration,
    /// Named numbers that describe it.
    pub counts: Vec<(&'static str, u64)>,
    /// Named texts that describe it.
    pub texts: Vec<(&'static str, String)>,
}

impl Event {
    /// An event that begins now, on this thread.
    pub fn new(category: &'static str, name: impl Into<String>) -> Self {
        let (name, thread, start) = (name.into(), Some(thread::current().id()), Instant::now());
        Self { category, name, thread, start, duration: Duration::ZERO, counts: vec![], texts: vec![] }
    }

    /// Adds a number.
    pub fn count(mut self, key: &'static str, count: usize) -> Self {
        self.counts.push((key, count as u64));
        self
    }

    /// Adds a text.
    pub fn text(mut self, key: &'static str, text: impl ToString) -> Self {
        self.texts.push((key, text.to_string()));
        self
    }

    /// Puts it on the timeline as it is.
    pub fn record(self) {
        if is_on() {
            events().push(self);
        }
    }
}

/// Records its event when it is dropped.
#[derive(Debug)]
#[must_use = "the event ends when this is dropped"]
pub struct Span(Option<Event>);

impl Drop for Span {
    fn drop(&mut self) {
        if let Some(event) = self.0.take() {
            Event { duration: event.start.elapsed(), ..event }.record();
        }
    }
}

/// Whether events are being recorded.
#[inline]
pub fn is_on() -> bool {
    IS_ON.load(Relaxed)
}

/// Begins the event that `describe` gives, if events are being recorded.
#[inline]
pub fn span(describe: impl FnOnce() -> Event) -> Option<Span> {
    is_on().then(|| Span(Some(describe())))
}

/// The [`span`] of a `kernel` that `backend` runs.
#[inline]
pub fn kernel(backend: &str, kernel: &Kernel) -> Option<Span> {
    span(|| {
        let (dtype, len) = kernel.output();
        Event::new("kernel", kernel.name())
            .text("backend", backend)
            .text("type", dtype)
            .count("elements", len)
    })
}

/// Collects the events of all threads while it lives.
#[derive(Debug)]
pub struct Recording(());

impl Recording {
    /// `None` if another recording is running.
    pub fn start() -> Option<Self> {
        (!IS_ON.swap(true, Relaxed)).then(|| Self(()))
    }

    /// The events, in the order in which they ended.
    pub fn finish(self) -> Vec<Event> {
        std::mem::take(&mut events())
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        IS_ON.store(false, Relaxed);
        *events() = Vec::new();
    }
}

fn events() -> MutexGuard<'static, Vec<Event>> {
    EVENTS.lock().unwrap_or_else(PoisonError::into_inner)
}
